/* What a layout's files, a depfile and a glTF in place may replace. */
#include "cli/user.h"

static void put_sample(const char *name, const char *sample)
{
    size_t size;
    const char *bytes = get_bytes(sample, &size);
    put_bytes(name, bytes, size);
}

TEST(another_layout_of_the_same_clips_loses_none)
{
    put_sample("robot.gltf", "testdata/samples/robot.gltf");
    expect(0, "convert robot.gltf", "");
    expect(0, "convert robot.gltf --layout timeline", "");
    assert_int_equal(count_in(text_of("robot.clips.txt"), "\n"), 2);
    expect(0, "convert robot.gltf", "");
    expect(0, "convert robot.gltf --layout files", "");
}

TEST(a_refused_model_leaves_no_clips_behind)
{
    put_sample("robot.gltf", "testdata/samples/robot.gltf");
    expect(0, "convert robot.gltf", "");
    expect(1, "convert robot.gltf --drop skin --layout timeline", "has bones");
    expect(1, "convert robot.gltf --drop skin --layout files", "has bones");
    assert_string_equal(files_in(""), ".xmesh robot.gltf robot.x robot_paint.png");
}

TEST(joining_in_place_again_keeps_the_list)
{
    put_sample("fish.x", "testdata/samples/fish.x");
    for (int i = 0; i < 2; i++) {
        expect(0, "convert fish.x --in-place --layout timeline", "");
        assert_string_equal(text_of("fish.clips.txt"), "Swim 0 24\nRoll 25 73\n");
    }
}

TEST(a_depfile_replaces_no_model)
{
    put_text("a.obj", TRIANGLE_OBJ);
    put_text("b.obj", TRIANGLE_OBJ);
    expect(2, "convert --depfile a.obj b.obj", "over the model 'a.obj'");
    assert_string_equal(text_of("a.obj"), TRIANGLE_OBJ);
}

TEST(gltf_and_fbx_are_replaced_only_by_force)
{
    put_sample("robot.gltf", "testdata/samples/robot.gltf");
    put_sample("bow.fbx", "testdata/fbx/bow.fbx");
    expect(1, "convert robot.gltf --in-place -f gltf", "the rest would be lost");
    expect(1, "convert bow.fbx --in-place -o bow.fbx -f text", "the rest would be lost");
    assert_string_equal(files_in(""), "bow.fbx robot.gltf");
    assert_string_equal(text_of("robot.gltf"), get_bytes("testdata/samples/robot.gltf", NULL));
    expect(0, "convert robot.gltf --in-place -f gltf --force", "");
}

RUN_CASES(CASE(gltf_and_fbx_are_replaced_only_by_force),
          CASE(another_layout_of_the_same_clips_loses_none),
          CASE(a_refused_model_leaves_no_clips_behind), CASE(joining_in_place_again_keeps_the_list),
          CASE(a_depfile_replaces_no_model))
