/* How high the ground rises against the sky in one direction, as seen from every sample. */
#ifndef TERRAIN_LOOK_HORIZON_H
#define TERRAIN_LOOK_HORIZON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct relief {
    const float *samples; /* north row first */
    size_t width, height;
    double spacing_x, spacing_z;
    double low, scale; /* a sample's height is (sample - low) * scale */
} relief;

/* What a horizon is worth. Up to a tangent of `clear` it is `most`. It falls to 0 at `hidden`, or
 * if that is 0, with the share of the sky that is left above it. */
typedef struct horizon_scale {
    float most, clear, hidden;
} horizon_scale;

/* Adds to each sample's byte the worth of its horizon towards that azimuth, in degrees. It takes
 * time in proportion to the samples. False when memory runs out. */
bool horizon_add(uint8_t *totals, const relief *ground, double azimuth, horizon_scale worth,
                 unsigned threads);

#endif
