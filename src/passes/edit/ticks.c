/* xm_state_ticks and xm_set_ticks: the tick rate, with the keys left alone or with the speed. */
#include "base/array.h"
#include "base/report.h"
#include "scene/animation.h"

#include <assert.h>
#include <inttypes.h>

/* At this rate or more, moving a key to the nearest tick is too slight to see. */
enum { FINE_RATE = 1000 };

typedef struct retiming {
    uint32_t from, to; /* ticks a second */
    tick_range before, after;
} retiming;

static double converted(const retiming *change, uint32_t tick)
{
    return (double)tick * change->to / change->from;
}

/* The ends of the animation stay its ends, so that a loop still closes. */
static double original_tick(const retiming *change, uint32_t tick)
{
    if (tick == change->after.first)
        return change->before.first;
    if (tick == change->after.last)
        return change->before.last;
    return (double)tick * change->from / change->to;
}

/* Lists the ticks on both sides of each key, so that the pose at every tick is as it was. Two keys
 * at one time are a jump, which needs the tick before it too. `times` has room for two a key. */
static size_t list_ticks(const retiming *change, const xm_channel *channel, uint32_t *times)
{
    size_t count = 0;
    for (size_t i = 0; i < channel->key_count; i++) {
        const double exact = converted(change, channel->times[i]);
        const bool jumps = i + 1 < channel->key_count && channel->times[i + 1] == channel->times[i];
        const double sides[2] = {jumps ? ceil(exact) - 1 : floor(exact), ceil(exact)};
        for (size_t side = 0; side < 2; side++) {
            const uint32_t tick =
                (uint32_t)MIN_OF(MAX_OF(sides[side], change->after.first), change->after.last);
            if (count == 0 || tick > times[count - 1])
                times[count++] = tick;
        }
    }
    return count;
}

static bool resample(const retiming *change, const xm_channel *channel, xm_channel *result)
{
    const size_t floats = xm_key_floats(channel->type);
    result->times = array_new(channel->key_count, 2 * sizeof *result->times);
    if (!result->times)
        return false;
    result->key_count = list_ticks(change, channel, result->times);
    result->values = array_new(result->key_count, floats * sizeof *result->values);
    if (!result->values)
        return false;
    for (size_t i = 0; i < result->key_count; i++)
        channel_sample(channel, original_tick(change, result->times[i]),
                       result->values + i * floats);
    return true;
}

static void swap_keys(xm_channel *a, xm_channel *b)
{
    const xm_channel old = *a;
    *a = (xm_channel){old.name, old.type, b->times, b->values, b->key_count};
    *b = (xm_channel){.times = old.times, .values = old.values};
}

/* The keys are made aside, so that a failure cannot leave an animation at two rates. Adds the keys
 * for which there were too few ticks to `dropped`. */
static bool resample_animation(const retiming *change, xm_animation *animation, size_t *dropped)
{
    size_t count = 0, next = 0;
    for (size_t t = 0; t < animation->track_count; t++)
        count += animation->tracks[t].channel_count;
    xm_channel *made = array_zeroed(count, sizeof *made);
    if (!made)
        return false;
    bool ok = true;
    for (size_t t = 0; ok && t < animation->track_count; t++)
        for (size_t c = 0; ok && c < animation->tracks[t].channel_count; c++)
            ok = resample(change, &animation->tracks[t].channels[c], &made[next++]);
    next = 0;
    for (size_t t = 0; ok && t < animation->track_count; t++) {
        for (size_t c = 0; c < animation->tracks[t].channel_count; c++) {
            xm_channel *channel = &animation->tracks[t].channels[c];
            *dropped += channel->key_count - MIN_OF(channel->key_count, made[next].key_count);
            swap_keys(channel, &made[next++]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        free(made[i].times);
        free(made[i].values);
    }
    free(made);
    return ok;
}

static void move_keys(const retiming *change, xm_animation *animation)
{
    assert(change->to >= change->from);
    for (size_t t = 0; t < animation->track_count; t++) {
        for (size_t c = 0; c < animation->tracks[t].channel_count; c++) {
            const xm_channel *channel = &animation->tracks[t].channels[c];
            for (size_t i = 0; i < channel->key_count; i++) {
                const double tick = round(converted(change, channel->times[i]));
                channel->times[i] = (uint32_t)MIN_OF(tick, UINT32_MAX);
            }
        }
    }
}

static bool retime(const xm_scene *scene, xm_animation *animation, uint32_t rate, size_t *dropped,
                   xm_report *report)
{
    retiming change = {animation_rate(animation), rate, .before = animation_ticks(animation)};
    const double first = round(converted(&change, change.before.first));
    const double last = round(converted(&change, change.before.last));
    if (MAX_OF(first, last) > UINT32_MAX)
        return report_error(report, AT(scene->path, animation->location),
                            "the animation '%s' is too long for %" PRIu32 " ticks a second",
                            animation->name ? animation->name : "", rate);
    change.after = (tick_range){(uint32_t)first, (uint32_t)last};
    if (rate % change.from == 0 || (rate > change.from && rate >= FINE_RATE))
        move_keys(&change, animation);
    else if (!resample_animation(&change, animation, dropped))
        return report_no_memory(report);
    animation->ticks_per_second = animation->assumed_ticks_per_second = rate;
    return true;
}

void xm_state_ticks(xm_scene *scene, uint32_t ticks_per_second)
{
    for (size_t i = 0; i < scene->animation_count; i++)
        scene->animations[i].ticks_per_second = ticks_per_second;
    if (scene->animation_count > 0 || scene->ticks_per_second > 0)
        scene->ticks_per_second = ticks_per_second;
}

bool xm_set_ticks(xm_scene *scene, uint32_t ticks_per_second, xm_report *report)
{
    if (ticks_per_second == 0)
        return report_error(report, NOWHERE, "a second must have at least one tick");
    size_t dropped = 0;
    for (size_t i = 0; i < scene->animation_count; i++)
        if (!retime(scene, &scene->animations[i], ticks_per_second, &dropped, report))
            return false;
    if (dropped > 0)
        report_note(report, IN_FILE(scene->path),
                    "left out %zu key%s between the ticks; a rate above %" PRIu32 " keeps more",
                    dropped, text_plural(dropped), ticks_per_second);
    xm_state_ticks(scene, ticks_per_second);
    return true;
}
