/* No command destroys what its user cannot make again. */
#include "cli/user.h"

#include "base/array.h"
#include "base/text.h"

#include <string.h>

#define MESH "Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; "
#define IDENTITY "1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0;;"
#define CLIP(name)                                                                                 \
    "AnimationSet " name " { Animation { {Arm} AnimationKey { 2; 1; 0;3;0,0,0;;; } } }\n"

static const char SKINNED[] = "xof 0303txt 0032\nFrame Arm { " MESH
                              "SkinWeights { \"Arm\"; 3; 0,1,2; 1.0,1.0,1.0; " IDENTITY " } } }\n";
static const char ANIMATED[] = "xof 0303txt 0032\nFrame Arm { " MESH "} }\n" CLIP("Wave");
static const char CUSTOM[] =
    "xof 0303txt 0032\ntemplate Loot { <12345678-1234-1234-1234-123456789ABC> DWORD gold; }\n"
    "Frame Chest { Loot { 7; } " MESH "} }\n";

TEST(a_rig_is_not_replaced_by_its_own_obj)
{
    static const char *const cases[][2] = {
        {SKINNED, "has bones that"}, {ANIMATED, "has animations that"}, {CUSTOM, "has Loot that"}};
    static const char *const encodings[] = {"text", "binary", "tzip", "bzip"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (size_t k = 0; k < COUNT_OF(encodings); k++) {
            put_text("source.x", cases[i][0]);
            put_text("art/keep", "");
            expect(0, owned(text_format("convert source.x -o art/a.x -f %s", encodings[k])), "");
            expect(0, owned(text_format("convert source.x -o copy.x -f %s", encodings[k])), "");
            expect(0, "convert art/a.x -o art/a.obj", "");
            expect(1, "convert art", cases[i][1]);
            assert_same_file("art/a.x", "copy.x");
        }
    }
    expect(0, "convert art --force", "");
    assert_lacks(text_of("art/a.x"), "Loot");
}

TEST(an_output_that_was_named_is_replaced)
{
    put_model("a", NULL);
    put_text("a.x", SKINNED);
    expect(0, "convert a.obj -o a.x", "");
    assert_lacks(text_of("a.x"), "SkinWeights");
}

TEST(a_rebuild_replaces_its_rigged_output)
{
    put_text("art/a.x", SKINNED);
    put_text("art/b.x", CUSTOM);
    put_text("art/c.x", owned(text_format("%s%s", ANIMATED, CLIP("Bow"))));
    expect(0, "convert art --from x -d out", "3 files converted");
    expect(0, "convert art --from x -d out -f binary -u", "3 files converted");

    /* The record shows that the clip which goes is one that the same input gave. */
    put_text("art/c.x", ANIMATED);
    expect(0, "convert art --from x -d out -f binary -u", "1 file converted");
    put_text("other/c.x", TRIANGLE_X);
    expect(1, "convert other/c.x -d out -u", "has animations that");
}

TEST(in_place_refuses_every_loss)
{
    static const char *const files[][2] = {
        {"quad.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n"},
        {"loose.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\n"},
        {"comment.obj", "# CC-BY\nv 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3\n"},
        {"digits.obj", "v 0.123456789012 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3\n"},
        {"comment.x", "xof 0303txt 0032\n// CC-BY\n" MESH "}\n"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        put_text(files[i][0], files[i][1]);
        const char *format = text_ends_with(files[i][0], ".obj") ? "obj" : "text";
        const char *command =
            owned(text_format("convert %s --in-place -f %s", files[i][0], format));
        expect(1, command, "would be lost");
        assert_string_equal(text_of(files[i][0]), files[i][1]);
        expect(0, owned(text_format("%s --force", command)), "");
        expect(0, command, "");
    }
}

TEST(a_name_of_another_kind_needs_a_format)
{
    put_model("a", NULL);
    put_text("height.png", "a picture");
    expect(2, "convert a.obj -o height.png", "does not write .png files");
    expect(2, "shape box -o m.STL", "does not write .STL files");
    expect(2, "convert a.obj -o a.fbx", "does not write .fbx files");
    expect(2, "convert a.obj -o a.vrm", "does not write .vrm files");
    assert_string_equal(text_of("height.png"), "a picture");
    expect(0, "convert a.obj -o a.stl -f binary", "[misnamed-output]");
    expect(0, "convert a.obj -o a.mesh", "");
}

TEST(a_gltf_of_another_program_is_not_replaced)
{
    put_model("a", NULL);
    put_text("a.glb", "glTF, by Blender");
    put_text("a.bin", "the buffer of something else");
    expect(1, "convert a.obj -f glb", "xmesh did not write this glTF");
    expect(1, "convert a.obj -f gltf", "xmesh did not write this buffer");
    for (int run = 0; run < 2; run++) {
        expect(0, "convert a.obj -f glb -d out", "");
        expect(0, "convert a.obj -f gltf -d out", "");
    }
    put_text("rig/a.x", ANIMATED);
    expect(0, "convert rig/a.x -f glb -d out", "");
    expect(1, "convert a.obj -f glb -d out", "has animations that");
}

RUN_CASES(CASE(a_rig_is_not_replaced_by_its_own_obj), CASE(an_output_that_was_named_is_replaced),
          CASE(a_rebuild_replaces_its_rigged_output), CASE(in_place_refuses_every_loss),
          CASE(a_name_of_another_kind_needs_a_format),
          CASE(a_gltf_of_another_program_is_not_replaced))
