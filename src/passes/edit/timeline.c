/* xm_join_clips and xm_copy_clip: the layouts for engines that have no named sets. */
#include "base/array.h"
#include "base/report.h"
#include "passes/edit/clips.h"
#include "passes/edit/removal.h"
#include "scene/animation.h"
#include "scene/keys.h"
#include "scene/matrix.h"
#include "scene/scene.h"
#include "scene/unique_names.h"

#include <assert.h>
#include <string.h>

/* Clips lie a frame apart, at this many frames a second. */
enum { FRAME_RATE = 30 };

/* The keys of one channel of the timeline. */
typedef struct key_run {
    LIST(uint32_t) times;
    LIST(float) values;
} key_run;

/* A frame that some clip moves. */
typedef struct lane {
    xm_track *first;  /* its first track, whose name and objects the timeline takes */
    xm_track *latest; /* in the clip that is being added, or NULL */
    key_run runs[XM_KEY_POSITION + 1];
} lane;

typedef struct joiner {
    xm_scene *scene;
    LIST(lane) lanes;
    name_map by_frame, by_name; /* a frame that the scene lacks is known by its name */
} joiner;

/* NULL when memory runs out. */
static lane *lane_of(joiner *work, xm_track *track)
{
    name_map *map = &work->by_frame;
    const char *key = (const char *)&track->frame;
    size_t length = sizeof track->frame;
    if (track->frame == XM_NONE && track->frame_name) {
        map = &work->by_name;
        key = track->frame_name;
        length = strlen(key);
    }
    const uint32_t known = name_map_get_slice(map, key, length);
    if (known < work->lanes.count)
        return &work->lanes.items[known];
    if (!name_map_set_slice(map, key, length, (uint32_t)work->lanes.count) ||
        !LIST_PUSH(work->lanes, (lane){.first = track}))
        return NULL;
    return &work->lanes.items[work->lanes.count - 1];
}

static bool add_key(key_run *run, xm_key_type type, uint32_t tick, const float *values)
{
    const size_t floats = xm_key_floats(type);
    if (!LIST_RESERVE(run->values, floats) || !LIST_PUSH(run->times, tick))
        return false;
    float *key = run->values.items + run->values.count;
    memcpy(key, values, floats * sizeof *key);
    run->values.count += floats;
    if (type != XM_KEY_ROTATION || run->times.count == 1)
        return true;
    /* D3DX turns the long way round between quaternions of opposite signs. */
    if (key[0] * key[-4] + key[1] * key[-3] + key[2] * key[-2] + key[3] * key[-1] < 0)
        for (size_t i = 0; i < floats; i++)
            key[i] = 0 - key[i];
    return true;
}

/* Keys at both ends of the clip keep it from blending with its neighbours. */
static bool add_keys(key_run *run, const xm_channel *channel, const xm_clip *clip)
{
    assert(channel->key_count > 0);
    const size_t floats = xm_key_floats(channel->type), last = channel->key_count - 1;
    bool ok = channel->times[0] == 0 || add_key(run, channel->type, clip->first, channel->values);
    for (size_t i = 0; ok && i <= last; i++)
        ok = add_key(run, channel->type, clip->first + channel->times[i],
                     channel->values + i * floats);
    if (ok && clip->first + channel->times[last] < clip->last)
        ok = add_key(run, channel->type, clip->last, channel->values + last * floats);
    return ok;
}

static bool add_rest(const xm_scene *scene, lane *to, const xm_clip *clip)
{
    const uint32_t frame = to->first->frame;
    const xm_matrix rest = frame == XM_NONE ? MATRIX_IDENTITY : scene->frames[frame].matrix;
    const placement parts = placement_decompose(rest.m);
    const quaternion q = quaternion_normalize(parts.rotation);
    const xm_vec3 scale = vector_clamped(placement_scale(&parts));
    float values[][4] = {[XM_KEY_ROTATION] = {(float)q.w, (float)q.x, (float)q.y, (float)q.z},
                         [XM_KEY_SCALE] = {scale.x, scale.y, scale.z},
                         [XM_KEY_POSITION] = {rest.m[12], rest.m[13], rest.m[14]}};
    uint32_t start = 0;
    for (xm_key_type type = XM_KEY_ROTATION; type <= XM_KEY_POSITION; type++)
        if (!add_keys(&to->runs[type], &(xm_channel){NULL, type, &start, values[type], 1}, clip))
            return false;
    return true;
}

static bool add_clip(joiner *work, xm_animation *animation, const xm_clip *clip)
{
    for (size_t i = 0; i < animation->track_count; i++) {
        lane *own = lane_of(work, &animation->tracks[i]);
        if (!own)
            return false;
        own->latest = &animation->tracks[i];
    }
    bool ok = true;
    for (size_t i = 0; ok && i < work->lanes.count; i++) {
        lane *each = &work->lanes.items[i];
        const xm_track *track = each->latest;
        if (!track)
            ok = add_rest(work->scene, each, clip);
        for (size_t c = 0; ok && track && c < track->channel_count; c++) {
            assert(track->channels[c].type <= XM_KEY_POSITION);
            ok = add_keys(&each->runs[track->channels[c].type], &track->channels[c], clip);
        }
        each->latest = NULL;
    }
    return ok;
}

/* Takes the lane's keys, and what its first track has but for keys. */
static bool make_track(xm_track *track, lane *from)
{
    xm_channel *channels = array_new(COUNT_OF(from->runs), sizeof *channels);
    if (!channels)
        return false;
    *track = (xm_track){.frame = from->first->frame,
                        .channels = channels,
                        .channel_count = COUNT_OF(from->runs),
                        .location = from->first->location};
    for (xm_key_type type = XM_KEY_ROTATION; type <= XM_KEY_POSITION; type++) {
        key_run *run = &from->runs[type];
        channels[type] =
            (xm_channel){NULL, type, run->times.items, run->values.items, run->times.count};
        *run = (key_run){0};
    }
    track->objects = from->first->objects;
    from->first->objects = (xm_objects){0};
    return text_assign(&track->frame_name, from->first->frame_name);
}

static bool fill_timeline(joiner *work, const xm_clip *clips, xm_animation *timeline)
{
    xm_scene *scene = work->scene;
    for (size_t a = 0; a < scene->animation_count; a++)
        for (size_t t = 0; t < scene->animations[a].track_count; t++)
            if (!lane_of(work, &scene->animations[a].tracks[t]))
                return false;
    for (size_t a = 0; a < scene->animation_count; a++)
        if (!add_clip(work, &scene->animations[a], &clips[a]))
            return false;
    timeline->tracks = array_zeroed(work->lanes.count, sizeof *timeline->tracks);
    if (!timeline->tracks || !text_assign(&timeline->name, "timeline"))
        return false;
    timeline->track_count = work->lanes.count;
    for (size_t i = 0; i < work->lanes.count; i++)
        if (!make_track(&timeline->tracks[i], &work->lanes.items[i]))
            return false;
    return true;
}

static bool join(xm_scene *scene, const xm_clip *clips)
{
    const uint32_t rate = animation_rate(scene->animations);
    joiner work = {.scene = scene};
    xm_animation timeline = {.ticks_per_second = rate, .assumed_ticks_per_second = rate};
    const bool ok = fill_timeline(&work, clips, &timeline);
    if (ok) {
        scene_remove_animations(scene, NULL);
        scene->animations[scene->animation_count++] = timeline;
        scene->ticks_per_second = rate;
    } else {
        animation_clear(&timeline);
    }
    for (size_t i = 0; i < work.lanes.count; i++) {
        for (size_t r = 0; r < COUNT_OF(work.lanes.items[i].runs); r++) {
            free(work.lanes.items[i].runs[r].times.items);
            free(work.lanes.items[i].runs[r].values.items);
        }
    }
    free(work.lanes.items);
    name_map_free(&work.by_frame);
    name_map_free(&work.by_name);
    return ok;
}

/* Brings the animations to one rate and one form, and gives each its place in the row. */
static bool place_clips(xm_scene *scene, xm_clip *clips, xm_report *report)
{
    if (!xm_set_ticks(scene, scene_highest_rate(scene), report))
        return false;
    const uint32_t gap = MAX_OF(scene->ticks_per_second / FRAME_RATE, 1);
    uint64_t next = 0;
    for (size_t i = 0; i < scene->animation_count; i++) {
        if (!animation_normalize(scene, &scene->animations[i]))
            return report_no_memory(report);
        const uint64_t last = next + animation_ticks(&scene->animations[i]).last;
        if (last > UINT32_MAX)
            return report_error(
                report, IN_FILE(scene->path),
                "the clips are too long for one timeline; use fewer ticks a second");
        clips[i].first = (uint32_t)next;
        clips[i].last = (uint32_t)last;
        next = last + gap;
    }
    return true;
}

/* The names are unique, so that the list can cut the timeline up again. */
static xm_clip *list_clips(const xm_scene *scene)
{
    xm_clip *clips = array_zeroed(scene->animation_count, sizeof *clips);
    char **names = array_zeroed(scene->animation_count, sizeof *names);
    unique_names taken = {0};
    bool ok = clips && names;
    for (size_t i = 0; ok && i < scene->animation_count; i++) {
        const xm_animation *animation = &scene->animations[i];
        const bool named = animation->name && *animation->name;
        names[i] = unique_names_make(&taken, named ? animation->name : "clip");
        const tick_range ticks = animation_ticks(animation);
        clips[i] = (xm_clip){names[i], ticks.first, ticks.last};
        ok = names[i] != NULL;
    }
    xm_clip *packed = ok ? clips_pack(clips, scene->animation_count) : NULL;
    for (size_t i = 0; names && i < scene->animation_count; i++)
        free(names[i]);
    free(names);
    free(clips);
    unique_names_free(&taken);
    return packed;
}

xm_clip *xm_join_clips(xm_scene *scene, size_t *count, xm_report *report)
{
    *count = scene->animation_count;
    xm_clip *clips = list_clips(scene);
    if (!clips) {
        report_no_memory(report);
        return NULL;
    }
    if (*count <= 1)
        return clips;
    if (place_clips(scene, clips, report)) {
        if (join(scene, clips))
            return clips;
        report_no_memory(report);
    }
    free(clips);
    return NULL;
}

xm_scene *xm_copy_clip(const xm_scene *scene, const xm_animation *animation, xm_report *report)
{
    xm_animation chosen = *animation;
    const xm_scene parts = {.path = scene->path,
                            .format = scene->format,
                            .frames = scene->frames,
                            .frame_count = scene->frame_count,
                            .animations = &chosen,
                            .animation_count = 1,
                            .ticks_per_second = animation->ticks_per_second,
                            .templates = scene->templates,
                            .template_count = scene->template_count};
    xm_scene *copy = xm_copy(&parts, report);
    /* The frames' objects belong to the model, and may refer to its meshes. */
    for (size_t i = 0; copy && i < copy->frame_count; i++)
        objects_clear(&copy->frames[i].objects);
    return copy;
}
