/* How the window is shared among the panels and the picture. */
#ifndef VIEW_UI_LAYOUT_H
#define VIEW_UI_LAYOUT_H

#include "view/viewer.h"

/* In pixels. A part that is not on show has no height. */
typedef struct window_layout {
    float scale; /* pixels to a point */
    gui_rect whole, tabs, sidebar, toolbar, picture, timeline, status;
    bool has_room_for_card; /* the selection is described over the picture, not in the sidebar */
} window_layout;

window_layout layout_of(const viewer *app);

/* The picture's width over its height. */
double layout_aspect(const window_layout *parts);
/* The lens that fills the whole window, and has the picture in its place. */
lens layout_lens(const window_layout *parts);
/* Where a pixel is in the picture, which runs from -1 to 1 with y up. */
vector layout_place(const window_layout *parts, int x, int y);

#endif
