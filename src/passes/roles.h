/* What each frame of a scene is there for. */
#ifndef PASSES_ROLES_H
#define PASSES_ROLES_H

#include "xmesh.h"

typedef struct frame_role {
    bool holds;    /* a mesh or another frame; one that does not marks a place */
    bool bone;     /* some mesh is skinned to it */
    bool animated; /* some track refers to it */
    bool moves;    /* it, or a frame above it, is animated or a bone */
} frame_role;

/* A new array with an item for each frame, or NULL when memory runs out. */
frame_role *find_frame_roles(const xm_scene *scene);

#endif
