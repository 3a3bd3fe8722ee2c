/* A level surface over the ground that lies below it. */
#ifndef TERRAIN_WATER_H
#define TERRAIN_WATER_H

#include "terrain/field.h"

/* Shrinks the area to the part that may be under water, in a mesh with that error. False if none
 * is. */
bool water_find(const field *land, region *area, double error);

/* The most triangles that water takes in a terrain of so many: a fiftieth, and at least 2. */
size_t water_triangles(size_t terrain_triangles);

/* Adds a material, and a mesh of at most `triangles` that covers the wet ground in the area. With 2
 * it covers the whole area. False when memory runs out. */
bool water_add(xm_scene *scene, const field *land, region area, size_t triangles, double error);

#endif
