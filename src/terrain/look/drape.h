/* One picture, laid over the map. */
#ifndef TERRAIN_LOOK_DRAPE_H
#define TERRAIN_LOOK_DRAPE_H

#include "heightmap/placement.h"
#include "terrain/field.h"
#include "terrain/look/blend.h"

typedef struct drape {
    image picture;
    picture_placement box; /* the whole map, unless it is placed */
} drape;

/* Free the picture's pixels afterwards, with or without success. */
bool drape_open(drape *cloth, const field *land, xm_report *report);

/* The picture's pixels for each cell of the map. */
double drape_density_x(const drape *cloth);
double drape_density_y(const drape *cloth);

/* Beyond its edges, the outer pixels go on. */
rgb drape_color(const drape *cloth, const spot *at, float *alpha);

#endif
