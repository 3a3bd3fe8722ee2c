/* Unlit lines or triangles of one style, gathered so that the device gets them in few calls. */
#ifndef VIEW_RENDER_SKETCH_H
#define VIEW_RENDER_SKETCH_H

#include "scene/vector.h"
#include "view/backend/device.h"

enum { SKETCH_ROOM = 1536 };

typedef struct sketch {
    device *gpu;
    device_style style;
    primitive kind;
    size_t count;
    plain_vertex vertices[SKETCH_ROOM];
} sketch;

void sketch_begin(sketch *pad, device *gpu, primitive kind, device_style style);
void sketch_add(sketch *pad, vector position, argb color, xm_vec2 uv);
void sketch_line(sketch *pad, vector from, vector to, argb color);
/* A parallelogram from a corner and its two sides, with UVs from `first` to `last`. */
void sketch_quad(sketch *pad, vector corner, vector across, vector down, argb color, xm_vec2 first,
                 xm_vec2 last);
/* Draws what has been gathered. More may follow. */
void sketch_flush(sketch *pad);

#endif
