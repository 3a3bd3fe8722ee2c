/* Curves, layers and stacks. */
#include "formats/fbx/documents.h"

#include "base/buffer.h"

#include <math.h>

/* Seconds on the usual clock. */
#define AT_1 "46186158000"
#define AT_2 "92372316000"
#define AT_3 "138558474000"
#define AT_4 "184744632000"

#define STACK(id, name, list) OBJECT("AnimationStack", id, name, "", PROPERTIES(list))
#define ANIMATION_LAYER(id, list) OBJECT("AnimationLayer", id, "", "", PROPERTIES(list))
#define CURVE_NODE(id, list) OBJECT("AnimationCurveNode", id, "", "", PROPERTIES(list))
#define CURVE(id, body) OBJECT("AnimationCurve", id, "", "", body)
#define KEYS(times, values) ARRAY("KeyTime", times) ARRAY("KeyValueFloat", values)
#define SHAPED(flags, data)                                                                        \
    ARRAY("KeyAttrFlags", flags) ARRAY("KeyAttrDataFloat", data) ARRAY("KeyAttrRefCount", "9")
#define FOUR_SECONDS P("LocalStop", AT_4)

/* KeyAttrFlags. */
#define HOLD "2"
#define TAKE_NEXT "258"
#define AUTOMATIC "264"
#define TCB "520"
#define STATED "1032"
#define FLAT_IF_LEVEL "4360"
#define PLAIN_SLOPE "8456"
#define NO_OVERSHOOT "24840"
#define WEIGHTED "50332680"

/* The stack 10 has the layer 11, whose curve node 12 drives the model 1 with the curve 13. */
static fbx_parts driven(const char *stack, const char *property, const char *axis,
                        const char *curve)
{
    return (fbx_parts){
        .objects = owned(text_format(MODEL(1, "a", "") STACK(10, "clip", "%s")
                                         ANIMATION_LAYER(11, "") CURVE_NODE(12, "") CURVE(13, "%s"),
                                     stack, curve)),
        .links = owned(text_format(LINK(11, 10) LINK(12, 11) LINK_TO(12, 1, "%s")
                                       LINK_TO(13, 12, "d|%s"),
                                   property, axis))};
}

static const char *with(fbx_parts parts, const char *objects, const char *links)
{
    parts.objects = owned(text_format("%s%s", parts.objects, objects));
    parts.links = owned(text_format("%s%s", parts.links, links));
    return fbx_text_of(parts);
}

static const char *sliding(const char *stack, const char *curve)
{
    return fbx_text_of(driven(stack, "Lcl Translation", "X", curve));
}

static xm_vec3 point_at(const xm_scene *scene, double seconds, float x)
{
    assert_true(scene->animation_count > 0);
    return world_point(scene, scene->animations, seconds, "a", (xm_vec3){x, 0, 0});
}

TEST(each_kind_of_key_blends_in_its_own_way)
{
#define RISE KEYS("0," AT_1, "0,8")
#define STAIRS KEYS("0," AT_1 "," AT_3, "0,2,10")
    static const struct {
        const char *curve;
        double seconds, value;
    } cases[] = {
        {RISE, 0.25, 2},
        {RISE, 3, 8},
        {RISE SHAPED(HOLD, "0,0,0,0"), 0.999, 0},
        {RISE SHAPED(HOLD, "0,0,0,0"), 1, 8},
        {RISE SHAPED(TAKE_NEXT, "0,0,0,0"), 0.001, 8},
        /* Halfway, a cubic lies above its chord by an eighth of its slopes' difference. */
        {RISE SHAPED(STATED, "0,0,0,0"), 0.25, 1.25},
        {RISE SHAPED(STATED, "16.0,8.0,0,0"), 0.5, 5},
        {RISE SHAPED(STATED, "1098907648,0,0,0"), 0.5, 6},
        /* Weights of 0.8 and 0.2 bring the middle of the curve to 0.725 seconds. */
        {RISE SHAPED(WEIGHTED, "0,0,131080000,0"), 0.725, 4},
        /* The chords of these keys have the slopes 2 and 4. */
        {STAIRS SHAPED(AUTOMATIC, "0,0,0,0"), 0.5, 1 + (2 - 3) / 8.0},
        {STAIRS SHAPED(AUTOMATIC, "100.0,0,0,0"), 2, 6},
        {STAIRS SHAPED(PLAIN_SLOPE, "0,0,0,0"), 0.5, 1 + (2 - 10 / 3.0) / 8},
        {STAIRS SHAPED(NO_OVERSHOOT, "0,0,0,0"), 0.5, 1 + (0 - 10 / 3.0) / 8},
        {STAIRS SHAPED(TCB, "0.5,0,0,0"), 0.5, 1 + (1 - 1.5) / 8},
        {KEYS("0," AT_1 "," AT_2, "1,1,9") SHAPED(FLAT_IF_LEVEL, "0,0,0,0"), 0.5, 1},
        {KEYS("0," AT_1 "," AT_2, "0,8,0") SHAPED(NO_OVERSHOOT, "0,0,0,0"), 0.5, 4},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const xm_scene *scene = load_fbx(sliding(FOUR_SECONDS, cases[i].curve));
        assert_near(point_at(scene, cases[i].seconds, 0).x, cases[i].value, 0.005);
    }
}

TEST(a_curve_goes_on_beyond_its_keys_as_it_states)
{
    static const struct {
        const char *type;
        int repeats;
        double before, after, later;
    } cases[] = {{"C", -1, 0, 8, 8},    {"R", -1, 2, 2, 2},   {"M", -1, 6, 6, 2},
                 {"A", -1, -6, 10, 18}, {"A", 1, -6, 10, 16}, {"K", -1, -6, 10, 18},
                 {"R", 0, 0, 8, 8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *how =
            owned(text_format("{ Type: %s\nRepetition: %d }\n", cases[i].type, cases[i].repeats));
        const xm_scene *scene = load_fbx(
            sliding(FOUR_SECONDS,
                    owned(text_format(
                        KEYS(AT_1 "," AT_2, "0,8") "Pre-Extrapolation: %sPost-Extrapolation: %s",
                        how, how))));
        assert_near(point_at(scene, 0.25, 0).x, cases[i].before, 0.005);
        assert_near(point_at(scene, 2.25, 0).x, cases[i].after, 0.005);
        assert_near(point_at(scene, 3.25, 0).x, cases[i].later, 0.005);
    }
}

TEST(whole_turns_about_a_pivot_stay_within_the_stated_error)
{
    const xm_scene *scene =
        load_fbx(with(driven("", "Lcl Rotation", "Z", KEYS("0," AT_1, "0,720")),
                      CURVE_NODE(20, P("d|X", "1")), LINK(20, 11) LINK_TO(20, 1, "RotationPivot")));
    for (int tick = 0; tick <= 4800; tick += 37) {
        const double angle = tick / 4800.0 * 4 * acos(-1);
        assert_vec3(point_at(scene, tick / 4800.0, 0), 1 - cos(angle), -sin(angle), 0);
    }
}

TEST(a_straight_motion_is_thinned_to_its_ends)
{
    const xm_animation *clip = load_fbx(sliding("", KEYS("0," AT_2, "0,8")))->animations;
    assert_string_equal(clip->name, "clip");
    assert_int_equal(clip->ticks_per_second, 4800);
    assert_string_equal(clip->tracks->frame_name, "a");
    assert_int_equal(clip->tracks->channel_count, 3);
    for (size_t i = 0; i < 3; i++)
        assert_in_range(clip->tracks->channels[i].key_count, 1, 2);
}

TEST(baked_angles_that_wrap_around_do_not_spin)
{
    const xm_scene *scene =
        load_fbx(fbx_text_of(driven("", "Lcl Rotation", "Z", KEYS("0,1539538600", "170,-170"))));
    assert_vec3(point_at(scene, 1 / 60.0, 1), -1, 0, 0);
}

TEST(a_stack_is_the_span_that_it_states)
{
    static const struct {
        const char *stack;
        double seconds, first;
    } cases[] = {{"", 3, 1},
                 {P("LocalStart", AT_2) P("LocalStop", AT_3), 1, 2},
                 {P("ReferenceStart", AT_2) P("ReferenceStop", AT_4), 2, 2},
                 {P("LocalStart", AT_3) P("LocalStop", AT_3), 0, 3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const xm_scene *scene = load_fbx(sliding(cases[i].stack, KEYS(AT_1 "," AT_4, "1,4")));
        assert_near(xm_animation_seconds(scene->animations), cases[i].seconds, 0);
        assert_near(point_at(scene, 0, 0).x, cases[i].first, 1e-6);
    }
}

TEST(the_header_may_choose_the_new_clock)
{
    fbx_parts parts = driven("", "Lcl Translation", "X", KEYS("0,282240000", "0,1"));
    parts.header = "FBXHeaderVersion: 1004\nOtherFlags: { TCDefinition: 0 }\n";
    parts.settings = P("TimeMode", "14") P("CustomFrameRate", "12.5");
    assert_near(xm_animation_seconds(load_fbx(fbx_text_of(parts))->animations), 2, 0);
}

TEST(empty_takes_are_dropped_and_each_clip_rests_what_it_does_not_move)
{
    const xm_scene *scene = load_fbx(with(
        driven("", "Lcl Translation", "X", RISE),
        STACK(20, "Take 001", FOUR_SECONDS) ANIMATION_LAYER(21, "") CURVE_NODE(22, "") CURVE(23, "")
            STACK(30, "clip", "") ANIMATION_LAYER(31, "") CURVE_NODE(32, P("d|Y", "5"))
                MODEL(2, "b", ""),
        LINK(21, 20) LINK(22, 21) LINK_TO(22, 1, "Lcl Rotation") LINK_TO(23, 22, "d|X") LINK(31, 30)
            LINK(32, 31) LINK_TO(32, 2, "Lcl Translation") LINK_TO(13, 32, "d|Z")));
    assert_int_equal(scene->animation_count, 2);
    assert_string_equal(scene->animations[1].name, "clip_2");
    assert_int_equal(scene->animations[1].track_count, 2);
    assert_vec3(world_point(scene, &scene->animations[1], 0.5, "b", (xm_vec3){0}), 0, 5, 4);
    assert_vec3(world_point(scene, &scene->animations[1], 0.5, "a", (xm_vec3){0}), 0, 0, 0);
}

TEST(layers_blend_by_their_mode_and_weight)
{
#define MODE(mode) P("BlendMode", mode) P("Weight", "50")
    static const struct {
        const char *property, *layer, *values;
        float expected[3];
    } cases[] = {
        {"Lcl Translation", MODE("0"), P("d|X", "10"), {10, 0, 0}},
        {"Lcl Translation", MODE("1"), P("d|X", "10"), {11, 0, 0}},
        {"Lcl Translation", MODE("2"), P("d|X", "10"), {8, 0, 0}},
        {"Lcl Translation", P("Mute", "1"), P("d|X", "10"), {5, 0, 0}},
        {"Lcl Scaling", MODE("0"), P("d|X", "9"), {12, 0, 0}},
        {"Lcl Scaling", MODE("2"), P("d|X", "9"), {6, 0, 0}},
        {"Lcl Scaling", MODE("0") P("ScaleAccumulationMode", "1"), P("d|X", "9"), {8.5F, 0, 0}},
        /* The base layer turns the model about X by 4 degrees. */
        {"Lcl Rotation", "", P("d|Z", "90"), {0, 0.9976F, 0.0698F}},
        {"Lcl Rotation", P("RotationAccumulationMode", "1"), P("d|Z", "90"), {0, 1, 0}},
        {"Lcl Rotation", MODE("2"), P("d|X", "4") P("d|Z", "60"), {0.866F, 0.5F, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const xm_scene *scene = load_fbx(with(
            driven("", cases[i].property, "X", KEYS("0," AT_1, "4,4")),
            owned(text_format(ANIMATION_LAYER(21, "%s") CURVE_NODE(22, "%s"), cases[i].layer,
                              cases[i].values)),
            owned(text_format(LINK(21, 10) LINK(22, 21) LINK_TO(22, 1, "%s"), cases[i].property))));
        const float *expected = cases[i].expected;
        assert_vec3(point_at(scene, 0.5, 1), expected[0], expected[1], expected[2]);
    }
}

/* Half of (90, 0, 90) as XYZ is (45, 19.47, 45), and the model applies that as ZYX. */
TEST(layers_blend_angles_as_xyz_in_any_rotation_order)
{
    const xm_scene *scene = load_fbx(
        FBX(MODEL(1, "a", P("RotationOrder", "5")) STACK(10, "clip", "") ANIMATION_LAYER(11, "")
                CURVE_NODE(12, "") CURVE(13, KEYS("0," AT_1, "0,0"))
                    ANIMATION_LAYER(21, P("BlendMode", "2") P("Weight", "50"))
                        CURVE_NODE(22, P("d|X", "90") P("d|Z", "90")),
            LINK(11, 10) LINK(12, 11) LINK_TO(12, 1, "Lcl Rotation") LINK_TO(13, 12, "d|X")
                LINK(21, 10) LINK(22, 21) LINK_TO(22, 1, "Lcl Rotation")));
    assert_vec3(point_at(scene, 0.5, 3), 2, 2, 1);
}

TEST(a_layers_weight_may_be_animated)
{
    const xm_scene *scene =
        load_fbx(with(driven("", "Lcl Translation", "X", RISE),
                      ANIMATION_LAYER(21, "") CURVE_NODE(22, P("d|Y", "4")) CURVE_NODE(23, "")
                          CURVE(24, KEYS("0," AT_1, "0,100")),
                      LINK(21, 10) LINK(22, 21) LINK_TO(22, 1, "Lcl Translation")
                          LINK_TO(23, 21, "Weight") LINK(24, 23)));
    assert_vec3(point_at(scene, 0.25, 0), 2, 1, 0);
}

TEST(a_joint_ignores_the_animated_scale_of_its_parent)
{
    const xm_scene *scene = load_fbx(
        with(driven("", "Lcl Scaling", "X", KEYS("0," AT_1, "1,5")),
             MODEL(2, "joint",
                   P("Lcl Translation", "1,0,0") P("Lcl Rotation", "0,0,90") P("InheritType", "2")),
             LINK(2, 1)));
    assert_vec3(world_point(scene, scene->animations, 0.5, "joint", (xm_vec3){1, 1, 0}), 2, 1, 0);
    assert_vec3(world_point(scene, scene->animations, 0.5, "a_scale", (xm_vec3){1, 1, 0}), 3, 1, 0);
}

TEST(other_animation_is_reported_only_if_it_changes_something)
{
    (void)load_fbx(fbx_text_of(driven("", "Visibility", "Visibility", KEYS("0," AT_1, "1,1"))));
    assert_string_equal(test_messages(), "");
    (void)load_fbx(fbx_text_of(driven("", "Visibility", "Visibility", KEYS("0," AT_1, "1,0"))));
    assert_contains(test_messages(), "animation of materials and visibility");

#define MORPH(values)                                                                              \
    FBX(OBJECT("Deformer", 1, "", "BlendShapeChannel", "") CURVE_NODE(2, "")                       \
            CURVE(3, KEYS("0," AT_1, values)),                                                     \
        LINK_TO(2, 1, "DeformPercent") LINK_TO(3, 2, "d|DeformPercent"))
    (void)load_fbx(MORPH("0,0"));
    assert_string_equal(test_messages(), "");
    (void)load_fbx(MORPH("100,100"));
    assert_contains(test_messages(), "warning: left out the file's blend-shape animation");

    (void)load_fbx(FBX(MATERIAL(1, "m", P("DiffuseColor", "0,0.5,1")) CURVE_NODE(2, "")
                           CURVE(3, KEYS("0", "0.5")) CURVE(4, KEYS("0", "1")),
                       LINK_TO(2, 1, "DiffuseColor") LINK_TO(3, 2, "d|Y") LINK_TO(4, 2, "d|Z")));
    assert_string_equal(test_messages(), "");
}

TEST(faulty_curves_are_refused)
{
    assert_fbx_text_refused(sliding("", KEYS("0," AT_1, "1")), "has 2 times, but 1 value");
    assert_fbx_text_refused(sliding("", KEYS(AT_1 ",0", "1,2")), "not in the order");
    assert_fbx_text_refused(sliding("", KEYS("0," AT_1 "000000", "1,2")), "the limit is 400000");
    fbx_parts huge = driven("", "Lcl Translation", "X", KEYS("0," AT_1, "1,3e38"));
    huge.settings = P("UnitScaleFactor", "1000");
    assert_fbx_text_refused(fbx_text_of(huge), "too large for a 32-bit float");
}

TEST(a_small_file_cannot_ask_for_endless_work)
{
    buffer links = {0};
    for (int i = 0; i < 100; i++)
        buffer_add_text(&links, LINK(11, 10) LINK(12, 11));
    assert_fbx_text_refused(
        with(driven("", "Lcl Translation", "X", RISE), "", owned(buffer_take(&links))),
        "more than one curve node for every 16 bytes");

    buffer stacks = {0};
    for (int id = 20; id < 40; id++) {
        buffer_format(&stacks, "AnimationStack: %d, \"\", \"\"\n", id);
        buffer_format(&links, "C: \"OO\", 11, %d\n", id);
    }
    assert_fbx_text_refused(with(driven("", "Lcl Translation", "X", KEYS("0," AT_1 "0000", "0,1")),
                                 owned(buffer_take(&stacks)), owned(buffer_take(&links))),
                            "the animations need more than 1048576 samples");
}

RUN_CASES(CASE(each_kind_of_key_blends_in_its_own_way),
          CASE(a_curve_goes_on_beyond_its_keys_as_it_states),
          CASE(whole_turns_about_a_pivot_stay_within_the_stated_error),
          CASE(a_straight_motion_is_thinned_to_its_ends),
          CASE(baked_angles_that_wrap_around_do_not_spin), CASE(a_stack_is_the_span_that_it_states),
          CASE(the_header_may_choose_the_new_clock),
          CASE(empty_takes_are_dropped_and_each_clip_rests_what_it_does_not_move),
          CASE(layers_blend_by_their_mode_and_weight),
          CASE(layers_blend_angles_as_xyz_in_any_rotation_order),
          CASE(a_layers_weight_may_be_animated),
          CASE(a_joint_ignores_the_animated_scale_of_its_parent),
          CASE(other_animation_is_reported_only_if_it_changes_something),
          CASE(faulty_curves_are_refused), CASE(a_small_file_cannot_ask_for_endless_work))
