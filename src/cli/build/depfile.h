/* --depfile: rules for Make and Ninja. */
#ifndef CLI_BUILD_DEPFILE_H
#define CLI_BUILD_DEPFILE_H

#include "cli/build/plan.h"

/* Writes a rule for each model that is up to date, or nothing if there is none. */
bool depfile_write(const pipeline *run, xm_report *report);

#endif
