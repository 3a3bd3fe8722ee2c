/* xm_keep and xm_drop: patterns choose parts, and each kind of part goes in its own way. */
#include "base/report.h"
#include "passes/edit.h"
#include "passes/edit/bake.h"
#include "passes/edit/drop_frames.h"
#include "passes/edit/names.h"
#include "passes/edit/pattern.h"
#include "passes/edit/removal.h"
#include "passes/streams.h"
#include "scene/matrix.h"
#include "scene/references.h"
#include "scene/scene.h"

#include <assert.h>

typedef struct selection {
    xm_kind kind;
    const char *const *patterns;
    size_t count;
    bool keeps; /* what matches stays */
} selection;

/* ---- Meshes and their materials ------------------------------------------------------------- */

/* The frames that did nothing but hold them go too. */
static bool drop_meshes(xm_scene *scene, const bool *gone)
{
    bool *holders = array_zeroed(scene->frame_count, sizeof *holders);
    if (!holders)
        return false;
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (gone[i] && scene->meshes[i].frame != XM_NONE)
            holders[scene->meshes[i].frame] = true;
    scene_remove_meshes(scene, gone);
    const bool ok = scene_remove_idle_frames(scene, holders);
    free(holders);
    return ok;
}

/* No triangle may be left in a material that goes. */
static void drop_subsets(xm_mesh *mesh, const bool *gone, uint32_t *numbers)
{
    uint32_t kept = 0;
    for (size_t i = 0; i < mesh->material_count; i++) {
        numbers[i] = kept;
        if (!gone[mesh->materials[i]])
            mesh->materials[kept++] = mesh->materials[i];
    }
    mesh->material_count = kept;
    for (size_t i = 0; i < mesh->triangle_count; i++)
        mesh->subsets[i] = numbers[mesh->subsets[i]];
}

static bool drop_triangles(xm_mesh *mesh, void *context)
{
    const bool *gone = context;
    uint32_t *kept = array_new(MAX_OF(mesh->triangle_count, mesh->material_count), sizeof *kept);
    if (!kept)
        return false;
    size_t count = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        if (!gone[mesh->materials[mesh->subsets[i]]])
            kept[count++] = i;
    bool ok = true;
    if (count < mesh->triangle_count)
        ok = mesh_pick_triangles(mesh, kept, count) && mesh_compact(mesh, NULL);
    if (ok)
        drop_subsets(mesh, gone, kept);
    free(kept);
    return ok;
}

static bool has_only(const xm_mesh *mesh, const bool *materials)
{
    for (size_t i = 0; i < mesh->triangle_count; i++)
        if (!materials[mesh->materials[mesh->subsets[i]]])
            return false;
    return mesh->triangle_count > 0;
}

static bool drop_materials(xm_scene *scene, bool *gone, xm_report *report)
{
    bool *emptied = array_new(scene->mesh_count, sizeof *emptied);
    for (size_t i = 0; emptied && i < scene->mesh_count; i++)
        emptied[i] = has_only(&scene->meshes[i], gone);
    const bool ok = emptied && drop_meshes(scene, emptied);
    free(emptied);
    if (!ok)
        return report_no_memory(report);
    return edit_each_mesh(scene, 1, drop_triangles, gone, report);
}

/* The first material becomes the plain one, and the sweep takes the others. */
static void drop_all_materials(xm_scene *scene)
{
    if (scene->material_count == 0)
        return;
    material_clear(scene->materials);
    scene->materials[0] = material_default();
    scene->materials[0].placeholder = true;
    for (size_t m = 0; m < scene->mesh_count; m++) {
        xm_mesh *mesh = &scene->meshes[m];
        mesh->material_count = MIN_OF(mesh->material_count, 1);
        if (mesh->material_count > 0)
            mesh->materials[0] = 0;
        for (size_t i = 0; i < mesh->triangle_count; i++)
            mesh->subsets[i] = 0;
    }
}

/* ---- What meshes and materials have --------------------------------------------------------- */

/* Wider texture coordinates hold other things, such as the weights of terrain layers. */
static void drop_attribute(xm_mesh *mesh, xm_kind kind)
{
    assert(kind == XM_KIND_UVS || kind == XM_KIND_COLORS);
    if (kind == XM_KIND_UVS) {
        free(mesh->uvs);
        mesh->uvs = NULL;
    } else {
        free(mesh->colors);
        mesh->colors = NULL;
    }
    size_t kept = 0;
    for (size_t i = 0; i < mesh->stream_count; i++) {
        const xm_stream stream = mesh->streams[i];
        const bool holds_uvs = stream.usage == XM_USAGE_TEXCOORD && stream.type == XM_FLOAT2;
        if (kind == XM_KIND_UVS ? holds_uvs : stream.usage == XM_USAGE_COLOR)
            free(stream.words);
        else
            mesh->streams[kept++] = stream;
    }
    mesh->stream_count = kept;
}

static bool drop_skins(xm_scene *scene, const bool *chosen, xm_report *report)
{
    xm_matrix *world = matrices_at_rest(scene);
    if (!world)
        return report_no_memory(report);
    bool ok = true;
    for (size_t i = 0; ok && i < scene->mesh_count; i++)
        ok = !chosen[i] || mesh_unskin(scene, &scene->meshes[i], world, report);
    free(world);
    return ok;
}

static bool drop_effects(xm_objects *objects, const void *unused)
{
    (void)unused;
    for (size_t i = objects->count; i-- > 0;)
        if (objects->items[i].type && text_equal_nocase(objects->items[i].type, "EffectInstance"))
            objects_remove(objects, i);
    return true;
}

/* ---- Textures ------------------------------------------------------------------------------- */

static bool texture_matches(const reference *file, const char *text)
{
    const name_pattern wanted = pattern_for(XM_KIND_TEXTURE, text);
    const char *path = *file->written, *name = written_name(path);
    return file->kind != REFERENCE_EFFECT && (pattern_matches(wanted, path, strlen(path)) ||
                                              pattern_matches(wanted, name, strlen(name)));
}

static bool texture_goes(const reference *file, const selection *choice)
{
    bool matches = choice->count == 0 && !choice->keeps;
    for (size_t i = 0; !matches && i < choice->count; i++)
        matches = texture_matches(file, choice->patterns[i]);
    return file->kind != REFERENCE_EFFECT && matches != choice->keeps;
}

static void drop_effect_texture(const reference *file)
{
    const xm_objects *effects = &file->material->objects;
    for (size_t e = 0; e < effects->count; e++) {
        xm_objects *parameters = &effects->items[e].children;
        for (size_t i = 0; i < parameters->count; i++) {
            if (&parameters->items[i].path == file->found) {
                objects_remove(parameters, i);
                return;
            }
        }
    }
}

/* A layer's weights go by its number, so a material has all of its layers or none. */
static void drop_texture(const reference *file)
{
    xm_material *material = file->material;
    if (file->kind == REFERENCE_EFFECT_TEXTURE) {
        drop_effect_texture(file);
    } else if (file->kind == REFERENCE_LAYER) {
        for (; material->layer_count > 0; material->layer_count--) {
            text_assign(&material->layers[material->layer_count - 1].texture, NULL);
            text_assign(&material->layers[material->layer_count - 1].texture_path, NULL);
        }
    } else {
        text_assign(file->written, NULL);
        text_assign(file->found, NULL);
    }
}

static void drop_textures(xm_scene *scene, const selection *choice, xm_report *report)
{
    for (size_t i = 0; i < choice->count; i++) {
        bool matched = false;
        for (reference file = references_of_scene(scene); !matched && reference_next(&file);)
            matched = texture_matches(&file, choice->patterns[i]);
        if (!matched)
            report_no_match(scene, XM_KIND_TEXTURE, choice->patterns[i], XM_WARNING, report);
    }
    for (size_t i = 0; i < scene->material_count; i++) {
        for (reference file = references_of_material(scene, i); reference_next(&file);) {
            if (!texture_goes(&file, choice))
                continue;
            drop_texture(&file);
            file = references_of_material(scene, i);
        }
    }
}

/* ---- Choosing ------------------------------------------------------------------------------- */

/* The kind of part whose names the patterns match. */
static xm_kind named_kind(xm_kind kind)
{
    if (kind <= XM_KIND_ANIMATION)
        return kind;
    return kind == XM_KIND_EFFECTS ? XM_KIND_MATERIAL : XM_KIND_MESH;
}

/* A new array with a flag for each part: whether a pattern matches it, or none was given. */
static bool *match_parts(const xm_scene *scene, const selection *choice, xm_report *report)
{
    const xm_kind kind = named_kind(choice->kind);
    const size_t count = part_count(scene, kind);
    bool *chosen = array_new(count, sizeof *chosen);
    if (!chosen)
        return NULL;
    for (size_t i = 0; i < count; i++)
        chosen[i] = choice->count == 0 && !choice->keeps;
    for (size_t p = 0; p < choice->count; p++) {
        const name_pattern wanted = pattern_for(kind, choice->patterns[p]);
        bool matched = false;
        for (size_t i = 0; i < count; i++) {
            const char *name = part_label(scene, kind, i);
            if (pattern_matches(wanted, name, strlen(name)) ||
                pattern_matches(wanted, name, part_stem_length(scene, kind, i)))
                matched = chosen[i] = true;
        }
        if (!matched)
            report_no_match(scene, kind, wanted.text, XM_WARNING, report);
    }
    return chosen;
}

static bool drop_chosen(xm_scene *scene, const selection *choice, bool *chosen, inventory *before,
                        xm_report *report)
{
    const bool all = choice->count == 0 && !choice->keeps;
    if (choice->kind == XM_KIND_FRAME && choice->keeps)
        return scene_keep_frames(scene, chosen, report);
    const size_t count = part_count(scene, named_kind(choice->kind));
    for (size_t i = 0; choice->keeps && i < count; i++)
        chosen[i] = !chosen[i];
    switch (choice->kind) {
    case XM_KIND_MESH:
        if (!drop_meshes(scene, chosen))
            return report_no_memory(report);
        return true;
    case XM_KIND_FRAME:
        return all ? scene_drop_all_frames(scene, report)
                   : scene_drop_frames(scene, chosen, report);
    case XM_KIND_MATERIAL:
        /* The sweep then takes them even if no mesh used them. */
        for (size_t i = 0; i < count; i++)
            before->materials[i] |= chosen[i];
        if (!all)
            return drop_materials(scene, chosen, report);
        drop_all_materials(scene);
        return true;
    case XM_KIND_ANIMATION:
        scene_remove_animations(scene, chosen);
        return true;
    case XM_KIND_SKIN:
        return drop_skins(scene, chosen, report);
    case XM_KIND_EFFECTS:
        for (size_t i = 0; i < count; i++)
            if (chosen[i])
                drop_effects(&scene->materials[i].objects, NULL);
        return !all || scene_visit_objects(scene, drop_effects, NULL);
    default:
        for (size_t i = 0; i < count; i++)
            if (chosen[i])
                drop_attribute(&scene->meshes[i], choice->kind);
        return true;
    }
}

static bool drop_parts(xm_scene *scene, const selection *choice, inventory *before,
                       xm_report *report)
{
    if (choice->kind == XM_KIND_TEXTURE) {
        drop_textures(scene, choice, report);
        return true;
    }
    bool *chosen = match_parts(scene, choice, report);
    if (!chosen)
        return report_no_memory(report);
    const bool ok = drop_chosen(scene, choice, chosen, before, report);
    free(chosen);
    return ok;
}

static bool apply_selection(xm_scene *scene, const selection *choice, xm_report *report)
{
    inventory before;
    bool ok = inventory_take(&before, scene) ? drop_parts(scene, choice, &before, report)
                                             : report_no_memory(report);
    if (ok && !scene_sweep(scene, &before))
        ok = report_no_memory(report);
    inventory_free(&before);
    return ok;
}

bool xm_keep(xm_scene *scene, xm_kind kind, const char *const *patterns, size_t count,
             xm_report *report)
{
    if ((unsigned)kind > XM_KIND_TEXTURE)
        return report_error(report, NOWHERE, "only parts that have names can be kept");
    return apply_selection(scene, &(selection){kind, patterns, count, .keeps = true}, report);
}

bool xm_drop(xm_scene *scene, xm_kind kind, const char *pattern, xm_report *report)
{
    if ((unsigned)kind > XM_KIND_EFFECTS)
        return report_error(report, NOWHERE, "unknown kind of part to drop");
    return apply_selection(scene, &(selection){kind, &pattern, .count = pattern != NULL}, report);
}
