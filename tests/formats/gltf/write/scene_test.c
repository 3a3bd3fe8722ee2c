/* What the writer makes of frames, skins and clips. tests/gltf has other people's readers judge it.
 */
#include "formats/gltf/models.h"

#include "formats/gltf/write/shear.h"
#include "formats/x/random_scene.h"
#include "scene/animation.h"
#include "scene/matrix.h"

#include <string.h>

#define X "xof 0303txt 0032\n"
#define FACE "3; 0;0;1;, 1;0;1;, 0;1;1;; 1; 3;0,1,2;;"
#define UNMOVED "1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;;"

static const char *written(const char *text)
{
    const xm_scene *scene = load_text(text);
    forget_messages();
    return as_gltf(scene);
}

static void assert_same_pose(const xm_scene *scene, const xm_scene *back, size_t clip,
                             double seconds)
{
    const bool moves = clip < scene->animation_count;
    xm_measures wanted, seen;
    assert_true(
        xm_measure_pose(scene, moves ? &scene->animations[clip] : NULL, seconds, &wanted, NULL));
    assert_true(
        xm_measure_pose(back, moves ? &back->animations[clip] : NULL, seconds, &seen, NULL));
    assert_int_equal(seen.triangles, wanted.triangles);
    const double error =
        1e-4 * vector_length(vector_sub(vector_of(wanted.max), vector_of(wanted.min)));
    assert_near(vector_length(vector_sub(vector_of(seen.min), vector_of(wanted.min))), 0, error);
    assert_near(vector_length(vector_sub(vector_of(seen.max), vector_of(wanted.max))), 0, error);
    assert_near(seen.area, wanted.area, 1e-3 * wanted.area);
    assert_near(seen.signed_volume, wanted.signed_volume, 1e-3 * pow(wanted.area, 1.5));
}

TEST(a_frame_becomes_a_node_in_the_right_handed_space)
{
    const char *model = written(X "Frame a { FrameTransformMatrix { 0,0,2,0, 0,1,0,0, -1,0,0,0, "
                                  "0.1,2,3,1;; } Frame b { Mesh m {" FACE "} } }");
    assert_string_equal(json_at(model, "nodes"),
                        "[{'name':'a','translation':[0.1,2.0,-3.0],"
                        "'rotation':[0.0,0.70710677,0.0,0.70710677],'scale':[2.0,1.0,1.0],"
                        "'children':[1]},{'name':'b','mesh':0}]");
    assert_string_equal(json_at(model, "scenes"), "[{'nodes':[0]}]");
    assert_string_equal(json_at(model, "accessors/0/max"), "[1.0,1.0,-1.0]");
    assert_string_equal(test_messages(), "");
}

TEST(models_come_back_in_the_same_poses_and_facing_the_same_way)
{
    static const char *const paths[] = {AWKWARD, ROBOT, "testdata/x/arm.x",
                                        "testdata/samples/fish.x"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const xm_scene *scene = load_file(paths[i]), *back = load_model(as_gltf(scene));
        assert_int_equal(back->animation_count, scene->animation_count);
        assert_same_pose(scene, back, SIZE_MAX, 0);
        for (size_t clip = 0; clip < scene->animation_count; clip++) {
            const double seconds = xm_animation_seconds(&scene->animations[clip]);
            assert_string_equal(back->animations[clip].name, scene->animations[clip].name);
            assert_near(xm_animation_seconds(&back->animations[clip]), seconds, 1e-6);
            assert_same_pose(scene, back, clip, 0.31 * seconds);
            assert_same_pose(scene, back, clip, 0.77 * seconds);
        }
    }
}

static xm_matrix matrix_of(node_transform parts)
{
    placement whole = {.rotation = parts.rotation, .translation = parts.translation};
    placement_set_scale(&whole, parts.scale);
    return placement_compose(&whole);
}

TEST(any_matrix_splits_into_two_nodes_even_a_singular_one)
{
    uint64_t seed = 1;
    for (size_t attempt = 0; attempt < 2000; attempt++) {
        xm_matrix wanted = MATRIX_IDENTITY;
        for (size_t i = 0; i < 15; i++)
            if (i % 4 < 3 && attempt % 2)
                wanted.m[i] = random_between(&seed, -3, 3);
            else if (i % 4 < 3)
                wanted.m[i] = (float)(random_next(&seed) % 4 == 0);
        node_transform first = {.scale = {1, 1, 1}};
        const xm_matrix outer = matrix_of(split_shear(wanted.m, &first.rotation));
        const xm_matrix inner = matrix_of(first), both = matrix_multiply(&inner, &outer);
        const xm_matrix alone = matrix_of(node_transform_of(wanted.m));
        for (size_t i = 0; i < 16; i++) {
            assert_near(both.m[i], wanted.m[i], 1e-5);
            if (!matrix_shears(wanted.m))
                assert_near(alone.m[i], wanted.m[i], 1e-2);
        }
    }
}

TEST(further_nodes_keep_the_rules_of_gltf)
{
    const char *model = as_gltf(load_file(AWKWARD));
    assert_string_equal(json_at(model, "nodes/7/name"), "'Sheared_shear'");
    assert_string_equal(json_at(model, "nodes/8"), "{'name':'Second','mesh':1}");
    assert_string_equal(json_at(model, "nodes/9"), "{'name':'joint'}");
    assert_string_equal(json_at(model, "nodes/10"), "{'name':'root','children':[1,4,6,7]}");
    assert_string_equal(json_at(model, "nodes/11"), "{'name':'Skin','mesh':2,'skin':0}");
    assert_string_equal(json_at(model, "scenes/0/nodes"), "[10,11]");
    assert_string_equal(json_at(model, "skins/0/joints"), "[1,9,4,2,3,5,6]");
    assert_contains(json_at(model, "meshes/2"), "WEIGHTS_1");
}

TEST(bones_keep_their_names_where_names_repeat)
{
    xm_scene *scene =
        load_text(X "Frame {} Frame a {} Frame b {} Frame frame {} Frame c { Mesh {" FACE
                    "SkinWeights { \"b\"; 3; 0,1,2; 1,1,1;" UNMOVED "} } }");
    scene->frames[1].name[0] = 'b';
    assert_string_equal(json_at(as_gltf(scene), "nodes"),
                        "[{'name':'frame_2'},{'name':'b_2'},{'name':'b'},{'name':'frame'},"
                        "{'name':'c','mesh':0,'skin':0}]");
}

TEST(names_become_utf8_and_stay_text)
{
    xm_scene *scene = load_text(X "Frame a {} Frame b {}");
    assert_true(text_assign(&scene->frames[0].name, "\x93\xAA"));
    assert_true(text_assign(&scene->frames[1].name, "\"},\\\n\xC3\xA4"));
    size_t size = 0;
    xm_save_options options = {.format = XM_FORMAT_GLTF, .charset = "Shift-JIS"};
    const xm_scene *back = load_model(owned(xm_save_memory(scene, &size, &options, test_report())));
    assert_string_equal(back->frames[0].name, "\xE9\xA0\xAD");
    assert_string_equal(back->frames[1].name, scene->frames[1].name);

    options.charset = "UTF-8";
    const char *model = owned(xm_save_memory(scene, &size, &options, test_report()));
    assert_string_equal(json_at(model, "nodes/0/name"), "'\xC2\x93\xC2\xAA'");
    assert_contains(test_messages(), "give the input's character set with --charset");
}

TEST(weights_that_gltf_cannot_hold_are_left_out_with_a_warning)
{
    const char *model =
        written(X "Frame a {} Mesh {" FACE "SkinWeights { \"a\"; 3; 0,0,1; 1,1,-1;" UNMOVED "}"
                  "SkinWeights { \"a\"; 1; 0; 1;" UNMOVED "}"
                  "SkinWeights { \"gone\"; 1; 0; 1;" UNMOVED "} }");
    assert_contains(test_messages(), "left out 1 negative bone weight,");
    assert_contains(test_messages(), "left out the bone 'gone', for which there is no frame");
    const xm_bone *bones = load_model(model)->meshes->bones;
    assert_int_equal(bones[0].weight_count, 1);
    assert_string_equal(bones[1].name, "root");
    assert_int_equal(bones[1].weight_count, 2);

    buffer frames = {0}, skin = {0};
    for (int i = 1; i <= 33; i++) {
        buffer_format(&frames, "Frame f%d {}", i);
        buffer_format(&skin, "SkinWeights { \"f%d\"; 3; 0,1,2; %d,1,0;" UNMOVED "}", i, i);
    }
    model = written(owned(text_format(X "%s Mesh {" FACE "%s}", (char *)owned(buffer_take(&frames)),
                                      (char *)owned(buffer_take(&skin)))));
    assert_contains(test_messages(), "kept only the 32 largest bone weights of 2 vertices");
    assert_near(load_model(model)->meshes->bones[32].weights[0], 33 / 560.0, 1e-7);
}

TEST(a_file_of_animations_alone_keeps_its_clips)
{
    const char *model = written(
        X "AnimTicksPerSecond { 10; } AnimationSet none {} AnimationSet run { Animation { { hip } "
          "AnimationKey { 2; 2; 5;3;0,0,0;;, 25;3;0,0,1;;; } } }");
    assert_contains(test_messages(), "the glTF leaves out 1 animation set that moves nothing");
    assert_string_equal(json_at(model, "nodes"), "[{'name':'hip'}]");
    const xm_animation *run = load_model(model)->animations;
    assert_string_equal(run->tracks->frame_name, "hip");
    assert_near(xm_animation_seconds(run), 2, 0);
}

TEST(all_that_is_left_out_is_named_in_one_note)
{
    written(
        X
        "Header { 1; 0; 1; } template Note { <11111111-2222-3333-4444-555555555555> DWORD n; }"
        "Note { 7; } Mesh { 1; 0;0;0;; 0; } Mesh {" FACE "MeshMaterialList { 2; 1; 0;"
        "Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; } Material { 1;0;0;1;; 0; 0;0;0;; 0;0;0;; } } }");
    assert_contains(test_messages(),
                    "note: the glTF leaves out 1 mesh with no faces, 1 material that no face uses, "
                    "1 effect or other .X object\n");
}

TEST(animated_shear_costs_a_warning)
{
    written(X "Frame a {} AnimationSet s { Animation { { a } AnimationKey { 4; 1; "
              "0;16;1,1,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;;; } } }");
    assert_contains(test_messages(), "warning: an animated node cannot shear in glTF, so 'a' will");
}

TEST(random_scenes_come_back_with_all_their_triangles)
{
    for (uint64_t seed = 1; seed <= 100; seed++) {
        xm_scene *scene = random_scene(seed);
        /* Their ticks span years, which the reader refuses. */
        for (size_t i = 0; i < scene->animation_count; i++)
            scene->animations[i].ticks_per_second = 100000;
        const xm_scene *back = load_model(as_gltf(scene));
        size_t triangles = 0;
        for (size_t i = 0; i < scene->mesh_count; i++)
            triangles += scene->meshes[i].triangle_count;
        for (size_t i = 0; i < back->mesh_count; i++)
            triangles -= back->meshes[i].triangle_count;
        assert_int_equal(triangles, 0);
    }
}

RUN_CASES(CASE(a_frame_becomes_a_node_in_the_right_handed_space),
          CASE(models_come_back_in_the_same_poses_and_facing_the_same_way),
          CASE(any_matrix_splits_into_two_nodes_even_a_singular_one),
          CASE(further_nodes_keep_the_rules_of_gltf),
          CASE(bones_keep_their_names_where_names_repeat), CASE(names_become_utf8_and_stay_text),
          CASE(weights_that_gltf_cannot_hold_are_left_out_with_a_warning),
          CASE(a_file_of_animations_alone_keeps_its_clips),
          CASE(all_that_is_left_out_is_named_in_one_note), CASE(animated_shear_costs_a_warning),
          CASE(random_scenes_come_back_with_all_their_triangles))
