#include "view/effects/variables.h"

#include "base/text.h"
#include "effects/declarations.h"

#include <stdio.h>
#include <string.h>

enum { ADDRESS_SIZE = 128 };

void effect_interface_free(effect_interface *declared)
{
    for (size_t i = 0; i < declared->variables.count; i++) {
        free(declared->variables.items[i].name);
        free(declared->variables.items[i].annotations.items);
        free(declared->variables.items[i].initial);
        free(declared->variables.items[i].sampler);
    }
    free(declared->variables.items);
    free(declared->techniques.items);
    free(declared->technique_handles.items);
    *declared = (effect_interface){0};
}

static const effect_annotation *find(const effect_variable *variable, const char *const *names,
                                     bool is_text)
{
    for (; *names; names++) {
        for (size_t i = 0; i < variable->annotations.count; i++) {
            const effect_annotation *annotation = &variable->annotations.items[i];
            if ((annotation->text != NULL) == is_text &&
                text_equal_nocase(annotation->name, *names))
                return annotation;
        }
    }
    return NULL;
}

const char *variable_text(const effect_variable *variable, const char *const *names)
{
    const effect_annotation *annotation = find(variable, names, true);
    return annotation ? annotation->text : NULL;
}

const float *variable_number(const effect_variable *variable, const char *const *names)
{
    const effect_annotation *annotation = find(variable, names, false);
    return annotation ? &annotation->number : NULL;
}

effect_meaning variable_meaning(const effect_variable *variable)
{
    /* The address of a struct is that of its members, without their own part of the name. */
    const char *address = variable_text(variable, NAMES("SasBindAddress"));
    char whole[ADDRESS_SIZE] = "";
    if (address)
        snprintf(whole, sizeof whole, "%s%s", address,
                 variable->name + strcspn(variable->name, "[."));
    const effect_meaning meaning =
        effect_meaning_of(&(effect_clues){variable->kind, variable->name, variable->semantic,
                                          variable_text(variable, NAMES("Object")), whole});
    if (meaning.role || !variable->sampler)
        return meaning;
    /* A texture that is merely numbered often has a sampler whose name says more. */
    return effect_meaning_of(&(effect_clues){.kind = CLASS_TEXTURE, .name = variable->sampler});
}

texture_shape variable_shape(const effect_variable *variable)
{
    if (variable->shape != SHAPE_UNKNOWN)
        return variable->shape;
    const char *type = variable_text(variable, TEXTURE_TYPE_ANNOTATIONS);
    if (!type)
        return variable_meaning(variable).role == ROLE_ENVIRONMENT_MAP ? SHAPE_CUBE : SHAPE_FLAT;
    if (text_equal_nocase(type, "Cube"))
        return SHAPE_CUBE;
    return text_equal_nocase(type, "Volume") || text_equal_nocase(type, "3D") ? SHAPE_VOLUME
                                                                              : SHAPE_FLAT;
}
