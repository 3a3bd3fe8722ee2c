/* `xmesh info` and `xmesh check` as a user runs them. */
#include "check/findings.h"

#include "base/text.h"

static void put_sample(const char *name, const char *path)
{
    put_text(name, get_bytes(path, NULL));
}

TEST(info_gives_a_summary_and_the_tree)
{
    put_sample("arm.x", "testdata/x/arm.x");
    const run_result run = run_xmesh("info", "arm.x");
    assert_int_equal(run.status, 0);
    assert_string_equal(run.err, "");
    assert_string_equal(
        run.out, "arm.x\n"
                 "  format    text .X\n"
                 "  contents  2 frames, 1 mesh, 2 materials, 2 bones, 1 animation\n"
                 "  geometry  4 vertices, 4 triangles\n"
                 "  box       0, 0, 5 to 1, 3, 7\n"
                 "  size      1 x 3 x 2\n"
                 "  surface   area 9, signed volume 1\n"
                 "  normals   100% agree with the winding\n"
                 "\nFrames\n"
                 "  Shoulder\n"
                 "    mesh Arm: 4 vertices, 4 triangles, 2 materials, 2 bones, normals, UVs\n"
                 "    Elbow\n"
                 "\nMaterials\n"
                 "  Paint: colour 1 0.5 0.25, texture ../samples/lighthouse.png (not found)\n"
                 "  Glass: colour 0.5 0.5 1, alpha 0.5\n"
                 "\nAnimations\n"
                 "  Wave: 2 s at 24 ticks a second, ticks 0 to 48, 1 track, 4 keys\n");
}

TEST(info_gives_a_line_of_json_for_each_file)
{
    put_sample("arm.x", "testdata/x/arm.x");
    put_sample("quirks.x", "testdata/x/quirks.x");
    put_text("a.obj", TRIANGLE);
    const run_result run = run_xmesh("info", "--json", "arm.x", "gone.x", "quirks.x", "a.obj");
    assert_int_equal(run.status, 1);
    assert_int_equal(occurrences(run.out, "\n"), 4);
    assert_contains(
        run.out,
        "{\"file\":\"arm.x\",\"ok\":true,\"format\":\"text\",\"frames\":2,\"meshes\":1,"
        "\"instances\":0,\"vertices\":4,\"triangles\":4,\"materials\":2,\"bones\":2,"
        "\"distinct_bones\":2,\"animations\":1,\"textures\":[\"../samples/lighthouse.png\"],"
        "\"bbox_min\":[0.0,0.0,5.0],\"bbox_max\":[1.0,3.0,7.0],\"area\":9,\"signed_volume\":1,"
        "\"normals_agree\":1,");
    assert_contains(run.out, "\"messages\":[]}\n{\"file\":\"gone.x\",\"ok\":false,");
    /* An instance adds to the area, but not to the counts. */
    assert_contains(run.out, "\"meshes\":2,\"instances\":1,\"vertices\":7,\"triangles\":3,");
    assert_contains(run.out, "\"area\":6,");
    assert_contains(run.out, "\"format\":\"obj\"");
}

TEST(check_quotes_the_line_under_a_caret)
{
    const char *path = put_text("a.x", text_file("Material {\n\t1.0;1.O;}").bytes);
    const run_result run = run_program("xmesh", path, (const char *const[]){"check", "-", NULL});
    assert_int_equal(run.status, 1);
    assert_string_equal(run.err,
                        "<stdin>:3:6: error: expected a number in this Material, but found '1.O'\n"
                        "    3 |  1.0;1.O;}\n"
                        "      |      ^\n");
    assert_string_equal(run.out, "<stdin>: 1 error\n");
}

TEST(check_fails_on_errors_and_if_strict_on_warnings)
{
    put_text("models/good.x", text_file(MESH("")).bytes);
    put_text("models/odd.x", text_file(MESH(PAINTED("{gone}"))).bytes);
    const run_result run = run_xmesh("check", "models");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "good.x: ok\n");
    assert_contains(run.out, "odd.x: 1 warning\n");
    assert_int_equal(run_xmesh("check", "models/good.x", "--strict").status, 0);
    assert_int_equal(run_xmesh("check", "models", "--strict").status, 1);
    assert_int_equal(run_xmesh("check", "models", "--for", "wine").status, 1);
    assert_int_equal(run_xmesh("check", "models", "--for", "unity").status, 2);
    assert_string_equal(run_xmesh("check", "models", "-q").out, "");
    assert_contains(run_xmesh("check", "models/odd.x", "--json", "--strict").out,
                    "\"ok\":false,\"messages\":[{\"severity\":\"warning\",");
}

TEST(each_name_for_a_loader_leads_to_its_rules)
{
    static const char *const names[][2] = {{"d3dx", "D3DX"},
                                           {"wine", "Wine"},
                                           {"assimp", "Assimp"},
                                           {"irrlicht", "Irrlicht"},
                                           {"panda3d", "Panda3D"},
                                           {"osg", "OpenSceneGraph"},
                                           {"openbve", "OpenBVE"},
                                           {"dxlib", "DxLib"},
                                           {"darkbasic", "DarkBASIC"},
                                           {"blitz3d", "Blitz3D"},
                                           {"mmd", "MikuMikuDance"},
                                           {"monogame", "MonoGame"},
                                           {"luanti", "Luanti"},
                                           {"bve", "BVE"},
                                           {"gameguru", "GameGuru"},
                                           {"xna", "XNA"},
                                           {"zomboid", "Project Zomboid"},
                                           {"agk", "AppGameKit"}};
    const written refused_by_all = as_utf16(text_file(""));
    put_bytes("a.x", refused_by_all.bytes, refused_by_all.size);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_contains(run_xmesh("check", "a.x", "--for", names[i][0]).err,
                        joined("error: ", names[i][1]));
}

static void assert_harmless(const char *text)
{
    for (size_t length; *text; text += length) {
        length = text_utf8_length(text);
        assert_true(length > 0 && *text != 0x7F && strncmp(text, "\xC2\x9B", 2) != 0);
        assert_true((unsigned char)*text >= ' ' || *text == '\n');
    }
}

TEST(no_bytes_break_the_json_or_drive_the_terminal)
{
#define EVIL "a\x1B[2J\r\x7F\xC2\x9B\xFF\\\"b"
    const written file =
        binary_file(sizeof(float), "Frame " EVIL " { " EVIL " { { " EVIL " } } { x" EVIL
                                   " } Mesh " EVIL " { i3 f0,0,0,0,1,0,1,0,0 i1,3,0,1,2 "
                                   "MeshMaterialList { i1,1,0 Material " EVIL
                                   " { f1,1,1,0,0,0,0,0,0,0,0 TextureFilename { \"" EVIL
                                   "\" ; } } } } } AnimationSet " EVIL " { }");
    put_bytes("a.x", file.bytes, file.size);
    put_text("b.x", text_file("Frame { \x1B[2J\xFF\x7F\xC2\x9B }").bytes);
    for (int i = 0; i < 4; i++) {
        const run_result run =
            run_xmesh(i % 2 ? "info" : "check", "a.x", "b.x", i / 2 ? "--json" : "-j1");
        assert_harmless(run.out);
        assert_harmless(run.err);
#ifdef _WIN32
        /* The bytes beyond ASCII are shown in the system's code page. */
        const char *shown = i / 2 ? "a\\u001b[2J\\u000d\\u007f" : "a\\x1B[2J\\x0D\\x7F";
#else
        const char *shown = i / 2 ? "a\\u001b[2J\\u000d\\u007f\\u009b\\ufffd\\\\\\\"b"
                                  : "a\\x1B[2J\\x0D\\x7F\\xC2\\x9B\\xFF\\\"b";
#endif
        assert_contains(joined(run.out, run.err), shown);
    }
}

/* The second byte of the last character is a backslash. */
TEST(a_charset_finds_and_prints_textures)
{
    put_picture("屋根表.png", 1, 1);
    put_text("a.x", text_file(MESH(NORMALS UVS TEXTURED("\x89\xAE\x8D\xAA\x95\x5C.png"))).bytes);
    assert_contains(run_xmesh("info", "a.x", "--charset", "Shift-JIS").out, "texture 屋根表.png\n");
    assert_contains(run_xmesh("info", "a.x", "--charset=Shift-JIS", "--json").out,
                    "[\"屋根表.png\"]");
    assert_string_equal(run_xmesh("check", "a.x", "--charset", "Shift-JIS").out, "a.x: ok\n");
    assert_contains(run_xmesh("check", "a.x").err, "--charset");
    assert_string_equal(run_xmesh("check", "a.x", "--charset=Shift-JIS", "--for=openbve").err, "");
    assert_int_equal(run_xmesh("info", "a.x", "--charset", "Klingon").status, 2);
}

/* The deepest file is read on a worker's stack, and the tree's text stays small. */
TEST(deep_trees_are_described)
{
    const written file = text_file(repeated("", "Frame f@ {", 1024, repeated("", "}", 1024, "")));
    put_text("a.x", file.bytes);
    put_text("b.x", file.bytes);
    const run_result run = run_xmesh("info", "a.x", "b.x", "-j2");
    assert_int_equal(occurrences(run.out, " f1023\n"), 2);
    assert_true(run.out_size < 200000);
}

RUN_CASES(CASE(info_gives_a_summary_and_the_tree), CASE(info_gives_a_line_of_json_for_each_file),
          CASE(check_quotes_the_line_under_a_caret),
          CASE(check_fails_on_errors_and_if_strict_on_warnings),
          CASE(each_name_for_a_loader_leads_to_its_rules),
          CASE(no_bytes_break_the_json_or_drive_the_terminal),
          CASE(a_charset_finds_and_prints_textures), CASE(deep_trees_are_described))
