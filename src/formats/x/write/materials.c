#include "formats/x/write/materials.h"

#include "base/array.h"
#include "base/text.h"

#include <string.h>

/* Leaves most of Wine's top level to the frames. */
enum { MAX_SHARED_SLOTS = 100 };

/* ---- Lists ---------------------------------------------------------------------------------- */

/* `slots` gives the place of each material among the list's `count` different ones. */
static bool merge_repeats(x_material_list *list, const xm_mesh *mesh, const uint32_t *slots)
{
    list->owned = array_new(list->count + mesh->triangle_count, sizeof *list->owned);
    if (!list->owned)
        return false;
    uint32_t *materials = list->owned, *subsets = list->owned + list->count;
    for (size_t i = 0; i < mesh->material_count; i++)
        materials[slots[mesh->materials[i]]] = mesh->materials[i];
    for (size_t i = 0; i < mesh->triangle_count; i++)
        subsets[i] = slots[mesh->materials[mesh->subsets[i]]];
    list->materials = materials;
    list->subsets = subsets;
    return true;
}

/* `slots` holds XM_NONE for each of the scene's materials, before and after. */
static bool make_list(x_material_list *list, const xm_mesh *mesh, uint32_t *slots)
{
    *list = (x_material_list){.materials = mesh->materials, .subsets = mesh->subsets};
    if (mesh->triangle_count == 0)
        return true;
    for (size_t i = 0; i < mesh->material_count; i++)
        if (slots[mesh->materials[i]] == XM_NONE)
            slots[mesh->materials[i]] = (uint32_t)list->count++;
    const bool ok = list->count == mesh->material_count || merge_repeats(list, mesh, slots);
    for (size_t i = 0; i < mesh->material_count; i++)
        slots[mesh->materials[i]] = XM_NONE;
    return ok;
}

static bool make_lists(x_materials *materials, const xm_scene *scene)
{
    uint32_t *slots = array_new(scene->material_count, sizeof *slots);
    bool ok = slots != NULL;
    if (ok)
        memset(slots, 0xFF, scene->material_count * sizeof *slots);
    for (size_t i = 0; ok && i < scene->mesh_count; i++)
        ok = make_list(&materials->lists[i], &scene->meshes[i], slots);
    free(slots);
    return ok;
}

static void count_uses(x_materials *materials, const xm_scene *scene)
{
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const x_material_list *list = &materials->lists[i];
        for (size_t slot = 0; slot < list->count; slot++) {
            x_material_use *use = &materials->uses[list->materials[slot]];
            use->count++;
            use->stored_count += !scene->meshes[i].instance;
            use->first_count += slot == 0;
            use->referable = true;
        }
    }
}

/* ---- Names ---------------------------------------------------------------------------------- */

/* OpenSceneGraph takes every inline material for a reference to a top-level one of this name. */
static bool is_named_like_its_type(const xm_material *material)
{
    return material->name && strcmp(material->name, "Material") == 0;
}

static bool count_name(name_map *counts, const char *name)
{
    return !name || name_map_set(counts, name, name_map_get(counts, name) == XM_NONE ? 1 : 2);
}

static bool is_spare(const x_material_use *use, const xm_material *material)
{
    return use->count == 0 && !material->placeholder;
}

/* Irrlicht gives up on a file at a top-level material with no name. */
static bool name_spares(x_material_use *uses, const xm_scene *scene, const name_map *taken,
                        const name_map *added_frames)
{
    size_t number = 0;
    for (size_t i = 0; i < scene->material_count; i++) {
        const xm_material *material = &scene->materials[i];
        const bool named = material->name && *material->name && !is_named_like_its_type(material);
        if (!is_spare(&uses[i], material) || named)
            continue;
        do {
            free(uses[i].made_name);
            uses[i].made_name = text_format("unused_%zu", ++number);
            if (!uses[i].made_name)
                return false;
        } while (name_map_get(taken, uses[i].made_name) != XM_NONE ||
                 name_map_get(added_frames, uses[i].made_name) != XM_NONE);
    }
    return true;
}

/* A .X scene keeps its names, and a reference needs one that nothing else has. */
static bool judge_names(x_material_use *uses, const xm_scene *scene, const name_map *added_frames)
{
    name_map counts = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < scene->frame_count; i++)
        ok = count_name(&counts, scene->frames[i].name);
    for (size_t i = 0; ok && i < scene->material_count; i++)
        ok = count_name(&counts, scene->materials[i].name);
    for (size_t i = 0; ok && i < scene->material_count; i++) {
        const char *name = scene->materials[i].name;
        uses[i].referable &= name && *name && name_map_get(&counts, name) == 1 &&
                             name_map_get(added_frames, name) == XM_NONE;
    }
    ok = ok && name_spares(uses, scene, &counts, added_frames);
    name_map_free(&counts);
    return ok;
}

/* ---- Placing -------------------------------------------------------------------------------- */

static void raise_one(x_materials *materials, size_t index)
{
    if (materials->uses[index].at_top)
        return;
    materials->uses[index].at_top = true;
    materials->top[materials->top_count++] = (uint32_t)index;
}

static void raise_list(x_materials *materials, x_material_list *list)
{
    for (size_t slot = 0; slot < list->count; slot++)
        raise_one(materials, list->materials[slot]);
    list->by_reference = true;
}

/* What the materials of one list are like. */
typedef struct list_traits {
    bool referable; /* all of them */
    bool in_place;  /* each is, or would become, the top-level material of its own number */
    size_t most_uses, most_stored, inline_count;
} list_traits;

static list_traits traits_of(const x_materials *materials, const x_material_list *list)
{
    list_traits traits = {.referable = list->count > 0, .in_place = true};
    for (size_t slot = 0; slot < list->count; slot++) {
        const x_material_use *use = &materials->uses[list->materials[slot]];
        traits.referable &= use->referable;
        if (slot < materials->top_count)
            traits.in_place &= materials->top[slot] == list->materials[slot];
        traits.most_uses = MAX_OF(traits.most_uses, use->count);
        traits.most_stored = MAX_OF(traits.most_stored, use->stored_count);
        traits.inline_count += !use->at_top;
    }
    return traits;
}

/* The lists that assimp reads rightly all start alike, so the commonest start is chosen. */
static void raise_in_place(x_materials *materials)
{
    size_t most_lists = 0, first = 0;
    for (size_t i = 0; i < materials->list_count; i++) {
        const x_material_list *list = &materials->lists[i];
        const x_material_use *use = list->count > 0 ? &materials->uses[list->materials[0]] : NULL;
        if (use && use->referable && use->first_count > most_lists) {
            most_lists = use->first_count;
            first = list->materials[0];
        }
    }
    for (size_t i = 0; i < materials->list_count; i++) {
        x_material_list *list = &materials->lists[i];
        const list_traits traits = traits_of(materials, list);
        if (traits.referable && traits.in_place && traits.most_uses > 1 &&
            list->materials[0] == first && list->count <= MAX_SHARED_SLOTS)
            raise_list(materials, list);
    }
}

static x_material_use *leader_of(x_material_use *uses, uint32_t index)
{
    while (uses[index].group != index) {
        uses[index].group = uses[uses[index].group].group;
        index = uses[index].group;
    }
    return &uses[index];
}

/* A copy of a material from .X has its name, which a reference would then no longer settle. So
 * materials that lists tie together go to the top only if all of them can. */
static void tie_groups(x_materials *materials)
{
    x_material_use *uses = materials->uses;
    for (uint32_t i = 0; i < materials->count; i++)
        uses[i].group = i;
    for (size_t i = 0; i < materials->list_count; i++) {
        const x_material_list *list = &materials->lists[i];
        for (size_t slot = 1; slot < list->count; slot++) {
            x_material_use *first = leader_of(uses, list->materials[0]);
            x_material_use *other = leader_of(uses, list->materials[slot]);
            first->referable &= other->referable;
            other->group = first->group;
        }
    }
    for (uint32_t i = 0; i < materials->count; i++)
        uses[i].referable = leader_of(uses, i)->referable;
}

static void place_lists(x_materials *materials, bool from_x)
{
    if (from_x)
        tie_groups(materials);
    materials->top_count = 0;
    for (size_t i = 0; i < materials->count; i++)
        materials->uses[i].at_top = false;
    for (size_t i = 0; i < materials->list_count; i++)
        materials->lists[i].by_reference = false;

    raise_in_place(materials);
    for (size_t i = 0; from_x && i < materials->list_count; i++) {
        const list_traits traits = traits_of(materials, &materials->lists[i]);
        if (traits.referable && traits.most_stored > 1)
            raise_list(materials, &materials->lists[i]);
    }
}

static bool any_inline(const x_materials *materials)
{
    for (size_t i = 0; i < materials->list_count; i++)
        if (materials->lists[i].count > 0 && !materials->lists[i].by_reference)
            return true;
    return false;
}

bool x_materials_place(x_materials *materials, const xm_scene *scene, bool from_x,
                       const name_map *added_frames)
{
    *materials = (x_materials){.uses = array_zeroed(scene->material_count, sizeof(x_material_use)),
                               .lists = array_zeroed(scene->mesh_count, sizeof(x_material_list)),
                               .top = array_new(scene->material_count, sizeof(uint32_t))};
    if (!materials->uses || !materials->lists || !materials->top)
        return false;
    materials->count = scene->material_count;
    materials->list_count = scene->mesh_count;
    if (!make_lists(materials, scene))
        return false;
    count_uses(materials, scene);
    if (from_x && !judge_names(materials->uses, scene, added_frames))
        return false;

    place_lists(materials, from_x);
    if (any_inline(materials)) {
        for (size_t i = 0; i < scene->material_count; i++)
            materials->uses[i].referable &= !is_named_like_its_type(&scene->materials[i]);
        place_lists(materials, from_x);
    }
    for (size_t i = 0; from_x && i < scene->material_count; i++)
        if (is_spare(&materials->uses[i], &scene->materials[i]))
            raise_one(materials, i);
    return true;
}

void x_materials_raise(x_materials *materials, size_t limit)
{
    for (size_t i = 0; i < materials->list_count; i++) {
        const list_traits traits = traits_of(materials, &materials->lists[i]);
        if (traits.referable && materials->top_count + traits.inline_count <= limit)
            raise_list(materials, &materials->lists[i]);
    }
}

void x_materials_free(x_materials *materials)
{
    for (size_t i = 0; i < materials->count; i++)
        free(materials->uses[i].made_name);
    for (size_t i = 0; i < materials->list_count; i++)
        free(materials->lists[i].owned);
    free(materials->uses);
    free(materials->lists);
    free(materials->top);
}
