/* What each frame of a scene is there for. */
#ifndef PASSES_ROLES_H
#define PASSES_ROLES_H

#include "xmesh.h"

typedef struct frame_role {
    bool holds;     /* a mesh or another frame; one that does not marks a place */
    bool bone;      /* some mesh is skinned to it */
    bool animated;  /* some track refers to it */
    uint32_t mover; /* the nearest frame, itself or above, that is animated or a bone; or XM_NONE */
} frame_role;

/* A new array with an item for each frame, or NULL when memory runs out. */
frame_role *find_frame_roles(const xm_scene *scene);

/* XM_NONE for a frame that never moves, and for the top level. */
static inline uint32_t mover_of(const frame_role *roles, uint32_t frame)
{
    return frame == XM_NONE ? XM_NONE : roles[frame].mover;
}

#endif
