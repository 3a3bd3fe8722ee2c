/* Making and releasing the parts of a scene. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "xmesh.h"

enum { SCENE_FORMAT_COUNT = XM_FORMAT_FBX + 1 };

/* Light grey, opaque and matt, with no name. */
xm_material material_default(void);

/* A scene of one frame, one mesh and one default material, all called `name`. The mesh has unfilled
 * positions, normals, UVs and indices of these sizes, and every triangle in subset 0. */
xm_scene *scene_with_mesh(const char *name, size_t vertex_count, size_t triangle_count);

/* Each releases what the part points to and zeroes it. A half-built part is fine. */
void mesh_clear(xm_mesh *mesh);
void material_clear(xm_material *material);
void frame_clear(xm_frame *frame);
void animation_clear(xm_animation *animation);
void track_clear(xm_track *track);
void template_clear(xm_template *declaration);
void object_clear(xm_object *object);
void objects_clear(xm_objects *objects);

/* Deep copies. After a failure `copy` holds nothing. */
bool mesh_copy(xm_mesh *copy, const xm_mesh *mesh);
bool material_copy(xm_material *copy, const xm_material *material);

#endif
