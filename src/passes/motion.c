/* A motion passes down through frames that do nothing but hold things, so that it reaches the
 * vertices wherever it can. The first frame that has a matrix, a track or a skin takes it up. */
#include "passes/motion.h"

#include "base/array.h"
#include "base/report.h"
#include "passes/opaque.h"
#include "passes/roles.h"
#include "passes/streams.h"
#include "scene/animation.h"
#include "scene/matrix.h"

/* A turn, or else a shift, which keeps its doubles. */
typedef struct motion {
    const xm_matrix *turn;
    xm_matrix turn_back;
    quaternion rotation;
    vector shift;
} motion;

static xm_vec3 transformed(const xm_matrix *matrix, xm_vec3 value, xm_usage usage)
{
    const vector v = vector_of(value);
    if (usage == XM_USAGE_POSITION)
        return vector_clamped(matrix_point(matrix, v));
    if (usage == XM_USAGE_NORMAL)
        return vector_clamped(matrix_normal(matrix, v));
    return vector_clamped(vector_unit(matrix_direction(matrix, v)));
}

void mesh_move_vertex(xm_mesh *mesh, size_t vertex, const xm_matrix *matrix)
{
    mesh->positions[vertex] = transformed(matrix, mesh->positions[vertex], XM_USAGE_POSITION);
    if (mesh->normals)
        mesh->normals[vertex] = transformed(matrix, mesh->normals[vertex], XM_USAGE_NORMAL);
    for (size_t s = 0; s < mesh->stream_count; s++) {
        const xm_stream *stream = &mesh->streams[s];
        if (stream_is_among(stream, SPATIAL_USAGES))
            stream_set(stream, vertex,
                       transformed(matrix, stream_get(stream, vertex), stream->usage));
    }
}

static xm_vec3 moved(xm_vec3 point, const motion *by)
{
    if (by->turn)
        return transformed(by->turn, point, XM_USAGE_POSITION);
    return vector_clamped(vector_add(vector_of(point), by->shift));
}

static void move_triple(float values[static 3], const motion *by)
{
    const xm_vec3 point = moved((xm_vec3){values[0], values[1], values[2]}, by);
    memcpy(values, &point, sizeof point);
}

static void move_matrix(float m[static 16], const motion *by)
{
    for (size_t row = by->turn ? 0 : 3; row < 4; row++)
        move_triple(m + 4 * row, by);
}

/* In both of these the bones move by themselves, so their offsets take the vertices back first. */
static void turn_mesh(xm_mesh *mesh, const motion *by)
{
    for (size_t i = 0; i < mesh->vertex_count; i++)
        mesh_move_vertex(mesh, i, by->turn);
    for (size_t i = 0; i < mesh->bone_count; i++)
        mesh->bones[i].offset = matrix_multiply(&by->turn_back, &mesh->bones[i].offset);
}

static void shift_mesh(xm_mesh *mesh, const motion *by)
{
    for (size_t i = 0; i < mesh->vertex_count; i++)
        mesh->positions[i] = moved(mesh->positions[i], by);
    for (size_t s = 0; s < mesh->stream_count; s++) {
        const xm_stream *stream = &mesh->streams[s];
        for (size_t i = 0; stream->usage == XM_USAGE_POSITION && i < mesh->vertex_count; i++)
            stream_set(stream, i, moved(stream_get(stream, i), by));
    }
    for (size_t i = 0; i < mesh->bone_count; i++) {
        xm_matrix *offset = &mesh->bones[i].offset;
        const motion back = {.shift = matrix_direction(offset, vector_scale(by->shift, -1))};
        move_triple(offset->m + 12, &back);
    }
}

static void move_channel(const xm_channel *channel, const motion *by)
{
    for (size_t i = 0; i < channel->key_count; i++) {
        float *key = channel->values + i * xm_key_floats(channel->type);
        if (channel->type == XM_KEY_POSITION) {
            move_triple(key, by);
        } else if (channel->type == XM_KEY_MATRIX) {
            move_matrix(key, by);
        } else if (channel->type == XM_KEY_ROTATION && by->turn) {
            const quaternion old =
                quaternion_normalize((quaternion){key[0], key[1], key[2], key[3]});
            quaternion_store(quaternion_multiply(old, by->rotation), key);
        }
    }
}

/* `passes` has room for a flag a frame. */
static void move_parts(xm_scene *scene, const motion *by, const frame_role *roles, bool *passes)
{
    for (size_t i = 0; i < scene->frame_count; i++) {
        xm_frame *frame = &scene->frames[i];
        const bool reached = frame->parent == XM_NONE || passes[frame->parent];
        passes[i] = reached && roles[i].holds && !roles[i].bone && !roles[i].animated &&
                    matrix_is_identity(&frame->matrix);
        if (reached && !passes[i])
            move_matrix(frame->matrix.m, by);
    }
    for (size_t i = 0; i < scene->mesh_count; i++) {
        xm_mesh *mesh = &scene->meshes[i];
        if (mesh->frame != XM_NONE && !passes[mesh->frame])
            continue;
        if (by->turn)
            turn_mesh(mesh, by);
        else
            shift_mesh(mesh, by);
    }
    for (size_t a = 0; a < scene->animation_count; a++) {
        for (size_t t = 0; t < scene->animations[a].track_count; t++) {
            const xm_track *track = &scene->animations[a].tracks[t];
            if (track->frame == XM_NONE)
                continue;
            const uint32_t parent = scene->frames[track->frame].parent;
            for (size_t c = 0; (parent == XM_NONE || passes[parent]) && c < track->channel_count;
                 c++)
                move_channel(&track->channels[c], by);
        }
    }
}

static bool move_scene(xm_scene *scene, const motion *by, xm_report *report)
{
    const unsigned usages = by->turn ? SPATIAL_USAGES : USAGE_BIT(XM_USAGE_POSITION);
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (!check_streams_can_move(scene, &scene->meshes[i], usages, report))
            return false;
    if (!check_objects_can_move(scene, report))
        return false;
    frame_role *roles = find_frame_roles(scene);
    bool *passes = array_zeroed(scene->frame_count, sizeof *passes);
    const bool ok = roles && passes;
    if (ok)
        move_parts(scene, by, roles, passes);
    free(roles);
    free(passes);
    if (!ok)
        return report_no_memory(report);
    return true;
}

bool scene_turn(xm_scene *scene, const xm_matrix *turn, xm_report *report)
{
    motion by = {.turn = turn,
                 .rotation = quaternion_normalize(placement_decompose(turn->m).rotation)};
    for (size_t row = 0; row < 4; row++)
        for (size_t column = 0; column < 4; column++)
            by.turn_back.m[4 * row + column] = turn->m[4 * column + row];
    return move_scene(scene, &by, report);
}

bool scene_shift(xm_scene *scene, vector by, xm_report *report)
{
    return move_scene(scene, &(motion){.shift = by}, report);
}
