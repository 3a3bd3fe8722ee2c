/* Rotations. Every function here takes and gives a quaternion as a .X key stores it, which is the
 * conjugate of the usual one: a turn by `angle` about `axis` is cos(angle / 2) and
 * -axis * sin(angle / 2). glTF, FBX and D3DXQUATERNION hold the usual one, with w last. Any length
 * stands for the same rotation, and only quaternion_normalize() gives the length 1 of a key. */
#ifndef SCENE_QUATERNION_H
#define SCENE_QUATERNION_H

#include "scene/vector.h"

typedef struct quaternion {
    double w, x, y, z;
} quaternion;

#define QUATERNION_IDENTITY ((quaternion){1, 0, 0, 0})

/* Rounds it into the four floats of a key. */
void quaternion_store(quaternion q, float key[static 4]);

/* The inverse rotation. It also converts to and from the usual convention. */
quaternion quaternion_conjugate(quaternion q);
/* Zero becomes the identity. */
quaternion quaternion_normalize(quaternion q);
/* Hamilton's product, which in this convention applies `a` first, as matrix_multiply() does. */
quaternion quaternion_multiply(quaternion a, quaternion b);
/* Turns from `a` at 0 to `b` at 1, at an even speed and along the shorter arc. */
quaternion quaternion_slerp(quaternion a, quaternion b, double share);

/* The rows of a 3 x 3 rotation matrix for row vectors, as in xm_matrix: where X, Y and Z go. */
void quaternion_to_matrix(quaternion rotation, vector rows[static 3]);
quaternion quaternion_from_matrix(const vector rows[static 3]);

#endif
