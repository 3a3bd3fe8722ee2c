/* Every option that edits a model or lays out its clips, from the command line to the files. */
#include "base/text.h"
#include "cli/user.h"
#include "passes/edit/figure.h"

#define REST "0 0 0 to 6 5 0"
#define WAVED "-3 0 0 to 6 2 0"

/* The Japanese for "walk" and "table". In Shift-JIS the second ends in a backslash's byte. */
#define WALK_UTF8 "\xE6\xAD\xA9"
#define WALK_SJIS "\x95\xE0"
#define TABLE_UTF8 "\xE8\xA1\xA8"
#define TABLE_SJIS "\x95\x5C"

static const xm_scene *load(const char *name)
{
    return owned_scene(xm_load(scratch(name), NULL, NULL));
}

static const xm_scene *edit_file(const char *input, const char *options, const char *message)
{
    expect(0, owned(text_format("convert %s -o out.x %s", input, options)), message);
    return load("out.x");
}

static const xm_scene *edit(const char *options, const char *message)
{
    put_text("hero.x", figure_text);
    return edit_file("hero.x", options, message);
}

TEST(an_added_model_finds_its_texture_from_the_output)
{
    put_model("props/sign", "sign.png");
    put_text("props/sign.png", "picture");
    const xm_scene *scene = edit("--add props/sign.obj --add hero.x", "numbered 10 names");
    assert_int_equal(measures_of(scene).triangles, 7);
    assert_string_equal(names_of(scene, XM_KIND_ANIMATION), "Wave Jump Wave_2 Jump_2");
    assert_contains(text_of("out.x"), "\"props/sign.png\"");
}

TEST(clips_go_to_files_and_come_back_from_their_folder)
{
    assert_int_equal(edit("--layout files", "out_Wave.x")->animation_count, 0);
    assert_string_equal(files_in(""), "hero.x out.x out_Jump.x out_Wave.x");
    assert_int_equal(load("out_Wave.x")->mesh_count, 0);
    put_text("parts/wave.x", text_of("out_Wave.x"));
    put_text("parts/still.x", text_of("out.x"));
    const xm_scene *scene =
        edit_file("parts/still.x", "--animations parts", "added 1 clip; 1 of 1 tracks matched");
    assert_string_equal(names_of(scene, XM_KIND_ANIMATION), "wave");
    assert_string_equal(box_at(scene, "wave", 2), WAVED);
}

TEST(a_second_run_does_not_take_its_own_outputs_for_clips)
{
    put_text("hero.x", figure_text);
    for (int run = 0; run < 2; run++) {
        expect(0, "convert hero.x -o out.x --animations . --layout files", "out_Jump.x");
        assert_string_equal(files_in(""), "hero.x out.x out_Jump.x out_Wave.x");
    }
}

TEST(a_changed_list_of_clips_makes_the_output_stale)
{
    const char *command = "convert hero.x -o out.x -u --clips list.txt";
    put_text("hero.x", figure_text);
    put_text("list.txt", "up 0 10\n");
    expect(0, command, "hero.x -> out.x");
    expect(0, command, "up to date");
    put_text("list.txt", "raise 0 20\n");
    expect(0, command, "hero.x -> out.x");
    assert_string_equal(box_at(load("out.x"), "raise", 2), WAVED);
}

TEST(a_timeline_is_cut_back_by_its_list)
{
    assert_int_equal(edit("--layout timeline --ticks 30", "'Jump' 61 to 91")->animation_count, 1);
    assert_string_equal(text_of("out.clips.txt"), "Wave 0 60\nJump 61 91\n");
    put_text("row.x", text_of("out.x"));
    const xm_scene *scene = edit_file("row.x", "--clips out.clips.txt --clip half=0:30", "out.x");
    assert_string_equal(names_of(scene, XM_KIND_ANIMATION), "Wave Jump half");
    assert_string_equal(box_at(scene, "Wave", 2), WAVED);
    assert_string_equal(box_at(scene, "Jump", 1), "0 0 0 to 6 8 0");
    edit("--clip half=0:10", "the clips replace 'Wave'; kept 1 other animation");
}

TEST(ticks_keep_the_speed_and_input_ticks_change_it)
{
    const xm_scene *scene = edit("--ticks 4800", "out.x");
    assert_int_equal(scene->ticks_per_second, 4800);
    assert_near(xm_animation_seconds(clip_of(scene, "Wave")), 2, 0);
    assert_near(xm_animation_seconds(clip_of(edit("--input-ticks 40", "out.x"), "Wave")), 0.5, 0);

    expect(0, "convert hero.x -o hero.glb", "hero.glb");
    scene = edit_file("hero.glb", "--animations hero.x --input-ticks 40", "2 clips");
    assert_near(xm_animation_seconds(clip_of(scene, "Wave")), 2, 0);
    assert_near(xm_animation_seconds(clip_of(scene, "Wave_2")), 0.5, 0);
}

TEST(edits_apply_in_their_own_order)
{
    const xm_scene *scene = edit("--rename animation:W*=hello_* --rename frame:*=b_* --drop "
                                 "mesh:Crate --keep animation:Wave --drop uvs",
                                 "out.x");
    assert_string_equal(names_of(scene, XM_KIND_ANIMATION), "hello_ave");
    assert_string_equal(names_of(scene, XM_KIND_MESH), "Body");
    assert_string_equal(scene->meshes->bones->name, "b_Hips");
    assert_null(scene->meshes->uvs);
    assert_string_equal(box_at(scene, "hello_ave", 2), "-3 0 0 to 1 2 0");
    edit("--drop frame:hand", "no frame matches 'hand'; did you mean 'Hand'? [no-match]");
}

TEST(a_pose_is_chosen_by_name_or_number)
{
    static const char *const cases[][2] = {{"--pose", REST},
                                           {"--pose=Wave:2", WAVED},
                                           {"--pose=:2", WAVED},
                                           {"--pose=2:9", "0 0 0 to 6 8 0"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const xm_scene *scene = edit(cases[i][0], "out.x");
        assert_int_equal(scene->animation_count, 0);
        assert_string_equal(box_at(scene, NULL, 0), cases[i][1]);
    }
    expect(1, "convert hero.x -o out.x --pose=Wav:1", "did you mean 'Wave'?");
}

TEST(placing_moves_the_animation_too)
{
    const xm_scene *scene = edit("--translate 0,1,0 --ground --fit 10 --rotate 0,90,0", "out.x");
    assert_string_equal(box_at(scene, NULL, 0), "0 1 -6 to 0 11 6");
    assert_string_equal(box_at(scene, "Wave", 2), "0 1 -6 to 0 5 12");
}

TEST(weights_and_bones_are_limited)
{
    const xm_scene *scene = edit("--drop mesh:Crate --max-weights 1", "more than 1");
    assert_int_equal(scene->meshes->bones[1].weight_count, 1);
    assert_string_equal(box_at(scene, "Wave", 2), "-3 0 0 to 1 2 0");
    expect(1, "convert hero.x -o out.x --max-bones 2", "one triangle has 3");
}

TEST(only_marked_materials_get_back_faces)
{
    put_text("leaf.gltf",
             "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
             "\"nodes\":[{\"mesh\":0}],\"materials\":[{\"doubleSided\":true},{}],"
             "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0},"
             "{\"attributes\":{\"POSITION\":0},\"material\":1}]}],"
             "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,"
             "\"type\":\"VEC3\"}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
             "\"buffers\":[{\"byteLength\":36,\"uri\":\"data:application/octet-stream;base64,"
             "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}");
    const xm_measures size = measures_of(edit_file("leaf.gltf", "--double-sided", "out.x"));
    assert_int_equal(size.triangles, 3);
    assert_near(size.normals_agree, 1, 0);
}

TEST(names_are_typed_in_utf8_whatever_the_model_holds)
{
    put_text("jp.x", "xof 0303txt 0032\nFrame A { Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;;\n"
                     "MeshMaterialList { 1; 1; 0; Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;;\n"
                     "TextureFilename { \"" TABLE_SJIS ".bmp\"; } } } } }\n"
                     "AnimationSet " WALK_SJIS " { Animation { { A }\n"
                     "AnimationKey { 2; 2; 0;3;0,0,0;;, 30;3;0,3,0;;; } } }\n");
    const xm_scene *scene = edit_file("jp.x",
                                      "--charset Shift-JIS --pose=" WALK_UTF8
                                      ":1 --rename texture:" TABLE_UTF8 ".*=" WALK_UTF8 ".*",
                                      "out.x");
    assert_string_equal(box_at(scene, NULL, 0), "0 3 0 to 1 4 0");
    assert_string_equal(scene->materials->texture, WALK_SJIS ".bmp");

    put_text("list.txt", TABLE_SJIS " 0 10\r\n");
    expect(0,
           "convert jp.x -o out.glb --charset Shift-JIS --clips list.txt --clip " WALK_UTF8 "=5:30",
           "out.glb");
    assert_string_equal(names_of(load("out.glb"), XM_KIND_ANIMATION), TABLE_UTF8 " " WALK_UTF8);
}

TEST(a_bad_value_says_what_is_wanted)
{
    static const char *const cases[][2] = {
        {"--clip walk", "NAME=FIRST:LAST"},
        {"--clip walk=0.5:3", "in whole ticks"},
        {"--clip walk=0:4294967296", "in whole ticks"},
        {"--clip walk=9:3", "ends before it starts"},
        {"--keep mesh", "KIND:PATTERN"},
        {"--keep uvs:*", "unknown kind 'uvs'"},
        {"--drop mesh:", "leave out the colon"},
        {"--rename frame:a", "KIND:OLD=NEW"},
        {"--rename frame:a=*", "more stars"},
        {"--pose=Wave:0,5", "such as walk:0.5"},
        {"--add -", "name a file"},
        {"--fit 0", "--fit"},
    };
    put_text("hero.x", figure_text);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect(2, owned(text_format("convert hero.x -o out.x %s", cases[i][0])), cases[i][1]);
    expect(1, "convert hero.x -o out.x --animations gone.x", "gone.x: error: cannot open");
    assert_string_equal(files_in(""), "hero.x");
}

RUN_CASES(CASE(an_added_model_finds_its_texture_from_the_output),
          CASE(clips_go_to_files_and_come_back_from_their_folder),
          CASE(a_second_run_does_not_take_its_own_outputs_for_clips),
          CASE(a_changed_list_of_clips_makes_the_output_stale),
          CASE(a_timeline_is_cut_back_by_its_list),
          CASE(ticks_keep_the_speed_and_input_ticks_change_it),
          CASE(edits_apply_in_their_own_order), CASE(a_pose_is_chosen_by_name_or_number),
          CASE(placing_moves_the_animation_too), CASE(weights_and_bones_are_limited),
          CASE(only_marked_materials_get_back_faces),
          CASE(names_are_typed_in_utf8_whatever_the_model_holds),
          CASE(a_bad_value_says_what_is_wanted))
