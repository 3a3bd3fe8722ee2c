/* --effect in the pipeline: finding the user's file, or placing ours beside the output. */
#ifndef CLI_BUILD_EFFECTS_H
#define CLI_BUILD_EFFECTS_H

#include "cli/build/plan.h"
#include "scene/references.h"

/* Gives each material its EffectInstance. */
bool effects_give(const pipeline *run, plan *work, xm_scene *scene, xm_report *report);

/* Writes the effect that the scene holds in memory beside the plan's model, unless it is there, and
 * points the reference to it. One thread at a time may call it. */
bool effects_place(const pipeline *run, plan *work, const xm_scene *scene, const reference *file,
                   xm_report *report);

/* Copies the user's effect as texture_copy does, and with it the files that its source names. */
bool effects_copy(const pipeline *run, plan *work, const xm_scene *scene, const reference *file,
                  xm_report *report);

#endif
