/* Writing a task's files. */
#ifndef CLI_BUILD_OUTPUTS_H
#define CLI_BUILD_OUTPUTS_H

#include "cli/build/plan.h"

/* Checks the announced outputs against what lies in their places, makes their folder, and writes
 * the further files that have been supplied. Those go first, because a build tool takes a new model
 * to mean that all is done. Only the first call does anything. */
bool outputs_begin(const pipeline *run, plan *work);

/* Adds an output that could not be announced, with its side file, and checks it as the others were.
 * Gives its place among the plan's outputs. */
bool outputs_add_late(const pipeline *run, plan *work, const char *path, output_role role,
                      size_t *index);

/* Saves a finished scene as the output in that place. Its text may be recoded for that. */
bool outputs_save_scene(const pipeline *run, plan *work, xm_scene *scene, size_t index);

#endif
