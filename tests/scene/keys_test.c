/* Thinning and normalizing keys must not change a pose. */
#include "base/array.h"
#include "base/report.h"
#include "scene/animation.h"
#include "scene/keys.h"
#include "scene/matrix.h"
#include "support/support.h"

enum { KEYS = 400 };

typedef struct curve {
    uint32_t times[KEYS];
    float values[16 * KEYS];
} curve;

static xm_channel channel_on(curve *keys, xm_key_type type)
{
    for (uint32_t i = 0; i < KEYS; i++)
        keys->times[i] = 10 * i;
    return (xm_channel){
        .type = type, .times = keys->times, .values = keys->values, .key_count = KEYS};
}

static placement sample(xm_channel *channel, double tick)
{
    return track_sample(&(xm_track){.channels = channel, .channel_count = 1}, &MATRIX_IDENTITY,
                        tick);
}

static double angle_between(quaternion a, quaternion b)
{
    const quaternion turn = quaternion_multiply(quaternion_conjugate(a), b);
    return 2 * atan2(vector_length((vector){turn.x, turn.y, turn.z}), fabs(turn.w));
}

/* Thins a copy, compares it at every tick, and returns how many keys are left. */
static size_t thin(curve *keys, xm_key_type type, double error)
{
    xm_channel whole = channel_on(keys, type);
    curve *copy = owned(array_copy(keys, 1, sizeof *keys));
    xm_channel thinned = channel_on(copy, type);
    channel_thin(&thinned, error);
    assert_int_equal(thinned.times[0], 0);
    assert_int_equal(thinned.times[thinned.key_count - 1], whole.times[KEYS - 1]);
    for (uint32_t tick = 0; tick <= whole.times[KEYS - 1]; tick++) {
        const placement a = sample(&whole, tick), b = sample(&thinned, tick);
        assert_near(vector_length(vector_sub(a.translation, b.translation)), 0, error + 1e-6);
        assert_near(angle_between(a.rotation, b.rotation), 0, error + 1e-6);
    }
    return thinned.key_count;
}

TEST(thinning_keeps_corners_and_follows_curves)
{
    curve *keys = owned(array_zeroed(1, sizeof *keys));
    for (size_t i = 0; i < KEYS; i++)
        keys->values[3 * i + 1] = (float)MIN_OF(i, 100);
    assert_int_equal(thin(keys, XM_KEY_POSITION, 1e-4), 3);
    for (size_t i = 0; i < KEYS; i++)
        keys->values[3 * i] = sinf((float)i / 50);
    assert_in_range(thin(keys, XM_KEY_POSITION, 1e-2), 10, 40);
}

TEST(thinning_keeps_every_turn_of_a_spin_and_a_wobble)
{
    curve *keys = owned(array_zeroed(1, sizeof *keys));
    for (size_t i = 0; i < KEYS; i++) {
        const float sign = i % 2 ? -1 : 1;
        keys->values[4 * i] = sign * cosf((float)i / 40);
        keys->values[4 * i + 2] = sign * sinf((float)i / 40);
    }
    assert_in_range(thin(keys, XM_KEY_ROTATION, 1e-4), 8, 12);
    for (size_t i = 0; i < KEYS; i++)
        keys->values[4 * i + 1] = sinf((float)i / 30) / (i % 2 ? -2.0F : 2.0F);
    assert_in_range(thin(keys, XM_KEY_ROTATION, 1e-2), 12, 100);
}

TEST(thinning_drops_only_matrices_that_stand_still)
{
    curve *keys = owned(array_zeroed(1, sizeof *keys));
    for (size_t i = 0; i < KEYS; i++) {
        float *matrix = keys->values + 16 * i;
        matrix[0] = matrix[5] = matrix[10] = matrix[15] = 1;
        matrix[12] = (float)MIN_OF(i, 5);
    }
    assert_int_equal(thin(keys, XM_KEY_MATRIX, 1e-3), 7);
}

static const char awkward[] =
    "xof 0303txt 0032\n"
    "Frame A { FrameTransformMatrix { 2,0,0,0, 0,2,0,0, 0,0,2,0, 1,2,3,1;; } Frame B {} }\n"
    "AnimationSet Set {\n"
    " Animation { {A} AnimationKey { 0; 2; 10;4;1,0,0,0;;, 30;4;-0.5,-1.5,0,0;;; } }\n"
    " Animation { {B} AnimationKey { 2; 1; 10;3;9,9,9;;; } }\n"
    " Animation { {B} AnimationKey { 4; 2; 10;16;1,0,0,0,0,1,0,0,0,0,-1,0,0,1,0,1;;,\n"
    "                                      12;16;0,3,0,0,-3,0,0,0,0,0,-3,0,0,5,0,1;;; } }\n"
    " Animation { {B} AnimationKey { 1; 1; 20;3;1,2,3;;; } }\n"
    "}\n";

static void assert_gentle(const xm_channel *rotations)
{
    for (size_t key = 1; key < rotations->key_count; key++) {
        const float *q = rotations->values + 4 * key;
        const double cosine = q[0] * q[-4] + q[1] * q[-3] + q[2] * q[-2] + q[3] * q[-1];
        const bool next_tick = rotations->times[key] == rotations->times[key - 1] + 1;
        assert_near(cosine, 1, next_tick ? 1 : 1 - cos(PI / 11));
    }
}

TEST(normalizing_gives_three_channels_from_tick_0_and_the_same_poses)
{
    const xm_scene *before = load_text(awkward);
    xm_scene *after = load_text(awkward);
    xm_animation *animation = after->animations;
    assert_true(animation_normalize(after, animation));
    assert_int_equal(animation_ticks(animation).first, 0);
    assert_near(xm_animation_seconds(animation), xm_animation_seconds(before->animations), 0);
    assert_int_equal(animation->track_count, 2);
    for (size_t t = 0; t < 2; t++) {
        assert_int_equal(animation->tracks[t].channel_count, 3);
        for (size_t c = 0; c < 3; c++)
            assert_int_equal(animation->tracks[t].channels[c].type, c);
        assert_gentle(animation->tracks[t].channels);
    }
    for (int step = 0; step <= 50; step++) {
        const double seconds = xm_animation_seconds(animation) * step / 50;
        xm_matrix expected[2], actual[2];
        xm_pose(before, before->animations, seconds, expected);
        xm_pose(after, animation, seconds, actual);
        for (size_t i = 0; i < 16; i++)
            assert_near(actual[1].m[i], expected[1].m[i], 1e-4);
    }
}

TEST(normalizing_the_tracks_alone_keeps_the_ticks)
{
    xm_scene *scene = load_text(awkward);
    assert_true(animation_normalize_tracks(scene, scene->animations));
    assert_int_equal(animation_ticks(scene->animations).first, 10);
    assert_int_equal(animation_ticks(scene->animations).last, 30);
}

static bool normalize_a_copy(void *context, xm_report *report)
{
    xm_scene *scene = xm_copy(context, report);
    if (!scene)
        return false;
    const bool ok = animation_normalize(scene, scene->animations) || report_no_memory(report);
    xm_free(scene);
    return ok;
}

TEST(normalizing_survives_running_out_of_memory)
{
    fail_each_allocation(normalize_a_copy, load_text(awkward));
}

RUN_CASES(CASE(thinning_keeps_corners_and_follows_curves),
          CASE(thinning_keeps_every_turn_of_a_spin_and_a_wobble),
          CASE(thinning_drops_only_matrices_that_stand_still),
          CASE(normalizing_gives_three_channels_from_tick_0_and_the_same_poses),
          CASE(normalizing_the_tracks_alone_keeps_the_ticks),
          CASE(normalizing_survives_running_out_of_memory))
