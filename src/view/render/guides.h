/* Lines and marks drawn in among the model, in its space. */
#ifndef VIEW_RENDER_GUIDES_H
#define VIEW_RENDER_GUIDES_H

#include "view/render/pick.h"

/* The side of the ground's squares in world units: a power of ten. */
double guides_ground_step(const model *shape);
/* A grid under the model, with the world's X and Z axes in their colours. */
void guides_draw_ground(device *gpu, const model *shape);

/* A short line out of each vertex, coloured by its direction. Dense meshes get a sample. */
void guides_draw_normals(device *gpu, const model *shape, const frustum *sides);

void guides_draw_pick(device *gpu, const pick *chosen);

/* Brackets at the corners of the box around a mesh. */
void guides_draw_mesh_box(device *gpu, const model *shape, uint32_t mesh);

#endif
