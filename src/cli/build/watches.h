/* The files that an output depends on, for --update, --depfile and the rules of replacing. */
#ifndef CLI_BUILD_WATCHES_H
#define CLI_BUILD_WATCHES_H

#include "cli/build/plan.h"

/* Notes the file as it is now. One to be read that is not there is watched as absent. */
bool plan_watch(plan *work, const char *path, watch_kind kind);

/* Watches a scene's libraries and textures as they were when it was loaded, and the paths at which
 * it found none. */
bool plan_watch_scene(const pipeline *run, plan *work, const xm_scene *scene);

/* Whether the watched path still leads to that file. Its own status is not enough to tell, since a
 * file that another run has replaced gives up its number to the next new one. */
bool watch_is_of(const watch *watched, file_status file);

void plan_forget_watches(plan *work);

#endif
