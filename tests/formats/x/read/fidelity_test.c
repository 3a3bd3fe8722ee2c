/* Nothing of a .X is lost or misread silently. */
#include "formats/x/read/samples.h"

#include <math.h>

#define FAR_CORNERS                                                                                \
    "3;500000.00;5400000.00;100.0;,500000.20;5400000.00;100.0;,500000.20;5400000.20;100.0;;"
#define FAR_MESH "Mesh {" FAR_CORNERS FACE "}"
#define PLACED(x, y)                                                                               \
    "FrameTransformMatrix {1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0,0.0," x "," y ",0.0,1.0;;}"
#define TURNED                                                                                     \
    "FrameTransformMatrix {0.0,1.0,0.0,0.0,-1.0,0.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0;;}"
#define FAR_FRAMES                                                                                 \
    "Frame a {" PLACED("500000.13", "5400000.13")                                                  \
        MESH("") "} Frame b {" PLACED("500000.33", "5400000.23") MESH("") "}"
#define TINTED(colors) MESH("MeshVertexColors {" colors ";}")

static xm_scene *load_with(written file, xm_load_options options)
{
    forget_messages();
    xm_scene *scene =
        owned_scene(xm_load_memory(file.bytes, file.size, NULL, &options, test_report()));
    assert_true(xm_validate(scene, test_report()));
    return scene;
}

static xm_scene *centered(const char *body)
{
    return load_with(text_file(body), (xm_load_options){.center = true});
}

static xm_measures measure(const xm_scene *scene)
{
    xm_measures measures;
    assert_true(xm_measure(scene, &measures, NULL));
    return measures;
}

TEST(a_count_that_is_too_high_costs_nothing_that_is_there)
{
    static const char *const cases[][2] = {
        {MESH("MeshTextureCoords {9;0.0;0.0;,0.0;1.0;,1.0;0.0;;}"), MESH(UVS)},
        {MESH("MeshTextureCoords {4000000000;0.0;0.0;,0.0;1.0;,1.0;0.0;;}"), MESH(UVS)},
        {MESH("MeshNormals {4;0.0;0.0;-1.0;,0.0;0.0;-1.0;,0.0;0.0;-1.0;;" FACE "}"), MESH(NORMALS)},
        {MESH("MeshNormals {3;0.0;0.0;-1.0;,0.0;0.0;-1.0;,0.0;0.0;-1.0;;2;3;0,1,2;;}"),
         MESH(NORMALS)},
        {TINTED("2;0;1.0;0.0;0.0;1.0;;"), TINTED("1;0;1.0;0.0;0.0;1.0;;")},
        {MESH(BONE("b", "5;0,1;0.5,1.0;")), MESH(BONE("b", "2;0,1;0.5,1.0;"))},
        {MESH("VertexDuplicationIndices {4;3;0,1,2;}"),
         MESH("VertexDuplicationIndices {3;3;0,1,2;}")},
        {MESH("DeclData {1;0;0;5;1;;7;0,0,0;}"), MESH("DeclData {1;0;0;5;1;;3;0,0,0;}")},
        {TRACK("{f} AnimationKey {2;7;0;3;1.0,2.0,3.0;;;}"), TRACK("{f}" MOVE)},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const xm_scene *scene = try_load(text_file(cases[i][0]));
        assert_contains(test_messages(), "went by those it has");
        assert_int_equal(test_report()->warnings, 1);
        assert_string_equal(as_x_text(scene), as_x_text(try_load(text_file(cases[i][1]))));
    }
}

TEST(values_that_fit_no_count_cost_only_their_part)
{
    static const char *const bodies[] = {
        MESH("MeshTextureCoords {3;0.0;0.0;,0.0;1.0;,1.0;;}"),
        MESH("SkinWeights {\"b\";2;0,1;0.5;" IDENTITY ";}"),
        MESH("DeclData {9;0;0;5;1;;}"),
        MESH("MeshNormals {3;0.0;0.0;}"),
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        const xm_scene *scene = try_load(text_file(bodies[i]));
        assert_contains(test_messages(), "do not fit its counts; left it out");
        assert_string_equal(as_x_text(scene), as_x_text(try_load(text_file(MESH("")))));
    }
}

TEST(decimal_commas_are_named_in_any_part)
{
    static const char *const bodies[] = {
        MESH("MeshTextureCoords {3;0,5;0;,1;0;,0;1;;}"),
        MESH(PAINTED("Material {0,5;0;0;1;;0;0;0;0;;0;0;0;;}")),
        "Frame {FrameTransformMatrix {1,00,0,00,0,00,0,00,0,00,1,00,0,00,0,00,0,00,0,00;;}}",
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        assert_null(try_load(text_file(bodies[i])));
        assert_contains(test_messages(), "error: the numbers have decimal commas");
    }
}

TEST(only_whole_colours_far_above_1_are_taken_for_bytes)
{
    const xm_scene *scene = try_load(text_file("Material a {255;51;0;1;;8;102;0;0;;0;0;51;;}"));
    assert_contains(test_messages(), "warning: these colours run from 0 to 255");
    assert_color(scene->materials[0].diffuse, 1, 0.2, 0, 1);
    assert_color(scene->materials[0].specular, 0.4, 0, 0, 1);
    assert_color(scene->materials[0].emissive, 0, 0, 0.2, 1);

    scene = try_load(text_file(TINTED("3;0;255;0;0;51;;,1;0;5;0;255;;,2;0;0;0;255;;")));
    assert_color(scene->meshes[0].colors[0], 1, 0, 0, 0.2);

    scene = try_load(text_file("Material a {2.0;1.5;0.0;1.0;;8.0;0.0;0.0;0.0;;50.0;0.0;0.0;;}"));
    assert_string_equal(test_messages(), "");
    assert_color(scene->materials[0].emissive, 50, 0, 0, 1);
}

TEST(negative_times_move_all_the_tracks_of_their_set_alike)
{
    const xm_scene *scene =
        try_load(text_file("AnimationSet {Animation {{a} AnimationKey {2;1;-40;3;1.0,2.0,3.0;;;}}"
                           "Animation {{b}" MOVE "}}" TRACK("{a}" MOVE)));
    assert_int_equal(scene->animations[0].tracks[0].channels[0].times[0], 0);
    assert_int_equal(scene->animations[0].tracks[1].channels[0].times[0], 40);
    assert_int_equal(scene->animations[1].tracks[0].channels[0].times[0], 0);
}

TEST(a_file_with_no_object_and_a_progressive_mesh_are_named)
{
    try_load(text_file("template T {" GUID "DWORD a;}"));
    assert_contains(test_messages(), "warning: the file ends before its first object");
    const xm_scene *scene =
        try_load(text_file("template PMInfo {" GUID "DWORD a;}" MESH("PMInfo {7;}")));
    assert_contains(test_messages(), "note: this is a progressive mesh (PMInfo)");
    assert_contains(x_text_of(scene), "PMInfo {");
}

TEST(an_infinity_is_found_anywhere_in_a_long_binary_list)
{
    const xm_scene *scene = scene_of_noise(20);
    for (size_t vertex = 0; vertex < 20; vertex++) {
        const written file = write_x(scene, XM_FORMAT_BINARY, 1);
        char *bytes = owned(array_copy(file.bytes, file.size, 1)), *at = bytes;
        const char *position = (const char *)&scene->meshes->positions[vertex];
        while (memcmp(at, position, sizeof(xm_vec3)) != 0)
            at++;
        memcpy(at, &(float){INFINITY}, sizeof(float));
        assert_near(try_load((written){bytes, file.size})->meshes->positions[vertex].x, 0, 0);
        assert_contains(test_messages(), "not a finite number");
    }
}

TEST(far_vertices_are_shifted_before_they_are_rounded)
{
    try_load(text_file(FAR_MESH));
    assert_contains(test_messages(), "--center shifts it");

    const xm_scene *scene = centered(FAR_MESH);
    assert_string_equal(test_messages(), "");
    assert_near(measure(scene).area, 0.02, 1e-7);
    assert_near(scene->origin[1] + scene->meshes[0].positions[2].y, 5400000.2, 1e-6);

    scene = centered("Frame {" TURNED FAR_MESH "}");
    assert_near(scene->origin[0] + measure(scene).min.x, -5400000.2, 1e-6);

    const written wide =
        binary_file(8, "Mesh { i3 f5400000,0,0,5400000.2,0,0,5400000,0.2,0 i1,3,0,1,2 }");
    assert_near(measure(load_with(wide, (xm_load_options){.center = true})).area, 0.02, 1e-7);
}

TEST(far_frames_are_shifted_before_they_are_rounded)
{
    try_load(text_file(FAR_FRAMES));
    assert_contains(test_messages(), "--center shifts it");

    const xm_scene *scene = centered(FAR_FRAMES);
    assert_string_equal(test_messages(), "");
    assert_near(scene->frames[1].matrix.m[13] - scene->frames[0].matrix.m[13], 0.1, 1e-6);
    assert_near(scene->origin[1] + scene->frames[1].matrix.m[13], 5400000.23, 1e-6);

    scene = centered("Frame {" TURNED FAR_FRAMES "}");
    assert_near(scene->origin[0] + measure(scene).max.x, -5400000.13, 1e-6);
}

TEST(what_cannot_be_shifted_as_one_says_so)
{
    static const char *const bodies[] = {
        "Frame {" TURNED FAR_MESH "}" FAR_MESH,
        "Frame f {" FAR_MESH "}" TRACK("{f}" MOVE),
        FAR_FRAMES TRACK("{a}" MOVE),
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        assert_near(centered(bodies[i])->origin[1], 0, 0);
        assert_contains(test_messages(), "--center cannot shift");
    }
}

TEST(a_far_model_whose_shape_survives_gets_no_warning)
{
    static const char *const bodies[] = {
        "Mesh {3;5400000.0;0.0;0.0;,5400000.5;0.0;0.0;,5400000.0;0.5;0.0;;" FACE "}",
        "Frame a {" PLACED("500000.13", "5400000.13") MESH("") MESH("") "}",
        FAR_FRAMES MESH(""),
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        try_load(text_file(bodies[i]));
        assert_string_equal(test_messages(), "");
    }
}

TEST(far_frames_with_no_mesh_stay_where_they_are)
{
    const xm_scene *scene = centered("Frame a {" PLACED("500000.13", "5400000.13") "}");
    assert_near(scene->origin[1], 0, 0);
    assert_near(scene->frames[0].matrix.m[13], 5400000, 0);
}

TEST(baking_a_far_frame_into_an_obj_gets_a_warning)
{
    const xm_scene *scene = try_load(text_file("Frame {" PLACED(
        "0.0", "5400000.0") "Mesh {3;0.0;0.0;0.0;,0.0;0.2;0.0;,0.2;0.0;0.0;;" FACE "}}"));
    assert_true(xm_save(scene, scratch("a.obj"), NULL, test_report()));
    assert_contains(test_messages(), "--center shifts it");

    scene = try_load(text_file("Frame {" PLACED("0.0", "54.0") MESH("") "}"));
    assert_true(xm_save(scene, scratch("a.obj"), NULL, test_report()));
    assert_string_equal(test_messages(), "");
}

TEST(each_thing_that_only_the_text_holds_is_a_loss)
{
    static const char *const cases[][2] = {
        {"Mesh {" SQUARE "1;4;0,1,2,3;;}", "this polygon is cut into triangles"},
        {"// by hand\n" MESH(""), "this comment is not kept"},
        {MESH("# by hand\n"), "this comment is not kept"},
        {"template T { // by hand\n" GUID "DWORD a;} T {1;}", "this comment is not kept"},
        {"Mesh {3;0.12345678912;0;0;,0;1;0;,1;0;0;;" FACE "}", "more digits than a 32-bit float"},
        {"T {1.2345678912e-3;}", "more digits than a 32-bit float"},
        {MESH("") "Frame {{m}}", "becomes a copy"},
        {"Mesh {" SQUARE TWO_FACES "MeshNormals {2;0;0;1;,0;1;0;;2;3;0,0,0;,3;1,1,1;;}}",
         "normals"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        try_load(text_file(cases[i][0]));
        assert_int_equal(test_report()->losses, 0);
        load_with(text_file(cases[i][0]), (xm_load_options){.lossless = true});
        assert_contains(test_messages(), cases[i][1]);
        assert_int_equal(test_report()->losses, 1);
    }
}

TEST(loose_vertices_padded_digits_and_our_own_files_are_no_loss)
{
    const xm_load_options lossless = {.lossless = true};
    const xm_scene *scene = load_with(
        text_file("Mesh {4;0.100000;0.10000000149;1e-05;,0;1;0;,1;0;0;,7;7;7;;" FACE TEXTURED(
            "#a//b") "}"),
        lossless);
    assert_int_equal(test_report()->losses, 0);
    assert_contains(x_text_of(scene), "7.0;7.0;7.0;;");
    for (xm_format format = XM_FORMAT_TEXT; format <= XM_FORMAT_BZIP; format++) {
        load_with(write_x(scene_of_noise(500), format, 1), lossless);
        assert_int_equal(test_report()->losses, 0);
    }
}

static bool try_centering(void *context, xm_report *report)
{
    const written *file = context;
    const xm_load_options options = {.center = true, .lossless = true};
    xm_scene *scene = xm_load_memory(file->bytes, file->size, NULL, &options, report);
    const bool ok = scene != NULL;
    assert_true(!ok || scene->origin[1] > 5e6);
    xm_free(scene);
    return ok;
}

TEST(the_slow_routes_survive_any_failed_allocation)
{
    written file =
        text_file("Mesh {" FAR_CORNERS FACE "MeshTextureCoords {9;0.0;0.0;,0.0;1.0;,1.0;0.0;;}}");
    fail_each_allocation(try_centering, &file);
    file = text_file(FAR_FRAMES);
    fail_each_allocation(try_centering, &file);
}

RUN_CASES(CASE(a_count_that_is_too_high_costs_nothing_that_is_there),
          CASE(values_that_fit_no_count_cost_only_their_part),
          CASE(decimal_commas_are_named_in_any_part),
          CASE(only_whole_colours_far_above_1_are_taken_for_bytes),
          CASE(negative_times_move_all_the_tracks_of_their_set_alike),
          CASE(a_file_with_no_object_and_a_progressive_mesh_are_named),
          CASE(an_infinity_is_found_anywhere_in_a_long_binary_list),
          CASE(far_vertices_are_shifted_before_they_are_rounded),
          CASE(far_frames_are_shifted_before_they_are_rounded),
          CASE(what_cannot_be_shifted_as_one_says_so),
          CASE(a_far_model_whose_shape_survives_gets_no_warning),
          CASE(far_frames_with_no_mesh_stay_where_they_are),
          CASE(baking_a_far_frame_into_an_obj_gets_a_warning),
          CASE(each_thing_that_only_the_text_holds_is_a_loss),
          CASE(loose_vertices_padded_digits_and_our_own_files_are_no_loss),
          CASE(the_slow_routes_survive_any_failed_allocation))
