#include "formats/fbx/affine.h"

#include <string.h>

affine affine_of(srt parts)
{
    affine result = {.translation = parts.translation};
    quaternion_to_matrix(parts.rotation, result.rows);
    result.rows[0] = vector_scale(result.rows[0], parts.scale.x);
    result.rows[1] = vector_scale(result.rows[1], parts.scale.y);
    result.rows[2] = vector_scale(result.rows[2], parts.scale.z);
    return result;
}

affine affine_of_matrix(const double *m)
{
    return (affine){{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}},
                    {m[12], m[13], m[14]}};
}

affine affine_multiply(affine a, affine b)
{
    return (affine){{affine_direction(&b, a.rows[0]), affine_direction(&b, a.rows[1]),
                     affine_direction(&b, a.rows[2])},
                    affine_point(&b, a.translation)};
}

double affine_determinant(affine transform)
{
    return vector_dot(transform.rows[0], vector_cross(transform.rows[1], transform.rows[2]));
}

static affine cofactors_times(affine transform, double factor)
{
    affine result = {0};
    for (size_t i = 0; i < 3; i++) {
        const vector row = vector_cross(transform.rows[(i + 1) % 3], transform.rows[(i + 2) % 3]);
        result.rows[i] = vector_scale(row, factor);
    }
    return result;
}

affine affine_invert(affine transform)
{
    const double determinant = affine_determinant(transform);
    if (!isnormal(determinant))
        return AFFINE_IDENTITY;
    const affine transposed = cofactors_times(transform, 1 / determinant);
    const vector a = transposed.rows[0], b = transposed.rows[1], c = transposed.rows[2];
    affine inverse = {.rows = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}}};
    inverse.translation = vector_scale(affine_direction(&inverse, transform.translation), -1);
    return inverse;
}

affine affine_for_normals(affine transform)
{
    return cofactors_times(transform, affine_determinant(transform) < 0 ? -1 : 1);
}

xm_matrix affine_rounded(affine transform)
{
    xm_matrix matrix = {.m = {[15] = 1}};
    for (size_t i = 0; i < 4; i++) {
        /* Adding zero turns -0 into 0. */
        const vector row = i < 3 ? transform.rows[i] : transform.translation;
        const xm_vec3 rounded = vector_rounded(vector_add(row, (vector){0}));
        memcpy(matrix.m + 4 * i, &rounded, sizeof rounded);
    }
    return matrix;
}

vector rotate_by(vector v, quaternion rotation)
{
    affine turn = {0};
    quaternion_to_matrix(rotation, turn.rows);
    return affine_direction(&turn, v);
}

/* ---- Euler angles --------------------------------------------------------------------------- */

static const uint8_t axes_of[EULER_ORDER_COUNT][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0},
                                                      {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};

quaternion euler_to_quaternion(vector degrees, euler_order order)
{
    const double angles[3] = {degrees.x, degrees.y, degrees.z};
    quaternion rotation = QUATERNION_IDENTITY;
    for (size_t step = 0; step < 3; step++) {
        const size_t axis = axes_of[order][step];
        if (angles[axis] == 0)
            continue;
        const double half = angles[axis] * (PI / 360);
        double along[3] = {0};
        along[axis] = -sin(half);
        const quaternion turn = {cos(half), along[0], along[1], along[2]};
        rotation = quaternion_multiply(rotation, turn);
    }
    return rotation;
}

vector euler_from_quaternion(quaternion rotation, euler_order order)
{
    vector rows[3];
    quaternion_to_matrix(rotation, rows);
    double m[3][3];
    memcpy(m, rows, sizeof m);
    const size_t i = axes_of[order][0], j = axes_of[order][1], k = axes_of[order][2];
    const double cosine = hypot(m[i][i], m[i][j]);
    double angles[3] = {0};
    angles[j] = atan2(-m[i][k], cosine);
    if (cosine > 1e-9) {
        angles[i] = atan2(m[j][k], m[k][k]);
        angles[k] = atan2(m[i][j], m[i][i]);
    } else {
        /* In gimbal lock the first and last axes coincide, and the first takes the whole turn. */
        angles[i] = atan2(-m[k][j], m[j][j]);
    }
    const bool cyclic = j == (i + 1) % 3;
    return vector_scale((vector){angles[0], angles[1], angles[2]}, (cyclic ? 180 : -180) / PI);
}
