/* --animation and --time, which choose a moment for `info` and for the viewer. */
#ifndef APP_ANIMATION_OPTIONS_H
#define APP_ANIMATION_OPTIONS_H

#include "app/options.h"
#include "xmesh.h"

typedef struct animation_options {
    const char *name;
    bool has_time;
    float time;
} animation_options;

void animation_options_add(command_line *line, animation_options *moment);

/* The animation of that name, or of that number from 1. Otherwise NULL, after an error that lists
 * the scene's. */
const xm_animation *animation_find(const xm_scene *scene, const char *name, xm_report *report);

#endif
