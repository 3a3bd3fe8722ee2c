/* What it costs to move a point onto another: Garland and Heckbert's quadrics for the shape, with
 * further planes that hold borders and seams, and Hoppe's terms for the bone weights. */
#ifndef PASSES_SIMPLIFY_QUADRICS_H
#define PASSES_SIMPLIFY_QUADRICS_H

#include "passes/simplify/wedges.h"
#include "scene/buckets.h"

/* The arrays are by point. */
typedef struct quadrics {
    const wedge_surface *surface;
    xm_vec3 *places; /* in a box whose longest side is 1 */
    struct packed_quadric *shapes;
    struct skin_quadric *skins; /* NULL without bones */
    bool *on_outline;           /* a border or a seam passes through it */
} quadrics;

/* `wedges` has the wedge of each corner, and `fans` the corners at each point. False when memory
 * runs out; free them either way. */
bool quadrics_fill(quadrics *all, const wedge_surface *surface, const uint32_t *wedges,
                   const buckets *fans, unsigned threads);
void quadrics_free(quadrics *all);

/* Fills in the cost of moving the point onto each of the targets. */
void quadrics_costs(const quadrics *all, uint32_t from, const uint32_t *targets, size_t count,
                    float *costs);

/* About how far the surface would move, as a share of its size. */
double quadrics_distance(const quadrics *all, uint32_t from, uint32_t to);

/* Makes `to` answer for what `from` did as well. Returns that distance. */
double quadrics_merge(const quadrics *all, uint32_t from, uint32_t to);

#endif
