/* Loading a file and applying the fixes, as `xmesh convert` and `xmesh terrain` would. */
#include "view/document.h"

#include <string.h>

#include "app/pass_options.h"
#include "base/buffer.h"
#include "pending/terrain.h"

enum { MOST_TERRAIN_SAMPLES = 1500000, DENSE_TERRAIN_TRIANGLES = 1000000, MOST_NAMES_LISTED = 12 };

static xm_scene *load_terrain(document *item, xm_report *report)
{
    xm_heightmap *map = xm_load_heightmap(item->path, NULL, report);
    if (!map)
        return NULL;
    if (map->width * map->height > MOST_TERRAIN_SAMPLES)
        item->triangle_limit = DENSE_TERRAIN_TRIANGLES;
    xm_scene *scene =
        xm_terrain(map, &(xm_terrain_options){.triangles = item->triangle_limit}, report);
    xm_free_heightmap(map);
    return scene;
}

bool document_load(document *item, const char *path, const char *charset, xm_report *report)
{
    *item = (document){.path = path, .charset = charset, .is_terrain = xm_is_heightmap_path(path)};
    item->loaded = item->is_terrain ? load_terrain(item, report)
                                    : xm_load(path, &(xm_load_options){.charset = charset}, report);
    return item->loaded != NULL;
}

bool fixes_any(const fixes *chosen)
{
    const xm_flip_options *flip = &chosen->flip;
    return chosen->up != XM_AXIS_Y || flip->z || flip->winding || flip->normals || flip->u ||
           flip->v || chosen->opaque;
}

bool document_fix(document *item, renderer *painter, const fixes *wanted, xm_report *findings,
                  xm_report *report)
{
    xm_scene *scene = xm_copy(item->loaded, report);
    for (size_t i = 0; scene && wanted->opaque && i < scene->material_count; i++)
        scene->materials[i].diffuse.a = 1;
    const pass_options passes = {.up = wanted->up, .flip = wanted->flip};
    model shape;
    if (!scene || !passes_shape(scene, &passes, 0, report) ||
        !(effects_lend_textures(scene) || report_no_memory(report)) ||
        !model_build(&shape, scene, painter->gpu, &item->textures, report)) {
        xm_free(scene);
        return false;
    }
    if (!effects_load(&shape.effects, painter->effects, &shape, report)) {
        model_free(&shape);
        xm_free(scene);
        return false;
    }
    effects_free(item->model.effects);
    model_free(&item->model);
    xm_free(item->fixed);
    item->fixed = scene;
    item->model = shape;
    if (findings) {
        const xm_check_options options = {.load.charset = item->charset};
        xm_check(fixes_any(wanted) ? scene : item->loaded, &options, findings);
    }
    return true;
}

void document_free(document *item)
{
    effects_free(item->model.effects);
    model_free(&item->model);
    textures_free(&item->textures);
    xm_free(item->fixed);
    xm_free(item->loaded);
    *item = (document){0};
}

static void report_choices(const document *item, const char *name, xm_report *report)
{
    const xm_scene *scene = item->fixed;
    buffer choices = {0};
    for (size_t i = 0; i < MIN_OF(scene->animation_count, MOST_NAMES_LISTED); i++) {
        buffer_add_text(&choices, i ? ", " : "");
        if (scene->animations[i].name)
            buffer_add_text(&choices, scene->animations[i].name);
        else
            buffer_format(&choices, "%zu", i + 1);
    }
    if (scene->animation_count > MOST_NAMES_LISTED)
        buffer_format(&choices, " and %zu more", scene->animation_count - MOST_NAMES_LISTED);
    char *list = buffer_take(&choices);
    const char *names = list ? list : "others";
    report_send(report, XM_ERROR, NULL, IN_FILE(item->path),
                "there is no animation '%s'; the file has %s", name,
                scene->animation_count ? names : "none");
    free(list);
}

const xm_animation *document_animation(const document *item, const char *name, xm_report *report)
{
    const xm_scene *scene = item->fixed;
    if (!name)
        return scene->animation_count ? scene->animations : NULL;
    for (size_t i = 0; i < scene->animation_count; i++) {
        const char *own = scene->animations[i].name;
        if (own && strcmp(own, name) == 0)
            return &scene->animations[i];
    }
    char *end;
    const unsigned long number = strtoul(name, &end, 10);
    if (!*end && number >= 1 && number <= scene->animation_count)
        return &scene->animations[number - 1];
    report_choices(item, name, report);
    return NULL;
}

/* From the front right and a little above, or from higher up for something that lies flat. */
camera document_first_view(const document *item)
{
    const vector size = vector_sub(item->model.bounds.max, item->model.bounds.min);
    return (camera){.yaw = -30, .pitch = size.y < 0.3 * fmin(size.x, size.z) ? 35 : 18};
}
