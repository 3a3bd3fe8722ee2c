/* References. They are resolved once the whole file is read, as some point forward. */
#include "formats/x/read/reader.h"
#include "scene/scene.h"

#include <string.h>

static bool define_key(name_map *targets, const char *key, size_t length, size_t index)
{
    return length == 0 || name_map_get_slice(targets, key, length) != XM_NONE ||
           name_map_set_slice(targets, key, length, (uint32_t)index);
}

bool x_define(x_reader *reader, x_target kind, const x_head *head, size_t index)
{
    return define_key(&reader->targets[kind], head->name.start, head->name.length, index) &&
           define_key(&reader->targets[kind], head->guid, strlen(head->guid), index);
}

uint32_t x_look_up(const x_reader *reader, x_target kind, const x_head *reference)
{
    const name_map *targets = &reader->targets[kind];
    const uint32_t found = *reference->guid ? name_map_get(targets, reference->guid) : XM_NONE;
    if (found != XM_NONE || reference->name.length == 0)
        return found;
    return name_map_get_slice(targets, reference->name.start, reference->name.length);
}

static bool is_defined(const x_reader *reader, const x_head *reference)
{
    for (x_target kind = 0; kind < X_TARGET_COUNT; kind++)
        if (x_look_up(reader, kind, reference) != XM_NONE)
            return true;
    return false;
}

bool x_add_link(x_reader *reader, x_link link)
{
    link.location = x_locate(reader, link.head.offset);
    link.forward = link.head.type == X_TYPE_REFERENCE && !is_defined(reader, &link.head);
    return LIST_PUSH(reader->links, link);
}

bool x_allow_copy(x_reader *reader, uint64_t bytes, size_t offset)
{
    reader->copied_bytes += bytes;
    return reader->copied_bytes <= (uint64_t)X_MAX_COPIED_MIB << 20 ||
           x_fail(reader, offset, "references repeat more than %d MiB of data, which is the limit",
                  X_MAX_COPIED_MIB);
}

static x_slice shown_name(const x_head *reference)
{
    return reference->name.length > 0 ? reference->name
                                      : (x_slice){reference->guid, strlen(reference->guid)};
}

/* ---- Materials and tracks ------------------------------------------------------------------- */

static bool link_material(x_reader *reader, const x_link *link)
{
    const x_head *reference = &link->head;
    uint32_t index = x_look_up(reader, X_TARGET_MATERIAL, reference);
    if (index == XM_NONE || link->forward)
        x_notice(reader, X_QUIRK_UNRAISED_MATERIAL, reference->offset);
    if (index == XM_NONE)
        index = x_look_up(reader, X_TARGET_NESTED_MATERIAL, reference);
    if (index == XM_NONE && (!x_add_placeholder(reader, reference->name, &index) ||
                             !x_define(reader, X_TARGET_NESTED_MATERIAL, reference, index)))
        return false;
    if (reader->scene->materials[index].placeholder)
        x_repair(reader, X_QUIRK_DANGLING_REFERENCE, reference->offset,
                 "no Material is called '%.*s'; used a grey one", X_QUOTE(shown_name(reference)));
    else if (link->forward)
        x_notice(reader, X_QUIRK_FORWARD_REFERENCE, reference->offset);
    if (link->slot >= reader->scene->material_count)
        x_notice(reader, X_QUIRK_REPEATED_MATERIAL, reference->offset);
    reader->scene->meshes[link->owner].materials[link->slot] = index;
    return true;
}

/* A track that matches no frame keeps its name: animations are often shipped without a skeleton. */
static bool link_track(x_reader *reader, const x_link *link)
{
    xm_track *track = &reader->scene->animations[link->owner].tracks[link->slot];
    track->frame = x_look_up(reader, X_TARGET_FRAME, &link->head);
    if (track->frame == XM_NONE) {
        if (link->forward)
            x_notice(reader, X_QUIRK_MISSING_FRAME, link->head.offset);
        return true;
    }
    if (link->forward)
        x_notice(reader, X_QUIRK_FORWARD_REFERENCE, link->head.offset);
    xm_frame *frame = &reader->scene->frames[track->frame];
    if (!frame->name)
        frame->name = text_format("frame_%s", link->head.guid);
    return frame->name && text_assign(&track->frame_name, frame->name);
}

static void link_bones(x_reader *reader)
{
    const xm_scene *scene = reader->scene;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        for (size_t j = 0; j < scene->meshes[i].bone_count; j++) {
            xm_bone *bone = &scene->meshes[i].bones[j];
            bone->frame =
                bone->name ? name_map_get(&reader->targets[X_TARGET_FRAME], bone->name) : XM_NONE;
        }
    }
}

/* ---- References in frames ------------------------------------------------------------------- */

static uint64_t objects_bytes(const xm_objects *objects)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < objects->count; i++) {
        const xm_object *object = &objects->items[i];
        bytes += sizeof *object + object->value_count * sizeof(xm_value) +
                 (object->type ? strlen(object->type) : 0) +
                 (object->name ? strlen(object->name) : 0) + objects_bytes(&object->children);
        for (size_t j = 0; j < object->value_count; j++)
            if (object->values[j].kind == XM_VALUE_STRING)
                bytes += strlen(object->values[j].string);
    }
    return bytes;
}

static uint64_t mesh_bytes(const xm_mesh *mesh)
{
    uint64_t vertex = sizeof(xm_vec3) + (mesh->normals ? sizeof(xm_vec3) : 0) +
                      (mesh->uvs ? sizeof(xm_vec2) : 0) + (mesh->colors ? sizeof(xm_color) : 0);
    for (size_t i = 0; i < mesh->stream_count; i++)
        vertex += xm_stream_words(mesh->streams[i].type) * sizeof(uint32_t);
    uint64_t bytes = sizeof *mesh + (mesh->name ? strlen(mesh->name) : 0) +
                     mesh->vertex_count * vertex + mesh->stream_count * sizeof(xm_stream) +
                     (4 * mesh->triangle_count + mesh->material_count) * sizeof(uint32_t) +
                     objects_bytes(&mesh->objects);
    for (const xm_bone *bone = mesh->bones; bone && bone < mesh->bones + mesh->bone_count; bone++)
        bytes += sizeof *bone + (bone->name ? strlen(bone->name) : 0) +
                 bone->weight_count * (sizeof(uint32_t) + sizeof(float));
    return bytes;
}

static uint32_t instanced_mesh(const x_reader *reader, const x_link *link)
{
    return link->kind == X_LINK_IN_FRAME ? x_look_up(reader, X_TARGET_MESH, &link->head) : XM_NONE;
}

static bool add_instance(x_reader *reader, const x_link *link, uint32_t original)
{
    xm_scene *scene = reader->scene;
    xm_mesh *copy = X_APPEND(scene->meshes, scene->mesh_count);
    if (!copy || !mesh_copy(copy, &scene->meshes[original]))
        return false;
    copy->frame = link->owner;
    copy->instance = true;
    copy->location = link->location;
    x_notice(reader, X_QUIRK_MESH_REFERENCE, link->head.offset);
    x_note_loss(reader, X_QUIRK_INSTANCE, link->head.offset,
                "this reference to a mesh becomes a copy of it");
    return true;
}

static bool link_in_frame(x_reader *reader, const x_link *link)
{
    const x_head *reference = &link->head;
    const uint32_t mesh = instanced_mesh(reader, link);
    if (mesh == XM_NONE && (reference->name.length == 0 || !is_defined(reader, reference))) {
        x_drop(reader, X_QUIRK_DANGLING_REFERENCE, reference->offset,
               "nothing is called '%.*s'; left out the reference", X_QUOTE(shown_name(reference)));
        return true;
    }
    if (link->forward)
        x_notice(reader, X_QUIRK_FORWARD_REFERENCE, reference->offset);
    if (mesh != XM_NONE)
        return add_instance(reader, link, mesh);
    if (x_look_up(reader, X_TARGET_FRAME, reference) != XM_NONE)
        x_repair(reader, X_QUIRK_FRAME_REFERENCE, reference->offset,
                 "this frame refers to the frame '%.*s'; kept the reference, but not a second copy "
                 "of what it holds",
                 X_QUOTE(reference->name));
    xm_objects *objects = &reader->scene->frames[link->owner].objects;
    xm_object *kept = X_APPEND(objects->items, objects->count);
    if (kept)
        kept->location = link->location;
    return kept && x_copy_name(reference->name, &kept->name);
}

bool x_resolve_links(x_reader *reader)
{
    const x_link *links = reader->links.items;
    bool ok = true;
    link_bones(reader);
    for (size_t i = 0; ok && i < reader->links.count; i++) {
        const uint32_t mesh = instanced_mesh(reader, &links[i]);
        if (links[i].kind == X_LINK_MATERIAL)
            ok = link_material(reader, &links[i]);
        else if (links[i].kind == X_LINK_TRACK)
            ok = link_track(reader, &links[i]);
        else if (mesh != XM_NONE)
            ok = x_allow_copy(reader, mesh_bytes(&reader->scene->meshes[mesh]),
                              links[i].head.offset);
    }
    /* Copies come last, when the meshes are whole and the limit is known to hold. */
    for (size_t i = 0; ok && i < reader->links.count; i++)
        ok = links[i].kind != X_LINK_IN_FRAME || link_in_frame(reader, &links[i]);
    return ok;
}
