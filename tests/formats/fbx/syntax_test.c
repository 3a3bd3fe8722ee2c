/* The two token sources: what each accepts, and what it says of a damaged file. */
#include "formats/fbx/documents.h"

#include "base/buffer.h"
#include "formats/fbx/syntax/parsers.h"

#include <math.h>

static const fbx_encoding plain = {.version = 7400}, deflated = {7500, true, false};

static const char *replaced(const char *text, const char *old, const char *new_text)
{
    const char *at = strstr(text, old);
    assert_non_null(at);
    return owned(text_format("%.*s%s%s", (int)(at - text), text, new_text, at + strlen(old)));
}

/* The first byte after a record's name: the type of its first value. */
static char *after_name(fbx_file file, const char *name)
{
    size_t at = 0;
    while (memcmp(file.bytes + at, name, strlen(name)) != 0)
        assert_true(++at + strlen(name) < file.size);
    return file.bytes + at + strlen(name);
}

TEST(numbers_are_read_in_every_spelling)
{
    static const struct {
        const char *text;
        double value;
    } reals[] = {{"1.5", 1.5},
                 {"-.25", -0.25},
                 {"+3.", 3},
                 {"1e3", 1000},
                 {"25E-002", 0.25},
                 {"1e+2", 100},
                 {"1e-99999", 0},
                 {"100000000000000000000000", 1e23},
                 {"0.12500000000000000000000001", 0.125}};
    fbx_value value;
    for (size_t i = 0; i < COUNT_OF(reals); i++) {
        assert_string_equal(fbx_parse_number(reals[i].text, &value), "");
        assert_int_equal(value.kind, FBX_REAL);
        assert_near(value.real, reals[i].value, fabs(reals[i].value) * 1e-15);
    }
    static const char *const not_finite[] = {"nan,", "-nan(ind),", "inf,", "-1.#IND,", "1.#QNAN0,"};
    for (size_t i = 0; i < COUNT_OF(not_finite); i++) {
        assert_string_equal(fbx_parse_number(not_finite[i], &value), ",");
        assert_true(isnan(value.real));
    }
    assert_string_equal(fbx_parse_number("-9007199254740993e", &value), "e");
    assert_true(value.kind == FBX_INTEGER && value.integer == -9007199254740993);
    assert_null(fbx_parse_number("-.", &value));
}

TEST(ascii_may_have_comments_flags_and_stray_commas)
{
    const char *text = fbx_mesh_text("Shading: T\nEmpty:\nOdd : , 1, 2,\n"
                                     "Vertices: *9 { ; a comment with a } in it\r\n"
                                     "a: 0,0,0, ; and another }\r\n 2,0,0\r\n,0,3,0, }\n"
                                     "PolygonVertexIndex: *3 { 0.0,1,-3 }\n");
    text = owned(text_format("\xEF\xBB\xBF; Made by a script\r\n\r\n%s; The end", text));
    const xm_scene *scene = load_text(text);
    assert_int_equal(scene->format, XM_FORMAT_FBX);
    assert_vec3(scene->meshes->positions[1], 2, 0, 0);
    assert_vec3(scene->meshes->positions[2], 0, 3, 0);
    assert_string_equal(test_messages(), "");
}

TEST(names_lose_their_class_and_keep_the_rest)
{
    const xm_scene *scene = load_fbx(FBX(MODEL(1, "rig::a&quot;b&lf;&amp;屋根", "")));
    assert_string_equal(scene->frames->name, "rig::a\"b\n&amp;屋根");
}

TEST(an_error_in_ascii_has_its_line_and_column)
{
    static const char *const cases[][2] = {
        {"Vertices: *3 { a: 1,\n 2,x }", ":11:4: error: expected a number"},
        {"Vertices: *3 { a: 1,2 3 }", ":10:21: error: expected a number"},
        {"Vertices: *3 { a: 1,2,3,4 }", ":10:25: error: the array states 3 numbers, but has more"},
        {"Vertices: *3 { a: 100,200 }", "states 3 numbers, but has fewer"},
        {"Vertices: *999999999999 { a: 1 }", ":10:1: error: the array states 999999999999"},
        {"Vertices: *-1 { a: }", "expected the array's count"},
        {"Vertices: *1.5 { a: }", "expected the array's count"},
        {"Vertices: *1 a: 1", "expected '{'"},
        {"Vertices: *1 { a 1 }", "expected 'a:'"},
        {"Vertices: 1,2,3", ":10:1: error: Vertices is not an array"},
        {"Version: @", ":10:10: error: expected a number or a string"},
        {"Version: 1\n= 2", ":11:1: error: expected an FBX record"},
        {"Version: 1\n<<<<<<< HEAD\n", ":11:1: error: this is one of Git's conflict"},
        {"Vertices: *3 {\n<<<<<<< HEAD\na: 1,2,3 }", ":11:1: error: this is one of Git's"},
        {"Vertices: *3 { a: 1,2\n<<<<<<< HEAD\n,3 }", ":11:1: error: this is one of Git's"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_fbx_text_refused(fbx_mesh_text(cases[i][0]), cases[i][1]);
}

TEST(other_versions_are_refused_with_the_remedy)
{
    const char *text = fbx_mesh_text(TRIANGLE);
    assert_fbx_text_refused(replaced(text, "7400", "6100"), "version 6100");
    assert_contains(test_messages(), "export it again as FBX 2011 to 2020");
    assert_fbx_text_refused(replaced(text, "7400", "8000"), "version 8000");
    assert_fbx_text_refused(replaced(text, "FBXVersion", "Other"), "states no FBXVersion");
    const fbx_file old = fbx_binary_of(text, (fbx_encoding){.version = 6100});
    assert_fbx_refused(old.bytes, old.size, "export it again as FBX 2011 to 2020");
}

TEST(what_only_has_the_name_of_an_fbx_is_told_apart)
{
    assert_fbx_text_refused("\r\n", "the file is empty");
    assert_fbx_text_refused("version https://git-lfs.github.com/spec/v1\n", "run 'git lfs pull'");
    assert_fbx_text_refused("\n<!DOCTYPE html>", "the file is HTML or XML");
    assert_fbx_text_refused("PK\3\4", "a zip archive");
    assert_fbx_refused("; FBX 7\n\0\0", 10, ":2:1: error: the file is damaged: its text has a NUL");
}

TEST(a_file_that_is_cut_anywhere_is_refused)
{
    const char *text = fbx_mesh_text(TRIANGLE);
    const size_t links = (size_t)(strstr(text, "Connections:") - text) + strlen("Connections:");
    for (size_t size = 1; size < strlen(text) - 1; size++)
        if (size != links && size != links + 1)
            assert_fbx_refused(text, size, "error: ");
    assert_fbx_refused(text, links - 3, "the file is cut short");
    const fbx_file file = fbx_binary_of(text, deflated);
    for (size_t size = sizeof FBX_BINARY_MAGIC; size < file.size; size++)
        assert_fbx_refused(file.bytes, size, "the file is cut short");
}

TEST(damage_in_binary_is_named)
{
    enum { COUNT = 1, ENCODING = 5, STORED_SIZE = 9, DATA = 13, WIDE_HEADER = -8 - 25 };
    static const struct {
        int offset;
        char value;
        const char *message;
    } cases[] = {{0, '?', "0x3F is not the type of a value"},
                 {COUNT, 10, "does not inflate to its 10 numbers"},
                 {COUNT, 6, "does not inflate to its 6 numbers"},
                 {COUNT + 3, 1, "the array states 16777225 numbers, which its"},
                 {ENCODING, 0, "the array states 9 numbers, which its"},
                 {ENCODING, 2, "the unknown encoding 2"},
                 {STORED_SIZE, 100, "data runs past its record's end"},
                 {DATA + 4, 77, "does not inflate"},
                 {WIDE_HEADER + 1, 0, "the record ends before it starts"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const fbx_file file = fbx_binary_of(fbx_mesh_text(TRIANGLE), deflated);
        after_name(file, "Vertices")[cases[i].offset] = cases[i].value;
        assert_fbx_refused(file.bytes, file.size, cases[i].message);
    }
}

static void keep_location(const xm_message *message, void *location)
{
    *(xm_location *)location = message->location;
}

TEST(an_error_in_binary_has_its_offset)
{
    const fbx_file file = fbx_binary_of(fbx_mesh_text(TRIANGLE), plain);
    char *type = after_name(file, "Vertices");
    *type = '?';
    xm_location location = {0};
    xm_report report = {.on_message = keep_location, .user = &location};
    assert_null(xm_load_memory(file.bytes, file.size, NULL, NULL, &report));
    assert_int_equal(location.offset, type - file.bytes);
}

TEST(a_record_may_state_no_end)
{
    const fbx_file file = fbx_binary_of(fbx_mesh_text(TRIANGLE), plain);
    memset(after_name(file, "Vertices") - 8 - 13, 0, 4);
    const xm_scene *scene = owned_scene(xm_load_memory(file.bytes, file.size, NULL, NULL, NULL));
    assert_vec3(scene->meshes->positions[2], 0, 1, 0);
}

TEST(no_changed_byte_gives_an_invalid_scene)
{
    const fbx_file file = fbx_binary_of(get_bytes("testdata/fbx/crane.fbx", NULL), plain);
    for (size_t at = 0; at < file.size; at += 7) {
        file.bytes[at] ^= 0x41;
        xm_report report = {0};
        xm_scene *scene = xm_load_memory(file.bytes, file.size, NULL, NULL, &report);
        assert_true(scene ? xm_validate(scene, NULL) : report.errors > 0);
        xm_free(scene);
        file.bytes[at] ^= 0x41;
    }
}

TEST(records_nest_only_so_deep)
{
    buffer text = {0};
    for (size_t i = 0; i <= FBX_MAX_RECORD_DEPTH; i++)
        buffer_add_text(&text, "A: {");
    assert_fbx_text_refused(FBX("", .other = owned(buffer_take(&text))),
                            "nested more than 32 deep");
}

TEST(arrays_of_many_pieces_are_the_same_on_any_number_of_threads)
{
    enum { POINTS = 30000 };
    buffer points = {0}, corners = {0};
    uint64_t seed = 1;
    for (int i = 0; i < POINTS; i++) {
        buffer_format(&points, "%s%d,%u,%u", i ? "," : "", i, random_next(&seed) % 9999,
                      random_next(&seed) % 9999);
        buffer_format(&corners, "%s%d", i ? "," : "", i % 3 == 2 ? ~i : i);
    }
    const char *numbers = owned(buffer_take(&points));
    const char *text = fbx_mesh_text(
        owned(text_format(ARRAY("Vertices", "%s") ARRAY("PolygonVertexIndex", "%s")
                              LAYER("Normal", "ByVertice", "Direct", ARRAY("Normals", "%s")),
                          numbers, (char *)owned(buffer_take(&corners)), numbers)));
    const xm_mesh *expected = load_fbx(text)->meshes;
    assert_near(expected->positions[POINTS - 1].x, POINTS - 1, 0);
    const fbx_file file = fbx_binary_of(text, deflated);
    for (unsigned threads = 1; threads <= 4; threads += 3) {
        const xm_load_options options = {.threads = threads};
        const xm_mesh *mesh =
            owned_scene(xm_load_memory(file.bytes, file.size, NULL, &options, NULL))->meshes;
        assert_memory_equal(mesh->positions, expected->positions, POINTS * sizeof(xm_vec3));
        assert_memory_equal(mesh->normals, expected->normals, POINTS * sizeof(xm_vec3));
    }
}

RUN_CASES(CASE(numbers_are_read_in_every_spelling),
          CASE(ascii_may_have_comments_flags_and_stray_commas),
          CASE(names_lose_their_class_and_keep_the_rest),
          CASE(an_error_in_ascii_has_its_line_and_column),
          CASE(other_versions_are_refused_with_the_remedy),
          CASE(what_only_has_the_name_of_an_fbx_is_told_apart),
          CASE(a_file_that_is_cut_anywhere_is_refused), CASE(damage_in_binary_is_named),
          CASE(an_error_in_binary_has_its_offset), CASE(a_record_may_state_no_end),
          CASE(no_changed_byte_gives_an_invalid_scene), CASE(records_nest_only_so_deep),
          CASE(arrays_of_many_pieces_are_the_same_on_any_number_of_threads))
