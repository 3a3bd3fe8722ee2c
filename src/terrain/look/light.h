/* Sunlight and skylight on the ground. */
#ifndef TERRAIN_LOOK_LIGHT_H
#define TERRAIN_LOOK_LIGHT_H

#include "terrain/field.h"
#include "terrain/look/blend.h"

#include <math.h>

/* How much of a light reaches the ground, at every `step`th sample. */
typedef struct light_map {
    uint8_t *values;
    size_t width, height, step;
    float unit; /* the share of the light for each 1 in a value */
} light_map;

typedef struct lighting {
    light_map sun, sky;
    xm_vec3 to_sun;
    float strength; /* of the sun */
} lighting;

/* Casts the shadows of the whole map. False when memory runs out; close it either way. */
bool lighting_open(lighting *light, const field *land, xm_report *report);
void lighting_close(lighting *light);

/* The part of a light map that lies along one row, which need not be a sample's. */
typedef struct light_row {
    const uint8_t *upper, *lower;
    float share, unit;
    double scale;
    size_t width;
} light_row;

light_row light_row_at(const light_map *map, double row);

static inline float light_at(const light_row *row, double column)
{
    const between x = between_clamped(column * row->scale, row->width);
    return row->unit * mix(mix(row->upper[x.first], row->upper[x.second], x.share),
                           mix(row->lower[x.first], row->lower[x.second], x.share), row->share);
}

/* The colour under those shares of a warm sun and a blue sky. Light adds up linearly, and the root
 * stands in for sRGB's curve. Open, level ground under a high sun keeps its own colour. */
static inline rgb lighting_shade(const lighting *light, rgb color, xm_vec3 normal, float sun,
                                 float sky)
{
    const xm_vec3 to = light->to_sun;
    const float facing = saturate(normal.x * to.x + normal.y * to.y + normal.z * to.z);
    const float direct = light->strength * sun * facing;
    const float ambient = 0.05F + 0.29F * sky * sky;
    return (rgb){color.r * sqrtf(1.08F * direct + 0.80F * ambient),
                 color.g * sqrtf(1.02F * direct + 0.96F * ambient),
                 color.b * sqrtf(0.88F * direct + 1.28F * ambient)};
}

#endif
