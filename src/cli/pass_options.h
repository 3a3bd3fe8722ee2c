/* The options that choose passes, and the fixed order in which those run. */
#ifndef CLI_PASS_OPTIONS_H
#define CLI_PASS_OPTIONS_H

#include "cli/options.h"
#include "xmesh.h"

typedef struct pass_options {
    xm_flip_options flip;
    xm_normals_options normals;
} pass_options;

#endif
