/* So far only the fallback: every effect is left to the fixed-function look. */
#include "view/effects/effects.h"

#include "scene/references.h"

struct effect_library {
    const effect_settings *asked;
};

effect_library *effect_library_new(device *gpu, const effect_settings *asked)
{
    (void)gpu;
    return array_copy(&(effect_library){asked}, 1, sizeof(effect_library));
}

void effect_library_free(effect_library *library)
{
    free(library);
}

bool effects_load(model_effects **loaded, effect_library *library, const model *shape,
                  xm_report *report)
{
    (void)library, (void)shape, (void)report;
    *loaded = NULL;
    return true;
}

void effects_free(model_effects *effects)
{
    (void)effects;
}
bool effects_are_as_asked(const model_effects *effects)
{
    return !effects;
}
bool effects_watch(const model_effects *effects, watch *files)
{
    (void)files;
    return !effects;
}
bool effects_use_time(const model_effects *effects)
{
    return effects != NULL;
}
void effects_begin(model_effects *effects, const model *shape, const device_view *view,
                   double seconds)
{
    (void)effects, (void)shape, (void)view, (void)seconds;
}
bool effects_draw(model_effects *effects, size_t batch, const device_style *style)
{
    (void)effects, (void)batch, (void)style;
    return false;
}
size_t effects_count(const model_effects *effects)
{
    (void)effects;
    return 0;
}
effect_summary effects_summary(const model_effects *effects, size_t effect)
{
    (void)effects, (void)effect;
    return (effect_summary){0};
}
void effects_choose_technique(model_effects *effects, size_t effect, size_t technique)
{
    (void)effects, (void)effect, (void)technique;
}
void effects_set_control(model_effects *effects, size_t effect, size_t control,
                         const float values[4])
{
    (void)effects, (void)effect, (void)control, (void)values;
}
void effects_reset_controls(model_effects *effects, size_t effect)
{
    (void)effects, (void)effect;
}
