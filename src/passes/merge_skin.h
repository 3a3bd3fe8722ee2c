/* The bones of a merged mesh. */
#ifndef PASSES_MERGE_SKIN_H
#define PASSES_MERGE_SKIN_H

#include "passes/roles.h"

/* Gives `merged`, which holds the scene's vertices in world space and in order, bones that move
 * them as they moved before. A vertex that had none is bound to the frame that moves its mesh,
 * or else to the merged mesh's own. */
bool merge_skins(xm_mesh *merged, const xm_scene *scene, const xm_matrix *world,
                 const frame_role *roles, xm_report *report);

#endif
