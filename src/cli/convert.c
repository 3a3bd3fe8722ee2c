/* `xmesh convert`: the pipeline, with scenes that are read from files. */
#include "cli/build/pipeline.h"
#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

static xm_scene *load(task *current, void *context)
{
    xm_load_options options = *(const xm_load_options *)context;
    options.threads = current->job->threads;
    options.folder_cache = current->folder_cache;
    options.lossless = current->lossless;
    return xm_load(current->input, &options, current->job->report);
}

typedef struct search_choice {
    const char *choices;
    format_set formats;
} search_choice;

static bool take_formats(const command_line *line, const char *list, void *context)
{
    search_choice *from = context;
    for (const char *at = list; *at; at += strspn(at, ", ")) {
        char word[FORMAT_LIST_SIZE];
        const size_t length = strcspn(at, ", ");
        snprintf(word, sizeof word, "%.*s", (int)length, at);
        if (options_choose(line, "--from value", word, from->choices) < 0)
            return false;
        from->formats |= text_equal_nocase(word, "all") ? ALL_FORMATS : format_family(at, length);
        at += length;
    }
    return true;
}

static int run(const command_line *line, const pipeline_settings *settings, xm_load_options loading,
               format_set formats)
{
    const scene_maker maker = {.make = load,
                               .context = &loading,
                               .search.formats = formats ? formats : FORMAT_BIT(XM_FORMAT_OBJ),
                               .loading = loading};
    loading.as_is = settings->passes.as_is;
    loading.center = settings->passes.center || settings->passes.ground;
    loading.opaque = settings->opaque;
    loading.charset = settings->batch.common.charset;
    return pipeline_run(settings, line, &maker);
}

int command_convert(int argc, char **argv)
{
    command_line line = {
        .program = "xmesh convert",
        .operands_usage = "INPUT...",
        .about = "Converts OBJ, .X, glTF and FBX models to .X, OBJ or glTF. An INPUT is a file, a "
                 "folder to search, a @list with one path a line, or - for stdin.",
        .common = "output out-dir for animations update",
        .examples = "xmesh convert cat.obj                         writes cat.x, as text\n"
                    "xmesh convert hero.fbx --animations clips --for d3dx\n"
                    "xmesh convert cat.obj -f bzip --optimize      small, and quick to draw\n"
                    "xmesh convert tiny.x -o tiny.obj              back to OBJ and MTL\n"
                    "xmesh convert tiny.x -o tiny.glb              to Blender, with its rig\n"
                    "xmesh convert scan.obj --weld=0.001 --normals smooth --lod 3\n"
                    "xmesh convert art -d game/models --textures copy --update\n"
                    "xmesh convert old --from x --in-place -f binary\n",
    };
    char families[FORMAT_LIST_SIZE], choices[FORMAT_LIST_SIZE + sizeof "|all"];
    format_list_families(families);
    snprintf(choices, sizeof choices, "%s|all", families);
    search_choice from = {.choices = choices};
    xm_load_options loading = {0};
    pipeline_settings settings = {0};
    OPTIONS_ADD(&line, "Input",
                {"from", "LIST",
                 "the formats that a folder is searched for, between commas (default: obj)",
                 .take = take_formats, .context = &from, .choices = choices, .incidental = true},
                {"fix-concave", NULL,
                 "cut a .X file's concave polygons along their outlines, not as the fans that "
                 "Direct3D draws",
                 .given = &loading.fix_concave},
                {"fix-weights", NULL, "make negative bone weights 0, and each vertex's sum to 1",
                 .given = &loading.fix_weights});
    const int status = pipeline_parse(&line, &settings, argc, argv)
                           ? run(&line, &settings, loading, from.formats)
                           : line.status;
    pipeline_free(&settings);
    return status;
}
