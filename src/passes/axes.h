/* Exchanging and scaling the axes of a whole scene. */
#ifndef PASSES_AXES_H
#define PASSES_AXES_H

#include "xmesh.h"

/* New coordinate i is old coordinate from[i] times factors[i], which is not 0. */
typedef struct axis_map {
    size_t from[3];
    float factors[3];
} axis_map;

/* Maps every space in the scene alike: vertices, frames, bones, keys and the origin. Triangles keep
 * their order of corners. Fails, with nothing changed, where something could not follow. */
bool scene_map_axes(xm_scene *scene, axis_map map, xm_report *report);

bool axis_map_mirrors(axis_map map);

/* Exchanges the last two corners of every triangle. */
void scene_reverse_winding(xm_scene *scene, xm_report *report);

/* Whether a pose mirrors the mesh: by its first bone with weights, or else by its frame. */
bool mesh_is_mirrored(const xm_mesh *mesh, const xm_matrix *world);

#endif
