/* Skins and animations. */
#include "formats/gltf/models.h"

#include "formats/gltf/read/curve.h"
#include "scene/vector.h"

#define SAMPLER "animations/0/samplers/0/"

/* The joints are "hip", and "knee" a metre above it. Each vertex follows the knee alone. */
static const char *skinned(void)
{
    const char *model = with(triangle_model(), "nodes",
                             "[{'name':'a','mesh':0,'skin':0},{'name':'hip','children':[2]},"
                             "{'name':'knee','translation':[0,1,0]}]");
    model = with(with(model, "scenes/0/nodes", "[0,1]"), "skins/0/joints", "[1,2]");
    model =
        with_accessor(model, ATTRIBUTE "JOINTS_0", 4, BYTES(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0));
    return with_accessor(model, ATTRIBUTE "WEIGHTS_0", 4,
                         FLOATS(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0));
}

/* A clip that moves the first node from second 1 to second 3. */
static const char *animated(const char *path, const char *interpolation, size_t width,
                            gltf_component component, const void *values, size_t size)
{
    const char *model = with(triangle_model(), "animations/0",
                             "{'name':'go','channels':[{'sampler':0,'target':{'node':0}}]}");
    model = with(model, "animations/0/channels/0/target/path", path);
    model = with(model, SAMPLER "interpolation", interpolation);
    model = with_accessor(model, SAMPLER "input", 1, FLOATS(1, 3));
    return with_accessor(model, SAMPLER "output", width, component, values, size);
}

static const char *sliding(const char *interpolation)
{
    return animated("'translation'", interpolation, 3, FLOATS(0, 0, 0, 8, 0, 4));
}

/* Where the first vertex, at (0, 0, 1) in the file, is in the first clip, or at rest without one.
 */
static xm_vec3 vertex_at(const xm_scene *scene, double seconds)
{
    xm_matrix *world = owned(array_new(scene->frame_count, sizeof *world));
    xm_vec3 *positions = owned(array_new(scene->meshes->vertex_count, sizeof *positions));
    xm_pose(scene, scene->animation_count ? scene->animations : NULL, seconds, world);
    assert_true(xm_pose_mesh(scene->meshes, world, positions, NULL, test_report()));
    return positions[0];
}

TEST(a_skin_has_its_offsets_and_ignores_the_node_of_its_mesh)
{
    const char *model = with(skinned(), "nodes/0/translation", "[50,0,0]");
    const xm_scene *scene = load_model(model);
    assert_vec3(vertex_at(scene, 0), 0, 1, -1);
    assert_string_equal(scene->meshes->bones[1].name, "knee");
    assert_near(scene->frames[scene->meshes->frame].matrix.m[12], 0, 0);

    model = with_accessor(model, "skins/0/inverseBindMatrices", 16,
                          FLOATS(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1,
                                 0, 0, 0, 0, 1, 0, 0, -1, 2, 1));
    assert_vec3(vertex_at(load_model(model), 0), 0, 0, -3);

    /* The mesh's node still moves the joints within it. */
    model = with(with(model, "nodes/0/children", "[1]"), "scenes/0/nodes", "[0]");
    scene = load_model(model);
    assert_vec3(vertex_at(scene, 0), 50, 0, -3);
    assert_int_equal(scene->frames[scene->meshes->frame].parent, XM_NONE);
}

TEST(every_set_of_weights_counts_and_they_sum_to_one)
{
    const char *model = with_accessor(skinned(), ATTRIBUTE "JOINTS_1", 4, GLTF_UNSIGNED_SHORT,
                                      DATA(uint16_t, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
    model = with_accessor(model, ATTRIBUTE "WEIGHTS_1", 4,
                          BYTES(255, 51, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
    const xm_bone *bones = load_model(with_normalized(model))->meshes->bones;
    assert_int_equal(bones[1].weight_count, 3);
    assert_near(bones[0].weights[0], 1 / 2.2, 1e-6);
    assert_near(bones[1].weights[0], 1.2 / 2.2, 1e-6);
}

TEST(a_vertex_with_no_weight_is_bound_with_a_warning)
{
    const char *model = with_accessor(skinned(), ATTRIBUTE "WEIGHTS_0", 4,
                                      FLOATS(0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0));
    assert_vec3(vertex_at(load_model(model), 0), 0, 1, -1);
    assert_contains(test_messages(), "warning: bound 1 vertex with no bone weight");
}

TEST(a_skeleton_outside_the_scene_is_read_and_a_bone_keeps_its_name)
{
    const xm_scene *scene =
        load_model(with(with(skinned(), "scenes/0/nodes", "[0]"), "nodes/0/name", "'knee'"));
    assert_vec3(vertex_at(scene, 0), 0, 1, -1);
    assert_string_equal(scene->frames[0].name, "knee_2");
    assert_string_equal(scene->meshes->bones[1].name, "knee");
}

TEST(a_faulty_skin_is_refused)
{
    assert_contains(load_errors(with(skinned(), "skins/0/joints", "[1]")),
                    "meshes[0].primitives[0]: a vertex uses joint 1, and skins[0] has 1");
    assert_contains(load_errors(with(skinned(), "skins/0/joints", "[]")),
                    "skins[0]: it has no joints");
    assert_contains(load_errors(with(skinned(), ATTRIBUTE "WEIGHTS_0", NULL)),
                    "attributes: 'WEIGHTS_0' is missing");
    assert_contains(load_errors(with(skinned(), ATTRIBUTE "JOINTS_0", "2")),
                    "accessors[2]: indices and joints need the componentType");
    assert_contains(load_errors(with_accessor(skinned(), "skins/0/inverseBindMatrices", 16,
                                              GLTF_FLOAT, (const float[16]){1}, 64)),
                    "skins[0]: it has 2 joints, but 1 inverse bind matrices");
}

TEST(a_clip_starts_at_tick_0_and_keeps_what_it_does_not_key)
{
    const xm_scene *scene = load_model(with(sliding("'LINEAR'"), "nodes/0/scale", "[1,1,-2]"));
    assert_string_equal(scene->animations->name, "go");
    assert_int_equal(scene->animations->ticks_per_second, 4800);
    const xm_track *track = scene->animations->tracks;
    assert_int_equal(track->channel_count, 3);
    assert_memory_equal(track->channels[2].times, ((const uint32_t[]){0, 9600}), 8);
    assert_vec3(vertex_at(scene, 0.5), 2, 0, 1);
}

TEST(a_step_holds_until_the_tick_before_the_next_key)
{
    const xm_scene *scene = load_model(sliding("'STEP'"));
    assert_vec3(vertex_at(scene, 9599 / 4800.0), 0, 0, -1);
    assert_vec3(vertex_at(scene, 2), 8, 0, -5);
}

TEST(two_keys_at_one_time_are_a_jump)
{
    const char *model =
        animated("'translation'", "'LINEAR'", 3, FLOATS(0, 0, 0, 0, 0, 0, 7, 0, 0, 7, 0, 0));
    const xm_scene *scene =
        load_model(with_accessor(model, SAMPLER "input", 1, FLOATS(0, 1, 1, 2)));
    assert_near(vertex_at(scene, 0.999).x, 0, 0);
    assert_near(vertex_at(scene, 1).x, 7, 0);
}

TEST(a_cubic_curve_is_baked_within_its_error)
{
    const xm_scene *slide =
        load_model(animated("'translation'", "'CUBICSPLINE'", 3,
                            FLOATS(0, 0, 0, 0, 0, 0, 3, 0, 0, -2, 0, 0, 8, 0, 0, 0, 0, 0)));
    const xm_scene *turn = load_model(animated(
        "'rotation'", "'CUBICSPLINE'", 4,
        FLOATS(0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.8F, 0, 0.6F, 0, 0, 0, 0)));
    for (int step = 0; step <= 200; step++) {
        const double t = step / 200.0, eased = t * t * (3 - 2 * t);
        const double x = 8 * eased + 2 * 3 * t * (t - 1) * (t - 1) - 2 * 2 * t * t * (t - 1);
        assert_near(vertex_at(slide, 2 * t).x, x, 8 * GLTF_CUBIC_ERROR * 1.1);
        const xm_vec3 turned = vertex_at(turn, 2 * t);
        assert_near(atan2f(turned.x, -turned.z), 2 * atan2(0.8 * eased, 1 - 0.4 * eased),
                    GLTF_CUBIC_ERROR * 1.25);
    }
    assert_in_range(slide->animations->tracks->channels[2].key_count, 10, 200);
}

TEST(rotations_may_be_integers)
{
    const xm_scene *scene = load_model(with_normalized(animated(
        "'rotation'", "'LINEAR'", 4, GLTF_BYTE, DATA(int8_t, 0, 0, 0, 127, 0, 90, 0, 90))));
    assert_vec3(vertex_at(scene, 1), sqrt(0.5), 0, -sqrt(0.5));
}

/* D3DX would otherwise leave the frame as the last clip had it, and stretch this one to a second.
 */
TEST(a_clip_holds_at_rest_from_end_to_end_what_only_others_move)
{
    const char *model = with(sliding("'LINEAR'"), "nodes/1", "{'name':'b','translation':[0,5,0]}");
    model = with(with(model, "scenes/0/nodes", "[0,1]"), "animations/1",
                 json_at(model, "animations/0"));
    const xm_animation *first =
        load_model(with(model, "animations/1/channels/0/target/node", "1"))->animations;
    assert_int_equal(first->track_count, 2);
    assert_string_equal(first->tracks[1].frame_name, "b");
    const xm_channel *positions = &first->tracks[1].channels[2];
    assert_int_equal(positions->key_count, 2);
    assert_int_equal(positions->times[1], 9600);
    assert_near(positions->values[4], 5, 0);
}

TEST(morphs_and_other_channels_are_named_and_the_clip_keeps_its_length)
{
    const xm_scene *scene = load_model(animated("'weights'", "'LINEAR'", 1, FLOATS(0, 1)));
    assert_near(xm_animation_seconds(scene->animations), 2, 0);
    assert_contains(test_messages(), "cannot hold: 1 clip's morph animation");
    assert_int_equal(
        load_model(animated("'pointer'", "'LINEAR'", 1, FLOATS(0, 1)))->animation_count, 0);
    assert_contains(test_messages(), "cannot hold: 1 other animated value");
}

TEST(an_animated_node_may_have_a_matrix_and_a_repeated_channel_is_named)
{
    const char *model =
        with(sliding("'LINEAR'"), "nodes/0/matrix", "[0,0,-1,0, 0,1,0,0, 1,0,0,0, 9,9,9,1]");
    model = with(model, "animations/0/channels/1", json_at(model, "animations/0/channels/0"));
    assert_vec3(vertex_at(load_model(model), 0), 1, 0, 0);
    assert_contains(test_messages(), "cannot hold: 1 other animated value");
}

TEST(a_clip_of_nodes_outside_the_scene_is_left_out)
{
    const char *model = with(sliding("'LINEAR'"), "nodes/1", "{}");
    assert_int_equal(
        load_model(with(model, "animations/0/channels/0/target/node", "1"))->animation_count, 0);
    assert_contains(test_messages(), "1 node outside the default scene");
}

TEST(a_faulty_clip_is_refused)
{
    const char *model = sliding("'LINEAR'");
    assert_contains(load_errors(sliding("'SMOOTH'")),
                    "animations[0].samplers[0]: there is no interpolation 'SMOOTH'");
    assert_contains(load_errors(sliding("'CUBICSPLINE'")),
                    "its 2 times need 6 values, and it has 2");
    assert_contains(load_errors(with(model, "animations/0/channels/0/sampler", "1")),
                    "animations[0].channels[0]: it uses sampler 1, and the animation has 1");
    assert_contains(load_errors(with_accessor(model, SAMPLER "input", 1, FLOATS(2, 1))),
                    "its times go back from 2 to 1, at key 1");
    assert_contains(load_errors(with_accessor(model, SAMPLER "input", 1, FLOATS(0, 1e6F))),
                    "animations[0]: it lasts 1e+06 seconds, and the limit is 864000");
}

RUN_CASES(CASE(a_skin_has_its_offsets_and_ignores_the_node_of_its_mesh),
          CASE(every_set_of_weights_counts_and_they_sum_to_one),
          CASE(a_vertex_with_no_weight_is_bound_with_a_warning),
          CASE(a_skeleton_outside_the_scene_is_read_and_a_bone_keeps_its_name),
          CASE(a_faulty_skin_is_refused),
          CASE(a_clip_starts_at_tick_0_and_keeps_what_it_does_not_key),
          CASE(a_step_holds_until_the_tick_before_the_next_key),
          CASE(two_keys_at_one_time_are_a_jump), CASE(a_cubic_curve_is_baked_within_its_error),
          CASE(rotations_may_be_integers),
          CASE(a_clip_holds_at_rest_from_end_to_end_what_only_others_move),
          CASE(morphs_and_other_channels_are_named_and_the_clip_keeps_its_length),
          CASE(an_animated_node_may_have_a_matrix_and_a_repeated_channel_is_named),
          CASE(a_clip_of_nodes_outside_the_scene_is_left_out), CASE(a_faulty_clip_is_refused))
