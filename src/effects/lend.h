/* Textures for a material of which only the effect names them. */
#ifndef EFFECTS_LEND_H
#define EFFECTS_LEND_H

#include "xmesh.h"

/* Gives each material that has no texture the diffuse one of its effect: what its EffectInstance
 * sets, or else what the source's annotation names. False when memory runs out. */
bool effects_lend_textures(xm_scene *scene);

/* The same, and also the normal, specular and emissive maps and the alpha cutoff that the instance
 * sets, for a format that has those but no effects. */
bool effects_lend_maps(xm_scene *scene);

#endif
