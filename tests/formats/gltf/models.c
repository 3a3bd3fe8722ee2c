#include "formats/gltf/models.h"

#include "formats/import/base64.h"
#include "image/image.h"

#include <jansson.h>
#include <string.h>

static char *replaced(const char *text, char from, char to)
{
    char *copy = owned(text_copy(text));
    for (char *at = copy; (at = strchr(at, from));)
        *at = to;
    return copy;
}

static json_t *parse(const char *text)
{
    json_t *json = json_loads(text, JSON_DECODE_ANY, NULL);
    if (!json)
        fail_msg("this is not JSON: %s", text);
    return json;
}

static json_t *child_of(const json_t *owner, const char *key)
{
    return json_is_array(owner) ? json_array_get(owner, strtoul(key, NULL, 10))
                                : json_object_get(owner, key);
}

/* NULL removes the child. */
static void set_child(json_t *owner, const char *key, json_t *value)
{
    const size_t index = strtoul(key, NULL, 10);
    int status;
    if (!json_is_array(owner))
        status = value ? json_object_set_new(owner, key, value) : json_object_del(owner, key);
    else if (index == json_array_size(owner))
        status = json_array_append_new(owner, value);
    else
        status = value ? json_array_set_new(owner, index, value) : json_array_remove(owner, index);
    assert_int_equal(status, 0);
}

static int add_piece(const char *piece, size_t size, void *text)
{
    buffer_add(text, piece, size);
    return 0;
}

static const char *printed(const json_t *json)
{
    buffer text = {0};
    json_dump_callback(json, add_piece, &text,
                       JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    return owned(buffer_take(&text));
}

const char *with(const char *model, const char *path, const char *value)
{
    json_t *root = parse(model), *owner = root;
    char *key = owned(text_copy(path));
    for (char *slash; (slash = strchr(key, '/')); key = slash + 1) {
        *slash = '\0';
        if (!child_of(owner, key))
            set_child(owner, key, text_is_digit(slash[1]) ? json_array() : json_object());
        owner = child_of(owner, key);
    }
    set_child(owner, key, value ? parse(replaced(value, '\'', '"')) : NULL);
    const char *changed = printed(root);
    json_decref(root);
    return changed;
}

const char *json_at(const char *model, const char *path)
{
    json_t *root = parse(model);
    const json_t *found = root;
    for (char *key = strtok(owned(text_copy(path)), "/"); key; key = strtok(NULL, "/"))
        found = child_of(found, key);
    const char *text = found ? replaced(printed(found), '"', '\'') : "";
    json_decref(root);
    return text;
}

static size_t count_of(const char *model, const char *list)
{
    json_t *root = parse(model);
    const size_t count = json_array_size(json_object_get(root, list));
    json_decref(root);
    return count;
}

static const char *appended(const char *model, const char *list, char *value)
{
    return with(model, owned(text_format("%s/%zu", list, count_of(model, list))), owned(value));
}

const char *quoted_data_uri(const void *bytes, size_t size)
{
    buffer uri = {0};
    buffer_add_text(&uri, "'data:application/octet-stream;base64,");
    base64_encode(&uri, bytes, size);
    buffer_add_char(&uri, '\'');
    return owned(buffer_take(&uri));
}

const char *with_view(const char *model, const void *bytes, size_t size)
{
    model =
        appended(model, "bufferViews",
                 text_format("{'buffer':%zu,'byteLength':%zu}", count_of(model, "buffers"), size));
    return appended(model, "buffers",
                    text_format("{'byteLength':%zu,'uri':%s}", size, quoted_data_uri(bytes, size)));
}

const char *with_accessor(const char *model, const char *path, size_t width,
                          gltf_component component, const void *bytes, size_t size)
{
    model = with(model, path, owned(text_format("%zu", count_of(model, "accessors"))));
    model =
        appended(model, "accessors",
                 text_format("{'bufferView':%zu,'componentType':%d,'type':'%s','count':%zu}",
                             count_of(model, "bufferViews"), (int)component, gltf_type_name(width),
                             size / width / MAX_OF(gltf_component_size(component), 1)));
    return with_view(model, bytes, size);
}

const char *with_normalized(const char *model)
{
    const size_t last = count_of(model, "accessors") - 1;
    return with(model, owned(text_format("accessors/%zu/normalized", last)), "true");
}

const char *triangle_model(void)
{
    const char *model = with("{}", "asset/version", "'2.0'");
    model = with(model, "scenes", "[{'nodes':[0]}]");
    model = with(model, "nodes", "[{'name':'a','mesh':0}]");
    return with_accessor(model, ATTRIBUTE "POSITION", 3, FLOATS(0, 0, 1, 1, 0, 1, 0, 1, 1));
}

const char *png_of(const uint8_t *pixels, size_t size, size_t *png_size)
{
    const image picture = {size / 4, 1, owned(array_copy(pixels, size, 1))};
    return owned(image_encode_png(&picture, png_size, test_report()));
}

const char *as_gltf(const xm_scene *scene)
{
    size_t size = 0;
    return owned(
        xm_save_memory(scene, &size, &(xm_save_options){.format = XM_FORMAT_GLTF}, test_report()));
}

xm_scene *load_model(const char *model)
{
    forget_messages();
    xm_scene *scene = xm_load_memory(model, strlen(model), NULL, NULL, test_report());
    if (!scene)
        fail_msg("the model was refused: %s", test_messages());
    assert_true(xm_validate(owned_scene(scene), test_report()));
    return scene;
}
