#include "formats/x/write/layout.h"

#include "engines/limits.h"
#include "formats/x/templates.h"
#include "formats/x/write/names.h"
#include "scene/references.h"

#include <string.h>

static bool link_nodes(x_layout *layout, const xm_scene *scene)
{
    const size_t nodes = scene->frame_count + scene->mesh_count;
    layout->links = array_new(nodes, sizeof *layout->links);
    if (!layout->links)
        return false;
    for (size_t node = 0; node < nodes; node++)
        layout->links[node] = (x_links){XM_NONE, XM_NONE};

    /* Each goes in front of its siblings: frames from the last, then meshes from the last. */
    for (size_t i = 1; i <= nodes; i++) {
        const bool is_frame = i <= scene->frame_count;
        const size_t node = is_frame ? scene->frame_count - i : nodes + scene->frame_count - i;
        const xm_mesh *mesh = is_frame ? NULL : &scene->meshes[node - scene->frame_count];
        if (mesh && x_layout_omits(mesh))
            continue;
        const uint32_t parent = mesh ? mesh->frame : scene->frames[node].parent;
        uint32_t *first =
            parent == XM_NONE ? &layout->first_root : &layout->links[parent].first_child;
        layout->links[node].next_sibling = *first;
        *first = (uint32_t)node;
    }
    return true;
}

static bool find_missing_frames(x_layout *layout, const xm_scene *scene)
{
    for (size_t i = 0; i < scene->animation_count; i++) {
        for (size_t j = 0; j < scene->animations[i].track_count; j++) {
            const xm_track *track = &scene->animations[i].tracks[j];
            const char *name = track->frame_name;
            if (track->frame != XM_NONE || !name || !*name ||
                name_map_get(&layout->missing_frame_names, name) != XM_NONE)
                continue;
            if (!name_map_set(&layout->missing_frame_names, name, 0) ||
                !LIST_PUSH(layout->missing_frames, name))
                return false;
        }
    }
    return true;
}

/* ---- Groups --------------------------------------------------------------------------------- */

typedef struct planning {
    x_layout *layout;
    const xm_scene *scene;
    struct weight *weights; /* of each node */
} planning;

/* What a node and all below it take of Wine's limits. */
typedef struct weight {
    size_t children, objects, string_bytes;
} weight;

static const weight empty_frame = {.children = 1, .objects = 2}; /* itself and its matrix */

static weight with_child(weight parent, weight child)
{
    return (weight){parent.children + 1, parent.objects + child.objects,
                    parent.string_bytes + child.string_bytes};
}

static bool fits(weight total)
{
    return total.children <= WINE_CHILDREN && total.objects <= WINE_OBJECTS &&
           total.string_bytes <= WINE_STRING_BYTES;
}

static weight mesh_weight(const planning *plan, size_t index)
{
    const xm_mesh *mesh = &plan->scene->meshes[index];
    const x_material_list *list = &plan->layout->materials.lists[index];
    weight total = {.objects = 2}; /* itself and its material list */
    total.objects += (size_t)(mesh->normals != NULL) + (size_t)(mesh->uvs != NULL) +
                     (size_t)(mesh->colors != NULL) + (size_t)(mesh->originals != NULL) +
                     MIN_OF(mesh->stream_count, 2) + list->count;
    for (size_t i = 0; !list->by_reference && i < list->count; i++) {
        const xm_material *material = &plan->scene->materials[list->materials[i]];
        total.objects += (size_t)(material->texture != NULL) + (size_t)(material->layer_count > 0) +
                         (size_t)x_has_layer_repeats(material);
        for (size_t j = 0; j < material->objects.count; j++)
            total.objects += 1 + material->objects.items[j].children.count;
        /* Each string has a NUL, even an empty one. */
        total.string_bytes += (size_t)(material->texture != NULL) + material->layer_count;
        reference file = references_of_material(plan->scene, list->materials[i]);
        while (reference_next(&file)) {
            if (file.parameter)
                total.string_bytes += strlen(file.parameter) + 2;
            if (!reference_is_map(file.kind))
                total.string_bytes += strlen(*file.written);
        }
    }
    return total;
}

static void weigh_nodes(const planning *plan)
{
    weight *weights = plan->weights;
    const xm_scene *scene = plan->scene;
    const x_links *links = plan->layout->links;
    for (size_t i = 0; i < scene->mesh_count; i++)
        weights[scene->frame_count + i] = mesh_weight(plan, i);
    for (size_t frame = scene->frame_count; frame-- > 0;) {
        weights[frame] = empty_frame;
        for (uint32_t node = links[frame].first_child; node != XM_NONE;
             node = links[node].next_sibling)
            weights[frame] = with_child(weights[frame], weights[node]);
    }
}

/* A root frame that is too full can go on in further frames, if there is something to share out. */
static bool should_divide(const planning *plan, uint32_t node)
{
    const weight *weights = plan->weights;
    return node < plan->scene->frame_count && !fits(weights[node]) && weights[node].children > 2;
}

/* Shares out the siblings from `node` on, which are `frame`'s children or the roots. */
static bool add_groups(const planning *plan, uint32_t frame, uint32_t node)
{
    const weight *weights = plan->weights;
    x_layout *layout = plan->layout;
    bool open = false;
    weight total = empty_frame;
    for (; node != XM_NONE; node = layout->links[node].next_sibling) {
        if (frame == XM_NONE && should_divide(plan, node)) {
            if (!add_groups(plan, node, layout->links[node].first_child))
                return false;
            open = false;
            continue;
        }
        if (!open || !fits(with_child(total, weights[node]))) {
            if (!LIST_PUSH(layout->groups, (x_group){frame, node, 0}))
                return false;
            total = empty_frame;
            open = true;
        }
        total = with_child(total, weights[node]);
        layout->groups.items[layout->groups.count - 1].count++;
    }
    return true;
}

/* ---- The whole ------------------------------------------------------------------------------ */

/* Whether a part that cannot be divided has more objects or strings than Wine takes. */
static bool is_crowded(const planning *plan, bool tree_is_fixed)
{
    const xm_scene *scene = plan->scene;
    for (size_t node = tree_is_fixed ? 0 : scene->frame_count;
         node < scene->frame_count + scene->mesh_count; node++)
        if (plan->weights[node].objects > WINE_OBJECTS ||
            plan->weights[node].string_bytes > WINE_STRING_BYTES)
            return true;
    return false;
}

static bool fit_wine(const planning *plan, bool from_x)
{
    const xm_scene *scene = plan->scene;
    x_layout *layout = plan->layout;
    /* Each set may bring an AnimTicksPerSecond. */
    size_t others = scene->objects.count + layout->missing_frames.count +
                    2 * scene->animation_count + (size_t)(scene->ticks_per_second > 0);
    for (uint32_t node = layout->first_root; node != XM_NONE;
         node = layout->links[node].next_sibling)
        others++;

    /* A track, in this file or another, moves one frame, so a rig's tree cannot be divided. */
    const bool tree_is_fixed = from_x || x_scene_moves(scene);
    weigh_nodes(plan);
    if (is_crowded(plan, tree_is_fixed)) {
        const size_t room = WINE_TOP_OBJECTS - MIN_OF(others, WINE_TOP_OBJECTS);
        x_materials_raise(&layout->materials, tree_is_fixed ? room : WINE_CHILDREN);
        weigh_nodes(plan);
    }
    if (tree_is_fixed)
        return true;

    bool needed = others + layout->materials.top_count > WINE_TOP_OBJECTS;
    for (uint32_t node = layout->first_root; node != XM_NONE && !needed;
         node = layout->links[node].next_sibling)
        needed = should_divide(plan, node);
    return !needed || add_groups(plan, XM_NONE, layout->first_root);
}

bool x_layout_make(x_layout *layout, const xm_scene *scene, bool from_x)
{
    *layout = (x_layout){.first_root = XM_NONE};
    if (!link_nodes(layout, scene) || !find_missing_frames(layout, scene) ||
        !x_materials_place(&layout->materials, scene, from_x, &layout->missing_frame_names))
        return false;

    const planning plan = {layout, scene,
                           array_new(scene->frame_count + scene->mesh_count, sizeof(weight))};
    const bool ok = plan.weights && fit_wine(&plan, from_x);
    free(plan.weights);
    return ok;
}

void x_layout_free(x_layout *layout)
{
    free(layout->links);
    free(layout->groups.items);
    x_materials_free(&layout->materials);
    free(layout->missing_frames.items);
    name_map_free(&layout->missing_frame_names);
}
