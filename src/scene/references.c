#include "scene/references.h"

#include "scene/effects.h"
#include "scene/images.h"

reference references_of_scene(const xm_scene *scene)
{
    return (reference){.material = scene->materials, .materials_left = scene->material_count};
}

reference references_of_material(const xm_scene *scene, size_t material)
{
    return (reference){.material = &scene->materials[material], .materials_left = 1};
}

static bool point_to(reference *file, reference_kind kind, char **written, char **found)
{
    file->kind = kind;
    file->written = written;
    file->found = found;
    return true;
}

static bool point_to_map(reference *file, reference_kind kind, xm_map *map)
{
    return point_to(file, kind, &map->texture, &map->texture_path);
}

/* A material's texture is slot 0, and its layers and maps follow. False beyond the last. */
static bool point_to_slot(reference *file, size_t slot)
{
    xm_material *material = file->material;
    if (slot == 0)
        return point_to(file, REFERENCE_TEXTURE, &material->texture, &material->texture_path);
    if (slot <= material->layer_count)
        return point_to_map(file, REFERENCE_LAYER, &material->layers[slot - 1]);
    switch (slot - material->layer_count) {
    case 1:
        return point_to_map(file, REFERENCE_SPHERE_MAP, &material->sphere_map);
    case 2:
        return point_to_map(file, REFERENCE_NORMAL_MAP, &material->normal_map);
    case 3:
        return point_to_map(file, REFERENCE_SPECULAR_MAP, &material->specular_map);
    case 4:
        return point_to_map(file, REFERENCE_EMISSIVE_MAP, &material->emissive_map);
    default:
        return false;
    }
}

/* Child 0 stands for the effect's own file. False beyond the last. */
static bool point_to_next_in_effect(reference *file, xm_object *effect)
{
    if (file->next_child == 0) {
        file->next_child++;
        return point_to(file, REFERENCE_EFFECT, &effect->values[0].string, &effect->path);
    }
    while (file->next_child <= effect->children.count) {
        xm_object *child = &effect->children.items[file->next_child++ - 1];
        effect_parameter parameter;
        if (!effect_parameter_of(child, &parameter) || !effect_parameter_is_texture(&parameter))
            continue;
        file->parameter = parameter.name;
        return point_to(file, REFERENCE_EFFECT_TEXTURE, &child->values[1].string, &child->path);
    }
    return false;
}

static bool point_to_next_in_material(reference *file)
{
    file->parameter = NULL;
    if (point_to_slot(file, file->next_slot++))
        return true;
    const xm_objects *objects = &file->material->objects;
    for (; file->next_object < objects->count; file->next_object++) {
        xm_object *object = &objects->items[file->next_object];
        if (effect_file(object) && point_to_next_in_effect(file, object))
            return true;
        file->next_child = 0;
    }
    return false;
}

bool reference_next(reference *file)
{
    while (file->materials_left > 0) {
        while (point_to_next_in_material(file))
            if (*file->written && **file->written)
                return true;
        *file =
            (reference){.material = file->material + 1, .materials_left = file->materials_left - 1};
    }
    return false;
}

const char *reference_noun(reference_kind kind)
{
    static const char *const nouns[] = {[REFERENCE_TEXTURE] = "texture",
                                        [REFERENCE_LAYER] = "layer",
                                        [REFERENCE_SPHERE_MAP] = "sphere map",
                                        [REFERENCE_NORMAL_MAP] = "normal map",
                                        [REFERENCE_SPECULAR_MAP] = "specular map",
                                        [REFERENCE_EMISSIVE_MAP] = "emissive map",
                                        [REFERENCE_EFFECT] = "effect",
                                        [REFERENCE_EFFECT_TEXTURE] = "effect texture"};
    return nouns[kind];
}

bool reference_is_map(reference_kind kind)
{
    return kind == REFERENCE_NORMAL_MAP || kind == REFERENCE_SPECULAR_MAP ||
           kind == REFERENCE_EMISSIVE_MAP;
}

bool reference_exists(const xm_scene *scene, const reference *file)
{
    return *file->found || scene_find_image(scene, *file->written);
}

bool reference_open(source *contents, const xm_scene *scene, const char *written, const char *found,
                    xm_report *report)
{
    if (found)
        return source_open(contents, found, report);
    const xm_image *embedded = scene_find_image(scene, written);
    *contents = embedded ? source_from_memory(embedded->bytes, embedded->size, embedded->name)
                         : source_from_memory(NULL, 0, NULL);
    if (!embedded)
        return report_error(report, IN_FILE(scene->path), "cannot find '%s'", written);
    return true;
}
