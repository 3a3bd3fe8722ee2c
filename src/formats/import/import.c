#include "formats/import/import.h"

#include "base/array.h"
#include "base/text.h"
#include "passes/axes.h"
#include "scene/animation.h"
#include "scene/keys.h"
#include "scene/matrix.h"
#include "scene/unique_names.h"

#include <string.h>

/* Lets the frame keep its name, if no other has done so. */
static bool claim_name(const xm_scene *scene, uint32_t frame, unique_names *names, bool *settled)
{
    const char *name = frame == XM_NONE ? NULL : scene->frames[frame].name;
    if (!name || !*name || unique_names_has(names, name))
        return true;
    settled[frame] = true;
    return unique_names_reserve(names, name);
}

static bool make_names_unique(xm_scene *scene, unique_names *names, bool *settled)
{
    for (size_t m = 0; m < scene->mesh_count; m++)
        for (size_t b = 0; b < scene->meshes[m].bone_count; b++)
            if (!claim_name(scene, scene->meshes[m].bones[b].frame, names, settled))
                return false;
    for (uint32_t i = 0; i < scene->frame_count; i++)
        if (!claim_name(scene, i, names, settled))
            return false;
    for (size_t i = 0; i < scene->frame_count; i++) {
        if (settled[i])
            continue;
        xm_frame *frame = &scene->frames[i];
        char *name = unique_names_make(names, frame->name && *frame->name ? frame->name : "frame");
        if (!name)
            return false;
        free(frame->name);
        frame->name = name;
    }
    return true;
}

static bool copy_frame_name(const xm_scene *scene, uint32_t frame, char **name)
{
    return frame == XM_NONE || text_assign(name, scene->frames[frame].name);
}

bool import_name_frames(xm_scene *scene)
{
    unique_names names = {0};
    bool *settled = array_zeroed(scene->frame_count, sizeof *settled);
    bool ok = settled && make_names_unique(scene, &names, settled);
    free(settled);
    unique_names_free(&names);
    for (size_t m = 0; m < scene->mesh_count; m++) {
        xm_bone *bones = scene->meshes[m].bones;
        for (size_t b = 0; ok && b < scene->meshes[m].bone_count; b++)
            ok = copy_frame_name(scene, bones[b].frame, &bones[b].name);
    }
    for (size_t a = 0; a < scene->animation_count; a++) {
        xm_track *tracks = scene->animations[a].tracks;
        for (size_t t = 0; ok && t < scene->animations[a].track_count; t++)
            ok = copy_frame_name(scene, tracks[t].frame, &tracks[t].frame_name);
    }
    return ok;
}

void import_reverse_triangles(xm_mesh *mesh)
{
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        uint32_t *corners = mesh->indices + 3 * i;
        const uint32_t second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
    if (mesh->normal_recipe.generated)
        mesh->normal_recipe.reversed = !mesh->normal_recipe.reversed;
}

bool import_face_outward(xm_scene *scene)
{
    xm_matrix *world = matrices_at_rest(scene);
    if (!world)
        return false;
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (mesh_is_mirrored(&scene->meshes[i], world))
            import_reverse_triangles(&scene->meshes[i]);
    free(world);
    return true;
}

/* What thinning may change: a sliver of the channel's own motion, and the noise in the last bits of
 * its floats. So it holds for a model of any size, in any units. */
static double thinning_error(const xm_channel *channel)
{
    if (channel->type == XM_KEY_ROTATION)
        return 5e-5;
    const size_t width = xm_key_floats(channel->type);
    double motion = 0, magnitude = 0;
    for (size_t i = 0; i < channel->key_count * width; i++) {
        motion = fmax(motion, fabs((double)channel->values[i] - channel->values[i % width]));
        magnitude = fmax(magnitude, fabs((double)channel->values[i]));
    }
    return 1e-5 * motion + 5e-7 * magnitude;
}

/* A track that holds the frame's own position. Normalizing adds its rotation and scale. It needs a
 * key at each end, since D3DX takes a track with keys only at tick 0 to last a second. */
static bool fill_resting_track(xm_track *track, const xm_scene *scene, uint32_t frame,
                               tick_range span)
{
    *track = (xm_track){.frame = frame, .channels = array_zeroed(1, sizeof *track->channels)};
    if (!track->channels)
        return false;
    track->channel_count = 1;
    const float *at = scene->frames[frame].matrix.m + 12;
    const size_t count = span.last > span.first ? 2 : 1;
    xm_channel *channel = track->channels;
    channel->type = XM_KEY_POSITION;
    channel->times = array_copy((uint32_t[]){span.first, span.last}, count, sizeof(uint32_t));
    channel->values =
        array_copy((float[]){at[0], at[1], at[2], at[0], at[1], at[2]}, 3 * count, sizeof(float));
    if (!channel->times || !channel->values)
        return false;
    channel->key_count = count;
    return copy_frame_name(scene, frame, &track->frame_name);
}

/* `marks` has the number, from 1, of the last animation that was seen to move each frame. */
static bool add_resting_tracks(xm_scene *scene, size_t index, const uint32_t *moved, size_t count,
                               size_t *marks)
{
    xm_animation *animation = &scene->animations[index];
    const tick_range span = animation_ticks(animation);
    for (size_t i = 0; i < animation->track_count; i++)
        if (animation->tracks[i].frame != XM_NONE)
            marks[animation->tracks[i].frame] = index + 1;
    xm_track *tracks =
        realloc(animation->tracks, (animation->track_count + count) * sizeof *tracks);
    if (!tracks)
        return false;
    animation->tracks = tracks;
    for (size_t i = 0; i < count; i++)
        if (marks[moved[i]] != index + 1 &&
            !fill_resting_track(&tracks[animation->track_count++], scene, moved[i], span))
            return false;
    return true;
}

/* D3DX leaves a frame that the playing set does not key where the set before left it. */
static bool rest_unkeyed_frames(xm_scene *scene)
{
    enum { MOST_TRACKS = 250000 }; /* beyond this they are not the clips of one character */
    size_t *marks = array_zeroed(scene->frame_count, sizeof *marks), count = 0;
    uint32_t *moved = array_new(scene->frame_count, sizeof *moved);
    bool ok = marks && moved;
    for (size_t a = 0; ok && a < scene->animation_count; a++) {
        for (size_t t = 0; t < scene->animations[a].track_count; t++) {
            const uint32_t frame = scene->animations[a].tracks[t].frame;
            if (frame != XM_NONE && marks[frame] == 0) {
                marks[frame] = a + 1;
                moved[count++] = frame;
            }
        }
    }
    if (count > 0 && scene->animation_count <= MOST_TRACKS / count)
        for (size_t a = 0; ok && a < scene->animation_count; a++)
            ok = add_resting_tracks(scene, a, moved, count, marks);
    free(marks);
    free(moved);
    return ok;
}

bool import_finish_animations(xm_scene *scene)
{
    if (scene->animation_count == 0)
        return true;
    if (!rest_unkeyed_frames(scene))
        return false;
    scene->ticks_per_second = D3DX_TICKS_PER_SECOND;
    for (size_t a = 0; a < scene->animation_count; a++) {
        xm_animation *animation = &scene->animations[a];
        animation->ticks_per_second = D3DX_TICKS_PER_SECOND;
        for (size_t t = 0; t < animation->track_count; t++) {
            xm_channel *channels = animation->tracks[t].channels;
            for (size_t c = 0; c < animation->tracks[t].channel_count; c++)
                channel_thin(&channels[c], thinning_error(&channels[c]));
        }
        if (!animation_normalize(scene, animation))
            return false;
    }
    return true;
}
