/* The many ways to save the same OBJ, and the errors for those that cannot be read. */
#include "formats/obj/reading.h"

#include "base/array.h"

#include <string.h>

static const char clean[] = "v 0.5 0 0\nv 1 1.25 0\nv 0 1 -2\nvt 0.5 0\nf 1/1 2/1 3/1\n";

static void assert_same_as_clean(const char *bytes, size_t size)
{
    const xm_scene *scene = owned_scene(xm_load_memory(bytes, size, NULL, NULL, test_report()));
    assert_string_equal(as_x_text(scene), as_x_text(load_text(clean)));
}

TEST(spellings_that_mean_the_same)
{
    static const char *const texts[] = {
        "v 0.5 0 0\r\nv 1 1.25 0\r\nv 0 1 -2\r\nvt 0.5 0\r\nf 1/1 2/1 3/1\r\n",
        "v 0.5 0 0\rv 1 1.25 0\rv 0 1 -2\rvt 0.5 0\rf 1/1 2/1 3/1",
        "v 0.5 0 0\r\r\nv 1 1.25 0\n\n\nv 0 1 -2\nvt 0.5\nf 1/1 2/1 3/1\n\x1A",
        "\xEF\xBB\xBFv 0.5 0 0\n\xEF\xBB\xBFv 1 1.25 0\nv 0 1 -2\nvt 0.5 0 0\nf 1/1 2/1 3/1\n",
        " \tv\t0.5  0 0 \nv  1 1.25 0\t\nV 0 1 -2\nVT 0.5 0\n  F  1/1\t2/1  3/1  \n",
        "v .5 +0 -0\nv 1. 125e-002 0\nv 0 1E0 -2.0000000000000000\nvt 5e-1 0\nf +1/1 2.0/01 3/1\n",
        "v 0.5 0 0 # a\nv 1 1.25 0#b\n# C:\\dir\\\nv 0 1 -2 # \\\nvt 0.5 0\nf 1/1 2/1 3/1 #4\n",
        "v 0.5 \\\n0 0\nv 1 1.25 0\nv 0 1 -2\nvt 0.5 0\nf 1/1\\\r\n2/1 \\ \r\n\\\n 3/1\n",
        "v 0.5,0,0\nv 1, 1.25, 0\nv 0,1,-2\nvt 0.5 , 0,\nf 1/1, 2/1, 3/1\n",
        "v 0.5 0 0\nv 1 1.25 0\nv 0 1 -2\nvt 0.5 0\nf 1/1/ 2/1/ 3/1/\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_same_as_clean(texts[i], strlen(texts[i]));
    assert_string_equal(test_messages(), "");
}

TEST(a_nul_is_a_blank)
{
    static const char text[] = "v 0.5 0 0\nv 1 1.25 0\nv 0 1 -2\nvt 0.5 0\0\nf 1/1 2/1 3/1\n\0";
    assert_same_as_clean(text, sizeof text);
}

TEST(utf16_in_either_byte_order)
{
    for (size_t high = 0; high < 2; high++) {
        char wide[2 * sizeof clean] = {0};
        wide[high] = '\xFE';
        wide[!high] = '\xFF';
        for (size_t i = 0; clean[i]; i++)
            wide[2 + 2 * i + !high] = clean[i];
        assert_same_as_clean(wide, sizeof wide);
        assert_null(xm_load_memory(wide + 2, sizeof wide - 2, NULL, NULL, test_report()));
        assert_contains(test_messages(), "UTF-16 with no byte-order mark");
        forget_messages();
    }
}

TEST(decimal_commas_are_points_with_one_warning)
{
    const char *text = "v 0,5 0 0\nv 1,0, 1,25, 0\nv 0 1 -0,2e1\nvt 0,5\nf 1/1 2/1 3/1\n";
    assert_same_as_clean(text, strlen(text));
    assert_string_equal(test_messages(),
                        "<memory>:1:4: warning: read commas as decimal points in 4 lines\n");
}

TEST(a_name_may_end_in_the_byte_of_a_backslash)
{
    const xm_scene *scene = load_text(THREE_VERTICES "o \x95\x5C\nf 1 2 3\n");
    assert_string_equal(scene->frames->name, "\x95\x5C");
}

TEST(errors_name_the_line_the_column_and_the_cause)
{
    static const struct {
        const char *text, *error;
    } cases[] = {
        {THREE_VERTICES "f 1 2 4\n", "4:7: error: vertex index 4 is out of range: the file has 3"},
        {THREE_VERTICES "f 1 0 2\n", "4:5: error: vertex index 0 is out of range"},
        {THREE_VERTICES "f -1 -2 -4\nv 0 0 0\n", "4:9: error: vertex index -4 is out of range"},
        {THREE_VERTICES "f 1 2 4294967299\n", "4:7: error: vertex index 4294967299 is out"},
        {THREE_VERTICES "f 1 \\\r\n 2 \\\n  9\n", "6:3: error: vertex index 9"},
        {THREE_VERTICES "f 1 2 3.5\n", "4:7: error: '3.5' is not a corner"},
        {THREE_VERTICES "f 1 2 1,003\n", "4:7: error: '1,003' is not a corner"},
        {THREE_VERTICES "f 1 2 3/1/1/1\n", "error: "},
        {THREE_VERTICES "f 1 2", "4:6: error: the face stops before its last corner is complete; "},
        {THREE_VERTICES "vt 0 0\nf 1/1 2/1 3", "5:12: error: the face stops"},
        {THREE_VERTICES "vt 0 0\nf 1/1 2/1 3/\n", "5:13: error: the face stops"},
        {TRIANGLE "f 1 2 3 \\\n", "5:9: error: the last line ends in '\\'"},
        {TRIANGLE "v 1 2", "5:6: error: 'v' needs 3 numbers, and has 2; the file seems to be cut"},
        {"vn 1 2\n" TRIANGLE, "1:7: error: 'vn' needs 3 numbers, and has 2\n"},
        {"v 1 2 3x\n", "1:7: error: '3x' is not a number"},
        {"v 1 2 \xE2\x88\x92"
         "3\n",
         "1:7: error: '\xE2\x88\x92"
         "3' is not a number"},
        {"v 1,234.5 2 3\n", "1:3: error: '1,234.5' has commas that could be read in more than"},
        {"v 0,5,1,5,2,5\n", "1:3: error: '0,5,1,5,2,5' has commas"},
        {"v-1 2 3\n" TRIANGLE, "1:2: error: expected a space after 'v'"},
        {"v nan 0 0\nf 1 1 1\n", "1:3: error: nothing to draw"},
        {THREE_VERTICES, "1:1: error: the file has 3 'v' lines but no faces"},
        {THREE_VERTICES "l 1 2\n", "4:1: error: the file has no polygons, only lines"},
        {"", "1:1: error: the file is empty"},
        {"# notes\nDear all,\n", "2:1: error: this is not an OBJ or .X file"},
        {"solid cube\n", "1:1: error: this is not an OBJ or .X file: it is an STL model"},
        {"version https://git-lfs.github.com/spec/v1\n", "1:1: error: this is not an OBJ or .X "
                                                         "file: it is a Git LFS pointer"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(load_errors(cases[i].text), cases[i].error);
}

TEST(a_file_cut_at_any_length_loads_valid_or_gives_one_error)
{
    size_t size;
    const char *text = get_bytes("testdata/obj/quirks.obj", &size);
    for (size_t length = 0; length <= size; length++) {
        xm_report report = {0};
        xm_scene *scene = xm_load_memory(text, length, NULL, NULL, &report);
        assert_int_equal(report.errors, !scene);
        assert_true(scene ? xm_validate(scene, &report) : length < size);
        xm_free(scene);
    }
}

static bool load_path(void *path, xm_report *report)
{
    xm_scene *scene = xm_load(path, NULL, report);
    const bool ok = scene != NULL;
    assert_true(!ok || (scene->mesh_count == 3 && scene->materials[0].texture_path));
    xm_free(scene);
    return ok;
}

TEST(survives_every_failed_allocation)
{
    fail_each_allocation(load_path, "testdata/obj/quirks.obj");
}

RUN_CASES(CASE(spellings_that_mean_the_same), CASE(a_nul_is_a_blank),
          CASE(utf16_in_either_byte_order), CASE(decimal_commas_are_points_with_one_warning),
          CASE(a_name_may_end_in_the_byte_of_a_backslash),
          CASE(errors_name_the_line_the_column_and_the_cause),
          CASE(a_file_cut_at_any_length_loads_valid_or_gives_one_error),
          CASE(survives_every_failed_allocation))
