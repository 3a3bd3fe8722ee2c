/* What the output options do to a scene's materials and textures. */
#ifndef CLI_BUILD_MATERIALS_H
#define CLI_BUILD_MATERIALS_H

#include "cli/build/plan.h"

/* Applies --texture, and has the plan watch the MTLs and textures. */
bool materials_prepare(const pipeline *run, plan *work, xm_scene *scene, xm_report *report);

/* --textures copy. The jobs of a batch take turns, so that threads never decide a name. */
bool materials_copy_textures(const pipeline *run, plan *work, xm_scene *scene, xm_report *report);

#endif
