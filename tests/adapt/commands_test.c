/* --for as a user gives it, to convert, terrain and shape. */
#include "adapt/adapting.h"
#include "base/text.h"
#include "cli/user.h"
#include "engines/engines.h"

#define ROOF_IN_SHIFT_JIS "\x89\xAE\x8D\xAA.png"

/* A skinned, textured model with two clips at 24 ticks a second. */
static void put_rig(void)
{
    put_picture("art/skin.bmp", 3, 3);
    put_text(
        "rig.x",
        text_file(
            "AnimTicksPerSecond {24;} Frame f {" SHIFT("2") "} Frame g {" MESH(
                NORMALS UVS TEXTURED("art/skin.bmp") BONE(
                    "f", "3;0,1,2;1,1,1;")) "}"
                                            "AnimationSet walk {Animation {{f}" SLIDE(
                                                "0", "24") "}}"
                                                           "AnimationSet run {Animation {{f}" SLIDE(
                                                               "0", "12") "}}")
            .bytes);
}

static const char *for_engine(const char *command, xm_loader loader)
{
    return owned(text_format("%s --for %s", command, engine_of(loader)->name));
}

TEST(what_is_made_for_an_engine_passes_its_check)
{
    put_rig();
    put_text("hill.pgm", "P2 3 3 9\n0 1 0\n1 9 1\n0 1 0\n");
    for (xm_loader loader = XM_LOADER_D3DX; loader <= XM_LOADER_AGK; loader++) {
        expect(0, for_engine("convert rig.x -d out --force", loader), "");
        expect(0, for_engine("terrain hill.pgm --layer art/skin.bmp -o out/hill.x", loader), "");
        expect(0, for_engine("shape sphere --tangents -f bzip -o out/ball.x", loader), "");
        expect(0, for_engine("shape sphere --tangents -o out/ball.x", loader), "");
        /* Wine loads no animation, and nothing helps. */
        const char *allowed = loader == XM_LOADER_WINE ? " --allow engine-limit" : "";
        expect(0, joined(for_engine("check out --strict", loader), allowed), "");
    }
}

TEST(a_note_lists_the_choices_that_matter)
{
    put_rig();
    expect(0, "convert rig.x -o a.x --for xna",
           "note: --for xna chose --textures relative --max-weights 4 --max-bones 72 --ticks 4800");
    expect(0, "convert rig.x -o a.x --for osg", "chose --format text --textures relative --pose");
    expect(0, "shape torus --segments 200 --for blitz3d", "chose --split");
    assert_lacks(expect(0, "shape box --for xna", "").err, "chose");
}

TEST(an_engine_with_one_timeline_gets_the_clips_in_a_row)
{
    put_rig();
    expect(0, "convert rig.x -d out --for luanti", "--layout timeline");
    assert_contains(text_of("out/rig.clips.txt"), "walk 0 24\nrun 25 37\n");
    assert_int_equal(count_in(text_of("out/rig.x"), "AnimationSet "), 1);
    expect(0, "convert rig.x -o - --for irrlicht", "'walk' 0 to 24, 'run' 25 to 37");
}

TEST(options_given_by_hand_win)
{
    put_rig();
    expect(0, "convert rig.x -o a.x --for d3dx --ticks 48 --textures name", "");
    assert_contains(run_xmesh("info", "a.x").out, "walk: 1 s at 48 ticks a second");
    assert_contains(text_of("a.x"), "\"skin.bmp\"");
    expect(0, "convert rig.x -o a.x --for luanti --layout sets", "cannot play 2 animation sets");
    expect(0, "convert rig.x -d clips --for gameguru --layout files", "");
    assert_string_equal(files_in("clips"), "rig.x rig_run.x rig_walk.x");
    expect(0, "convert rig.x -o a.x --for osg -f binary", "OpenSceneGraph cannot read --format");
    assert_memory_equal(text_of("a.x"), "xof 0303bin ", 12);
    expect(0, "convert rig.x -o a.x --for luanti --texture-format dds",
           "Luanti cannot read --texture-format dds");
    assert_contains(text_of("a.x"), "\"skin.dds\"");
    assert_lacks(expect(0, "convert rig.x -o a.x --for mmd --pose=walk:0.5", "").err, "rest pose");
    assert_contains(run_xmesh("info", "a.x").out, "box       0.5, 0, 0 to 1.5, 1, 0");
}

TEST(a_format_given_by_hand_is_still_resized)
{
    put_rig();
    expect(0, "convert rig.x -d out --for xna --texture-format dds", "resized 1 texture");
    assert_contains(text_of("out/rig.x"), "\"skin.dds\"");
    expect(0, "check out --for xna --strict", "");
}

TEST(an_obj_stays_an_obj)
{
    put_rig();
    expect(0, "convert rig.x -o a.obj --for irrlicht", "");
    assert_contains(text_of("a.obj"), "\nf ");
}

TEST(mmd_gets_its_paths_in_shift_jis_and_check_finds_them)
{
    put_picture("屋根.png", 1, 1);
    put_model("roof", "屋根.png");
    expect(0, "convert roof.obj", "");
    expect(1, "check roof.x --for mmd --strict", "opens files by names in Shift-JIS");
    expect(0, "convert roof.obj --for mmd", "--out-charset Shift-JIS");
    assert_contains(text_of("roof.x"), "\"" ROOF_IN_SHIFT_JIS "\"");
    expect(0, "check roof.x --for mmd --strict", "");

    expect(0, "convert roof.x --for mmd -d out --strict", "");
    assert_contains(text_of("out/roof.x"), "\"../" ROOF_IN_SHIFT_JIS "\"");
    expect(0, "convert roof.x --for mmd -d copy --textures copy --strict", "");
    assert_true(exists(scratch("copy/屋根.png")));
    expect(0, "check out copy --for mmd --strict", "");
}

TEST(the_advice_of_check_is_one_command_that_fixes_all)
{
    put_picture("a.bmp", 1, 1);
    const char *faults =
        "AnimTicksPerSecond {24;} Frame f {Mesh m {" CORNERS "2;3;0,1,2;3;0,1,1;" UVS PAINTED(
            "Material {1;1;1;0;0;0;0;0;0;0;0;TextureFilename {\"C:/art/a.bmp\";}}")
            BONE("f", "3;0,1,2;1,1,0.5;") "}}" TRACK("{f}" SLIDE("3", "9"));
    put_text("my model.x", text_file(faults).bytes);
    for (xm_loader loader = XM_LOADER_NONE; loader <= XM_LOADER_AGK; loader++) {
        const char *option = loader ? "--for" : NULL, *name = engine_of(loader)->name;
        follow_advice(run_xmesh("check", "my model.x", option, name).err);
        const run_result after = run_xmesh("check", "my model_fixed.x", option, name);
        assert_int_equal(after.status, 0);
        assert_lacks(after.err, "in one command");
    }
}

TEST(advice_quotes_a_path_and_lifts_no_guard)
{
    put_text("$a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 2 2\n");
    assert_string_equal(follow_advice(run_xmesh("check", "$a.obj").err),
                        "convert '$a.obj' --optimize");
    expect(0, "check $a.x --strict", "");
}

TEST(plain_converting_keeps_what_an_engine_would_lose)
{
    put_rig();
    expect(0, "convert rig.x -o a.x", "");
    assert_contains(run_xmesh("info", "a.x").out,
                    "walk: 1 s at 24 ticks a second, ticks 0 to 24, 1 track, 2 keys");
}

RUN_CASES(CASE(what_is_made_for_an_engine_passes_its_check),
          CASE(a_note_lists_the_choices_that_matter),
          CASE(an_engine_with_one_timeline_gets_the_clips_in_a_row),
          CASE(options_given_by_hand_win), CASE(a_format_given_by_hand_is_still_resized),
          CASE(an_obj_stays_an_obj), CASE(mmd_gets_its_paths_in_shift_jis_and_check_finds_them),
          CASE(the_advice_of_check_is_one_command_that_fixes_all),
          CASE(advice_quotes_a_path_and_lifts_no_guard),
          CASE(plain_converting_keeps_what_an_engine_would_lose))
