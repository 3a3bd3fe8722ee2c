/* The vertices that a seam needs where it has moved to. */
#ifndef PASSES_SIMPLIFY_MOVED_H
#define PASSES_SIMPLIFY_MOVED_H

#include "xmesh.h"

/* For each corner whose look is another vertex than indices[i], adds a vertex with the position and
 * bone weights of that one and all else of the look, and points the index at it. When memory runs
 * out it returns false and changes nothing. */
bool mesh_add_moved_vertices(xm_mesh *mesh, uint32_t *indices, const uint32_t *looks, size_t count);

#endif
