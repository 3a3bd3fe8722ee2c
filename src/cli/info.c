/* `xmesh info`: what a model holds. */
#include "base/report.h"
#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/info_text.h"
#include "cli/json.h"
#include "scene/references.h"

#include <string.h>

typedef struct info_settings {
    batch batch;
    xm_folder_cache *folder_cache;
} info_settings;

static bool summarize(summary *facts, const xm_scene *scene, xm_report *report)
{
    *facts = (summary){.scene = scene, .format = format_of(scene->format)};
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const xm_mesh *mesh = &scene->meshes[i];
        facts->instances += mesh->instance;
        facts->meshes += !mesh->instance;
        facts->bones += mesh->instance ? 0 : mesh->bone_count;
    }
    for (size_t i = 0; i < scene->material_count; i++)
        facts->materials += !scene->materials[i].placeholder;
    return xm_measure(scene, &facts->measures, report);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Each name once, in byte order. */
static void add_json_textures(buffer *out, const xm_scene *scene)
{
    LIST(const char *) names = {0};
    for (reference file = references_of_scene(scene); reference_next(&file);)
        out->failed |= !LIST_PUSH(names, *file.written);
    if (names.count > 1)
        qsort(names.items, names.count, sizeof *names.items, compare_names);
    json_open(out, "textures", '[');
    for (size_t i = 0; i < names.count; i++)
        if (i == 0 || strcmp(names.items[i - 1], names.items[i]) != 0)
            json_text(out, NULL, names.items[i]);
    json_close(out, ']');
    free(names.items);
}

static void add_json_point(buffer *out, const char *key, xm_vec3 point)
{
    json_open(out, key, '[');
    json_float(out, NULL, point.x);
    json_float(out, NULL, point.y);
    json_float(out, NULL, point.z);
    json_close(out, ']');
}

static void add_json(buffer *out, const summary *facts)
{
    const xm_measures *measures = &facts->measures;
    json_text(out, "format", facts->format->name);
    json_count(out, "frames", facts->scene->frame_count);
    json_count(out, "meshes", facts->meshes);
    json_count(out, "instances", facts->instances);
    json_count(out, "vertices", measures->vertices);
    json_count(out, "triangles", measures->triangles);
    json_count(out, "materials", facts->materials);
    json_count(out, "bones", facts->bones);
    json_count(out, "animations", facts->scene->animation_count);
    add_json_textures(out, facts->scene);
    add_json_point(out, "bbox_min", measures->min);
    add_json_point(out, "bbox_max", measures->max);
    json_double(out, "area", measures->area);
    json_double(out, "signed_volume", measures->signed_volume);
    if (measures->has_normals)
        json_double(out, "normals_agree", measures->normals_agree);
    else
        json_null(out, "normals_agree");
}

static bool describe_one(job *current, void *context)
{
    const info_settings *settings = context;
    const xm_load_options options = {.charset = settings->batch.common.charset,
                                     .folder_cache = settings->folder_cache,
                                     .threads = current->threads};
    xm_scene *scene = xm_load(current->path, &options, current->report);
    summary facts;
    const bool ok = scene && summarize(&facts, scene, current->report);
    if (ok && settings->batch.json) {
        add_json(&current->members, &facts);
    } else if (ok) {
        info_add_text(&current->text, scene->path, &facts);
        buffer_add_text(&current->text, current->index + 1 < current->count ? "\n" : "");
    }
    xm_free(scene);
    return ok && (!(current->members.failed || current->text.failed) ||
                  report_no_memory(current->report));
}

int command_info(int argc, char **argv)
{
    command_line line = {
        .program = "xmesh info",
        .operands_usage = "FILE...",
        .about =
            "Describes .X and OBJ models: their counts and size, frame tree, materials, "
            "textures and animations. A FILE may also be a folder, an @list, or - for standard "
            "input.",
        .examples = "xmesh info cat.x\n"
                    "xmesh info roof.x --charset Shift-JIS\n"
                    "xmesh info models --json > models.jsonl\n",
    };
    info_settings settings = {0};
    batch_add_options(&line, &settings.batch);
    if (!options_parse(&line, argc, argv))
        return line.status;
    settings.folder_cache = xm_folder_cache_new();
    if (!settings.folder_cache)
        return batch_out_of_memory();
    const int status = batch_run_operands(&settings.batch, &line, describe_one, &settings);
    xm_folder_cache_free(settings.folder_cache);
    return status;
}
