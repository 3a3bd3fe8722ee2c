/* xm_add_animations: another file's clips on this scene's skeleton. */
#include "base/name_tally.h"
#include "base/path.h"
#include "passes/edit/clips.h"
#include "passes/edit/match_frames.h"
#include "passes/edit/names.h"
#include "passes/edit/removal.h"
#include "scene/animation.h"
#include "scene/matrix.h"
#include "scene/scene.h"
#include "scene/unique_names.h"

#include <string.h>

/* Skeletons count as the same within these limits. */
#define MOST_SIZE_RATIO 1.5
#define MOST_TURN (5 * PI / 180)
#define MOST_SHIFT 0.05 /* of the longest bone */

/* ---- Comparing the skeletons ---------------------------------------------------------------- */

/* One frame at rest, in the scene and in the clips' file. */
typedef struct joint_pair {
    const char *name;
    placement ours, theirs;
    bool has_rest; /* otherwise that file has no such frame, and `theirs` is its first key */
    double ratio;  /* of their bone's length to ours, or 0 if either has none */
} joint_pair;

typedef LIST(joint_pair) joint_pairs;

static joint_pair pair_joints(const xm_frame *frame, const xm_scene *other, const xm_track *track)
{
    joint_pair pair = {frame->name, placement_decompose(frame->matrix.m),
                       .has_rest = track->frame != XM_NONE};
    if (pair.has_rest)
        pair.theirs = placement_decompose(other->frames[track->frame].matrix.m);
    else
        pair.theirs = track_sample(track, &MATRIX_IDENTITY, 0);
    const double length = vector_length(pair.ours.translation);
    pair.ratio = length > 0 ? vector_length(pair.theirs.translation) / length : 0;
    return pair;
}

static int compare_ratios(const void *a, const void *b)
{
    const double one = *(const double *)a, other = *(const double *)b;
    return (one > other) - (one < other);
}

/* The median passes over a root that stands elsewhere. It is 1 with nothing to go by. */
static bool find_size_ratio(const joint_pairs *pairs, double *median)
{
    double *ratios = array_new(pairs->count, sizeof *ratios);
    if (!ratios)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < pairs->count; i++)
        if (pairs->items[i].ratio > 0)
            ratios[count++] = pairs->items[i].ratio;
    qsort(ratios, count, sizeof *ratios, compare_ratios);
    *median = count > 0 ? ratios[count / 2] : 1;
    free(ratios);
    return true;
}

static bool rests_alike(const joint_pair *pair, double ratio, double longest)
{
    const quaternion turn = quaternion_normalize(
        quaternion_multiply(quaternion_conjugate(pair->ours.rotation), pair->theirs.rotation));
    const vector shift =
        vector_sub(vector_scale(pair->theirs.translation, 1 / ratio), pair->ours.translation);
    const vector scale = placement_scale(&pair->ours);
    const vector growth = vector_sub(placement_scale(&pair->theirs), scale);
    return fabs(turn.w) >= cos(MOST_TURN / 2) && vector_length(shift) <= MOST_SHIFT * longest &&
           vector_length(growth) <= MOST_SHIFT * vector_length(scale);
}

static bool compare_skeletons(const joint_pairs *pairs, const char *path, xm_report *report)
{
    double ratio, longest = 0;
    if (!find_size_ratio(pairs, &ratio))
        return false;
    if (ratio > MOST_SIZE_RATIO || ratio < 1 / MOST_SIZE_RATIO)
        report_warning(report, "skeleton-units", IN_FILE(path),
                       "the skeletons differ in units: these bones are %.3g times as long as the "
                       "model's; convert this file with --scale %.4g first",
                       ratio, 1 / ratio);
    else
        ratio = 1;
    for (size_t i = 0; i < pairs->count; i++)
        longest = MAX_OF(longest, vector_length(pairs->items[i].ours.translation));
    name_tally unlike = {0};
    for (size_t i = 0; i < pairs->count; i++)
        if (pairs->items[i].has_rest && !rests_alike(&pairs->items[i], ratio, longest))
            name_tally_add(&unlike, NOWHERE, pairs->items[i].name);
    if (unlike.count > 0)
        report_warning(report, "rest-pose", IN_FILE(path),
                       "the skeletons differ in rest pose, at %s; the keys are used as they are, "
                       "which twists or stretches a model of another rig",
                       unlike.text);
    return true;
}

/* ---- Binding the tracks --------------------------------------------------------------------- */

typedef struct binder {
    const xm_scene *scene, *other;
    const char **names; /* of each track's frame, through all the animations */
    uint32_t *frames;   /* the scene's, for each of those */
    size_t count, matched;
    bool *paired; /* for each of the scene's frames */
    joint_pairs pairs;
} binder;

static bool match_tracks(binder *work)
{
    const xm_scene *other = work->other;
    for (size_t a = 0; a < other->animation_count; a++)
        work->count += other->animations[a].track_count;
    work->names = array_zeroed(work->count, sizeof *work->names);
    work->frames = array_zeroed(work->count, sizeof *work->frames);
    work->paired = array_zeroed(work->scene->frame_count, sizeof *work->paired);
    if (!work->names || !work->frames || !work->paired)
        return false;
    for (size_t a = 0, next = 0; a < other->animation_count; a++) {
        for (size_t t = 0; t < other->animations[a].track_count; t++) {
            const xm_track *track = &other->animations[a].tracks[t];
            work->names[next++] =
                track->frame == XM_NONE ? track->frame_name : other->frames[track->frame].name;
        }
    }
    return match_frames(work->scene, work->names, work->count, work->frames);
}

static bool bind_track(binder *work, xm_track *track, uint32_t frame)
{
    const xm_frame *own = &work->scene->frames[frame];
    if (!work->paired[frame] && !LIST_PUSH(work->pairs, pair_joints(own, work->other, track)))
        return false;
    work->paired[frame] = true;
    work->matched++;
    track->frame = frame;
    return text_assign(&track->frame_name, own->name);
}

/* Leaves the copy of the other's animations with only the tracks that matched. */
static bool bind_tracks(binder *work, xm_scene *clips)
{
    bool *empty = array_zeroed(clips->animation_count, sizeof *empty);
    bool ok = empty != NULL;
    for (size_t a = 0, next = 0; ok && a < clips->animation_count; a++) {
        xm_animation *animation = &clips->animations[a];
        size_t kept = 0;
        for (size_t t = 0; t < animation->track_count; t++, next++) {
            if (work->frames[next] == XM_NONE) {
                track_clear(&animation->tracks[t]);
                continue;
            }
            ok = ok && bind_track(work, &animation->tracks[t], work->frames[next]);
            animation->tracks[kept++] = animation->tracks[t];
        }
        animation->track_count = kept;
        empty[a] = kept == 0;
    }
    if (ok)
        scene_remove_animations(clips, empty);
    free(empty);
    return ok;
}

static bool report_matches(const binder *work, size_t clip_count, xm_report *report)
{
    const place at = IN_FILE(work->other->path);
    name_tally unmatched = {0};
    name_map seen = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < work->count; i++) {
        const char *name = work->names[i] ? work->names[i] : "";
        if (work->frames[i] != XM_NONE || name_map_get(&seen, name) != XM_NONE)
            continue;
        name_tally_add(&unmatched, NOWHERE, name);
        ok = name_map_set(&seen, name, 0);
    }
    name_map_free(&seen);
    if (unmatched.count == 0)
        report_note(report, at, "added %zu clip%s; %zu of %zu tracks matched", clip_count,
                    text_plural(clip_count), work->matched, work->count);
    else
        report_warning(report, "unmatched-tracks", at,
                       "added %zu clip%s; %zu of %zu tracks matched, and the model has no frame "
                       "for %s",
                       clip_count, text_plural(clip_count), work->matched, work->count,
                       unmatched.text);
    return ok;
}

/* ---- Naming the clips ----------------------------------------------------------------------- */

static bool name_clips(xm_scene *clips, const xm_scene *scene, const xm_scene *other,
                       xm_report *report)
{
    char *stem = path_with_ending(other->path ? path_name(other->path) : "clip", "");
    unique_names taken = {0};
    name_tally numbered = {0};
    bool ok = stem != NULL;
    for (size_t i = 0; ok && i < scene->animation_count; i++)
        ok = !scene->animations[i].name || unique_names_reserve(&taken, scene->animations[i].name);
    for (size_t i = 0; ok && i < clips->animation_count; i++) {
        char **slot = &clips->animations[i].name;
        const bool is_only = other->path && other->animation_count == 1;
        const char *wanted = is_only || !*slot || !**slot ? stem : *slot;
        char *name = unique_names_make(&taken, wanted);
        if (name && strcmp(name, wanted) != 0)
            name_tally_add(&numbered, NOWHERE, name);
        ok = name && text_assign(slot, name);
        free(name);
    }
    if (numbered.count > 0)
        report_note(report, IN_FILE(other->path), "numbered %zu clip%s whose name was taken: %s",
                    numbered.count, text_plural(numbered.count), numbered.text);
    unique_names_free(&taken);
    free(stem);
    return ok;
}

/* Objects of a file's own templates, and references, mean nothing without the rest of it. */
static bool keep_standard_objects(xm_objects *objects, const void *unused)
{
    (void)unused;
    for (size_t i = objects->count; i-- > 0;)
        if (!objects->items[i].type ||
            !text_equal_nocase(objects->items[i].type, "AnimationOptions"))
            objects_remove(objects, i);
    return true;
}

bool xm_add_animations(xm_scene *scene, const xm_scene *other, xm_report *report)
{
    if (other->animation_count == 0) {
        report_warning(report, "no-animation", IN_FILE(other->path), "this file has no animation");
        return true;
    }
    const xm_scene parts = {.animations = other->animations,
                            .animation_count = other->animation_count};
    xm_scene *clips = xm_copy(&parts, report);
    if (!clips)
        return false;
    scene_visit_objects(clips, keep_standard_objects, NULL);
    binder work = {.scene = scene, .other = other};
    bool ok = match_tracks(&work) && bind_tracks(&work, clips);
    ok = ok && report_matches(&work, clips->animation_count, report);
    ok = ok && compare_skeletons(&work.pairs, other->path, report);
    ok = ok && name_clips(clips, scene, other, report);
    ok = ok && scene_take_animations(scene, clips);
    free(work.names);
    free(work.frames);
    free(work.paired);
    free(work.pairs.items);
    xm_free(clips);
    if (!ok)
        return report_no_memory(report);
    return true;
}
