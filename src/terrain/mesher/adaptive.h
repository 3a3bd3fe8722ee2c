/* The two adaptive meshes. Each fills a zeroed patch for every tile, and gives the error reached in
 * the samples' units. */
#ifndef TERRAIN_MESHER_ADAPTIVE_H
#define TERRAIN_MESHER_ADAPTIVE_H

#include "terrain/patch.h"

bool mesh_within_error(patch *tiles, const field *land, float *reached, xm_report *report);

typedef struct triangle_budget {
    size_t most;
    size_t reserved; /* of those, for water */
    bool may_exceed; /* too few to cover the map is no error */
} triangle_budget;

bool mesh_within_budget(patch *tiles, const field *land, triangle_budget budget, float *reached,
                        xm_report *report);

#endif
