/* Drawing a batch with its material's effect. */
#include "view/effects/loaded.h"

bool effects_use_time(const model_effects *effects)
{
    for (size_t i = 0; effects && i < effects->effects.count; i++) {
        const used_effect *effect = &effects->effects.items[i];
        const compiled_effect *compiled = effect->compiled;
        const binding *bindings = effects->materials[effect->first_material].bindings;
        for (size_t v = 0; compiled && v < compiled->declared.variables.count; v++)
            if (bindings[v].origin == FROM_STAGE && bindings[v].meaning.role == ROLE_TIME &&
                effect_program_uses(compiled->program, &compiled->declared.variables.items[v],
                                    compiled->declared.technique_handles.items[effect->technique]))
                return true;
    }
    return false;
}

void effects_begin(model_effects *effects, const model *shape, const device_view *view,
                   double seconds)
{
    if (!effects || !effects->library->runtime)
        return;
    device_view applied = *view;
    applied.projection = effect_runtime_projection(effects->library->runtime);
    effects->stage = stage_of(shape, &applied, seconds);
    vertices_follow_pose(&effects->vertices, shape);
}

/* Materials share a program, so every parameter is set for each of them. */
static void set_parameters(const used_effect *effect, const binding *bindings,
                           const effect_stage *stage, const xm_matrix *world)
{
    const compiled_effect *compiled = effect->compiled;
    for (size_t i = 0; i < compiled->declared.variables.count; i++) {
        const effect_variable *variable = &compiled->declared.variables.items[i];
        if (variable->kind == CLASS_TEXTURE) {
            effect_program_set_texture(compiled->program, variable, bindings[i].texture);
            continue;
        }
        binding_update(&bindings[i], variable, stage, world);
        /* Since the choice was made, the effect may have been saved with another type for it. */
        const float *chosen =
            variable_size(variable) <= 4 ? entry_choice(effect->entry, variable->name) : NULL;
        effect_program_set_numbers(compiled->program, variable,
                                   chosen ? chosen : bindings[i].numbers);
    }
}

bool effects_draw(model_effects *effects, size_t batch, const device_style *style)
{
    if (!effects || batch >= effects->vertices.batch_count)
        return false;
    const batch_list *pieces = &effects->vertices.batches[batch];
    if (pieces->count == 0)
        return false;
    const material_effect_use *use = &effects->materials[pieces->items->material];
    const used_effect *effect = &effects->effects.items[use->effect];
    const effect_stage *stage = &effects->stage;
    const xm_matrix *world = vertices_world(&effects->vertices, pieces->items);
    set_parameters(effect, use->bindings, stage, world);

    const effect_transforms transforms = {
        stage_transform(stage, world, TRANSFORM_WORLD | TRANSFORM_VIEW), stage->projection};
    const compiled_effect *compiled = effect->compiled;
    for (size_t i = 0; i < pieces->count; i++) {
        const effect_geometry geometry = vertices_geometry(&effects->vertices, &pieces->items[i]);
        effect_program_draw(compiled->program,
                            compiled->declared.technique_handles.items[effect->technique], style,
                            &transforms, &geometry);
    }
    return true;
}
