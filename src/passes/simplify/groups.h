/* Smoothing groups for the triangles of a simplified mesh. */
#ifndef PASSES_SIMPLIFY_GROUPS_H
#define PASSES_SIMPLIFY_GROUPS_H

#include "xmesh.h"

/* `indices` holds `count` new triangles over the vertices of a mesh that has smoothing groups.
 * Returns a group for each, such that what was flat stays flat and what was smooth stays smooth,
 * or NULL when memory runs out. */
uint32_t *inherit_smoothing_groups(const xm_mesh *mesh, const uint32_t *indices, size_t count);

#endif
