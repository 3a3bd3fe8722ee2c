/* Filling voids. */
#ifndef TERRAIN_FILL_H
#define TERRAIN_FILL_H

#include "xmesh.h"

/* Returns a copy of the samples in which a smooth skin spans each void, or NULL without memory. */
float *fill_voids(const xm_heightmap *map);

#endif
