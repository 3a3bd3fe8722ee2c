/* A k-d tree that answers: does any of these points lie in this triangle? */
#ifndef SCENE_POINT_TREE_H
#define SCENE_POINT_TREE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct point {
    double x, y;
} point;

/* Twice the triangle's area: positive when it turns left. */
static inline double point_turn(point a, point b, point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

typedef struct point_node {
    point at;
    uint32_t id;
    bool present;
    point min, max; /* of the subtree's points that are present, filled in by point_tree_build */
} point_node;

/* Orders the nodes so that the middle one of each range is the root of that range. */
void point_tree_build(point_node *nodes, size_t count);

/* Takes out the point at that place among the nodes, or puts it back. The boxes shrink, so that
 * points which have gone slow no search. */
void point_tree_set(point_node *nodes, size_t count, size_t place, bool present);

/* Whether a point that is present lies in or on a triangle that turns left, its corners aside. */
bool point_tree_hits(const point_node *nodes, size_t count, const point triangle[3]);

#endif
