/* Adding models, and animations from other files. */
#include "base/text.h"
#include "passes/edit/figure.h"
#include "passes/edit/match_frames.h"
#include "scene/images.h"

static xm_scene *figure_in(const char *path)
{
    xm_scene *scene = figure();
    assert_true(text_assign(&scene->path, path));
    return scene;
}

static xm_scene *still_figure(void)
{
    xm_scene *scene = figure();
    assert_true(xm_drop(scene, XM_KIND_ANIMATION, NULL, test_report()));
    return scene;
}

static void embed(xm_scene *scene, const char *name, const char *content)
{
    assert_non_null(scene_add_image(scene, name, ".png", text_copy(content), strlen(content)));
}

TEST(an_added_rig_keeps_its_own_bones_and_tracks)
{
    xm_scene *scene = figure(), *other = figure();
    assert_true(xm_transform(other, &(xm_transform_options){.translate.x = -10}, test_report()));
    assert_true(xm_add(scene, other, test_report()));
    assert_contains(test_messages(), "numbered 10 names");
    assert_string_equal(names_of(scene, XM_KIND_MATERIAL), "Skin Cloth Wood Skin_2 Cloth_2 Wood_2");
    scene = saved_and_loaded(scene);
    assert_string_equal(names_of(scene, XM_KIND_FRAME),
                        "Hips Arm Hand Crate Hips_2 Arm_2 Hand_2 Crate_2");
    assert_string_equal(scene->frames[7].objects.items->name, "Hand_2");
    assert_string_equal(box_at(scene, "Wave", 2), "-10 0 0 to 6 5 0");
    assert_string_equal(box_at(scene, "Wave_2", 2), "-13 0 0 to 6 5 0");
}

TEST(added_images_are_shared_or_renamed)
{
    xm_scene *scene = figure(), *other = figure();
    embed(scene, "cloth", "red");
    embed(scene, "bumps", "same");
    embed(other, "cloth", "blue");
    embed(other, "bumps", "same");
    assert_true(xm_add(scene, other, test_report()));
    assert_int_equal(scene->image_count, 3);
    assert_memory_equal(scene_find_image(scene, scene->materials[1].texture)->bytes, "red", 3);
    assert_memory_equal(scene_find_image(scene, scene->materials[4].texture)->bytes, "blue", 4);
}

static xm_scene *tagged(const char *type)
{
    return load_text(owned(text_format(
        "xof 0303txt 0032\ntemplate Tag { <11111111-2222-3333-4444-555555555555> %s n; }\n"
        "Frame A { Tag { 7; } }\n",
        type)));
}

TEST(templates_are_carried_once_and_must_agree)
{
    xm_scene *scene = figure();
    assert_true(xm_add(scene, tagged("DWORD"), test_report()));
    assert_true(xm_add(scene, tagged("DWORD"), test_report()));
    assert_int_equal(occurrences(x_text_of(scene), "template Tag"), 1);
    assert_int_equal(saved_and_loaded(scene)->frames[5].objects.items->values->integer, 7);
    assert_false(xm_add(scene, tagged("FLOAT"), test_report()));
    assert_contains(test_messages(), "template 'Tag' has other members");
}

TEST(models_with_different_origins_keep_their_distance)
{
    xm_scene *scene = figure(), *other = figure();
    scene->origin[2] = 5400000.25;
    other->origin[2] = 5400002.375;
    assert_true(xm_add(scene, other, test_report()));
    assert_string_equal(box_at(scene, NULL, 0), "0 0 0 to 6 5 2.125");
}

TEST(clips_play_on_the_model_and_an_only_one_is_named_after_its_file)
{
    xm_scene *scene = still_figure(), *other = figure_in("clips/Big Wave.fbx");
    assert_true(xm_rename(other, XM_KIND_FRAME, "*", "mixamorig:*", test_report()));
    assert_true(xm_add_animations(scene, other, test_report()));
    assert_contains(test_messages(), "note: added 2 clips; 3 of 3 tracks matched");
    assert_true(xm_drop(other, XM_KIND_ANIMATION, "Jump", test_report()));
    assert_true(xm_add_animations(scene, other, test_report()));
    assert_lacks(test_messages(), "warning");
    assert_string_equal(names_of(scene, XM_KIND_ANIMATION), "Wave Jump Big Wave");
    assert_string_equal(box_at(saved_and_loaded(scene), "Big_Wave", 2), "-3 0 0 to 6 2 0");
}

TEST(each_clip_keeps_its_speed_beside_one_with_no_stated_rate)
{
    xm_scene *scene = figure(), *other = figure();
    xm_state_ticks(other, 0);
    other->animations[0].assumed_ticks_per_second = 40;
    assert_true(xm_add_animations(scene, other, test_report()));
    assert_near(xm_animation_seconds(clip_of(saved_and_loaded(scene), "Wave_2")), 0.5, 0);
}

TEST(tracks_with_no_frame_are_counted_and_left_out)
{
    xm_scene *scene = still_figure(), *other = figure();
    assert_true(xm_rename(other, XM_KIND_FRAME, "Arm", "Tail", test_report()));
    assert_true(xm_add_animations(scene, other, test_report()));
    assert_contains(test_messages(),
                    "1 of 3 tracks matched, and the model has no frame for 'Tail'");
    assert_string_equal(names_of(scene, XM_KIND_ANIMATION), "Jump");
    assert_int_equal(scene->animations->track_count, 1);
}

TEST(other_units_and_rest_poses_are_warned_of)
{
    xm_scene *other = figure();
    assert_true(xm_transform(other, &(xm_transform_options){.scale = {100, 100, 100}}, NULL));
    assert_true(xm_add_animations(still_figure(), other, test_report()));
    assert_contains(test_messages(), "100 times as long as the model's; convert this file with "
                                     "--scale 0.01");
    assert_lacks(test_messages(), "rest pose");

    other = figure();
    assert_true(xm_transform(other, &(xm_transform_options){.rotate.z = 20}, NULL));
    assert_true(xm_add_animations(still_figure(), other, test_report()));
    assert_contains(test_messages(), "differ in rest pose, at 'Hips'");
    assert_lacks(test_messages(), "units");
}

TEST(the_closest_spelling_wins_and_a_doubtful_one_matches_nothing)
{
    static const struct {
        const char *frames[2], *name;
        uint32_t frame;
    } cases[] = {
        {{"Hips", "mixamorig_Hips"}, "mixamorig:Hips", 1},
        {{"Spine", "mixamorig_Hips"}, "mixamorig7:Hips", 1},
        {{"hand", "Hand"}, "Hand", 1},
        {{"hand", "Hand"}, "HAND", XM_NONE},
        {{"a", "_1st_arm_L"}, "1st arm.L", 1},
        {{"_E5_B7_A6", "_E5_8F_B3"}, "\xE5\x8F\xB3", 1},
        {{"a", "K_rper"}, "K\xC3\xB6rper", 1},
        {{"\xE5\xB7\xA6", "a"}, "\xE5\x8F\xB3", XM_NONE},
        {{"\xE5\xB7\xA6"
          "1",
          "a"},
         "\xE5\x8F\xB3"
         "1",
         XM_NONE},
        {{"Bone1", "Bone10"}, "Bone", XM_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        xm_frame frames[] = {{.name = owned(text_copy(cases[i].frames[0]))},
                             {.name = owned(text_copy(cases[i].frames[1]))}};
        uint32_t frame;
        assert_true(match_frames(&(xm_scene){.frames = frames, .frame_count = 2}, &cases[i].name, 1,
                                 &frame));
        assert_int_equal(frame, cases[i].frame);
    }
}

static const xm_scene *second;

static bool add_both_ways(xm_scene *scene, xm_report *report)
{
    return xm_add_animations(scene, second, report) && xm_add(scene, second, report);
}

TEST(a_lack_of_memory_leaves_the_scene_valid)
{
    xm_scene *scene = figure(), *other = figure_in("other.x");
    embed(scene, "cloth", "red");
    embed(other, "cloth", "blue");
    assert_true(xm_add(other, tagged("DWORD"), test_report()));
    assert_true(xm_rename(other, XM_KIND_FRAME, "Hips", "Tail", test_report()));
    other->origin[0] = 1;
    second = other;
    fail_each_in_edit(scene, add_both_ways);
}

RUN_CASES(CASE(an_added_rig_keeps_its_own_bones_and_tracks),
          CASE(added_images_are_shared_or_renamed), CASE(templates_are_carried_once_and_must_agree),
          CASE(models_with_different_origins_keep_their_distance),
          CASE(clips_play_on_the_model_and_an_only_one_is_named_after_its_file),
          CASE(each_clip_keeps_its_speed_beside_one_with_no_stated_rate),
          CASE(tracks_with_no_frame_are_counted_and_left_out),
          CASE(other_units_and_rest_poses_are_warned_of),
          CASE(the_closest_spelling_wins_and_a_doubtful_one_matches_nothing),
          CASE(a_lack_of_memory_leaves_the_scene_valid))
