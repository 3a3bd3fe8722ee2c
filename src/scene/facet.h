/* What a triangle gives to the normals and tangents of its corners. */
#ifndef SCENE_FACET_H
#define SCENE_FACET_H

#include "scene/vector.h"

/* All zero for a triangle with no area. */
typedef struct facet {
    xm_vec3 normal;
    float angles[3];
} facet;

/* Added to every angle, to keep the sharpest sliver's above their error. */
#define FACET_LEAST_ANGLE 1e-7

/* atan(t) / t from the square of t and its fourth power, by Abramowitz and Stegun's 4.4.49. It is a
 * macro so that it serves for vectors of doubles too. */
#define FACET_ARCTANGENT_SERIES(s, s2)                                                             \
    (1 - 0.3333314528 * (s) + (s2) * (0.1999355085 - 0.1420889944 * (s)) +                         \
     (s2) * (s2) *                                                                                 \
         (0.1065626393 - 0.0752896400 * (s) +                                                      \
          (s2) * (0.0429096138 - 0.0161657367 * (s) + 0.0028662257 * (s2))))

/* atan2(y, x) for y > 0, to 2e-8. It is several times as fast as the C library's, and gives the
 * same bits on every system. */
static inline double facet_angle(double y, double x)
{
    const double t = (fabs(x) - y) / (fabs(x) + y), s = t * t, s2 = s * s;
    return PI / 2 - copysign(PI / 4 + t * FACET_ARCTANGENT_SERIES(s, s2), x);
}

static inline facet facet_of(const xm_mesh *mesh, size_t triangle)
{
    const uint32_t *corners = mesh->indices + 3 * triangle;
    const vector a = vector_of(mesh->positions[corners[0]]);
    const vector ab = vector_sub(vector_of(mesh->positions[corners[1]]), a);
    const vector ac = vector_sub(vector_of(mesh->positions[corners[2]]), a);
    const vector facing = vector_cross(ab, ac);
    const double length = vector_length(facing), along = vector_dot(ab, ac);
    if (length == 0)
        return (facet){0};
    const double first = facet_angle(length, along);
    const double second = facet_angle(length, vector_dot(ab, ab) - along);
    const double least = FACET_LEAST_ANGLE;
    return (facet){
        vector_rounded(vector_scale(facing, 1 / length)),
        {(float)(first + least), (float)(second + least), (float)(PI - first - second + least)}};
}

/* The same for `count` triangles in a row, and faster. */
void facets_of(const xm_mesh *mesh, size_t first, size_t count, facet *facets);

static inline bool facet_has_area(const facet *face)
{
    return face->angles[0] > 0;
}

#endif
