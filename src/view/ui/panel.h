/* A box of coloured text, wrapped to a width. */
#ifndef VIEW_UI_PANEL_H
#define VIEW_UI_PANEL_H

#include "view/ui/canvas.h"

enum { PANEL_ROWS = 40, PANEL_COLUMNS = 120 };

#define INK_BRIGHT 0xffffffff
#define INK_PLAIN 0xffd3dae5
#define INK_DIM 0xff94a0b3
#define INK_GOOD 0xff9be58a
#define INK_WARNING 0xffffd166
#define INK_ERROR 0xffff8a80
#define PANEL_BACKING 0xd812161d

typedef struct panel_row {
    char text[PANEL_COLUMNS];
    size_t length, label_length;
    argb color;
} panel_row;

typedef struct panel {
    size_t columns, label_columns, most_rows;
    size_t count;
    panel_row rows[PANEL_ROWS];
} panel;

/* It will be no larger than this many pixels. Labels get a column of their own. */
void panel_begin(panel *text, const canvas *page, double width, double height,
                 size_t label_columns);

/* Adds a paragraph. With a NULL label it also takes the labels' column. */
void panel_add(panel *text, const char *label, argb color, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Its size in pixels, at 0, 0. */
rectangle panel_measure(const panel *text, const canvas *page);
/* The area may be larger than it needs. */
void panel_draw(const panel *text, const canvas *page, rectangle area);

#endif
