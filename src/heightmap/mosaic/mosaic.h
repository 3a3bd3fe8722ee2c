/* Joining files into one map. */
#ifndef HEIGHTMAP_MOSAIC_MOSAIC_H
#define HEIGHTMAP_MOSAIC_MOSAIC_H

#include "xmesh.h"

/* Fills the map with the part that the options ask for, neither resampled nor measured. Free its
 * samples after a failure too. */
bool mosaic_read(xm_heightmap *map, const char *const *paths, size_t count,
                 const xm_heightmap_options *options, xm_report *report);

#endif
