/* Drawing a model's bones, and how much one of them moves each vertex. */
#ifndef VIEW_RENDER_SKELETON_H
#define VIEW_RENDER_SKELETON_H

#include "view/render/model.h"

/* A new array that says for each frame whether it is a joint, or NULL. The joints are the bones and
 * all frames below them or, in a scene with no skin, every frame. `any_moves` tells whether they
 * are worth showing: there is a skin, an animation, or nothing else. */
bool *skeleton_find_joints(const xm_scene *scene, bool *any_moves);

/* Draws over the model, with the device's view set for its space. `chosen` may be XM_NONE. */
void skeleton_draw(device *gpu, const model *shape, const bool *joints, const camera *view,
                   uint32_t chosen);

/* Colours the skins by that frame's weights, if it is a bone, and otherwise ends such colouring.
 * Returns whether it now colours them, which it cannot when memory runs out. */
bool skeleton_show_weights(device *gpu, model *shape, uint32_t frame);
argb skeleton_weight_color(float weight);

#endif
