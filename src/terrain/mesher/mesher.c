/* Refining a triangulation where its error is largest. */
#include "terrain/mesher/mesher.h"

#include <assert.h>
#include <string.h>

/* Within this factor of the limit a triangle may stay, or do with another diagonal. */
static const float CLOSE = 1.5F;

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

static worst_row scan_triangle(const mesher *work, const sweep *shape)
{
    worst_row worst = shape->is_sliver ? scan_sliver(shape) : work->scan(shape);
    worst.error = tolerance_widen(work->allowed, worst.error, shape->rise_x, shape->rise_y);
    return worst;
}

static void enqueue(const mesher *work, queue *waiting, uint32_t triangle, float error)
{
    if (error > work->allowed->limit)
        queue_set(waiting, triangle, error);
    else
        queue_remove(waiting, triangle);
}

/* The worst sample on those edges of the triangle that lie on a tile's side. */
static float find_worst_on_sides(const mesher *work, uint32_t triangle, point *worst)
{
    const delaunay *net = &work->net;
    float largest = 0;
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const point a = delaunay_from(net, edge), b = delaunay_from(net, delaunay_next(edge));
        if (net->edges.items[edge].twin != XM_NONE && !delaunay_divides_tiles(net, a, b))
            continue;
        const seam line = a.x + a.y < b.x + b.y ? (seam){a, b} : (seam){b, a};
        point at = a;
        const float error = seam_find_worst(work->land, work->allowed, line, &at);
        if (error > largest) {
            largest = error;
            *worst = at;
        }
    }
    return largest;
}

static inline void keep_rating(mesher *work, uint32_t triangle, worst_row worst)
{
    point ignored;
    work->worst.items[triangle] = worst;
    enqueue(work, &work->waiting, triangle, worst.error);
    if (work->splits_sides)
        enqueue(work, &work->sides, triangle,
                worst.error > 0 ? find_worst_on_sides(work, triangle, &ignored) : 0);
}

/* A large triangle is far from the ground nearly everywhere, so a few of its rows are enough to
 * find a good vertex. Only one that may stay is read whole, and so are the very first: a straight
 * cliff needs only the vertices at its ends, unless one is put halfway along it. */
static void rate(mesher *work, uint32_t triangle)
{
    enum { FIRST_TRIANGLES = 32 };
    const bool may_thin = work->trusted < INFINITY && work->worst.count > FIRST_TRIANGLES;
    worst_row worst = {0};
    if (!mesher_is_hole(work, triangle)) {
        const sweep shape = sweep_triangle(work, triangle);
        sweep thinned = shape;
        if (may_thin && sweep_thin_out(&thinned))
            worst = scan_triangle(work, &thinned);
        if (worst.error <= work->trusted)
            worst = scan_triangle(work, &shape);
    }
    keep_rating(work, triangle, worst);
}

static bool make_room(mesher *work)
{
    const size_t triangles = work->net.edges.count / 3;
    if (!LIST_RESERVE(work->worst, triangles - work->worst.count))
        return false;
    work->worst.count = triangles;
    return queue_reserve(&work->waiting, triangles) &&
           (!work->splits_sides || queue_reserve(&work->sides, triangles));
}

/* The sides stay a little ahead of the inside. Their vertices are needed in any case, and with them
 * a ridge or a step that runs from side to side needs no others. */
static bool is_turn_of_sides(mesher *work)
{
    if (work->sides.heap.count == 0)
        return false;
    const float on_side = work->sides.heap.items[0].error;
    const float inside = work->waiting.heap.items[0].error;
    if (on_side <= work->side_limit && inside <= work->side_limit)
        work->side_limit = 0.95F * inside;
    return on_side > work->side_limit;
}

candidate mesher_next(mesher *work)
{
    assert(!mesher_is_done(work));
    const bool on_side = is_turn_of_sides(work);
    const queued first = (on_side ? &work->sides : &work->waiting)->heap.items[0];
    candidate next = {.triangle = first.triangle, .error = first.error};
    if (on_side) {
        find_worst_on_sides(work, next.triangle, &next.at);
    } else {
        const sweep shape = sweep_triangle(work, next.triangle);
        next.at = scan_locate(&shape, work->worst.items[next.triangle].row);
    }
    return next;
}

/* Each new vertex is far from the last, so on a whole map the scans would mostly wait for memory.
 */
static void prefetch_fan(const mesher *work, point centre)
{
    region box = {centre, centre};
    for (size_t i = 0; i < work->net.fan.count; i++) {
        const point at = delaunay_from(&work->net, 3 * work->net.fan.items[i] + 1);
        box.low = (point){MIN_OF(box.low.x, at.x), MIN_OF(box.low.y, at.y)};
        box.high = (point){MAX_OF(box.high.x, at.x), MAX_OF(box.high.y, at.y)};
    }
    window_prefetch(&work->view, box);
}

bool mesher_insert(mesher *work, candidate next)
{
    if (!delaunay_insert(&work->net, next.triangle, next.at) || !make_room(work))
        return false;
    if (work->splits_sides)
        prefetch_fan(work, next.at);
    for (size_t i = 0; i < work->net.fan.count; i++)
        rate(work, work->net.fan.items[i]);
    return true;
}

static int64_t squared_length(point a, point b)
{
    return (int64_t)(b.x - a.x) * (b.x - a.x) + (int64_t)(b.y - a.y) * (b.y - a.y);
}

/* Whether it faces up, and is no needle, which would shade badly. */
static bool is_well_shaped(point a, point b, point c)
{
    enum { MOST_LENGTH_OVER_WIDTH = 10 };
    const int64_t longest =
        MAX_OF(squared_length(a, b), MAX_OF(squared_length(b, c), squared_length(c, a)));
    return MOST_LENGTH_OVER_WIDTH * doubled_area(a, b, c) >= longest;
}

static bool try_flipping(mesher *work, uint32_t edge, point worst, float bound)
{
    delaunay *net = &work->net;
    const uint32_t twin = net->edges.items[edge].twin;
    if (twin == XM_NONE)
        return false;
    const point a = delaunay_from(net, edge), b = delaunay_from(net, twin);
    const point c = delaunay_apex(net, edge), d = delaunay_apex(net, twin);
    if (!is_well_shaped(c, a, d) || !is_well_shaped(c, d, b) || delaunay_divides_tiles(net, a, b) ||
        mesher_is_hole(work, twin / 3))
        return false;
    /* The half that would hold the worst sample goes first, as that sample alone often decides. */
    const point corners[2] = {a, b};
    const size_t first = doubled_area(c, d, worst) > 0;
    worst_row halves[2];
    for (size_t turn = 0; turn < 2; turn++) {
        const size_t half = first ^ turn;
        const sweep shape = sweep_of(&work->view, c, d, corners[half], work->open);
        if (turn == 0 && scan_error_at(&shape, worst) > bound)
            return false;
        halves[half] = scan_triangle(work, &shape);
        if (halves[half].error > bound)
            return false;
    }
    delaunay_flip(net, edge);
    keep_rating(work, edge / 3, halves[0]);
    keep_rating(work, twin / 3, halves[1]);
    return true;
}

bool mesher_try_flip(mesher *work, candidate next, float bound)
{
    /* Each flip lowers the worst error or the number of triangles that have it, so they end. */
    if (bound >= work->worst.items[next.triangle].error)
        return false;
    for (uint32_t edge = 3 * next.triangle; edge < 3 * next.triangle + 3; edge++)
        if (try_flipping(work, edge, next.at, bound))
            return true;
    return false;
}

bool mesher_refine(mesher *work, size_t most)
{
    const float limit = work->allowed->limit;
    while (!mesher_is_done(work) && work->worst.count < most) {
        const candidate next = mesher_next(work);
        const bool is_close = next.error < CLOSE * limit;
        if (is_close && mesher_try_flip(work, next, limit))
            continue;
        if (!mesher_insert(work, next))
            return false;
    }
    return true;
}

void mesher_scan_fully(mesher *work)
{
    if (work->trusted == INFINITY)
        return;
    work->trusted = INFINITY;
    for (uint32_t triangle = 0; triangle < work->worst.count; triangle++) {
        sweep shape = sweep_triangle(work, triangle);
        if (sweep_thin_out(&shape))
            rate(work, triangle);
    }
}

void mesher_rewind(mesher *work, const half_edge *edges, size_t edge_count, size_t point_count)
{
    delaunay *net = &work->net;
    assert(edge_count <= net->edges.count && point_count <= net->points.count);
    while (3 * work->worst.count > edge_count)
        keep_rating(work, (uint32_t)--work->worst.count, (worst_row){0});
    net->edges.count = edge_count;
    net->points.count = point_count;
    for (size_t first = 0; first < edge_count; first += 3) {
        if (memcmp(net->edges.items + first, edges + first, 3 * sizeof *edges) != 0) {
            memcpy(net->edges.items + first, edges + first, 3 * sizeof *edges);
            rate(work, (uint32_t)(first / 3));
        }
    }
}

float mesher_error(const mesher *work)
{
    float error = work->seam_error;
    for (size_t i = 0; i < work->worst.count; i++)
        error = MAX_OF(work->worst.items[i].error, error);
    return error;
}

/* ---- Starting ------------------------------------------------------------------------------- */

static bool look_at(mesher *work, region area, region open, unsigned threads)
{
    work->area = area;
    work->open = open;
    work->scan = scan_fastest();
    work->waiting.heap.count = work->waiting.places.count = 0;
    work->required.count = 0;
    work->sides.heap.count = work->sides.places.count = 0;
    work->seam_error = 0;
    work->trusted = CLOSE * work->allowed->limit;
    work->splits_sides = false;
    work->side_limit = INFINITY;
    return window_fill(&work->view, work->land, area, threads);
}

static bool begin(mesher *work, region area, region open, unsigned threads)
{
    work->worst.count = 0;
    return look_at(work, area, open, threads) &&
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

bool mesher_start_block(mesher *work, region area, const float *limits)
{
    const region inside = {{area.low.x + 1, area.low.y + 1}, {area.high.x - 1, area.high.y - 1}};
    bool ok = begin(work, area, inside, 1);
    for (size_t side = 0; ok && side < SIDE_COUNT; side++)
        ok = seam_choose(&work->required, work->land, work->allowed, seam_of_side(area, side),
                         limits ? limits[side] : work->allowed->limit, &work->seam_error);
    return ok && require_rims(work, inside) && insert_required(work, 0) && rate_all(work);
}

bool mesher_start_whole(mesher *work)
{
    const region all = {{0, 0}, work->land->last};
    const point tiles = field_tile_counts(work->land);
    bool ok = begin(work, all, all, work->land->options.threads);
    work->splits_sides = true;
    for (uint32_t tile = 0; ok && tile < (uint32_t)(tiles.x * tiles.y); tile++)
        ok = require_rims(work, field_tile(work->land, tile)) && insert_required(work, 2 * tile);
    return ok && rate_all(work);
}

bool mesher_start_alone(mesher *work, region area)
{
    const bool ok = begin(work, area, area, 1);
    work->splits_sides = true;
    work->trusted = INFINITY;
    return ok && require_rims(work, area) && insert_required(work, 0) && rate_all(work);
}

bool mesher_resume_whole(mesher *work, bool is_early)
{
    const region all = {{0, 0}, work->land->last};
    const bool ok = look_at(work, all, all, work->land->options.threads);
    work->splits_sides = true;
    if (!is_early)
        work->trusted = INFINITY;
    if (!ok || !make_room(work))
        return false;
    for (uint32_t triangle = 0; triangle < work->worst.count; triangle++) {
        if (work->worst.items[triangle].error == UNRATED)
            rate(work, triangle);
        else
            enqueue(work, &work->waiting, triangle, work->worst.items[triangle].error);
    }
    return true;
}

void mesher_free(mesher *work)
{
    free(work->view.samples.items);
    delaunay_free(&work->net);
    queue_free(&work->waiting);
    queue_free(&work->sides);
    free(work->worst.items);
    free(work->required.items);
}
