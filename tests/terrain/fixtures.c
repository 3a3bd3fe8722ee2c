#include "terrain/fixtures.h"

#include <math.h>

float slope_at(size_t column, size_t row)
{
    return (float)(10000 + 100 * column - 300 * row);
}

float flat_at(size_t column, size_t row)
{
    (void)column;
    (void)row;
    return 77;
}

float rough_at(size_t column, size_t row)
{
    uint64_t seed = column * 7919 + row * 104729;
    return (float)(30000 + 9000 * sin((double)column / 9) * cos((double)row / 13)) +
           (float)(random_next(&seed) % 300);
}

float pitted_at(size_t column, size_t row)
{
    return column > 5 && column < 15 && row > 4 && row < 16 ? NAN : slope_at(column, row);
}

const xm_scene *scene_of(const xm_heightmap *map, const xm_terrain_options *options)
{
    const xm_scene *scene = owned_scene(xm_terrain(map, options, test_report()));
    assert_true(xm_validate(scene, test_report()));
    return scene;
}

const xm_mesh *mesh_of(const xm_heightmap *map, const xm_terrain_options *options)
{
    return scene_of(map, options)->meshes;
}

image picture_from(const void *png, size_t size)
{
    image picture;
    source in = source_from_memory(png, size, NULL);
    assert_true(image_decode(&picture, &in, test_report()));
    source_close(&in);
    owned(picture.pixels);
    return picture;
}

image bake_of(const xm_heightmap *map, const xm_terrain_options *options)
{
    size_t size = 0;
    const void *png = owned(xm_bake_layers(map, &size, options, test_report()));
    return picture_from(png, size);
}

const uint8_t *pixel_at(image picture, size_t x, size_t y)
{
    assert_true(x < picture.width && y < picture.height);
    return picture.pixels + 4 * (y * picture.width + x);
}

void assert_pixel(image picture, size_t x, size_t y, int red, int green, int blue)
{
    const uint8_t *pixel = pixel_at(picture, x, y);
    assert_near(pixel[0], red, 1);
    assert_near(pixel[1], green, 1);
    assert_near(pixel[2], blue, 1);
}

xm_terrain_options three_layers(void)
{
    return (xm_terrain_options){.layers = {put_text("low.ppm", "P3 1 1 1  1 0 0\n"),
                                           put_text("middle.ppm", "P3 1 1 1  0 1 0\n"),
                                           put_text("high.ppm", "P3 1 1 1  0 0 1\n")}};
}
