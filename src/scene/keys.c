/* Thinning keys, and putting them in the form that every player takes. */
#include "scene/keys.h"

#include "base/array.h"
#include "base/name_map.h"
#include "base/text.h"
#include "scene/animation.h"
#include "scene/matrix.h"
#include "scene/scene.h"

#include <assert.h>
#include <string.h>

/* Blending quaternions in a straight line, as D3DX does, strays from the arc of a turn this wide by
 * a thirtieth of a degree. */
#define WIDEST_TURN (PI / 6)

static quaternion rotation_at(const xm_channel *channel, size_t key)
{
    const float *q = channel->values + 4 * key;
    return quaternion_normalize((quaternion){q[0], q[1], q[2], q[3]});
}

/* The shorter turn from one rotation to another, as its axis times its angle. */
static vector turn_between(quaternion from, quaternion to)
{
    const quaternion turn = quaternion_multiply(quaternion_conjugate(from), to);
    const vector axis = {turn.x, turn.y, turn.z};
    const double angle = 2 * atan2(vector_length(axis), fabs(turn.w));
    return vector_scale(vector_unit(axis), copysign(angle, turn.w));
}

/* How a key differs from an earlier one, in a measure that interpolation changes evenly. */
static vector change_between(const xm_channel *channel, size_t from, size_t to)
{
    assert(channel->type != XM_KEY_MATRIX);
    if (channel->type == XM_KEY_ROTATION)
        return turn_between(rotation_at(channel, from), rotation_at(channel, to));
    const float *a = channel->values + 3 * from, *b = channel->values + 3 * to;
    return vector_sub((vector){b[0], b[1], b[2]}, (vector){a[0], a[1], a[2]});
}

/* The last key that a straight line from `start` can reach. Each key on the way narrows the slopes
 * that pass close enough to it, so no key is looked at twice. */
static size_t end_of_line(const xm_channel *channel, size_t start, double error)
{
    /* Near half a turn, rounding would decide which way round a player goes. */
    const double widest_turn = 0.75 * PI;
    const double margin = error / sqrt(3);
    double least[3] = {-INFINITY, -INFINITY, -INFINITY}, most[3] = {INFINITY, INFINITY, INFINITY};
    size_t end = start + 1;
    for (size_t key = start + 1; key < channel->key_count; key++) {
        if (channel->times[key] <= channel->times[key - 1])
            return end;
        const vector change = change_between(channel, start, key);
        if (channel->type == XM_KEY_ROTATION && vector_length(change) > widest_turn)
            return end;
        const double ticks = channel->times[key] - channel->times[start];
        const double along[3] = {change.x, change.y, change.z};
        for (size_t axis = 0; axis < 3; axis++) {
            const double slope = along[axis] / ticks;
            if (slope < least[axis] || slope > most[axis])
                return end;
            least[axis] = MAX_OF(least[axis], (along[axis] - margin) / ticks);
            most[axis] = MIN_OF(most[axis], (along[axis] + margin) / ticks);
        }
        end = key;
    }
    return end;
}

static bool same_matrix(const float *a, const float *b)
{
    for (size_t i = 0; i < 16; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

/* Players blend matrices in ways of their own, and agree only on those that stand still. */
static size_t end_of_pause(const xm_channel *channel, size_t start)
{
    size_t end = start;
    while (end + 1 < channel->key_count &&
           same_matrix(channel->values + 16 * start, channel->values + 16 * (end + 1)))
        end++;
    return MAX_OF(end, start + 1);
}

void channel_thin(xm_channel *channel, double error)
{
    if (channel->key_count < 3)
        return;
    const size_t floats = xm_key_floats(channel->type);
    size_t kept = 1;
    for (size_t key = 0; key + 1 < channel->key_count; kept++) {
        if (channel->type == XM_KEY_MATRIX)
            key = end_of_pause(channel, key);
        else
            key = end_of_line(channel, key, error);
        channel->times[kept] = channel->times[key];
        memmove(channel->values + kept * floats, channel->values + key * floats,
                floats * sizeof(float));
    }
    channel->key_count = kept;
}

static void channel_clear(xm_channel *channel)
{
    free(channel->name);
    free(channel->times);
    free(channel->values);
    *channel = (xm_channel){0};
}

static bool channel_allocate(xm_channel *channel, xm_key_type type, size_t key_count)
{
    *channel = (xm_channel){.type = type,
                            .times = array_zeroed(key_count, sizeof(uint32_t)),
                            .values = array_new(key_count, xm_key_floats(type) * sizeof(float)),
                            .key_count = key_count};
    return channel->times && channel->values;
}

static void store_part(xm_channel *channel, size_t key, const float matrix[static 16])
{
    const placement parts = placement_decompose(matrix);
    float *values = channel->values + key * xm_key_floats(channel->type);
    if (channel->type == XM_KEY_ROTATION) {
        quaternion_store(quaternion_normalize(parts.rotation), values);
        return;
    }
    const xm_vec3 part =
        vector_clamped(channel->type == XM_KEY_SCALE ? placement_scale(&parts) : parts.translation);
    memcpy(values, &part, sizeof part);
}

/* As in track_sample(), the last channel that has a say decides. */
static const xm_channel *deciding_channel(const xm_track *track, xm_key_type type)
{
    for (size_t i = track->channel_count; i-- > 0;) {
        const xm_channel *channel = &track->channels[i];
        if (channel->key_count > 0 && (channel->type == type || channel->type == XM_KEY_MATRIX))
            return channel;
    }
    return NULL;
}

/* Makes the channel of one type that moves the frame as the track does. */
static bool extract_channel(xm_channel *made, const xm_track *track, xm_key_type type,
                            const xm_matrix *rest)
{
    const xm_channel *from = deciding_channel(track, type);
    if (!channel_allocate(made, type, from ? from->key_count : 1))
        return false;
    if (!from) {
        store_part(made, 0, rest->m);
        return true;
    }
    memcpy(made->times, from->times, from->key_count * sizeof *from->times);
    if (from->type == type) {
        memcpy(made->values, from->values, from->key_count * xm_key_floats(type) * sizeof(float));
        return text_assign(&made->name, from->name);
    }
    for (size_t key = 0; key < from->key_count; key++)
        store_part(made, key, from->values + 16 * key);
    return true;
}

/* Into how many steps the turn that ends at a key is cut. Each takes at least a tick. */
static uint32_t steps_before(const xm_channel *channel, size_t key)
{
    if (key == 0 || channel->times[key] <= channel->times[key - 1])
        return 1;
    /* The slack keeps a turn that was cut before from being cut again. */
    const double steps =
        ceil(vector_length(change_between(channel, key - 1, key)) / WIDEST_TURN - 0.01);
    return MIN_OF((uint32_t)MAX_OF(steps, 1), channel->times[key] - channel->times[key - 1]);
}

static bool subdivide_turns(xm_channel *channel)
{
    assert(channel->type == XM_KEY_ROTATION);
    size_t count = 0;
    for (size_t key = 0; key < channel->key_count; key++)
        count += steps_before(channel, key);
    if (count == channel->key_count)
        return true;
    xm_channel fine;
    if (!channel_allocate(&fine, XM_KEY_ROTATION, count)) {
        channel_clear(&fine);
        return false;
    }
    for (size_t key = 0, next = 0; key < channel->key_count; key++, next++) {
        const uint32_t steps = steps_before(channel, key);
        for (uint64_t step = 1; step < steps; step++, next++) {
            const uint32_t start = channel->times[key - 1], span = channel->times[key] - start;
            const uint32_t ticks = (uint32_t)(span * step / steps);
            const quaternion between = quaternion_slerp(
                rotation_at(channel, key - 1), rotation_at(channel, key), (double)ticks / span);
            fine.times[next] = start + ticks;
            quaternion_store(quaternion_normalize(between), fine.values + 4 * next);
        }
        fine.times[next] = channel->times[key];
        memcpy(fine.values + 4 * next, channel->values + 4 * key, 4 * sizeof(float));
    }
    fine.name = channel->name;
    channel->name = NULL;
    channel_clear(channel);
    *channel = fine;
    return true;
}

/* Gives each key the length 1, and the sign that is nearer to the key before it. */
static void align_rotations(xm_channel *channel)
{
    assert(channel->type == XM_KEY_ROTATION);
    const float tolerance = 1e-5F; /* six decimals come this near, and such keys stay exact */
    for (size_t key = 0; key < channel->key_count; key++) {
        float *q = channel->values + 4 * key;
        if (fabsf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] - 1) > tolerance)
            quaternion_store(rotation_at(channel, key), q);
        if (key == 0 || q[0] * q[-4] + q[1] * q[-3] + q[2] * q[-2] + q[3] * q[-1] >= 0)
            continue;
        for (size_t i = 0; i < 4; i++)
            q[i] = 0 - q[i]; /* a zero stays positive */
    }
}

static void free_channels(xm_channel *channels, size_t count)
{
    for (size_t i = 0; channels && i < count; i++)
        channel_clear(&channels[i]);
    free(channels);
}

static bool normalize_track(const xm_scene *scene, xm_track *track)
{
    static const xm_key_type types[] = {XM_KEY_ROTATION, XM_KEY_SCALE, XM_KEY_POSITION};
    const xm_matrix rest =
        track->frame == XM_NONE ? MATRIX_IDENTITY : scene->frames[track->frame].matrix;
    xm_channel *channels = array_zeroed(COUNT_OF(types), sizeof *channels);
    bool ok = channels != NULL;
    for (size_t i = 0; ok && i < COUNT_OF(types); i++)
        ok = extract_channel(&channels[i], track, types[i], &rest);
    if (!ok || !subdivide_turns(&channels[0])) {
        free_channels(channels, COUNT_OF(types));
        return false;
    }
    align_rotations(&channels[0]);
    free_channels(track->channels, track->channel_count);
    track->channels = channels;
    track->channel_count = COUNT_OF(types);
    return true;
}

/* Moves the channels of a later track behind those of the first, where they still win. */
static bool absorb_track(xm_track *first, xm_track *later)
{
    if (later->channel_count > 0) {
        const size_t count = first->channel_count + later->channel_count;
        xm_channel *channels = realloc(first->channels, count * sizeof *channels);
        if (!channels)
            return false;
        memcpy(channels + first->channel_count, later->channels,
               later->channel_count * sizeof *channels);
        first->channels = channels;
        first->channel_count = count;
        later->channel_count = 0;
    }
    track_clear(later);
    return true;
}

/* The first track of each frame. A frame that the scene lacks is known by its name. */
typedef struct track_index {
    name_map by_frame, by_name;
} track_index;

/* Returns the frame's first track, which is `place` if it has had none, or XM_NONE when memory
 * runs out. */
static uint32_t first_track(track_index *index, const xm_track *track, uint32_t place)
{
    name_map *map = &index->by_frame;
    const char *key = (const char *)&track->frame;
    size_t length = sizeof track->frame;
    if (track->frame == XM_NONE) {
        if (!track->frame_name)
            return place;
        map = &index->by_name;
        key = track->frame_name;
        length = strlen(key);
    }
    const uint32_t first = name_map_get_slice(map, key, length);
    if (first != XM_NONE)
        return first;
    return name_map_set_slice(map, key, length, place) ? place : XM_NONE;
}

/* After a failure the remaining tracks still close ranks, so the animation stays whole. */
static bool join_tracks(xm_animation *animation)
{
    track_index index = {0};
    uint32_t kept = 0;
    bool ok = true;
    for (size_t i = 0; i < animation->track_count; i++) {
        xm_track *track = &animation->tracks[i];
        const uint32_t first = ok ? first_track(&index, track, kept) : XM_NONE;
        if (first < kept && absorb_track(&animation->tracks[first], track))
            continue;
        ok = first == kept;
        animation->tracks[kept++] = *track;
    }
    animation->track_count = kept;
    name_map_free(&index.by_frame);
    name_map_free(&index.by_name);
    return ok;
}

static void start_at_zero(xm_animation *animation)
{
    const uint32_t first = animation_ticks(animation).first;
    for (size_t t = 0; t < animation->track_count; t++) {
        for (size_t c = 0; c < animation->tracks[t].channel_count; c++) {
            xm_channel *channel = &animation->tracks[t].channels[c];
            for (size_t key = 0; key < channel->key_count; key++)
                channel->times[key] -= MIN_OF(channel->times[key], first);
        }
    }
}

/* A second position key gives a track that ends at tick 0 the animation's own length. */
static bool hold_until(xm_track *track, uint32_t last)
{
    if (!track_ends_at_zero(track) || last == 0)
        return true;
    xm_channel *positions = &track->channels[XM_KEY_POSITION], held;
    if (!channel_allocate(&held, XM_KEY_POSITION, 2)) {
        channel_clear(&held);
        return false;
    }
    const float *position = positions->values + 3 * (positions->key_count - 1);
    memcpy(held.values, position, 3 * sizeof *position);
    memcpy(held.values + 3, position, 3 * sizeof *position);
    held.times[1] = last;
    held.name = positions->name;
    positions->name = NULL;
    channel_clear(positions);
    *positions = held;
    return true;
}

bool track_ends_at_zero(const xm_track *track)
{
    for (size_t i = 0; i < track->channel_count; i++) {
        const xm_channel *channel = &track->channels[i];
        if (channel->key_count > 0 && channel->times[channel->key_count - 1] > 0)
            return false;
    }
    return true;
}

bool animation_normalize_tracks(const xm_scene *scene, xm_animation *animation)
{
    animation_settle_rate(animation);
    const tick_range range = animation_ticks(animation);
    if (!join_tracks(animation))
        return false;
    for (size_t t = 0; t < animation->track_count; t++) {
        xm_track *track = &animation->tracks[t];
        if (!normalize_track(scene, track))
            return false;
        /* The keys that hold a frame at rest must not lengthen the animation. */
        for (size_t c = 0; c < track->channel_count; c++)
            track->channels[c].times[0] = MAX_OF(track->channels[c].times[0], range.first);
        if (!hold_until(track, range.last))
            return false;
    }
    return true;
}

bool animation_normalize(const xm_scene *scene, xm_animation *animation)
{
    start_at_zero(animation);
    return animation_normalize_tracks(scene, animation);
}
