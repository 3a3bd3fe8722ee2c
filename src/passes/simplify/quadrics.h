/* What it costs to move a point onto another: Garland and Heckbert's quadrics for the shape, with
 * further planes that hold borders and seams, and Hoppe's terms for the bone weights. */
#ifndef PASSES_SIMPLIFY_QUADRICS_H
#define PASSES_SIMPLIFY_QUADRICS_H

#include "passes/simplify/wedges.h"
#include "scene/vector.h"

/* All are by point. */
typedef struct quadrics {
    const wedge *wedges;
    vector *places; /* in a box whose longest side is 1 */
    struct quadric *shapes;
    struct skin_quadric *skins; /* NULL without bones */
} quadrics;

/* False when memory runs out; free them either way. */
bool quadrics_fill(quadrics *all, const wedge_surface *surface);
void quadrics_free(quadrics *all);

double quadrics_cost(const quadrics *all, uint32_t from, uint32_t to);

/* About how far the surface would move, as a share of its size. */
double quadrics_distance(const quadrics *all, uint32_t from, uint32_t to);

/* Makes `to` answer for what `from` did as well. */
void quadrics_merge(quadrics *all, uint32_t from, uint32_t to);

#endif
