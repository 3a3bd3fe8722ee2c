/* Painting any part of the ground, at any size. */
#ifndef TERRAIN_LOOK_PAINTER_H
#define TERRAIN_LOOK_PAINTER_H

#include "terrain/look/drape.h"
#include "terrain/look/layers.h"
#include "terrain/look/light.h"
#include "terrain/look/tint.h"

typedef struct painter {
    const field *land;
    layering layers;
    image textures[XM_MAX_LAYERS];
    drape cloth;
    tinting tint;
    lighting light;
} painter;

/* Loads the pictures and casts the shadows. Close it afterwards, with or without success. */
bool painter_open(painter *brush, const field *land, xm_report *report);
void painter_close(painter *brush);

/* The pixels along the map's longer side that would do it justice. */
double painter_wanted_side(const painter *brush);

/* The next power of two, which every Direct3D 9 card takes, up to the 4096 that most do. */
size_t painter_round_side(double wanted);

/* Shrinks the pictures to suit that many pixels across and down the whole map. Otherwise their fine
 * grain would come out as noise. */
void painter_fit(painter *brush, double width, double height);

/* Pixels, and where the middles of those are on the map, in columns and rows. */
typedef struct canvas {
    size_t width, height;
    double left, top, step_x, step_y;
} canvas;

typedef enum subject { PAINT_COLORS, PAINT_NORMALS } subject;

/* Returns the bytes of a PNG, or NULL. Any number of threads may paint at once, with no report. */
void *painter_paint(const painter *brush, subject what, canvas sheet, size_t *size,
                    unsigned threads, xm_report *report);

#endif
