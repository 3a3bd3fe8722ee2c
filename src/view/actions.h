/* What the viewer does with its files and its model. */
#ifndef VIEW_ACTIONS_H
#define VIEW_ACTIONS_H

#include "view/viewer.h"

/* Opens one of the viewer's paths, with the fixes of the command line, and frames it. */
void action_show_file(viewer *app, size_t index);
/* Keeps the camera, the fixes and the animation; and the model, if the file is now broken. */
void action_reload(viewer *app);
/* Adds a file, or a folder's files. They replace the others at action_show_dropped. */
void action_drop(viewer *app, const char *path);
void action_show_dropped(viewer *app);

void action_fix(viewer *app, fixes wanted);
void action_save(viewer *app);
void action_copy_command(viewer *app);

void action_frame(viewer *app);
/* Picks at a pixel, and prints what is there. */
void action_pick(viewer *app, int x, int y);
void action_center_on_pick(viewer *app);

#endif
