/* What xmesh says: messages on stderr, and --json. */
#include "cli/user.h"

#include "base/text.h"

#include <string.h>

TEST(a_bad_file_gets_its_place_and_stops_no_other)
{
    put_text("index.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n");
    put_text("cut.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nv 1 2");
    put_text("page.obj", "<!DOCTYPE html>\n<html><body>Not found</body></html>\n");
    put_model("good", NULL);
    const char *err = expect(1, "convert index.obj cut.obj page.obj gone.obj good.obj", "").err;
    assert_contains(err, "index.obj:4:7: error: ");
    assert_contains(err, "\n    4 | f 1 2 9\n      |       ^\n");
    assert_contains(err, "\ncut.obj:5:6: error: ");
    assert_contains(err, "\npage.obj:1:1: error: this is not an OBJ");
    assert_contains(err, "\ngone.obj: error: cannot open: No such file or directory\n");
    assert_contains(err, "\n1 file converted (1 triangle, ");
    assert_contains(err, " bytes), 4 failed, in ");
    assert_string_equal(files_in(""), "cut.obj good.mtl good.obj good.x index.obj page.obj");
}

TEST(binary_data_gets_a_byte_offset)
{
    put_grid("a.obj", 4);
    expect(0, "convert a.obj -f binary", "");
    size_t size = 0;
    const char *bytes = get_bytes(scratch("a.x"), &size);
    put_bytes("cut.x", bytes, size / 2);
    assert_contains(expect(1, "convert cut.x -o b.x --json", "cut.x: byte ").out,
                    "\"line\":0,\"column\":0,\"offset\":");
}

TEST(quiet_hides_notes_and_strict_forgives_them)
{
    put_model("a", NULL);
    put_text("a.mtl", "newmtl paint\nKa 1 1 1\nKd 1 1 1\nNi 1.45\nillum 2\n");
    put_model("b", "gone.png");
    expect(0, "convert a.obj --strict", "a.obj: note: ");
    const char *err = expect(0, "convert a.obj b.obj -q", "b.mtl:3:1: warning: cannot find").err;
    assert_int_equal(count_in(err, "\n"), 1);
    expect(1, "convert a.obj b.obj --strict -d out", "1 failed, 1 warning, in ");
    assert_string_equal(files_in("out"), "a.x");
}

TEST(repeats_are_counted)
{
    put_text("art/shared.mtl", "newmtl paint\nKa 1 1 1\nKd 1 1 1\nmap_Kd gone.png\n");
    for (int i = 0; i < 5; i++)
        put_text(owned(text_format("art/%d.obj", i)), "mtllib shared.mtl\n" TRIANGLE_OBJ);
    const run_result run =
        expect(0, "convert art --json", "no place for Ka (5 notes like this)\n5 files");
    assert_int_equal(count_in(run.err, "no place for Ka"), 1);
    assert_int_equal(count_in(run.err, "warning: "), 5);
    assert_int_equal(count_in(run.out, "no place for Ka"), 5);

    put_text("named.obj", "o two words\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_int_equal(count_in(expect(0, "convert named.obj --lod 2", "").err, "two_words"), 1);
}

TEST(json_has_one_object_for_each_input)
{
    put_model("a", NULL);
    put_text("b.obj", "v 0 0 0\nv 1 x 0\n");
    const char *out = expect(1, "convert a.obj b.obj --json -q", "b.obj:2:5: error: ").out;
    const char *expected = owned(text_format(
        "{\"file\":\"a.obj\",\"ok\":true,\"output\":\"a.x\",\"bytes\":%zu,\"vertices\":3,"
        "\"triangles\":1,\"skipped\":false,\"outputs\":[\"a.x\"],\"messages\":[]}\n"
        "{\"file\":\"b.obj\",\"ok\":false,\"output\":null,\"bytes\":0,\"vertices\":0,"
        "\"triangles\":0,\"skipped\":false,\"outputs\":[],\"messages\":[{\"severity\":\"error\","
        "\"file\":\"b.obj\",\"line\":2,\"column\":5,\"text\":\"",
        strlen(text_of("a.x"))));
    assert_contains(out, expected);
    assert_true(text_ends_with(out, "\"}]}\n"));
    assert_int_equal(count_in(out, "\n"), 2);
    assert_contains(expect(0, "convert a.x -o c.obj --lod 1 --json", "").out,
                    "\"outputs\":[\"c.obj\",\"c.mtl\",\"c_lod1.obj\",\"c_lod1.mtl\"]");
}

TEST(no_name_drives_the_terminal_or_breaks_json)
{
    /* Clear the screen, as ESC and as C1; ring; end the line; Latin-1; half a kana. With no
     * --charset, Windows would read these bytes in its own code page. */
    put_model("a", "\033[2J\xC2\x9B\a\xE2\x80\xA8\xE9q\"q\xE3\x83.png");
    const run_result run =
        expect(0, "convert a.obj --json --charset UTF-8",
               "'\\x1B[2J\\xC2\\x9B\\x07\\xE2\\x80\\xA8\\xE9q\"q\\xE3\\x83.png'");
    assert_contains(run.out, "'\\u001b[2J\\u009b\\u0007\\u2028\\ufffdq\\\"q\\ufffd\\ufffd.png'");
    for (const char *at = run.err; *at; at++)
        assert_true(*at == '\n' || (*at >= ' ' && *at <= '~'));

    put_text("b.obj", "v 0 0 0\nv\t1 \033 é\n");
    expect(1, "convert b.obj", "\n    2 | v 1 \\x1B é\n      |     ^\n");
    expect(2, "convert --\033[2J", "unknown option '--\\x1B[2J'");
}

TEST(charset_finds_and_prints_names)
{
    put_model("a", "\x83\x5C\x83\x89.png"); /* the second byte is a backslash's */
    assert_contains(expect(0, "convert a.obj --charset Shift-JIS --json", "'ソラ.png'").out,
                    "'ソラ.png'");
    put_text("ソラ.png", "pixels");
    expect(0, "convert a.obj --charset Shift-JIS --strict -d out --textures copy", "");
    assert_string_equal(files_in("out"), ".xmesh a.x ソラ.png");
    assert_contains(text_of("out/a.x"), "\x83\x89.png\"");
}

TEST(a_warning_has_an_id_by_which_it_is_allowed)
{
    put_model("a", "gone.png");
    const run_result run = expect(1, "convert a.obj --strict --json", " [missing-texture]\n");
    assert_contains(run.out, "\"id\":\"missing-texture\"");
    const char *allowed = "convert a.obj --strict --json --allow no-uvs,missing-texture";
    assert_contains(expect(0, allowed, "note: cannot find").out, "\"severity\":\"note\"");
    expect(1, "convert a.obj --strict --allow no-uvs", "warning: cannot find");
    expect(2, "convert a.obj --allow missing-textures", "did you mean 'missing-texture'?");
}

RUN_CASES(CASE(a_warning_has_an_id_by_which_it_is_allowed),
          CASE(a_bad_file_gets_its_place_and_stops_no_other), CASE(binary_data_gets_a_byte_offset),
          CASE(quiet_hides_notes_and_strict_forgives_them), CASE(repeats_are_counted),
          CASE(json_has_one_object_for_each_input),
          CASE(no_name_drives_the_terminal_or_breaks_json), CASE(charset_finds_and_prints_names))
