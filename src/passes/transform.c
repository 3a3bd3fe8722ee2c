/* xm_transform: the up axis, scale and centre. */
#include "base/array.h"
#include "base/report.h"
#include "passes/axes.h"
#include "passes/opaque.h"
#include "passes/roles.h"
#include "passes/streams.h"
#include "scene/matrix.h"

static xm_vec3 moved(xm_vec3 point, vector by)
{
    return vector_clamped(vector_add(vector_of(point), by));
}

static void move_triple(float values[static 3], vector by)
{
    const xm_vec3 point = moved((xm_vec3){values[0], values[1], values[2]}, by);
    memcpy(values, &point, sizeof point);
}

static void move_mesh(xm_mesh *mesh, vector by)
{
    for (size_t i = 0; i < mesh->vertex_count; i++)
        mesh->positions[i] = moved(mesh->positions[i], by);
    for (size_t s = 0; s < mesh->stream_count; s++) {
        const xm_stream *stream = &mesh->streams[s];
        for (size_t i = 0; stream->usage == XM_USAGE_POSITION && i < mesh->vertex_count; i++)
            stream_set(stream, i, moved(stream_get(stream, i), by));
    }
    /* The bones move by themselves, so their offsets take the vertices back first. */
    for (size_t i = 0; i < mesh->bone_count; i++) {
        xm_matrix *offset = &mesh->bones[i].offset;
        move_triple(offset->m + 12, matrix_direction(offset, vector_scale(by, -1)));
    }
}

static void move_track(const xm_track *track, vector by)
{
    for (size_t c = 0; c < track->channel_count; c++) {
        const xm_channel *channel = &track->channels[c];
        for (size_t i = 0; i < channel->key_count; i++) {
            if (channel->type == XM_KEY_POSITION)
                move_triple(channel->values + 3 * i, by);
            else if (channel->type == XM_KEY_MATRIX)
                move_triple(channel->values + 16 * i + 12, by);
        }
    }
}

/* The move passes down through frames that do nothing but hold things, so that it reaches the
 * vertices wherever it can. `passes` has room for a flag a frame. */
static void move_scene(xm_scene *scene, vector by, const frame_role *roles, bool *passes)
{
    for (size_t i = 0; i < scene->frame_count; i++) {
        xm_frame *frame = &scene->frames[i];
        const bool reached = frame->parent == XM_NONE || passes[frame->parent];
        passes[i] = reached && roles[i].holds && !roles[i].bone && !roles[i].animated &&
                    matrix_is_identity(&frame->matrix);
        if (reached && !passes[i])
            move_triple(frame->matrix.m + 12, by);
    }
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (scene->meshes[i].frame == XM_NONE || passes[scene->meshes[i].frame])
            move_mesh(&scene->meshes[i], by);
    for (size_t a = 0; a < scene->animation_count; a++) {
        for (size_t t = 0; t < scene->animations[a].track_count; t++) {
            const xm_track *track = &scene->animations[a].tracks[t];
            if (track->frame == XM_NONE)
                continue;
            const uint32_t parent = scene->frames[track->frame].parent;
            if (parent == XM_NONE || passes[parent])
                move_track(track, by);
        }
    }
}

static bool center(xm_scene *scene, xm_report *report)
{
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (!check_streams_can_move(scene, &scene->meshes[i], USAGE_BIT(XM_USAGE_POSITION), report))
            return false;
    xm_measures size;
    if (!check_objects_can_move(scene, report) || !xm_measure(scene, &size, report))
        return false;
    frame_role *roles = find_frame_roles(scene);
    bool *passes = array_zeroed(scene->frame_count, sizeof *passes);
    const bool ok = roles && passes;
    if (ok)
        move_scene(scene, vector_scale(vector_add(vector_of(size.min), vector_of(size.max)), -0.5),
                   roles, passes);
    free(roles);
    free(passes);
    if (!ok)
        return report_no_memory(report);
    return true;
}

bool xm_transform(xm_scene *scene, const xm_transform_options *options, xm_report *report)
{
    const xm_transform_options wanted = options ? *options : (xm_transform_options){0};
    const bool scaled = wanted.scale.x != 0 || wanted.scale.y != 0 || wanted.scale.z != 0;
    const xm_vec3 scale = scaled ? wanted.scale : (xm_vec3){1, 1, 1};
    if (!isnormal(scale.x) || !isnormal(scale.y) || !isnormal(scale.z))
        return report_error(report, NOWHERE, "a scale must be finite, and not 0 along any axis");

    axis_map map = {{0, 1, 2}, {scale.x, scale.y, scale.z}};
    if (wanted.up == XM_AXIS_Z)
        map = (axis_map){{0, 2, 1}, {scale.x, scale.y, -scale.z}};
    else if (wanted.up == XM_AXIS_MINUS_Z)
        map = (axis_map){{0, 2, 1}, {scale.x, -scale.y, scale.z}};
    const bool changes = wanted.up != XM_AXIS_Y || scale.x != 1 || scale.y != 1 || scale.z != 1;
    if (changes && !scene_map_axes(scene, map, report))
        return false;
    if (axis_map_mirrors(map))
        scene_reverse_winding(scene, report);
    return !wanted.center || center(scene, report);
}
