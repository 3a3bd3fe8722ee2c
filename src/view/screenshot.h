/* --screenshot and --screenshot-dir: pictures of the models alone, drawn off screen. */
#ifndef VIEW_SCREENSHOT_H
#define VIEW_SCREENSHOT_H

#include "view/settings.h"

/* Several files share the picture, in rows. One that fails leaves a gap, and the result false. */
bool screenshot_take(const settings *asked, char *const *paths, size_t count, xm_report *report);

/* A picture for each input, in a tree like theirs. One that fails does not stop the others. */
bool screenshot_take_each(const settings *asked, const input_list *inputs, xm_report *report);

#endif
