/* The parts are joined as patches, so that they share their points. Sorting the edges on their
 * sides by those points then brings each next to its twin. */
#include "terrain/mesher/stitch.h"

#include "terrain/patch.h"

#include <assert.h>

/* Each patch borrows its part's points. */
static bool view_as_patches(patch *patches, const delaunay *parts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const delaunay *part = &parts[i];
        uint32_t *indices = array_new(part->edges.count, sizeof *indices);
        if (!indices)
            return false;
        for (size_t edge = 0; edge < part->edges.count; edge++)
            indices[edge] = part->edges.items[edge].from;
        patches[i] =
            (patch){part->points.items, part->points.count, indices, part->edges.count / 3};
    }
    return true;
}

static bool join_as_patches(patch *joined, const delaunay *parts, const region *areas, size_t count)
{
    patch *patches = array_zeroed(count, sizeof *patches);
    const bool ok = patches && view_as_patches(patches, parts, count) &&
                    patch_join(joined, patches, areas, count);
    for (size_t i = 0; patches && i < count; i++)
        free(patches[i].indices);
    free(patches);
    return ok;
}

static bool copy_parts(delaunay *whole, const patch *joined, const delaunay *parts, size_t count)
{
    if (!LIST_RESERVE(whole->points, joined->point_count) ||
        !LIST_RESERVE(whole->edges, 3 * joined->triangle_count))
        return false;
    for (size_t i = 0; i < joined->point_count; i++)
        whole->points.items[whole->points.count++] = joined->points[i];
    for (const delaunay *part = parts; part < parts + count; part++) {
        const uint32_t first = (uint32_t)whole->edges.count;
        for (size_t i = 0; i < part->edges.count; i++) {
            const uint32_t twin = part->edges.items[i].twin;
            whole->edges.items[whole->edges.count++] =
                (half_edge){joined->indices[first + i], twin == XM_NONE ? XM_NONE : first + twin};
        }
    }
    return true;
}

typedef struct open_edge {
    uint64_t ends; /* the numbers of its points, the lower first */
    uint32_t edge;
} open_edge;

static int by_ends(const void *a, const void *b)
{
    const uint64_t first = ((const open_edge *)a)->ends, second = ((const open_edge *)b)->ends;
    return (first > second) - (first < second);
}

static bool link_open_edges(delaunay *whole)
{
    half_edge *edges = whole->edges.items;
    LIST(open_edge) open = {0};
    bool ok = true;
    for (uint32_t edge = 0; ok && edge < whole->edges.count; edge++) {
        const uint64_t from = edges[edge].from, to = edges[delaunay_next(edge)].from;
        if (edges[edge].twin == XM_NONE)
            ok = LIST_PUSH(open, (open_edge){MIN_OF(from, to) << 32 | MAX_OF(from, to), edge});
    }
    if (ok && open.count > 0)
        qsort(open.items, open.count, sizeof *open.items, by_ends);
    for (size_t i = 1; ok && i < open.count; i++) {
        const open_edge first = open.items[i - 1], second = open.items[i];
        if (first.ends == second.ends) {
            edges[first.edge].twin = second.edge;
            edges[second.edge].twin = first.edge;
        }
    }
    free(open.items);
    return ok;
}

bool stitch(delaunay *whole, const delaunay *parts, const region *areas, size_t count)
{
    assert(count > 0 && whole->points.count == 0 && whole->edges.count == 0);
    whole->tile = parts->tile;
    patch joined = {0};
    const bool ok = join_as_patches(&joined, parts, areas, count) &&
                    copy_parts(whole, &joined, parts, count) && link_open_edges(whole);
    patch_clear(&joined);
    return ok;
}
