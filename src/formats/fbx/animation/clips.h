/* The scene's animations: one for each stack that has keys for a model. */
#ifndef FORMATS_FBX_ANIMATION_CLIPS_H
#define FORMATS_FBX_ANIMATION_CLIPS_H

#include "formats/fbx/animation/stacks.h"

enum {
    FBX_MAX_CLIP_SECONDS = 400000, /* so that its ticks fit 31 bits */
    /* A few keys can ask for endless motion, so the samples are limited by the file's size. */
    FBX_FREE_SAMPLES = 1 << 20,
    FBX_SAMPLES_A_BYTE = 16
};

/* Samples them at D3DX's tick rate, and leaves thinning their keys to the caller. */
bool fbx_make_clips(fbx_reader *reader, const fbx_stacks *stacks);

#endif
