/* A triangulation of samples, which grows one point at a time. It is Delaunay's, except where the
 * caller has flipped an edge. */
#ifndef TERRAIN_MESHER_DELAUNAY_H
#define TERRAIN_MESHER_DELAUNAY_H

#include "base/array.h"
#include "terrain/field.h"

/* Triangle t has the half-edges 3t, 3t + 1 and 3t + 2. */
typedef struct half_edge {
    uint32_t from; /* a point */
    uint32_t twin; /* XM_NONE on the outside */
} half_edge;

/* Zero is an empty one. */
typedef struct delaunay {
    LIST(point) points;
    LIST(half_edge) edges;
    LIST(uint32_t) fan; /* the triangles around the newest point: all that it made or changed */
    int32_t tile;       /* no edge crosses a row or column that is a multiple of this */
} delaunay;

/* Starts afresh, with two triangles for each tile of the area. Triangle 2n stays in tile n. */
bool delaunay_start(delaunay *net, region area, int32_t tile);
void delaunay_free(delaunay *net);

/* Walks from a triangle to one in the same tile that holds the point. Use it before any
 * delaunay_flip, after which the walk might go in circles. */
uint32_t delaunay_locate(const delaunay *net, uint32_t triangle, point at);

/* The triangle's half-edge that the point lies on, or XM_NONE. */
uint32_t delaunay_edge_under(const delaunay *net, uint32_t triangle, point at);

/* The point must be in the triangle or on its edge, and not be a corner. */
bool delaunay_insert(delaunay *net, uint32_t triangle, point at);

/* Whether the line from a to b runs between two tiles. */
bool delaunay_divides_tiles(const delaunay *net, point a, point b);

/* The edge from a to b is the diagonal of a convex quadrilateral, with c in its own triangle and d
 * in its twin's. These two become (c, a, d) and (c, d, b). */
void delaunay_flip(delaunay *net, uint32_t edge);

static inline uint32_t delaunay_next(uint32_t edge)
{
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static inline point delaunay_from(const delaunay *net, uint32_t edge)
{
    return net->points.items[net->edges.items[edge].from];
}

/* The corner that faces the edge. */
static inline point delaunay_apex(const delaunay *net, uint32_t edge)
{
    return delaunay_from(net, delaunay_next(delaunay_next(edge)));
}

/* The cell that holds the triangle's centre. */
static inline point delaunay_cell(const delaunay *net, uint32_t triangle)
{
    const point a = delaunay_from(net, 3 * triangle), b = delaunay_from(net, 3 * triangle + 1);
    const point c = delaunay_from(net, 3 * triangle + 2);
    return (point){(a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3};
}

/* Twice the area: positive for a triangle that faces up. */
static inline int64_t doubled_area(point a, point b, point c)
{
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}

#endif
