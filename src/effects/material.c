#include "effects/material.h"

#include "base/text.h"
#include "effects/declarations.h"

#include <string.h>

xm_object *material_effect(const xm_material *material)
{
    for (size_t i = 0; i < material->objects.count; i++)
        if (effect_file(&material->objects.items[i]))
            return &material->objects.items[i];
    return NULL;
}

static bool sets_parameter(const char *written, const char *name)
{
    const size_t length = strcspn(written, "@");
    if (!text_slice_is_nocase(written, length, name))
        return false;
    for (size_t i = 0; written[length] && TEXTURE_FILE_ANNOTATIONS[i]; i++)
        if (text_equal_nocase(written + length + 1, TEXTURE_FILE_ANNOTATIONS[i]))
            return true;
    return !written[length];
}

xm_object *instance_find(const xm_object *instance, const char *name)
{
    for (size_t i = 0; instance && i < instance->children.count; i++) {
        xm_object *child = &instance->children.items[i];
        effect_parameter parameter;
        if (effect_parameter_of(child, &parameter) && sets_parameter(parameter.name, name))
            return child;
    }
    return NULL;
}

xm_map instance_texture(const xm_object *child)
{
    effect_parameter parameter;
    if (!child || !effect_parameter_of(child, &parameter) ||
        !effect_parameter_is_texture(&parameter))
        return (xm_map){0};
    return (xm_map){child->values[1].string, child->path};
}

effect_meaning instance_texture_meaning(const xm_object *child)
{
    return effect_meaning_of(
        &(effect_clues){.kind = CLASS_TEXTURE, .name = child->values[0].string});
}

static xm_map own_map(const xm_material *material, effect_role role, unsigned index)
{
    switch (role) {
    case ROLE_DIFFUSE_MAP:
        return (xm_map){material->texture, material->texture_path};
    case ROLE_NORMAL_MAP:
        return material->normal_map;
    case ROLE_SPECULAR_MAP:
        return material->specular_map;
    case ROLE_EMISSIVE_MAP:
        return material->emissive_map;
    case ROLE_LAYER:
        return index < material->layer_count ? material->layers[index] : (xm_map){0};
    default:
        return (xm_map){0};
    }
}

xm_map material_map(const xm_material *material, effect_role role, unsigned index)
{
    const xm_map own = own_map(material, role, index);
    if (own.texture && *own.texture)
        return own;
    const xm_object *instance = role != ROLE_NONE ? material_effect(material) : NULL;
    for (size_t i = 0; instance && i < instance->children.count; i++) {
        const xm_object *child = &instance->children.items[i];
        const xm_map named = instance_texture(child);
        if (!named.texture)
            continue;
        const effect_meaning meaning = instance_texture_meaning(child);
        if (meaning.role == role && meaning.index == index)
            return named;
    }
    return (xm_map){0};
}

static size_t put_color(float numbers[4], xm_color color, float alpha)
{
    memcpy(numbers, (float[]){color.r, color.g, color.b, alpha}, 4 * sizeof *numbers);
    return 4;
}

/* The colour multiplies the map. Readers leave it black where the map alone was meant, since a
 * loader without effects would spread it over the whole surface. */
static size_t put_map_color(float numbers[4], xm_color color, xm_map map)
{
    const bool is_black = color.r == 0 && color.g == 0 && color.b == 0;
    return put_color(numbers, map.texture && is_black ? (xm_color){1, 1, 1, 1} : color, 1);
}

static size_t put_one(float numbers[4], float value)
{
    numbers[0] = value;
    return 1;
}

static size_t put_repeats(float numbers[4], const xm_material *material)
{
    for (size_t i = 0; i < XM_MAX_LAYERS; i++)
        numbers[i] =
            material->layer_repeats[i] != 0 ? material->layer_repeats[i] : material->layer_repeat;
    return material->layer_count > 0 ? XM_MAX_LAYERS : 0;
}

size_t material_numbers(const xm_material *material, effect_meaning meaning, bool has_vertex_colors,
                        float numbers[4])
{
    switch (meaning.role) {
    case ROLE_DIFFUSE:
    case ROLE_MATERIAL_AMBIENT: /* a .X has none, and games use the diffuse colour */
        return put_color(numbers, material->diffuse, material->diffuse.a);
    case ROLE_SPECULAR:
        return put_map_color(numbers, material->specular,
                             material_map(material, ROLE_SPECULAR_MAP, 0));
    case ROLE_EMISSIVE:
        return put_map_color(numbers, material->emissive,
                             material_map(material, ROLE_EMISSIVE_MAP, 0));
    case ROLE_POWER:
        return put_one(numbers, material->power);
    case ROLE_ALPHA_CUTOFF:
        return put_one(numbers, material->alpha_mode == XM_ALPHA_MASK ? material->alpha_cutoff : 0);
    case ROLE_HAS_MAP:
        return put_one(numbers,
                       material_map(material, ROLE_DIFFUSE_MAP + meaning.index, 0).texture ? 1 : 0);
    case ROLE_HAS_VERTEX_COLORS:
        return put_one(numbers, has_vertex_colors);
    case ROLE_LAYER_REPEATS:
        return put_repeats(numbers, material);
    default:
        return 0;
    }
}

bool *materials_without_vertex_colors(const xm_scene *scene)
{
    bool *uncolored = array_zeroed(scene->material_count, sizeof *uncolored);
    for (size_t i = 0; uncolored && i < scene->mesh_count; i++) {
        const xm_mesh *mesh = &scene->meshes[i];
        for (size_t slot = 0; !mesh->colors && slot < mesh->material_count; slot++)
            uncolored[mesh->materials[slot]] = true;
    }
    return uncolored;
}
