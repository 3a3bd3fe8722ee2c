#include "formats/gltf/write/shear.h"

static vector row_of(const float matrix[static 16], size_t row)
{
    return (vector){matrix[4 * row], matrix[4 * row + 1], matrix[4 * row + 2]};
}

bool matrix_shears(const float matrix[static 16])
{
    const double tolerance = 1e-3;
    for (size_t i = 0; i < 3; i++) {
        const vector a = vector_unit(row_of(matrix, i));
        const vector b = vector_unit(row_of(matrix, (i + 1) % 3));
        if (fabs(vector_dot(a, b)) > tolerance)
            return true;
    }
    return false;
}

/* The unit vector that is square to `axis` and nearest to `wanted`, or any if that lies along it.
 */
static vector square_to(vector axis, vector wanted)
{
    const vector across = vector_cross(axis, vector_unit(wanted));
    if (vector_length(across) > 1e-6)
        return vector_unit(vector_cross(across, axis));
    const vector other = fabs(axis.x) < 0.5 ? (vector){1, 0, 0} : (vector){0, 1, 0};
    return square_to(axis, other);
}

/* The shortest row says least about the rotation, so the other two decide it. A mirror then shows
 * in that row's scale. Z counts as shortest unless another is far shorter. */
static node_transform transform_of_rows(const vector rows[static 3], vector translation)
{
    size_t weakest = 2;
    for (size_t i = 0; i < 2; i++)
        if (vector_length(rows[i]) < 1e-3 * vector_length(rows[weakest]))
            weakest = i;
    const size_t first = (weakest + 1) % 3, second = (weakest + 2) % 3;
    vector axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (vector_length(rows[first]) >= 1e-3 * vector_length(rows[second])) {
        if (vector_length(rows[first]) > 0)
            axes[first] = vector_unit(rows[first]);
        axes[second] = square_to(axes[first], rows[second]);
    } else {
        axes[second] = vector_unit(rows[second]);
        axes[first] = square_to(axes[second], rows[first]);
    }
    axes[weakest] = vector_cross(axes[first], axes[second]);
    return (node_transform){
        {vector_dot(rows[0], axes[0]), vector_dot(rows[1], axes[1]), vector_dot(rows[2], axes[2])},
        quaternion_from_matrix(axes),
        translation};
}

node_transform node_transform_of(const float matrix[static 16])
{
    const vector rows[3] = {row_of(matrix, 0), row_of(matrix, 1), row_of(matrix, 2)};
    return transform_of_rows(rows, row_of(matrix, 3));
}

static void turn_pair(vector *a, vector *b, double angle)
{
    const vector old_a = *a, old_b = *b;
    *a = vector_add(vector_scale(old_a, cos(angle)), vector_scale(old_b, sin(angle)));
    *b = vector_sub(vector_scale(old_b, cos(angle)), vector_scale(old_a, sin(angle)));
}

/* Hestenes's method turns pairs of rows until all are square to each other. The same turns, made on
 * an identity, give the inverse of the rotation that has been taken out. */
node_transform split_shear(const float matrix[static 16], quaternion *first)
{
    enum { SWEEPS = 8 }; /* it converges quadratically, and needs about four */
    vector rows[3] = {row_of(matrix, 0), row_of(matrix, 1), row_of(matrix, 2)};
    vector turns[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (size_t step = 0; step < 3 * (size_t)SWEEPS; step++) {
        const size_t i = step % 3, j = (step + 1) % 3;
        const double along = 2 * vector_dot(rows[i], rows[j]);
        const double excess = vector_dot(rows[i], rows[i]) - vector_dot(rows[j], rows[j]);
        const double angle = atan2(excess < 0 ? -along : along, fabs(excess)) / 2;
        turn_pair(&rows[i], &rows[j], angle);
        turn_pair(&turns[i], &turns[j], angle);
    }
    *first = quaternion_conjugate(quaternion_from_matrix(turns));
    return transform_of_rows(rows, row_of(matrix, 3));
}
