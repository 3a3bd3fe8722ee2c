/* The two adaptive meshes. Each fills a zeroed patch for every tile, and gives the error reached in
 * the samples' units. */
#ifndef TERRAIN_MESHER_ADAPTIVE_H
#define TERRAIN_MESHER_ADAPTIVE_H

#include "terrain/patch.h"

bool mesh_within_error(patch *tiles, const field *land, float *reached, xm_report *report);
/* A budget that cannot cover the map is an error, unless it may be exceeded. */
bool mesh_within_budget(patch *tiles, const field *land, bool may_exceed, float *reached,
                        xm_report *report);

#endif
