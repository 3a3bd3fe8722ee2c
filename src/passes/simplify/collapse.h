/* Collapsing edges in the ways that meshoptimizer 0.18 cannot: guided by bone weights, across
 * seams, and on several cores. */
#ifndef PASSES_SIMPLIFY_COLLAPSE_H
#define PASSES_SIMPLIFY_COLLAPSE_H

#include "passes/simplify/wedges.h"

typedef struct collapse_goal {
    size_t triangle_count;
    double most_error; /* as a share of the surface's size */
    bool cross_seams;
    unsigned threads;
} collapse_goal;

/* The triangles that are left, in their old order, with at least one of each part. A corner lies at
 * its anchor, and has that wedge's bone weights. All else it has from its look, which is the same
 * wedge unless a seam has moved. The caller gives the arrays room for every old corner; `anchors`
 * is only needed where seams may move. */
typedef struct collapse_result {
    uint32_t *looks, *anchors;
    size_t triangle_count;
    double error;
} collapse_result;

/* The surface has at least one triangle. False when memory runs out. */
bool collapse_wedges(const wedge_surface *surface, collapse_goal goal, collapse_result *result);

#endif
