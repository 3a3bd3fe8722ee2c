/* Where objects go in a .X file, and Wine's limits. The conformance test loads such files in Wine.
 */
#include "base/text.h"
#include "formats/x/write/scenes.h"

/* Counts braces, apart from the writer's own bookkeeping. The text has no templates. */
static void assert_fits_wine(const char *text)
{
    size_t children[8] = {0}, depth = 0, objects = 0, string_bytes = 0;
    for (const char *c = text; *c; c++) {
        if (*c == '"') {
            const size_t length = strcspn(c + 1, "\"");
            string_bytes += length + 1;
            c += length + 1;
        } else if (*c == '{') {
            assert_true(++children[depth] <= (depth == 0 ? 500U : 200U));
            assert_true(++objects <= 2000 && ++depth < COUNT_OF(children));
            children[depth] = 0;
        } else if (*c == '}' && --depth == 0) {
            assert_true(string_bytes <= 10000);
            objects = string_bytes = 0;
        }
    }
    assert_lacks(test_messages(), "Wine");
}

TEST(a_few_hundred_objects_stay_at_the_top_level)
{
    const char *text = x_text_of(scene_of_parts(450));
    assert_int_equal(occurrences(text, "\nFrame "), 450);
    assert_fits_wine(text);
}

TEST(thousands_of_objects_and_materials_are_nested_to_fit_wine)
{
    const size_t counts[] = {500, 501, 5000};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        xm_scene *scene = scene_of_parts(counts[i]);
        for (size_t j = 0; j < counts[i]; j++)
            scene->materials[j].texture = "textures/a name that is long enough for the strings to "
                                          "be the first limit that is met.png";
        const char *text = x_text_of(scene);
        assert_int_equal(occurrences(text, " Mesh "), counts[i]);
        assert_int_equal(occurrences(text, "TextureFilename"), counts[i]);
        assert_fits_wine(text);
    }
}

TEST(a_generated_frame_with_many_children_goes_on_in_others_with_its_matrix)
{
    xm_scene *scene = scene_of_parts(700);
    scene->frames[0].name = "terrain";
    scene->frames[0].matrix.m[13] = 7.5F;
    for (size_t i = 1; i < scene->frame_count; i++)
        scene->frames[i].parent = 0;
    const char *text = x_text_of(scene);
    assert_contains(text, "\nFrame terrain {");
    assert_contains(text, "\nFrame terrain_4 {");
    assert_int_equal(occurrences(text, "0.0,7.5,0.0,1.0;;"), 4);
    assert_int_equal(occurrences(text, " Mesh "), 700);
    assert_fits_wine(text);
}

TEST(an_x_file_s_tree_stays_as_it_is_with_a_note)
{
    xm_scene *scene = scene_of_parts(600);
    scene->format = XM_FORMAT_TEXT;
    assert_int_equal(occurrences(x_text_of(scene), "\nFrame part {"), 600);
    assert_contains(test_messages(), "note: Wine's D3DX will load only the first 500 of");
}

TEST(a_mesh_with_too_many_materials_for_wine_gets_a_note)
{
    xm_scene *scene = scene_of_parts(201);
    scene->frame_count = scene->mesh_count = 1;
    scene->meshes->material_count = 200;
    assert_fits_wine(x_text_of(scene));
    scene->meshes->material_count = 201;
    x_text_of(scene);
    assert_contains(test_messages(), "one mesh has 201 materials, and it takes 200; --split");
}

TEST(a_name_too_long_for_wine_stays_with_a_note)
{
    xm_scene *scene = scene_of_parts(1);
    scene->format = XM_FORMAT_TEXT;
    scene->frames->name = owned(text_format("a%038d", 0));
    assert_fits_wine(x_text_of(scene));
    scene->frames->name = owned(text_format("a%039d", 0));
    assert_contains(x_text_of(scene), scene->frames->name);
    assert_contains(test_messages(), "one name has 40 bytes, and it has room for 39");
}

TEST(materials_move_to_the_top_when_their_strings_would_crowd_wine)
{
    xm_scene *scene = scene_of_parts(150);
    for (size_t i = 0; i < scene->material_count; i++) {
        scene->materials[i].name = owned(text_format("m%zu", i));
        scene->materials[i].texture = owned(text_format("%080zu.png", i));
        scene->frames[i].parent = i > 0 ? 0 : XM_NONE;
    }
    scene->format = XM_FORMAT_TEXT;
    assert_fits_wine(x_text_of(scene));

    scene->format = XM_FORMAT_OBJ;
    scene->frame_count = scene->mesh_count = 1;
    scene->meshes->material_count = scene->material_count;
    assert_fits_wine(x_text_of(scene));
}

TEST(an_unused_material_is_kept_from_an_x_file_only)
{
    xm_scene *scene = scene_of_parts(2);
    scene->mesh_count = 1;
    scene->materials[1].name = "spare";
    assert_lacks(x_text_of(scene), "spare");
    scene->format = XM_FORMAT_TEXT;
    assert_contains(x_text_of(scene), "\nMaterial spare {");
    scene->materials[1].name = NULL;
    scene->frames[1].name = "unused_1";
    assert_contains(x_text_of(scene), "\nMaterial unused_2 {");
}

TEST(an_empty_mesh_is_left_out_with_a_warning)
{
    xm_scene *scene = scene_of_parts(2);
    scene->meshes[1] = (xm_mesh){.name = "hollow", .frame = 1};
    assert_lacks(x_text_of(scene), "hollow");
    assert_contains(test_messages(), "warning: left out 1 mesh with no faces");
    assert_int_equal(test_report()->losses, 1);

    scene->meshes[0].triangle_count = scene->frame_count = 0;
    scene->meshes[0].frame = scene->meshes[1].frame = XM_NONE;
    const xm_scene *back = load_text(x_text_of(scene));
    assert_true(back->mesh_count == 0 && back->frame_count == 1);
    assert_contains(test_messages(), "as no mesh is left, only a loader of frame hierarchies");
}

static xm_scene *chain_of_frames(uint32_t count)
{
    xm_scene *scene = scene_of_parts(count);
    for (uint32_t i = 1; i < count; i++)
        scene->frames[i].parent = i - 1;
    scene->mesh_count = 1;
    scene->meshes->frame = count - 1;
    return scene;
}

/* The depths are those at which Microsoft's loader was seen to give up. */
TEST(a_tree_too_deep_for_d3dx_loses_its_identities_or_gets_a_warning)
{
    assert_int_equal(occurrences(x_text_of(chain_of_frames(96)), "FrameTransformMatrix"), 96);
    xm_scene *scene = chain_of_frames(97);
    assert_lacks(x_text_of(scene), "FrameTransformMatrix");
    assert_string_equal(test_messages(), "");
    for (size_t i = 0; i < scene->frame_count; i++)
        scene->frames[i].matrix.m[12] = 1;
    x_text_of(scene);
    assert_contains(test_messages(), "warning: D3DX will refuse this file: its frames are nested");
}

TEST(two_tracks_of_one_frame_stay_with_a_warning)
{
    xm_scene *scene = scene_of_everything();
    scene->animations->tracks =
        (xm_track[]){*scene->animations->tracks, *scene->animations->tracks};
    scene->animations->track_count = 2;
    assert_int_equal(load_text(x_text_of(scene))->animations->track_count, 2);
    assert_contains(test_messages(), "has two Animations of one frame; --for d3dx fixes it");
}

TEST(a_rate_is_left_unsaid_only_where_the_keys_imply_it)
{
    xm_scene *scene = scene_of_everything();
    scene->ticks_per_second = scene->animations->ticks_per_second = 0;
    assert_lacks(x_text_of(scene), "AnimTicksPerSecond");
    scene->animations->assumed_ticks_per_second = 77;
    assert_contains(x_text_of(scene), "AnimTicksPerSecond {\n 77;");
    scene->animations->assumed_ticks_per_second = 0;
    scene->format = XM_FORMAT_FBX;
    assert_contains(x_text_of(scene), "\nAnimTicksPerSecond {");
}

TEST(a_track_s_missing_frame_is_added)
{
    xm_scene *scene = scene_of_everything();
    scene->animations->tracks->frame = XM_NONE;
    scene->animations->tracks->frame_name = "tail";
    const char *text = strstr(x_text_of(scene), "\nFrame tail {");
    assert_contains(text, "{ tail }");
    assert_contains(test_messages(), "note: added 1 empty frame, such as 'tail'");
}

TEST(each_change_of_the_tick_rate_is_stated)
{
    xm_scene *scene = scene_of_everything();
    scene->animations = (xm_animation[]){
        {"a", 30, .track_count = 0}, {"b", 30, .track_count = 0}, {"c", 4800, .track_count = 0}};
    scene->animation_count = 3;
    assert_contains(x_text_of(scene), "AnimTicksPerSecond {\n 30;\n}\n\nAnimationSet a {\n}\n\n"
                                      "AnimationSet b {\n}\n\nAnimTicksPerSecond {\n 4800;\n}\n");
}

/* Anything quadratic would take minutes here, and recursion would run out of stack. */
TEST(a_hundred_thousand_equal_names_and_levels)
{
    enum { COUNT = 100000 };
    xm_scene *scene = scene_of_parts(COUNT);
    assert_contains(x_tokens_of(scene), "Material paint_100000 {");

    scene->format = XM_FORMAT_BINARY;
    for (uint32_t i = 1; i < COUNT; i++) {
        scene->frames[i].parent = i - 1;
        scene->frames[i].name =
            owned(text_format("a%c%c%c", 1 + i % 47, 1 + i / 47 % 47, 1 + i / 47 / 47));
    }
    scene->mesh_count = scene->material_count = 1;
    assert_contains(x_text_of(scene), "Frame a____90000 {");
}

TEST(a_hundred_thousand_faces_round_a_vertex_with_very_many_bones)
{
    enum { BONES = 50000 };
    xm_scene *scene = scene_of_noise(50000);
    xm_mesh *mesh = scene->meshes;
    for (size_t i = 0; i < mesh->triangle_count; i++)
        memcpy(mesh->indices + 3 * i, (uint32_t[]){0, 1, 2}, 3 * sizeof *mesh->indices);
    mesh->bones = OWNED_ARRAY(xm_bone, BONES);
    mesh->bone_count = BONES;
    xm_bone bone = {.frame = XM_NONE, .vertices = mesh->indices, .weights = (float[]){1}};
    for (size_t i = 0; i < BONES; i++, bone.weight_count = 1)
        mesh->bones[i] = bone;
    assert_contains(x_text_of(scene), "XSkinMeshHeader {\n   49999;\n   49999;\n   50000;");
}

RUN_CASES(CASE(a_few_hundred_objects_stay_at_the_top_level),
          CASE(thousands_of_objects_and_materials_are_nested_to_fit_wine),
          CASE(a_generated_frame_with_many_children_goes_on_in_others_with_its_matrix),
          CASE(an_x_file_s_tree_stays_as_it_is_with_a_note),
          CASE(a_mesh_with_too_many_materials_for_wine_gets_a_note),
          CASE(a_name_too_long_for_wine_stays_with_a_note),

          CASE(materials_move_to_the_top_when_their_strings_would_crowd_wine),

          CASE(an_unused_material_is_kept_from_an_x_file_only),
          CASE(an_empty_mesh_is_left_out_with_a_warning), CASE(a_track_s_missing_frame_is_added),
          CASE(a_tree_too_deep_for_d3dx_loses_its_identities_or_gets_a_warning),
          CASE(two_tracks_of_one_frame_stay_with_a_warning),
          CASE(a_rate_is_left_unsaid_only_where_the_keys_imply_it),
          CASE(each_change_of_the_tick_rate_is_stated),
          CASE(a_hundred_thousand_equal_names_and_levels),
          CASE(a_hundred_thousand_faces_round_a_vertex_with_very_many_bones))
