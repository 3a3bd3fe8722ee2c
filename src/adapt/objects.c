/* Leaving out the further objects that would make an engine refuse the file. */
#include "adapt/adapter.h"
#include "check/templates.h"
#include "formats/x/templates.h"
#include "passes/edit/names.h"
#include "passes/edit/removal.h"
#include "scene/scene.h"

#include <string.h>

typedef struct sieve {
    const engine *target;
    x_templates templates;
    name_map gone; /* the names of the objects that were left out */
    size_t count;
} sieve;

/* The visitor's context is constant, and this is what it points to. */
typedef struct sieve_handle {
    sieve *state;
} sieve_handle;

static bool is_refused(const sieve *state, const xm_object *object)
{
    if (!object->type)
        return state->target->objects == OBJECTS_NONE ||
               (object->name && name_map_get(&state->gone, object->name) != XM_NONE);
    if (text_equal_nocase(object->type, "Header"))
        return false; /* it is never written */
    return state->target->objects == OBJECTS_NONE ||
           !x_templates_find(&state->templates, object->type, strlen(object->type));
}

static bool sift(xm_objects *objects, const void *context)
{
    sieve *state = ((const sieve_handle *)context)->state;
    size_t kept = 0;
    bool ok = true;
    for (size_t i = 0; i < objects->count; i++) {
        xm_object *object = &objects->items[i];
        if (!is_refused(state, object)) {
            objects->items[kept++] = *object;
            continue;
        }
        if (object->name && !name_map_set(&state->gone, object->name, 0))
            ok = false;
        state->count++;
        object_clear(object);
    }
    objects->count = kept;
    return ok;
}

static size_t drop_layers(xm_scene *scene)
{
    size_t count = 0;
    for (size_t i = 0; i < scene->material_count; i++) {
        xm_material *material = &scene->materials[i];
        count += material->layer_count;
        while (material->layer_count > 0) {
            xm_layer *layer = &material->layers[--material->layer_count];
            free(layer->texture);
            free(layer->texture_path);
            *layer = (xm_layer){0};
        }
    }
    return count;
}

static size_t drop_streams(xm_scene *scene)
{
    size_t count = 0;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        xm_mesh *mesh = &scene->meshes[i];
        count += mesh->stream_count;
        while (mesh->stream_count > 0)
            free(mesh->streams[--mesh->stream_count].words);
        free(mesh->originals);
        mesh->originals = NULL;
    }
    return count;
}

static void drop_extensions(const adapter *work)
{
    xm_scene *scene = work->scene;
    while (scene->template_count > 0)
        template_clear(&scene->templates[--scene->template_count]);
    if (drop_layers(scene) > 0)
        report_loss(work->report, XM_WARNING, "engine-limit", adapter_place(work),
                    "left out the terrain's layers, which %s refuses; one --texture can stand in",
                    work->target->title);
    if (drop_streams(scene) > 0)
        report_loss(work->report, XM_NOTE, NULL, adapter_place(work),
                    "left out tangents and other further vertex data, which %s refuses",
                    work->target->title);
}

static bool open_templates(const adapter *work)
{
    xm_scene *scene = work->scene;
    bool *refused = engine_refuses_templates(work->target, scene);
    if (!refused)
        return report_no_memory(work->report);
    size_t count = 0;
    for (size_t i = 0; i < scene->template_count; i++) {
        xm_template *declaration = &scene->templates[i];
        if (!refused[i])
            continue;
        while (declaration->restriction_count > 0)
            free(declaration->restrictions[--declaration->restriction_count].name);
        declaration->open = true;
        count++;
    }
    free(refused);
    if (count > 0)
        report_note(work->report, adapter_place(work),
                    "opened %zu template%s to any child, as %s refuses one that names a type "
                    "before it is declared",
                    count, text_plural(count), work->target->title);
    return true;
}

bool adapt_objects(const adapter *work)
{
    xm_scene *scene = work->scene;
    if (!open_templates(work))
        return false;
    if (work->target->objects == OBJECTS_ANY)
        return true;
    sieve state = {.target = work->target, .templates.scene = scene};
    const sieve_handle handle = {&state};
    bool ok = true;
    for (size_t i = 0; ok && i < scene->template_count; i++)
        ok = x_templates_add(&state.templates, i);
    ok = ok && scene_visit_objects(scene, sift, &handle);
    /* A reference may have been passed before the object that it names. */
    if (ok && state.gone.count > 0)
        ok = scene_visit_objects(scene, sift, &handle);
    x_templates_free(&state.templates);
    name_map_free(&state.gone);
    if (!ok)
        return report_no_memory(work->report);

    const bool takes_none = work->target->objects == OBJECTS_NONE;
    if (state.count > 0)
        report_loss(work->report, XM_NOTE, NULL, adapter_place(work),
                    "left out %zu object%s %s, which %s refuses", state.count,
                    text_plural(state.count), takes_none ? "such as effects" : "with no template",
                    work->target->title);
    if (takes_none)
        drop_extensions(work);
    return true;
}
