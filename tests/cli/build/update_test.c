/* --update and --depfile. */
#include "cli/user.h"

#include "base/array.h"
#include "base/buffer.h"
#include "base/file.h"
#include "base/text.h"

#include <string.h>

#define UPDATE "convert art -d out -u --json"

/* The first letters of the inputs in `art` that the command did not skip. */
static const char *rebuilt_by(const char *command)
{
    buffer letters = {0};
    for (const char *line = expect(0, command, "").out; *line; line = strchr(line, '\n') + 1)
        if (strstr(line, "\"skipped\":")[strlen("\"skipped\":")] == 'f')
            buffer_add_char(&letters, line[strlen("{\"file\":\"art/")]);
    return owned(buffer_take(&letters));
}

static void append(const char *name)
{
    put_text(name, owned(text_format("%s\n", exists(scratch(name)) ? text_of(name) : "")));
}

static void put_art(void)
{
    put_model("art/a", "wood.png");
    put_model("art/b", "later.png");
    put_text("art/c.obj", "mtllib later.mtl\n" TRIANGLE_OBJ);
    put_text("art/wood.png", "pixels");
}

TEST(only_what_changed_is_rebuilt)
{
    static const char *const changes[][2] = {
        {"art/a.obj", "a"},     {"art/b.mtl", "b"},     {"art/wood.png", ""},  {"out/c.x", "c"},
        {"art/LATER.png", "b"}, {"art/later.mtl", "c"}, {"art/other.mtl", ""},
    };
    put_art();
    assert_string_equal(rebuilt_by(UPDATE), "abc");
    const file_status before = file_stat(scratch("out/a.x"));
    expect(0, UPDATE, "0 files converted, 3 up to date, in ");
    assert_true(file_stat(scratch("out/a.x")).modified == before.modified);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        append(changes[i][0]);
        assert_string_equal(rebuilt_by(UPDATE), changes[i][1]);
    }
    assert_true(file_remove(scratch("art/wood.png")) && file_remove(scratch("out/b.x")));
    assert_string_equal(rebuilt_by(UPDATE), "ab");
}

TEST(options_count_unless_they_shape_nothing)
{
    put_model("art/a", NULL);
    assert_string_equal(rebuilt_by(UPDATE " -f bzip --weld"), "a");
    assert_string_equal(rebuilt_by(UPDATE " --weld -q -j 3 --format=bzip --depfile a.d"), "");
    assert_string_equal(text_of("a.d"), "out/a.x: art/a.obj art/a.mtl\nart/a.mtl:\n");
    assert_string_equal(rebuilt_by(UPDATE " -f bzip --weld=0.1"), "a");
    assert_string_equal(rebuilt_by(UPDATE), "a");
    expect(0, "convert art -d out -f binary", "");
    assert_string_equal(rebuilt_by(UPDATE), "a");
    expect(0, "convert ./art/a.obj -o out/a.x -u", "out/a.x is up to date\n");
    put_model("other/a", NULL);
    expect(0, "convert other/a.obj -o out/a.x -u", "other/a.obj -> out/a.x");
}

TEST(a_skipped_file_keeps_its_counts)
{
    put_model("art/a", NULL);
    const char *first = expect(0, UPDATE, "").out, *second = expect(0, UPDATE, "").out;
    const char *skipped = strstr(first, "false");
    assert_non_null(skipped);
    assert_string_equal(second, owned(text_format("%.*strue%s", (int)(skipped - first), first,
                                                  skipped + strlen("false"))));
}

TEST(copies_and_levels_of_detail_are_kept_up_too)
{
    const char *command = UPDATE " --textures copy --lod 1";
    put_art();
    assert_string_equal(rebuilt_by(command), "abc");
    append("art/wood.png");
    assert_true(file_remove(scratch("out/c_lod1.x")));
    assert_string_equal(rebuilt_by(command), "ac");
    assert_same_file("art/wood.png", "out/wood.png");
    assert_true(file_remove(scratch("out/wood.png")));
    assert_string_equal(rebuilt_by(command), "a");
    assert_string_equal(rebuilt_by(command), "");
}

TEST(a_failure_is_never_up_to_date)
{
    put_model("art/a", "gone.png");
    assert_string_equal(rebuilt_by(UPDATE), "a");
    for (int run = 0; run < 2; run++)
        expect(1, UPDATE " --strict", "cannot find the texture");
}

TEST(a_pass_is_applied_in_place_only_once)
{
    put_text("art/a.x", TRIANGLE_X);
    assert_string_equal(rebuilt_by("convert art --from x --in-place --scale 2 -u --json"), "a");
    assert_string_equal(rebuilt_by("convert art --from x --in-place --scale 2 -u --json"), "");
}

TEST(a_damaged_record_means_a_rebuild)
{
    const char *name = "out/.xmesh/a.x.record";
    put_model("art/a", NULL);
    rebuilt_by(UPDATE);
    size_t size = 0;
    const char *record = get_bytes(scratch(name), &size);
    const size_t cuts[] = {0, 5, size / 2, size - 1};
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        put_bytes(name, record, cuts[i]);
        assert_string_equal(rebuilt_by(UPDATE), "a");
    }
    assert_true(file_remove(scratch(name)) && file_remove(scratch("out/.xmesh")));
    put_text("out/.xmesh", "in the way");
    expect(0, UPDATE, "note: cannot keep this record, so --update will rebuild 'out/a.x'");
    assert_string_equal(rebuilt_by(UPDATE), "a");
}

TEST(a_depfile_lists_what_exists_and_is_read)
{
    put_art();
    put_text("art/bad.obj", "f 1 2 3\n");
    assert_string_equal(expect(1, "convert art -d out --textures copy --depfile -", "").out,
                        "out/a.x: art/a.obj art/a.mtl art/wood.png out/wood.png\n"
                        "out/b.x: art/b.obj art/b.mtl\n"
                        "out/c.x: art/c.obj\n"
                        "art/a.mtl:\nart/wood.png:\nout/wood.png:\nart/b.mtl:\n");
    expect(1, "convert art/a.obj --depfile art/a.mtl", "would replace a file that a model uses");
    assert_contains(text_of("art/a.mtl"), "newmtl");

    put_model("#1 $ale/a", NULL);
    assert_string_equal(expect(0, "convert '#1 $ale/a.obj' -o a.x --depfile -", "").out,
                        "a.x: \\#1\\ $$ale/a.obj \\#1\\ $$ale/a.mtl\n\\#1\\ $$ale/a.mtl:\n");
    expect(0, "convert art/a.obj -o 100%.x --depfile a.d", "100%.x: note: Make or Ninja may");
}

RUN_CASES(CASE(only_what_changed_is_rebuilt), CASE(options_count_unless_they_shape_nothing),
          CASE(a_skipped_file_keeps_its_counts), CASE(copies_and_levels_of_detail_are_kept_up_too),
          CASE(a_failure_is_never_up_to_date), CASE(a_pass_is_applied_in_place_only_once),
          CASE(a_damaged_record_means_a_rebuild), CASE(a_depfile_lists_what_exists_and_is_read))
