/* Turning and moving things that are in space. */
#ifndef PASSES_MOTION_H
#define PASSES_MOTION_H

#include "scene/vector.h"

static inline vector scene_origin(const xm_scene *scene)
{
    return (vector){scene->origin[0], scene->origin[1], scene->origin[2]};
}

static inline void scene_set_origin(xm_scene *scene, vector origin)
{
    scene->origin[0] = origin.x;
    scene->origin[1] = origin.y;
    scene->origin[2] = origin.z;
}

/* Both move everything as a whole, in every pose, and leave the scene's `origin` alone. They fail,
 * with nothing changed, where something could not follow. `turn` is a pure rotation. */
bool scene_turn(xm_scene *scene, const xm_matrix *turn, xm_report *report);
bool scene_shift(xm_scene *scene, vector by, xm_report *report);

/* Takes a vertex through a matrix, with its normal and its further points and directions. Those
 * must have passed check_streams_can_move. */
void mesh_move_vertex(xm_mesh *mesh, size_t vertex, const xm_matrix *matrix);

#endif
