/* xm_add_effects: an EffectInstance for each material. */
#include "base/name_map.h"
#include "base/name_tally.h"
#include "base/path.h"
#include "base/report.h"
#include "effects/builtin.h"
#include "effects/companions.h"
#include "effects/lend.h"
#include "effects/material.h"
#include "scene/scene.h"

#include <string.h>

typedef enum audience {
    FOR_ALL,
    FOR_MODELS,   /* and every effect of the user's */
    FOR_TERRAIN,  /* the same */
    FOR_OUR_MODEL /* and an effect of the user's that declares it */
} audience;

typedef struct standard_parameter {
    const char *name;
    effect_role role;
    unsigned index;
    audience audience;
} standard_parameter;

/* The first four have the names that D3DX gives to a material's values. */
static const standard_parameter STANDARD[] = {
    {"Diffuse", ROLE_DIFFUSE, 0, FOR_ALL},
    {"Specular", ROLE_SPECULAR, 0, FOR_MODELS},
    {"Emissive", ROLE_EMISSIVE, 0, FOR_MODELS},
    {"Power", ROLE_POWER, 0, FOR_MODELS},
    {"DiffuseMap", ROLE_DIFFUSE_MAP, 0, FOR_MODELS},
    {"NormalMap", ROLE_NORMAL_MAP, 0, FOR_MODELS},
    {"SpecularMap", ROLE_SPECULAR_MAP, 0, FOR_MODELS},
    {"EmissiveMap", ROLE_EMISSIVE_MAP, 0, FOR_MODELS},
    {"HasDiffuseMap", ROLE_HAS_MAP, 0, FOR_OUR_MODEL},
    {"HasNormalMap", ROLE_HAS_MAP, 1, FOR_OUR_MODEL},
    {"HasSpecularMap", ROLE_HAS_MAP, 2, FOR_OUR_MODEL},
    {"HasEmissiveMap", ROLE_HAS_MAP, 3, FOR_OUR_MODEL},
    {"HasVertexColors", ROLE_HAS_VERTEX_COLORS, 0, FOR_OUR_MODEL},
    {"AlphaCutoff", ROLE_ALPHA_CUTOFF, 0, FOR_OUR_MODEL},
    {"Layer0", ROLE_LAYER, 0, FOR_TERRAIN},
    {"Layer1", ROLE_LAYER, 1, FOR_TERRAIN},
    {"Layer2", ROLE_LAYER, 2, FOR_TERRAIN},
    {"Layer3", ROLE_LAYER, 3, FOR_TERRAIN},
    {"LayerRepeats", ROLE_LAYER_REPEATS, 0, FOR_TERRAIN},
};

typedef struct instancing {
    xm_scene *scene;
    xm_effect_options options;
    declaration_list declared; /* by the user's effect */
    bool *lacks_colors;        /* for each material: some mesh uses it without vertex colours */
    name_tally replaced;       /* the effects that materials named before */
    name_map tallied;
} instancing;

/* Its first value is the text, and the others are integers of 0. Clear it on failure too. */
static bool object_start(xm_object *object, const char *type, const char *text, size_t value_count)
{
    *object = (xm_object){.type = text_copy(type),
                          .values = array_zeroed(value_count, sizeof *object->values)};
    if (!object->type || !object->values)
        return false;
    object->value_count = value_count;
    object->values[0] = (xm_value){XM_VALUE_STRING, .string = text_copy(text)};
    return object->values[0].string != NULL;
}

/* Takes over the object, even on failure. */
static bool objects_add(xm_objects *objects, xm_object *object)
{
    xm_object *items = realloc(objects->items, (objects->count + 1) * sizeof *items);
    if (!items) {
        object_clear(object);
        return false;
    }
    objects->items = items;
    items[objects->count++] = *object;
    return true;
}

/* Takes over the child, and puts it in the place of one that sets the same parameter. */
static bool set_child(xm_object *instance, xm_object *child, bool is_complete)
{
    if (!is_complete) {
        object_clear(child);
        return false;
    }
    xm_object *old = instance_find(instance, child->values[0].string);
    if (!old)
        return objects_add(&instance->children, child);
    object_clear(old);
    *old = *child;
    return true;
}

static bool set_numbers(xm_object *instance, const char *name, const float *numbers, size_t count)
{
    xm_object child;
    const bool ok = object_start(&child, "EffectParamFloats", name, 2 + count);
    if (ok)
        child.values[1].integer = (uint32_t)count;
    for (size_t i = 0; ok && i < count; i++)
        child.values[2 + i] = (xm_value){XM_VALUE_FLOAT, .real = numbers[i]};
    return set_child(instance, &child, ok);
}

static bool set_texture(xm_object *instance, const char *name, xm_map map)
{
    xm_object child;
    bool ok = object_start(&child, "EffectParamString", name, 2);
    if (ok) {
        child.values[1] = (xm_value){XM_VALUE_STRING, .string = text_copy(map.texture)};
        ok = child.values[1].string && text_assign(&child.path, map.texture_path);
    }
    return set_child(instance, &child, ok);
}

static bool is_wanted(const instancing *work, const xm_material *material, audience wanted_by,
                      bool is_declared)
{
    if (work->options.file)
        return wanted_by != FOR_OUR_MODEL || is_declared;
    return wanted_by == FOR_ALL || (wanted_by == FOR_TERRAIN) == (material->layer_count > 0);
}

static bool set_parameter(const instancing *work, size_t index, xm_object *instance,
                          const standard_parameter *standard)
{
    const xm_material *material = &work->scene->materials[index];
    const declaration *declared =
        declarations_find(&work->declared, standard->role, standard->index);
    if (!is_wanted(work, material, standard->audience, declared != NULL))
        return true;
    const char *name = declared ? declared->name : standard->name;
    /* A .X has no alpha mode, so an earlier instance knows better. */
    if (standard->role == ROLE_ALPHA_CUTOFF && material->alpha_mode == XM_ALPHA_AUTO &&
        instance_find(instance, name))
        return true;
    float numbers[4];
    const size_t count =
        material_numbers(material, (effect_meaning){standard->role, standard->index, false},
                         !work->lacks_colors[index], numbers);
    if (count > 0)
        return set_numbers(instance, name, numbers,
                           declared ? MIN_OF(count, declared->width) : count);
    const xm_map map = material_map(material, standard->role, standard->index);
    return !map.texture || set_texture(instance, name, map);
}

static xm_object *instance_of(instancing *work, xm_material *material, const char *file)
{
    xm_object *instance = material_effect(material);
    if (instance) {
        const char *old = effect_file(instance);
        if (!text_equal_nocase(path_name(old), path_name(file)) &&
            name_map_get(&work->tallied, old) == XM_NONE)
            name_tally_add(&work->replaced, AT(work->scene->path, instance->location), old);
        const bool ok =
            name_map_set(&work->tallied, old, 0) && text_assign(&instance->values[0].string, file);
        return ok ? instance : NULL;
    }
    xm_object added;
    if (!object_start(&added, "EffectInstance", file, 1)) {
        object_clear(&added);
        return NULL;
    }
    return objects_add(&material->objects, &added) ? material_effect(material) : NULL;
}

static void drop_map(xm_map *map)
{
    free(map->texture);
    free(map->texture_path);
    *map = (xm_map){0};
}

static bool add_effect(instancing *work, size_t index)
{
    xm_material *material = &work->scene->materials[index];
    const char *file = work->options.file;
    if (!file)
        file = builtin_effect_add(work->scene, material);
    xm_object *instance = file ? instance_of(work, material, file) : NULL;
    if (!instance || !text_assign(&instance->path, work->options.path))
        return false;
    material->placeholder = false;
    for (size_t i = 0; i < COUNT_OF(STANDARD); i++)
        if (!set_parameter(work, index, instance, &STANDARD[i]))
            return false;
    if (is_wanted(work, material, FOR_MODELS, false)) {
        drop_map(&material->normal_map);
        drop_map(&material->specular_map);
        drop_map(&material->emissive_map);
    }
    return true;
}

static bool add_to_each(instancing *work, xm_report *report)
{
    work->lacks_colors = materials_without_vertex_colors(work->scene);
    if (!work->lacks_colors || !effects_lend_textures(work->scene))
        return report_no_memory(report);
    for (size_t i = 0; i < work->scene->material_count; i++)
        if (!add_effect(work, i))
            return report_no_memory(report);
    if (work->replaced.count > 0)
        report_note(report, work->replaced.first, "the new effect takes the place of %s",
                    work->replaced.text);
    return true;
}

bool xm_add_effects(xm_scene *scene, const xm_effect_options *options, xm_report *report)
{
    instancing work = {.scene = scene};
    if (options && options->file)
        work.options = *options;
    const char *path = work.options.path;
    const bool ok =
        (!path || companions_declare(&work.declared, path, report)) && add_to_each(&work, report);
    declarations_free(&work.declared);
    name_map_free(&work.tallied);
    free(work.lacks_colors);
    return ok;
}
