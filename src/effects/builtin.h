/* Our own two effects, whose sources are in effects/. */
#ifndef EFFECTS_BUILTIN_H
#define EFFECTS_BUILTIN_H

#include "xmesh.h"

#define MODEL_EFFECT_NAME "xmesh_model.fx"
#define TERRAIN_EFFECT_NAME "xmesh_terrain.fx"

/* Makes the effect that suits the material one of the scene's images, unless it is already.
 * Returns its name, or NULL when memory runs out. */
const char *builtin_effect_add(xm_scene *scene, const xm_material *material);

/* Writes such an image to `path` if nothing is there. An effect is meant to be edited, so a file
 * that differs stays, with a note, and serves in its place. */
bool builtin_effect_write(const xm_image *effect, const char *path, xm_report *report);

#endif
