/* Finding the sample that lies furthest above or below a triangle. */
#ifndef TERRAIN_MESHER_SCAN_H
#define TERRAIN_MESHER_SCAN_H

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
bool window_fill(window *view, const field *land, region area, unsigned threads);

/* Starts to bring a small area into the cache. */
void window_prefetch(const window *view, region area);

/* A triangle, set up for reading its samples row by row. Those on its edges are included. */
typedef struct sweep {
    const window *view;
    region within;
    point top, middle, bottom;
    int32_t rows, row_step; /* those that are read, from the first of `within` */
    bool is_sliver;         /* most of its rows hold no sample */
    int64_t long_slope, upper_slope, lower_slope; /* columns for each row, in fixed point */
    double height, rise_x, rise_y;                /* its plane, from the top corner */
} sweep;

/* Samples outside `within` are left out. */
sweep sweep_of(const window *view, point a, point b, point c, region within);

/* Leaves out all but a few rows of a tall triangle, or is false. A scan then finds an error that is
 * true, though perhaps not the largest. */
bool sweep_thin_out(sweep *triangle);

typedef struct worst_row {
    float error; /* in the samples' own units */
    int32_t row;
} worst_row;

typedef worst_row scanner(const sweep *triangle);

/* All scanners give the same result, to the bit. */
worst_row scan_portably(const sweep *triangle);
scanner *scan_fastest(void);

/* Takes time in proportion to the triangle's area, however many rows it crosses. */
worst_row scan_sliver(const sweep *triangle);

/* The distance of any sample from the triangle's plane. */
double scan_error_at(const sweep *triangle, point at);

/* The worst sample of a row. */
point scan_locate(const sweep *triangle, int32_t row);

#endif
