/* Choosing the vertices along a row or column. The choice depends on nothing but that line, so the
 * two areas that it divides agree without talking to each other. */
#ifndef TERRAIN_SEAM_H
#define TERRAIN_SEAM_H

#include "base/array.h"
#include "terrain/tolerance.h"

typedef LIST(point) point_list;

/* Adds the points strictly between the ends of a line, which runs right or down, and raises
 * `reached` to the largest error that is left. False when memory runs out. */
bool seam_choose(point_list *chosen, const field *land, const tolerance *allowed, point from,
                 point to, float *reached);

#endif
