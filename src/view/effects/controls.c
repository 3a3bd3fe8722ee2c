/* What the panel shows of an effect, and what the user changes there. */
#include "view/effects/loaded.h"

#include <assert.h>
#include <string.h>

static bool is_hidden(const effect_variable *variable)
{
    const char *widget = variable_text(variable, NAMES("UIWidget", "SasUiControl"));
    const float *visible = variable_number(variable, NAMES("SasUiVisible"));
    return (widget && text_equal_nocase(widget, "None")) || (visible && *visible == 0);
}

static bool is_used(const compiled_effect *compiled, const effect_variable *variable)
{
    for (size_t i = 0; i < compiled->declared.techniques.count; i++)
        if (effect_program_uses(compiled->program, variable,
                                compiled->declared.technique_handles.items[i]))
            return true;
    return false;
}

static bool is_color(const effect_variable *variable, effect_role role)
{
    const char *widget = variable_text(variable, NAMES("UIWidget", "UIType", "SasUiControl"));
    const bool is_so_marked =
        widget && (text_equal_nocase(widget, "Color") || text_equal_nocase(widget, "ColorPicker"));
    const bool is_so_meant =
        (role >= ROLE_DIFFUSE && role <= ROLE_AMBIENT_LIGHT) || role == ROLE_LIGHT_COLOR;
    return variable->columns >= 3 &&
           (is_so_marked || is_so_meant || text_ends_with_nocase(variable->name, "Color"));
}

static effect_control control_for(const effect_variable *variable, const binding *bound,
                                  const float *chosen)
{
    const char *label = variable_text(variable, NAMES("UIName", "SasUiLabel"));
    effect_control control = {.name = variable->name,
                              .label = label && *label ? label : variable->name,
                              .count = variable->columns,
                              .whole = variable->type != NUMBER_FLOAT};
    memcpy(control.values, chosen ? chosen : bound->numbers, control.count * sizeof(float));
    const float *least = variable_number(variable, NAMES("UIMin", "SasUiMin"));
    const float *most = variable_number(variable, NAMES("UIMax", "SasUiMax"));
    if (variable->type == NUMBER_BOOL && control.count == 1) {
        control.kind = EFFECT_CONTROL_CHECKBOX;
    } else if (is_color(variable, bound->meaning.role)) {
        control.kind = EFFECT_CONTROL_COLOR;
    } else if (least && most && *least < *most) {
        control.kind = EFFECT_CONTROL_SLIDER;
        control.least = *least;
        control.most = *most;
    }
    return control;
}

/* They start from the values of the effect's first material. */
bool controls_list(const model_effects *effects, used_effect *effect)
{
    const compiled_effect *compiled = effect->compiled;
    const binding *bindings = effects->materials[effect->first_material].bindings;
    effect->controls.count = 0;
    for (size_t i = 0; i < compiled->declared.variables.count; i++) {
        const effect_variable *variable = &compiled->declared.variables.items[i];
        if (variable->rows != 1 || variable->elements != 1 || bindings[i].origin == FROM_STAGE ||
            is_hidden(variable) || !is_used(compiled, variable))
            continue;
        const float *chosen = entry_choice(effect->entry, variable->name);
        if (!LIST_PUSH(effect->controls, control_for(variable, &bindings[i], chosen)))
            return false;
    }
    return true;
}

size_t effects_count(const model_effects *effects)
{
    return effects ? effects->effects.count : 0;
}

effect_summary effects_summary(const model_effects *effects, size_t effect)
{
    assert(effect < effects_count(effects));
    const used_effect *used = &effects->effects.items[effect];
    effect_summary summary = {.path = used->path,
                              .problem = used->entry ? used->entry->problem : used->problem,
                              .technique = used->technique,
                              .controls = used->controls.items,
                              .control_count = used->controls.count};
    if (used->compiled) {
        summary.techniques = used->compiled->declared.techniques.items;
        summary.technique_count = used->compiled->declared.techniques.count;
    }
    return summary;
}

void effects_choose_technique(model_effects *effects, size_t effect, size_t technique)
{
    const effect_summary summary = effects_summary(effects, effect);
    assert(technique < summary.technique_count);
    used_effect *used = &effects->effects.items[effect];
    if (text_assign(&used->entry->technique, summary.techniques[technique]))
        used->technique = technique;
}

void effects_set_control(model_effects *effects, size_t effect, size_t control,
                         const float values[4])
{
    assert(control < effects_summary(effects, effect).control_count);
    const used_effect *used = &effects->effects.items[effect];
    effect_control *changed = &used->controls.items[control];
    if (entry_choose(used->entry, changed->name, values))
        memmove(changed->values, values, sizeof changed->values);
}

void effects_reset_controls(model_effects *effects, size_t effect)
{
    assert(effect < effects_count(effects));
    used_effect *used = &effects->effects.items[effect];
    if (!used->compiled)
        return;
    entry_forget_choices(used->entry);
    controls_list(effects, used); /* which has the room already */
}
