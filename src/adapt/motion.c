/* Poses, tick rates and keys, as an engine plays them. */
#include "adapt/adapter.h"
#include "base/array.h"
#include "passes/edit/removal.h"
#include "scene/animation.h"
#include "scene/keys.h"
#include "scene/scene.h"
#include "xmesh.h"

bool adapt_pose(const adapter *work)
{
    xm_scene *scene = work->scene;
    const engine *target = work->target;
    if (engine_is_static(target)) {
        scene->ticks_per_second = 0;
        if (scene->animation_count == 0 && !scene_has_skin(scene))
            return true;
        report_loss(work->report, XM_NOTE, NULL, adapter_place(work),
                    "%s has neither skins nor animation, so the model keeps its rest pose; "
                    "--pose=NAME:SECONDS chooses another",
                    target->title);
        return xm_bake_pose(scene, NULL, 0, work->report);
    }
    if (!target->ignores_skins || !scene_has_skin(scene))
        return true;
    report_loss(work->report, XM_WARNING, "engine-limit", adapter_place(work),
                "%s reads no skin from a .X file, so skinned meshes keep their rest pose; "
                "--pose=NAME:SECONDS chooses another",
                target->title);
    return xm_drop(scene, XM_KIND_SKIN, NULL, work->report);
}

/* ---- Ticks ---------------------------------------------------------------------------------- */

static bool keys_fall_on_frames(const xm_animation *animation, uint32_t frame_rate)
{
    const uint32_t rate = animation_rate(animation);
    for (size_t t = 0; t < animation->track_count; t++) {
        for (size_t c = 0; c < animation->tracks[t].channel_count; c++) {
            const xm_channel *channel = &animation->tracks[t].channels[c];
            for (size_t key = 0; key < channel->key_count; key++)
                if ((uint64_t)channel->times[key] * frame_rate % rate != 0)
                    return false;
        }
    }
    return true;
}

/* The rate at which the clips were made, if that shows, as it needs no resampling. */
static uint32_t frame_rate_of(const xm_scene *scene)
{
    static const uint32_t rates[] = {30, 24, 25, 60, 50};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        size_t fitting = 0;
        while (fitting < scene->animation_count &&
               keys_fall_on_frames(&scene->animations[fitting], rates[i]))
            fitting++;
        if (fitting == scene->animation_count)
            return rates[i];
    }
    return rates[0];
}

/* The rate that the engine needs in place of the scene's, or 0. Ticks that count frames stay, since
 * a game's scripts may name ranges of them. */
static uint32_t needed_rate(const xm_scene *scene, const engine *target)
{
    const bool counts_frames = target->clock == CLOCK_FRAMES || target->sets == SETS_MERGED;
    for (size_t i = 0; i < scene->animation_count; i++) {
        const xm_animation *animation = &scene->animations[i];
        if (target->clock == CLOCK_D3DX && animation_rate(animation) != D3DX_TICKS_PER_SECOND)
            return D3DX_TICKS_PER_SECOND;
        if (counts_frames && animation_has_fine_ticks(animation))
            return frame_rate_of(scene);
    }
    return 0;
}

bool adapt_ticks(const adapter *work)
{
    xm_scene *scene = work->scene;
    if (work->options->keep_ticks)
        return true;
    const uint32_t rate = needed_rate(scene, work->target);
    if (rate > 0) {
        report_note(work->report, adapter_place(work),
                    "%s %s, so the animation gets --ticks %lu, at the same speed",
                    work->target->title,
                    work->target->clock == CLOCK_D3DX ? "has one rate" : "takes a tick for a frame",
                    (unsigned long)rate);
        return xm_set_ticks(scene, rate, work->report);
    }
    /* Each loader has a guess of its own for a rate that is not stated. */
    for (size_t i = 0; work->target->clock == CLOCK_STATED && i < scene->animation_count; i++)
        scene->animations[i].ticks_per_second = animation_rate(&scene->animations[i]);
    return true;
}

/* ---- Keys ----------------------------------------------------------------------------------- */

/* Keys of a type that .X does not define are kept among a track's objects. */
static size_t drop_unknown_keys(xm_track *track)
{
    size_t dropped = 0;
    for (size_t i = track->objects.count; i-- > 0;) {
        const char *type = track->objects.items[i].type;
        if (type && text_equal_nocase(type, "AnimationKey")) {
            objects_remove(&track->objects, i);
            dropped++;
        }
    }
    return dropped;
}

static size_t drop_idle_tracks(xm_animation *animation)
{
    size_t kept = 0, dropped = 0;
    for (size_t i = 0; i < animation->track_count; i++) {
        xm_track *track = &animation->tracks[i];
        if (track_has_effect(track)) {
            dropped += drop_unknown_keys(track);
            animation->tracks[kept++] = *track;
        } else {
            track_clear(track);
            dropped++;
        }
    }
    animation->track_count = kept;
    return dropped;
}

static void report_limits(const adapter *work, size_t played, const char *sheared)
{
    const engine *target = work->target;
    if (played > 0 && target->sets == SETS_IGNORED)
        report_warning(work->report, "engine-limit", adapter_place(work),
                       "%s loads no animation; the file keeps it for other loaders", target->title);
    if (played > 1 && engine_has_one_timeline(target))
        report_warning(work->report, "engine-limit", adapter_place(work),
                       "%s cannot play %zu animation sets apart; --layout timeline puts them in a "
                       "row",
                       target->title, played);
    if (sheared)
        report_loss(work->report, XM_WARNING, "shear", adapter_place(work),
                    "the animated frame '%s' is sheared, which keys of rotation, scale and "
                    "position cannot hold, so %s poses it differently",
                    sheared, target->title);
}

bool adapt_keys(const adapter *work)
{
    xm_scene *scene = work->scene;
    /* Where a game plays ranges of one timeline, the keys must keep their ticks. */
    const bool from_zero = work->target->sets == SETS_NAMED || work->target->clock == CLOCK_D3DX;
    const char *sheared = NULL;
    size_t dropped = 0, played = 0;
    for (size_t i = 0; i < scene->animation_count; i++) {
        xm_animation *animation = &scene->animations[i];
        dropped += drop_idle_tracks(animation);
        played += animation->track_count > 0;
        for (size_t t = 0; !sheared && t < animation->track_count; t++) {
            const xm_track *track = &animation->tracks[t];
            if (track->frame != XM_NONE && track_shears(scene, track))
                sheared = scene->frames[track->frame].name;
        }
        if (!(from_zero ? animation_normalize(scene, animation)
                        : animation_normalize_tracks(scene, animation)))
            return report_no_memory(work->report);
    }
    if (dropped > 0)
        report_note(work->report, adapter_place(work),
                    "left out %zu track%s with no frame or no usable keys", dropped,
                    text_plural(dropped));
    report_limits(work, played, sheared);
    return true;
}
