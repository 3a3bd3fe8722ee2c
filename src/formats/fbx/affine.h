/* Transforms in doubles, since an FBX may lie further from the origin than floats can bear. As in
 * scene/matrix.h they are for row vectors, so that a x b applies a first. */
#ifndef FORMATS_FBX_AFFINE_H
#define FORMATS_FBX_AFFINE_H

#include "scene/quaternion.h"

/* A scale, then a rotation, then a translation: what the three kinds of key can hold. */
typedef struct srt {
    vector scale;
    quaternion rotation;
    vector translation;
} srt;

typedef struct affine {
    vector rows[3], translation;
} affine;

#define UNSCALED ((vector){1, 1, 1})
#define AFFINE_IDENTITY ((affine){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}})

static inline vector scale_by(vector v, vector factors)
{
    return (vector){v.x * factors.x, v.y * factors.y, v.z * factors.z};
}

static inline vector affine_direction(const affine *transform, vector v)
{
    const vector *rows = transform->rows;
    return vector_add(vector_add(vector_scale(rows[0], v.x), vector_scale(rows[1], v.y)),
                      vector_scale(rows[2], v.z));
}

static inline vector affine_point(const affine *transform, vector point)
{
    return vector_add(affine_direction(transform, point), transform->translation);
}

affine affine_of(srt parts);
/* From the 16 numbers of a matrix in a file. */
affine affine_of_matrix(const double *m);
affine affine_multiply(affine a, affine b);
double affine_determinant(affine transform);
/* What has no inverse gives the identity. */
affine affine_invert(affine transform);
/* Turns normals as the transform turns their surface. They come out at any length. */
affine affine_for_normals(affine transform);
xm_matrix affine_rounded(affine transform);

vector rotate_by(vector v, quaternion rotation);

/* FBX's RotationOrder, which names the axes in the order that they apply. */
typedef enum euler_order {
    EULER_XYZ,
    EULER_XZY,
    EULER_YZX,
    EULER_YXZ,
    EULER_ZXY,
    EULER_ZYX,
    EULER_ORDER_COUNT
} euler_order;

quaternion euler_to_quaternion(vector degrees, euler_order order);
vector euler_from_quaternion(quaternion rotation, euler_order order);

#endif
