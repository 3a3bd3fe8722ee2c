/* The one way to add, drop or reorder a mesh's vertices. */
#ifndef SCENE_REMAP_H
#define SCENE_REMAP_H

#include "xmesh.h"

/* New vertex i is a copy of old vertex sources[i], in every stream and with its bone weights. The
 * caller rewrites the indices. When memory runs out it returns false and changes nothing. */
bool mesh_remap_vertices(xm_mesh *mesh, const uint32_t *sources, size_t count);

/* Gives an empty mesh room for the vertices of all the meshes, in every array that one of them has
 * and in the streams that it lists. False when memory runs out; clear it either way. */
bool mesh_reserve_vertices(xm_mesh *joined, const xm_mesh *meshes, size_t count);

/* Adds the vertices of one of those meshes, whose stream i goes into stream stream_numbers[i]. What
 * the mesh lacks is zero, or white. The caller adds the indices and the bones. */
void mesh_append_vertices(xm_mesh *joined, const xm_mesh *mesh, const uint32_t *stream_numbers);

#endif
