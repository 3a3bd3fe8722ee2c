/* Bone weights as an attribute that simplifying can measure. */
#ifndef PASSES_SIMPLIFY_SKIN_H
#define PASSES_SIMPLIFY_SKIN_H

#include "xmesh.h"

/* Each bone has a mark, some vector of about unit length, and a vertex gets the blend of its
 * bones'. So any number of weights become three numbers that change wherever the weights do.
 * Returns a new array, or NULL when memory runs out. */
xm_vec3 *mesh_skin_marks(const xm_mesh *mesh);

#endif
