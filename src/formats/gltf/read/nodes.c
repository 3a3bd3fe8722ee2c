/* From the nodes of the default scene to frames, and the list of where each mesh is shown. */
#include "formats/gltf/read/accessor.h"
#include "formats/gltf/read/read.h"
#include "scene/matrix.h"

#include <string.h>

/* What a node inherits. */
typedef struct lineage {
    uint32_t frame;
    size_t depth;
    bool is_shown; /* false for a skeleton that a skin uses and the scene does not list */
    bool moves;    /* some matrix on the way is animated, or no identity */
    bool mirrored;
} lineage;

static bool link_children(gltf_reader *reader, const gltf_part *node)
{
    gltf_document *file = reader->file;
    const size_t count = gltf_count(file, node, "children");
    for (size_t i = 0; i < count; i++) {
        const gltf_part number = gltf_element(node, "children", i);
        const gltf_part child = gltf_follow(file, &number, "nodes");
        if (file->failed)
            return false;
        uint32_t *parent = &reader->nodes[child.index].parent;
        if (*parent != XM_NONE && *parent != node->index)
            return gltf_fail(file, &number, "nodes[%zu] is already a child of nodes[%lu]",
                             child.index, (unsigned long)*parent);
        *parent = (uint32_t)node->index;
    }
    return !file->failed;
}

static bool mark_joints(gltf_reader *reader, const gltf_part *skin)
{
    gltf_document *file = reader->file;
    const size_t count = gltf_count(file, skin, "joints");
    for (size_t i = 0; i < count && !file->failed; i++) {
        const gltf_part number = gltf_element(skin, "joints", i);
        const gltf_part joint = gltf_follow(file, &number, "nodes");
        if (joint.json)
            reader->nodes[joint.index].is_joint = true;
    }
    return !file->failed;
}

static bool mark_animated(gltf_reader *reader, const gltf_part *animation)
{
    gltf_document *file = reader->file;
    const size_t count = gltf_count(file, animation, "channels");
    for (size_t i = 0; i < count && !file->failed; i++) {
        const gltf_part channel = gltf_item(file, animation, "channels", i);
        const gltf_part target = gltf_object(file, &channel, "target");
        const gltf_part node = gltf_link(file, &target, "node", "nodes");
        if (node.json && strcmp(gltf_text(file, &target, "path", ""), "weights") != 0)
            reader->nodes[node.index].is_animated = true;
    }
    return !file->failed;
}

static bool visit_each(gltf_reader *reader, const char *list,
                       bool (*visit)(gltf_reader *, const gltf_part *))
{
    const size_t count = gltf_top_count(reader->file, list);
    for (size_t i = 0; i < count; i++) {
        const gltf_part item = gltf_top_item(reader->file, list, i);
        if (!visit(reader, &item))
            return false;
    }
    return !reader->file->failed;
}

/* A node's transform in glTF's own terms. */
typedef struct trs {
    double translation[3], rotation[4], scale[3];
} trs;

#define TRS_IDENTITY ((trs){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}})

static placement placement_of_trs(const trs *parts)
{
    const double *t = parts->translation, *q = parts->rotation, *s = parts->scale;
    placement result = {.rotation = quaternion_normalize((quaternion){q[3], q[0], q[1], -q[2]}),
                        .translation = {t[0], t[1], 0 - t[2]}};
    placement_set_scale(&result, (vector){s[0], s[1], s[2]});
    return result;
}

static placement placement_of_node(gltf_document *file, const gltf_part *node)
{
    trs parts = TRS_IDENTITY;
    gltf_numbers(file, node, "translation", parts.translation, 3);
    gltf_numbers(file, node, "rotation", parts.rotation, 4);
    gltf_numbers(file, node, "scale", parts.scale, 3);
    if (!gltf_has(node, "matrix"))
        return placement_of_trs(&parts);
    double m[16] = {0};
    gltf_numbers(file, node, "matrix", m, 16);
    return (placement){
        .stretch = {{m[0], m[1], 0 - m[2]}, {m[4], m[5], 0 - m[6]}, {0 - m[8], 0 - m[9], m[10]}},
        .rotation = QUATERNION_IDENTITY,
        .translation = {m[12], m[13], 0 - m[14]}};
}

/* Adds a frame with the name of `namesake`, and makes it the lineage's. */
static bool add_frame(gltf_reader *reader, const gltf_part *namesake, const placement *rest,
                      lineage *line)
{
    xm_scene *scene = reader->scene;
    if (!gltf_spend(reader->file, namesake, 1, sizeof(xm_frame) + sizeof(gltf_frame)))
        return false;
    if (scene->frame_count == reader->frame_capacity)
        scene->frames = array_grow(scene->frames, &reader->frame_capacity, scene->frame_count + 1,
                                   sizeof *scene->frames);
    if (scene->frame_count == reader->frame_capacity ||
        !LIST_PUSH(reader->frames, (gltf_frame){.rest = *rest}))
        return gltf_allocated(reader->file, false);
    xm_frame *frame = &scene->frames[scene->frame_count];
    *frame = (xm_frame){.parent = line->frame, .matrix = placement_compose(rest)};
    gltf_make_finite(reader, frame->matrix.m, 16);
    line->frame = (uint32_t)scene->frame_count++;
    line->mirrored ^= matrix_determinant(&frame->matrix) < 0;
    return gltf_copy_name(reader->file, namesake, &frame->name);
}

static bool add_instance(gltf_reader *reader, gltf_instance instance, const lineage *line)
{
    instance.frame = line->frame;
    instance.mirrored = line->mirrored;
    return gltf_spend(reader->file, &instance.node, 1, sizeof(xm_mesh) + sizeof instance) &&
           gltf_allocated(reader->file, LIST_PUSH(reader->instances, instance));
}

/* EXT_mesh_gpu_instancing shows a node's mesh many times, each within the node. */
static bool add_copies(gltf_reader *reader, const gltf_instance *instance,
                       const gltf_part *attributes, const lineage *line)
{
    static const char *const keys[] = {"TRANSLATION", "ROTATION", "SCALE"};
    static const size_t widths[] = {3, 4, 3};
    gltf_accessor lists[COUNT_OF(keys)] = {0};
    size_t count = SIZE_MAX;
    for (size_t k = 0; k < COUNT_OF(keys); k++)
        if (gltf_has(attributes, keys[k]) &&
            gltf_open_accessor(reader, attributes, keys[k], widths[k], widths[k], &lists[k]))
            count = MIN_OF(count, lists[k].count);
    if (count == SIZE_MAX)
        return add_instance(reader, *instance, line);
    for (size_t i = 0; i < count && !reader->file->failed; i++) {
        trs parts = TRS_IDENTITY;
        double *const targets[] = {parts.translation, parts.rotation, parts.scale};
        for (size_t k = 0; k < COUNT_OF(keys); k++) {
            float values[4] = {0};
            if (lists[k].width > 0)
                gltf_read_floats(reader, &lists[k], (gltf_range){i, 1}, values, widths[k]);
            for (size_t c = 0; c < lists[k].width; c++)
                targets[k][c] = values[c];
        }
        const placement rest = placement_of_trs(&parts);
        lineage own = *line;
        if (add_frame(reader, &instance->mesh, &rest, &own))
            add_instance(reader, *instance, &own);
    }
    return !reader->file->failed;
}

/* glTF ignores the transform of a skinned mesh's node, and some players of .X do not. So such a
 * mesh gets an identity at the top: its own node's frame, if nothing else needs that. */
static bool add_skinned(gltf_reader *reader, const gltf_instance *instance, const lineage *line)
{
    if (!line->moves)
        return add_instance(reader, *instance, line);
    const placement identity = placement_of_trs(&TRS_IDENTITY);
    lineage top = {.frame = XM_NONE, .mirrored = line->mirrored};
    gltf_node *node = &reader->nodes[instance->node.index];
    if (node->is_joint || gltf_count(reader->file, &instance->node, "children") > 0)
        return add_frame(reader, &instance->mesh, &identity, &top) &&
               add_instance(reader, *instance, &top);
    node->is_lifted = true;
    reader->frames.items[line->frame].rest = identity;
    reader->scene->frames[line->frame].parent = XM_NONE;
    reader->scene->frames[line->frame].matrix = MATRIX_IDENTITY;
    return add_instance(reader, *instance, line);
}

static bool has_joints(gltf_document *file, const gltf_part *mesh)
{
    const size_t count = gltf_count(file, mesh, "primitives");
    for (size_t i = 0; i < count; i++) {
        const gltf_part primitive = gltf_item(file, mesh, "primitives", i);
        const gltf_part attributes = gltf_object(file, &primitive, "attributes");
        if (gltf_has(&attributes, "JOINTS_0"))
            return true;
    }
    return false;
}

static bool add_contents(gltf_reader *reader, const gltf_part *node, const lineage *line)
{
    gltf_document *file = reader->file;
    reader->losses[GLTF_LOST_CAMERAS] += gltf_has(node, "camera");
    reader->losses[GLTF_LOST_LIGHTS] += gltf_extension(node, "KHR_lights_punctual").json != NULL;
    gltf_instance instance = {.node = *node,
                              .mesh = gltf_link(file, node, "mesh", "meshes"),
                              .skin = gltf_link(file, node, "skin", "skins")};
    if (!instance.mesh.json || file->failed)
        return !file->failed;
    if (instance.skin.json && has_joints(file, &instance.mesh))
        return add_skinned(reader, &instance, line);
    instance.skin.json = NULL;
    const gltf_part instancing = gltf_extension(node, "EXT_mesh_gpu_instancing");
    const gltf_part attributes = gltf_object(file, &instancing, "attributes");
    return add_copies(reader, &instance, &attributes, line);
}

static bool add_tree(gltf_reader *reader, const gltf_part *node, lineage line)
{
    gltf_document *file = reader->file;
    gltf_node *facts = &reader->nodes[node->index];
    if (facts->frame != XM_NONE)
        return true;
    if (++line.depth > GLTF_MAX_DEPTH)
        return gltf_fail(file, node, "nodes are nested more than %d deep, which is the limit",
                         GLTF_MAX_DEPTH);
    const placement rest = placement_of_node(file, node);
    if (!add_frame(reader, node, &rest, &line))
        return false;
    facts->frame = line.frame;
    line.moves |=
        facts->is_animated || !matrix_is_identity(&reader->scene->frames[line.frame].matrix);
    if (line.is_shown && !add_contents(reader, node, &line))
        return false;
    const size_t count = gltf_count(file, node, "children");
    for (size_t i = 0; i < count; i++) {
        const gltf_part number = gltf_element(node, "children", i);
        const gltf_part child = gltf_follow(file, &number, "nodes");
        if (file->failed || !add_tree(reader, &child, line))
            return false;
    }
    return !file->failed;
}

/* Adds the whole tree that the node is part of, unless it is there. */
static bool add_tree_around(gltf_reader *reader, const gltf_part *node, bool is_shown)
{
    if (reader->file->failed || reader->nodes[node->index].frame != XM_NONE)
        return !reader->file->failed;
    size_t top = node->index;
    for (size_t steps = 0; reader->nodes[top].parent != XM_NONE; steps++) {
        top = reader->nodes[top].parent;
        if (steps == reader->node_count)
            return gltf_fail(reader->file, node, "its parents lead round in a circle");
    }
    const gltf_part root = gltf_top_item(reader->file, "nodes", top);
    return add_tree(reader, &root, (lineage){.frame = XM_NONE, .is_shown = is_shown});
}

static bool add_listed_trees(gltf_reader *reader, const gltf_part *owner, const char *key,
                             bool is_shown)
{
    const size_t count = gltf_count(reader->file, owner, key);
    if (!gltf_spend(reader->file, owner, count, sizeof(xm_bone)))
        return false;
    for (size_t i = 0; i < count; i++) {
        const gltf_part number = gltf_element(owner, key, i);
        const gltf_part node = gltf_follow(reader->file, &number, "nodes");
        if (!add_tree_around(reader, &node, is_shown))
            return false;
    }
    return true;
}

static bool add_shown_tree(gltf_reader *reader, const gltf_part *node)
{
    return add_tree_around(reader, node, true);
}

static bool add_loose_mesh(gltf_reader *reader, const gltf_part *mesh)
{
    const placement identity = placement_of_trs(&TRS_IDENTITY);
    lineage line = {.frame = XM_NONE};
    return add_frame(reader, mesh, &identity, &line) &&
           add_instance(reader, (gltf_instance){.mesh = *mesh}, &line);
}

/* A file with no scene is a library, of nodes or else of meshes. All of it is taken. */
static bool add_default_scene(gltf_reader *reader)
{
    gltf_document *file = reader->file;
    const gltf_part root = gltf_root(file);
    if (reader->node_count == 0)
        return visit_each(reader, "meshes", add_loose_mesh);
    if (gltf_top_count(file, "scenes") == 0)
        return visit_each(reader, "nodes", add_shown_tree);
    const gltf_part scene = gltf_has(&root, "scene") ? gltf_link(file, &root, "scene", "scenes")
                                                     : gltf_top_item(file, "scenes", 0);
    return add_listed_trees(reader, &scene, "nodes", true);
}

bool gltf_read_nodes(gltf_reader *reader)
{
    for (size_t i = 0; i < reader->node_count; i++)
        reader->nodes[i] = (gltf_node){.parent = XM_NONE, .frame = XM_NONE};
    if (!visit_each(reader, "nodes", link_children) || !visit_each(reader, "skins", mark_joints) ||
        !visit_each(reader, "animations", mark_animated) || !add_default_scene(reader))
        return false;
    for (size_t i = 0; i < reader->instances.count; i++) {
        const gltf_part skin = reader->instances.items[i].skin;
        if (skin.json && !add_listed_trees(reader, &skin, "joints", false))
            return false;
    }
    for (size_t i = 0; i < reader->node_count; i++)
        reader->losses[GLTF_LOST_NODES] += reader->nodes[i].frame == XM_NONE;
    return true;
}
