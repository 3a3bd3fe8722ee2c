/* Generating a mesh's normals. */
#ifndef SCENE_NORMALS_H
#define SCENE_NORMALS_H

#include "xmesh.h"

/* Gives an angle-weighted unit normal to every vertex that has none or a zero one, by the mesh's
 * smoothing groups and normal_recipe. Vertices keep their numbers; one that needs several normals
 * gets copies at the end. `points` optionally says which vertices are the same point, by numbers
 * below the vertex count; without it equal positions are. False when memory runs out. */
bool mesh_generate_normals(xm_mesh *mesh, const uint32_t *points);

/* The same bits, for a caller that has cores to spare for this one mesh. */
bool mesh_generate_normals_in_parallel(xm_mesh *mesh, const uint32_t *points, unsigned threads);

/* The same, but it adds no vertex: faces that share one are smooth there whatever their angle. It
 * writes into the normals that the mesh has, so they may be borrowed. */
bool mesh_fill_normals(xm_mesh *mesh);

#endif
