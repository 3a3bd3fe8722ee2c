/* The functions of a scene_maker that makes one model of a map. The context is the settings. */
#ifndef CLI_TERRAIN_MODEL_H
#define CLI_TERRAIN_MODEL_H

#include "cli/build/pipeline.h"

bool model_plan(task *current, void *context);
xm_scene *model_make(task *current, void *context);
xm_scene *model_make_level(task *current, unsigned level, void *context);

#endif
