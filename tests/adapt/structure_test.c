/* Frames, meshes, names and further objects, fitted to an engine. */
#include "adapt/adapting.h"
#include "base/text.h"

#define FORTY "abcdefghijabcdefghijabcdefghijabcdefghij"

static float left_edge(const xm_scene *scene)
{
    xm_measures measures;
    assert_true(xm_measure(scene, &measures, NULL));
    return measures.min.x;
}

TEST(no_engine_changes_nothing_and_an_unknown_one_is_an_error)
{
    xm_scene *scene = load_sample(MESH("") "Thing {1;}");
    assert_true(xm_adapt_structure(scene, NULL, NULL));
    assert_true(xm_adapt_structure(scene, &(xm_adapt_options){0}, NULL));
    assert_int_equal(scene->objects.count, 1);
    assert_false(
        xm_adapt_motion(scene, &(xm_adapt_options){.loader = (xm_loader)99}, test_report()));
    assert_contains(test_messages(), "unknown loader");
}

TEST(matrices_are_baked_only_where_they_would_be_lost)
{
    const char *one = "Frame f {" SHIFT("3") MESH("") "}";
    const char *two = "Frame f {" SHIFT("3") "Frame g {" MESH("") "} Frame h {" MESH("") "}}";
    assert_near(adapted(one, OSG)->meshes[0].positions[0].x, 3, 0);
    assert_near(adapted(one, OPENBVE)->meshes[0].positions[0].x, 0, 0);
    assert_near(adapted(two, OPENBVE)->meshes[1].positions[0].x, 3, 0);
    assert_contains(test_messages(), "baked the frames into the meshes");
    assert_int_equal(adapted(two, D3DX)->frame_count, 3);

    const char *equal = "Frame f {" SHIFT("3") "Frame g {" SHIFT("3") MESH("") "}}";
    assert_contains(check_saved(load_sample(equal), XM_LOADER_PANDA3D), "Panda3D skips its matrix");
    assert_near(adapted(equal, PANDA3D)->meshes[0].positions[0].x, 6, 0);
    assert_int_equal(adapted(two, PANDA3D)->frame_count, 3);
    assert_int_equal(adapted(joined(equal, TRACK("{g}" MOVE)), PANDA3D)->frame_count, 2);
}

TEST(panda3d_gets_a_frame_for_meshes_beside_frames)
{
    assert_int_equal(adapted(MESH(""), PANDA3D)->frame_count, 0);
    const xm_scene *scene = adapted("Frame f {" SHIFT("3") "}" MESH("") MESH(""), PANDA3D);
    assert_int_equal(scene->frame_count, 2);
    assert_int_equal(scene->meshes[1].frame, 1);
    assert_near(left_edge(scene), 0, 0);
}

TEST(a_deep_tree_is_raised_with_every_frame_in_its_place)
{
    const char *deep = repeated("", "Frame f@ {" SHIFT("1"), 100, repeated(MESH(""), "}", 100, ""));
    const xm_scene *scene = adapted(deep, D3DX);
    assert_int_equal(scene->frame_count, 100);
    assert_near(left_edge(scene), 100, 0);
    assert_lacks(check_saved(scene, XM_LOADER_D3DX), "error");

    scene =
        adapt_large(joined(deep, TRACK("{f92}" MOVE "} Animation {{f93}" MOVE)), XM_LOADER_D3DX);
    assert_near(left_edge(scene), 100, 0);
    assert_lacks(check_saved(scene, XM_LOADER_D3DX), "error");

    const char *tracks = repeated("AnimationSet {", "Animation {{f@}" MOVE "}", 100, "}");
    adapt_large(joined(deep, tracks), XM_LOADER_D3DX);
    assert_contains(test_messages(), "warning: D3DX takes only 94 frames within each other");
}

TEST(a_crowd_is_merged_for_wine_unless_it_is_a_rig)
{
    const char *crowd = repeated("Frame f {", "Frame {" MESH("") "}", 201, "}");
    assert_int_equal(adapt_large(crowd, XM_LOADER_WINE)->mesh_count, 1);
    assert_int_equal(adapt_large(joined(crowd, TRACK("{f}" MOVE)), XM_LOADER_WINE)->mesh_count,
                     201);
    assert_contains(test_messages(), "warning: Wine's D3DX has no room for so many objects");
}

TEST(blitz3d_gets_a_material_for_each_65535_vertices)
{
    xm_scene *grid = owned_scene(
        xm_shape(&(xm_shape_options){.kind = XM_SHAPE_TORUS, .segments = {260, 260}}, NULL));
    assert_true(xm_split(grid, NULL, NULL));
    const xm_check_options blitz3d = {.loader = XM_LOADER_BLITZ3D};
    assert_false(xm_check(grid, &blitz3d, test_report()));
    assert_contains(test_messages(), "Blitz3D joins all faces of this look in one surface");
    adapt_with(grid, (xm_adapt_options){.loader = XM_LOADER_BLITZ3D, .keep_limits = true});
    assert_true(xm_check(grid, &blitz3d, NULL));
    assert_true(grid->material_count > 1);
    assert_true(grid->materials[1].diffuse.a > grid->materials[0].diffuse.a);
    assert_near(grid->materials[1].diffuse.a, 1, 1e-4);
    assert_lacks(check_saved(grid, XM_LOADER_BLITZ3D), "error");
}

TEST(assimp_gets_materials_that_no_two_meshes_share)
{
    const xm_scene *scene =
        adapted("Material a {" RED "} Material b {" BLUE "}" MESH(PAINTED("{b}"))
                    MESH(PAINTED("{a}")) MESH(PAINTED("{b}")),
                ASSIMP);
    const xm_material *copy = &scene->materials[scene->meshes[2].materials[0]];
    assert_int_not_equal(scene->meshes[2].materials[0], scene->meshes[0].materials[0]);
    assert_string_not_equal(copy->name, "b");
    assert_near(copy->diffuse.b, 1, 0);
}

TEST(a_file_with_no_mesh_is_pointed_out)
{
    adapted("Frame f {}" TRACK("{f}" MOVE), ZOMBOID);
    assert_contains(test_messages(), "warning: Project Zomboid refuses a file with no mesh");
}

TEST(long_names_are_shortened_with_all_that_refers_to_them)
{
    const xm_scene *scene =
        adapted("Frame " FORTY "1 {} Frame " FORTY "2 {}" MESH(BONE(FORTY "2", "3;0,1,2;1,1,1;"))
                    TRACK("{" FORTY "2}" MOVE),
                WINE);
    assert_contains(test_messages(), "warning: shortened 2 names to the 39 bytes");
    assert_in_range(strlen(scene->frames[1].name), 30, 39);
    assert_string_not_equal(scene->frames[0].name, scene->frames[1].name);
    assert_string_equal(scene->meshes[0].bones[0].name, scene->frames[1].name);
    assert_string_equal(scene->animations[0].tracks[0].frame_name, scene->frames[1].name);
}

TEST(frames_are_numbered_where_an_engine_would_confuse_them)
{
    const char *twins = "Frame f {" MESH("") "} Frame f {}";
    assert_string_equal(adapted(twins, D3DX)->frames[1].name, "f");
    assert_string_not_equal(adapted(twins, IRRLICHT)->frames[1].name, "f");
    const xm_scene *scene = adapted(joined(twins, TRACK("{f}" MOVE)), D3DX);
    assert_string_not_equal(scene->frames[1].name, "f");
    assert_int_equal(scene->animations[0].tracks[0].frame, 0);
}

TEST(objects_that_an_engine_refuses_are_left_out)
{
    const char *sample =
        "template Note {" GUID "DWORD a;} Note {1;} Thing t {2;} Frame f {{t}" MESH(
            "DeclData {1;2;0;6;0;;9;0,0,0,0,0,0,0,0,0;}" PAINTED(
                "Material {" RED "EffectInstance {\"a.fx\";}}")) "}";
    assert_contains(x_text_of(adapted(sample, D3DX)), "Thing");

    const char *declared = x_text_of(adapted(sample, PANDA3D));
    assert_contains(test_messages(), "with no template, which Panda3D refuses");
    assert_lacks(declared, "Thing");
    assert_contains(declared, "Note {");
    assert_contains(declared, "a.fx");

    const char *plain = x_text_of(adapted(sample, OPENBVE));
    assert_contains(test_messages(), "left out tangents");
    assert_lacks(plain, "Note");
    assert_lacks(plain, "Effect");
    assert_lacks(plain, "DeclData");
}

TEST(a_template_that_names_a_later_type_is_opened)
{
    const char *sample =
        "template A {" GUID "DWORD a; [Material]} template B {" GUID "DWORD a; [A]}"
        "template C {" GUID "DWORD a; [C]}" MESH("") "B {1;} C {1;}";
    const xm_template *templates = adapted(sample, D3DX)->templates;
    assert_true(!templates[0].open && !templates[1].open && templates[2].open);
    assert_false(adapted(sample, PANDA3D)->templates[2].open);
}

TEST(a_name_is_never_cut_within_a_character)
{
    xm_scene *scene = load_sample("Frame f {" MESH("") "}");
    assert_true(text_assign(&scene->frames[0].name, repeated("", "腕", 30, "")));
    assert_string_equal(
        adapt_with(scene, (xm_adapt_options){.loader = XM_LOADER_WINE})->frames[0].name,
        repeated("", "腕", 10, ""));
}

TEST(layers_that_an_engine_refuses_are_a_warning)
{
    const char *sample = MESH(PAINTED("Material {" RED "XmeshTerrainLayers {1.0;1;\"a.png\";}}"));
    assert_int_equal(load_sample(sample)->materials[0].layer_count, 1);
    assert_int_equal(adapted(sample, OSG)->materials[0].layer_count, 0);
    assert_contains(test_messages(), "warning: left out the terrain's layers");
}

TEST(a_deep_tree_of_another_format_is_found_too)
{
    xm_scene *scene = load_sample(repeated("", "Frame {", 95, repeated(MESH(""), "}", 95, "")));
    scene->format = XM_FORMAT_OBJ;
    assert_false(xm_check(scene, &(xm_check_options){.loader = XM_LOADER_D3DX}, test_report()));
    assert_contains(test_messages(), "D3DX takes only 94 frames");
}

RUN_CASES(CASE(a_template_that_names_a_later_type_is_opened),
          CASE(no_engine_changes_nothing_and_an_unknown_one_is_an_error),
          CASE(matrices_are_baked_only_where_they_would_be_lost),
          CASE(panda3d_gets_a_frame_for_meshes_beside_frames),
          CASE(a_deep_tree_is_raised_with_every_frame_in_its_place),
          CASE(a_crowd_is_merged_for_wine_unless_it_is_a_rig),
          CASE(blitz3d_gets_a_material_for_each_65535_vertices),
          CASE(assimp_gets_materials_that_no_two_meshes_share),
          CASE(a_file_with_no_mesh_is_pointed_out),
          CASE(long_names_are_shortened_with_all_that_refers_to_them),
          CASE(frames_are_numbered_where_an_engine_would_confuse_them),
          CASE(objects_that_an_engine_refuses_are_left_out),
          CASE(a_name_is_never_cut_within_a_character),
          CASE(layers_that_an_engine_refuses_are_a_warning),
          CASE(a_deep_tree_of_another_format_is_found_too))
