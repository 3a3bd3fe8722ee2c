/* Bringing together the triangles that share bones, so that a mesh is cut into few pieces. */
#ifndef PASSES_BONE_GROUPS_H
#define PASSES_BONE_GROUPS_H

#include "xmesh.h"

/* Orders the triangles in runs that each have at most `most` bones, as far as that is possible.
 * Those of a run keep their order. False when memory runs out. */
bool mesh_group_by_bones(xm_mesh *mesh, size_t most);

/* Sets `widest` to the most bones that any one triangle has. False when memory runs out. */
bool mesh_widest_triangle(const xm_mesh *mesh, size_t *widest);

#endif
