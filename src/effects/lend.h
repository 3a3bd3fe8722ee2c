/* A texture for a material of which only the effect names one. */
#ifndef EFFECTS_LEND_H
#define EFFECTS_LEND_H

#include "xmesh.h"

/* Gives each material that has no texture the diffuse one of its effect: what its EffectInstance
 * sets, or else what the source's annotation names. False when memory runs out. */
bool effects_lend_textures(xm_scene *scene);

#endif
