/* What is said once about a map and its options. */
#ifndef TERRAIN_ADVICE_H
#define TERRAIN_ADVICE_H

#include "terrain/field.h"

/* As field_open, for the finest level: it refuses a grid that no mesh could hold, and gives the
 * notes and warnings. */
bool advice_open_field(field *land, const xm_heightmap *map, const xm_terrain_options *options,
                       xm_report *report);

/* An error, for a terrain that is all holes. */
bool advice_no_ground(const field *land, xm_report *report);

#endif
