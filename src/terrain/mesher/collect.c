/* From a mesher's triangulation to a patch for each tile. */
#include "terrain/mesher/mesher.h"

#include <string.h>

static size_t tiles_along(const mesher *work, int32_t cells)
{
    return (size_t)((cells + work->net.tile - 1) / work->net.tile);
}

static size_t tile_of(const mesher *work, uint32_t triangle)
{
    const point cell = delaunay_cell(&work->net, triangle), low = work->area.low;
    return (size_t)((cell.y - low.y) / work->net.tile) *
               tiles_along(work, work->area.high.x - low.x) +
           (size_t)((cell.x - low.x) / work->net.tile);
}

/* Turns the patch's indices from the triangulation's numbers into its own. */
static void take_points(patch *piece, const point *points, uint32_t *numbers)
{
    for (size_t i = 0; i < 3 * piece->triangle_count; i++) {
        const point at = points[piece->indices[i]];
        uint32_t *number = &numbers[piece->indices[i]];
        /* A number may be left over from another patch. */
        if (*number >= piece->point_count || memcmp(&piece->points[*number], &at, sizeof at) != 0) {
            *number = (uint32_t)piece->point_count;
            piece->points[piece->point_count++] = at;
        }
        piece->indices[i] = *number;
    }
}

bool mesher_collect(const mesher *work, patch *patches)
{
    const delaunay *net = &work->net;
    const size_t tiles = tiles_along(work, work->area.high.x - work->area.low.x) *
                         tiles_along(work, work->area.high.y - work->area.low.y);
    for (uint32_t triangle = 0; triangle < work->worst.count; triangle++)
        patches[tile_of(work, triangle)].triangle_count++;
    /* With its holes, a tile's triangles make a disc, which has at most two more points. */
    for (patch *piece = patches; piece < patches + tiles; piece++)
        if (!patch_allocate(piece, MIN_OF(piece->triangle_count + 2, net->points.count),
                            piece->triangle_count))
            return false;
    for (uint32_t triangle = 0; triangle < work->worst.count; triangle++) {
        if (mesher_is_hole(work, triangle))
            continue;
        patch *piece = &patches[tile_of(work, triangle)];
        for (size_t i = 0; i < 3; i++)
            piece->indices[3 * piece->triangle_count + i] = net->edges.items[3 * triangle + i].from;
        piece->triangle_count++;
    }
    uint32_t *numbers = array_zeroed(net->points.count, sizeof *numbers);
    if (!numbers)
        return false;
    for (patch *piece = patches; piece < patches + tiles; piece++)
        take_points(piece, net->points.items, numbers);
    free(numbers);
    return true;
}
