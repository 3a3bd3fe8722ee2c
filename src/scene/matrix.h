/* Matrices as .X has them: for row vectors, so that a x b applies a first. */
#ifndef SCENE_MATRIX_H
#define SCENE_MATRIX_H

#include "scene/vector.h"

#define MATRIX_IDENTITY ((xm_matrix){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}})

bool matrix_is_identity(const xm_matrix *matrix);
/* A product too large for floats stops at the largest. */
xm_matrix matrix_multiply(const xm_matrix *a, const xm_matrix *b);

/* Of the 3 x 3 part: negative for a mirror. */
double matrix_determinant(const xm_matrix *matrix);

/* Of a matrix with no perspective. False if it is singular or the inverse is too large. */
bool matrix_invert(const xm_matrix *matrix, xm_matrix *inverse);

/* A new array of each frame's world matrix, or NULL when memory runs out. */
xm_matrix *matrices_at_rest(const xm_scene *scene);

/* The matrix of a frame in a pose, where XM_NONE is the top level. */
const xm_matrix *matrix_of_frame(const xm_matrix *world, uint32_t frame);

vector matrix_point(const xm_matrix *matrix, vector point);
vector matrix_direction(const xm_matrix *matrix, vector direction);
/* By the inverse transpose; the result has unit length, or is zero. */
vector matrix_normal(const xm_matrix *matrix, vector normal);

/* Rounded to the nearest floats that are finite. */
xm_vec3 vector_clamped(vector v);

#endif
