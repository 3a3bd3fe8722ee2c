/* The input's own normals, where they would stop a mesh from being simplified. */
#ifndef PASSES_SIMPLIFY_NORMALS_H
#define PASSES_SIMPLIFY_NORMALS_H

#include "xmesh.h"

/* If the normals only say that every face is flat, gives the mesh the recipe that makes them. */
void recognise_flat_normals(xm_mesh *mesh);

/* Whether the input's own normals part vertices that the UVs would not. */
bool has_own_hard_edges(const xm_mesh *mesh);

#endif
