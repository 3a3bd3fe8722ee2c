/* What becomes of names and strings in a .X file. */
#include "base/text.h"
#include "formats/x/write/scenes.h"

static void assert_frame_becomes(xm_format source, char *given, const char *expected)
{
    xm_scene *scene = scene_of_parts(1);
    scene->format = source;
    scene->frames[0].name = given;
    assert_contains(x_text_of(scene), owned(text_format("\nFrame %s {\n", expected)));
}

TEST(an_obj_s_names_are_made_legal_with_only_a_note)
{
    assert_frame_becomes(XM_FORMAT_OBJ, "Cube.001", "Cube_001");
    assert_contains(test_messages(), "note: changed 1 name to suit .X loaders, such as 'Cube.001'");
    assert_frame_becomes(XM_FORMAT_OBJ, "1", "_1");
    assert_frame_becomes(XM_FORMAT_OBJ, "left-arm", "left_arm");
    assert_frame_becomes(XM_FORMAT_OBJ, "a { \"b\"; } //#", "a____b________");
    assert_frame_becomes(XM_FORMAT_OBJ, "Template", "Template_");
    assert_frame_becomes(XM_FORMAT_OBJ, "binary", "binary_");
    assert_frame_becomes(XM_FORMAT_OBJ, "W\xC3\xBCrfel", "W_rfel");
    assert_frame_becomes(XM_FORMAT_OBJ, "\x95\x5C\x83\x7D", "_95__83_");
    assert_frame_becomes(XM_FORMAT_OBJ, "", "frame");
    assert_frame_becomes(XM_FORMAT_OBJ, NULL, "frame");
    assert_frame_becomes(XM_FORMAT_OBJ, "a123456789b123456789c123456789d123456789",
                         "a123456789b123456789c123456789d12345678");
    assert_int_equal(test_report()->warnings, 0);
}

TEST(an_obj_s_names_are_made_unique_and_good_ones_choose_first)
{
    xm_scene *scene = scene_of_parts(4);
    scene->frames[0].name = "a.b";
    scene->frames[1].name = scene->frames[2].name = scene->materials[0].name = "a_b";
    scene->frames[3].name = "a_b_2";
    const char *text = x_text_of(scene);
    const char *const frames[] = {"Frame a_b_3 {", "Frame a_b {", "Frame a_b_4 {", "Frame a_b_2 {"};
    assert_contains(text, "Material a_b_5 {");
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        text = strstr(text, frames[i]);
        assert_non_null(text);
    }
}

TEST(long_names_stay_distinct_within_39_bytes)
{
    xm_scene *scene = scene_of_parts(2);
    scene->frames[0].name = "a123456789b123456789c123456789d123456789_left";
    scene->frames[1].name = "a123456789b123456789c123456789d123456789_right";
    const char *tokens = x_tokens_of(scene);
    assert_contains(tokens, "Frame a123456789b123456789c123456789d12345678 {");
    assert_contains(tokens, "Frame a123456789b123456789c123456789d_2 {");
}

TEST(an_x_file_s_names_stay_where_text_can_hold_them)
{
    char *const kept[] = {"Bip01-L_Hand", "_", "Frame"};
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        assert_frame_becomes(XM_FORMAT_BINARY, kept[i], kept[i]);

    xm_scene *scene = scene_of_parts(3);
    scene->format = XM_FORMAT_TEXT;
    scene->frames[2].name = NULL;
    const char *text = x_text_of(scene);
    assert_int_equal(occurrences(text, "Frame part {"), 2);
    assert_int_equal(occurrences(text, "Frame {"), 1);
    assert_string_equal(test_messages(), "");
}

static xm_scene *scene_with_bone(char *name)
{
    xm_scene *scene = scene_of_everything();
    scene->frames[1].name = scene->meshes->bones[0].name = name;
    scene->animations->tracks->frame_name = name;
    scene->objects.items->children.items->name = name;
    return scene;
}

TEST(a_name_that_text_cannot_hold_changes_everywhere_with_a_warning)
{
    xm_scene *scene = scene_with_bone("Bip01 L.Arm");
    scene->animations->name = "Bip01_L_Arm"; /* comes later in the file, and keeps its name */
    const char *text = x_text_of(scene);
    assert_contains(text, "AnimationSet Bip01_L_Arm {");
    assert_contains(text, "Frame Bip01_L_Arm_2 {");
    assert_contains(text, "\"Bip01_L_Arm_2\";");
    assert_int_equal(occurrences(text, "{ Bip01_L_Arm_2 }"), 2);
    assert_contains(test_messages(), "warning: changed 1 name that text .X cannot hold, such as "
                                     "'Bip01 L.Arm' to 'Bip01_L_Arm_2'");
    assert_frame_becomes(XM_FORMAT_BINARY, "\x98\x72", "_98r");
    assert_frame_becomes(XM_FORMAT_BINARY, "-1", "_-1");
    assert_frame_becomes(XM_FORMAT_BINARY, "float", "float_");
}

TEST(binary_keeps_any_name)
{
    const char *tokens = x_tokens_of(scene_with_bone("1 \"\x95\x5C}"));
    assert_int_equal(occurrences(tokens, "1 \"\x95\x5C}"), 4);
    assert_string_equal(test_messages(), "");
}

TEST(a_template_is_renamed_with_its_members_and_its_objects)
{
    xm_scene *scene = scene_of_everything();
    scene->templates->name = "My.Tag";
    scene->objects.items->type = "my.tag";
    scene->templates->members[1].name = "n.words";
    scene->templates->members[2].dimensions[0] = "N.Words";
    const char *text = x_text_of(scene);
    assert_contains(text, "template My_Tag {");
    assert_contains(text, " DWORD n_words;\n array STRING words[n_words];");
    assert_contains(text, "\nMy_Tag tag {");
}

TEST(a_bone_with_no_frame_keeps_its_string_and_gains_no_frame)
{
    xm_scene *scene = scene_with_bone("a.b");
    scene->meshes->bones[1] = (xm_bone){.name = "a_b", .frame = XM_NONE};
    const char *text = x_text_of(scene);
    assert_contains(text, "\"a_b\";");
    assert_contains(text, "Frame a_b_2 {");
}

static const char *text_with_texture(xm_format source, char *texture)
{
    xm_scene *scene = scene_of_parts(1);
    scene->format = source;
    scene->materials[0].texture = texture;
    return x_text_of(scene);
}

TEST(strings_keep_their_bytes)
{
    char *const paths[] = {"C:\\maps\\\\new;#1 {2}.png", "\x95\x5C\x83\x7B\x83\x7D.bmp",
                           "ends_in_\x95\x5C", "caf\xE9"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const char *quoted = owned(text_format("\"%s\";", paths[i]));
        assert_contains(text_with_texture(XM_FORMAT_OBJ, paths[i]), quoted);
        assert_contains(text_with_texture(XM_FORMAT_BINARY, paths[i]), quoted);
    }
    assert_contains(text_with_texture(XM_FORMAT_BINARY, "a\nb\\"), "\"a\nb\\\";");
    assert_lacks(text_with_texture(XM_FORMAT_OBJ, ""), "TextureFilename");
    assert_string_equal(test_messages(), "");
}

TEST(nothing_ends_a_string_early)
{
    assert_contains(text_with_texture(XM_FORMAT_BINARY, "a\"; } Frame {"), "\"a_; } Frame {\";");
    assert_contains(test_messages(), "warning: put '_' for what would end 1 string early");
    assert_int_equal(test_report()->losses, 1);
    assert_contains(text_with_texture(XM_FORMAT_OBJ, "\x95\"a\r\nb\\"), "\"\x95_a__b_\";");

    xm_scene *scene = scene_of_parts(1);
    scene->materials[0].texture = "a\"b\\";
    assert_contains(x_tokens_of(scene), "{ \"a\"b\\\" ; }");
}

RUN_CASES(CASE(an_obj_s_names_are_made_legal_with_only_a_note),
          CASE(an_obj_s_names_are_made_unique_and_good_ones_choose_first),
          CASE(long_names_stay_distinct_within_39_bytes),
          CASE(an_x_file_s_names_stay_where_text_can_hold_them),
          CASE(a_name_that_text_cannot_hold_changes_everywhere_with_a_warning),
          CASE(binary_keeps_any_name), CASE(a_template_is_renamed_with_its_members_and_its_objects),
          CASE(a_bone_with_no_frame_keeps_its_string_and_gains_no_frame),
          CASE(strings_keep_their_bytes), CASE(nothing_ends_a_string_early))
