/* File names as text, in the forms that mean the same on every system. */
#include "base/path.h"
#include "support/support.h"

TEST(splits_into_folder_name_and_extension)
{
    static const char *const cases[][4] = {{"a/b/c.obj", "a/b", "c.obj", ".obj"},
                                           {"c.tar.gz", "", "c.tar.gz", ".gz"},
                                           {"/c", "/", "c", ""},
                                           {"a.d/c", "a.d", "c", ""},
                                           {"a/.hidden", "a", ".hidden", ""},
                                           {"a/", "a", "", ""},
                                           {"/", "/", "", ""},
                                           {"", "", "", ""},
                                           {"猫/é.x", "猫", "é.x", ".x"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_string_equal(owned(path_folder(cases[i][0])), cases[i][1]);
        assert_string_equal(path_name(cases[i][0]), cases[i][2]);
        assert_string_equal(path_extension(cases[i][0]), cases[i][3]);
    }
}

TEST(joins_with_one_separator)
{
    assert_string_equal(owned(path_join("a", "b")), "a/b");
    assert_string_equal(owned(path_join("a/", "b")), "a/b");
    assert_string_equal(owned(path_join("/", "b")), "/b");
    assert_string_equal(owned(path_join("", "b")), "b");
    assert_string_equal(owned(path_join("a", "/b")), "/b");
}

TEST(replaces_only_the_last_extension)
{
    assert_string_equal(owned(path_with_ending("a/v1.2.obj", ".x")), "a/v1.2.x");
    assert_string_equal(owned(path_with_ending("a.d/b", "_lod1.x")), "a.d/b_lod1.x");
    assert_string_equal(owned(path_with_ending(".obj", ".x")), ".obj.x");
}

TEST(finds_the_way_from_a_folder_to_a_file)
{
    static const char *const cases[][3] = {
        {"/a/b", "/a/b/t.png", "t.png"},        {"/a/b", "/a/b/c/t.png", "c/t.png"},
        {"/a/b", "/a/t.png", "../t.png"},       {"/a/b", "/a/bc/t.png", "../bc/t.png"},
        {"/a/bc", "/a/b/t.png", "../b/t.png"},  {"/a/b", "/a/b.png", "../b.png"},
        {"/a/b/c", "/t.png", "../../../t.png"}, {"/", "/a/t.png", "a/t.png"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_string_equal(owned(path_relative(cases[i][0], cases[i][1])), cases[i][2]);
}

RUN_CASES(CASE(splits_into_folder_name_and_extension), CASE(joins_with_one_separator),
          CASE(replaces_only_the_last_extension), CASE(finds_the_way_from_a_folder_to_a_file))
