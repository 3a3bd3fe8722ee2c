#include "scene/effects.h"

#include "base/array.h"
#include "base/text.h"

static bool is_named_value(const xm_object *object, const char *type, size_t least_values)
{
    return object->type && text_equal_nocase(object->type, type) &&
           object->value_count >= least_values && object->values[0].kind == XM_VALUE_STRING;
}

const char *effect_file(const xm_object *object)
{
    return is_named_value(object, "EffectInstance", 1) ? object->values[0].string : NULL;
}

bool effect_parameter_of(const xm_object *child, effect_parameter *parameter)
{
    const xm_value *values = child->values;
    if (is_named_value(child, "EffectParamString", 2) && values[1].kind == XM_VALUE_STRING)
        *parameter = (effect_parameter){
            .name = values[0].string, .text = values[1].string, .has_file = child->path != NULL};
    else if (is_named_value(child, "EffectParamDWord", 2))
        *parameter = (effect_parameter){values[0].string, .numbers = values + 1, .number_count = 1};
    else if (is_named_value(child, "EffectParamFloats", 2)) /* a count comes before the floats */
        *parameter = (effect_parameter){values[0].string, .numbers = values + 2,
                                        .number_count = child->value_count - 2};
    else
        return false;
    return true;
}

bool effect_parameter_is_texture(const effect_parameter *parameter)
{
    static const char *const extensions[] = {".bmp",  ".dds", ".dib",  ".exr", ".gif",  ".hdr",
                                             ".jpeg", ".jpg", ".ktx2", ".pfm", ".pgm",  ".png",
                                             ".ppm",  ".psd", ".tga",  ".tif", ".tiff", ".webp"};
    for (size_t i = 0; parameter->text && i < COUNT_OF(extensions); i++)
        if (text_ends_with_nocase(parameter->text, extensions[i]))
            return true;
    return parameter->has_file;
}
