#include "formats/fbx/frames.h"

#include <assert.h>

/* ---- The hierarchy -------------------------------------------------------------------------- */

/* Its own `parents` entry decides where a model goes that is connected to several. */
static bool add_subtree(fbx_reader *reader, const fbx_object *const *parents, fbx_object *model,
                        uint32_t parent, size_t depth)
{
    assert(model->made == XM_NONE);
    if (depth > FBX_MAX_NODE_DEPTH)
        return report_error(reader->report, FBX_AT_OBJECT(reader, model),
                            "models are nested more than %d deep, which is the limit",
                            FBX_MAX_NODE_DEPTH);
    const fbx_objects *objects = &reader->objects;
    fbx_node node = {.object = model, .parent = parent, .rest = fbx_read_transform(objects, model)};
    node.uneven = fbx_is_uneven(node.rest.parts[FBX_SCALING]);
    model->made = (uint32_t)reader->nodes.count;
    if (!LIST_PUSH(reader->nodes, node))
        return report_no_memory(reader->report);
    for (fbx_sources child = fbx_sources_of(objects, model, FBX_MODEL); fbx_next_source(&child);) {
        if (parents[child.object - objects->items] != model || child.object->made != XM_NONE)
            continue;
        if (!add_subtree(reader, parents, child.object, model->made, depth + 1))
            return false;
    }
    return true;
}

static void find_parents(const fbx_reader *reader, const fbx_object **parents)
{
    const fbx_objects *objects = &reader->objects;
    tally shared = {0};
    for (size_t i = 0; i < objects->connections.count; i++) {
        const fbx_connection *link = &objects->connections.items[i];
        if (link->source->kind != FBX_MODEL || link->destination->kind != FBX_MODEL ||
            link->property.length > 0)
            continue;
        const fbx_object **parent = &parents[link->source - objects->items];
        if (!*parent)
            *parent = link->destination;
        else if (*parent != link->destination)
            tally_add(&shared, link->source->record->location);
    }
    if (shared.count > 0)
        report_loss(reader->report, XM_WARNING, "left-out", AT(reader->document.name, shared.first),
                    "a model has several parents, and appears only under the first");
}

bool fbx_read_nodes(fbx_reader *reader)
{
    const fbx_objects *objects = &reader->objects;
    const fbx_object **parents = array_zeroed(objects->count, sizeof(const fbx_object *));
    if (!parents)
        return report_no_memory(reader->report);
    find_parents(reader, parents);
    bool ok = true;
    for (size_t i = 0; ok && i < objects->count; i++)
        if (objects->items[i].kind == FBX_MODEL && !parents[i])
            ok = add_subtree(reader, parents, &objects->items[i], XM_NONE, 1);
    free(parents);
    for (size_t i = 0; ok && i < objects->count; i++)
        if (objects->items[i].kind == FBX_MODEL && objects->items[i].made == XM_NONE)
            ok = report_error(reader->report, FBX_AT_OBJECT(reader, &objects->items[i]),
                              "the parents of this model form a cycle");
    return ok;
}

/* ---- Inheriting scale ----------------------------------------------------------------------- */

/* Exporters leave this much noise in a scale that is meant to be even. */
#define SCALE_NOISE 1e-4

bool fbx_is_uneven(vector scale)
{
    const double noise = SCALE_NOISE * fabs(scale.x);
    return fabs(scale.y - scale.x) > noise || fabs(scale.z - scale.x) > noise;
}

/* The even scale of the same volume, or 1 where that is none. */
static double even_part(vector scale)
{
    const bool equal = scale.x == scale.y && scale.x == scale.z;
    const double even = equal ? scale.x : cbrt(scale.x * scale.y * scale.z);
    return even == 0 ? 1 : even;
}

fbx_scales fbx_inherit_scales(const fbx_node *node, vector own_scale, fbx_scales parent)
{
    vector inherited = UNSCALED;
    if (node->rest.inheritance == FBX_INHERIT_BY_AXIS)
        inherited = parent.whole;
    else if (node->rest.inheritance == FBX_INHERIT_NO_SCALE)
        inherited = parent.inherited;
    return (fbx_scales){inherited, scale_by(own_scale, inherited)};
}

/* As fbx_frame_transform, but in the file's terms. */
static srt local_transform(const fbx_node *node, uint32_t frame, srt own, fbx_scales parent)
{
    own.scale = fbx_inherit_scales(node, own.scale, parent).whole;
    if (node->split) {
        const double even = even_part(own.scale);
        if (frame == node->content_frame)
            return (srt){vector_scale(own.scale, 1 / even), QUATERNION_IDENTITY, {0, 0, 0}};
        own.scale = (vector){even, even, even};
    }
    if (node->rest.inheritance != FBX_INHERIT_MATRIX) {
        /* The parent frame has an even scale, which this one can undo exactly. */
        const double undo = 1 / even_part(parent.whole);
        own.scale = vector_scale(own.scale, undo);
        own.translation = scale_by(own.translation, vector_scale(parent.whole, undo));
    }
    return own;
}

/* Marks the nodes that need two frames, and counts all frames. */
static size_t plan_frames(fbx_reader *reader)
{
    fbx_node *nodes = reader->nodes.items;
    size_t count = reader->nodes.count;
    for (size_t i = 0; i < reader->nodes.count; i++) {
        fbx_node *node = &nodes[i];
        if (node->parent == XM_NONE || node->rest.inheritance == FBX_INHERIT_MATRIX)
            continue;
        fbx_node *parent = &nodes[node->parent];
        const fbx_node *giver = node;
        while (giver->parent != XM_NONE && giver->rest.inheritance == FBX_INHERIT_NO_SCALE)
            giver = &nodes[giver->parent];
        if (giver->parent != XM_NONE && giver->rest.inheritance == FBX_INHERIT_BY_AXIS)
            node->uneven |= nodes[giver->parent].uneven;
        if (parent->uneven && !parent->split) {
            parent->split = true;
            count++;
        }
    }
    return count;
}

/* ---- Spaces --------------------------------------------------------------------------------- */

static const fbx_space *space_of(const fbx_reader *reader, uint32_t frame)
{
    return frame == XM_NONE ? &reader->top_level : &reader->spaces[frame];
}

static vector units_of(const fbx_reader *reader, const fbx_space *space)
{
    return (vector){space->metres, space->metres, space->metres * reader->settings.z_sign};
}

affine fbx_into_space(const fbx_reader *reader, uint32_t frame)
{
    const fbx_space *space = space_of(reader, frame);
    const vector units = units_of(reader, space);
    const quaternion turn = frame == XM_NONE ? reader->settings.upright : QUATERNION_IDENTITY;
    const vector shift = vector_scale(scale_by(space->anchor, units), -1);
    return affine_of((srt){units, turn, rotate_by(shift, turn)});
}

srt fbx_frame_transform(const fbx_reader *reader, const fbx_node *node, uint32_t frame, srt own,
                        fbx_scales parent)
{
    const uint32_t parent_frame = reader->scene->frames[frame].parent;
    const fbx_space *inner = space_of(reader, frame), *outer = space_of(reader, parent_frame);
    srt local = local_transform(node, frame, own, parent);
    const vector anchor = rotate_by(scale_by(inner->anchor, local.scale), local.rotation);
    local.translation = vector_sub(vector_add(local.translation, anchor), outer->anchor);
    local.translation = scale_by(local.translation, units_of(reader, outer));
    local.scale = vector_scale(local.scale, outer->metres / inner->metres);
    local.rotation.x *= reader->settings.z_sign;
    local.rotation.y *= reader->settings.z_sign;
    if (parent_frame == XM_NONE) {
        local.rotation = quaternion_multiply(local.rotation, reader->settings.upright);
        local.translation = rotate_by(local.translation, reader->settings.upright);
    }
    return local;
}

/* Blender states centimetres, keeps its numbers in metres, and scales each top-level object by 100.
 * Such a scale is folded into the units, so that no frame is left with it. */
static double metres_within(const fbx_reader *reader, uint32_t parent, vector scale)
{
    const double metres = space_of(reader, parent)->metres;
    const bool cancels = !fbx_is_uneven(scale) && fabs(scale.x * metres - 1) < SCALE_NOISE;
    return parent == XM_NONE && cancels ? 1 : metres;
}

/* ---- Frames --------------------------------------------------------------------------------- */

static fbx_scales scales_at_rest(const fbx_reader *reader, uint32_t index)
{
    if (index == XM_NONE)
        return FBX_UNSCALED;
    const fbx_node *node = &reader->nodes.items[index];
    const bool starts_anew = node->rest.inheritance == FBX_INHERIT_MATRIX;
    const fbx_scales parent = scales_at_rest(reader, starts_anew ? XM_NONE : node->parent);
    return fbx_inherit_scales(node, node->rest.parts[FBX_SCALING], parent);
}

/* Takes over the name, which is NULL if memory ran out. */
static bool add_frame(fbx_reader *reader, const fbx_node *node, uint32_t parent, char *name)
{
    xm_scene *scene = reader->scene;
    const uint32_t frame = (uint32_t)scene->frame_count++;
    scene->frames[frame] = (xm_frame){.parent = parent, .location = node->object->record->location};
    scene->frames[frame].name = name;
    const srt local = local_transform(node, frame, fbx_compose(&node->rest),
                                      scales_at_rest(reader, node->parent));
    reader->spaces[frame] =
        (fbx_space){.world = affine_multiply(affine_of(local), space_of(reader, parent)->world),
                    .metres = metres_within(reader, parent, local.scale)};
    return name != NULL;
}

static bool add_frames(fbx_reader *reader, fbx_node *node)
{
    node->frame = (uint32_t)reader->scene->frame_count;
    node->content_frame = node->frame + node->split;
    uint32_t parent = XM_NONE;
    if (node->parent != XM_NONE) {
        const fbx_node *above = &reader->nodes.items[node->parent];
        parent = node->rest.inheritance == FBX_INHERIT_MATRIX ? above->content_frame : above->frame;
    }
    if (!add_frame(reader, node, parent, fbx_object_name(&reader->objects, node->object)))
        return false;
    if (!node->split)
        return true;
    const char *name = reader->scene->frames[node->frame].name;
    return add_frame(reader, node, node->frame, text_format("%s_scale", name));
}

bool fbx_make_frames(fbx_reader *reader)
{
    const size_t count = plan_frames(reader);
    reader->top_level = (fbx_space){.world = AFFINE_IDENTITY, .metres = reader->settings.metres};
    reader->scene->frames = array_new(count, sizeof *reader->scene->frames);
    reader->spaces = array_new(count, sizeof *reader->spaces);
    if (!reader->scene->frames || !reader->spaces)
        return report_no_memory(reader->report);
    for (size_t i = 0; i < reader->nodes.count; i++)
        if (!add_frames(reader, &reader->nodes.items[i]))
            return report_no_memory(reader->report);
    return true;
}

void fbx_place_frames(fbx_reader *reader)
{
    for (size_t i = 0; i < reader->nodes.count; i++) {
        const fbx_node *node = &reader->nodes.items[i];
        const srt own = fbx_compose(&node->rest);
        const fbx_scales parent = scales_at_rest(reader, node->parent);
        for (uint32_t frame = node->frame; frame <= node->content_frame; frame++) {
            const srt local = fbx_frame_transform(reader, node, frame, own, parent);
            reader->scene->frames[frame].matrix = affine_rounded(affine_of(local));
        }
    }
}
