/* Gathering points that lie close together. */
#ifndef PASSES_NEAR_H
#define PASSES_NEAR_H

#include "xmesh.h"

/* Returns, for each point, the nearest earlier leader within the distance, which is above 0. A
 * point with none becomes a leader, and gets itself. Equal points get the same answer. NULL when
 * memory runs out. */
uint32_t *find_near_points(const xm_vec3 *points, size_t count, double distance);

#endif
