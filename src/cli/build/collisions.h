/* Keeping outputs off each other, off inputs, and off files that are not ours to replace. */
#ifndef CLI_BUILD_COLLISIONS_H
#define CLI_BUILD_COLLISIONS_H

#include "cli/build/plan.h"

/* Before anything is written: prints each file that two inputs would write, or one would write and
 * another read. Returns EXIT_DONE if there is none. Fills `by_output`. */
int collisions_refuse(pipeline *run);

/* Once an input's dependencies are known: whether it may replace what lies at its outputs. */
bool collisions_allow(const pipeline *run, plan *work, xm_report *report);

/* Whether the model's own input lies at its output. */
bool collisions_replaces_input(const plan *work);

#endif
