/* Models: their hierarchy, the transform chain, units and axes. */
#include "formats/fbx/documents.h"

#include "base/buffer.h"
#include "formats/fbx/affine.h"

#define MOVE(values) P("Lcl Translation", values)
#define TURN(values) P("Lcl Rotation", values)
#define SCALE(values) P("Lcl Scaling", values)

static xm_vec3 at_rest(const xm_scene *scene, const char *frame, float x, float y, float z)
{
    return world_point(scene, NULL, 0, frame, (xm_vec3){x, y, z});
}

/* Where a model of those properties takes the point (1, 2, 3). */
static xm_vec3 moved_by(const char *properties)
{
    return at_rest(load_fbx(FBX(owned(text_format(MODEL(1, "a", "%s"), properties)))), "a", 1, 2,
                   3);
}

static xm_measures measures_of(const xm_scene *scene)
{
    xm_measures measures;
    assert_true(xm_measure(scene, &measures, test_report()));
    return measures;
}

TEST(a_model_scales_then_turns_then_moves)
{
    assert_vec3(moved_by(MOVE("10,20,30") TURN("0,0,90") SCALE("2,3,4")), 4, 22, 42);
}

TEST(each_rotation_order_applies_its_axes_in_turn)
{
    static const float expected[][3] = {{3, 2, -1}, {2, 1, -3}, {-2, 1, 3},
                                        {-1, 3, 2}, {1, -3, 2}, {3, -2, 1}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const char *properties = owned(text_format(TURN("90,90,90") P("RotationOrder", "%zu"), i));
        assert_vec3(moved_by(properties), expected[i][0], expected[i][1], expected[i][2]);
    }
}

TEST(euler_angles_come_back_from_a_quaternion)
{
    static const vector turns[] = {{10, -20, 30}, {90, 25, 0}, {25, 90, 0}, {0, 25, -90}};
    for (euler_order order = 0; order < EULER_ORDER_COUNT; order++) {
        for (size_t i = 0; i < COUNT_OF(turns); i++) {
            const quaternion turn = euler_to_quaternion(turns[i], order);
            const quaternion again = euler_to_quaternion(euler_from_quaternion(turn, order), order);
            const vector point = {1, 2, 3}, expected = rotate_by(point, turn);
            assert_vec3(vector_rounded(rotate_by(point, again)), expected.x, expected.y,
                        expected.z);
        }
    }
}

TEST(pre_and_post_rotation_surround_the_rotation_while_it_is_active)
{
#define TURNS P("PreRotation", "90,0,0") TURN("0,90,0") P("PostRotation", "0,0,90")
    assert_vec3(moved_by(TURNS), 3, 2, -1);
    assert_vec3(moved_by(P("PostRotation", "0,0,90")), 2, -1, 3);
    assert_vec3(moved_by(P("PreRotation", "90,0,0") TURN("0,0,90")), -2, -3, 1);
    assert_vec3(moved_by(P("PreRotation", "90,0,0") P("RotationActive", "0")), 1, 2, 3);
    assert_vec3(moved_by(P("PreRotation", "90,0,0") P("RotationSpaceForLimitOnly", "1")), 1, 2, 3);
}

TEST(pivots_and_offsets_move_the_translation)
{
    assert_vec3(moved_by(TURN("0,0,90") P("RotationPivot", "1,0,0")), -1, 0, 3);
    assert_vec3(moved_by(SCALE("2,2,2") P("ScalingPivot", "1,1,1")), 1, 3, 5);
    assert_vec3(moved_by(TURN("0,0,90") P("ScalingOffset", "1,0,0") P("RotationOffset", "0,0,5")),
                -2, 2, 8);
}

TEST(a_template_gives_what_a_model_lacks)
{
    const xm_scene *scene = load_fbx(FBX(
        MODEL(1, "plain", "") MODEL(2, "own", MOVE("0,7,0")),
        .other =
            "Definitions: { ObjectType: \"Model\" { PropertyTemplate: \"FbxNode\" {\n" PROPERTIES(
                MOVE("5,0,0")) "} } }\n"));
    assert_vec3(at_rest(scene, "plain", 0, 0, 0), 5, 0, 0);
    assert_vec3(at_rest(scene, "own", 0, 0, 0), 0, 7, 0);
}

static const xm_scene *family(const char *scale, int inheritance)
{
    return load_fbx(FBX(
        owned(text_format(MODEL(1, "parent", SCALE("%s"))
                              MODEL(2, "child", MOVE("1,1,0") TURN("0,0,90") P("InheritType", "%d"))
                                  MODEL(3, "grandchild", MOVE("1,0,0") P("InheritType", "0")),
                          scale, inheritance)),
        LINK(2, 1) LINK(3, 2)));
}

TEST(the_inherit_type_says_what_a_parents_scale_does)
{
    const xm_scene *scene = family("2,3,1", 1);
    assert_int_equal(scene->frame_count, 3);
    assert_vec3(at_rest(scene, "child", 1, 0, 0), 2, 6, 0);

    scene = family("2,3,1", 0);
    assert_int_equal(frame_named(scene, "parent_scale")->parent, 0);
    assert_vec3(at_rest(scene, "parent_scale", 1, 1, 1), 2, 3, 1);
    assert_vec3(at_rest(scene, "child_scale", 1, 0, 0), 2, 5, 0);
    assert_vec3(at_rest(scene, "grandchild", 1, 0, 0), 2, 7, 0);

    assert_vec3(at_rest(family("2,3,1", 2), "child", 1, 0, 0), 2, 4, 0);
    scene = family("2,2,2", 2);
    assert_int_equal(scene->frame_count, 3);
    assert_vec3(at_rest(scene, "grandchild", 1, 0, 0), 2, 4, 0);
    /* No frame can undo a scale of zero. */
    assert_vec3(at_rest(family("0,0,0", 2), "child", 1, 0, 0), 0, 0, 0);
}

TEST(a_geometric_transform_moves_one_instance_and_no_child)
{
    const xm_scene *scene = load_fbx(
        FBX(MODEL(1, "moved",
                  P("GeometricTranslation", "0,0,5") P("GeometricRotation", "0,0,90")
                      P("GeometricScaling", "2,2,2")) MODEL(2, "child", "") GEOMETRY(3, TRIANGLE),
            LINK(2, 1) LINK(3, 1) LINK(3, 2)));
    assert_int_equal(scene->mesh_count, 2);
    assert_vec3(scene->meshes[0].positions[1], 0, 2, -5);
    assert_vec3(scene->meshes[1].positions[1], 1, 0, 0);
    assert_vec3(at_rest(scene, "child", 0, 0, 0), 0, 0, 0);
}

static const xm_scene *corner_under(const char *settings, const char *properties)
{
    return load_fbx(FBX(
        owned(text_format(MODEL(1, "a", "%s") GEOMETRY(
                              2, ARRAY("Vertices", "0,0,0, 1,0,0, 0,2,0, 0,0,3")
                                     ARRAY("PolygonVertexIndex", "0,2,-2, 0,1,-4, 0,3,-3, 1,2,-4")),
                          properties)),
        LINK(2, 1), settings));
}

#define AXES(up, front, front_sign)                                                                \
    P("UpAxis", up) P("FrontAxis", front) P("FrontAxisSign", front_sign)

TEST(any_units_and_axes_become_metres_with_y_up_and_faces_outward)
{
    static const struct {
        const char *settings, *properties;
        float min[3], max[3];
    } cases[] = {{"", "", {0, 0, -3}, {1, 2, 0}},
                 {P("UnitScaleFactor", "50"), "", {0, 0, -1.5F}, {0.5F, 1, 0}},
                 {AXES("2", "1", "-1"), "", {0, 0, 0}, {1, 3, 2}},
                 {AXES("1", "2", "-1"), "", {0, 0, 0}, {1, 2, 3}},
                 {"", SCALE("-1,1,1"), {-1, 0, -3}, {0, 2, 0}},
                 {"", P("GeometricScaling", "-1,1,1"), {-1, 0, -3}, {0, 2, 0}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const xm_measures got = measures_of(corner_under(cases[i].settings, cases[i].properties));
        assert_vec3(got.min, cases[i].min[0], cases[i].min[1], cases[i].min[2]);
        assert_vec3(got.max, cases[i].max[0], cases[i].max[1], cases[i].max[2]);
        assert_true(got.signed_volume > 0);
        assert_string_equal(test_messages(), "");
    }
}

TEST(blenders_scale_of_100_leaves_no_trace)
{
    const xm_scene *scene = corner_under(P("UnitScaleFactor", "1"), SCALE("100,100,100"));
    assert_near(scene->frames->matrix.m[0], 1, 1e-6);
    assert_vec3(measures_of(scene).max, 1, 2, 0);
}

TEST(impossible_settings_are_replaced_with_a_warning)
{
    assert_vec3(measures_of(corner_under(P("UnitScaleFactor", "0"), "")).max, 0.01, 0.02, 0);
    assert_contains(test_messages(), "taking the units as centimetres");
    assert_vec3(measures_of(corner_under(P("UpAxis", "2"), "")).max, 1, 3, 2);
    assert_contains(test_messages(), "taking it as Z up");
    assert_vec3(measures_of(corner_under(P("UpAxis", "7"), "")).max, 1, 2, 0);
    assert_contains(test_messages(), "taking it as Y up");
}

TEST(frames_get_names_of_their_own_and_follow_their_parents)
{
    const xm_scene *scene = load_fbx(FBX(MODEL(1, "a", "") MODEL(2, "a", "") MODEL(3, "", ""),
                                         LINK(1, 3) LINK(1, 3) LINK(9, 1) "C: \"PP\", 2, 1\n"));
    assert_string_equal(scene->frames[0].name, "a");
    assert_string_equal(scene->frames[1].name, "frame");
    assert_string_equal(scene->frames[2].name, "a_2");
    assert_int_equal(scene->frames[2].parent, 1);
    assert_string_equal(test_messages(), "");
}

TEST(a_broken_hierarchy_is_reported)
{
#define THREE MODEL(1, "a", "") MODEL(2, "b", "") MODEL(3, "c", "")
    assert_int_equal(frame_named(load_fbx(FBX(THREE, LINK(3, 1) LINK(3, 2))), "c")->parent, 0);
    assert_contains(test_messages(), "a model has several parents");
    assert_int_equal(load_fbx(FBX(THREE MODEL(3, "d", "")))->frame_count, 3);
    assert_contains(test_messages(), "left out 1 object with the ID of an earlier one");
    assert_fbx_text_refused(FBX(THREE, LINK(1, 2) LINK(2, 1)), "form a cycle");
    assert_fbx_text_refused(FBX(MODEL(1, "a", MOVE("1e300,0,0"))),
                            ":5:1: error: a transform or key is nan, or too large");

    buffer models = {0}, links = {0};
    for (int id = 1; id <= 501; id++) {
        buffer_format(&models, "Model: %d, \"Model::a\", \"Null\"\n", id);
        buffer_format(&links, "C: \"OO\", %d, %d\n", id, id - 1);
    }
    assert_fbx_text_refused(FBX(owned(buffer_take(&models)), owned(buffer_take(&links))),
                            "nested more than 500 deep");
}

TEST(a_distant_model_keeps_its_precision_when_centred)
{
    const char *text =
        FBX(MODEL(1, "site", MOVE("5000000.125,0,0")) MODEL(2, "house", "")
                GEOMETRY(3, ARRAY("Vertices", "0,4000000.01,0, 1,4000000.01,0, 0,4000000.12,0")
                                ARRAY("PolygonVertexIndex", "0,1,-3")),
            LINK(2, 1) LINK(3, 2));
    (void)load_fbx(text);
    assert_contains(test_messages(), "--center");

    const xm_load_options options = {.center = true};
    const xm_scene *scene = owned_scene(xm_load_memory(text, strlen(text), NULL, &options, NULL));
    const xm_measures got = measures_of(scene);
    assert_near(scene->origin[0] + got.min.x, 5000000.125, 1e-4);
    assert_near(scene->origin[1] + got.max.y, 4000000.12, 1e-4);
}

RUN_CASES(CASE(a_model_scales_then_turns_then_moves),
          CASE(each_rotation_order_applies_its_axes_in_turn),
          CASE(euler_angles_come_back_from_a_quaternion),
          CASE(pre_and_post_rotation_surround_the_rotation_while_it_is_active),
          CASE(pivots_and_offsets_move_the_translation), CASE(a_template_gives_what_a_model_lacks),
          CASE(the_inherit_type_says_what_a_parents_scale_does),
          CASE(a_geometric_transform_moves_one_instance_and_no_child),
          CASE(any_units_and_axes_become_metres_with_y_up_and_faces_outward),
          CASE(blenders_scale_of_100_leaves_no_trace),
          CASE(impossible_settings_are_replaced_with_a_warning),
          CASE(frames_get_names_of_their_own_and_follow_their_parents),
          CASE(a_broken_hierarchy_is_reported),
          CASE(a_distant_model_keeps_its_precision_when_centred))
