/* Playing an animation: from keys to the frames' matrices, and from those to vertices. */
#include "base/array.h"
#include "base/report.h"
#include "scene/matrix.h"

#include <string.h>

/* ---- Rotations ------------------------------------------------------------------------------ */

/* As .X stores it: w, x, y, z. */
typedef struct quaternion {
    double q[4];
} quaternion;

/* A matrix taken apart: stretch x rotation, then the translation. */
typedef struct placement {
    vector stretch[3]; /* rows: the scale lies on the diagonal, and any shear beside it */
    quaternion rotation;
    vector position;
} placement;

static void rotation_rows(quaternion rotation, vector rows[static 3])
{
    const double w = rotation.q[0], x = rotation.q[1], y = rotation.q[2], z = rotation.q[3];
    const double norm = w * w + x * x + y * y + z * z, s = norm > 0 ? 2 / norm : 0;
    rows[0] = (vector){1 - s * (y * y + z * z), s * (x * y - w * z), s * (x * z + w * y)};
    rows[1] = (vector){s * (x * y + w * z), 1 - s * (x * x + z * z), s * (y * z - w * x)};
    rows[2] = (vector){s * (x * z - w * y), s * (y * z + w * x), 1 - s * (x * x + y * y)};
}

/* Each candidate is the quaternion times one of its parts; the largest is the most exact. */
static quaternion rotation_of(const vector r[static 3])
{
    const double wx = r[2].y - r[1].z, wy = r[0].z - r[2].x, wz = r[1].x - r[0].y;
    const double xy = r[0].y + r[1].x, xz = r[0].z + r[2].x, yz = r[1].z + r[2].y;
    const quaternion candidates[4] = {{{1 + r[0].x + r[1].y + r[2].z, wx, wy, wz}},
                                      {{wx, 1 + r[0].x - r[1].y - r[2].z, xy, xz}},
                                      {{wy, xy, 1 - r[0].x + r[1].y - r[2].z, yz}},
                                      {{wz, xz, yz, 1 - r[0].x - r[1].y + r[2].z}}};
    size_t best = 0;
    for (size_t i = 1; i < 4; i++)
        if (candidates[i].q[i] > candidates[best].q[best])
            best = i;
    return candidates[best];
}

static double quaternion_dot(quaternion a, quaternion b)
{
    return a.q[0] * b.q[0] + a.q[1] * b.q[1] + a.q[2] * b.q[2] + a.q[3] * b.q[3];
}

static quaternion slerp(quaternion a, quaternion b, double share)
{
    const double length_a = sqrt(quaternion_dot(a, a)), length_b = sqrt(quaternion_dot(b, b));
    if (length_a == 0 || length_b == 0)
        return a;
    const double cosine = quaternion_dot(a, b) / (length_a * length_b);
    const double angle = acos(MIN_OF(fabs(cosine), 1));
    const double from = angle > 1e-6 ? sin((1 - share) * angle) : 1 - share;
    const double to = copysign(angle > 1e-6 ? sin(share * angle) : share, cosine);
    for (size_t i = 0; i < 4; i++)
        a.q[i] = a.q[i] * from / length_a + b.q[i] * to / length_b;
    return a;
}

/* ---- Keys ----------------------------------------------------------------------------------- */

static vector vector_at(const float *values)
{
    return (vector){values[0], values[1], values[2]};
}

static vector between(vector a, vector b, double share)
{
    return vector_add(a, vector_scale(vector_sub(b, a), share));
}

static placement take_apart(const float matrix[static 16])
{
    const vector rows[3] = {vector_at(matrix), vector_at(matrix + 4), vector_at(matrix + 8)};
    const vector x = vector_unit(rows[0]), z = vector_unit(vector_cross(rows[0], rows[1]));
    vector axes[3] = {x, vector_cross(z, x), z};
    placement parts = {.rotation = {{1, 0, 0, 0}}, .position = vector_at(matrix + 12)};
    if (vector_length(axes[1]) > 0)
        parts.rotation = rotation_of(axes);
    rotation_rows(parts.rotation, axes);
    for (size_t i = 0; i < 3; i++)
        parts.stretch[i] = (vector){vector_dot(rows[i], axes[0]), vector_dot(rows[i], axes[1]),
                                    vector_dot(rows[i], axes[2])};
    return parts;
}

static xm_matrix put_together(const placement *parts)
{
    vector axes[3];
    rotation_rows(parts->rotation, axes);
    xm_matrix matrix = MATRIX_IDENTITY;
    for (size_t i = 0; i < 4; i++) {
        vector row = parts->position;
        if (i < 3) {
            const vector by = parts->stretch[i];
            row = vector_add(vector_add(vector_scale(axes[0], by.x), vector_scale(axes[1], by.y)),
                             vector_scale(axes[2], by.z));
        }
        const xm_vec3 rounded = vector_rounded(row);
        memcpy(matrix.m + 4 * i, &rounded, sizeof rounded);
    }
    return matrix;
}

/* The last key that is not after the tick, or else the first. */
static size_t key_before(const xm_channel *channel, double tick)
{
    size_t low = 0, high = channel->key_count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(channel->times[middle] <= tick ? &low : &high) = middle;
    }
    return low;
}

static void apply_channel(placement *parts, const xm_channel *channel, double tick)
{
    const size_t key = key_before(channel, tick), next = MIN_OF(key + 1, channel->key_count - 1);
    const double start = channel->times[key], span = channel->times[next] - start;
    const double share = span > 0 && tick > start ? (tick - start) / span : 0;
    const float *a = channel->values + key * xm_key_floats(channel->type);
    const float *b = channel->values + next * xm_key_floats(channel->type);
    if (channel->type == XM_KEY_ROTATION) {
        parts->rotation = slerp((quaternion){{a[0], a[1], a[2], a[3]}},
                                (quaternion){{b[0], b[1], b[2], b[3]}}, share);
    } else if (channel->type == XM_KEY_POSITION) {
        parts->position = between(vector_at(a), vector_at(b), share);
    } else if (channel->type == XM_KEY_SCALE) {
        const vector scale = between(vector_at(a), vector_at(b), share);
        parts->stretch[0] = (vector){scale.x, 0, 0};
        parts->stretch[1] = (vector){0, scale.y, 0};
        parts->stretch[2] = (vector){0, 0, scale.z};
    } else {
        const placement from = take_apart(a), to = take_apart(b);
        for (size_t i = 0; i < 3; i++)
            parts->stretch[i] = between(from.stretch[i], to.stretch[i], share);
        parts->rotation = slerp(from.rotation, to.rotation, share);
        parts->position = between(from.position, to.position, share);
    }
}

/* What a track has no keys for stays as the frame has it. */
static void apply_track(xm_matrix *local, const xm_track *track, double tick)
{
    placement parts = take_apart(local->m);
    for (size_t i = 0; i < track->channel_count; i++)
        if (track->channels[i].key_count > 0)
            apply_channel(&parts, &track->channels[i], tick);
    *local = put_together(&parts);
}

/* ---- Animations ----------------------------------------------------------------------------- */

typedef struct timing {
    double first, last, ticks_per_second;
} timing;

static timing timing_of(const xm_animation *animation)
{
    /* At D3DX's rate, keys closer than FRAME_STEP would come 300 to the second. */
    enum { D3DX_RATE = 4800, FRAME_RATE = 30, FRAME_STEP = 16 };
    timing time = {.first = UINT32_MAX, .ticks_per_second = D3DX_RATE};
    for (size_t t = 0; t < animation->track_count; t++) {
        for (size_t c = 0; c < animation->tracks[t].channel_count; c++) {
            const xm_channel *channel = &animation->tracks[t].channels[c];
            if (channel->key_count == 0)
                continue;
            const double first = channel->times[0], last = channel->times[channel->key_count - 1];
            time.first = MIN_OF(time.first, first);
            time.last = MAX_OF(time.last, last);
            if (last > first && last - first < FRAME_STEP * (double)(channel->key_count - 1))
                time.ticks_per_second = FRAME_RATE;
        }
    }
    if (animation->ticks_per_second)
        time.ticks_per_second = animation->ticks_per_second;
    return time;
}

double xm_animation_seconds(const xm_animation *animation)
{
    const timing time = timing_of(animation);
    return MAX_OF(time.last - time.first, 0) / time.ticks_per_second;
}

void xm_pose(const xm_scene *scene, const xm_animation *animation, double seconds, xm_matrix *world)
{
    for (size_t i = 0; i < scene->frame_count; i++)
        world[i] = scene->frames[i].matrix;
    if (animation) {
        const timing time = timing_of(animation);
        for (size_t i = 0; i < animation->track_count; i++) {
            const xm_track *track = &animation->tracks[i];
            if (track->frame != XM_NONE)
                apply_track(&world[track->frame], track,
                            time.first + seconds * time.ticks_per_second);
        }
    }
    for (size_t i = 0; i < scene->frame_count; i++)
        if (scene->frames[i].parent != XM_NONE)
            world[i] = matrix_multiply(&world[i], &world[scene->frames[i].parent]);
}

/* ---- Vertices ------------------------------------------------------------------------------- */

typedef struct blend {
    vector position, normal;
    double weight;
} blend;

static void add_bone(blend *blends, const xm_mesh *mesh, const xm_bone *bone,
                     const xm_matrix *world, bool with_normals)
{
    const xm_matrix matrix = matrix_multiply(&bone->offset, &world[bone->frame]);
    for (size_t i = 0; i < bone->weight_count; i++) {
        const uint32_t vertex = bone->vertices[i];
        const double weight = bone->weights[i];
        blend *sum = &blends[vertex];
        const vector position = matrix_point(&matrix, vector_of(mesh->positions[vertex]));
        sum->position = vector_add(sum->position, vector_scale(position, weight));
        sum->weight += weight;
        if (with_normals) {
            const vector normal = matrix_normal(&matrix, vector_of(mesh->normals[vertex]));
            sum->normal = vector_add(sum->normal, vector_scale(normal, weight));
        }
    }
}

bool xm_pose_mesh(const xm_mesh *mesh, const xm_matrix *world, xm_vec3 *positions, xm_vec3 *normals,
                  xm_report *report)
{
    blend *blends = mesh->bone_count ? array_zeroed(mesh->vertex_count, sizeof *blends) : NULL;
    if (mesh->bone_count && !blends)
        return report_no_memory(report);
    const bool with_normals = normals && mesh->normals;
    for (size_t i = 0; i < mesh->bone_count; i++)
        if (mesh->bones[i].frame != XM_NONE)
            add_bone(blends, mesh, &mesh->bones[i], world, with_normals);

    const xm_matrix *rigid = matrix_of_frame(world, mesh->frame);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const bool skinned = blends && blends[i].weight > 0;
        positions[i] =
            vector_rounded(skinned ? vector_scale(blends[i].position, 1 / blends[i].weight)
                                   : matrix_point(rigid, vector_of(mesh->positions[i])));
        if (with_normals)
            normals[i] =
                vector_rounded(skinned ? vector_unit(blends[i].normal)
                                       : matrix_normal(rigid, vector_of(mesh->normals[i])));
        else if (normals)
            normals[i] = (xm_vec3){0};
    }
    free(blends);
    return true;
}
