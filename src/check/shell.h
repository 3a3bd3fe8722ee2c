/* Whether triangles enclose a space, and which way they face it. */
#ifndef CHECK_SHELL_H
#define CHECK_SHELL_H

#include "scene/vector.h"

/* Sums over triangles, so that the shells of several meshes add up. Zero is an empty one. */
typedef struct shell {
    uint64_t edge_sum; /* 0 when every edge is met equally often in both directions */
    vector facing;     /* twice the area, as a vector */
    vector moment;     /* twice the area times three times the centre */
    double double_area, sixfold_volume;
} shell;

void shell_add_mesh(shell *sums, const xm_mesh *mesh, const xm_vec3 *positions);
void shell_add(shell *sums, const shell *more);

static inline bool shell_is_closed(const shell *sums)
{
    return sums->edge_sum == 0;
}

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
