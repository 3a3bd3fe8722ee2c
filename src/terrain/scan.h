/* Finding the sample that lies furthest above or below a triangle. */
#ifndef TERRAIN_SCAN_H
#define TERRAIN_SCAN_H

#include "terrain/field.h"

/* A triangle, set up for reading its samples row by row. Those on its edges are included. */
typedef struct sweep {
    const float *samples;
    size_t stride;
    region within;
    point top, middle;
    int64_t long_slope, upper_slope, lower_slope; /* columns for each row, in fixed point */
    double height, rise_x, rise_y;                /* its plane, from the top corner */
} sweep;

/* Samples outside `within` are left out. */
sweep sweep_of(const field *land, point a, point b, point c, region within);

typedef struct worst_row {
    float error; /* in the samples' own units */
    int32_t row;
} worst_row;

typedef worst_row scanner(const sweep *triangle);

/* All scanners give the same result, to the bit. */
worst_row scan_portably(const sweep *triangle);
scanner *scan_fastest(void);

/* The worst sample of a row. */
point scan_locate(const sweep *triangle, int32_t row);

#endif
