/* Blending and sampling, for the parts that paint. */
#ifndef TERRAIN_LOOK_BLEND_H
#define TERRAIN_LOOK_BLEND_H

#include "base/array.h"
#include "image/image.h"

/* As shown, from 0 to 255. */
typedef struct rgb {
    float r, g, b;
} rgb;

/* A place on the ground, which need not be a sample. */
typedef struct spot {
    double column, row;
    float sample;
    xm_vec3 normal;
} spot;

static inline float mix(float first, float second, float share)
{
    return first + (second - first) * share;
}

static inline rgb rgb_mix(rgb first, rgb second, float share)
{
    return (rgb){mix(first.r, second.r, share), mix(first.g, second.g, share),
                 mix(first.b, second.b, share)};
}

static inline float saturate(float value)
{
    const float positive = MAX_OF(value, 0.0F);
    return MIN_OF(positive, 1.0F);
}

/* The value must be from 0 to 255. */
static inline uint8_t nearest_byte(float value)
{
    return (uint8_t)(int)(value + 0.5F); /* NOLINT(bugprone-incorrect-roundings): never negative */
}

/* Rises gently from 0 at `from` to 1 at `to`, which may be the lower. */
static inline float smoothstep(float from, float to, float value)
{
    const float share = saturate((value - from) / (to - from));
    return share * share * (3 - 2 * share);
}

/* Two neighbours along one axis, and the second's share. */
typedef struct between {
    size_t first, second;
    float share;
} between;

/* Beyond the ends of `count` items, the outer one holds. */
static inline between between_clamped(double position, size_t count)
{
    const double positive = MAX_OF(position, 0.0), last = (double)(ptrdiff_t)count - 1;
    const double inside = MIN_OF(positive, last);
    const ptrdiff_t first = (ptrdiff_t)inside;
    return (between){(size_t)first, MIN_OF((size_t)first + 1, count - 1),
                     (float)(inside - (double)first)};
}

static inline float channel_between(const image *picture, between x, between y, size_t channel)
{
    const uint8_t *upper = picture->pixels + 4 * y.first * picture->width + channel;
    const uint8_t *lower = picture->pixels + 4 * y.second * picture->width + channel;
    return mix(mix(upper[4 * x.first], upper[4 * x.second], x.share),
               mix(lower[4 * x.first], lower[4 * x.second], x.share), y.share);
}

static inline rgb rgb_between(const image *picture, between x, between y)
{
    return (rgb){channel_between(picture, x, y, 0), channel_between(picture, x, y, 1),
                 channel_between(picture, x, y, 2)};
}

#endif
