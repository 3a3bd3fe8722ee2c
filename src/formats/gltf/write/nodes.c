/* From frames to nodes, and the further nodes that glTF's rules call for. */
#include "formats/gltf/write/shear.h"
#include "formats/gltf/write/writer.h"
#include "scene/matrix.h"

static uint32_t add_nameless_node(gltf_writer *writer, uint32_t parent)
{
    uint32_t index = 0;
    json_t *json = gltf_add(&writer->file, "nodes", &index);
    if (!json || !LIST_PUSH(writer->nodes, (gltf_written_node){.json = json, .parent = parent}))
        writer->file.failed = true;
    return writer->file.failed ? XM_NONE : index;
}

/* With `only_if_free`, a node whose name is taken stays without one. */
static void name_node(gltf_writer *writer, uint32_t node, const char *wanted, bool only_if_free)
{
    json_t *json = writer->nodes.items[node].json;
    if (json_object_get(json, "name"))
        return;
    char *converted = gltf_utf8(writer, wanted);
    if (converted && !(only_if_free && unique_names_has(&writer->node_names, converted))) {
        char *name = unique_names_make(&writer->node_names, converted);
        gltf_set(&writer->file, json, "name", json_string(name));
        free(name);
    }
    free(converted);
}

uint32_t gltf_add_node(gltf_writer *writer, const char *wanted, uint32_t parent)
{
    const uint32_t node = add_nameless_node(writer, parent);
    if (node != XM_NONE)
        name_node(writer, node, wanted, false);
    return node;
}

static void count_contents(gltf_writer *writer)
{
    const xm_scene *scene = writer->scene;
    for (size_t i = 0; i < scene->frame_count; i++)
        if (scene->frames[i].parent != XM_NONE)
            writer->nodes.items[scene->frames[i].parent].content_count++;
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (scene->meshes[i].frame != XM_NONE)
            writer->nodes.items[scene->meshes[i].frame].content_count++;
}

static void mark_bones_and_tracks(gltf_writer *writer)
{
    const xm_scene *scene = writer->scene;
    for (size_t m = 0; m < scene->mesh_count; m++)
        for (size_t b = 0; b < scene->meshes[m].bone_count; b++)
            if (scene->meshes[m].bones[b].frame != XM_NONE)
                writer->nodes.items[scene->meshes[m].bones[b].frame].is_joint = true;
    for (size_t a = 0; a < scene->animation_count; a++)
        for (size_t t = 0; t < scene->animations[a].track_count; t++)
            if (scene->animations[a].tracks[t].frame != XM_NONE)
                writer->nodes.items[scene->animations[a].tracks[t].frame].is_animated = true;
}

/* A game finds frames by name, so where names repeat, the one that bones or tracks mean keeps it.
 * No invented name may take that of a later frame. */
static void name_frames(gltf_writer *writer)
{
    const xm_frame *frames = writer->scene->frames;
    const size_t count = writer->scene->frame_count;
    for (uint32_t i = 0; i < count; i++) {
        const gltf_written_node *node = &writer->nodes.items[i];
        if (frames[i].name && *frames[i].name && (node->is_joint || node->is_animated))
            name_node(writer, i, frames[i].name, true);
    }
    for (uint32_t i = 0; i < count; i++)
        if (frames[i].name && *frames[i].name)
            name_node(writer, i, frames[i].name, true);
    for (uint32_t i = 0; i < count; i++)
        name_node(writer, i, frames[i].name && *frames[i].name ? frames[i].name : "frame", false);
}

/* Leaves out the parts that change nothing. */
static void place_node(gltf_writer *writer, uint32_t node, const node_transform *parts)
{
    json_t *json = writer->nodes.items[node].json;
    const xm_vec3 t = vector_clamped(parts->translation), s = vector_clamped(parts->scale);
    float key[4], q[4];
    quaternion_store(quaternion_normalize(parts->rotation), key);
    gltf_rotation_of_key(key, q);
    if (t.x != 0 || t.y != 0 || t.z != 0)
        gltf_set_floats(&writer->file, json, "translation", (float[]){t.x, t.y, 0 - t.z}, 3);
    if (q[0] != 0 || q[1] != 0 || q[2] != 0)
        gltf_set_floats(&writer->file, json, "rotation", q, 4);
    if (s.x != 1 || s.y != 1 || s.z != 1)
        gltf_set_floats(&writer->file, json, "scale", (float[]){s.x, s.y, s.z}, 3);
}

/* The frame's own node only turns, within a new one that does the rest. */
static void place_sheared_frame(gltf_writer *writer, uint32_t frame)
{
    const gltf_written_node own = writer->nodes.items[frame];
    char *name = text_format("%s_shear", json_string_value(json_object_get(own.json, "name")));
    writer->file.failed |= !name;
    const uint32_t outer = name ? gltf_add_node(writer, name, own.parent) : XM_NONE;
    free(name);
    if (outer == XM_NONE)
        return;
    node_transform inner = {.scale = {1, 1, 1}};
    const node_transform rest = split_shear(writer->scene->frames[frame].matrix.m, &inner.rotation);
    place_node(writer, outer, &rest);
    place_node(writer, frame, &inner);
    writer->nodes.items[frame].parent = outer;
}

void gltf_write_frames(gltf_writer *writer)
{
    const xm_scene *scene = writer->scene;
    for (size_t i = 0; i < scene->frame_count; i++)
        if (add_nameless_node(writer, scene->frames[i].parent) == XM_NONE)
            return;
    count_contents(writer);
    mark_bones_and_tracks(writer);
    name_frames(writer);
    for (uint32_t i = 0; i < scene->frame_count && !writer->file.failed; i++) {
        const xm_frame *frame = &scene->frames[i];
        if (matrix_shears(frame->matrix.m) && !writer->nodes.items[i].is_animated) {
            place_sheared_frame(writer, i);
        } else {
            const node_transform parts = node_transform_of(frame->matrix.m);
            place_node(writer, i, &parts);
        }
    }
}

uint32_t gltf_common_root(gltf_writer *writer)
{
    if (writer->common_root == XM_NONE)
        writer->common_root = gltf_add_node(writer, "root", XM_NONE);
    return writer->common_root;
}

void gltf_link_nodes(gltf_writer *writer)
{
    uint32_t first = 0;
    json_t *scene = gltf_add(&writer->file, "scenes", &first);
    for (uint32_t i = 0; i < writer->nodes.count; i++) {
        const gltf_written_node *node = &writer->nodes.items[i];
        uint32_t parent = node->parent;
        if (parent == XM_NONE && i != writer->common_root && !json_object_get(node->json, "skin"))
            parent = writer->common_root;
        if (parent == XM_NONE)
            gltf_append(&writer->file, scene, "nodes", json_integer(i));
        else
            gltf_append(&writer->file, writer->nodes.items[parent].json, "children",
                        json_integer(i));
    }
}
