/* Simplifying meshes as one surface. */
#ifndef PASSES_SIMPLIFY_SURFACE_H
#define PASSES_SIMPLIFY_SURFACE_H

#include "xmesh.h"

/* As a share of the surface's size: beyond this, a model looks like another. */
#define LARGE_ERROR 0.05F

static inline bool misses_target(double triangles, double target)
{
    return triangles > 1.01 * target + 1;
}

/* A mesh, sorted by subset, and its vertices in the space that it shares with the others. */
typedef struct placed_mesh {
    xm_mesh *mesh;
    const xm_vec3 *points;
} placed_mesh;

/* Keeps about the options' share of the triangles, and at least one of each subset. `error`
 * receives how far the surface moved, as a share of its size. False when memory runs out. */
bool simplify_surface(const placed_mesh *meshes, size_t count, const xm_simplify_options *options,
                      float *error);

#endif
