/* From glTF's animations to sets whose tracks each have rotation, scale and position keys. */
#include "formats/gltf/read/accessor.h"
#include "formats/gltf/read/curve.h"
#include "scene/matrix.h"
#include "scene/scene.h"

#include <string.h>

enum { TRACK_CHANNELS = 3 }; /* in the order of xm_key_type */

/* One animation while it is being read. */
typedef struct clip {
    gltf_reader *reader;
    const gltf_part *part;
    xm_animation *animation;
    uint32_t *tracks; /* for each frame, its track or XM_NONE */
    double start, end;
} clip;

static gltf_part sampler_of(const clip *work, const gltf_part *channel)
{
    gltf_document *file = work->reader->file;
    const size_t index = gltf_size(file, channel, "sampler", 0);
    const size_t count = gltf_count(file, work->part, "samplers");
    if (gltf_require(file, channel, "sampler") && index >= count)
        gltf_fail(file, channel, "it uses sampler %zu, and the animation has %zu", index, count);
    return gltf_item(file, work->part, "samplers", index);
}

/* A new array of the sampler's times, or NULL. */
static float *read_times(gltf_reader *reader, const gltf_part *sampler, size_t *count)
{
    gltf_accessor input;
    if (!gltf_open_accessor(reader, sampler, "input", 1, 1, &input))
        return NULL;
    float *seconds = gltf_new_floats(reader, &input, (gltf_range){0, input.count});
    for (size_t i = 1; seconds && i < input.count; i++) {
        if (seconds[i] < seconds[i - 1]) {
            gltf_fail(reader->file, sampler, "its times go back from %g to %g, at key %zu",
                      seconds[i - 1], seconds[i], i);
            free(seconds);
            return NULL;
        }
    }
    *count = input.count;
    return seconds;
}

/* A clip runs from the earliest key of any channel to the latest, whatever those move. */
static bool measure_clip(clip *work, size_t channel_count)
{
    gltf_document *file = work->reader->file;
    work->start = INFINITY;
    work->end = -INFINITY;
    for (size_t i = 0; i < channel_count; i++) {
        const gltf_part channel = gltf_item(file, work->part, "channels", i);
        const gltf_part sampler = sampler_of(work, &channel);
        size_t count = 0;
        float *seconds = read_times(work->reader, &sampler, &count);
        if (!seconds)
            return false;
        if (count > 0) {
            work->start = fmin(work->start, seconds[0]);
            work->end = fmax(work->end, seconds[count - 1]);
        }
        free(seconds);
    }
    if (work->start > work->end)
        work->start = work->end = 0;
    if (work->end - work->start > GLTF_MAX_SECONDS)
        return gltf_fail(file, work->part, "it lasts %g seconds, and the limit is %d",
                         work->end - work->start, GLTF_MAX_SECONDS);
    return true;
}

static xm_track *track_of(clip *work, uint32_t frame)
{
    xm_animation *animation = work->animation;
    if (work->tracks[frame] != XM_NONE)
        return &animation->tracks[work->tracks[frame]];
    xm_channel *channels = array_zeroed(TRACK_CHANNELS, sizeof *channels);
    if (!channels) {
        gltf_allocated(work->reader->file, false);
        return NULL;
    }
    for (size_t i = 0; i < TRACK_CHANNELS; i++)
        channels[i].type = (xm_key_type)i;
    work->tracks[frame] = (uint32_t)animation->track_count;
    xm_track *track = &animation->tracks[animation->track_count++];
    *track = (xm_track){.frame = frame, .channels = channels, .channel_count = TRACK_CHANNELS};
    return track;
}

static bool read_interpolation(gltf_document *file, const gltf_part *sampler, gltf_curve *curve)
{
    static const char *const names[] = {
        [GLTF_LINEAR] = "LINEAR", [GLTF_STEP] = "STEP", [GLTF_CUBIC] = "CUBICSPLINE"};
    const char *name = gltf_text(file, sampler, "interpolation", names[GLTF_LINEAR]);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            curve->interpolation = (gltf_interpolation)i;
            return !file->failed;
        }
    }
    return gltf_fail(file, sampler, "there is no interpolation '%.40s'", name);
}

/* Both changes are linear, so they hold for tangents as well. */
static void to_scene_convention(float *values, size_t count, xm_key_type type)
{
    for (size_t i = 0; type == XM_KEY_POSITION && i < count; i++)
        values[3 * i + 2] = 0 - values[3 * i + 2];
    for (size_t i = 0; type == XM_KEY_ROTATION && i < count; i++) {
        float *q = values + 4 * i;
        const float turned[4] = {q[3], q[0], q[1], 0 - q[2]};
        memcpy(q, turned, sizeof turned);
    }
}

static float *read_values(gltf_reader *reader, const gltf_part *sampler, const gltf_curve *curve,
                          xm_key_type type)
{
    const size_t width = xm_key_floats(type);
    const size_t needed = curve->count * (curve->interpolation == GLTF_CUBIC ? 3 : 1);
    gltf_accessor output;
    if (!gltf_open_accessor(reader, sampler, "output", width, width, &output))
        return NULL;
    if (output.count < needed) {
        gltf_fail(reader->file, sampler, "its %zu times need %zu values, and it has %zu",
                  curve->count, needed, output.count);
        return NULL;
    }
    float *values = gltf_new_floats(reader, &output, (gltf_range){0, needed});
    if (values)
        to_scene_convention(values, needed, type);
    return values;
}

static bool bake(const clip *work, const gltf_part *at, const gltf_curve *curve,
                 xm_channel *channel)
{
    return gltf_bake_curve(work->reader->file, at, curve, work->start,
                           gltf_tick_of(work->end, work->start), channel);
}

static void shift_keys(gltf_reader *reader, xm_channel *channel, vector shift)
{
    for (size_t i = 0; i < channel->key_count; i++) {
        float *at = channel->values + 3 * i;
        const xm_vec3 moved = vector_rounded(vector_sub((vector){at[0], at[1], at[2]}, shift));
        memcpy(at, &moved, sizeof moved);
    }
    gltf_make_finite(reader, channel->values, 3 * channel->key_count);
}

static bool read_keys(const clip *work, const gltf_part *sampler, uint32_t frame,
                      xm_channel *channel)
{
    gltf_reader *reader = work->reader;
    gltf_curve curve = {0};
    if (!read_interpolation(reader->file, sampler, &curve))
        return false;
    float *seconds = read_times(reader, sampler, &curve.count);
    float *values = seconds ? read_values(reader, sampler, &curve, channel->type) : NULL;
    curve.seconds = seconds;
    curve.values = values;
    if (values && curve.count > 0 && bake(work, sampler, &curve, channel) &&
        channel->type == XM_KEY_POSITION)
        shift_keys(reader, channel, reader->frames.items[frame].shift);
    free(seconds);
    free(values);
    return !reader->file->failed;
}

static bool read_channel(clip *work, const gltf_part *channel, bool *morphs)
{
    gltf_reader *reader = work->reader;
    gltf_document *file = reader->file;
    const gltf_part target = gltf_object(file, channel, "target");
    const gltf_part node = gltf_link(file, &target, "node", "nodes");
    const char *path = gltf_text(file, &target, "path", "");
    size_t type = 0;
    while (type < TRACK_CHANNELS && strcmp(path, gltf_path_name((xm_key_type)type)) != 0)
        type++;
    const bool is_morph = strcmp(path, "weights") == 0;
    *morphs |= is_morph;
    if (!node.json || (type == TRACK_CHANNELS && !is_morph)) {
        reader->losses[GLTF_LOST_OTHER_CHANNELS]++;
        return !file->failed;
    }
    const gltf_node *facts = &reader->nodes[node.index];
    if (facts->frame == XM_NONE)
        return true;
    /* A track with no keys yet will hold its frame at rest, so the clip keeps its length. */
    xm_track *track = track_of(work, facts->frame);
    if (!track || is_morph || facts->is_lifted)
        return !file->failed;
    if (track->channels[type].key_count > 0) {
        reader->losses[GLTF_LOST_OTHER_CHANNELS]++;
        return true;
    }
    const gltf_part sampler = sampler_of(work, channel);
    return read_keys(work, &sampler, facts->frame, &track->channels[type]);
}

/* What the clip does not key keeps the node's own value. That cannot be had from the frame's
 * matrix, which does not tell a negative scale from a half turn. */
static bool hold_unkeyed(const clip *work, const xm_track *track)
{
    placement rest = work->reader->frames.items[track->frame].rest;
    const vector *rows = rest.stretch;
    if (rows[0].y != 0 || rows[0].z != 0 || rows[1].x != 0 || rows[1].z != 0 || rows[2].x != 0 ||
        rows[2].y != 0) /* the node had a matrix, which glTF forbids where it is animated */
        rest = placement_decompose(work->reader->scene->frames[track->frame].matrix.m);
    const quaternion q = rest.rotation;
    const xm_vec3 scale = vector_clamped(placement_scale(&rest));
    const xm_vec3 position = vector_clamped(rest.translation);
    const float start = (float)work->start;
    const float values[TRACK_CHANNELS][4] = {
        [XM_KEY_ROTATION] = {(float)q.w, (float)q.x, (float)q.y, (float)q.z},
        [XM_KEY_SCALE] = {scale.x, scale.y, scale.z},
        [XM_KEY_POSITION] = {position.x, position.y, position.z}};
    for (size_t i = 0; i < TRACK_CHANNELS; i++) {
        const gltf_curve still = {GLTF_LINEAR, 1, &start, values[i]};
        if (track->channels[i].key_count == 0 &&
            !bake(work, work->part, &still, &track->channels[i]))
            return false;
    }
    return true;
}

static bool read_clip(clip *work)
{
    gltf_document *file = work->reader->file;
    xm_animation *animation = work->animation;
    const size_t count = gltf_count(file, work->part, "channels");
    animation->tracks = array_new(count, sizeof *animation->tracks);
    if (!gltf_allocated(file, animation->tracks != NULL) || !measure_clip(work, count))
        return false;
    bool morphs = false;
    for (size_t i = 0; i < count; i++) {
        const gltf_part channel = gltf_item(file, work->part, "channels", i);
        if (!read_channel(work, &channel, &morphs))
            return false;
    }
    work->reader->losses[GLTF_LOST_MORPH_ANIMATIONS] += morphs;
    for (size_t i = 0; i < animation->track_count; i++) {
        work->tracks[animation->tracks[i].frame] = XM_NONE;
        if (!hold_unkeyed(work, &animation->tracks[i]))
            return false;
    }
    return gltf_copy_name(file, work->part, &animation->name);
}

bool gltf_read_animations(gltf_reader *reader)
{
    gltf_document *file = reader->file;
    xm_scene *scene = reader->scene;
    const size_t count = gltf_top_count(file, "animations");
    if (count == 0)
        return !file->failed;
    scene->animations = array_new(count, sizeof *scene->animations);
    uint32_t *tracks = array_new(scene->frame_count, sizeof *tracks);
    bool ok = scene->animations && tracks;
    gltf_allocated(file, ok);
    for (size_t i = 0; ok && i < scene->frame_count; i++)
        tracks[i] = XM_NONE;
    for (size_t i = 0; ok && i < count; i++) {
        const gltf_part part = gltf_top_item(file, "animations", i);
        xm_animation animation = {0};
        ok = read_clip(
            &(clip){.reader = reader, .part = &part, .animation = &animation, .tracks = tracks});
        if (ok && animation.track_count > 0)
            scene->animations[scene->animation_count++] = animation;
        else
            animation_clear(&animation);
    }
    free(tracks);
    return ok;
}
