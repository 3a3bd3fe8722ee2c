/* One tile of a streamed terrain: all its levels, and its pictures. It depends on no other tile. */
#ifndef TERRAIN_TILE_H
#define TERRAIN_TILE_H

#include "terrain/look/painter.h"
#include "terrain/mesher/mesher.h"

/* A wet tile's water is one square, so that it meets its neighbours' at any level. */
enum { TILE_WATER_TRIANGLES = 2 };

/* What all the tiles share. */
typedef struct tile_plan {
    const field *land;
    const xm_tile_options *options;
    tolerance allowed; /* its limit is level 0's */
    patch *finest;     /* level 0 of every tile, where one budget had to be shared out; else NULL */
    painter brush;
    double density; /* pixels for each cell, unless the size is given */
} tile_plan;

typedef struct made_tile {
    xm_tile levels[XM_MAX_TILE_LEVELS + 1]; /* with no scenes, if the tile has nothing to show */
    void *texture, *normal_map;
    bool has_ground;
} made_tile;

/* The pixels of a tile's pictures along that many cells. */
size_t tile_picture_side(const tile_plan *plan, int32_t cells);

/* Fills in a zeroed tile. False when memory runs out; clear it either way. */
bool tile_make(made_tile *made, const tile_plan *plan, size_t number, mesher *refiner);
void tile_clear(made_tile *made);

#endif
