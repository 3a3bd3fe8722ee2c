/* What the viewer has for an effect in one frame: the camera, the lights and the time.
 *
 * The viewer itself draws in model space, but an effect is given what a game would give it: each
 * mesh's own coordinates, its frame's matrix, and a camera in the units of the file. */
#ifndef VIEW_EFFECTS_STAGE_H
#define VIEW_EFFECTS_STAGE_H

#include "effects/roles.h"
#include "view/render/model.h"

/* As a light's annotation Space gives it. */
typedef enum effect_space { SPACE_WORLD, SPACE_VIEW, SPACE_OBJECT } effect_space;

typedef struct effect_stage {
    xm_matrix view, projection;
    xm_matrix centring, centred_view; /* the two factors of the view */
    vector camera, centre;
    double radius;
    vector towards_lights[DEVICE_LIGHTS];
    xm_color light_colors[DEVICE_LIGHTS];
    float ambient, seconds;
} effect_stage;

/* The view is in the model's space. */
effect_stage stage_of(const model *shape, const device_view *view, double seconds);

/* `bits` are as in ROLE_TRANSFORM. A matrix that has no inverse stands for its own. */
xm_matrix stage_transform(const effect_stage *stage, const xm_matrix *world, unsigned bits);

/* Whether the stage has numbers for that role. */
bool stage_provides(effect_role role);

/* Those numbers: a matrix, or a vector or a scalar in its first row. */
xm_matrix stage_numbers(const effect_stage *stage, const xm_matrix *world, effect_meaning meaning,
                        effect_space space);

#endif
