/* From meadows through forest and moor to scree and snow, with rock wherever it is steep. */
#include "terrain/look/tint.h"

#include <math.h>

/* At even steps of height. */
static const rgb ZONES[] = {{122, 142, 80}, {96, 126, 68},  {72, 106, 62},   {66, 96, 62},
                            {96, 114, 70},  {122, 124, 84}, {130, 126, 106}, {134, 132, 126}};
static const rgb SAND = {200, 186, 142}, ROCK = {122, 118, 108}, SNOW = {222, 226, 232};
static const rgb SHALLOWS = {70, 160, 160}, DEEPS = {14, 52, 88};

/* The upward part of the normal, on slopes of so many degrees. */
static const float SLOPE_15 = 0.966F, SLOPE_30 = 0.866F, SLOPE_38 = 0.788F, SLOPE_48 = 0.669F,
                   SLOPE_58 = 0.530F;

/* How far up the colours a relief of so many metres leads. Hills stay below the snow, and the
 * greatest ranges have more of it. */
static double reach_of(double metres)
{
    const double ALPINE = 3000, HIMALAYAN = 6000, HILLS_REACH = 0.6;
    if (metres > HIMALAYAN)
        return metres / HIMALAYAN;
    return fmin(fmax(metres / ALPINE, HILLS_REACH), 1);
}

tinting tinting_of(const field *land)
{
    const xm_terrain_options *options = &land->options;
    const double lowest = fmin(field_height(land, land->low), field_height(land, land->high));
    const double highest = fmax(field_height(land, land->low), field_height(land, land->high));
    const double bottom = options->use_water ? fmax(options->water, lowest) : lowest;
    const double metres = (double)land->map->max - land->map->min;
    const double reach = land->map->elevation ? reach_of(metres) : 1;
    return (tinting){.land = land,
                     .bottom = bottom,
                     .per_unit = highest > bottom ? reach / (highest - bottom) : 0,
                     .clarity = fmin((highest - lowest) / 25, (bottom - lowest) / 3)};
}

/* From -1 to 1. */
static float hash(uint32_t x, uint32_t y)
{
    uint32_t bits = x * 0x9E3779B1U ^ y * 0x85EBCA77U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return (float)(int32_t)(bits >> 16) / 32768 - 1;
}

/* Value noise, with bumps one unit apart. The coordinates must not be negative. */
static float noise(double x, double y)
{
    const uint32_t column = (uint32_t)x, row = (uint32_t)y;
    const float across = (float)(x - column), down = (float)(y - row);
    return mix(mix(hash(column, row), hash(column + 1, row), across),
               mix(hash(column, row + 1), hash(column + 1, row + 1), across), down);
}

/* Noise keeps the zones from following the contours, and gives the ground a grain. Its grids are
 * turned, so that they do not show. */
rgb tint_land(const tinting *tint, const spot *at)
{
    const double x = 0.8 * at->column + 0.6 * at->row;
    const double y = 0.8 * at->row + 0.6 * (XM_MAX_HEIGHTMAP_SIDE - at->column);
    const float patches = noise(x / 7, y / 7), grain = noise(y / 1.3, x / 1.3);
    const float rise =
        (float)((field_height(tint->land, at->sample) - tint->bottom) * tint->per_unit);
    const float level = rise * (1 + 0.06F * patches + 0.03F * grain);
    const float speckle = noise(x * 1.7, y * 1.7);
    const float upward = at->normal.y + 0.02F * grain + 0.03F * speckle;

    const size_t zones = COUNT_OF(ZONES);
    const between zone = between_clamped(level * (float)zones, zones);
    rgb color = rgb_mix(ZONES[zone.first], ZONES[zone.second], zone.share);
    if (tint->land->options.use_water)
        color = rgb_mix(color, SAND,
                        smoothstep(0.012F, 0.002F, level) * smoothstep(SLOPE_48, SLOPE_15, upward));
    /* Plants hold on to steeper ground low down than high up. */
    const float bare = smoothstep(mix(SLOPE_38, SLOPE_30, saturate(level)), SLOPE_48, upward);
    color = rgb_mix(color, ROCK, bare);
    const float shade = 1 + 0.05F * patches + 0.06F * grain + mix(0.06F, 0.16F, bare) * speckle;
    color = (rgb){color.r * shade, color.g * shade, color.b * shade};
    /* Snow comes further down where it can lie. */
    const float snow = smoothstep(0.68F, 0.74F, level + 0.35F * (upward - SLOPE_30));
    return rgb_mix(color, SNOW, snow * smoothstep(SLOPE_58, SLOPE_48, upward));
}

rgb tint_submerge(const tinting *tint, const spot *at, rgb color)
{
    const double depth = tint->land->options.water - field_height(tint->land, at->sample);
    if (!tint->land->options.use_water || depth <= 0)
        return color;
    const float hidden = (float)(depth / (depth + tint->clarity));
    return rgb_mix(color, rgb_mix(SHALLOWS, DEEPS, hidden), saturate(1.6F * hidden));
}
