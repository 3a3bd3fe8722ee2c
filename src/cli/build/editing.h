/* The edits and --layout inside the pipeline, whose further inputs and outputs a plan must know. */
#ifndef CLI_BUILD_EDITING_H
#define CLI_BUILD_EDITING_H

#include "cli/build/plan.h"

bool editing_apply(const pipeline *run, plan *work, xm_scene *scene);

/* Leaves a finished scene as the output in that place is to hold it. The files that go beside the
 * model are written at once, for the first level of detail alone. */
bool editing_lay_out(const pipeline *run, plan *work, xm_scene *scene, size_t index);

/* Writes the list of a timeline's clips, if there is one, once its model is saved. */
bool editing_write_clip_list(plan *work);

#endif
