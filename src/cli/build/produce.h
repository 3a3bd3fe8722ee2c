/* The pipeline's work on one input. */
#ifndef CLI_BUILD_PRODUCE_H
#define CLI_BUILD_PRODUCE_H

#include "cli/build/plan.h"

/* A batch_work whose context is the pipeline. */
bool produce(job *current, void *context);

#endif
