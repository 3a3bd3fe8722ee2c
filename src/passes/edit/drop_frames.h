/* xm_keep and xm_drop for frames, which take meshes, bones and tracks with them. */
#ifndef PASSES_EDIT_DROP_FRAMES_H
#define PASSES_EDIT_DROP_FRAMES_H

#include "xmesh.h"

/* `chosen` has a flag for each frame, and is used up. */
bool scene_drop_frames(xm_scene *scene, bool *chosen, xm_report *report);
bool scene_keep_frames(xm_scene *scene, bool *chosen, xm_report *report);

/* Leaves the meshes in their rest pose at the top level, and no frame or animation. */
bool scene_drop_all_frames(xm_scene *scene, xm_report *report);

#endif
