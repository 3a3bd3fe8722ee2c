#ifndef PENDING_EFFECT_H
#define PENDING_EFFECT_H

#include "xmesh.h"

/* ---- Effects -------------------------------------------------------------------------------- */

typedef struct xm_effect_options {
    /* The .fx as the model is to name it. With NULL, a material with layers gets xmesh_terrain.fx
     * and any other xmesh_model.fx. These join the scene's images, so xm_save writes them beside a
     * .X, unless a file of that name is there. */
    const char *file;
    /* Where that file is now, or NULL. If it is source, the parameters get the names that it
     * declares for them. */
    const char *path;
} xm_effect_options;

/* Gives each material an EffectInstance with its colours, texture and layers, and moves its normal,
 * specular and emissive maps there. An instance that it had already keeps its other parameters.
 * A normal map also needs xm_tangents. */
bool xm_add_effects(xm_scene *scene, const xm_effect_options *options, xm_report *report);

#endif
