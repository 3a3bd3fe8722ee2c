#include "formats/gltf/read/curve.h"

#include "base/array.h"
#include "scene/keys.h"
#include "scene/quaternion.h"

#include <assert.h>
#include <float.h>

typedef struct key {
    uint32_t tick;
    double value[4];
} key;

typedef struct baker {
    gltf_document *file;
    const gltf_part *sampler;
    const gltf_curve *curve;
    size_t width;
    double start, error;
    LIST(key) keys;
} baker;

enum { ROTATION_WIDTH = 4 };
typedef enum cubic_part { IN_TANGENT, VALUE, OUT_TANGENT } cubic_part;

uint32_t gltf_tick_of(double seconds, double start)
{
    assert(seconds >= start && seconds - start <= GLTF_MAX_SECONDS);
    return (uint32_t)floor((seconds - start) * D3DX_TICKS_PER_SECOND + 0.5);
}

static const float *stored(const baker *work, size_t index, cubic_part part)
{
    const bool is_cubic = work->curve->interpolation == GLTF_CUBIC;
    return work->curve->values + (is_cubic ? 3 * index + part : index) * work->width;
}

static key key_at(const baker *work, size_t index)
{
    key result = {.tick = gltf_tick_of(work->curve->seconds[index], work->start)};
    for (size_t c = 0; c < work->width; c++)
        result.value[c] = stored(work, index, VALUE)[c];
    return result;
}

/* Two keys at one tick are a jump, so the first moves a tick earlier. Without room for that, the
 * second replaces it. */
static bool add_key(baker *work, key next)
{
    const size_t count = work->keys.count;
    key *last = count > 0 ? &work->keys.items[count - 1] : NULL;
    if (last && next.tick <= last->tick) {
        const uint32_t earliest = count > 1 ? last[-1].tick + 1 : 0;
        next.tick = last->tick;
        if (last->tick == earliest) {
            *last = next;
            return true;
        }
        last->tick--;
    }
    return gltf_spend(work->file, work->sampler, 1, sizeof next) &&
           gltf_allocated(work->file, LIST_PUSH(work->keys, next));
}

/* The Hermite spline between keys `index` and the next, at a tick. */
static key cubic_at(const baker *work, size_t index, uint32_t tick)
{
    const float *seconds = work->curve->seconds + index;
    const double span = (double)seconds[1] - seconds[0];
    assert(span > 0);
    const double t = (work->start + (double)tick / D3DX_TICKS_PER_SECOND - seconds[0]) / span;
    const double arriving = t * t * (3 - 2 * t);
    const double out = span * t * (t - 1) * (t - 1), in = span * t * t * (t - 1);
    key result = {.tick = tick};
    for (size_t c = 0; c < work->width; c++)
        result.value[c] = (1 - arriving) * stored(work, index, VALUE)[c] +
                          arriving * stored(work, index + 1, VALUE)[c] +
                          out * stored(work, index, OUT_TANGENT)[c] +
                          in * stored(work, index + 1, IN_TANGENT)[c];
    return result;
}

static quaternion rotation_of(const key *at)
{
    return quaternion_normalize(
        (quaternion){at->value[0], at->value[1], at->value[2], at->value[3]});
}

/* How far blending from one key to another passes from the curve's own value between them. */
static double miss(const baker *work, const key *from, const key *to, const key *exact)
{
    const double share = (double)(exact->tick - from->tick) / (to->tick - from->tick);
    if (work->width == ROTATION_WIDTH) {
        const quaternion blend = quaternion_slerp(rotation_of(from), rotation_of(to), share);
        const quaternion turn =
            quaternion_multiply(quaternion_conjugate(blend), rotation_of(exact));
        return 2 * atan2(vector_length((vector){turn.x, turn.y, turn.z}), fabs(turn.w));
    }
    double most = 0;
    for (size_t c = 0; c < work->width; c++) {
        const double blend = from->value[c] + share * (to->value[c] - from->value[c]);
        most = fmax(most, fabs(blend - exact->value[c]));
    }
    return most;
}

/* Adds keys between these two, halving until a straight line will do. A cubic strays at most a
 * little further than it does at the quarters. */
static bool subdivide(baker *work, size_t index, const key *from, const key *to)
{
    const uint64_t ticks = to->tick - from->tick;
    if (ticks < 2)
        return true;
    bool is_straight = true;
    for (uint64_t quarter = 1; is_straight && quarter < 4; quarter++) {
        const key exact = cubic_at(work, index, from->tick + (uint32_t)((ticks * quarter + 2) / 4));
        is_straight = miss(work, from, to, &exact) <= 0.9 * work->error;
    }
    if (is_straight)
        return true;
    const key middle = cubic_at(work, index, from->tick + (uint32_t)(ticks / 2));
    return subdivide(work, index, from, &middle) && add_key(work, middle) &&
           subdivide(work, index, &middle, to);
}

/* The most that a component changes over the keys, or between two of them by a tangent. */
static double cubic_range(const baker *work)
{
    const double tangent_reach = 4.0 / 27; /* the peak of its Hermite basis */
    double range = 0;
    for (size_t i = 1; i < work->curve->count; i++) {
        const double span = (double)work->curve->seconds[i] - work->curve->seconds[i - 1];
        for (size_t c = 0; c < work->width; c++) {
            const double first = stored(work, 0, VALUE)[c];
            const double slope = fmaxf(fabsf(stored(work, i - 1, OUT_TANGENT)[c]),
                                       fabsf(stored(work, i, IN_TANGENT)[c]));
            range = fmax(range, fabs(stored(work, i, VALUE)[c] - first));
            range = fmax(range, fmax(tangent_reach * span * slope, FLT_EPSILON * fabs(first)));
        }
    }
    return range;
}

static bool add_keys(baker *work, uint32_t last_tick)
{
    const gltf_interpolation interpolation = work->curve->interpolation;
    key last = key_at(work, 0), held = last;
    held.tick = 0;
    if ((last.tick > 0 && !add_key(work, held)) || !add_key(work, last))
        return false;
    for (size_t i = 1; i < work->curve->count; i++) {
        const key next = key_at(work, i);
        held = last;
        held.tick = next.tick - 1;
        if (interpolation == GLTF_STEP && next.tick - last.tick > 1 && !add_key(work, held))
            return false;
        if (interpolation == GLTF_CUBIC && !subdivide(work, i - 1, &last, &next))
            return false;
        if (!add_key(work, next))
            return false;
        last = next;
    }
    held = last;
    held.tick = last_tick;
    return last.tick == last_tick || add_key(work, held);
}

static bool store_keys(const baker *work, xm_channel *channel)
{
    const size_t count = work->keys.count, width = work->width;
    channel->times = array_new(count, sizeof *channel->times);
    channel->values = array_new(count, width * sizeof *channel->values);
    if (!channel->times || !channel->values)
        return gltf_allocated(work->file, false);
    channel->key_count = count;
    for (size_t i = 0; i < count; i++) {
        key at = work->keys.items[i];
        if (width == ROTATION_WIDTH) {
            const quaternion unit = rotation_of(&at);
            at = (key){at.tick, {unit.w, unit.x, unit.y, unit.z}};
        }
        channel->times[i] = at.tick;
        for (size_t c = 0; c < width; c++)
            channel->values[i * width + c] = (float)MIN_OF(MAX_OF(at.value[c], -FLT_MAX), FLT_MAX);
    }
    return true;
}

bool gltf_bake_curve(gltf_document *file, const gltf_part *sampler, const gltf_curve *curve,
                     double start, uint32_t last_tick, xm_channel *channel)
{
    baker work = {.file = file,
                  .sampler = sampler,
                  .curve = curve,
                  .width = xm_key_floats(channel->type),
                  .start = start,
                  .error = GLTF_CUBIC_ERROR};
    if (curve->interpolation == GLTF_CUBIC && channel->type != XM_KEY_ROTATION)
        work.error *= cubic_range(&work);
    const bool ok = add_keys(&work, last_tick) && store_keys(&work, channel);
    free(work.keys.items);
    return ok;
}
