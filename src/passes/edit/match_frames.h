/* Knowing a frame by the name that another program gave it. */
#ifndef PASSES_EDIT_MATCH_FRAMES_H
#define PASSES_EDIT_MATCH_FRAMES_H

#include "xmesh.h"

/* Fills in the scene's frame for each name, or XM_NONE. No frame goes to two different names, and
 * the closer name wins. A name may be NULL. False when memory runs out. */
bool match_frames(const xm_scene *scene, const char *const *names, size_t count, uint32_t *frames);

#endif
