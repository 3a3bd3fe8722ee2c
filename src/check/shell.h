/* Whether triangles enclose a space, and which way they face it. */
#ifndef CHECK_SHELL_H
#define CHECK_SHELL_H

#include "scene/vector.h"

/* Sums over triangles, so that the shells of several meshes add up. Zero is an empty one. */
typedef struct shell {
    vector facing; /* twice the area, as a vector */
    vector moment; /* twice the area times three times the centre */
    double double_area, sixfold_volume;
} shell;

static inline void shell_add(shell *sums, const shell *more)
{
    sums->facing = vector_add(sums->facing, more->facing);
    sums->moment = vector_add(sums->moment, more->moment);
    sums->double_area += more->double_area;
    sums->sixfold_volume += more->sixfold_volume;
}

static inline shell shell_of_triangle(vector a, vector b, vector c)
{
    const vector facing = vector_facing(a, b, c);
    const double double_area = vector_length(facing);
    return (shell){.facing = facing,
                   .moment = vector_scale(vector_add(vector_add(a, b), c), double_area),
                   .double_area = double_area,
                   .sixfold_volume = vector_dot(a, facing)};
}

/* A hash of the edges that is 0 when each is met equally often in both directions, as in a closed
 * surface. Those of several meshes add up too. */
uint64_t shell_open_edges(const xm_mesh *mesh, const xm_vec3 *positions);

/* The middle of a surface that has an area. */
vector shell_center(const shell *sums);

/* 1 if the faces point away from the middle on the whole, -1 if towards it, and 0 for what is too
 * flat to say or faces both ways. */
int shell_sense(const shell *sums);

/* How many times the triangles wrap around a point: 1 inside a closed surface that faces outward,
 * and nearly that inside one with small holes. See Jacobson, Kavan and Sorkine-Hornung, "Robust
 * inside-outside segmentation using generalized winding numbers". */
double shell_winding(const xm_mesh *mesh, const xm_vec3 *positions, vector point);

#endif
