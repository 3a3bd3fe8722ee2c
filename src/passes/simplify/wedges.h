/* A surface as the edge collapser sees it. A point is a place, and a wedge is one of the vertices
 * there, so that all sides of a seam move together and never part. */
#ifndef PASSES_SIMPLIFY_WEDGES_H
#define PASSES_SIMPLIFY_WEDGES_H

#include "xmesh.h"

/* Bounds each search among a point's triangles or wedges. A point with more stays where it is. */
enum { MOST_AT_A_POINT = 128 };

/* Threads take the points in blocks of this many. The result depends on it. */
enum { POINTS_A_JOB = 16384 };

/* What only skins and moving seams need to know of a wedge. */
typedef struct wedge_traits {
    uint32_t mesh;
    xm_vec2 uv;
    xm_color color;
    xm_vec3 skin; /* its bone weights, as mesh_skin_marks gives them */
} wedge_traits;

typedef struct wedge_surface {
    /* These four have an item for each wedge. */
    const xm_vec3 *places;
    const uint32_t *points;     /* the first wedge in the same place */
    const uint32_t *parts;      /* a part is a subset of a mesh */
    const wedge_traits *traits; /* NULL unless the surface is skinned or its seams may move */
    size_t wedge_count, part_count;

    const uint32_t *indices; /* sorted by part */
    size_t triangle_count;
    bool skinned;
} wedge_surface;

static inline size_t surface_jobs(const wedge_surface *surface)
{
    return (surface->wedge_count + POINTS_A_JOB - 1) / POINTS_A_JOB;
}

/* Corners are numbered through all triangles, three to each. */
static inline uint32_t corner_next(uint32_t corner)
{
    return corner + 1 - 3U * (corner % 3 == 2);
}

static inline uint32_t corner_previous(uint32_t corner)
{
    return corner - 1 + 3U * (corner % 3 == 0);
}

#endif
