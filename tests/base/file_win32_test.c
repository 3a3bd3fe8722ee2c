/* Drives, backslashes, devices, pipes and files in use on Windows. */
#include "base/file.h"

#include "base/folder_names.h"
#include "base/output.h"
#include "base/path.h"
#include "base/system.h"
#include "base/wide.h"
#include "support/support.h"

#include <errno.h>
#include <string.h>
#include <windows.h>

TEST(paths_have_drives_and_backslashes)
{
    assert_string_equal(path_name("C:\\a\\b.obj"), "b.obj");
    assert_string_equal(path_name("C:b.obj"), "b.obj");
    assert_string_equal(owned(path_folder("C:\\b.obj")), "C:\\");
    assert_string_equal(owned(path_folder("C:b.obj")), "C:");
    assert_string_equal(owned(path_join("C:", "b.obj")), "C:b.obj");
    assert_string_equal(owned(path_join("a", "D:\\b")), "D:\\b");
    assert_true(path_is_absolute("\\\\server\\share"));
}

TEST(no_way_leads_to_another_drive_or_share)
{
    assert_string_equal(owned(path_relative("c:/Game/out", "C:/game/t.png")), "../t.png");
    assert_string_equal(owned(path_relative("C:/", "C:/t.png")), "t.png");
    assert_string_equal(owned(path_relative("C:/a", "D:/a/t.png")), "D:/a/t.png");
    assert_string_equal(owned(path_relative("//nas/art/a", "//nas/art/t.png")), "../t.png");
    assert_string_equal(owned(path_relative("//nas/art", "//nas2/art/t.png")), "//nas2/art/t.png");
    assert_string_equal(owned(path_relative("//nas/out", "//nas/art/t.png")), "//nas/art/t.png");
}

TEST(any_spelling_names_the_same_file)
{
    const file_status status = file_stat(put_text("Art/Model.obj", "text"));
    assert_int_equal(file_stat(scratch("ART\\model.OBJ")).number, status.number);
    assert_string_equal(owned(file_real_path(scratch("Art\\Model.obj"))), scratch("Art/Model.obj"));
}

TEST(names_reach_windows_as_utf16)
{
    const wchar_t *name = owned(wide_from_utf8("é猫😺"));
    assert_memory_equal(name, L"\x00E9\x732B\xD83D\xDE3A", 5 * sizeof *name);
    assert_string_equal(owned(wide_to_utf8(name)), "é猫😺");
    assert_int_equal(file_open_to_read(scratch("caf\xE9.obj")), -1);
    assert_int_equal(errno, EILSEQ);
}

TEST(nul_is_a_device)
{
    assert_int_equal(file_stat("NUL").kind, FILE_SPECIAL);
    assert_true(output_file("NUL", "new", 3, test_report()));
}

static HANDLE hold_open(const char *path)
{
    HANDLE held = CreateFileW(owned(wide_from_utf8(path)), GENERIC_READ, FILE_SHARE_READ, NULL,
                              OPEN_EXISTING, 0, NULL);
    assert_true(held != INVALID_HANDLE_VALUE);
    return held;
}

TEST(a_file_in_use_is_kept)
{
    HANDLE held = hold_open(put_text("model.x", "old"));
    assert_false(output_file(scratch("model.x"), "new", 3, test_report()));
    CloseHandle(held);
    assert_contains(test_messages(), "model.x: error: cannot write");
    assert_contains(test_messages(), "may be in use by another program");
    assert_string_equal(get_bytes(scratch("model.x"), NULL), "old");
    assert_string_equal(folder_names(""), "model.x");
}

static void let_go_soon(void *held)
{
    Sleep(20);
    CloseHandle(held);
}

TEST(a_file_in_use_for_a_moment_is_replaced)
{
    system_thread scanner = {.run = let_go_soon, .argument = hold_open(put_text("model.x", "old"))};
    assert_true(system_thread_start(&scanner));
    const bool ok = output_file(scratch("model.x"), "new", 3, test_report());
    system_thread_join(&scanner);
    assert_true(ok);
    assert_string_equal(get_bytes(scratch("model.x"), NULL), "new");
}

TEST(a_pipe_is_written_directly_until_it_closes)
{
    const char *name = owned(text_format("\\\\.\\pipe\\xmesh-test-%u", system_process_id()));
    HANDLE reader = CreateNamedPipeA(name, PIPE_ACCESS_INBOUND, 0, 1, 4096, 4096, 0, NULL);
    output out;
    assert_true(output_open(&out, name, test_report()));
    assert_true(output_write(&out, "a\nb", 3));
    char received[8] = {0};
    DWORD size;
    assert_true(ReadFile(reader, received, sizeof received - 1, &size, NULL));
    assert_string_equal(received, "a\nb");

    CloseHandle(reader);
    assert_false(output_write(&out, "more", 4));
    assert_false(output_close(&out, true));
    assert_contains(test_messages(), strerror(EPIPE));
}

RUN_CASES(CASE(paths_have_drives_and_backslashes), CASE(no_way_leads_to_another_drive_or_share),
          CASE(any_spelling_names_the_same_file), CASE(names_reach_windows_as_utf16),
          CASE(nul_is_a_device), CASE(a_file_in_use_is_kept),
          CASE(a_file_in_use_for_a_moment_is_replaced),
          CASE(a_pipe_is_written_directly_until_it_closes))
