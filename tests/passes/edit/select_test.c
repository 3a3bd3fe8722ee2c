/* Keeping, dropping and renaming. */
#include "base/path.h"
#include "passes/edit/figure.h"
#include "scene/images.h"

static xm_scene *without(xm_kind kind, const char *pattern)
{
    xm_scene *scene = figure();
    assert_true(xm_drop(scene, kind, pattern, test_report()));
    assert_string_equal(test_messages(), "");
    return scene;
}

static xm_scene *with_only(xm_kind kind, const char *pattern)
{
    xm_scene *scene = figure();
    assert_true(xm_keep(scene, kind, &pattern, 1, test_report()));
    return scene;
}

static xm_scene *renamed(xm_kind kind, const char *pattern, const char *name)
{
    xm_scene *scene = figure();
    assert_true(xm_rename(scene, kind, pattern, name, test_report()));
    return scene;
}

static void embed(xm_scene *scene, const char *name)
{
    assert_non_null(scene_add_image(scene, name, ".png", calloc(1, 1), 1));
}

TEST(a_mesh_takes_its_own_materials_and_images)
{
    xm_scene *scene = figure();
    embed(scene, "cloth");
    assert_true(xm_drop(scene, XM_KIND_MESH, "B*y", test_report()));
    assert_string_equal(box_at(scene, NULL, 0), "5 0 0 to 6 1 0");
    assert_string_equal(names_of(scene, XM_KIND_MATERIAL), "Wood");
    assert_int_equal(scene->image_count, 0);

    scene = without(XM_KIND_MESH, "Crate");
    assert_string_equal(names_of(scene, XM_KIND_MESH), "Body");
    assert_string_equal(box_at(scene, "Wave", 2), "-3 0 0 to 1 2 0");
}

TEST(a_material_takes_its_triangles)
{
    xm_scene *scene = without(XM_KIND_MATERIAL, "Skin");
    assert_string_equal(names_of(scene, XM_KIND_MATERIAL), "Cloth Wood");
    assert_int_equal(measures_of(scene).vertices, 6);
    assert_string_equal(box_at(scene, "Wave", 2), "-3 0 0 to 6 2 0");

    scene = with_only(XM_KIND_MATERIAL, "Skin");
    assert_string_equal(names_of(scene, XM_KIND_MESH), "Body");
    assert_string_equal(box_at(scene, NULL, 0), "0 0 0 to 1 2 0");

    scene = without(XM_KIND_MATERIAL, NULL);
    assert_string_equal(names_of(scene, XM_KIND_MATERIAL), "-");
    assert_int_equal(measures_of(scene).triangles, 3);
}

TEST(a_bone_hands_its_weights_up)
{
    xm_scene *scene = saved_and_loaded(without(XM_KIND_FRAME, "Hand"));
    assert_string_equal(names_of(scene, XM_KIND_FRAME), "Hips Arm Crate");
    assert_string_equal(box_at(scene, "Wave", 2), "-3 0 0 to 6 2 0");
    const xm_mesh *body = &scene->meshes[scene->meshes[0].name ? 0 : 1];
    assert_string_equal(body->name, "Body");
    assert_int_equal(body->bone_count, 2);
    assert_int_equal(body->bones[1].weight_count, 2);
    assert_near(body->bones[1].weights[1], 1, 0);

    scene = without(XM_KIND_FRAME, "Arm");
    assert_string_equal(names_of(scene, XM_KIND_ANIMATION), "Jump");
    assert_string_equal(box_at(scene, "Jump", 1), "0 0 0 to 6 8 0");

    scene = without(XM_KIND_FRAME, "Hips");
    assert_int_equal(scene->meshes[1].bone_count, 0);
    assert_string_equal(box_at(scene, NULL, 0), "0 0 0 to 6 5 0");
}

TEST(a_frame_that_moved_no_vertex_can_inherit_weights)
{
    xm_scene *scene = figure();
    xm_bone *arm = &scene->meshes[1].bones[1];
    arm->frame = scene->meshes[1].bones[0].frame;
    arm->offset = MATRIX_IDENTITY;
    const char *before = box_at(scene, "Wave", 2);
    assert_true(xm_drop(scene, XM_KIND_FRAME, "Hand", test_report()));
    assert_string_equal(scene->meshes[1].bones[2].name, "Arm");
    assert_string_equal(box_at(scene, "Wave", 2), before);
}

TEST(keeping_a_frame_keeps_what_it_needs)
{
    xm_scene *scene = with_only(XM_KIND_FRAME, "Crate");
    assert_string_equal(names_of(saved_and_loaded(scene), XM_KIND_FRAME), "Crate");
    assert_string_equal(box_at(scene, NULL, 0), "5 0 0 to 6 1 0");
    assert_int_equal(scene->animation_count, 0);

    scene = figure();
    scene->meshes[1].frame = scene->meshes[0].frame;
    assert_true(xm_keep(scene, XM_KIND_FRAME, (const char *[]){"Crate"}, 1, test_report()));
    assert_string_equal(box_at(scene, "Wave", 2), "-3 0 0 to 6 2 0");
}

TEST(without_frames_or_skin_the_rest_pose_stays)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        xm_scene *scene = rig_scene(seed, true);
        xm_measures before;
        assert_true(xm_measure_pose(scene, NULL, 0, &before, test_report()));
        assert_true(xm_drop(scene, seed % 2 ? XM_KIND_FRAME : XM_KIND_SKIN, NULL, test_report()));
        const xm_measures after = measures_of(scene);
        assert_near(after.area, before.area, before.area * 1e-4);
        assert_near(after.min.x, before.min.x, 1e-3);
        assert_near(after.max.z, before.max.z, 1e-3);
        assert_int_equal(scene->frame_count == 0, seed % 2);
        support_clean_up(NULL);
    }
}

TEST(attributes_textures_and_effects_go_alone)
{
    assert_null(without(XM_KIND_UVS, NULL)->meshes[1].uvs);
    assert_non_null(without(XM_KIND_UVS, "Crate")->meshes[1].uvs);
    assert_null(without(XM_KIND_COLORS, "Body")->meshes[1].colors);
    assert_lacks(x_text_of(without(XM_KIND_EFFECTS, NULL)), "shine.fx");

    const char *text = x_text_of(without(XM_KIND_TEXTURE, "SKIN.*"));
    assert_lacks(text, "skin.png");
    assert_contains(text, "cloth.png");
    text = x_text_of(with_only(XM_KIND_TEXTURE, "maps/*"));
    assert_int_equal(occurrences(text, ".png"), 1);
    assert_lacks(text, "Bumps");
    assert_contains(text, "shine.fx");
}

TEST(a_pattern_that_matches_nothing_names_the_nearest)
{
    xm_scene *scene = figure();
    assert_true(
        xm_keep(scene, XM_KIND_ANIMATION, (const char *[]){"wavy", "J*"}, 2, test_report()));
    assert_contains(test_messages(), "warning: no animation matches 'wavy'; did you mean 'Wave'?");
    assert_string_equal(names_of(scene, XM_KIND_ANIMATION), "Jump");
    assert_true(xm_rename(scene, XM_KIND_FRAME, "Ar", "x", test_report()));
    assert_contains(test_messages(), "no frame matches 'Ar'; did you mean 'Arm'?");
    assert_true(xm_drop(scene, XM_KIND_MESH, "propeller", test_report()));
    assert_contains(test_messages(), "the model has 'Crate', 'Body'");
}

TEST(bones_tracks_and_references_follow_a_frame)
{
    const xm_scene *scene = saved_and_loaded(renamed(XM_KIND_FRAME, "*a*", "*_A_*"));
    assert_string_equal(names_of(scene, XM_KIND_FRAME), "Hips Arm H_A_nd Cr_A_te");
    assert_string_equal(scene->frames[3].objects.items->name, "H_A_nd");
    scene = saved_and_loaded(renamed(XM_KIND_FRAME, "*", "Bip01_*"));
    assert_string_equal(box_at(scene, "Wave", 2), "-3 0 0 to 6 2 0");

    scene = saved_and_loaded(renamed(XM_KIND_FRAME, "Arm", "Hand"));
    assert_string_equal(names_of(scene, XM_KIND_FRAME), "Hips Hand_2 Hand Crate");
    assert_string_equal(box_at(scene, "Wave", 2), "-3 0 0 to 6 2 0");
    assert_false(xm_rename(figure(), XM_KIND_FRAME, "Arm*", "*", test_report()));
    assert_contains(test_messages(), "would leave the frame 'Arm' with no name");
}

TEST(tracks_with_no_frame_are_renamed_too)
{
    xm_scene *scene = load_text("xof 0303txt 0032\nFrame Leg {}\n"
                                "AnimationSet A { Animation { { rig_Leg } } }\n");
    assert_true(xm_rename(scene, XM_KIND_FRAME, "rig_*", "*", test_report()));
    assert_string_equal(scene->animations->tracks->frame_name, "Leg");
    assert_int_equal(scene->animations->tracks->frame, 0);
}

TEST(a_renamed_texture_is_looked_for_again)
{
    put_text("maps/skin.png", "");
    put_text("maps/skin.dds", "");
    put_text("cloth.png", "");
    xm_scene *scene = owned_scene(xm_load(put_text("a.x", figure_text), NULL, test_report()));
    assert_true(xm_rename(scene, XM_KIND_TEXTURE, "*.PNG", "*.dds", test_report()));
    assert_string_equal(scene->materials[0].texture, "maps/skin.dds");
    assert_string_equal(path_name(scene->materials[0].texture_path), "skin.dds");
    assert_null(scene->materials[1].texture_path);
    assert_contains(test_messages(), "cannot find 'cloth.dds'");
    assert_contains(x_text_of(scene), "bumps.dds");
    assert_string_equal(renamed(XM_KIND_TEXTURE, "skin*", "face*")->materials->texture,
                        "maps/face.png");
}

TEST(an_embedded_image_follows_its_texture)
{
    xm_scene *scene = figure();
    embed(scene, "cloth");
    embed(scene, "bumps");
    assert_true(xm_rename(scene, XM_KIND_TEXTURE, "cloth*", "coat*", test_report()));
    assert_string_equal(scene->images->name, "coat.png");
    assert_string_equal(scene->materials[1].texture, "coat.png");
    assert_true(xm_rename(scene, XM_KIND_TEXTURE, "bumps.png", "bumps.dds", test_report()));
    assert_int_equal(scene->image_count, 1);
    assert_contains(test_messages(), "cannot find 'bumps.dds'");
}

static bool rename_all(xm_scene *scene, xm_report *report)
{
    bool ok = true;
    for (xm_kind kind = XM_KIND_MESH; ok && kind <= XM_KIND_TEXTURE; kind++)
        ok = xm_rename(scene, kind, "*", "new_*", report);
    return ok;
}

static bool drop_some(xm_scene *scene, xm_report *report)
{
    bool ok = xm_drop(scene, XM_KIND_FRAME, "Hand", report);
    ok = ok && xm_drop(scene, XM_KIND_MATERIAL, "Skin", report);
    ok = ok && xm_drop(scene, XM_KIND_SKIN, NULL, report);
    ok = ok && xm_keep(scene, XM_KIND_FRAME, (const char *[]){"Crate"}, 1, report);
    return ok && xm_drop(scene, XM_KIND_FRAME, NULL, report);
}

TEST(a_lack_of_memory_leaves_the_scene_valid)
{
    xm_scene *scene = owned_scene(xm_load(put_text("a.x", figure_text), NULL, test_report()));
    embed(scene, "cloth");
    fail_each_in_edit(scene, rename_all);
    fail_each_in_edit(scene, drop_some);
}

RUN_CASES(CASE(a_mesh_takes_its_own_materials_and_images), CASE(a_material_takes_its_triangles),
          CASE(a_bone_hands_its_weights_up), CASE(a_frame_that_moved_no_vertex_can_inherit_weights),
          CASE(keeping_a_frame_keeps_what_it_needs),
          CASE(without_frames_or_skin_the_rest_pose_stays),
          CASE(attributes_textures_and_effects_go_alone),
          CASE(a_pattern_that_matches_nothing_names_the_nearest),
          CASE(bones_tracks_and_references_follow_a_frame),
          CASE(tracks_with_no_frame_are_renamed_too), CASE(a_renamed_texture_is_looked_for_again),
          CASE(an_embedded_image_follows_its_texture),
          CASE(a_lack_of_memory_leaves_the_scene_valid))
