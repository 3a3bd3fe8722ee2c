/* The members that `xmesh info --json` adds. */
#include "cli/json.h"

#include "base/array.h"
#include "base/path.h"
#include "cli/info/summary.h"
#include "scene/animation.h"
#include "scene/effects.h"
#include "scene/references.h"

#include <string.h>

typedef LIST(const char *) path_list;

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Each path once, in byte order. Frees the list. */
static void add_paths(buffer *out, const char *key, path_list *paths)
{
    if (paths->count > 1)
        qsort(paths->items, paths->count, sizeof *paths->items, compare_paths);
    json_open(out, key, '[');
    for (size_t i = 0; i < paths->count; i++)
        if (i == 0 || strcmp(paths->items[i - 1], paths->items[i]) != 0)
            json_text(out, NULL, paths->items[i]);
    json_close(out, ']');
    free(paths->items);
}

static void add_textures(buffer *out, const xm_scene *scene)
{
    path_list paths = {0};
    for (reference file = references_of_scene(scene); reference_next(&file);)
        if (file.kind != REFERENCE_EFFECT && !reference_is_map(file.kind))
            out->failed |= !LIST_PUSH(paths, *file.written);
    add_paths(out, "textures", &paths);
}

/* A library is named from the model's folder, as the other files are. */
static const char *library_path(const xm_scene *scene, const char *path)
{
    const size_t folder = scene->path ? (size_t)(path_name(scene->path) - scene->path) : 0;
    return folder > 0 && strncmp(path, scene->path, folder) == 0 ? path + folder : path;
}

static void add_files(buffer *out, const xm_scene *scene)
{
    path_list paths = {0};
    for (size_t i = 0; i < scene->library_count; i++)
        out->failed |= !LIST_PUSH(paths, library_path(scene, scene->libraries[i].path));
    for (reference file = references_of_scene(scene); reference_next(&file);) {
        const bool embedded = !*file.found && reference_exists(scene, &file);
        if (!embedded)
            out->failed |= !LIST_PUSH(paths, *file.written);
    }
    add_paths(out, "files", &paths);
}

static void add_point(buffer *out, const char *key, xm_vec3 point)
{
    json_open(out, key, '[');
    json_float(out, NULL, point.x);
    json_float(out, NULL, point.y);
    json_float(out, NULL, point.z);
    json_close(out, ']');
}

static void add_extent(buffer *out, const xm_measures *measures)
{
    add_point(out, "bbox_min", measures->min);
    add_point(out, "bbox_max", measures->max);
    json_double(out, "area", measures->area);
}

static void add_names(buffer *out, const xm_scene *scene)
{
    json_open(out, "frame_names", '[');
    for (size_t i = 0; i < scene->frame_count; i++)
        json_text(out, NULL, scene->frames[i].name);
    json_close(out, ']');
    json_open(out, "material_names", '[');
    for (size_t i = 0; i < scene->material_count; i++)
        if (!scene->materials[i].placeholder)
            json_text(out, NULL, scene->materials[i].name);
    json_close(out, ']');
}

static void add_clips(buffer *out, const xm_scene *scene)
{
    json_open(out, "clips", '[');
    for (size_t i = 0; i < scene->animation_count; i++) {
        const xm_animation *animation = &scene->animations[i];
        const tick_range ticks = animation_ticks(animation);
        json_open(out, NULL, '{');
        json_text(out, "name", animation->name);
        json_double(out, "seconds", xm_animation_seconds(animation));
        json_count(out, "first", ticks.first);
        json_count(out, "last", ticks.last);
        json_count(out, "ticks_per_second", animation_rate(animation));
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void add_parameter(buffer *out, const effect_parameter *parameter)
{
    if (parameter->text) {
        json_text(out, parameter->name, parameter->text);
        return;
    }
    json_open(out, parameter->name, '[');
    for (size_t i = 0; i < parameter->number_count; i++) {
        const xm_value *number = &parameter->numbers[i];
        if (number->kind == XM_VALUE_FLOAT)
            json_float(out, NULL, number->real);
        else
            json_count(out, NULL, number->integer);
    }
    json_close(out, ']');
}

static void add_effect(buffer *out, const xm_material *material, const xm_object *effect)
{
    json_open(out, NULL, '{');
    json_text(out, "material", material->name);
    json_text(out, "file", effect_file(effect));
    json_open(out, "parameters", '{');
    effect_parameter parameter;
    for (size_t i = 0; i < effect->children.count; i++)
        if (effect_parameter_of(&effect->children.items[i], &parameter))
            add_parameter(out, &parameter);
    json_close(out, '}');
    json_close(out, '}');
}

static void add_effects(buffer *out, const xm_scene *scene)
{
    json_open(out, "effects", '[');
    for (size_t i = 0; i < scene->material_count; i++) {
        const xm_material *material = &scene->materials[i];
        for (size_t j = 0; j < material->objects.count; j++)
            if (effect_file(&material->objects.items[j]))
                add_effect(out, material, &material->objects.items[j]);
    }
    json_close(out, ']');
}

void summary_add_json(buffer *out, const summary *facts)
{
    const xm_scene *scene = facts->scene;
    const xm_measures *measures = &facts->measures;
    json_text(out, "format", facts->format->name);
    json_count(out, "frames", scene->frame_count);
    json_count(out, "meshes", facts->meshes);
    json_count(out, "instances", facts->instances);
    json_count(out, "vertices", measures->vertices);
    json_count(out, "triangles", measures->triangles);
    json_count(out, "materials", facts->materials);
    json_count(out, "bones", facts->bones);
    json_count(out, "distinct_bones", facts->distinct_bones);
    json_count(out, "animations", scene->animation_count);
    add_textures(out, scene);
    add_extent(out, measures);
    json_double(out, "signed_volume", measures->signed_volume);
    if (measures->has_normals)
        json_double(out, "normals_agree", measures->normals_agree);
    else
        json_no_value(out, "normals_agree");
    json_open(out, "pose", '{');
    add_extent(out, &facts->pose);
    json_close(out, '}');
    add_names(out, scene);
    add_files(out, scene);
    add_clips(out, scene);
    add_effects(out, scene);
}
