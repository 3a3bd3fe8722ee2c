/* xm_add: one scene into another. A copy is made to fit, and its parts are then moved over. */
#include "base/name_tally.h"
#include "passes/edit/clips.h"
#include "passes/edit/names.h"
#include "passes/motion.h"
#include "scene/images.h"
#include "scene/references.h"
#include "scene/scene.h"
#include "scene/unique_names.h"

#include <string.h>

/* ---- Names ---------------------------------------------------------------------------------- */

static bool reserve_names(unique_names *names, const xm_scene *scene, xm_kind kind)
{
    for (size_t i = 0; i < part_count(scene, kind); i++)
        if (*part_name(scene, kind, i) && !unique_names_reserve(names, *part_name(scene, kind, i)))
            return false;
    return true;
}

static bool avoid_names(xm_scene *added, const xm_scene *scene, xm_kind kind, renamings *changes,
                        name_tally *renamed)
{
    unique_names in_scene = {0}, in_either = {0};
    bool ok = reserve_names(&in_scene, scene, kind) && reserve_names(&in_either, scene, kind) &&
              reserve_names(&in_either, added, kind);
    for (size_t i = 0; ok && i < part_count(added, kind); i++) {
        char **slot = part_name(added, kind, i);
        if (!*slot || !**slot || !unique_names_has(&in_scene, *slot))
            continue;
        char *name = unique_names_make(&in_either, *slot);
        ok = name && renamings_add(changes, *slot, name) && text_assign(slot, name);
        if (ok && kind == XM_KIND_MATERIAL)
            added->materials[i].copy_suffix_length = 0;
        if (ok)
            name_tally_add(renamed, NOWHERE, name);
        free(name);
    }
    unique_names_free(&in_scene);
    unique_names_free(&in_either);
    return ok;
}

/* Frames come first, since a reference by a name that several parts share means the frame. */
static bool make_names_unique(xm_scene *added, const xm_scene *scene, xm_report *report)
{
    static const xm_kind kinds[] = {XM_KIND_FRAME, XM_KIND_MESH, XM_KIND_MATERIAL,
                                    XM_KIND_ANIMATION};
    renamings changes = {0};
    name_tally renamed = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(kinds); i++)
        ok = avoid_names(added, scene, kinds[i], &changes, &renamed);
    ok = ok && scene_rename_references(added, &changes);
    renamings_free(&changes);
    if (ok && renamed.count > 0)
        report_note(report, IN_FILE(added->path), "numbered %zu name%s that the scene had: %s",
                    renamed.count, text_plural(renamed.count), renamed.text);
    return ok;
}

/* ---- Templates and images ------------------------------------------------------------------- */

static bool same_members(const xm_template *a, const xm_template *b)
{
    bool same = a->member_count == b->member_count;
    for (size_t i = 0; same && i < a->member_count; i++) {
        const xm_member *one = &a->members[i], *other = &b->members[i];
        same = text_equal_nocase(one->type, other->type) &&
               one->dimension_count == other->dimension_count;
        for (size_t d = 0; same && d < one->dimension_count; d++)
            same = strcmp(one->dimensions[d], other->dimensions[d]) == 0;
    }
    return same;
}

static const xm_template *find_template(const xm_scene *scene, const char *name)
{
    for (size_t i = 0; i < scene->template_count; i++)
        if (text_equal_nocase(scene->templates[i].name, name))
            return &scene->templates[i];
    return NULL;
}

static bool share_templates(xm_scene *added, const xm_scene *scene, xm_report *report)
{
    for (size_t i = 0; i < added->template_count; i++) {
        const xm_template *known = find_template(scene, added->templates[i].name);
        if (known && !same_members(known, &added->templates[i]))
            return report_error(report, IN_FILE(added->path),
                                "cannot add this model: its template '%s' has other members than "
                                "the scene's",
                                known->name);
    }
    size_t kept = 0;
    for (size_t i = 0; i < added->template_count; i++) {
        if (find_template(scene, added->templates[i].name))
            template_clear(&added->templates[i]);
        else
            added->templates[kept++] = added->templates[i];
    }
    added->template_count = kept;
    return true;
}

static bool move_image(xm_scene *scene, xm_image *picture, renamings *changes)
{
    const xm_image *known = scene_find_image(scene, picture->name);
    if (known && known->size == picture->size &&
        memcmp(known->bytes, picture->bytes, known->size) == 0)
        return true;
    const char *dot = strrchr(picture->name, '.');
    const char *name =
        scene_add_image(scene, picture->name, dot ? dot : "", picture->bytes, picture->size);
    picture->bytes = NULL;
    return name && renamings_add(changes, picture->name, name);
}

static bool move_images(xm_scene *scene, xm_scene *added)
{
    renamings changes = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < added->image_count; i++)
        ok = move_image(scene, &added->images[i], &changes);
    for (reference file = references_of_scene(added); ok && reference_next(&file);) {
        const char *name = *file.found ? NULL : renamings_get(&changes, *file.written);
        ok = !name || text_assign(file.written, name);
    }
    renamings_free(&changes);
    return ok;
}

/* ---- Moving the parts ----------------------------------------------------------------------- */

static void shift_frame(uint32_t *frame, const xm_scene *scene)
{
    if (*frame != XM_NONE)
        *frame += (uint32_t)scene->frame_count;
}

static void shift_indices(xm_scene *added, const xm_scene *scene)
{
    for (size_t i = 0; i < added->frame_count; i++)
        shift_frame(&added->frames[i].parent, scene);
    for (size_t m = 0; m < added->mesh_count; m++) {
        xm_mesh *mesh = &added->meshes[m];
        shift_frame(&mesh->frame, scene);
        for (size_t i = 0; i < mesh->bone_count; i++)
            shift_frame(&mesh->bones[i].frame, scene);
        for (size_t i = 0; i < mesh->material_count; i++)
            mesh->materials[i] += (uint32_t)scene->material_count;
    }
    for (size_t a = 0; a < added->animation_count; a++)
        for (size_t i = 0; i < added->animations[a].track_count; i++)
            shift_frame(&added->animations[a].tracks[i].frame, scene);
}

/* Returns the list with the others behind its own, and leaves their count 0. Without the memory it
 * returns the list as it was, and clears `ok`. */
static void *appended(void *items, size_t *count, const void *others, size_t *other_count,
                      size_t item_size, bool *ok)
{
    if (!*ok || *other_count == 0)
        return items;
    char *all = realloc(items, (*count + *other_count) * item_size);
    *ok = all != NULL;
    if (!all)
        return items;
    memcpy(all + *count * item_size, others, *other_count * item_size);
    *count += *other_count;
    *other_count = 0;
    return all;
}

#define APPEND(items, count)                                                                       \
    (scene->items = appended(scene->items, &scene->count, added->items, &added->count,             \
                             sizeof *scene->items, &ok))

/* Each part comes after those that it points to, so the scene is valid wherever this stops. */
static bool move_parts(xm_scene *scene, xm_scene *added)
{
    bool ok = true;
    shift_indices(added, scene);
    APPEND(templates, template_count);
    APPEND(frames, frame_count);
    APPEND(materials, material_count);
    APPEND(meshes, mesh_count);
    APPEND(objects.items, objects.count);
    APPEND(libraries, library_count);
    APPEND(searched, searched_count);
    return ok && scene_take_animations(scene, added);
}

static bool add(xm_scene *scene, xm_scene *added, xm_report *report)
{
    const vector apart = vector_sub(scene_origin(added), scene_origin(scene));
    if (vector_length(apart) > 0 && !scene_shift(added, apart, report))
        return false;
    if (!share_templates(added, scene, report))
        return false;
    if (!make_names_unique(added, scene, report) || !move_images(scene, added))
        return report_no_memory(report);
    if (!move_parts(scene, added) || !scene_bind_names(scene))
        return report_no_memory(report);
    return true;
}

bool xm_add(xm_scene *scene, const xm_scene *other, xm_report *report)
{
    xm_scene *added = xm_copy(other, report);
    const bool ok = added && add(scene, added, report);
    xm_free(added);
    return ok;
}
