/* Choosing the vertices along a row or column. The choice depends on nothing but that line, so the
 * two areas that it divides agree without talking to each other. */
#ifndef TERRAIN_MESHER_SEAM_H
#define TERRAIN_MESHER_SEAM_H

#include "base/array.h"
#include "terrain/mesher/tolerance.h"

typedef LIST(point) point_list;

/* A row or column of samples, which runs right or down. */
typedef struct seam {
    point from, to;
} seam;

/* The largest error between the ends, and where it is. */
float seam_find_worst(const field *land, const tolerance *allowed, seam line, point *worst);

/* Adds the points strictly between the ends that bring the error within `limit`, and raises
 * `reached` to the largest error that is left. False when memory runs out. */
bool seam_choose(point_list *chosen, const field *land, const tolerance *allowed, seam line,
                 float limit, float *reached);

/* The limit under which that share of the points is chosen which the tolerance's own limit needs.
 * False when memory runs out. */
bool seam_find_limit(const field *land, const tolerance *allowed, seam line, double share,
                     float *limit);

enum { SIDE_COUNT = 4 };

/* The top, right, bottom and left side. */
seam seam_of_side(region area, size_t side);

#endif
