/* Incremental Delaunay triangulation by Lawson's edge flips. */
#include "terrain/mesher/delaunay.h"

#include <math.h>

static void link_edges(delaunay *net, uint32_t edge, uint32_t twin)
{
    net->edges.items[edge].twin = twin;
    if (twin != XM_NONE)
        net->edges.items[twin].twin = edge;
}

bool delaunay_start(delaunay *net, region area, int32_t tile)
{
    const int32_t across = (area.high.x - area.low.x + tile - 1) / tile;
    const int32_t down = (area.high.y - area.low.y + tile - 1) / tile;
    net->points.count = net->edges.count = 0;
    net->tile = tile;
    if (!LIST_RESERVE(net->points, (size_t)(across + 1) * (size_t)(down + 1)) ||
        !LIST_RESERVE(net->edges, 6 * (size_t)across * (size_t)down))
        return false;
    for (int32_t row = 0; row <= down; row++) {
        for (int32_t column = 0; column <= across; column++) {
            const uint32_t lower = (uint32_t)net->points.count++;
            net->points.items[lower] = (point){MIN_OF(area.low.x + column * tile, area.high.x),
                                               MIN_OF(area.low.y + row * tile, area.high.y)};
            if (row == 0 || column == 0)
                continue;
            enum { TOP, DIAGONAL, LEFT, DIAGONAL_BACK, RIGHT, BOTTOM, EDGES };
            const uint32_t upper = lower - (uint32_t)across - 1, first = (uint32_t)net->edges.count;
            const uint32_t corners[EDGES] = {upper - 1, upper, lower - 1, lower - 1, upper, lower};
            for (size_t i = 0; i < EDGES; i++)
                net->edges.items[net->edges.count++] = (half_edge){corners[i], XM_NONE};
            link_edges(net, first + DIAGONAL, first + DIAGONAL_BACK);
            if (column > 1)
                link_edges(net, first + LEFT, first - EDGES + RIGHT);
            if (row > 1)
                link_edges(net, first + TOP, first - EDGES * (uint32_t)across + BOTTOM);
        }
    }
    return true;
}

void delaunay_free(delaunay *net)
{
    free(net->points.items);
    free(net->edges.items);
    free(net->fan.items);
    *net = (delaunay){0};
}

static int64_t side_of(const delaunay *net, uint32_t edge, point at)
{
    return doubled_area(delaunay_from(net, edge), delaunay_from(net, delaunay_next(edge)), at);
}

uint32_t delaunay_locate(const delaunay *net, uint32_t triangle, point at)
{
    for (uint32_t edge = 3 * triangle, passed = 0; passed < 3; edge = delaunay_next(edge)) {
        if (side_of(net, edge, at) < 0) {
            edge = net->edges.items[edge].twin;
            triangle = edge / 3;
            passed = 0;
        }
        passed++;
    }
    return triangle;
}

uint32_t delaunay_edge_under(const delaunay *net, uint32_t triangle, point at)
{
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
        if (side_of(net, edge, at) == 0)
            return edge;
    return XM_NONE;
}

/* Whether d is inside the circle through a, b and c. The factors are exact; the margin covers the
 * rounding of their products, so that two flips can never undo each other. */
static bool is_in_circle(point a, point b, point c, point d)
{
    const double ax = a.x - d.x, ay = a.y - d.y, bx = b.x - d.x, by = b.y - d.y;
    const double cx = c.x - d.x, cy = c.y - d.y;
    const double first = (ax * ax + ay * ay) * (bx * cy - by * cx);
    const double second = (bx * bx + by * by) * (cx * ay - cy * ax);
    const double third = (cx * cx + cy * cy) * (ax * by - ay * bx);
    return first + second + third > 0x1p-51 * (fabs(first) + fabs(second) + fabs(third));
}

bool delaunay_divides_tiles(const delaunay *net, point a, point b)
{
    return (a.x == b.x && a.x % net->tile == 0) || (a.y == b.y && a.y % net->tile == 0);
}

static inline void flip(delaunay *net, uint32_t edge)
{
    half_edge *edges = net->edges.items;
    const uint32_t twin = edges[edge].twin, near = edge / 3 * 3, far = twin / 3 * 3;
    const half_edge b_to_c = edges[delaunay_next(edge)], a_to_d = edges[delaunay_next(twin)];
    const half_edge c_to_a = edges[delaunay_next(delaunay_next(edge))];
    const half_edge d_to_b = edges[delaunay_next(delaunay_next(twin))];
    edges[near].from = edges[far].from = c_to_a.from;
    edges[near + 1].from = a_to_d.from;
    edges[near + 2].from = edges[far + 1].from = d_to_b.from;
    edges[far + 2].from = b_to_c.from;
    link_edges(net, near, c_to_a.twin);
    link_edges(net, near + 1, a_to_d.twin);
    link_edges(net, near + 2, far);
    link_edges(net, far + 1, d_to_b.twin);
    link_edges(net, far + 2, b_to_c.twin);
}

void delaunay_flip(delaunay *net, uint32_t edge)
{
    flip(net, edge);
}

/* A triangle of the fan starts at the new point, so its second edge is the far one. If that edge
 * breaks Delaunay's rule it is flipped, and the triangle behind it, which is returned, joins the
 * fan. */
static uint32_t flip_far_edge(delaunay *net, uint32_t triangle)
{
    const uint32_t near = 3 * triangle, behind = net->edges.items[near + 1].twin;
    if (behind == XM_NONE)
        return XM_NONE;
    const point a = delaunay_from(net, near + 1), b = delaunay_from(net, near + 2);
    if (!is_in_circle(delaunay_from(net, near), a, b, delaunay_apex(net, behind)) ||
        delaunay_divides_tiles(net, a, b))
        return XM_NONE;
    flip(net, near + 1);
    return behind / 3;
}

/* The edges around the space that a new point opens, in order, and the triangle for each. */
typedef struct cavity {
    struct {
        half_edge edge;
        uint32_t to, triangle;
    } sides[4];
    size_t count;
} cavity;

/* Adds the `count` edges that follow `edge`. The first keeps their triangle's number. */
static void add_sides(delaunay *net, cavity *space, uint32_t edge, size_t count)
{
    for (size_t i = 0; i < count; i++, space->count++) {
        edge = delaunay_next(edge);
        space->sides[space->count].edge = net->edges.items[edge];
        space->sides[space->count].to = net->edges.items[delaunay_next(edge)].from;
        space->sides[space->count].triangle = (i == 0 ? edge : (uint32_t)net->edges.count) / 3;
        net->edges.count += i == 0 ? 0 : 3;
    }
}

bool delaunay_insert(delaunay *net, uint32_t triangle, point at)
{
    net->fan.count = 0;
    if (!LIST_PUSH(net->points, at) || !LIST_RESERVE(net->edges, 6) || !LIST_RESERVE(net->fan, 4))
        return false;
    const uint32_t split = delaunay_edge_under(net, triangle, at);
    const bool on_outside = split != XM_NONE && net->edges.items[split].twin == XM_NONE;
    cavity space = {.count = 0};
    add_sides(net, &space, split == XM_NONE ? 3 * triangle : split, split == XM_NONE ? 3 : 2);
    if (split != XM_NONE && !on_outside)
        add_sides(net, &space, net->edges.items[split].twin, 2);

    for (size_t i = 0; i < space.count; i++) {
        const uint32_t first = 3 * space.sides[i].triangle;
        net->edges.items[first] = (half_edge){(uint32_t)net->points.count - 1, XM_NONE};
        net->edges.items[first + 1].from = space.sides[i].edge.from;
        net->edges.items[first + 2] = (half_edge){space.sides[i].to, XM_NONE};
        link_edges(net, first + 1, space.sides[i].edge.twin);
        if (i > 0)
            link_edges(net, first, 3 * space.sides[i - 1].triangle + 2);
        net->fan.items[net->fan.count++] = space.sides[i].triangle;
    }
    if (!on_outside)
        link_edges(net, 3 * net->fan.items[0], 3 * net->fan.items[space.count - 1] + 2);

    for (size_t i = 0; i < net->fan.count; i++)
        for (uint32_t joined; (joined = flip_far_edge(net, net->fan.items[i])) != XM_NONE;)
            if (!LIST_PUSH(net->fan, joined))
                return false;
    return true;
}
