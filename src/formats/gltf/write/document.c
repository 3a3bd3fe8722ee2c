#include "formats/gltf/write/document.h"

#include "base/array.h"
#include "base/number.h"
#include "xmesh.h"

#include <assert.h>

/* The arrays at the top, in the order in which they are written. */
static const char *const lists[] = {"scenes",    "nodes",    "meshes", "skins",     "animations",
                                    "materials", "textures", "images", "accessors", "bufferViews"};

gltf_draft gltf_draft_start(void)
{
    gltf_draft file = {.root = json_object()};
    json_t *asset = gltf_set(&file, file.root, "asset", json_object());
    gltf_set(&file, asset, "generator", json_string("xmesh " XM_VERSION));
    gltf_set(&file, asset, "version", json_string("2.0"));
    gltf_set_size(&file, file.root, "scene", 0);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        gltf_set(&file, file.root, lists[i], json_array());
    return file;
}

void gltf_draft_free(gltf_draft *file)
{
    json_decref(file->root);
    buffer_free(&file->binary);
}

static int add_text(const char *piece, size_t size, void *text)
{
    buffer_add(text, piece, size);
    return 0;
}

void gltf_draft_print(gltf_draft *file, bool indented, buffer *text)
{
    enum { FLOAT_DIGITS = 9 };
    /* glTF forbids empty arrays. */
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (json_array_size(json_object_get(file->root, lists[i])) == 0)
            json_object_del(file->root, lists[i]);
    const size_t flags =
        (size_t)(indented ? JSON_INDENT(2) : JSON_COMPACT) | JSON_REAL_PRECISION(FLOAT_DIGITS);
    file->failed |= json_dump_callback(file->root, add_text, text, flags) != 0 || text->failed;
}

json_t *gltf_set(gltf_draft *file, json_t *owner, const char *key, json_t *value)
{
    if (json_object_set_new(owner, key, value) == 0)
        return value;
    file->failed = true;
    return NULL;
}

json_t *gltf_append(gltf_draft *file, json_t *owner, const char *key, json_t *value)
{
    json_t *array = json_object_get(owner, key);
    if (!array)
        array = gltf_set(file, owner, key, json_array());
    if (json_array_append_new(array, value) == 0)
        return value;
    file->failed = true;
    return NULL;
}

void gltf_set_size(gltf_draft *file, json_t *owner, const char *key, size_t value)
{
    gltf_set(file, owner, key, json_integer((json_int_t)value));
}

/* jansson prints doubles, so the float nearest to 0.8 has to become a double as near to it. */
static json_t *json_of_float(float value)
{
    assert(isfinite(value));
    char text[NUMBER_ROOM];
    const char *end = number_print_float(text, value);
    const char *point = memchr(text, '.', (size_t)(end - text));
    double digits = 0;
    for (const char *at = text; at < end; at++)
        if (text_is_digit(*at))
            digits = 10 * digits + (*at - '0');
    return json_real(copysign(number_times_ten_to(digits, (int)(point + 1 - end)), value));
}

void gltf_set_float(gltf_draft *file, json_t *owner, const char *key, float value)
{
    gltf_set(file, owner, key, json_of_float(value));
}

void gltf_set_floats(gltf_draft *file, json_t *owner, const char *key, const float *values,
                     size_t count)
{
    for (size_t i = 0; i < count; i++)
        gltf_append(file, owner, key, json_of_float(values[i]));
}

json_t *gltf_add(gltf_draft *file, const char *list, uint32_t *index)
{
    *index = (uint32_t)json_array_size(json_object_get(file->root, list));
    return gltf_append(file, file->root, list, json_object());
}

void *gltf_add_view(gltf_draft *file, size_t size, gltf_target target, uint32_t *index)
{
    assert(size > 0 && file->binary.size % 4 == 0);
    json_t *view = gltf_add(file, "bufferViews", index);
    gltf_set_size(file, view, "buffer", 0);
    gltf_set_size(file, view, "byteOffset", file->binary.size);
    gltf_set_size(file, view, "byteLength", size);
    if (target != GLTF_NO_TARGET)
        gltf_set_size(file, view, "target", target);

    const size_t padded = (size + 3) / 4 * 4;
    char *room = buffer_reserve(&file->binary, padded);
    file->failed |= !room;
    if (file->failed)
        return NULL;
    memset(room + size, 0, padded - size);
    file->binary.size += padded;
    return room;
}

void *gltf_add_accessor(gltf_draft *file, gltf_component component, size_t width, size_t count,
                        gltf_target target, uint32_t *index)
{
    uint32_t view = 0;
    void *room = gltf_add_view(file, count * width * gltf_component_size(component), target, &view);
    json_t *accessor = gltf_add(file, "accessors", index);
    gltf_set_size(file, accessor, "bufferView", view);
    gltf_set_size(file, accessor, "componentType", component);
    gltf_set_size(file, accessor, "count", count);
    gltf_set(file, accessor, "type", json_string(gltf_type_name(width)));
    return file->failed ? NULL : room;
}

void gltf_bound_accessor(gltf_draft *file, uint32_t index, const float *values, size_t width,
                         size_t count)
{
    enum { WIDEST = 3 };
    assert(width <= WIDEST && count > 0);
    float least[WIDEST], most[WIDEST];
    for (size_t c = 0; c < width; c++) {
        float low = values[c], high = values[c];
        for (size_t i = 1; i < count; i++) {
            low = MIN_OF(low, values[i * width + c]);
            high = MAX_OF(high, values[i * width + c]);
        }
        least[c] = low;
        most[c] = high;
    }
    json_t *accessor = json_array_get(json_object_get(file->root, "accessors"), index);
    gltf_set_floats(file, accessor, "min", least, width);
    gltf_set_floats(file, accessor, "max", most, width);
}
