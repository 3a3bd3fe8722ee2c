/* Every shape is made of grids of quads, bent into place. */
#ifndef SHAPES_GRID_H
#define SHAPES_GRID_H

#include "scene/vector.h"

/* A vertex's place in its grid. Seen from outside, columns run to the right and rows down. */
typedef struct grid_place {
    uint32_t column, row;
    uint32_t columns, rows; /* of quads */
    unsigned part;          /* which of the shape's grids it is */
} grid_place;

typedef struct grid_vertex {
    vector position, normal;
    double u, v;
} grid_vertex;

/* The options have their defaults filled in. Vertices that are meant to meet must be exactly
 * equal: the triangles that this collapses, at a pole, are left out. */
typedef struct shape_recipe {
    const char *name;
    unsigned parts;
    uint32_t least_segments[2], default_segments[2];
    void (*measure)(const xm_shape_options *options, grid_place *grid); /* sets columns and rows */
    grid_vertex (*vertex)(const xm_shape_options *options, grid_place at);
} shape_recipe;

extern const shape_recipe box_recipe, cylinder_recipe, sphere_recipe, teapot_recipe, torus_recipe;

#endif
