/* A mesh cut into batches: runs of one material that any device can draw with 16-bit indices. */
#ifndef VIEW_RENDER_BATCHES_H
#define VIEW_RENDER_BATCHES_H

#include "base/array.h"
#include "view/backend/device.h"
#include "view/render/camera.h"

typedef struct mesh_batch {
    uint32_t mesh, material; /* in the scene */
    uint32_t *sources;       /* each vertex's number in the mesh */
    uint32_t *triangles;     /* and each triangle's */
    uint16_t *indices;
    device_geometry geometry; /* also holds the counts */

    /* Filled in by the model. */
    lit_vertex *vertices;
    box bounds;
    uint8_t least_alpha, most_alpha;            /* of its vertex colours, or else of its material */
    device_buffer *layer_colors[XM_MAX_LAYERS]; /* the alpha of each is that layer's weight */

    bool hidden;
    device_buffer *weight_colors; /* while a bone's weights are on show */
} mesh_batch;

typedef LIST(mesh_batch) batch_list;

/* Adds the batches of one of the scene's meshes. False when memory runs out. */
bool batches_add_mesh(batch_list *batches, const xm_scene *scene, uint32_t mesh_index);
void batches_free(batch_list *batches);

static inline bool batch_in_sight(const mesh_batch *part, const frustum *sides)
{
    return !part->hidden && frustum_meets(sides, part->bounds);
}

static inline const lit_vertex *batch_corner(const mesh_batch *part, size_t triangle, size_t corner)
{
    return &part->vertices[part->indices[3 * triangle + corner]];
}

#endif
