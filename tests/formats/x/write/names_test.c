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

TEST(text_escapes_backslashes_and_quotes)
{
    char *const strings[][2] = {{"C:\\maps\\\\new;#1 {2}.png", "C:\\\\maps\\\\\\\\new;#1 {2}.png"},
                                {"\x95\x5C\x83\x7B.bmp", "\x95\\\\\x83\x7B.bmp"},
                                {"a\"; } Frame {", "a\\\"; } Frame {"},
                                {"maps\\", "maps\\\\"},
                                {"caf\xE9", "caf\xE9"}};
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        const char *quoted = owned(text_format("\"%s\";", strings[i][1]));
        if (!strchr(strings[i][0], '"'))
            assert_contains(text_with_texture(XM_FORMAT_OBJ, strings[i][0]), quoted);
        const char *text = text_with_texture(XM_FORMAT_BINARY, strings[i][0]);
        assert_contains(text, quoted);
        assert_string_equal(load_text(text)->materials->texture, strings[i][0]);
    }
    assert_contains(text_with_texture(XM_FORMAT_BINARY, "a\nb"), "\"a\nb\";");
    assert_lacks(text_with_texture(XM_FORMAT_OBJ, ""), "TextureFilename");
    assert_string_equal(test_messages(), "");

    xm_scene *scene = scene_of_parts(1);
    scene->materials[0].texture = "a\"b\\";
    assert_contains(x_tokens_of(scene), "{ \"a\"b\\\" ; }");
}

TEST(an_imported_string_has_no_quote_or_line_break)
{
    assert_contains(text_with_texture(XM_FORMAT_OBJ, "a\r\nb\"c"), "\"a__b_c\";");
    assert_contains(test_messages(), "warning: put '_' for the quotes or line breaks in 1 string");
    assert_int_equal(test_report()->losses, 1);
}

static xm_scene *imported_rig(char *bone)
{
    xm_scene *scene = scene_with_bone(bone);
    scene->format = XM_FORMAT_GLB;
    scene->objects.count = 0;
    return scene;
}

TEST(an_imported_rig_keeps_the_names_that_text_can_hold)
{
    char *name = "Bip01-L_a123456789b123456789c123456789d123456789";
    xm_scene *scene = imported_rig(name);
    scene->animations->name = scene->animations->tracks->name = scene->materials->name = name;
    for (xm_format format = XM_FORMAT_TEXT; format <= XM_FORMAT_BINARY; format++) {
        const written file = write_x(scene, format, 1);
        const xm_scene *back = owned_scene(xm_load_memory(file.bytes, file.size, NULL, NULL, NULL));
        assert_string_equal(back->frames[1].name, name);
        assert_int_equal(back->meshes->bones->frame, 1);
        assert_int_equal(back->animations->tracks->frame, 1);
        assert_string_equal(back->animations->name, name);
    }
}

TEST(a_bone_gets_one_name_in_its_model_and_in_its_clip_files)
{
    xm_scene *model = imported_rig("rig:L.Arm\xC3\xBC");
    model->animation_count = 0;
    model->meshes->bone_count = 1;
    model->frames[0].name = model->materials->name = model->meshes->name = "rig_L_Arm_C3_BC";
    const xm_scene *back = load_text(x_text_of(model));
    assert_string_equal(back->frames[1].name, "rig_L_Arm_C3_BC");
    assert_int_equal(back->meshes->bones->frame, 1);

    xm_scene *clip = imported_rig("rig:L.Arm\xC3\xBC");
    clip->mesh_count = 0;
    clip->animations->name = "Armature|Take 001";
    assert_contains(x_text_of(clip), "{ rig_L_Arm_C3_BC }");
    clip->frame_count = 0;
    clip->animations->tracks->frame = XM_NONE;
    const char *text = x_text_of(clip);
    assert_contains(text, "Frame rig_L_Arm_C3_BC {");
    assert_contains(text, "{ rig_L_Arm_C3_BC }");
    assert_contains(text, "AnimationSet Armature_Take_001 {");

    model->frame_count = 1;
    model->meshes->frame = model->meshes->bones->frame = XM_NONE;
    assert_contains(x_text_of(model), "\"rig_L_Arm_C3_BC\";");
    assert_frame_becomes(XM_FORMAT_FBX, "left-door", "left-door");
}

RUN_CASES(CASE(an_obj_s_names_are_made_legal_with_only_a_note),
          CASE(an_obj_s_names_are_made_unique_and_good_ones_choose_first),
          CASE(long_names_stay_distinct_within_39_bytes),
          CASE(an_x_file_s_names_stay_where_text_can_hold_them),
          CASE(a_name_that_text_cannot_hold_changes_everywhere_with_a_warning),
          CASE(binary_keeps_any_name), CASE(a_template_is_renamed_with_its_members_and_its_objects),
          CASE(a_bone_with_no_frame_keeps_its_string_and_gains_no_frame),
          CASE(text_escapes_backslashes_and_quotes),
          CASE(an_imported_string_has_no_quote_or_line_break),
          CASE(an_imported_rig_keeps_the_names_that_text_can_hold),
          CASE(a_bone_gets_one_name_in_its_model_and_in_its_clip_files))
