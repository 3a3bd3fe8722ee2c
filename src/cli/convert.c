/* `xmesh convert`: the pipeline, with scenes that are read from files. */
#include "cli/build/pipeline.h"
#include "cli/commands.h"

#include <string.h>

static xm_scene *load(task *current, void *context)
{
    xm_load_options options = *(const xm_load_options *)context;
    options.threads = current->job->threads;
    options.folder_cache = current->folder_cache;
    return xm_load(current->input, &options, current->job->report);
}

int command_convert(int argc, char **argv)
{
    command_line line = {
        .program = "xmesh convert",
        .operands_usage = "INPUT...",
        .about = "Converts OBJ and .X models to .X or OBJ. An INPUT is a file, a folder to search, "
                 "a @list with one path a line, or - for stdin.",
        .examples = "xmesh convert cat.obj                         writes cat.x, as text\n"
                    "xmesh convert cat.obj -f bzip --optimize      small, and quick to draw\n"
                    "xmesh convert tiny.x -o tiny.obj              back to OBJ and MTL\n"
                    "xmesh convert scan.obj --weld=0.001 --normals smooth --lod 3\n"
                    "xmesh convert art -d game/models --textures copy --update\n"
                    "xmesh convert old --from x --in-place -f binary\n",
    };
    char families[FORMAT_LIST_SIZE];
    format_list_families(families);
    const char *from = "obj";
    xm_load_options loading = {0};
    pipeline_settings settings = {0};
    OPTIONS_ADD(&line, "Input",
                {"from", families, "the files that a folder is searched for (default: obj)",
                 .text = &from, .incidental = true},
                {"fix-concave", NULL,
                 "cut a .X file's concave polygons along their outlines, not as the fans that "
                 "Direct3D draws",
                 .given = &loading.fix_concave},
                {"fix-weights", NULL, "make negative bone weights 0, and each vertex's sum to 1",
                 .given = &loading.fix_weights});
    pipeline_add_options(&line, &settings);
    if (!options_parse(&line, argc, argv))
        return line.status;
    if (options_choose(&line, "--from value", from, families) < 0)
        return EXIT_USAGE;
    loading.as_is = settings.passes.as_is;
    loading.opaque = settings.opaque;
    loading.charset = settings.batch.common.charset;
    const scene_maker maker = {
        .make = load, .context = &loading, .search.formats = format_family(from, strlen(from))};
    return pipeline_run(&settings, &line, &maker);
}
