/* Refining a triangulation where its error is largest. */
#include "terrain/mesher.h"

#include <string.h>

bool mesher_is_hole(const mesher *work, uint32_t triangle)
{
    return work->land->holes && field_is_hole(work->land, delaunay_cell(&work->net, triangle));
}

static sweep sweep_triangle(const mesher *work, uint32_t triangle)
{
    const delaunay *net = &work->net;
    return sweep_of(&work->view, delaunay_from(net, 3 * triangle),
                    delaunay_from(net, 3 * triangle + 1), delaunay_from(net, 3 * triangle + 2),
                    work->open);
}

static void rate(mesher *work, uint32_t triangle)
{
    worst_row worst = {0};
    if (!mesher_is_hole(work, triangle)) {
        const sweep shape = sweep_triangle(work, triangle);
        worst = work->scan(&shape);
        worst.error = tolerance_widen(work->allowed, worst.error, shape.rise_x, shape.rise_y);
    }
    work->worst.items[triangle] = worst;
    if (worst.error > work->allowed->limit)
        queue_set(&work->waiting, triangle, worst.error);
    else
        queue_remove(&work->waiting, triangle);
}

static bool make_room(mesher *work)
{
    const size_t triangles = work->net.edges.count / 3;
    if (!LIST_RESERVE(work->worst, triangles - work->worst.count))
        return false;
    work->worst.count = triangles;
    return queue_reserve(&work->waiting, triangles);
}

point mesher_next(const mesher *work, uint32_t *triangle)
{
    *triangle = work->waiting.heap.items[0].triangle;
    const sweep shape = sweep_triangle(work, *triangle);
    return scan_locate(&shape, work->worst.items[*triangle].row);
}

bool mesher_insert(mesher *work, uint32_t triangle, point at)
{
    if (!delaunay_insert(&work->net, triangle, at) || !make_room(work))
        return false;
    for (size_t i = 0; i < work->net.fan.count; i++)
        rate(work, work->net.fan.items[i]);
    return true;
}

float mesher_error(const mesher *work)
{
    float error = work->seam_error;
    for (size_t i = 0; i < work->worst.count; i++)
        error = MAX_OF(work->worst.items[i].error, error);
    return error;
}

/* ---- Starting ------------------------------------------------------------------------------- */

static bool begin(mesher *work, region area, region open)
{
    work->area = area;
    work->open = open;
    work->scan = scan_fastest();
    work->waiting.heap.count = work->waiting.places.count = 0;
    work->worst.count = work->required.count = 0;
    work->seam_error = 0;
    return window_fill(&work->view, work->land, area) &&
           delaunay_start(&work->net, area, (int32_t)work->land->options.tile);
}

/* An edge between neighbouring samples is in every Delaunay triangulation that has both. So once
 * the rims of the holes are vertices, each triangle is wholly in a hole or wholly out. */
static bool require_rims(mesher *work, region area)
{
    for (int32_t y = area.low.y; work->land->holes && y <= area.high.y; y++)
        for (int32_t x = area.low.x; x <= area.high.x; x++)
            if (field_footing(work->land, (point){x, y}) == ON_RIM &&
                !LIST_PUSH(work->required, (point){x, y}))
                return false;
    return true;
}

static bool is_corner(const delaunay *net, uint32_t triangle, point at)
{
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
        if (delaunay_from(net, edge).x == at.x && delaunay_from(net, edge).y == at.y)
            return true;
    return false;
}

/* In rounds of halving gaps: points taken in order along a line would each flip a whole fan. */
static bool insert_required(mesher *work, uint32_t triangle)
{
    const size_t count = work->required.count;
    size_t gap = 1;
    while (2 * gap <= count)
        gap *= 2;
    for (; gap > 0; gap /= 2) {
        for (size_t i = gap - 1; i < count; i += 2 * gap) {
            const point at = work->required.items[i];
            triangle = delaunay_locate(&work->net, triangle, at);
            if (!is_corner(&work->net, triangle, at) && !delaunay_insert(&work->net, triangle, at))
                return false;
        }
    }
    work->required.count = 0;
    return true;
}

static bool rate_all(mesher *work)
{
    if (!make_room(work))
        return false;
    for (uint32_t triangle = 0; triangle < work->worst.count; triangle++)
        rate(work, triangle);
    return true;
}

static bool require_seam(mesher *work, point from, point to)
{
    return seam_choose(&work->required, work->land, work->allowed, from, to, &work->seam_error);
}

bool mesher_start_block(mesher *work, region area)
{
    const point top_right = {area.high.x, area.low.y}, bottom_left = {area.low.x, area.high.y};
    const region inside = {{area.low.x + 1, area.low.y + 1}, {area.high.x - 1, area.high.y - 1}};
    return begin(work, area, inside) && require_seam(work, area.low, top_right) &&
           require_seam(work, top_right, area.high) && require_seam(work, bottom_left, area.high) &&
           require_seam(work, area.low, bottom_left) && require_rims(work, inside) &&
           insert_required(work, 0) && rate_all(work);
}

bool mesher_start_whole(mesher *work)
{
    const region all = {{0, 0}, work->land->last};
    const point tiles = field_tile_counts(work->land);
    bool ok = begin(work, all, all);
    for (uint32_t tile = 0; ok && tile < (uint32_t)(tiles.x * tiles.y); tile++)
        ok = require_rims(work, field_tile(work->land, tile)) && insert_required(work, 2 * tile);
    return ok && rate_all(work);
}

void mesher_free(mesher *work)
{
    free(work->view.samples.items);
    delaunay_free(&work->net);
    free(work->waiting.heap.items);
    free(work->waiting.places.items);
    free(work->worst.items);
    free(work->required.items);
}

/* ---- Collecting ----------------------------------------------------------------------------- */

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
