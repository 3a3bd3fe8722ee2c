/* The text and marks over the picture. */
#ifndef VIEW_UI_OVERLAY_H
#define VIEW_UI_OVERLAY_H

#include "view/viewer.h"

/* The viewer's canvas must have begun. */
void overlay_draw(viewer *app);

#endif
