/* Small maps for make_map, and ways to look at what the library makes of them. */
#ifndef TESTS_TERRAIN_FIXTURES_H
#define TESTS_TERRAIN_FIXTURES_H

#include "heightmap/maps.h"
#include "image/image.h"
#include "xmesh.h"

#define OPTIONS(...) (&(xm_terrain_options){__VA_ARGS__})

/* It rises by 100 a step to the east, and by 300 to the north. */
float slope_at(size_t column, size_t row);
float flat_at(size_t column, size_t row);
float rough_at(size_t column, size_t row);
/* The slope, with a void in its middle. */
float pitted_at(size_t column, size_t row);

/* Each of these asserts success, and its result is owned. */
const xm_scene *scene_of(const xm_heightmap *map, const xm_terrain_options *options);
const xm_mesh *mesh_of(const xm_heightmap *map, const xm_terrain_options *options);
image bake_of(const xm_heightmap *map, const xm_terrain_options *options);
image picture_from(const void *png, size_t size);

const uint8_t *pixel_at(image picture, size_t x, size_t y);
void assert_pixel(image picture, size_t x, size_t y, int red, int green, int blue);

/* Red, green and blue ones. */
xm_terrain_options three_layers(void);

#endif
