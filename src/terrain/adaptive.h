/* The two adaptive meshes. Each fills a zeroed patch for every tile, and gives the error reached in
 * the samples' units. */
#ifndef TERRAIN_ADAPTIVE_H
#define TERRAIN_ADAPTIVE_H

#include "terrain/patch.h"

bool mesh_within_error(patch *tiles, const field *land, float *reached, xm_report *report);
bool mesh_within_budget(patch *tiles, const field *land, float *reached, xm_report *report);

#endif
