/* A terrain as one model, with its pictures and its levels of detail. */
#include "cli/terrain/model.h"

#include "base/path.h"
#include "cli/terrain/landscape.h"

#include <assert.h>
#include <string.h>

enum { FILE_BAKE, FILE_NORMAL_MAP };

static bool is_stream(const char *path)
{
    return strcmp(path, "-") == 0 || file_stat(path).kind == FILE_SPECIAL;
}

bool model_plan(task *current, void *context)
{
    const terrain_settings *settings = context;
    if (settings->normal_map && !task_plan_file(current, FILE_NORMAL_MAP, settings->normal_map))
        return false;
    if (!settings->bakes)
        return true;
    const char *namesake = is_stream(current->output) ? current->input : current->output;
    if (is_stream(namesake))
        namesake = "terrain";
    char *path =
        settings->bake ? text_copy(settings->bake) : path_with_ending(namesake, BAKED_ENDING);
    const bool ok = path && task_plan_file(current, FILE_BAKE, path);
    free(path);
    return ok;
}

typedef void *baker(const xm_heightmap *map, size_t *size, const xm_terrain_options *options,
                    xm_report *report);

static bool supply(task *current, unsigned number, baker *bake)
{
    const landscape *land = current->state;
    if (!task_file(current, number))
        return true;
    size_t size = 0;
    void *bytes = bake(land->map, &size, &land->options, current->job->report);
    if (bytes)
        task_supply_file(current, number, bytes, size);
    return bytes != NULL;
}

static xm_scene *mesh_level(task *current, const terrain_settings *settings, unsigned level)
{
    landscape *land = current->state;
    assert(level < COUNT_OF(land->errors));
    xm_report *report = current->job->report;
    float error = 0;
    xm_terrain_options options = land->options;
    options.error_reached = &error;
    xm_scene *scene = level == 0
                          ? xm_terrain(land->map, &options, report)
                          : xm_terrain_level(land->map, land->last_triangles, &options, report);
    if (!scene)
        return NULL;
    land->errors[land->level_count++] = error * terrain_settings_stretch(settings);
    land->last_triangles = 0;
    for (size_t i = 0; i < scene->mesh_count; i++)
        land->last_triangles += scene->meshes[i].triangle_count;
    landscape_adapt(land, scene);
    if (settings->pipeline.texture)
        scene->materials->diffuse = (xm_color){1, 1, 1, 1};
    /* Saving needs the memory more. */
    if (level == settings->pipeline.passes.lods) {
        free(land->map->samples);
        land->map->samples = NULL;
    }
    return scene;
}

xm_scene *model_make(task *current, void *context)
{
    const terrain_settings *settings = context;
    landscape *land = landscape_open(current, settings);
    if (!land || !supply(current, FILE_BAKE, xm_bake_layers) ||
        !supply(current, FILE_NORMAL_MAP, xm_bake_normals))
        return NULL;
    if (settings->bakes)
        land->options.texture = task_file(current, FILE_BAKE);
    return mesh_level(current, settings, 0);
}

xm_scene *model_make_level(task *current, unsigned level, void *context)
{
    return mesh_level(current, context, level);
}
