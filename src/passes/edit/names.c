#include "passes/edit/names.h"

#include "base/text.h"

#include <assert.h>

size_t part_count(const xm_scene *scene, xm_kind kind)
{
    assert(kind <= XM_KIND_ANIMATION);
    const size_t counts[] = {[XM_KIND_MESH] = scene->mesh_count,
                             [XM_KIND_FRAME] = scene->frame_count,
                             [XM_KIND_MATERIAL] = scene->material_count,
                             [XM_KIND_ANIMATION] = scene->animation_count};
    return counts[kind];
}

char **part_name(const xm_scene *scene, xm_kind kind, size_t index)
{
    assert(index < part_count(scene, kind));
    switch (kind) {
    case XM_KIND_MESH:
        return &scene->meshes[index].name;
    case XM_KIND_FRAME:
        return &scene->frames[index].name;
    case XM_KIND_MATERIAL:
        return &scene->materials[index].name;
    default:
        return &scene->animations[index].name;
    }
}

const char *kind_noun(xm_kind kind)
{
    static const char *const nouns[] = {"mesh", "frame", "material", "animation", "texture"};
    assert((size_t)kind < COUNT_OF(nouns));
    return nouns[kind];
}

static bool visit_tree(xm_objects *objects, objects_visitor *visit, const void *context)
{
    bool ok = visit(objects, context);
    for (size_t i = 0; ok && i < objects->count; i++)
        ok = visit_tree(&objects->items[i].children, visit, context);
    return ok;
}

bool scene_visit_objects(xm_scene *scene, objects_visitor *visit, const void *context)
{
    bool ok = visit_tree(&scene->objects, visit, context);
    for (size_t i = 0; ok && i < scene->frame_count; i++)
        ok = visit_tree(&scene->frames[i].objects, visit, context);
    for (size_t i = 0; ok && i < scene->mesh_count; i++)
        ok = visit_tree(&scene->meshes[i].objects, visit, context);
    for (size_t i = 0; ok && i < scene->material_count; i++)
        ok = visit_tree(&scene->materials[i].objects, visit, context);
    for (size_t i = 0; ok && i < scene->animation_count; i++) {
        xm_animation *animation = &scene->animations[i];
        ok = visit_tree(&animation->objects, visit, context);
        for (size_t t = 0; ok && t < animation->track_count; t++)
            ok = visit_tree(&animation->tracks[t].objects, visit, context);
    }
    return ok;
}

bool renamings_add(renamings *changes, const char *old, const char *name)
{
    if (renamings_get(changes, old))
        return true;
    char *copy = text_copy(name);
    if (!copy || !LIST_PUSH(changes->names, copy)) {
        free(copy);
        return false;
    }
    return name_map_set(&changes->places, old, (uint32_t)(changes->names.count - 1));
}

const char *renamings_get(const renamings *changes, const char *old)
{
    const uint32_t place = name_map_get(&changes->places, old);
    return place < changes->names.count ? changes->names.items[place] : NULL;
}

void renamings_free(renamings *changes)
{
    for (size_t i = 0; i < changes->names.count; i++)
        free(changes->names.items[i]);
    free(changes->names.items);
    name_map_free(&changes->places);
}

static bool rename_references(xm_objects *objects, const void *changes)
{
    for (size_t i = 0; i < objects->count; i++) {
        xm_object *object = &objects->items[i];
        const char *name = object->type ? NULL : renamings_get(changes, object->name);
        if (name && !text_assign(&object->name, name))
            return false;
    }
    return true;
}

bool scene_rename_references(xm_scene *scene, const renamings *changes)
{
    return scene_visit_objects(scene, rename_references, changes);
}

static bool bind(const xm_scene *scene, const name_map *frames, uint32_t *frame, char **name)
{
    if (*frame == XM_NONE) {
        *frame = *name ? name_map_get(frames, *name) : XM_NONE;
        return true;
    }
    const char *own = scene->frames[*frame].name;
    return !own || text_assign(name, own);
}

bool scene_bind_names(xm_scene *scene)
{
    name_map frames = {0};
    bool ok = true;
    /* Backwards, so that the first of equal names wins, as it does on loading. */
    for (size_t i = scene->frame_count; ok && i-- > 0;)
        ok = !scene->frames[i].name || name_map_set(&frames, scene->frames[i].name, (uint32_t)i);
    for (size_t m = 0; m < scene->mesh_count; m++) {
        for (size_t i = 0; ok && i < scene->meshes[m].bone_count; i++) {
            xm_bone *bone = &scene->meshes[m].bones[i];
            ok = bind(scene, &frames, &bone->frame, &bone->name);
        }
    }
    for (size_t a = 0; a < scene->animation_count; a++) {
        for (size_t i = 0; ok && i < scene->animations[a].track_count; i++) {
            xm_track *track = &scene->animations[a].tracks[i];
            ok = bind(scene, &frames, &track->frame, &track->frame_name);
        }
    }
    name_map_free(&frames);
    return ok;
}
