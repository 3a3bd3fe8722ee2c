/* What the edits of animations share. */
#ifndef PASSES_EDIT_CLIPS_H
#define PASSES_EDIT_CLIPS_H

#include "xmesh.h"

/* A copy of the clips and their names in one block, or NULL when memory runs out. */
xm_clip *clips_pack(const xm_clip *clips, size_t count);

/* Moves the animations of `other` behind the scene's own, which must have their tracks' frames.
 * When memory runs out it returns false and changes nothing. */
bool scene_take_animations(xm_scene *scene, xm_scene *other);

/* Whether the last of several words is a number, which in a list would look like a further column.
 */
bool clips_ends_in_number(const char *name);

#endif
