/* The one way to add, drop or reorder a mesh's vertices. */
#ifndef SCENE_REMAP_H
#define SCENE_REMAP_H

#include "xmesh.h"

/* New vertex i is a copy of old vertex sources[i], in every stream and with its bone weights. The
 * caller rewrites the indices. When memory runs out it returns false and changes nothing. */
bool mesh_remap_vertices(xm_mesh *mesh, const uint32_t *sources, size_t count);

#endif
