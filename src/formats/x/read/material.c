/* Materials, with their texture and terrain layers. */
#include "formats/x/copy_names.h"
#include "formats/x/read/reader.h"
#include "formats/x/sphere_map.h"
#include "scene/scene.h"

typedef struct material_draft {
    xm_material material;
    bool has_texture;
} material_draft;

static bool read_material_child(x_reader *reader, x_head *head, void *context);

/* Either may come first. A mark with no file's name after it, as in assimp's "*0", is none. */
static bool split_sphere_map(xm_material *material)
{
    char **texture = &material->texture, **sphere = &material->sphere_map.texture;
    char *mark = strchr(*texture, X_SPHERE_MARK);
    if (mark && strchr(mark, '.')) {
        *sphere = text_copy(mark + 1);
        if (!*sphere)
            return false;
        *mark = '\0';
    }
    if (x_is_sphere_map(*texture) && !(*sphere && x_is_sphere_map(*sphere))) {
        char *other = *sphere;
        *sphere = *texture;
        *texture = other;
    }
    return true;
}

static bool read_texture(x_reader *reader, const x_head *head, material_draft *draft)
{
    char **texture = &draft->material.texture;
    x_forget_name(reader, head);
    if (x_at(reader, X_LEXEME_CLOSE_BRACE))
        x_notice(reader, X_QUIRK_MISSING_VALUES, head->offset);
    else if (!x_read_string(reader, texture))
        return false;
    draft->has_texture = *texture && **texture;
    if (draft->has_texture && !split_sphere_map(&draft->material))
        return false;
    if (*texture && !**texture) {
        free(*texture);
        *texture = NULL;
    }
    return x_read_children(reader, read_material_child, draft);
}

static bool read_layers(x_reader *reader, const x_head *head, material_draft *draft)
{
    xm_material *material = &draft->material;
    size_t count = 0;
    x_forget_name(reader, head);
    if (!x_read_floats(reader, &material->layer_repeat, 1) ||
        !x_read_count(reader, "layers", 1, &count))
        return false;
    if (count > XM_MAX_LAYERS)
        return x_fail(reader, head->offset, "a material has %zu terrain layers; the limit is %d",
                      count, XM_MAX_LAYERS);
    for (; material->layer_count < count; material->layer_count++)
        if (!x_read_string(reader, &material->layers[material->layer_count].texture))
            return false;
    return x_read_children(reader, read_material_child, draft);
}

static bool read_layer_repeats(x_reader *reader, const x_head *head, material_draft *draft)
{
    size_t count = 0;
    x_forget_name(reader, head);
    if (!x_read_count(reader, "layers", 1, &count))
        return false;
    if (count > XM_MAX_LAYERS)
        return x_fail(reader, head->offset, "a material has %zu layer repeats; the limit is %d",
                      count, XM_MAX_LAYERS);
    return x_read_floats(reader, draft->material.layer_repeats, count) &&
           x_read_children(reader, read_material_child, draft);
}

static bool read_material_child(x_reader *reader, x_head *head, void *context)
{
    material_draft *draft = context;
    xm_material *material = &draft->material;
    /* Further textures, such as kW X-port's normal and specular maps, are carried along. */
    if (head->type == X_TYPE_TEXTURE)
        return draft->has_texture ? x_read_opaque(reader, head, &material->objects)
                                  : read_texture(reader, head, draft);
    if (head->type == X_TYPE_LAYERS)
        return material->layer_count > 0 ? x_skip_repeated(reader, head)
                                         : read_layers(reader, head, draft);
    if (head->type == X_TYPE_LAYER_REPEATS)
        return read_layer_repeats(reader, head, draft);
    return x_read_other(reader, head, &material->objects);
}

static bool read_colors(x_reader *reader, const x_head *head, xm_material *material)
{
    float values[11];
    if (!x_read_floats(reader, values, COUNT_OF(values)))
        return false;
    material->diffuse = (xm_color){values[0], values[1], values[2], values[3]};
    material->power = values[4];
    material->specular = (xm_color){values[5], values[6], values[7], 1};
    material->emissive = (xm_color){values[8], values[9], values[10], 1};
    x_scale_material_colors(reader, material, head->offset);
    return true;
}

bool x_read_material(x_reader *reader, const x_head *head, uint32_t *index)
{
    xm_scene *scene = reader->scene;
    const x_target kind = reader->depth == 1 ? X_TARGET_MATERIAL : X_TARGET_NESTED_MATERIAL;
    const size_t slot = scene->material_count;
    if (!X_APPEND(scene->materials, scene->material_count))
        return false;
    material_draft draft = {.material.location = x_locate(reader, head->offset)};
    const bool ok = x_copy_name(head->name, &draft.material.name) &&
                    x_define(reader, kind, head, slot) &&
                    read_colors(reader, head, &draft.material) &&
                    x_read_children(reader, read_material_child, &draft);
    draft.material.copy_suffix_length = x_copy_suffix_length(draft.material.name);
    scene->materials[slot] = draft.material;
    *index = (uint32_t)slot;
    return ok;
}

bool x_add_placeholder(x_reader *reader, x_slice name, uint32_t *index)
{
    xm_scene *scene = reader->scene;
    *index = reader->placeholder;
    if (name.length == 0 && *index != XM_NONE)
        return true;
    *index = (uint32_t)scene->material_count;
    xm_material *material = X_APPEND(scene->materials, scene->material_count);
    if (!material)
        return false;
    *material = material_default();
    material->placeholder = true;
    if (name.length == 0)
        reader->placeholder = *index;
    const bool ok = x_copy_name(name, &material->name);
    material->copy_suffix_length = x_copy_suffix_length(material->name);
    return ok;
}
