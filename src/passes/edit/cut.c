/* xm_cut_clips: named animations from the ranges of a timeline. */
#include "base/array.h"
#include "base/name_tally.h"
#include "base/report.h"
#include "passes/edit/clips.h"
#include "passes/edit/pattern.h"
#include "passes/edit/removal.h"
#include "scene/animation.h"
#include "scene/scene.h"
#include "scene/unique_names.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

typedef struct cutter {
    const xm_scene *scene;
    xm_report *report;
    tick_range *ranges; /* of each animation */
    bool *cut;          /* whether each animation is part of some clip's timeline */
    unique_names names;
    xm_scene *made; /* holds the clips */
} cutter;

/* The animations that one clip is cut from. */
typedef struct timeline {
    LIST(xm_track) tracks; /* which share all that they point to with the scene's */
    name_map frames;       /* the names of those that they move */
    const xm_animation *first;
    tick_range range;
} timeline;

static bool moves_same_frame(const timeline *line, const xm_animation *animation)
{
    for (size_t i = 0; i < animation->track_count; i++) {
        const char *name = animation->tracks[i].frame_name;
        if (name && name_map_get(&line->frames, name) != XM_NONE)
            return true;
    }
    return false;
}

static bool join_timeline(cutter *work, timeline *line, size_t index)
{
    const xm_animation *animation = &work->scene->animations[index];
    work->cut[index] = true;
    line->range.first = MIN_OF(line->range.first, work->ranges[index].first);
    line->range.last = MAX_OF(line->range.last, work->ranges[index].last);
    for (size_t i = 0; i < animation->track_count; i++) {
        const xm_track *track = &animation->tracks[i];
        if (!LIST_PUSH(line->tracks, *track))
            return false;
        if (track->frame_name && !name_map_set(&line->frames, track->frame_name, 0))
            return false;
    }
    return true;
}

/* Some exporters write a set for each object, and those play together. */
static bool gather_timeline(cutter *work, timeline *line, size_t first)
{
    const xm_scene *scene = work->scene;
    line->first = &scene->animations[first];
    line->range = work->ranges[first];
    bool ok = join_timeline(work, line, first);
    for (size_t i = 0; ok && i < scene->animation_count; i++) {
        const xm_animation *other = &scene->animations[i];
        if (i != first && animation_rate(other) == animation_rate(line->first) &&
            !moves_same_frame(line, other))
            ok = join_timeline(work, line, i);
    }
    return ok;
}

/* The first animation that holds a part of the clip, unless a later one at its rate holds all of
 * it. The count if there is none. */
static size_t find_animation(const cutter *work, const xm_clip *clip)
{
    const size_t count = work->scene->animation_count;
    const xm_animation *animations = work->scene->animations;
    size_t partly = count;
    for (size_t i = 0; i < count; i++) {
        const tick_range range = work->ranges[i];
        if (animations[i].track_count == 0)
            continue;
        if (partly < count && animation_rate(&animations[i]) != animation_rate(&animations[partly]))
            continue;
        if (range.first <= clip->first && clip->last <= range.last)
            return i;
        if (partly == count && range.first <= clip->last && clip->first <= range.last)
            partly = i;
    }
    return partly;
}

/* The place of the first key that is not before the tick. */
static size_t first_key_from(const xm_channel *channel, uint64_t tick)
{
    size_t low = 0, high = channel->key_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (channel->times[middle] < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The keys inside the clip stay as they are, between one for each of its ends. */
static bool cut_channel(xm_channel *part, const xm_channel *whole, const xm_clip *clip)
{
    assert(whole->key_count > 0 && clip->first <= clip->last);
    const size_t floats = xm_key_floats(whole->type);
    const size_t start = first_key_from(whole, (uint64_t)clip->first + 1);
    const size_t end = MAX_OF(first_key_from(whole, clip->last), start);
    const size_t count = end - start + (clip->first < clip->last ? 2 : 1);
    part->type = whole->type;
    part->times = array_new(count, sizeof *part->times);
    part->values = array_new(count, floats * sizeof *part->values);
    if (!part->times || !part->values || !text_assign(&part->name, whole->name))
        return false;
    part->key_count = count;
    for (size_t i = start; i < end; i++)
        part->times[1 + i - start] = whole->times[i] - clip->first;
    memcpy(part->values + floats, whole->values + start * floats,
           (end - start) * floats * sizeof *part->values);
    float *last = part->values + (count - 1) * floats;
    part->times[count - 1] = clip->last - clip->first;
    /* Of two keys at the last tick, the second starts the next clip. */
    if (end < whole->key_count && whole->times[end] == clip->last)
        memcpy(last, whole->values + end * floats, floats * sizeof *last);
    else
        channel_sample(whole, clip->last, last);
    part->times[0] = 0;
    channel_sample(whole, clip->first, part->values);
    return true;
}

static bool copy_without_keys(xm_track *copy, const xm_track *track)
{
    xm_track bare = *track;
    bare.channels = NULL;
    bare.channel_count = 0;
    xm_animation holder = {.tracks = &bare, .track_count = 1};
    xm_scene *copied = xm_copy(&(xm_scene){.animations = &holder, .animation_count = 1}, NULL);
    if (!copied)
        return false;
    *copy = copied->animations->tracks[0];
    copied->animations->track_count = 0;
    xm_free(copied);
    return true;
}

static bool cut_track(xm_track *part, const xm_track *whole, const xm_clip *clip)
{
    if (!copy_without_keys(part, whole))
        return false;
    part->channels = array_zeroed(whole->channel_count, sizeof *part->channels);
    bool ok = part->channels != NULL;
    for (size_t i = 0; ok && i < whole->channel_count; i++)
        if (whole->channels[i].key_count > 0)
            ok = cut_channel(&part->channels[part->channel_count++], &whole->channels[i], clip);
    return ok;
}

static bool cut_timeline(cutter *work, const timeline *line, const xm_clip *clip)
{
    xm_animation *part = &work->made->animations[work->made->animation_count++];
    part->ticks_per_second = line->first->ticks_per_second;
    part->assumed_ticks_per_second = animation_rate(line->first);
    part->name = unique_names_make(&work->names, clip->name);
    part->tracks = array_zeroed(line->tracks.count, sizeof *part->tracks);
    bool ok = part->name && part->tracks;
    if (ok && strcmp(part->name, clip->name) != 0)
        report_warning(work->report, "name-taken", IN_FILE(work->scene->path),
                       "two clips are called '%s', so made '%s'", clip->name, part->name);
    for (size_t i = 0; ok && i < line->tracks.count; i++)
        ok = cut_track(&part->tracks[part->track_count++], &line->tracks.items[i], clip);
    return ok;
}

/* Ranges are often given in frames where the file counts finer ticks. */
static void question_range(const cutter *work, const timeline *line, const xm_clip *clip)
{
    enum { FRAME_RATE = 30 };
    const uint32_t rate = animation_rate(line->first), frame = rate / FRAME_RATE;
    const place at = IN_FILE(work->scene->path);
    if (clip->last > line->range.last)
        report_warning(work->report, "clip-range", at,
                       "the clip '%s' ends at tick %" PRIu32 ", but the keys end at %" PRIu32,
                       clip->name, clip->last, line->range.last);
    else if (clip->first < clip->last && clip->last - clip->first < frame)
        report_warning(work->report, "clip-range", at,
                       "the clip '%s' is shorter than a frame: there are %" PRIu32
                       " ticks a second, so a frame of 1/%d s is %" PRIu32 " ticks",
                       clip->name, rate, FRAME_RATE, frame);
}

static bool cut_clip(cutter *work, const xm_clip *clip)
{
    const place at = IN_FILE(work->scene->path);
    if (clip->first > clip->last)
        return report_error(work->report, at, "the clip '%s' ends before it starts", clip->name);
    const size_t first = find_animation(work, clip);
    if (first == work->scene->animation_count)
        return report_error(work->report, at,
                            "the clip '%s', from tick %" PRIu32 " to %" PRIu32
                            ", is outside the keys, which run from %" PRIu32 " to %" PRIu32,
                            clip->name, clip->first, clip->last, work->ranges->first,
                            work->ranges->last);
    timeline line = {0};
    const bool ok = gather_timeline(work, &line, first) && cut_timeline(work, &line, clip);
    if (ok)
        question_range(work, &line, clip);
    free(line.tracks.items);
    name_map_free(&line.frames);
    if (!ok)
        return report_no_memory(work->report);
    return true;
}

/* The animations that stay give way, since the clips have the names that were asked for. */
static bool replace_timeline(cutter *work, xm_scene *scene)
{
    for (size_t i = 0; i < scene->animation_count; i++) {
        char **slot = &scene->animations[i].name;
        char *name = *slot && !work->cut[i] ? unique_names_make(&work->names, *slot) : NULL;
        if (*slot && !work->cut[i] && !name)
            return false;
        if (name) {
            free(*slot);
            *slot = name;
        }
    }
    if (!scene_take_animations(scene, work->made))
        return false;
    scene_remove_animations(scene, work->cut);
    return true;
}

/* Among several animations, the one that was cut may not be the one that was meant. */
static void report_choice(const cutter *work)
{
    const xm_scene *scene = work->scene;
    name_tally cut = {0};
    for (size_t i = 0; i < scene->animation_count; i++)
        if (work->cut[i])
            name_tally_add(&cut, NOWHERE, part_label(scene, XM_KIND_ANIMATION, i));
    const size_t others = scene->animation_count - cut.count;
    if (others > 0)
        report_note(work->report, IN_FILE(scene->path),
                    "the clips replace %s; kept %zu other animation%s", cut.text, others,
                    text_plural(others));
}

static bool cut_clips(cutter *work, xm_scene *scene, const xm_clip *clips, size_t count)
{
    work->ranges = array_new(scene->animation_count, sizeof *work->ranges);
    work->cut = array_zeroed(scene->animation_count + count, sizeof *work->cut);
    work->made = calloc(1, sizeof *work->made);
    if (work->made)
        work->made->animations = array_zeroed(count, sizeof *work->made->animations);
    if (!work->ranges || !work->cut || !work->made || !work->made->animations)
        return report_no_memory(work->report);
    for (size_t i = 0; i < scene->animation_count; i++)
        work->ranges[i] = animation_ticks(&scene->animations[i]);
    for (size_t i = 0; i < count; i++)
        if (!cut_clip(work, &clips[i]))
            return false;
    report_choice(work);
    if (!replace_timeline(work, scene))
        return report_no_memory(work->report);
    return true;
}

bool xm_cut_clips(xm_scene *scene, const xm_clip *clips, size_t count, xm_report *report)
{
    if (count == 0)
        return true;
    if (scene->animation_count == 0) {
        report_warning(report, "no-animation", IN_FILE(scene->path),
                       "there is no animation to cut into clips");
        return true;
    }
    cutter work = {.scene = scene, .report = report};
    const bool ok = cut_clips(&work, scene, clips, count);
    free(work.ranges);
    free(work.cut);
    unique_names_free(&work.names);
    xm_free(work.made);
    return ok;
}
