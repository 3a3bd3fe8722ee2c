/* Deciding what each parameter of an effect is set to, for one material. */
#ifndef VIEW_EFFECTS_BINDING_H
#define VIEW_EFFECTS_BINDING_H

#include "view/effects/settings.h"
#include "view/effects/stage.h"
#include "view/effects/variables.h"

/* Where a parameter's numbers come from. Each counts for more than those before it. */
typedef enum value_origin {
    FROM_EFFECT,
    FROM_MATERIAL,
    FROM_STAGE, /* and so they change from frame to frame */
    FROM_INSTANCE,
    FROM_USER
} value_origin;

typedef struct binding {
    value_origin origin;
    effect_meaning meaning;
    effect_space space;
    float *numbers;                /* as many as the variable holds; NULL for a texture */
    const device_texture *texture; /* borrowed */
} binding;

/* For a variable that is no texture. False when memory runs out. Free `numbers` either way. */
bool binding_make(binding *bound, const effect_variable *variable, const xm_material *material,
                  bool has_vertex_colors, const effect_settings *asked);

/* Brings the numbers up to date, if they are the stage's. */
void binding_update(const binding *bound, const effect_variable *variable,
                    const effect_stage *stage, const xm_matrix *world);

/* Whether nothing gave it a value, the effect included. */
bool binding_is_unset(const binding *bound, const effect_variable *variable);

#endif
