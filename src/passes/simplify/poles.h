/* At the pole of a sphere each triangle has a vertex of its own. meshoptimizer takes every spoke
 * for the end of a seam, and would keep two whole rings of triangles at the cost of all the rest.
 * So it is shown one vertex there, and the others come back afterwards. */
#ifndef PASSES_SIMPLIFY_POLES_H
#define PASSES_SIMPLIFY_POLES_H

#include "base/array.h"
#include "scene/vector.h"

/* A triangle at a pole: its own vertex, the one shown for it, and which way it lies. */
typedef struct spoke {
    uint32_t pole, vertex, shown;
    xm_vec3 direction;
} spoke;

typedef struct poles {
    LIST(spoke) spokes;     /* those of one pole are together */
    uint32_t *first_spokes; /* for each vertex that stands for others: its pole's first, plus 1 */
} poles;

/* Rewrites the indices. False when memory runs out; free it either way. */
bool poles_join(poles *found, const xm_vec3 *points, size_t point_count, uint32_t *indices,
                size_t triangle_count);

/* Gives each new triangle at a pole the vertex of the old one that lay most nearly its way. */
void poles_restore(const poles *found, const xm_vec3 *points, uint32_t *indices,
                   size_t triangle_count);

void poles_free(poles *found);

#endif
