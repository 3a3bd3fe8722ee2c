/* Putting a pose into a mesh's own vertices. */
#ifndef PASSES_EDIT_BAKE_H
#define PASSES_EDIT_BAKE_H

#include "xmesh.h"

/* Each takes the mesh's bones away, and leaves it where the pose `world` shows it: the first in its
 * own frame, and the second in a frame that does not move it, or else at the top level. */
bool mesh_unskin(const xm_scene *scene, xm_mesh *mesh, const xm_matrix *world, xm_report *report);
bool mesh_bake_into_world(const xm_scene *scene, xm_mesh *mesh, const xm_matrix *world,
                          xm_report *report);

void bone_clear(xm_bone *bone);

#endif
