/* What a compiled effect declares, in terms that need no Direct3D. */
#ifndef VIEW_EFFECTS_VARIABLES_H
#define VIEW_EFFECTS_VARIABLES_H

#include "base/array.h"
#include "effects/roles.h"

typedef enum number_type { NUMBER_FLOAT, NUMBER_INTEGER, NUMBER_BOOL } number_type;
typedef enum texture_shape { SHAPE_UNKNOWN, SHAPE_FLAT, SHAPE_CUBE, SHAPE_VOLUME } texture_shape;

typedef struct effect_annotation {
    const char *name;
    const char *text; /* or NULL for a number */
    float number;
} effect_annotation;

/* A parameter, or one member of a parameter that is a struct. Its constant strings are the
 * program's. */
typedef struct effect_variable {
    char *name; /* such as "Diffuse" or "Lights[0].Color" */
    const char *semantic;
    LIST(effect_annotation) annotations;
    effect_class kind;

    number_type type;
    size_t rows, columns, elements; /* all 0 for a texture */
    float *initial;                 /* element by element, and row by row */
    texture_shape shape;            /* as its type or the shaders tell */
    char *sampler;                  /* the name of one that reads the texture, or NULL */

    const void *handle, *owner; /* the program's, for it and for the whole parameter */
} effect_variable;

/* Zero is an empty one. */
typedef struct effect_interface {
    LIST(effect_variable) variables;
    LIST(const char *) techniques; /* those that the device can draw */
    LIST(const void *) technique_handles;
    bool takes_tangents;
} effect_interface;

void effect_interface_free(effect_interface *declared);

/* How many numbers it holds. */
static inline size_t variable_size(const effect_variable *variable)
{
    return variable->rows * variable->columns * variable->elements;
}

/* Each gives the first annotation that has one of the names, in any letter case, or NULL. The first
 * passes over numbers, and the second over texts. The names end in NULL. */
const char *variable_text(const effect_variable *variable, const char *const *names);
const float *variable_number(const effect_variable *variable, const char *const *names);
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

effect_meaning variable_meaning(const effect_variable *variable);

/* Its shape, which failing all else is taken from its annotations and its meaning. */
texture_shape variable_shape(const effect_variable *variable);

#endif
