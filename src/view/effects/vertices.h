/* A model's vertices as an effect takes them: in their mesh's own space, and with tangents and
 * every further stream. A skin is posed here, so its space is the world's. */
#ifndef VIEW_EFFECTS_VERTICES_H
#define VIEW_EFFECTS_VERTICES_H

#include "view/backend/effect.h"
#include "view/render/model.h"

/* Zero is one that no effect draws. */
typedef struct effect_mesh {
    const xm_mesh *mesh; /* the scene's, or `with_tangents` */
    xm_mesh with_tangents;
    effect_element elements[EFFECT_MOST_ELEMENTS];
    const xm_stream *streams[EFFECT_MOST_ELEMENTS]; /* of the elements that are passed on as is */
    size_t element_count, vertex_size;
    effect_layout *layout;
} effect_mesh;

/* Start with the first two members set, and the rest zero. */
typedef struct effect_vertices {
    device *gpu;
    effect_runtime *runtime;

    effect_mesh *meshes; /* one for each of the scene's */
    /* The pieces of each of the model's batches. Tangents split vertices, so it may take several.
     */
    batch_list *batches;
    size_t mesh_count, batch_count;
    xm_matrix *pose; /* that the skins are in */
} effect_vertices;

typedef enum material_need { NEEDS_NOTHING, NEEDS_VERTICES, NEEDS_TANGENTS } material_need;

/* Makes the batches whose materials need them. False when memory runs out. */
bool vertices_build(effect_vertices *vertices, const model *shape, const material_need *needs);
void vertices_free(effect_vertices *vertices);

/* Brings the skins into the model's pose. If memory runs out, the next call tries again. */
void vertices_follow_pose(const effect_vertices *vertices, const model *shape);

effect_geometry vertices_geometry(const effect_vertices *vertices, const mesh_batch *piece);

/* The matrix from that piece's space to the world's. */
const xm_matrix *vertices_world(const effect_vertices *vertices, const mesh_batch *piece);

#endif
