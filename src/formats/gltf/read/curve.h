/* Baking glTF's curves into keys that blend linearly, at whole ticks. */
#ifndef FORMATS_GLTF_READ_CURVE_H
#define FORMATS_GLTF_READ_CURVE_H

#include "formats/gltf/read/document.h"

typedef enum gltf_interpolation { GLTF_LINEAR, GLTF_STEP, GLTF_CUBIC } gltf_interpolation;

/* How far the keys may stray from a cubic curve: in radians for a rotation, and otherwise as a
 * share of the curve's range. */
#define GLTF_CUBIC_ERROR 2e-4

typedef struct gltf_curve {
    gltf_interpolation interpolation;
    size_t count;         /* of keys, at least 1 */
    const float *seconds; /* never falling */
    /* In the scene's convention. A cubic key has its in-tangent, its value and its out-tangent. */
    const float *values;
} gltf_curve;

/* Fills a channel that has only its type. `start` is the time of tick 0, and the channel gets keys
 * there and at `last_tick`. After a failure it still has to be released. */
bool gltf_bake_curve(gltf_document *file, const gltf_part *sampler, const gltf_curve *curve,
                     double start, uint32_t last_tick, xm_channel *channel);

/* The tick of a time that is at most GLTF_MAX_SECONDS after the start. */
uint32_t gltf_tick_of(double seconds, double start);
enum { GLTF_MAX_SECONDS = 864000 }; /* ten days, which fit 32 bits of ticks */

#endif
