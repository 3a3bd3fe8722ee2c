#include "formats/x/write/materials.h"

#include "base/array.h"
#include "base/text.h"

/* Leaves most of Wine's top level to the frames. */
enum { MAX_SHARED_SLOTS = 100 };

static void count_uses(x_material_use *uses, const xm_scene *scene)
{
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const xm_mesh *mesh = &scene->meshes[i];
        for (uint32_t slot = 0; mesh->triangle_count > 0 && slot < mesh->material_count; slot++) {
            x_material_use *use = &uses[mesh->materials[slot]];
            use->slot = use->count == 0 || use->slot == slot ? slot : XM_NONE;
            use->count++;
            use->stored_count += !mesh->instance;
            use->referable = true;
        }
    }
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
        if (!is_spare(&uses[i], material) || (material->name && *material->name))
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

static void raise_one(x_materials *materials, size_t index)
{
    materials->uses[index].at_top = true;
    materials->top[materials->top_count++] = (uint32_t)index;
}

/* For each slot from the first, the most used of the shared materials that are always in it. */
static void raise_by_slot(x_materials *materials, const xm_scene *scene)
{
    size_t best[MAX_SHARED_SLOTS], most_uses[MAX_SHARED_SLOTS] = {0};
    for (size_t i = 0; i < scene->material_count; i++) {
        const x_material_use *use = &materials->uses[i];
        if (use->referable && use->count > 1 && use->slot < MAX_SHARED_SLOTS &&
            use->count > most_uses[use->slot]) {
            best[use->slot] = i;
            most_uses[use->slot] = use->count;
        }
    }
    for (size_t slot = 0; slot < MAX_SHARED_SLOTS && most_uses[slot] > 0; slot++)
        raise_one(materials, best[slot]);
}

bool x_materials_place(x_materials *materials, const xm_scene *scene, bool from_x,
                       const name_map *added_frames)
{
    *materials = (x_materials){.uses = array_zeroed(scene->material_count, sizeof(x_material_use)),
                               .top = array_new(scene->material_count, sizeof(uint32_t))};
    if (!materials->uses || !materials->top)
        return false;
    materials->count = scene->material_count;
    count_uses(materials->uses, scene);
    if (from_x && !judge_names(materials->uses, scene, added_frames))
        return false;

    raise_by_slot(materials, scene);
    for (size_t i = 0; from_x && i < scene->material_count; i++) {
        const x_material_use *use = &materials->uses[i];
        const bool spare = is_spare(use, &scene->materials[i]);
        if (!use->at_top && (spare || (use->referable && use->stored_count > 1)))
            raise_one(materials, i);
    }
    return true;
}

void x_materials_raise(x_materials *materials, const xm_scene *scene, size_t limit)
{
    for (size_t i = 0; i < scene->material_count && materials->top_count < limit; i++)
        if (materials->uses[i].referable && !materials->uses[i].at_top)
            raise_one(materials, i);
}

void x_materials_free(x_materials *materials)
{
    for (size_t i = 0; i < materials->count; i++)
        free(materials->uses[i].made_name);
    free(materials->uses);
    free(materials->top);
}
