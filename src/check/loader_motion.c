/* What an engine refuses, ignores or plays wrongly of skins and animations. */
#include "base/array.h"
#include "base/name_map.h"
#include "check/checker.h"
#include "engines/fit.h"
#include "scene/animation.h"
#include "scene/influences.h"
#include "scene/keys.h"

#include <string.h>

/* ---- Skins ---------------------------------------------------------------------------------- */

static bool count_crowded_vertices(const xm_mesh *mesh, size_t most, size_t *crowded)
{
    influences skin;
    const bool ok = influences_fill(&skin, mesh);
    for (size_t vertex = 0; ok && vertex < mesh->vertex_count; vertex++) {
        size_t count = 0;
        for (size_t i = skin.starts[vertex]; i < skin.starts[vertex + 1]; i++)
            count += skin.items[i].weight > 0;
        *crowded += count > most;
    }
    influences_free(&skin);
    return ok;
}

static bool check_skin_limits(const checker *run)
{
    const engine *target = run->target;
    findings skinned = {0}, weights = {0}, bones = {0};
    for (size_t i = 0; i < run->scene->mesh_count; i++) {
        const xm_mesh *mesh = &run->scene->meshes[i];
        size_t crowded = 0;
        if (mesh->bone_count == 0)
            continue;
        if (target->weights && !count_crowded_vertices(mesh, target->weights, &crowded))
            return false;
        findings_add(&skinned, mesh->name, mesh->location, 0);
        if (crowded > 0)
            findings_add(&weights, mesh->name, mesh->location, crowded);
        if (target->bones && mesh->bone_count > target->bones)
            findings_add(&bones, mesh->name, mesh->location, 0);
    }
    if (target->ignores_skins &&
        check_warning(run, &skinned, "engine-limit", "mesh",
                      "%s ignores its skin; xmesh convert --for %s bakes the rest pose",
                      target->title, target->name))
        run->advice->convert = true;
    check_report_fixable(run, &weights, XM_WARNING, "engine-limit", "mesh",
                         "%zu %s more than the %lu bone weights that %s takes", weights.amount,
                         weights.amount == 1 ? "vertex has" : "vertices have",
                         (unsigned long)target->weights, target->title);
    check_report_fixable(run, &bones, XM_WARNING, "engine-limit", "mesh",
                         "more than the %lu bones that %s's shader holds",
                         (unsigned long)target->bones, target->title);
    return true;
}

/* ---- Tracks --------------------------------------------------------------------------------- */

typedef struct motion_check {
    const checker *run;
    size_t *moved_by; /* for each frame, the last set that had keys for it, plus 1 */
    findings sets, later_sets, idle_sets, off_speed, late, drawn_out, fine_ticks;
    findings matrix_keys, sheared, repeated, overlaid, incomplete, long_way, wide, ambiguous;
    uint32_t first_rate; /* of the sets that are off speed */
} motion_check;

static bool keys_hold_scale(const xm_channel *channel)
{
    const double tolerance = 1e-2;
    for (size_t i = 0; i < channel->key_count; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            const float *row = channel->values + 16 * i + 4 * axis;
            if (fabs(vector_length((vector){row[0], row[1], row[2]}) - 1) > tolerance)
                return true;
        }
    }
    return false;
}

static bool loses_matrix_keys(const engine *target, const xm_track *track)
{
    for (size_t i = 0; target->matrix_keys != MATRIX_KEYS_PLAYED && i < track->channel_count; i++)
        if (track->channels[i].type == XM_KEY_MATRIX &&
            (target->matrix_keys == MATRIX_KEYS_IGNORED || keys_hold_scale(&track->channels[i])))
            return true;
    return false;
}

/* A bit for each of rotation, scale and position that a channel sets. */
static unsigned parts_of(const xm_channel *channel)
{
    return channel->type == XM_KEY_MATRIX ? 7U : 1U << channel->type;
}

static unsigned parts_off_identity(const xm_matrix *matrix)
{
    const double tolerance = 1e-4;
    const placement rest = placement_decompose(matrix->m);
    const quaternion rotation = quaternion_normalize(rest.rotation);
    const vector axis = {rotation.x, rotation.y, rotation.z};
    const vector stretch = vector_sub(placement_scale(&rest), (vector){1, 1, 1});
    return (unsigned)(vector_length(axis) > tolerance) << XM_KEY_ROTATION |
           (unsigned)(vector_length(stretch) > tolerance) << XM_KEY_SCALE |
           (unsigned)(vector_length(rest.translation) > tolerance) << XM_KEY_POSITION;
}

static void check_turns(motion_check *state, const xm_track *track, const xm_channel *channel)
{
    /* In a straight blend, a quarter turn strays from its arc by about a degree. */
    const double widest = PI / 2 + 0.01;
    bool long_way = false, wide = false;
    for (size_t key = 1; key < channel->key_count; key++) {
        const float *p = channel->values + 4 * (key - 1), *q = p + 4;
        const quaternion from = {p[0], -p[1], -p[2], -p[3]}, to = {q[0], q[1], q[2], q[3]};
        const double cosine = quaternion_normalize(quaternion_multiply(from, to)).w;
        const bool has_ticks_between = channel->times[key] - channel->times[key - 1] > 1;
        long_way |= cosine < -1e-4;
        wide |= has_ticks_between && fabs(cosine) < cos(widest / 2);
    }
    if (long_way)
        findings_add(&state->long_way, track->frame_name, track->location, 0);
    else if (wide)
        findings_add(&state->wide, track->frame_name, track->location, 0);
}

static void check_d3dx_track(motion_check *state, const xm_track *track, size_t set)
{
    unsigned parts = 0;
    bool overlaid = false;
    for (size_t i = 0; i < track->channel_count; i++) {
        const xm_channel *channel = &track->channels[i];
        overlaid |= (parts & parts_of(channel)) != 0;
        parts |= parts_of(channel);
        if (channel->type == XM_KEY_ROTATION)
            check_turns(state, track, channel);
    }
    if (overlaid)
        findings_add(&state->overlaid, track->frame_name, track->location, 0);
    if (track->frame == XM_NONE)
        return;
    if (parts_off_identity(&state->run->scene->frames[track->frame].matrix) & ~parts)
        findings_add(&state->incomplete, track->frame_name, track->location, 0);
    if (state->moved_by[track->frame] == set + 1)
        findings_add(&state->repeated, track->frame_name, track->location, 0);
    state->moved_by[track->frame] = set + 1;
}

/* ---- Sets ----------------------------------------------------------------------------------- */

static void check_timing(motion_check *state, const xm_animation *animation)
{
    const engine *target = state->run->target;
    const tick_range range = animation_ticks(animation);
    if (target->clock == CLOCK_FRAMES && animation_has_fine_ticks(animation))
        findings_add(&state->fine_ticks, animation->name, animation->location, 0);
    if (target->clock != CLOCK_D3DX || range.last <= range.first)
        return;
    if (animation_rate(animation) != D3DX_TICKS_PER_SECOND) {
        if (state->off_speed.count == 0)
            state->first_rate = animation_rate(animation);
        findings_add(&state->off_speed, animation->name, animation->location, 0);
    }
    if (range.first > 0)
        findings_add(&state->late, animation->name, animation->location, 0);
    bool has_still_track = false;
    for (size_t i = 0; i < animation->track_count; i++)
        has_still_track |=
            track_has_effect(&animation->tracks[i]) && track_ends_at_zero(&animation->tracks[i]);
    if (has_still_track && range.last < D3DX_TICKS_PER_SECOND)
        findings_add(&state->drawn_out, animation->name, animation->location, 0);
}

static void check_set(motion_check *state, size_t index)
{
    const checker *run = state->run;
    const xm_animation *animation = &run->scene->animations[index];
    if (state->sets.count > 0)
        findings_add(&state->later_sets, animation->name, animation->location, 0);
    findings_add(&state->sets, animation->name, animation->location, 0);
    if (run->target->sets == SETS_IGNORED)
        return;
    check_timing(state, animation);
    const bool is_d3dx = run->target->parser == XM_LOADER_D3DX;
    size_t moving = 0;
    for (size_t i = 0; i < animation->track_count; i++) {
        const xm_track *track = &animation->tracks[i];
        if (!track_has_effect(track))
            continue;
        moving++;
        if (loses_matrix_keys(run->target, track))
            findings_add(&state->matrix_keys, track->frame_name, track->location, 0);
        if (is_d3dx && track_shears(run->scene, track))
            findings_add(&state->sheared, track->frame_name, track->location, 0);
        if (is_d3dx)
            check_d3dx_track(state, track, index);
    }
    if (is_d3dx && moving == 0)
        findings_add(&state->idle_sets, animation->name, animation->location, 0);
}

/* Of several frames with one name, xmesh moves the first and D3DX the last. */
static bool find_ambiguous_frames(motion_check *state)
{
    const xm_scene *scene = state->run->scene;
    name_map moved = {0};
    bool ok = true;
    for (size_t i = 0; ok && !check_is_imported(state->run) && i < scene->frame_count; i++) {
        const xm_frame *frame = &scene->frames[i];
        if (!frame->name)
            continue;
        if (name_map_get(&moved, frame->name) != XM_NONE)
            findings_add(&state->ambiguous, frame->name, frame->location, 0);
        ok = state->moved_by[i] == 0 || name_map_set(&moved, frame->name, 0);
    }
    name_map_free(&moved);
    return ok;
}

static void report_sets(const motion_check *state)
{
    const checker *run = state->run;
    const engine *target = run->target;
    const char *title = target->title, *kind = "animation set";
    if (target->sets == SETS_IGNORED)
        check_warning(run, &state->sets, "engine-limit", kind,
                      "%s loads no animation, and no option helps", title);
    if (engine_has_one_timeline(target))
        check_report_fixable(
            run, &state->later_sets, XM_WARNING, "engine-limit", kind, "%s %s", title,
            target->sets == SETS_MERGED ? "merges it with the first"
                                        : "plays only the last set, so the earlier ones are lost");
    check_report_fixable(run, &state->idle_sets, XM_ERROR, NULL, kind,
                         "%s refuses a set in which no track has both a frame and keys", title);
    const double speed = (double)D3DX_TICKS_PER_SECOND / MAX_OF(state->first_rate, 1);
    check_report_fixable(run, &state->off_speed, XM_WARNING, "tick-rate", kind,
                         "it has %lu ticks a second, and %s always plays %d, which is %.4g times "
                         "too %s",
                         (unsigned long)state->first_rate, title, D3DX_TICKS_PER_SECOND,
                         MAX_OF(speed, 1 / speed), speed > 1 ? "fast" : "slow");
    check_report_fixable(run, &state->late, XM_WARNING, "loader-misreads", kind,
                         "%s starts at tick 0, and stands still until its first key", title);
    check_report_fixable(run, &state->drawn_out, XM_WARNING, "loader-misreads", kind,
                         "a track has keys only at tick 0, so %s draws the set out to a second",
                         title);
    check_report_fixable(run, &state->fine_ticks, XM_NOTE, NULL, kind,
                         "%s ignores AnimTicksPerSecond and takes each tick for a frame, so it "
                         "plays far too slowly unless the game sets the speed",
                         title);
}

static void report_tracks(const motion_check *state)
{
    const checker *run = state->run;
    const char *title = run->target->title, *kind = "animated frame", *id = "loader-misreads";
    check_report_fixable(run, &state->repeated, XM_ERROR, NULL, kind,
                         "%s refuses two Animations of one frame in a set", title);
    check_report_fixable(run, &state->overlaid, XM_ERROR, NULL, kind,
                         "%s refuses two lists of keys for its rotation, scale or position", title);
    check_report_fixable(run, &state->matrix_keys, XM_WARNING, id, kind, "%s %s matrix keys", title,
                         run->target->matrix_keys == MATRIX_KEYS_IGNORED ? "ignores"
                                                                         : "loses the scale in");
    check_report_fixable(run, &state->incomplete, XM_WARNING, id, kind,
                         "%s resets the rotation, scale or position that it has no keys for",
                         title);
    check_report_fixable(run, &state->long_way, XM_WARNING, id, kind,
                         "its rotation keys change sign, so %s turns it the long way round", title);
    check_report_fixable(run, &state->wide, XM_WARNING, id, kind,
                         "it turns so far between two keys that %s turns it unevenly", title);
    check_report_fixable(run, &state->ambiguous, XM_WARNING, id, "frame",
                         "%s moves it in place of the earlier frame of its name", title);
    check_warning(run, &state->sheared, "shear", kind,
                  "%s drops its shear; apply the uneven scale in the modelling tool", title);
}

bool check_loader_motion(const checker *run)
{
    const xm_scene *scene = run->scene;
    if (run->loader == XM_LOADER_NONE)
        return true;
    motion_check state = {.run = run, .moved_by = array_zeroed(scene->frame_count, sizeof(size_t))};
    bool ok = state.moved_by && check_skin_limits(run);
    for (size_t i = 0; ok && i < scene->animation_count; i++)
        if (scene->animations[i].track_count > 0)
            check_set(&state, i);
    ok = ok && find_ambiguous_frames(&state);
    free(state.moved_by);
    if (ok) {
        report_sets(&state);
        report_tracks(&state);
    }
    return ok;
}
