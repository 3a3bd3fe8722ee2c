/* Matrix arithmetic, done in doubles and rounded once. */
#include "scene/matrix.h"

#include "base/array.h"

#include <float.h>

static const xm_matrix identity = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};

static float clamped(double value)
{
    return isnan(value) ? 0 : (float)MIN_OF(MAX_OF(value, -FLT_MAX), FLT_MAX);
}

static vector row_of(const xm_matrix *matrix, size_t row)
{
    const float *m = matrix->m + 4 * row;
    return (vector){m[0], m[1], m[2]};
}

/* A row of the inverse transpose, times the determinant. */
static vector cofactors(const xm_matrix *matrix, size_t row)
{
    return vector_cross(row_of(matrix, (row + 1) % 3), row_of(matrix, (row + 2) % 3));
}

static vector combine(vector weights, vector a, vector b, vector c)
{
    return vector_add(vector_add(vector_scale(a, weights.x), vector_scale(b, weights.y)),
                      vector_scale(c, weights.z));
}

bool matrix_is_identity(const xm_matrix *matrix)
{
    for (size_t i = 0; i < 16; i++)
        if (matrix->m[i] != identity.m[i])
            return false;
    return true;
}

xm_matrix matrix_multiply(const xm_matrix *a, const xm_matrix *b)
{
    xm_matrix product;
    for (size_t row = 0; row < 4; row++) {
        for (size_t column = 0; column < 4; column++) {
            double sum = 0;
            for (size_t i = 0; i < 4; i++)
                sum += (double)a->m[4 * row + i] * b->m[4 * i + column];
            product.m[4 * row + column] = clamped(sum);
        }
    }
    return product;
}

double matrix_determinant(const xm_matrix *matrix)
{
    return vector_dot(row_of(matrix, 0), cofactors(matrix, 0));
}

bool matrix_invert(const xm_matrix *matrix, xm_matrix *inverse)
{
    const double determinant = matrix_determinant(matrix);
    if (determinant == 0)
        return false;
    xm_matrix result = identity;
    for (size_t column = 0; column < 3; column++) {
        const vector v = vector_scale(cofactors(matrix, column), 1 / determinant);
        const double values[4] = {v.x, v.y, v.z, 0 - vector_dot(row_of(matrix, 3), v)};
        for (size_t row = 0; row < 4; row++) {
            if (!(fabs(values[row]) <= FLT_MAX))
                return false;
            result.m[4 * row + column] = (float)values[row];
        }
    }
    *inverse = result;
    return true;
}

xm_matrix *matrices_at_rest(const xm_scene *scene)
{
    xm_matrix *world = array_new(scene->frame_count, sizeof *world);
    if (world)
        xm_pose(scene, NULL, 0, world);
    return world;
}

const xm_matrix *matrix_of_frame(const xm_matrix *world, uint32_t frame)
{
    return frame == XM_NONE ? &identity : &world[frame];
}

vector matrix_point(const xm_matrix *matrix, vector point)
{
    return vector_add(matrix_direction(matrix, point), row_of(matrix, 3));
}

vector matrix_direction(const xm_matrix *matrix, vector direction)
{
    return combine(direction, row_of(matrix, 0), row_of(matrix, 1), row_of(matrix, 2));
}

vector matrix_normal(const xm_matrix *matrix, vector normal)
{
    const vector first = cofactors(matrix, 0);
    const vector turned = combine(normal, first, cofactors(matrix, 1), cofactors(matrix, 2));
    const bool mirror = vector_dot(row_of(matrix, 0), first) < 0;
    return vector_unit(mirror ? vector_sub((vector){0}, turned) : turned);
}

xm_vec3 vector_clamped(vector v)
{
    return (xm_vec3){clamped(v.x), clamped(v.y), clamped(v.z)};
}
