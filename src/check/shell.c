#include "check/shell.h"

#include <string.h>

static uint64_t mix(uint64_t value)
{
    value = (value ^ value >> 31) * 0x9E3779B97F4A7C15U;
    return value ^ value >> 29;
}

static uint64_t point_hash(xm_vec3 point)
{
    const float values[] = {point.x + 0.0F, point.y + 0.0F, point.z + 0.0F}; /* -0 becomes 0 */
    uint32_t bits[3];
    memcpy(bits, values, sizeof bits);
    return mix(mix(bits[0] | (uint64_t)bits[1] << 32) + bits[2] + 1);
}

/* Changes sign with the direction, so that an edge and its opposite cancel. */
static uint64_t edge_hash(uint64_t from, uint64_t to)
{
    return mix(3 * from + to) - mix(3 * to + from);
}

uint64_t shell_open_edges(const xm_mesh *mesh, const xm_vec3 *positions)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *at = mesh->indices + 3 * i;
        const uint64_t a = point_hash(positions[at[0]]), b = point_hash(positions[at[1]]),
                       c = point_hash(positions[at[2]]);
        sum += edge_hash(a, b) + edge_hash(b, c) + edge_hash(c, a);
    }
    return sum;
}

vector shell_center(const shell *sums)
{
    return vector_scale(sums->moment, 1 / (3 * sums->double_area));
}

int shell_sense(const shell *sums)
{
    if (!(sums->double_area > 0))
        return 0;
    const double volume = (sums->sixfold_volume - vector_dot(shell_center(sums), sums->facing)) / 6;
    const double area = sums->double_area / 2;
    const double flat = 1e-5 * area * sqrt(area); /* a sphere's volume is 0.094 of that product */
    return (volume > flat) - (volume < -flat);
}

/* Each solid angle is by Van Oosterom and Strackee's formula. */
double shell_winding(const xm_mesh *mesh, const xm_vec3 *positions, vector point)
{
    double half_angles = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        vector to[3];
        for (size_t j = 0; j < 3; j++)
            to[j] = vector_unit(vector_sub(vector_of(positions[mesh->indices[3 * i + j]]), point));
        half_angles += atan2(vector_dot(to[0], vector_cross(to[1], to[2])),
                             1 + vector_dot(to[0], to[1]) + vector_dot(to[1], to[2]) +
                                 vector_dot(to[2], to[0]));
    }
    return half_angles / (2 * PI);
}
