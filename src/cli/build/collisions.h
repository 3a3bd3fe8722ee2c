/* Keeping outputs off each other, and off the inputs. */
#ifndef CLI_BUILD_COLLISIONS_H
#define CLI_BUILD_COLLISIONS_H

#include "cli/build/plan.h"

/* Before anything is written: prints each file that two inputs would write, or one would write and
 * another read. Returns EXIT_DONE if there is none. Fills `by_output`. */
int collisions_refuse(pipeline *run);

/* The same for an output whose name was not known then. Any thread may call it. */
bool collisions_claim_late(const pipeline *run, const plan *work, const char *path,
                           xm_report *report);

#endif
