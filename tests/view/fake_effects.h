/* An effect runtime that needs no Direct3D. Whatever it compiles declares the variables that the
 * test has listed, and it keeps what they were last set to.
 *
 * Of the source it reads only `#include "NAME"`, and takes the rest of a line after `fail ` for the
 * compiler's output. */
#ifndef TESTS_FAKE_EFFECTS_H
#define TESTS_FAKE_EFFECTS_H

#include "view/backend/effect.h"

enum { FAKE_VARIABLES = 24, FAKE_NUMBERS = 32 };

typedef struct fake_variable {
    const char *name, *semantic;
    size_t columns, rows, elements; /* no columns for a texture; 0 rows or elements stands for 1 */
    number_type type;
    float initial[FAKE_NUMBERS];
    texture_shape shape;
    effect_annotation annotations[4];
    bool unused;
} fake_variable;

typedef struct fake_effect_state {
    /* Set by the test. */
    bool available;
    const fake_variable *variables;
    size_t variable_count;
    bool takes_tangents, has_no_technique; /* the techniques are otherwise Fine and Plain */

    size_t compiles, draws;
    float numbers[FAKE_VARIABLES][FAKE_NUMBERS];
    const device_texture *textures[FAKE_VARIABLES];
    /* Of the last draw. */
    const char *technique;
    effect_geometry geometry;
    effect_element elements[EFFECT_MOST_ELEMENTS];
    size_t element_count;
} fake_effect_state;

extern fake_effect_state fake_effects;

#endif
