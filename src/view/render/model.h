/* A scene made ready to draw: in batches, posed, and with its textures on the device.
 *
 * Its vertices are in model space, where the model at rest has its centre at the origin and a
 * radius of 1. A device's floats then serve a molecule and a continent equally well. */
#ifndef VIEW_RENDER_MODEL_H
#define VIEW_RENDER_MODEL_H

#include "view/render/batches.h"
#include "view/render/textures.h"

typedef struct material_textures {
    texture main, layers[XM_MAX_LAYERS];
    bool layered; /* it has layers, and all of them loaded */
} material_textures;

/* Zero is an empty one. */
typedef struct model {
    const xm_scene *scene;
    texture_cache *cache;
    material_textures *textures; /* one for each of the scene's materials */
    batch_list batches;          /* in the order of their meshes */
    size_t vertex_count, triangle_count;
    struct model_effects *effects; /* optional; whoever loads them frees them */
    bool ignores_alpha;            /* with it, nothing at all would show */

    vector origin; /* world = origin + unit x model */
    double unit;
    box bounds;   /* as posed */
    double floor; /* the height of the lowest point at rest */

    xm_matrix *world, *last_world; /* one for each frame */
    xm_vec3 *positions, *normals;  /* room for the largest mesh */
} model;

/* Every mesh must have normals. The scene and the cache must outlive the model, which is left at
 * rest. */
bool model_build(model *shape, const xm_scene *scene, device *gpu, texture_cache *cache,
                 xm_report *report);
void model_free(model *shape);

/* With no animation it returns to rest. */
bool model_pose(model *shape, const xm_animation *animation, double seconds, xm_report *report);

/* Where a frame's origin is in model space, as posed. */
vector model_frame_position(const model *shape, uint32_t frame);

vector model_to_world(const model *shape, vector point);
/* The same camera in model space. */
camera model_camera(const model *shape, camera view);

/* Moves a camera in world space so that all that is not hidden fills `share` of the picture. */
void model_frame(const model *shape, camera *view, double aspect, double share);

#endif
