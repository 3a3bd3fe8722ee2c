/* Loading files as `xmesh convert` and `xmesh terrain` would, and keeping their model. */
#include "view/document/document.h"

#include <string.h>

#include "scene/images.h"
#include "scene/references.h"
#include "view/document/charset_guess.h"
#include "view/render/skeleton.h"

enum { MOST_TERRAIN_SAMPLES = 1500000, DENSE_TERRAIN_TRIANGLES = 1000000 };

static bool watch_side_file(const char *path, void *sources)
{
    return watch_add(sources, path);
}

static xm_heightmap *load_map(const document_source *from, const char *path, watch *sources,
                              xm_report *report)
{
    xm_heightmap_options reading = from->heightmaps->reading;
    reading.on_side_file = watch_side_file;
    reading.context = sources;
    xm_heightmap *map = from->heightmaps->mosaic ? xm_load_mosaic((const char *const *)from->paths,
                                                                  from->count, &reading, report)
                                                 : xm_load_heightmap(path, &reading, report);
    if (!map || xm_filter_heightmap(map, &from->heightmaps->filters, report))
        return map;
    xm_free_heightmap(map);
    return NULL;
}

/* The tint is baked into an image that the scene holds. */
static xm_scene *make_terrain(const xm_heightmap *map, xm_terrain_options options,
                              xm_report *report)
{
    options.texture = options.tint ? "tint.png" : NULL;
    xm_scene *scene = xm_terrain(map, &options, report);
    if (!scene || !options.tint)
        return scene;
    size_t size = 0;
    void *picture = xm_bake_layers(map, &size, &options, report);
    text_assign(&scene->materials->texture_path, NULL);
    if (picture && (scene_add_image(scene, options.texture, ".png", picture, size) ||
                    report_no_memory(report)))
        return scene;
    xm_free(scene);
    return NULL;
}

static xm_scene *load_terrain(document *item, const char *path, watch *sources, xm_report *report)
{
    xm_heightmap *map = load_map(&item->source, path, sources, report);
    if (!map)
        return NULL;
    const size_t limit =
        map->width * map->height > MOST_TERRAIN_SAMPLES ? DENSE_TERRAIN_TRIANGLES : 0;
    item->triangle_limit = limit;
    xm_terrain_options options = item->source.terrain;
    options.triangles = limit;
    options.tint = item->source.loading.tint;
    xm_scene *scene = make_terrain(map, options, report);
    xm_free_heightmap(map);
    return scene;
}

static bool lacks_foreign_file(const xm_scene *scene)
{
    for (reference file = references_of_scene(scene); reference_next(&file);)
        if (!reference_exists(scene, &file) && !text_is_ascii(*file.written))
            return true;
    return false;
}

static xm_scene *load_model(document *item, const char *path, xm_report *report)
{
    const recipe_loading *loading = &item->source.loading;
    xm_load_options options = {.charset = item->charset,
                               .fix_concave = loading->fix_concave,
                               .fix_weights = loading->fix_weights};
    xm_scene *scene = xm_load(path, &options, report);
    if (!scene || item->charset)
        return scene;
    const charset_guess guess = charset_guess_of(scene);
    item->charset = options.charset = guess.name;
    item->has_unreadable_names |= guess.is_legacy && !guess.name;
    /* The textures may be found, now that their names can be read. */
    const bool tries_again =
        guess.name && lacks_foreign_file(scene) && file_stat(path).kind == FILE_REGULAR;
    xm_scene *better = tries_again ? xm_load(path, &options, NULL) : NULL;
    if (!better)
        return scene;
    xm_free(scene);
    return better;
}

static bool is_heightmap(const document *item, const char *path)
{
    return item->source.heightmaps->mosaic || xm_is_heightmap_path(path);
}

static bool add_file(document *item, const char *path, watch *sources, xm_report *report)
{
    xm_scene *scene;
    if (tiles_is_index(path) && !item->loaded)
        scene = tiles_load(&item->tiles, path, sources, report);
    else if (is_heightmap(item, path))
        scene = load_terrain(item, path, sources, report);
    else
        scene = load_model(item, path, report);
    if (!scene)
        return false;
    bool ok = watch_add_dependencies(sources, scene) || report_no_memory(report);
    if (!item->loaded) {
        item->loaded = scene;
        return ok;
    }
    ok = ok && xm_add(item->loaded, scene, report);
    xm_free(scene);
    return ok;
}

bool document_load(document *item, const document_source *from, watch *sources, xm_report *report)
{
    *item = (document){.source = *from, .path = from->paths[0], .charset = from->loading.charset};
    item->is_terrain = is_heightmap(item, item->path);
    for (size_t i = 0; i < from->count; i++)
        if (!watch_add(sources, from->paths[i]))
            return report_no_memory(report);
    /* Tiles go first, so that their meshes keep their numbers. */
    size_t first = 0;
    for (size_t i = 0; i < from->count; i++)
        if (tiles_is_index(from->paths[i]))
            first = i;
    bool ok = add_file(item, from->paths[first], sources, report);
    for (size_t i = 0; ok && !from->heightmaps->mosaic && i < from->count; i++)
        ok = i == first || add_file(item, from->paths[i], sources, report);
    return ok;
}

static void free_shown(document *item)
{
    effects_free(item->model.effects);
    model_free(&item->model);
    xm_free(item->fixed);
    free(item->hidden);
    free(item->undrawn);
    free(item->joints);
}

void document_free(document *item)
{
    free_shown(item);
    textures_free(&item->textures);
    free(item->tiles.items);
    xm_free(item->loaded);
    *item = (document){0};
}

void document_move(document *to, document *from)
{
    document_free(to);
    *to = *from;
    to->model.cache = &to->textures;
    *from = (document){0};
}

xm_scene *document_make_scene(const document *item, const recipe *steps, xm_report *report)
{
    xm_scene *scene = xm_copy(item->loaded, report);
    if (!scene || recipe_apply(steps, scene, item->charset, report))
        return scene;
    xm_free(scene);
    return NULL;
}

void document_check(const document *item, const xm_scene *made, const recipe *steps,
                    xm_loader engine, xm_report *findings)
{
    const xm_check_options options = {.loader = engine, .load.charset = item->charset};
    const bool is_one_model = item->source.count == 1 && !item->is_terrain && !item->tiles.count &&
                              file_stat(item->path).kind == FILE_REGULAR;
    if (recipe_changes_model(steps))
        xm_check(made, &options, findings);
    else if (engine != XM_LOADER_NONE && is_one_model)
        xm_check_file(item->path, &options, findings); /* an engine also minds the spelling */
    else
        xm_check(item->loaded, &options, findings);
}

void document_inherit_hidden(document *item, const document *other)
{
    if (other->fixed && other->fixed->mesh_count == item->fixed->mesh_count)
        memcpy(item->hidden, other->hidden, item->fixed->mesh_count * sizeof *item->hidden);
}

bool document_show(document *item, renderer *painter, xm_scene *made, xm_report *report)
{
    document next = {.fixed = made,
                     .hidden = array_zeroed(made->mesh_count, sizeof *next.hidden),
                     .undrawn = array_zeroed(made->mesh_count, sizeof *next.undrawn)};
    next.joints = skeleton_find_joints(made, &next.has_skeleton);
    const bool has_memory =
        next.hidden && next.undrawn && next.joints && effects_lend_textures(made);
    if (!(has_memory || report_no_memory(report)) ||
        !model_build(&next.model, made, painter->gpu, &item->textures, report) ||
        !effects_load(&next.model.effects, painter->effects, &next.model, report)) {
        free_shown(&next);
        return false;
    }
    document_inherit_hidden(&next, item);
    free_shown(item);
    item->fixed = next.fixed;
    item->model = next.model;
    item->hidden = next.hidden;
    item->undrawn = next.undrawn;
    item->joints = next.joints;
    item->has_skeleton = next.has_skeleton;
    return true;
}

void document_choose_meshes(document *item, const camera *view, double height)
{
    if (!item->fixed)
        return;
    const size_t count = item->fixed->mesh_count;
    memcpy(item->undrawn, item->hidden, count * sizeof *item->hidden);
    /* Merging and splitting renumber the meshes, and then the tiles cannot be told apart. */
    if (item->tiles.count && count == item->loaded->mesh_count)
        tiles_choose(&item->tiles, &item->model, view, height, item->undrawn);
    for (size_t i = 0; i < item->model.batches.count; i++) {
        mesh_batch *part = &item->model.batches.items[i];
        part->hidden = item->undrawn[part->mesh];
    }
}

bool document_shows_skeleton(const document *item, const look *style)
{
    return item->fixed && (style->skeleton || item->model.triangle_count == 0);
}

void document_draw(const document *item, renderer *painter, const look *style, const camera *view,
                   const lens *part, uint32_t chosen_frame)
{
    renderer_draw(painter, &item->model, style, view, part);
    if (document_shows_skeleton(item, style))
        skeleton_draw(painter->gpu, &item->model, item->joints, view, chosen_frame);
}

/* From the front right and a little above, or from higher up for something that lies flat. */
camera document_first_view(const document *item)
{
    const vector size = vector_sub(item->model.bounds.max, item->model.bounds.min);
    return (camera){.yaw = -30, .pitch = size.y < 0.3 * fmin(size.x, size.z) ? 35 : 18};
}
