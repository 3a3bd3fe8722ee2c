/* Guessing the error that a number of triangles can reach, from a sample of the map. */
#ifndef TERRAIN_MESHER_ESTIMATE_H
#define TERRAIN_MESHER_ESTIMATE_H

#include "terrain/mesher/tolerance.h"

/* Gives an error in the samples' units. It is 0 if there are too few triangles or the map is too
 * narrow to judge, or if the sample is within the tolerance before its share is spent. False when
 * memory runs out. */
bool estimate_error(const field *land, const tolerance *allowed, size_t triangles, float *error);

#endif
