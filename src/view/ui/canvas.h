/* Flat drawing over the picture, in pixels from its top left corner. */
#ifndef VIEW_UI_CANVAS_H
#define VIEW_UI_CANVAS_H

#include "view/render/sketch.h"

/* Zero is a closed one. */
typedef struct canvas {
    device *gpu;
    device_texture *font;
    double scale;                   /* that the font was painted for */
    double cell_width, cell_height; /* of a character */
    xm_vec2 cell_uv;                /* the same in the font's texture */
    double width, height;
} canvas;

typedef struct rectangle {
    double x, y, width, height;
} rectangle;

/* Call it in each frame, before the rest. False when memory runs out. */
bool canvas_begin(canvas *page, device *gpu, window_shape shape);
void canvas_close(canvas *page);

void canvas_fill(const canvas *page, rectangle area, argb color);
/* Fills the area with the part of the texture between these UVs. */
void canvas_picture(const canvas *page, rectangle area, const device_texture *picture,
                    xm_vec2 first, xm_vec2 last);
/* Each byte takes one cell, and one that is not printable ASCII is drawn as a box. */
void canvas_text(const canvas *page, double x, double y, argb color, const char *text,
                 size_t length);
/* Begins a sketch that is blended over the picture. */
void canvas_sketch(const canvas *page, sketch *pad, primitive kind);

#endif
