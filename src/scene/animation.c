#include "scene/animation.h"

#include "base/array.h"
#include "scene/matrix.h"

#include <assert.h>
#include <string.h>

static vector vector_at(const float *values)
{
    return (vector){values[0], values[1], values[2]};
}

static vector lerp(vector a, vector b, double share)
{
    return vector_add(a, vector_scale(vector_sub(b, a), share));
}

placement placement_decompose(const float matrix[static 16])
{
    const vector rows[3] = {vector_at(matrix), vector_at(matrix + 4), vector_at(matrix + 8)};
    const vector x = vector_unit(rows[0]), z = vector_unit(vector_cross(rows[0], rows[1]));
    vector axes[3] = {x, vector_cross(z, x), z};
    placement parts = {.rotation = QUATERNION_IDENTITY, .translation = vector_at(matrix + 12)};
    if (vector_length(axes[1]) > 0)
        parts.rotation = quaternion_from_matrix(axes);
    quaternion_to_matrix(parts.rotation, axes);
    for (size_t i = 0; i < 3; i++)
        parts.stretch[i] = (vector){vector_dot(rows[i], axes[0]), vector_dot(rows[i], axes[1]),
                                    vector_dot(rows[i], axes[2])};
    return parts;
}

xm_matrix placement_compose(const placement *parts)
{
    vector axes[3];
    quaternion_to_matrix(parts->rotation, axes);
    xm_matrix matrix = MATRIX_IDENTITY;
    for (size_t i = 0; i < 4; i++) {
        vector row = parts->translation;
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

vector placement_scale(const placement *parts)
{
    return (vector){parts->stretch[0].x, parts->stretch[1].y, parts->stretch[2].z};
}

void placement_set_scale(placement *parts, vector scale)
{
    parts->stretch[0] = (vector){scale.x, 0, 0};
    parts->stretch[1] = (vector){0, scale.y, 0};
    parts->stretch[2] = (vector){0, 0, scale.z};
}

/* The last key that is not after the tick, or else the first. */
static size_t key_before(const xm_channel *channel, double tick)
{
    assert(channel->key_count > 0);
    size_t low = 0, high = channel->key_count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        if (channel->times[middle] <= tick)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static void apply_channel(placement *parts, const xm_channel *channel, double tick)
{
    assert(channel->key_count > 0);
    const size_t key = key_before(channel, tick), next = MIN_OF(key + 1, channel->key_count - 1);
    const double start = channel->times[key], span = channel->times[next] - start;
    const double share = span > 0 && tick > start ? (tick - start) / span : 0;
    const float *a = channel->values + key * xm_key_floats(channel->type);
    const float *b = channel->values + next * xm_key_floats(channel->type);
    if (channel->type == XM_KEY_ROTATION) {
        parts->rotation = quaternion_slerp((quaternion){a[0], a[1], a[2], a[3]},
                                           (quaternion){b[0], b[1], b[2], b[3]}, share);
    } else if (channel->type == XM_KEY_POSITION) {
        parts->translation = lerp(vector_at(a), vector_at(b), share);
    } else if (channel->type == XM_KEY_SCALE) {
        placement_set_scale(parts, lerp(vector_at(a), vector_at(b), share));
    } else {
        const placement from = placement_decompose(a), to = placement_decompose(b);
        for (size_t i = 0; i < 3; i++)
            parts->stretch[i] = lerp(from.stretch[i], to.stretch[i], share);
        parts->rotation = quaternion_slerp(from.rotation, to.rotation, share);
        parts->translation = lerp(from.translation, to.translation, share);
    }
}

void channel_sample(const xm_channel *channel, double tick, float *values)
{
    assert(channel->key_count > 0);
    const size_t key = key_before(channel, tick), floats = xm_key_floats(channel->type);
    if (tick <= channel->times[key] || key == channel->key_count - 1) {
        memcpy(values, channel->values + key * floats, floats * sizeof *values);
        return;
    }
    placement parts = {.rotation = QUATERNION_IDENTITY};
    apply_channel(&parts, channel, tick);
    if (channel->type == XM_KEY_MATRIX) {
        const xm_matrix matrix = placement_compose(&parts);
        memcpy(values, matrix.m, sizeof matrix.m);
    } else if (channel->type == XM_KEY_ROTATION) {
        quaternion_store(quaternion_normalize(parts.rotation), values);
    } else {
        const bool is_scale = channel->type == XM_KEY_SCALE;
        const xm_vec3 v = vector_rounded(is_scale ? placement_scale(&parts) : parts.translation);
        memcpy(values, &v, sizeof v);
    }
}

placement track_sample(const xm_track *track, const xm_matrix *rest, double tick)
{
    placement parts = placement_decompose(rest->m);
    for (size_t i = 0; i < track->channel_count; i++)
        if (track->channels[i].key_count > 0)
            apply_channel(&parts, &track->channels[i], tick);
    return parts;
}

tick_range animation_ticks(const xm_animation *animation)
{
    tick_range range = {.first = UINT32_MAX};
    for (size_t t = 0; t < animation->track_count; t++) {
        for (size_t c = 0; c < animation->tracks[t].channel_count; c++) {
            const xm_channel *channel = &animation->tracks[t].channels[c];
            if (channel->key_count == 0)
                continue;
            range.first = MIN_OF(range.first, channel->times[0]);
            range.last = MAX_OF(range.last, channel->times[channel->key_count - 1]);
        }
    }
    return range.first == UINT32_MAX && range.last == 0 ? (tick_range){0} : range;
}

/* At D3DX's rate, keys closer than FRAME_STEP would come 300 to the second, so they count frames.
 */
static uint32_t guess_rate(const xm_animation *animation)
{
    enum { D3DX_RATE = 4800, FRAME_RATE = 30, FRAME_STEP = 16 };
    for (size_t t = 0; t < animation->track_count; t++) {
        for (size_t c = 0; c < animation->tracks[t].channel_count; c++) {
            const xm_channel *channel = &animation->tracks[t].channels[c];
            if (channel->key_count == 0)
                continue;
            const double first = channel->times[0], last = channel->times[channel->key_count - 1];
            if (last > first && last - first < FRAME_STEP * (double)(channel->key_count - 1))
                return FRAME_RATE;
        }
    }
    return D3DX_RATE;
}

uint32_t animation_rate(const xm_animation *animation)
{
    if (animation->ticks_per_second > 0)
        return animation->ticks_per_second;
    if (animation->assumed_ticks_per_second > 0)
        return animation->assumed_ticks_per_second;
    return guess_rate(animation);
}

uint32_t scene_highest_rate(const xm_scene *scene)
{
    uint32_t highest = 0;
    for (size_t i = 0; i < scene->animation_count; i++)
        highest = MAX_OF(highest, animation_rate(&scene->animations[i]));
    return highest;
}

void animation_settle_rate(xm_animation *animation)
{
    if (animation->assumed_ticks_per_second == 0)
        animation->assumed_ticks_per_second = guess_rate(animation);
}

double xm_animation_seconds(const xm_animation *animation)
{
    const tick_range range = animation_ticks(animation);
    return MAX_OF((double)range.last - range.first, 0) / animation_rate(animation);
}
