/* Turning the curves that move one frame into keys that blend in straight lines. */
#ifndef FORMATS_FBX_ANIMATION_SAMPLE_H
#define FORMATS_FBX_ANIMATION_SAMPLE_H

#include "formats/fbx/animation/stacks.h"

#include <stdatomic.h>

/* The drivers of one node in one stack. */
typedef struct fbx_drivers {
    const fbx_driver *items;
    size_t count;
} fbx_drivers;

typedef struct fbx_clip {
    const fbx_reader *reader;
    const fbx_drivers *drivers; /* by node */
    double start;               /* on the file's clock */
    uint32_t last_tick;
    atomic_int_fast64_t *budget; /* of samples, for the whole file; it is overdrawn on failure */
} fbx_clip;

/* Gives the track its three channels, for the track's frame, which is one of the node's. False if
 * memory or the budget runs out. */
bool fbx_sample_track(const fbx_clip *clip, uint32_t node, xm_track *track);

#endif
