/* The file system, where POSIX and Windows must agree. */
#include "base/file.h"

#include "base/buffer.h"
#include "base/file_native.h"
#include "base/folder_names.h"
#include "support/support.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>

TEST(status_tells_kind_size_time_and_identity)
{
    const file_status one = file_stat(put_text("a/one", "12345"));
    assert_int_equal(one.kind, FILE_REGULAR);
    assert_int_equal(one.size, 5);
    assert_near((double)one.modified * 1e-9, (double)time(NULL), 3600);
    assert_int_equal(file_stat(scratch("a/../a/one")).number, one.number);
    assert_int_not_equal(file_stat(put_text("a/two", "12345")).number, one.number);

    assert_int_equal(file_stat(scratch("a")).kind, FILE_FOLDER);
    assert_int_equal(file_stat("").kind, FILE_FOLDER);
    assert_int_equal(file_stat(scratch("a/three")).kind, FILE_MISSING);
    assert_int_equal(file_stat(scratch("a/one/below")).kind, FILE_MISSING);
}

TEST(real_paths_reach_past_what_exists)
{
    put_text("a/one", "");
    assert_string_equal(owned(file_real_path(scratch("a/./../a/one"))), scratch("a/one"));
    assert_string_equal(owned(file_real_path(scratch("a/new/./x/../y"))), scratch("a/new/y"));
    assert_string_equal(owned(file_real_path(scratch("new/"))), scratch("new"));
    assert_string_equal(owned(file_real_path("")), owned(file_real_path("tests/..")));
}

TEST(lists_in_byte_order)
{
    put_text("b", "");
    put_text("a/inner", "");
    put_text("C", "");
    put_text(".d", "");
    assert_string_equal(folder_names(""), ".d|C|a|b");

    file_names names;
    assert_false(file_list(scratch("missing"), &names));
    assert_int_equal(errno, ENOENT);
    assert_int_equal(names.count, 0);
}

TEST(names_may_be_any_unicode)
{
    const char *path = put_text("Ünï cödé/猫 😺.obj", "cat");
    assert_string_equal(get_bytes(path, NULL), "cat");
    assert_string_equal(owned(file_real_path(path)), path);
    assert_string_equal(folder_names("Ünï cödé"), "猫 😺.obj");
    assert_true(file_rename(path, scratch("Ünï cödé/кот.obj")));
    assert_string_equal(folder_names("Ünï cödé"), "кот.obj");
}

TEST(paths_may_be_longer_than_260_characters)
{
    buffer name = {0};
    for (int i = 0; i < 12; i++)
        buffer_add_text(&name, "a folder with a rather long name/");
    const char *folder = owned(buffer_take(&name));
    const char *path = put_text(owned(text_format("%sdeep.obj", folder)), "deep");
    assert_string_equal(get_bytes(path, NULL), "deep");
    assert_string_equal(owned(file_real_path(path)), path);
    assert_string_equal(folder_names(folder), "deep.obj");
    assert_true(file_remove(path));
    assert_false(exists(path));
}

TEST(makes_folders_unless_a_file_is_in_the_way)
{
    assert_true(file_make_folders(scratch("a/b/c/")));
    assert_true(file_make_folders(scratch("a/b")));
    assert_string_equal(folder_names("a/b"), "c");

    put_text("file", "kept");
    assert_false(file_make_folders(scratch("file/below")));
    assert_int_equal(errno, ENOTDIR);
    assert_string_equal(get_bytes(scratch("file"), NULL), "kept");
}

TEST(removes_files_and_empty_folders_only)
{
    put_text("a/one", "");
    assert_false(file_remove(scratch("a")));
    assert_true(file_remove(scratch("a/one")));
    assert_true(file_remove(scratch("a")));
    assert_false(file_remove(scratch("a")));
    assert_int_equal(errno, ENOENT);
}

TEST(renaming_replaces_and_creating_does_not)
{
    assert_true(file_rename(put_text("new", "new"), put_text("old", "old")));
    assert_string_equal(folder_names(""), "old");
    assert_int_equal(file_create(scratch("old")), -1);
    assert_int_equal(errno, EEXIST);
    assert_string_equal(get_bytes(scratch("old"), NULL), "new");
}

TEST(bytes_pass_untranslated)
{
    static const char bytes[] = "a\nb\r\n\x1A\0z";
    int descriptor = file_create(scratch("raw"));
    assert_int_equal(file_write(descriptor, bytes, sizeof bytes), sizeof bytes);
    assert_true(file_close(descriptor));

    char back[32];
    descriptor = file_open_to_read(scratch("raw"));
    assert_int_equal(file_read(descriptor, back, sizeof back), sizeof bytes);
    assert_memory_equal(back, bytes, sizeof bytes);
    assert_int_equal(file_read(descriptor, back, sizeof back), 0);
    assert_int_equal(file_read_at(descriptor, back, 3, 3), 3);
    assert_memory_equal(back, "\r\n\x1A", 3);
    /* An offset cut to 32 bits would find the start of the file again. */
    assert_int_equal(file_read_at(descriptor, back, 3, (uint64_t)1 << 32), 0);
    assert_true(file_close(descriptor));
}

static bool walk(void *folder, xm_report *report)
{
    file_names names = {0};
    char *real = file_real_path(folder);
    const bool ok = real && file_make_folders(real) && file_list("tests/support", &names);
    report->errors += !ok && errno == ENOMEM;
    file_names_free(&names);
    free(real);
    return ok;
}

TEST(running_out_of_memory_sets_errno)
{
    fail_each_allocation(walk, (void *)scratch("a/b/c"));
    assert_string_equal(folder_names("a/b"), "c");
}

TEST(files_without_numbers_are_told_apart_by_their_paths)
{
    put_text("a/model.obj", "");
    put_text("b/model.obj", "");
    const uint64_t useless[] = {0, UINT32_MAX, UINT64_MAX};
    for (size_t i = 0; i < sizeof useless / sizeof *useless; i++) {
        const file_status folder = {.kind = FILE_FOLDER, .number = useless[i]};
        const uint64_t a = file_identified(scratch("a"), folder).number;
        assert_int_not_equal(file_identified(scratch("b"), folder).number, a);
        assert_int_equal(file_identified(scratch("b/../a"), folder).number, a);
    }
    const file_status numbered = {.kind = FILE_FOLDER, .number = 7};
    assert_int_equal(file_identified(scratch("a"), numbered).number, 7);
}

RUN_CASES(CASE(files_without_numbers_are_told_apart_by_their_paths),
          CASE(status_tells_kind_size_time_and_identity), CASE(real_paths_reach_past_what_exists),
          CASE(lists_in_byte_order), CASE(names_may_be_any_unicode),
          CASE(paths_may_be_longer_than_260_characters),
          CASE(makes_folders_unless_a_file_is_in_the_way),
          CASE(removes_files_and_empty_folders_only), CASE(renaming_replaces_and_creating_does_not),
          CASE(bytes_pass_untranslated), CASE(running_out_of_memory_sets_errno))
