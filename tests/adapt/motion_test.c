/* Skins, ticks and keys, fitted to an engine. */
#include "adapt/adapting.h"

#define RATE(ticks) "AnimTicksPerSecond {" ticks ";}"
#define MOVING(keys) "Frame f {" SHIFT("3") MESH("") "}" TRACK("{f}" keys)
#define WIDE_TURN "AnimationKey {0;2;12;4;1,0,0,0;36;4;-0.258819,0.965926,0,0;}"
#define GROWING "AnimationKey {4;2;0;16;" IDENTITY "24;16;0,2,0,0,-2,0,0,0,0,0,2,0,1,2,3,1;}"
#define SKINNED(bones) "Frame a {" SHIFT("5") "} Frame b {} Frame c {" SHIFT("2") MESH(bones) "}"

static void assert_same_shape(const xm_scene *a, const xm_scene *b, double seconds)
{
    xm_measures first, second;
    assert_true(
        xm_measure_pose(a, a->animation_count ? a->animations : NULL, seconds, &first, NULL));
    assert_true(
        xm_measure_pose(b, b->animation_count ? b->animations : NULL, seconds, &second, NULL));
    const float tolerance = 1e-3F;
    assert_near(first.min.x, second.min.x, tolerance);
    assert_near(first.min.y, second.min.y, tolerance);
    assert_near(first.min.z, second.min.z, tolerance);
    assert_near(first.max.x, second.max.x, tolerance);
    assert_near(first.max.y, second.max.y, tolerance);
    assert_near(first.max.z, second.max.z, tolerance);
}

static uint32_t last_tick(const xm_scene *scene, xm_key_type type)
{
    const xm_channel *channel = &scene->animations[0].tracks[0].channels[type];
    assert_int_equal(channel->type, type);
    return channel->times[channel->key_count - 1];
}

TEST(d3dx_gets_the_same_motion_in_its_own_form)
{
    static const char *const samples[] = {
        RATE("24") MOVING(WIDE_TURN),
        RATE("24") MOVING(GROWING),
        RATE("24") MOVING(WIDE_TURN "} Animation {{f}" SLIDE("12", "36")),
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const xm_scene *original = load_sample(samples[i]), *scene = adapted(samples[i], D3DX);
        assert_contains(test_messages(), "--ticks 4800, at the same speed");
        assert_int_equal(scene->animations[0].track_count, 1);
        const xm_track *track = scene->animations[0].tracks;
        assert_int_equal(track->channel_count, 3);
        assert_int_equal(track->channels[XM_KEY_ROTATION].times[0], 0);
        assert_int_equal(last_tick(scene, XM_KEY_ROTATION), 4800);
        for (int step = 0; step < 10; step++)
            assert_same_shape(original, scene, step / 10.0);
        assert_lacks(check_saved(scene, XM_LOADER_D3DX), "D3DX");
    }
}

TEST(wide_turns_are_cut_into_steps_of_one_sign)
{
    const xm_channel *turn = adapted(MOVING(WIDE_TURN), D3DX)->animations[0].tracks[0].channels;
    assert_int_equal(turn->key_count, 6); /* 150 degrees, in steps of 30 */
    for (const float *q = turn->values + 4; q < turn->values + 4 * turn->key_count; q += 4)
        assert_true(q[0] * q[-4] + q[1] * q[-3] + q[2] * q[-2] + q[3] * q[-1] > 0.95F);
}

TEST(ticks_become_frames_where_a_game_counts_them)
{
    assert_int_equal(last_tick(adapted(MOVING(SLIDE("0", "4800")), LUANTI), XM_KEY_POSITION), 30);
    assert_int_equal(last_tick(adapted(MOVING(SLIDE("0", "200")), LUANTI), XM_KEY_POSITION), 1);
    assert_contains(test_messages(), "takes a tick for a frame, so the animation gets --ticks 24");
    adapted(MOVING(SLIDE("0", "4801")), DARKBASIC);
    assert_contains(test_messages(), "--ticks 30");
}

TEST(ranges_that_a_script_may_name_keep_their_ticks)
{
    const xm_scene *scene = adapted(RATE("24") MOVING(SLIDE("10", "20")), LUANTI);
    assert_int_equal(scene->animations[0].tracks[0].channels[XM_KEY_POSITION].times[0], 10);
    assert_int_equal(last_tick(scene, XM_KEY_POSITION), 20);

    scene = adapt_with(load_sample(RATE("24") MOVING(SLIDE("0", "20"))),
                       (xm_adapt_options){.loader = XM_LOADER_D3DX, .keep_ticks = true});
    assert_int_equal(last_tick(scene, XM_KEY_POSITION), 20);
}

TEST(a_rate_is_stated_for_loaders_that_would_guess)
{
    assert_int_equal(adapted(MOVING(MOVE), ASSIMP)->animations[0].ticks_per_second, 4800);
}

TEST(idle_tracks_go)
{
    const xm_scene *scene = adapted(MOVING(MOVE "} Animation {{f}} Animation {" MOVE), D3DX);
    assert_int_equal(scene->animations[0].track_count, 1);
    assert_contains(test_messages(), "left out 2 tracks");
}

TEST(what_cannot_be_played_is_said)
{
    adapted(MOVING(MOVE), WINE);
    assert_contains(test_messages(), "warning: Wine's D3DX loads no animation");
    adapted(MOVING(MOVE) TRACK("{f}" MOVE), IRRLICHT);
    assert_contains(test_messages(), "warning: Irrlicht cannot play 2 animation sets apart");
    adapted(MOVING("AnimationKey {4;1;0;16;1,0,0,0,1,1,0,0,0,0,1,0,0,0,0,1;}"), D3DX);
    assert_contains(test_messages(), "warning: the animated frame 'f' is sheared");
}

TEST(every_vertex_gets_bones_with_frames_and_weights_that_sum_to_one)
{
    const char *sample =
        SKINNED(BONE("a", "1;0;0.2;") BONE("b", "1;0;0.6;") BONE("gone", "2;0,1;0.2,1;"));
    const xm_scene *original = load_sample(sample), *scene = adapted(sample, D3DX);
    assert_contains(test_messages(), "warning: added a frame for 1 bone");
    assert_contains(test_messages(), "bound 1 vertex that had no bone weight");
    const xm_mesh *mesh = scene->meshes;
    assert_int_equal(mesh->bone_count, 4);
    assert_near(mesh->bones[0].weights[0], 0.25, 1e-6);
    assert_near(mesh->bones[1].weights[0], 0.75, 1e-6);
    assert_string_equal(scene->frames[mesh->bones[2].frame].name, "gone");
    assert_same_shape(original, scene, 0);
    assert_lacks(check_saved(scene, XM_LOADER_D3DX), "warning");
}

TEST(an_engine_without_skins_gets_the_rest_pose)
{
    const char *sample = SKINNED(BONE("a", "3;0,1,2;1,1,1;")) TRACK("{b}" MOVE);
    const xm_scene *original = load_sample(sample), *baked = adapted(sample, MMD);
    assert_int_equal(baked->meshes[0].bone_count + baked->animation_count, 0);
    assert_same_shape(original, baked, 0);

    const xm_scene *rigid = adapted(sample, BLITZ3D);
    assert_contains(test_messages(), "warning: Blitz3D reads no skin");
    assert_int_equal(rigid->meshes[0].bone_count, 0);
    assert_int_equal(rigid->animation_count, 1);
    assert_same_shape(original, rigid, 0);
}

TEST(a_vertex_keeps_as_many_weights_as_the_engine_takes)
{
    const char *frames = repeated("", "Frame b@ {}", 5, "Mesh m {" CORNERS FACE);
    const char *sample = repeated(frames, BONE("b@", "3;0,1,2;0.2,0.2,0.2;"), 5, "}");
    assert_contains(check_saved(load_sample(sample), XM_LOADER_XNA),
                    "3 vertices have more than the 4 bone weights that XNA takes");
    assert_lacks(check_saved(adapted(sample, XNA), XM_LOADER_XNA), "warning");
}

TEST(a_track_that_stands_still_lasts_as_long_as_its_set)
{
    const xm_scene *scene =
        adapted(RATE("4800") "Frame g {}" MOVING(MOVE "} Animation {{g}" SLIDE("0", "9")), D3DX);
    assert_int_equal(last_tick(scene, XM_KEY_POSITION), 9);
    assert_memory_equal(scene->animations[0].tracks[0].channels[XM_KEY_POSITION].values,
                        ((float[]){1, 2, 3, 1, 2, 3}), 6 * sizeof(float));
}

TEST(keys_of_an_unknown_type_go)
{
    const xm_scene *scene =
        adapted(MOVING(MOVE "AnimationKey {9;1;0;1;1.0;} AnimationOptions {1;0;}"), D3DX);
    assert_lacks(x_text_of(scene), "9;");
    assert_contains(x_text_of(scene), "AnimationOptions");
}

TEST(meshes_share_the_frame_made_for_their_bone)
{
    const char *flat = MESH("SkinWeights {\"a\";3;0,1,2;1,1,1;0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1;}");
    const char *sample = joined(flat, MESH(BONE("a", "3;0,1,2;1,1,1;")));
    const xm_scene *original = load_sample(sample), *scene = adapted(sample, D3DX);
    assert_int_equal(scene->frame_count, 1);
    assert_same_shape(original, scene, 0);
}

TEST(a_skin_of_too_many_bones_is_split)
{
    const char *frames = repeated("", "Frame b@ {}", 61, "Mesh m {61;");
    const char *faces = repeated(repeated(frames, "@;1;0;", 61, "61;"), "3;0,@,1;", 61, "");
    const char *sample = repeated(faces, BONE("b@", "1;@;1;"), 61, "}");
    assert_contains(check_saved(load_sample(sample), XM_LOADER_ZOMBOID), "more than the 60 bones");
    const xm_scene *scene = adapt_large(sample, XM_LOADER_ZOMBOID);
    assert_int_equal(scene->mesh_count, 2);
    assert_lacks(check_saved(scene, XM_LOADER_ZOMBOID), "60 bones");
}

RUN_CASES(CASE(d3dx_gets_the_same_motion_in_its_own_form),
          CASE(wide_turns_are_cut_into_steps_of_one_sign),
          CASE(ticks_become_frames_where_a_game_counts_them),
          CASE(ranges_that_a_script_may_name_keep_their_ticks),
          CASE(a_rate_is_stated_for_loaders_that_would_guess), CASE(idle_tracks_go),
          CASE(what_cannot_be_played_is_said),
          CASE(every_vertex_gets_bones_with_frames_and_weights_that_sum_to_one),
          CASE(an_engine_without_skins_gets_the_rest_pose),
          CASE(a_vertex_keeps_as_many_weights_as_the_engine_takes),
          CASE(a_track_that_stands_still_lasts_as_long_as_its_set),
          CASE(keys_of_an_unknown_type_go), CASE(meshes_share_the_frame_made_for_their_bone),
          CASE(a_skin_of_too_many_bones_is_split))
