/* Edits of the rarer parts of a scene, and those that cannot be made. */
#include "base/text.h"
#include "passes/edit/figure.h"

TEST(a_kind_must_suit_the_edit)
{
    xm_scene *scene = figure();
    assert_false(xm_keep(scene, XM_KIND_UVS, NULL, 0, test_report()));
    assert_contains(test_messages(), "only parts that have names can be kept");
    assert_false(xm_rename(scene, XM_KIND_SKIN, "a", "b", test_report()));
    assert_contains(test_messages(), "only parts that have names can be renamed");
    assert_false(xm_rename(scene, XM_KIND_FRAME, "Arm", "Left*", test_report()));
    assert_contains(test_messages(), "'Left*' has more stars than 'Arm'");
    assert_string_equal(x_text_of(scene), x_text_of(figure()));
}

/* Its streams are a second set of UVs, a second colour, and four weights of terrain layers. */
static xm_scene *streamed_triangle(void)
{
    return load_text("xof 0303txt 0032\nMesh {3;0;0;0;,0;1;0;,1;0;0;;1;3;0,1,2;;"
                     "DeclData {3;1;0;5;1;,4;0;10;1;,3;0;5;2;;21;"
                     "0,0,0,0,0,0,0, 0,0,0,0,0,0,0, 0,0,0,0,0,0,0;}}");
}

TEST(further_uvs_and_colours_go_with_the_first)
{
    xm_scene *scene = streamed_triangle();
    assert_true(xm_drop(scene, XM_KIND_UVS, NULL, test_report()));
    assert_int_equal(scene->meshes->stream_count, 2);
    assert_int_equal(scene->meshes->streams[0].usage, XM_USAGE_COLOR);
    assert_true(xm_drop(scene, XM_KIND_COLORS, NULL, test_report()));
    assert_int_equal(scene->meshes->stream_count, 1);
    assert_int_equal(scene->meshes->streams[0].type, XM_FLOAT4);
}

TEST(one_layer_takes_the_others_with_it)
{
    xm_scene *scene = figure();
    xm_material *skin = scene->materials;
    skin->layers[0].texture = text_copy("sand.png");
    skin->layers[1].texture = text_copy("rock.png");
    skin->layer_count = 2;
    assert_true(xm_drop(scene, XM_KIND_TEXTURE, "rock.png", test_report()));
    assert_int_equal(skin->layer_count, 0);
    assert_string_equal(skin->texture, "maps/skin.png");
}

TEST(every_texture_can_go_at_once)
{
    xm_scene *scene = figure();
    assert_true(xm_drop(scene, XM_KIND_TEXTURE, NULL, test_report()));
    assert_lacks(x_text_of(scene), ".png");
    assert_contains(x_text_of(scene), "shine.fx");
}

TEST(a_pattern_that_matches_nothing_gets_a_hint)
{
    assert_true(xm_drop(figure(), XM_KIND_TEXTURE, "skinn.png", test_report()));
    assert_contains(test_messages(), "did you mean 'skin.png'?");
    assert_true(xm_drop(streamed_triangle(), XM_KIND_MESH, "Body", test_report()));
    assert_contains(test_messages(), "the model has none with a name");
}

TEST(bones_and_tracks_without_a_frame_are_renamed_too)
{
    xm_scene *scene =
        load_text("xof 0303txt 0032\nFrame {Mesh {3;0;0;0;,0;1;0;,1;0;0;;1;3;0,1,2;;"
                  "SkinWeights {\"rig_Arm\";1;0;1;1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;;}}}"
                  "AnimationSet {Animation {{rig_Leg} AnimationKey {2;1;0;3;1,2,3;;;}}}");
    assert_true(xm_rename(scene, XM_KIND_FRAME, "rig_*", "*", test_report()));
    assert_string_equal(scene->meshes->bones->name, "Arm");
    assert_string_equal(scene->animations->tracks->frame_name, "Leg");
    assert_null(scene->frames->name);
}

RUN_CASES(CASE(a_kind_must_suit_the_edit), CASE(further_uvs_and_colours_go_with_the_first),
          CASE(one_layer_takes_the_others_with_it), CASE(every_texture_can_go_at_once),
          CASE(a_pattern_that_matches_nothing_gets_a_hint),
          CASE(bones_and_tracks_without_a_frame_are_renamed_too))
