#include "view/effects/stand_ins.h"

#include "base/array.h"
#include "scene/vector.h"

enum { FACE_PIXELS = STAND_IN_SIDE * STAND_IN_SIDE, CUBE_FACES = 6 };

/* How many pixels high white is, above black. */
static const double BUMP_HEIGHT = 4;

static void put_pixel(uint8_t *pixel, vector color)
{
    pixel[0] = (uint8_t)lround(255 * color.x);
    pixel[1] = (uint8_t)lround(255 * color.y);
    pixel[2] = (uint8_t)lround(255 * color.z);
    pixel[3] = UINT8_MAX;
}

/* The sine of the angle above the horizon. Faces 2 and 3 are the top and the bottom. */
static double elevation(size_t face, size_t pixel)
{
    const size_t row = pixel / STAND_IN_SIDE, column = pixel % STAND_IN_SIDE;
    const double right = (2 * (double)column + 1) / STAND_IN_SIDE - 1;
    const double up = 1 - (2 * (double)row + 1) / STAND_IN_SIDE;
    const double length = vector_length((vector){right, up, 1});
    if (face == 2 || face == 3)
        return (face == 2 ? 1 : -1) / length;
    return up / length;
}

uint8_t *stand_in_sky(void)
{
    const vector horizon = {0.93, 0.93, 0.9}, zenith = {0.25, 0.45, 0.8};
    const vector far_ground = {0.45, 0.42, 0.36}, near_ground = {0.2, 0.18, 0.15};
    uint8_t *pixels = array_new(CUBE_FACES * FACE_PIXELS, 4);
    for (size_t i = 0; pixels && i < CUBE_FACES * FACE_PIXELS; i++) {
        const double height = elevation(i / FACE_PIXELS, i % FACE_PIXELS);
        const vector from = height > 0 ? horizon : far_ground;
        const vector to = height > 0 ? zenith : near_ground;
        put_pixel(pixels + 4 * i,
                  vector_add(from, vector_scale(vector_sub(to, from), sqrt(fabs(height)))));
    }
    return pixels;
}

uint8_t *stand_in_noise(void)
{
    const size_t size = 4 * STAND_IN_SIDE * FACE_PIXELS;
    uint8_t *pixels = array_new(size, 1);
    uint32_t state = 1;
    for (size_t i = 0; pixels && i < size; i++) {
        state = state * 1664525 + 1013904223; /* a linear congruential generator */
        pixels[i] = (uint8_t)(state >> 24);
    }
    return pixels;
}

bool looks_like_normal_map(const image *picture)
{
    const size_t count = picture->width * picture->height;
    size_t upright = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = picture->pixels + 4 * i;
        const vector normal = {pixel[0] / 127.5 - 1, pixel[1] / 127.5 - 1, pixel[2] / 127.5 - 1};
        upright += normal.z > 0.7 && vector_length(normal) < 1.15;
    }
    return 2 * upright > count;
}

/* The picture wraps around. */
static double height_at(const image *picture, size_t x, size_t y)
{
    const uint8_t *pixel =
        picture->pixels + 4 * (y % picture->height * picture->width + x % picture->width);
    return BUMP_HEIGHT * (pixel[0] + pixel[1] + pixel[2]) / (3 * 255);
}

uint8_t *normals_from_heights(const image *picture)
{
    const size_t width = picture->width, height = picture->height;
    uint8_t *pixels = array_new(width * height, 4);
    for (size_t i = 0; pixels && i < width * height; i++) {
        const size_t x = width + i % width, y = height + i / width;
        const vector normal =
            vector_unit((vector){height_at(picture, x - 1, y) - height_at(picture, x + 1, y),
                                 height_at(picture, x, y - 1) - height_at(picture, x, y + 1), 2});
        put_pixel(pixels + 4 * i, vector_scale(vector_add(normal, (vector){1, 1, 1}), 0.5));
    }
    return pixels;
}
