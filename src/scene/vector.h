/* Three-dimensional arithmetic, in doubles so that no product of floats overflows. */
#ifndef SCENE_VECTOR_H
#define SCENE_VECTOR_H

#include "xmesh.h"

#include <math.h>

#define PI 3.14159265358979323846

typedef struct vector {
    double x, y, z;
} vector;

static inline vector vector_of(xm_vec3 v)
{
    return (vector){v.x, v.y, v.z};
}

static inline xm_vec3 vector_rounded(vector v)
{
    return (xm_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline vector vector_add(vector a, vector b)
{
    return (vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vector vector_sub(vector a, vector b)
{
    return (vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vector vector_scale(vector v, double factor)
{
    return (vector){v.x * factor, v.y * factor, v.z * factor};
}

static inline double vector_dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vector vector_cross(vector a, vector b)
{
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vector_length(vector v)
{
    return sqrt(vector_dot(v, v));
}

/* Zero stays zero. */
static inline vector vector_unit(vector v)
{
    const double length = vector_length(v);
    return length > 0 ? (vector){v.x / length, v.y / length, v.z / length} : v;
}

/* Points the way that a triangle faces, and is twice its area long. */
static inline vector vector_facing(vector a, vector b, vector c)
{
    return vector_cross(vector_sub(b, a), vector_sub(c, a));
}

#endif
