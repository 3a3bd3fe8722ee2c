/* The error bound in the samples' units, less what rounding to floats may add to an error. */
#ifndef TERRAIN_MESHER_TOLERANCE_H
#define TERRAIN_MESHER_TOLERANCE_H

#include "terrain/field.h"

#include <math.h>

typedef struct tolerance {
    float limit;
    float noise;           /* what rounding does to a height; an error within it counts as none */
    double slip_x, slip_y; /* how far rounding moves one sample against another, in cells */
} tolerance;

/* Without an error in the options, the limit is 0. */
tolerance tolerance_of(const field *land);

/* The most that an error found on a plane with these slopes can be in the finished mesh. */
static inline float tolerance_widen(const tolerance *allowed, double error, double rise_x,
                                    double rise_y)
{
    const double slip = fabs(rise_x) * allowed->slip_x + fabs(rise_y) * allowed->slip_y;
    return error > allowed->noise ? (float)(error + allowed->noise + slip) : 0;
}

#endif
