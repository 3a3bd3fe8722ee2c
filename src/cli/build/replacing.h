/* Whether an output may replace the file that lies in its place. Each of these reports why not. */
#ifndef CLI_BUILD_REPLACING_H
#define CLI_BUILD_REPLACING_H

#include "cli/build/plan.h"

/* Call it once the input's dependencies are known. */
bool replacing_allowed(const pipeline *run, plan *work, const planned_output *out,
                       xm_report *report);

/* Call it just before that scene is saved: it must have the rig and the custom objects of the file
 * that it replaces, and an input that it replaces must be as it was read. */
bool replacing_loses_nothing(const pipeline *run, const plan *work, const planned_output *out,
                             const xm_scene *scene, xm_report *report);

/* Whether the model's own input lies at its output. */
bool replacing_input(const plan *work);

#endif
