/* Drawing a model with its HLSL effects: all that the rest of the viewer needs of this folder.
 *
 * Where an effect cannot be drawn, as on OpenGL or without D3DX, effects_draw declines, and the
 * caller draws the fixed-function look. A model without effects has NULL for them. */
#ifndef VIEW_EFFECTS_EFFECTS_H
#define VIEW_EFFECTS_EFFECTS_H

#include "effects/lend.h"
#include "view/effects/settings.h"
#include "view/render/model.h"
#include "view/watch.h"

/* What outlives a model: each effect as it last compiled, and what the user has chosen in it. */
typedef struct effect_library effect_library;
/* The effects of one model's materials. */
typedef struct model_effects model_effects;

/* Loads nothing yet. The device and the settings must outlive it. NULL when memory runs out. */
effect_library *effect_library_new(device *gpu, const effect_settings *asked);
/* Free every model's effects first. */
void effect_library_free(effect_library *library);

/* Compiles the model's effects, and reports what is wrong with them by file and line. One that no
 * longer compiles is drawn as it last did. False only when memory runs out. The model may move,
 * but its scene and batches must outlive the result. */
bool effects_load(model_effects **loaded, effect_library *library, const model *shape,
                  xm_report *report);
void effects_free(model_effects *effects);

/* False if --effect, --technique or --set could not be followed, which fails a screenshot. */
bool effects_are_as_asked(const model_effects *effects);

/* Adds the effects' files, their includes and their textures. False when memory runs out. */
bool effects_watch(const model_effects *effects, watch *files);

/* Whether the picture changes with the time alone. */
bool effects_use_time(const model_effects *effects);

/* Call it once a frame, after device_set_view and with the same view, which is in model space. */
void effects_begin(model_effects *effects, const model *shape, const device_view *view,
                   double seconds);
/* Draws the model's batch of that number, starting from the style's states. False if that is left
 * to the caller. */
bool effects_draw(model_effects *effects, size_t batch, const device_style *style);

/* ---- For the panel -------------------------------------------------------------------------- */

typedef enum effect_control_kind {
    EFFECT_CONTROL_NUMBERS, /* with no known range */
    EFFECT_CONTROL_SLIDER,
    EFFECT_CONTROL_COLOR,   /* of 3 or 4 values */
    EFFECT_CONTROL_CHECKBOX /* 0 or 1 */
} effect_control_kind;

/* A parameter that the user may change, for every material that has the effect. */
typedef struct effect_control {
    const char *name, *label; /* as --set takes it, and as its author would show it */
    effect_control_kind kind;
    size_t count; /* 1 to 4 */
    float values[4];
    float least, most; /* of a slider */
    bool whole;        /* it takes integers only */
} effect_control;

/* Its pointers last until effects are next loaded or freed. */
typedef struct effect_summary {
    const char *path;
    const char *problem; /* NULL, or why it is not drawn as its file stands; may be several lines */
    const char *const *techniques; /* those that the device can draw; none if it is not drawn */
    size_t technique_count, technique;
    const effect_control *controls;
    size_t control_count;
} effect_summary;

size_t effects_count(const model_effects *effects);
effect_summary effects_summary(const model_effects *effects, size_t effect);

/* These choices last when the model or the effect is reloaded. */
void effects_choose_technique(model_effects *effects, size_t effect, size_t technique);
void effects_set_control(model_effects *effects, size_t effect, size_t control,
                         const float values[4]);
void effects_reset_controls(model_effects *effects, size_t effect);

#endif
