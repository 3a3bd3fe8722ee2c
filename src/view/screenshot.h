/* --screenshot: a picture of the model alone, drawn off screen. */
#ifndef VIEW_SCREENSHOT_H
#define VIEW_SCREENSHOT_H

#include "view/settings.h"

/* Several files share the picture, in rows. One that fails leaves a gap, and the result false. */
bool screenshot_take(const settings *asked, char *const *paths, size_t count, xm_report *report);

#endif
