/* A surface as the edge collapser sees it. A point is a place, and a wedge is one of the vertices
 * there, so that all sides of a seam move together and never part. */
#ifndef PASSES_SIMPLIFY_WEDGES_H
#define PASSES_SIMPLIFY_WEDGES_H

#include "xmesh.h"

/* Bounds each search among a point's triangles or wedges. A point with more stays where it is. */
enum { MOST_AT_A_POINT = 128 };

typedef struct wedge {
    uint32_t point;      /* the first wedge in the same place */
    uint32_t mesh, part; /* a part is a subset of a mesh */
    xm_vec3 place;
    xm_vec2 uv;
    xm_color color;
    xm_vec3 skin; /* its bone weights, as mesh_skin_marks gives them */
} wedge;

typedef struct wedge_surface {
    const wedge *wedges;
    size_t wedge_count, part_count;
    const uint32_t *indices;
    size_t triangle_count;
    bool skinned;
} wedge_surface;

#endif
