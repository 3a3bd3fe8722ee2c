/* A fixed-width font of pen strokes for ASCII, which can be painted at any size. */
#ifndef VIEW_UI_FONT_H
#define VIEW_UI_FONT_H

#include "view/backend/device.h"

/* A character's cell, in the font's units. */
enum { FONT_WIDTH = 9, FONT_HEIGHT = 18 };

/* The character after '~' is a box, which stands for all that the font lacks. */
enum { FONT_FIRST = ' ', FONT_BOX = 127 };

typedef struct font_pen {
    double scale;  /* pixels to a unit */
    double weight; /* of a stroke, in pixels */
    argb color;
} font_pen;

/* Paints a character over the picture, with the top left of its cell at x, y. */
void font_paint(const image *picture, const font_pen *pen, size_t x, size_t y, int character);

#endif
