#include "effects/lend.h"

#include "base/finder.h"
#include "base/path.h"
#include "base/text.h"
#include "effects/companions.h"
#include "effects/material.h"

#include <string.h>

static bool take(xm_material *material, xm_map map)
{
    return text_assign(&material->texture, map.texture) &&
           text_assign(&material->texture_path, map.texture_path);
}

/* An annotation often names a mere example, so it counts only if the file is there. */
static bool take_annotated(xm_material *material, const char *effect, const char *written)
{
    char *folder = path_folder(effect);
    finder search = {0};
    char *found =
        folder ? finder_find_anywhere(&search, (const char *[]){folder}, 1, written) : NULL;
    const bool ok = folder && !search.failed && (!found || take(material, (xm_map){found, found}));
    finder_end(&search);
    free(found);
    free(folder);
    return ok;
}

/* Without the effect's source there are only the names in the instance to go by. */
static xm_map first_plain_texture(const xm_object *instance)
{
    for (size_t i = 0; i < instance->children.count; i++) {
        const xm_object *child = &instance->children.items[i];
        const xm_map named = instance_texture(child);
        if (named.texture && instance_texture_meaning(child).role == ROLE_NONE)
            return named;
    }
    return (xm_map){0};
}

static bool lend(xm_material *material, const xm_object *instance, const declaration_list *declared)
{
    const declaration *diffuse = declarations_find(declared, ROLE_DIFFUSE_MAP, 0);
    xm_map map = instance_texture(diffuse ? instance_find(instance, diffuse->name) : NULL);
    if (!map.texture)
        map = material_map(material, ROLE_DIFFUSE_MAP, 0);
    if (!map.texture && declared->count == 0)
        map = first_plain_texture(instance);
    if (map.texture)
        return take(material, map);
    return !diffuse || !*diffuse->file || take_annotated(material, instance->path, diffuse->file);
}

static bool lend_map(xm_map *own, const xm_material *material, effect_role role,
                     const declaration_list *declared)
{
    if (own->texture)
        return true;
    const declaration *parameter = declarations_find(declared, role, 0);
    xm_map map = instance_texture(
        parameter ? instance_find(material_effect(material), parameter->name) : NULL);
    if (!map.texture)
        map = material_map(material, role, 0);
    return text_assign(&own->texture, map.texture) &&
           text_assign(&own->texture_path, map.texture_path);
}

static bool lend_maps(xm_material *material, const declaration_list *declared)
{
    const xm_object *cutoff = instance_find(material_effect(material), "AlphaCutoff");
    if (material->alpha_mode == XM_ALPHA_AUTO && cutoff && cutoff->value_count == 3 &&
        cutoff->values[2].kind == XM_VALUE_FLOAT && cutoff->values[2].real > 0) {
        material->alpha_mode = XM_ALPHA_MASK;
        material->alpha_cutoff = (float)cutoff->values[2].real;
    }
    return lend_map(&material->normal_map, material, ROLE_NORMAL_MAP, declared) &&
           lend_map(&material->specular_map, material, ROLE_SPECULAR_MAP, declared) &&
           lend_map(&material->emissive_map, material, ROLE_EMISSIVE_MAP, declared);
}

static bool lend_to_each(xm_scene *scene, bool with_maps)
{
    declaration_list declared = {0};
    const char *read = NULL; /* the file that those are from */
    bool ok = true;
    for (size_t i = 0; ok && i < scene->material_count; i++) {
        xm_material *material = &scene->materials[i];
        const xm_object *instance = material_effect(material);
        const bool has_texture = material->texture && *material->texture;
        if (!instance || (has_texture && !with_maps))
            continue;
        if (!read || !instance->path || strcmp(read, instance->path) != 0) {
            declarations_free(&declared);
            read = instance->path;
            /* Whoever draws or checks the effect reports a file that cannot be read. */
            if (read)
                companions_declare(&declared, read, NULL);
        }
        ok = (has_texture || lend(material, instance, &declared)) &&
             (!with_maps || lend_maps(material, &declared));
    }
    declarations_free(&declared);
    return ok;
}

bool effects_lend_textures(xm_scene *scene)
{
    return lend_to_each(scene, false);
}

bool effects_lend_maps(xm_scene *scene)
{
    return lend_to_each(scene, true);
}
