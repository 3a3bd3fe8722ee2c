/* Finding the sample that lies furthest above or below a triangle. */
#ifndef TERRAIN_SCAN_H
#define TERRAIN_SCAN_H

#include "base/array.h"
#include "terrain/field.h"

/* A copy of an area's samples, laid out for scanning. They are measured from the map's lowest, so
 * that rounding is small beside the relief. Zero is an empty one. */
typedef struct window {
    LIST(float) samples;
    size_t stride;
    point origin;
} window;

/* False when memory runs out. */
bool window_fill(window *view, const field *land, region area);

/* A triangle, set up for reading its samples row by row. Those on its edges are included. */
typedef struct sweep {
    const window *view;
    region within;
    point top, middle;
    int64_t long_slope, upper_slope, lower_slope; /* columns for each row, in fixed point */
    double height, rise_x, rise_y;                /* its plane, from the top corner */
} sweep;

/* Samples outside `within` are left out. */
sweep sweep_of(const window *view, point a, point b, point c, region within);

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
