#include "x/write_layout.h"

#include <string.h>

/* Materials that go to the top level before frames are grouped, leaving the rest for groups. */
enum { MATERIALS_BEFORE_GROUPS = 100 };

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
        if (mesh && x_layout_omits(layout, mesh))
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

/* ---- Materials ------------------------------------------------------------------------------ */

typedef struct planning {
    x_layout *layout;
    const xm_scene *scene;
    bool *referable;    /* for each material: it is used, and a reference would find it */
    size_t next_raised; /* materials before this one have had their chance at the top level */
    size_t top_objects; /* besides the root nodes */
} planning;

static bool count_name(name_map *counts, const char *name)
{
    return !name || name_map_set(counts, name, name_map_get(counts, name) == XM_NONE ? 1 : 2);
}

/* A .X scene keeps its names, and a reference needs one that nothing else has. */
static bool drop_ambiguous_materials(const planning *plan)
{
    const xm_scene *scene = plan->scene;
    name_map counts = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < scene->frame_count; i++)
        ok = count_name(&counts, scene->frames[i].name);
    for (size_t i = 0; ok && i < plan->layout->missing_frames.count; i++)
        ok = count_name(&counts, plan->layout->missing_frames.items[i]);
    for (size_t i = 0; ok && i < scene->material_count; i++)
        ok = count_name(&counts, scene->materials[i].name);
    for (size_t i = 0; ok && i < scene->material_count; i++) {
        const char *name = scene->materials[i].name;
        plan->referable[i] &= name && *name && name_map_get(&counts, name) == 1;
    }
    name_map_free(&counts);
    return ok;
}

/* Starts with every used material inline. Unused ones are kept only from a .X file. */
static bool place_materials(planning *plan, bool from_x)
{
    const xm_scene *scene = plan->scene;
    x_material_place *places = plan->layout->materials;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const xm_mesh *mesh = &scene->meshes[i];
        for (size_t j = 0; mesh->triangle_count > 0 && j < mesh->material_count; j++) {
            places[mesh->materials[j]] = X_MATERIAL_INLINE;
            plan->referable[mesh->materials[j]] = true;
        }
    }
    for (size_t i = 0; from_x && i < scene->material_count; i++) {
        if (places[i] == X_MATERIAL_OMITTED && !scene->materials[i].placeholder) {
            places[i] = X_MATERIAL_TOP;
            plan->top_objects++;
        }
    }
    return !from_x || drop_ambiguous_materials(plan);
}

/* Moves materials to the top level until it holds `limit` objects besides the root nodes. */
static void raise_materials(planning *plan, size_t limit)
{
    for (; plan->next_raised < plan->scene->material_count && plan->top_objects < limit;
         plan->next_raised++) {
        if (plan->referable[plan->next_raised]) {
            plan->layout->materials[plan->next_raised] = X_MATERIAL_TOP;
            plan->top_objects++;
        }
    }
}

/* ---- Groups --------------------------------------------------------------------------------- */

/* What a node and all below it take of Wine's limits. */
typedef struct weight {
    size_t children, objects, string_bytes;
} weight;

static const weight empty_frame = {.children = 1, .objects = 2}; /* itself and its matrix */

static size_t string_bytes(const char *text)
{
    return text ? strlen(text) + 1 : 0;
}

static weight with_child(weight parent, weight child)
{
    return (weight){parent.children + 1, parent.objects + child.objects,
                    parent.string_bytes + child.string_bytes};
}

static bool fits(weight total)
{
    return total.children <= X_WINE_CHILDREN && total.objects <= X_WINE_OBJECTS &&
           total.string_bytes <= X_WINE_STRING_BYTES;
}

static weight mesh_weight(const planning *plan, const xm_mesh *mesh)
{
    weight total = {.objects = 2}; /* itself and its material list */
    total.objects += (size_t)(mesh->normals != NULL) + (size_t)(mesh->uvs != NULL) +
                     (size_t)(mesh->colors != NULL) + (size_t)(mesh->originals != NULL) +
                     MIN_OF(mesh->stream_count, 2) + mesh->material_count;
    for (size_t i = 0; i < mesh->material_count; i++) {
        const xm_material *material = &plan->scene->materials[mesh->materials[i]];
        if (plan->layout->materials[mesh->materials[i]] == X_MATERIAL_TOP)
            continue;
        total.objects += (size_t)(material->texture != NULL) + (size_t)(material->layer_count > 0);
        total.string_bytes += string_bytes(material->texture);
        for (size_t j = 0; j < material->layer_count; j++)
            total.string_bytes += string_bytes(material->layers[j].texture);
    }
    return total;
}

static void weigh_nodes(const planning *plan, weight *weights)
{
    const xm_scene *scene = plan->scene;
    const x_links *links = plan->layout->links;
    for (size_t i = 0; i < scene->mesh_count; i++)
        weights[scene->frame_count + i] = mesh_weight(plan, &scene->meshes[i]);
    for (size_t frame = scene->frame_count; frame-- > 0;) {
        weights[frame] = empty_frame;
        for (uint32_t node = links[frame].first_child; node != XM_NONE;
             node = links[node].next_sibling)
            weights[frame] = with_child(weights[frame], weights[node]);
    }
}

/* A root frame that is too full can go on in further frames, if there is something to share out. */
static bool should_divide(const planning *plan, const weight *weights, uint32_t node)
{
    return node < plan->scene->frame_count && !fits(weights[node]) && weights[node].children > 2;
}

/* Shares out the siblings from `node` on, which are `frame`'s children or the roots. */
static bool add_groups(const planning *plan, const weight *weights, uint32_t frame, uint32_t node)
{
    x_layout *layout = plan->layout;
    bool open = false;
    weight total = empty_frame;
    for (; node != XM_NONE; node = layout->links[node].next_sibling) {
        if (frame == XM_NONE && should_divide(plan, weights, node)) {
            if (!add_groups(plan, weights, node, layout->links[node].first_child))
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

static bool group_if_needed(planning *plan, size_t roots)
{
    const x_layout *layout = plan->layout;
    weight *weights = array_new(plan->scene->frame_count + plan->scene->mesh_count, sizeof(weight));
    if (!weights)
        return false;
    bool needed = roots + plan->top_objects > X_WINE_TOP_OBJECTS;
    raise_materials(plan, needed ? MATERIALS_BEFORE_GROUPS
                                 : MIN_OF(MATERIALS_BEFORE_GROUPS, X_WINE_TOP_OBJECTS - roots));
    weigh_nodes(plan, weights);
    for (uint32_t node = layout->first_root; node != XM_NONE && !needed;
         node = layout->links[node].next_sibling)
        needed = should_divide(plan, weights, node);
    const bool ok = !needed || add_groups(plan, weights, XM_NONE, layout->first_root);
    free(weights);
    return ok;
}

/* ---- The whole ------------------------------------------------------------------------------ */

static bool fill_top_level(planning *plan, bool from_x)
{
    const x_layout *layout = plan->layout;
    size_t roots = 0;
    for (uint32_t node = layout->first_root; node != XM_NONE;
         node = layout->links[node].next_sibling)
        roots++;
    /* A track moves one frame, so an animated tree cannot be divided. */
    const bool tree_is_fixed = from_x || plan->scene->animation_count > 0;
    if (!place_materials(plan, from_x) || (!tree_is_fixed && !group_if_needed(plan, roots)))
        return false;
    if (layout->groups.count > 0)
        roots = layout->groups.count;
    if (roots < X_WINE_TOP_OBJECTS)
        raise_materials(plan, X_WINE_TOP_OBJECTS - roots);
    return true;
}

bool x_layout_make(x_layout *layout, const xm_scene *scene, bool from_x)
{
    *layout = (x_layout){.first_root = XM_NONE};
    /* D3DX refuses a file over one empty mesh. With no surface at all there is nothing to save. */
    for (size_t i = 0; i < scene->mesh_count; i++)
        layout->omit_empty_meshes |= scene->meshes[i].triangle_count > 0;
    if (!link_nodes(layout, scene) || !find_missing_frames(layout, scene))
        return false;

    layout->materials = array_zeroed(scene->material_count, sizeof *layout->materials);
    planning plan = {
        .layout = layout,
        .scene = scene,
        .referable = array_zeroed(scene->material_count, sizeof(bool)),
        /* Each set may bring an AnimTicksPerSecond. */
        .top_objects = scene->objects.count + layout->missing_frames.count +
                       2 * scene->animation_count + (size_t)(scene->ticks_per_second > 0),
    };
    const bool ok = layout->materials && plan.referable && fill_top_level(&plan, from_x);
    free(plan.referable);
    return ok;
}

void x_layout_free(x_layout *layout)
{
    free(layout->links);
    free(layout->groups.items);
    free(layout->materials);
    free(layout->missing_frames.items);
    name_map_free(&layout->missing_frame_names);
}
