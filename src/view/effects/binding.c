#include "view/effects/binding.h"

#include "base/text.h"
#include "effects/material.h"

#include <assert.h>
#include <string.h>

/* For a material with no highlight. Its power of 0 would light every pixel, or give no number. */
static const float USUAL_POWER = 16;

static bool is_all_zero(const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (numbers[i] != 0)
            return false;
    return true;
}

static effect_space space_of(const effect_variable *variable)
{
    const char *space = variable_text(variable, NAMES("Space"));
    if (space && text_equal_nocase(space, "View"))
        return SPACE_VIEW;
    return space && text_equal_nocase(space, "Object") ? SPACE_OBJECT : SPACE_WORLD;
}

/* A name does not say which way a light points or how strong it should be. So where only the name
 * is known, a light that the effect has set up for itself stays. */
static bool keeps_own_light(const effect_variable *variable, effect_meaning meaning)
{
    const bool is_light = meaning.role == ROLE_AMBIENT_LIGHT || meaning.role == ROLE_LIGHT_COUNT ||
                          (meaning.role >= ROLE_LIGHT_POSITION && meaning.role <= ROLE_LIGHT_COLOR);
    return is_light && meaning.guessed && !is_all_zero(variable->initial, variable_size(variable));
}

static void take_from_material(binding *bound, const effect_variable *variable,
                               const xm_material *material, bool has_vertex_colors)
{
    float numbers[4];
    const size_t count = material_numbers(material, bound->meaning, has_vertex_colors, numbers);
    if (count == 0)
        return;
    if (bound->meaning.role == ROLE_POWER && numbers[0] < 1)
        numbers[0] = variable->initial[0] != 0 ? variable->initial[0] : USUAL_POWER;
    /* The fixed-function pipeline gives such a material no highlight, whatever its colour. */
    if (bound->meaning.role == ROLE_SPECULAR && material->power < 1)
        memset(numbers, 0, 3 * sizeof *numbers);
    memcpy(bound->numbers, numbers, MIN_OF(count, variable->columns) * sizeof *numbers);
    bound->origin = FROM_MATERIAL;
}

static void take_from_instance(binding *bound, const effect_variable *variable,
                               const xm_material *material)
{
    const xm_object *child = instance_find(material_effect(material), variable->name);
    effect_parameter given;
    if (!child || !effect_parameter_of(child, &given) || given.number_count == 0)
        return;
    for (size_t i = 0; i < MIN_OF(given.number_count, variable_size(variable)); i++) {
        const xm_value *value = &given.numbers[i];
        bound->numbers[i] =
            value->kind == XM_VALUE_FLOAT ? value->real : (float)(int32_t)value->integer;
    }
    bound->origin = FROM_INSTANCE;
}

/* One number stands for all of a vector's, as it does in HLSL. */
static void take_from_user(binding *bound, const effect_variable *variable,
                           const effect_settings *asked)
{
    const char *value = effect_settings_value(asked, variable->name);
    const size_t size = variable_size(variable);
    const size_t count = value ? effect_value_numbers(value, bound->numbers, size) : 0;
    if (count == 0)
        return;
    for (size_t i = 1; count == 1 && variable->kind == CLASS_VECTOR && i < size; i++)
        bound->numbers[i] = bound->numbers[0];
    bound->origin = FROM_USER;
}

bool binding_make(binding *bound, const effect_variable *variable, const xm_material *material,
                  bool has_vertex_colors, const effect_settings *asked)
{
    assert(variable->kind != CLASS_TEXTURE);
    *bound = (binding){
        .meaning = variable_meaning(variable),
        .space = space_of(variable),
        .numbers = array_copy(variable->initial, variable_size(variable), sizeof(float)),
    };
    if (!bound->numbers)
        return false;
    take_from_material(bound, variable, material, has_vertex_colors);
    if (stage_provides(bound->meaning.role) && !keeps_own_light(variable, bound->meaning))
        bound->origin = FROM_STAGE;
    take_from_instance(bound, variable, material);
    take_from_user(bound, variable, asked);
    return true;
}

void binding_update(const binding *bound, const effect_variable *variable,
                    const effect_stage *stage, const xm_matrix *world)
{
    if (bound->origin != FROM_STAGE)
        return;
    effect_meaning meaning = bound->meaning;
    float *out = bound->numbers;
    for (size_t element = 0; element < variable->elements; element++) {
        const xm_matrix given = stage_numbers(stage, world, meaning, bound->space);
        for (size_t row = 0; row < variable->rows; row++, out += variable->columns)
            memcpy(out, given.m + 4 * row, variable->columns * sizeof *out);
        /* An array of vectors has one for each light. */
        meaning.index += variable->kind == CLASS_VECTOR;
    }
}

bool binding_is_unset(const binding *bound, const effect_variable *variable)
{
    return variable->kind != CLASS_TEXTURE && bound->origin == FROM_EFFECT &&
           is_all_zero(variable->initial, variable_size(variable));
}
