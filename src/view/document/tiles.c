/* Reading NAME.tiles.json, and choosing levels. */
#include "view/document/tiles.h"

#include <jansson.h>

#include "base/path.h"
#include "formats/format.h"

static const double UNSEEN_PIXELS = 1.5;

bool tiles_is_index(const char *path)
{
    return text_ends_with_nocase(path, ".tiles.json");
}

static int in_order(const void *a, const void *b)
{
    const tile_level *first = a, *second = b;
    if (first->row != second->row)
        return first->row < second->row ? -1 : 1;
    if (first->column != second->column)
        return first->column < second->column ? -1 : 1;
    return (first->level > second->level) - (first->level < second->level);
}

static bool read_entries(tile_list *tiles, json_t *index, const char *path, xm_report *report)
{
    int version = 0;
    json_t *entries = NULL;
    if (json_unpack(index, "{s:i, s:o}", "version", &version, "tiles", &entries) != 0 ||
        version != 1 || json_array_size(entries) == 0)
        return report_error(report, IN_FILE(path), "this is no list of tiles, of version 1");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        tile_level tile = {0};
        vector origin;
        json_error_t fault;
        if (json_unpack_ex(json_array_get(entries, i), &fault, 0,
                           "{s:s, s:I, s:I, s:I, s:F, s:[FFF]}", "file", &tile.file, "row",
                           &tile.row, "column", &tile.column, "level", &tile.level, "error",
                           &tile.error, "origin", &origin.x, &origin.y, &origin.z) != 0)
            return report_error(report, IN_FILE(path), "tile %zu: %s", i + 1, fault.text);
        tile.origin = vector_rounded(origin);
        if (!LIST_PUSH(*tiles, tile))
            return report_no_memory(report);
    }
    qsort(tiles->items, tiles->count, sizeof *tiles->items, in_order);
    return true;
}

static bool add_tile(xm_scene *whole, tile_level *tile, const char *index_path, watch *sources,
                     xm_report *report)
{
    char *path = path_beside(index_path, tile->file);
    if (!path || !watch_add(sources, path)) {
        free(path);
        return report_no_memory(report);
    }
    xm_scene *part = xm_load(path, NULL, report);
    free(path);
    if (part && format_of(part->format)->mirrored)
        tile->origin.z = -tile->origin.z;
    /* Every tile has the same names, and numbering them is nothing to tell of. */
    const bool ok =
        part && ((xm_transform(part, &(xm_transform_options){.translate = tile->origin}, NULL) &&
                  watch_add_dependencies(sources, part) && xm_add(whole, part, NULL)) ||
                 report_no_memory(report));
    if (ok) {
        tile->mesh_count = part->mesh_count;
        tile->first_mesh = whole->mesh_count - part->mesh_count;
    }
    tile->file = NULL;
    xm_free(part);
    return ok;
}

static json_t *read_index(const char *path, xm_report *report)
{
    source in;
    if (!source_open(&in, path, report))
        return NULL;
    const char *text = source_contents(&in, report);
    json_error_t fault;
    json_t *index = text ? json_loads(text_skip_bom(text), 0, &fault) : NULL;
    if (text && !index)
        report_error(report, AT(path, ((xm_location){.line = (size_t)MAX_OF(fault.line, 1)})), "%s",
                     fault.text);
    source_close(&in);
    return index;
}

xm_scene *tiles_load(tile_list *tiles, const char *path, watch *sources, xm_report *report)
{
    json_t *index = read_index(path, report);
    if (!index)
        return NULL;
    xm_scene *whole = array_zeroed(1, sizeof *whole);
    bool ok = (whole && text_assign(&whole->path, path)) || report_no_memory(report);
    ok = ok && read_entries(tiles, index, path, report);
    for (size_t i = 0; ok && i < tiles->count; i++)
        ok = add_tile(whole, &tiles->items[i], path, sources, report);
    json_decref(index);
    if (ok)
        return whole;
    xm_free(whole);
    return NULL;
}

/* Batches and tiles both come in the order of their meshes. */
static void measure(tile_list *tiles, const model *shape)
{
    size_t batch = 0;
    for (size_t i = 0; i < tiles->count; i++) {
        tile_level *tile = &tiles->items[i];
        tile->bounds = BOX_EMPTY;
        for (; batch < shape->batches.count &&
               shape->batches.items[batch].mesh < tile->first_mesh + tile->mesh_count;
             batch++) {
            box_add(&tile->bounds, shape->batches.items[batch].bounds.min);
            box_add(&tile->bounds, shape->batches.items[batch].bounds.max);
        }
    }
}

static bool is_same_tile(const tile_level *a, const tile_level *b)
{
    return a->row == b->row && a->column == b->column;
}

bool tiles_is_coarser(const tile_list *tiles, size_t mesh)
{
    for (size_t i = 1; i < tiles->count; i++) {
        const tile_level *tile = &tiles->items[i];
        if (mesh >= tile->first_mesh && mesh < tile->first_mesh + tile->mesh_count)
            return is_same_tile(tile, tile - 1);
    }
    return false;
}

void tiles_choose(tile_list *tiles, const model *shape, const camera *view, double height,
                  bool *unused)
{
    measure(tiles, shape);
    const camera local = model_camera(shape, *view);
    const tile_level *end = tiles->items + tiles->count;
    for (const tile_level *finest = tiles->items, *next; finest < end; finest = next) {
        camera there = local;
        if (!local.orthographic)
            there.distance = box_distance(finest->bounds, camera_eye(&local));
        const double unseen = UNSEEN_PIXELS * camera_picture_height(&there) / height * shape->unit;
        const tile_level *chosen = finest;
        for (next = finest; next < end && is_same_tile(next, finest); next++)
            if (next->error <= unseen)
                chosen = next;
        for (const tile_level *tile = finest; tile < next; tile++)
            for (size_t i = 0; i < tile->mesh_count; i++)
                unused[tile->first_mesh + i] |= tile != chosen;
    }
}
