/* Cutting a polygon, concave or with a keyhole, into triangles. */
#ifndef SCENE_TRIANGULATE_H
#define SCENE_TRIANGULATE_H

#include "xmesh.h"

/* The polygon is positions[corners[0]] ... positions[corners[count - 1]], with count >= 3. Writes
 * count - 2 triangles, wound as the polygon is, as places in `corners`. A convex polygon becomes a
 * fan from its first corner. False when memory runs out. */
bool triangulate(const xm_vec3 *positions, const uint32_t *corners, size_t count,
                 uint32_t *triangles);

#endif
