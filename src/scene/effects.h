/* Reading the EffectInstance objects that hang on a material. */
#ifndef SCENE_EFFECTS_H
#define SCENE_EFFECTS_H

#include "xmesh.h"

/* The path of the .fx if the object is an EffectInstance, and otherwise NULL. */
const char *effect_file(const xm_object *object);

/* It has either a text or numbers. */
typedef struct effect_parameter {
    const char *name, *text;
    const xm_value *numbers;
    size_t number_count;
    bool has_file; /* one was found for the text */
} effect_parameter;

/* False if that child of an EffectInstance is no EffectParamString, Floats or DWord. */
bool effect_parameter_of(const xm_object *child, effect_parameter *parameter);

/* A text may be anything, so only its extension, or the file that is known for it, tells that it
 * names a texture. */
bool effect_parameter_is_texture(const effect_parameter *parameter);

#endif
