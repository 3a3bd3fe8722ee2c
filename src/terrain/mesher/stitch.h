/* Joining the triangulations of neighbouring areas. */
#ifndef TERRAIN_MESHER_STITCH_H
#define TERRAIN_MESHER_STITCH_H

#include "terrain/mesher/delaunay.h"

/* Fills an empty `whole` with the parts' triangles, in their order. Neighbours must have the same
 * points along the side that they share. False when memory runs out. */
bool stitch(delaunay *whole, const delaunay *parts, const region *areas, size_t count);

#endif
