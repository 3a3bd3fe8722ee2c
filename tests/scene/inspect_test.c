/* Validating, measuring and posing. */
#include "passes/rig.h"

#include <stdio.h>

#define X_TEXT "xof 0303txt 0032\n"
#define X_TRIANGLE "3; 1;0;0;, 0;1;0;, 0;0;1;; 1; 3;0,1,2;;"

static void assert_point(xm_vec3 actual, double x, double y, double z)
{
    assert_near(actual.x, x, 1e-5);
    assert_near(actual.y, y, 1e-5);
    assert_near(actual.z, z, 1e-5);
}

TEST(validation_names_each_broken_invariant)
{
    enum { NOT_A_NUMBER = 0x7FC00000 };
    xm_scene *scene = scene_of_everything();
    xm_mesh *mesh = scene->meshes;
    xm_track *track = scene->animations->tracks;
    const struct {
        void *word;
        size_t value;
        const char *reason;
    } cases[] = {
        {&scene->frames->parent, 0, "frame 0 is not valid: its parent does not come before it"},
        {&scene->frames->matrix.m[15], NOT_A_NUMBER, "its matrix is not finite"},
        {&scene->materials->power, NOT_A_NUMBER, "material 0 is not valid"},
        {&mesh->frame, scene->frame_count, "mesh 0 is not valid: its frame does not exist"},
        {&mesh->positions[mesh->vertex_count - 1].z, 0xFF800000, "a position is not finite"},
        {mesh->normals, NOT_A_NUMBER, "a normal is not finite"},
        {mesh->uvs, NOT_A_NUMBER, "a UV is not finite"},
        {mesh->colors, NOT_A_NUMBER, "a colour is not finite"},
        {&mesh->streams->type, XM_FLOAT16_4 + 1, "a stream has an unknown type"},
        {&mesh->indices[3 * mesh->triangle_count - 1], mesh->vertex_count, "uses a vertex that"},
        {mesh->subsets, mesh->material_count, "a subset that does not exist"},
        {mesh->materials, scene->material_count, "a material that does not exist"},
        {&mesh->bones->frame, scene->frame_count, "a bone's frame does not exist"},
        {mesh->bones->vertices, mesh->vertex_count, "a bone moves a vertex that"},
        {mesh->bones->weights, NOT_A_NUMBER, "a bone holds a number"},
        {&track->frame, scene->frame_count, "animation 0 is not valid: a track's frame"},
        {&track->channels->type, 3, "a channel has an unknown type"},
        {track->channels->values, NOT_A_NUMBER, "a key is not finite"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t sound, broken = (uint32_t)cases[i].value;
        memcpy(&sound, cases[i].word, sizeof sound);
        memcpy(cases[i].word, &broken, sizeof broken);
        assert_false(xm_validate(scene, test_report()));
        assert_contains(test_messages(), cases[i].reason);
        memcpy(cases[i].word, &sound, sizeof sound);
        assert_true(xm_validate(scene, test_report()));
    }
    mesh->indices = NULL;
    assert_false(xm_validate(scene, NULL));
    assert_false(xm_validate(&(xm_scene){.mesh_count = 1}, NULL));
    assert_true(xm_validate(&(xm_scene){0}, NULL));
}

TEST(a_scene_of_an_unknown_format_is_not_valid_but_saving_it_is_safe)
{
    xm_scene *scene = load_text(X_TEXT "Mesh { " X_TRIANGLE " }");
    scene->format = (xm_format)99;
    assert_false(xm_validate(scene, test_report()));
    assert_contains(test_messages(), "its format is unknown");
    size_t size = 0;
    const void *bytes = owned(xm_save_memory(scene, &size, NULL, test_report()));
    const xm_scene *saved = owned_scene(xm_load_memory(bytes, size, NULL, NULL, test_report()));
    assert_int_equal(saved->meshes->triangle_count, 1);
}

TEST(measures_count_what_is_stored_and_size_what_is_drawn)
{
    const xm_measures size = measures_of(load_text(
        X_TEXT "Frame { Mesh m { 4; 1;0;0;, 0;1;0;, 0;0;1;, 9;9;9;; 1; 3;0,1,2;; "
               "MeshNormals { 1; 1;1;1;; 1; 3;0,0,0;; } } }"
               "Frame { FrameTransformMatrix { -2,0,0,0, 0,2,0,0, 0,0,2,0, 0,0,0,1;; } {m} }"));
    assert_int_equal(size.vertices, 4);
    assert_int_equal(size.triangles, 1);
    assert_point(size.min, -2, 0, 0);
    assert_point(size.max, 1, 2, 2);
    assert_near(size.area, 5 * sqrt(3) / 2, 1e-9);
    assert_near(size.signed_volume, (1 - 8) / 6.0, 1e-9);
    assert_near(size.normals_agree, 0.5, 0);
    assert_point(measures_of(&(xm_scene){0}).min, 0, 0, 0);
}

/* Where the point 1,0,0 of a frame goes. At rest it is moved by 5 in Z, and its parent by 7. */
TEST(keys_blend_and_hold_still_beyond_their_ends)
{
#define QUARTER_TURN "0; 2; 100;4;1,0,0,0;;, 4900;4;0.70710678,0,0,-0.70710678;;;"
    static const struct {
        const char *keys;
        double seconds, length, x, y, z;
    } cases[] = {
        {QUARTER_TURN, -1, 1, 1, 0, 12},
        {QUARTER_TURN, 1.0 / 3, 1, 0.8660254, 0.5, 12},
        {QUARTER_TURN, 9, 1, 0, 1, 12},
        {"0; 2; 0;4;1,0,0,0;;, 4800;4;-0.70710678,0,0,0.70710678;;;", 1.0 / 3, 1, 0.8660254, 0.5,
         12},
        {"1; 2; 0;3;1,1,1;;, 9600;3;5,1,1;;;", 0.5, 2, 2, 0, 12},
        {"2; 3; 0;3;0,0,0;;, 1;3;0,4,0;;, 3;3;0,8,0;;;", 2.0 / 30, 0.1, 1, 6, 7},
        {"4; 2; 0;16;1,0,0,0,0,1,0,0,0,0,-1,0,0,0,0,1;;, "
         "4800;16;0,3,0,0,-1,0,0,0,0,0,-1,0,0,0,2,1;;;",
         0.5, 1, 1.4142136, 1.4142136, 8},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[600];
        snprintf(text, sizeof text,
                 X_TEXT
                 "Frame { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,7,1;; }"
                 "Frame f { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1;; } } }"
                 "Mesh { " X_TRIANGLE " } AnimationSet { Animation { {f} AnimationKey { %s } } }",
                 cases[i].keys);
        const xm_scene *scene = load_text(text);
        xm_matrix world[2];
        xm_pose(scene, scene->animations, cases[i].seconds, world);
        assert_point(vector_rounded(matrix_point(&world[1], (vector){1, 0, 0})), cases[i].x,
                     cases[i].y, cases[i].z);
        assert_near(xm_animation_seconds(scene->animations), cases[i].length, 1e-9);
    }
}

static bool pose_and_measure(void *context, xm_report *report)
{
    const xm_scene *scene = context;
    xm_matrix world[3];
    xm_vec3 positions[3], normals[3];
    xm_pose(scene, NULL, 0, world);
    if (!xm_pose_mesh(scene->meshes, world, positions, normals, report))
        return false;
    assert_point(positions[0], 0, 3, 0);
    assert_point(normals[0], 0, 1, 0);
    assert_point(positions[1], -0.25, 0.25 * 2 + 0.75 * 1, 0.75 * 4);
    assert_point(positions[2], 9, 0, 1);
    return xm_measure(scene, &(xm_measures){0}, report);
}

TEST(a_skin_blends_its_bones_and_leaves_the_rest_to_its_frame)
{
    xm_scene *scene = load_text(
        X_TEXT "Frame a { FrameTransformMatrix { 0,1,0,0, -1,0,0,0, 0,0,1,0, 0,0,0,1;; } }"
               "Frame b { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,4,1;; } }"
               "Frame { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 9,0,0,1;; }"
               "Mesh { " X_TRIANGLE " MeshNormals { 1; 1;0;0;; 1; 3;0,0,0;; }"
               "SkinWeights { \"a\"; 2; 0,1; 1.0,0.1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 2,0,0,1;; }"
               "SkinWeights { \"b\"; 1; 1; 0.3; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; } } }");
    fail_each_allocation(pose_and_measure, scene);
}

RUN_CASES(CASE(validation_names_each_broken_invariant),
          CASE(a_scene_of_an_unknown_format_is_not_valid_but_saving_it_is_safe),
          CASE(measures_count_what_is_stored_and_size_what_is_drawn),
          CASE(keys_blend_and_hold_still_beyond_their_ends),
          CASE(a_skin_blends_its_bones_and_leaves_the_rest_to_its_frame))
