/* From animation sets to clips that start at 0 and key a node's rotation, scale and translation. */
#include "formats/gltf/write/shear.h"
#include "formats/gltf/write/writer.h"
#include "scene/animation.h"
#include "scene/keys.h"

#include <string.h>

typedef struct clip_writer {
    gltf_writer *writer;
    name_map nodes_by_name; /* of the frames that only tracks name */
    bool *is_sheared;       /* for each frame */

    /* Of the clip that is being written. */
    json_t *json;
    uint32_t rate;
    name_map inputs; /* from the ticks of a channel to their accessor */
} clip_writer;

/* A file of animations alone has no frames, so the tracks get nodes of their own. XM_NONE for a
 * track that names nothing. */
static uint32_t node_of(clip_writer *work, const xm_track *track)
{
    if (track->frame != XM_NONE || !track->frame_name || !*track->frame_name)
        return track->frame;
    uint32_t node = name_map_get(&work->nodes_by_name, track->frame_name);
    if (node == XM_NONE) {
        node = gltf_add_node(work->writer, track->frame_name, XM_NONE);
        work->writer->file.failed |= !name_map_set(&work->nodes_by_name, track->frame_name, node);
    }
    return node;
}

/* glTF's times must rise, so of two keys at one tick, which make a jump, the second comes an
 * instant later. */
static uint32_t write_times(clip_writer *work, const xm_channel *channel)
{
    gltf_draft *file = &work->writer->file;
    const char *key = (const char *)channel->times;
    const size_t count = channel->key_count, length = count * sizeof *channel->times;
    uint32_t index = name_map_get_slice(&work->inputs, key, length);
    if (index != XM_NONE)
        return index;
    float *seconds = gltf_add_accessor(file, GLTF_FLOAT, 1, count, GLTF_NO_TARGET, &index);
    if (!seconds)
        return index;
    for (size_t i = 0; i < count; i++) {
        seconds[i] = (float)((double)channel->times[i] / work->rate);
        if (i > 0 && seconds[i] <= seconds[i - 1])
            seconds[i] = nextafterf(fmaxf(seconds[i - 1], 1e-6F), INFINITY);
    }
    gltf_bound_accessor(file, index, seconds, 1, count);
    file->failed |= !name_map_set_slice(&work->inputs, key, length, index);
    return index;
}

static uint32_t write_values(gltf_draft *file, const xm_channel *channel)
{
    const size_t width = xm_key_floats(channel->type);
    uint32_t index = 0;
    float *values =
        gltf_add_accessor(file, GLTF_FLOAT, width, channel->key_count, GLTF_NO_TARGET, &index);
    for (size_t i = 0; values && i < channel->key_count; i++) {
        const float *key = channel->values + i * width;
        float *written = values + i * width;
        memcpy(written, key, width * sizeof *key);
        if (channel->type == XM_KEY_ROTATION)
            gltf_rotation_of_key(key, written);
        else if (channel->type == XM_KEY_POSITION)
            written[2] = 0 - key[2];
    }
    return index;
}

static void write_channel(clip_writer *work, const xm_channel *channel, uint32_t node)
{
    gltf_draft *file = &work->writer->file;
    const size_t number = json_array_size(json_object_get(work->json, "samplers"));
    json_t *entry = gltf_append(file, work->json, "channels", json_object());
    gltf_set_size(file, entry, "sampler", number);
    json_t *target = gltf_set(file, entry, "target", json_object());
    gltf_set_size(file, target, "node", node);
    gltf_set(file, target, "path", json_string(gltf_path_name(channel->type)));
    json_t *sampler = gltf_append(file, work->json, "samplers", json_object());
    gltf_set_size(file, sampler, "input", write_times(work, channel));
    gltf_set_size(file, sampler, "output", write_values(file, channel));
}

static bool track_shears(const xm_scene *scene, const xm_track *track)
{
    for (size_t c = 0; c < track->channel_count; c++) {
        const xm_channel *at = &track->channels[c];
        for (size_t i = 0; at->type == XM_KEY_MATRIX && i < at->key_count; i++)
            if (matrix_shears(at->values + 16 * i))
                return true;
    }
    return matrix_shears(scene->frames[track->frame].matrix.m);
}

static void count_shear(const clip_writer *work, const xm_animation *animation)
{
    const xm_scene *scene = work->writer->scene;
    for (size_t i = 0; i < animation->track_count; i++) {
        const xm_track *track = &animation->tracks[i];
        if (track->frame == XM_NONE || work->is_sheared[track->frame] ||
            !track_shears(scene, track))
            continue;
        work->is_sheared[track->frame] = true;
        const char *name = scene->frames[track->frame].name;
        name_tally_add(&work->writer->sheared_frames, AT(scene->path, track->location),
                       name ? name : "");
    }
}

static void write_clip(clip_writer *work, xm_animation *animation)
{
    gltf_writer *writer = work->writer;
    count_shear(work, animation);
    writer->file.failed |= !animation_normalize(writer->scene, animation);
    work->json = NULL;
    work->rate = animation_rate(animation);
    for (size_t t = 0; t < animation->track_count && !writer->file.failed; t++) {
        const xm_track *track = &animation->tracks[t];
        const uint32_t node = node_of(work, track);
        if (node == XM_NONE)
            continue;
        if (!work->json) {
            uint32_t index = 0;
            work->json = gltf_add(&writer->file, "animations", &index);
            gltf_set_name(writer, work->json, animation->name);
        }
        for (size_t c = 0; c < track->channel_count; c++)
            write_channel(work, &track->channels[c], node);
    }
    writer->lost_clips += !work->json;
    name_map_free(&work->inputs);
}

void gltf_write_animations(gltf_writer *writer)
{
    const xm_scene *scene = writer->scene;
    if (scene->animation_count == 0)
        return;
    /* Normalizing changes the keys, so it works on a copy of them. */
    xm_scene *copy = xm_copy(
        &(xm_scene){.animations = scene->animations, .animation_count = scene->animation_count},
        NULL);
    clip_writer work = {.writer = writer,
                        .is_sheared = array_zeroed(scene->frame_count, sizeof *work.is_sheared)};
    if (!copy || !work.is_sheared)
        writer->file.failed = true;
    for (size_t i = 0; !writer->file.failed && i < scene->animation_count; i++)
        write_clip(&work, &copy->animations[i]);
    name_map_free(&work.nodes_by_name);
    free(work.is_sheared);
    xm_free(copy);
}
