#include "passes/edit/removal.h"

#include "passes/edit/names.h"
#include "passes/roles.h"
#include "scene/references.h"
#include "scene/scene.h"

#include <assert.h>
#include <string.h>

void scene_remove_meshes(xm_scene *scene, const bool *gone)
{
    bool original_gone = false;
    size_t kept = 0;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        original_gone |= gone[i] && !scene->meshes[i].instance;
        if (gone[i])
            mesh_clear(&scene->meshes[i]);
        else
            scene->meshes[kept++] = scene->meshes[i];
    }
    scene->mesh_count = kept;
    /* An instance does not say which mesh it is a copy of, so any might have lost its original. */
    for (size_t i = 0; original_gone && i < kept; i++)
        scene->meshes[i].instance = false;
}

void scene_remove_animations(xm_scene *scene, const bool *gone)
{
    size_t kept = 0;
    for (size_t i = 0; i < scene->animation_count; i++) {
        if (!gone || gone[i])
            animation_clear(&scene->animations[i]);
        else
            scene->animations[kept++] = scene->animations[i];
    }
    if (kept == 0 && scene->animation_count > 0)
        scene->ticks_per_second = 0;
    scene->animation_count = kept;
}

static void renumber(uint32_t *frame, const uint32_t *numbers)
{
    if (*frame == XM_NONE)
        return;
    assert(numbers[*frame] != XM_NONE);
    *frame = numbers[*frame];
}

/* Returns whether that took the animation's last track. */
static bool renumber_tracks(xm_animation *animation, const uint32_t *numbers)
{
    const size_t count = animation->track_count;
    animation->track_count = 0;
    for (size_t i = 0; i < count; i++) {
        xm_track *track = &animation->tracks[i];
        if (track->frame != XM_NONE && numbers[track->frame] == XM_NONE) {
            track_clear(track);
            continue;
        }
        renumber(&track->frame, numbers);
        animation->tracks[animation->track_count++] = *track;
    }
    return count > 0 && animation->track_count == 0;
}

static void remove_frames(xm_scene *scene, const bool *gone, uint32_t *numbers, bool *emptied)
{
    uint32_t kept = 0;
    for (size_t i = 0; i < scene->frame_count; i++) {
        numbers[i] = gone[i] ? XM_NONE : kept;
        if (gone[i]) {
            frame_clear(&scene->frames[i]);
            continue;
        }
        renumber(&scene->frames[i].parent, numbers);
        scene->frames[kept++] = scene->frames[i];
    }
    scene->frame_count = kept;
    for (size_t m = 0; m < scene->mesh_count; m++) {
        renumber(&scene->meshes[m].frame, numbers);
        for (size_t i = 0; i < scene->meshes[m].bone_count; i++)
            renumber(&scene->meshes[m].bones[i].frame, numbers);
    }
    for (size_t i = 0; i < scene->animation_count; i++)
        emptied[i] = renumber_tracks(&scene->animations[i], numbers);
    scene_remove_animations(scene, emptied);
}

bool scene_remove_frames(xm_scene *scene, const bool *gone)
{
    uint32_t *numbers = array_new(scene->frame_count, sizeof *numbers);
    bool *emptied = array_zeroed(scene->animation_count, sizeof *emptied);
    const bool ok = numbers && emptied;
    if (ok)
        remove_frames(scene, gone, numbers, emptied);
    free(numbers);
    free(emptied);
    return ok;
}

bool scene_remove_idle_frames(xm_scene *scene, const bool *candidates)
{
    frame_role *roles = find_frame_roles(scene);
    bool *gone = array_copy(candidates, scene->frame_count, sizeof *gone);
    bool ok = roles && gone;
    for (size_t i = 0; ok && i < scene->mesh_count; i++)
        if (scene->meshes[i].frame != XM_NONE)
            gone[scene->meshes[i].frame] = false;
    for (size_t i = scene->frame_count; ok && i-- > 0;) {
        const xm_frame *frame = &scene->frames[i];
        if (roles[i].bone || roles[i].animated || frame->objects.count > 0)
            gone[i] = false;
        if (!gone[i] && frame->parent != XM_NONE)
            gone[frame->parent] = false;
    }
    ok = ok && scene_remove_frames(scene, gone);
    free(roles);
    free(gone);
    return ok;
}

void objects_remove(xm_objects *objects, size_t index)
{
    assert(index < objects->count);
    object_clear(&objects->items[index]);
    objects->count--;
    memmove(objects->items + index, objects->items + index + 1,
            (objects->count - index) * sizeof *objects->items);
}

static bool *find_used_materials(const xm_scene *scene)
{
    bool *used = array_zeroed(scene->material_count, sizeof *used);
    for (size_t m = 0; used && m < scene->mesh_count; m++)
        for (size_t i = 0; i < scene->meshes[m].material_count; i++)
            used[scene->meshes[m].materials[i]] = true;
    return used;
}

bool inventory_take(inventory *before, const xm_scene *scene)
{
    *before = (inventory){.materials = find_used_materials(scene)};
    bool ok = before->materials != NULL;
    for (xm_kind kind = XM_KIND_MESH; kind <= XM_KIND_ANIMATION; kind++) {
        for (size_t i = 0; ok && i < part_count(scene, kind); i++) {
            const char *name = *part_name(scene, kind, i);
            ok = !name || name_map_set(&before->names, name, 0);
        }
    }
    for (reference file = references_of_scene(scene); ok && reference_next(&file);)
        ok = name_map_set(&before->textures, *file.written, 0);
    return ok;
}

void inventory_free(inventory *before)
{
    name_map_free(&before->names);
    name_map_free(&before->textures);
    free(before->materials);
}

static bool sweep_materials(xm_scene *scene, const bool *was_used)
{
    bool *used = find_used_materials(scene);
    uint32_t *numbers = array_zeroed(scene->material_count, sizeof *numbers);
    const bool ok = used && numbers;
    if (ok) {
        uint32_t kept = 0;
        for (size_t i = 0; i < scene->material_count; i++) {
            numbers[i] = kept;
            if (was_used[i] && !used[i])
                material_clear(&scene->materials[i]);
            else
                scene->materials[kept++] = scene->materials[i];
        }
        scene->material_count = kept;
        for (size_t m = 0; m < scene->mesh_count; m++)
            for (size_t i = 0; i < scene->meshes[m].material_count; i++)
                scene->meshes[m].materials[i] = numbers[scene->meshes[m].materials[i]];
    }
    free(used);
    free(numbers);
    return ok;
}

typedef struct name_change {
    const name_map *before, *after;
} name_change;

static bool has_gone(const name_change *change, const char *name)
{
    return name_map_get(change->before, name) != XM_NONE &&
           name_map_get(change->after, name) == XM_NONE;
}

static void sweep_images(xm_scene *scene, const name_change *textures)
{
    size_t kept = 0;
    for (size_t i = 0; i < scene->image_count; i++) {
        if (has_gone(textures, scene->images[i].name)) {
            free(scene->images[i].name);
            free(scene->images[i].bytes);
        } else {
            scene->images[kept++] = scene->images[i];
        }
    }
    scene->image_count = kept;
}

static bool sweep_references(xm_objects *objects, const void *names)
{
    size_t kept = 0;
    for (size_t i = 0; i < objects->count; i++) {
        xm_object *object = &objects->items[i];
        if (!object->type && has_gone(names, object->name))
            object_clear(object);
        else
            objects->items[kept++] = *object;
    }
    objects->count = kept;
    return true;
}

bool scene_sweep(xm_scene *scene, const inventory *before)
{
    if (!sweep_materials(scene, before->materials))
        return false;
    inventory after;
    const bool ok = inventory_take(&after, scene);
    if (ok) {
        sweep_images(scene, &(name_change){&before->textures, &after.textures});
        scene_visit_objects(scene, sweep_references, &(name_change){&before->names, &after.names});
    }
    inventory_free(&after);
    return ok;
}
