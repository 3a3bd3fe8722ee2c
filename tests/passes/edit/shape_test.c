/* Poses, placing and back faces. */
#include "passes/edit/figure.h"

static xm_scene *transformed(xm_scene *scene, xm_transform_options options)
{
    assert_true(xm_transform(scene, &options, test_report()));
    return scene;
}

/* At rest its arm points along -X, which is not how its vertices are stored. */
static xm_scene *bent_figure(void)
{
    xm_scene *scene = figure();
    memcpy(scene->frames[1].matrix.m, (float[]){0, 1, 0, 0, -1, 0, 0, 0}, sizeof(float[8]));
    return scene;
}

TEST(a_pose_is_measured_with_its_skin)
{
    assert_string_equal(box_at(figure(), NULL, 0), "0 0 0 to 6 5 0");
    assert_string_equal(box_at(figure(), "Wave", 1), "-2.121 0 0 to 6 4.121 0");
    assert_string_equal(box_at(bent_figure(), NULL, 0), "-3 0 0 to 6 2 0");
    assert_near(measures_of(bent_figure()).max.y, 5, 0);
    assert_string_equal(box_at(&(xm_scene){0}, NULL, 0), "0 0 0 to 0 0 0");
}

TEST(placing_goes_by_the_skinned_rest_pose)
{
    static const struct {
        xm_transform_options options;
        const char *box;
    } cases[] = {
        {{.center = true}, "-4.5 -1 0 to 4.5 1 0"},
        {{.ground = true, .translate = {0, 0, 7}}, "-4.5 0 7 to 4.5 2 7"},
        {{.fit = 1}, "-1.5 0 0 to 3 1 0"},
        {{.rotate = {90, 0, 0}}, "-3 0 0 to 6 0 2"},
        {{.rotate = {0, 90, 0}}, "0 0 -6 to 0 2 3"},
        {{.rotate = {90, 90, 0}}, "0 0 -6 to 2 0 3"},
        {{.rotate = {0, 0, 90}, .fit = 18, .center = true, .ground = true}, "-2 0 0 to 2 18 0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(box_at(transformed(bent_figure(), cases[i].options), NULL, 0),
                            cases[i].box);
    assert_false(
        xm_transform(figure(), &(xm_transform_options){.rotate.x = 90, .fit = 1}, test_report()));
    assert_contains(test_messages(), "its own is 0");
}

TEST(any_turn_moves_every_pose_alike)
{
    const float c = 0.8660254F, s = 0.5F;
    const xm_matrix about_x = {{1, 0, 0, 0, 0, c, s, 0, 0, -s, c, 0, 0, 0, 0, 1}};
    const xm_matrix about_z = {{s, c, 0, 0, -c, s, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1}};
    const xm_matrix view = matrix_multiply(&about_x, &about_z);
    for (uint64_t seed = 0; seed < 40; seed++) {
        xm_scene *scene = rig_scene(seed, true);
        const looks expected = looks_of(scene, &view);
        transformed(scene, (xm_transform_options){.rotate = {30, 0, 60}, .translate = {1, 2, 3}});
        assert_looks(scene, expected, TRAIT_TANGENT);
        support_clean_up(NULL);
    }
}

TEST(the_origin_stays_true_and_is_reported_whole)
{
    xm_scene *scene = figure();
    memcpy(scene->origin, (double[]){500000.125, 0, 5400000.0625}, sizeof scene->origin);
    transformed(scene, (xm_transform_options){.center = true});
    assert_contains(test_messages(), "500003.125, 2.5, 5400000.0625");
    transformed(scene, (xm_transform_options){XM_AXIS_Z, .scale = {2, 2, 2}, .rotate.y = 180});
    assert_near(scene->origin[0], -1000006.25, 0);
    assert_near(scene->origin[1], 10800000.125, 0);
    assert_near(scene->origin[2], 5, 0);
}

TEST(a_baked_pose_is_static_and_has_no_skeleton)
{
    xm_scene *scene = figure();
    assert_true(xm_bake_pose(scene, clip_of(scene, "Wave"), 2, test_report()));
    scene = saved_and_loaded(scene);
    assert_string_equal(box_at(scene, NULL, 0), "-3 0 0 to 6 2 0");
    assert_string_equal(names_of(scene, XM_KIND_FRAME), "Crate");
    assert_int_equal(scene->animation_count + scene->meshes[1].bone_count, 0);
}

TEST(any_baked_pose_looks_as_it_played)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        xm_scene *scene = rig_scene(seed, true);
        const double seconds = xm_animation_seconds(scene->animations) / 3;
        xm_measures played;
        assert_true(xm_measure_pose(scene, scene->animations, seconds, &played, test_report()));
        assert_true(xm_bake_pose(scene, scene->animations, seconds, test_report()));
        const xm_measures baked = measures_of(scene);
        assert_near(baked.area, played.area, played.area * 1e-4);
        assert_near(baked.signed_volume, played.signed_volume, played.area * 1e-3);
        assert_near(baked.min.y, played.min.y, 1e-3);
        assert_near(baked.normals_agree, played.normals_agree, 0.01);
        support_clean_up(NULL);
    }
}

TEST(back_faces_have_their_own_normals_and_the_same_weights)
{
    xm_scene *scene = figure();
    scene->materials[1].double_sided = true;
    xm_measures before, after;
    assert_true(xm_add_back_faces(scene, test_report()));
    assert_true(xm_measure_pose(scene, scene->animations, 2, &after, test_report()));
    assert_int_equal(after.triangles, 4);
    assert_int_equal(after.vertices, 10);
    assert_near(measures_of(scene).normals_agree, 1, 0);
    const xm_scene *plain = figure();
    assert_true(xm_measure_pose(plain, plain->animations, 2, &before, test_report()));
    assert_near(after.area - before.area, 3, 1e-5);

    assert_true(xm_add_back_faces(scene, test_report()));
    assert_int_equal(measures_of(scene).triangles, 4);
    assert_contains(test_messages(), "no material is marked double-sided");
}

static bool place_and_bake(xm_scene *scene, xm_report *report)
{
    const xm_transform_options options = {.rotate.y = 10, .fit = 2, .ground = true};
    bool ok = xm_transform(scene, &options, report);
    ok = ok && xm_add_back_faces(scene, report);
    return ok && xm_bake_pose(scene, scene->animations, 1, report);
}

TEST(a_lack_of_memory_leaves_the_scene_valid)
{
    xm_scene *scene = figure();
    scene->materials[0].double_sided = true;
    fail_each_in_edit(scene, place_and_bake);
}

RUN_CASES(CASE(a_pose_is_measured_with_its_skin), CASE(placing_goes_by_the_skinned_rest_pose),
          CASE(any_turn_moves_every_pose_alike), CASE(the_origin_stays_true_and_is_reported_whole),
          CASE(a_baked_pose_is_static_and_has_no_skeleton), CASE(any_baked_pose_looks_as_it_played),
          CASE(back_faces_have_their_own_normals_and_the_same_weights),
          CASE(a_lack_of_memory_leaves_the_scene_valid))
