/* A glTF node only scales, turns and moves. A matrix that also shears takes two of them. */
#ifndef FORMATS_GLTF_WRITE_SHEAR_H
#define FORMATS_GLTF_WRITE_SHEAR_H

#include "scene/quaternion.h"

/* The parts of a node, in the order in which they apply, and in the scene's space. */
typedef struct node_transform {
    vector scale;
    quaternion rotation;
    vector translation;
} node_transform;

/* Whether its axes are further from square than rounding in a text file explains. */
bool matrix_shears(const float matrix[static 16]);

/* Exact unless the matrix shears. An axis may have any length, 0 too. */
node_transform node_transform_of(const float matrix[static 16]);

/* The singular value decomposition: the matrix is `first` and then the transform returned. */
node_transform split_shear(const float matrix[static 16], quaternion *first);

#endif
