/* Natural colours that need no textures: the land's, and the bed's under water. */
#ifndef TERRAIN_LOOK_TINT_H
#define TERRAIN_LOOK_TINT_H

#include "terrain/field.h"
#include "terrain/look/blend.h"

typedef struct tinting {
    const field *land;
    double bottom;   /* the height of the lowest dry land */
    double per_unit; /* how far up the colours each unit of height leads; 1 is all the way */
    double clarity;  /* the depth at which water half hides its bed */
} tinting;

tinting tinting_of(const field *land);

rgb tint_land(const tinting *tint, const spot *at);

/* The colour as it looks through the water above it, if there is any. */
rgb tint_submerge(const tinting *tint, const spot *at, rgb color);

#endif
