/* Links, permissions, pipes, devices and full disks on POSIX. */
#include "base/file.h"

#include "base/folder_names.h"
#include "base/output.h"
#include "base/path.h"
#include "base/source.h"
#include "base/system.h"
#include "support/support.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MORE_THAN_A_PIPE_HOLDS = 1 << 20 };
static char filler[MORE_THAN_A_PIPE_HOLDS];

TEST(a_backslash_or_colon_is_part_of_a_name)
{
    assert_string_equal(path_name("c:a\\b"), "c:a\\b");
    assert_false(path_is_absolute("c:/a"));
    assert_string_equal(owned(path_relative("/A", "/a/t.png")), "../a/t.png");
}

TEST(names_need_not_be_utf8)
{
    assert_string_equal(get_bytes(put_text("caf\xE9.obj", "text"), NULL), "text");
    assert_string_equal(folder_names(""), "caf\xE9.obj");
}

TEST(writing_through_a_link_keeps_the_link)
{
    const char *real = put_text("store/model.x", "old");
    assert_int_equal(symlink("store/model.x", scratch("link.x")), 0);
    assert_true(output_file(scratch("link.x"), "new", 3, test_report()));
    assert_string_equal(owned(file_real_path(scratch("link.x"))), real);
    assert_string_equal(get_bytes(real, NULL), "new");
}

static mode_t mode_after_writing(const char *path)
{
    struct stat info;
    assert_true(output_file(path, "new", 3, test_report()));
    assert_int_equal(stat(path, &info), 0);
    return info.st_mode & 0777;
}

TEST(permissions_come_from_the_old_file_or_the_umask)
{
    const char *path = scratch("model.x");
    const mode_t mask = umask(027);
    assert_int_equal(mode_after_writing(path), 0640);
    assert_int_equal(chmod(path, 0664), 0);
    assert_int_equal(mode_after_writing(path), 0664);
    umask(mask);
}

/* A limit on file sizes fails a write part of the way through, as a full disk does. */
TEST(running_out_of_room_keeps_the_old_file)
{
    output out;
    assert_true(output_open(&out, put_text("model.x", "old"), test_report()));
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max}), 0);
    const bool wrote = output_write(&out, filler, sizeof filler);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);

    assert_false(wrote);
    assert_false(output_write(&out, "more", 4));
    assert_false(output_close(&out, true));
    assert_contains(test_messages(), strerror(EFBIG));
    assert_string_equal(get_bytes(scratch("model.x"), NULL), "old");
    assert_string_equal(folder_names(""), "model.x");
}

TEST(a_full_device_is_an_error)
{
    assert_int_equal(file_stat("/dev/full").kind, FILE_SPECIAL);
    assert_false(output_file("/dev/full", "new", 3, test_report()));
    assert_contains(test_messages(), strerror(ENOSPC));
}

static const char *make_pipe(void)
{
    put_text("other", "");
    assert_int_equal(mkfifo(scratch("pipe"), 0600), 0);
    return scratch("pipe");
}

static void send_filler(void *path)
{
    output_file(path, filler, sizeof filler, NULL);
}

TEST(a_pipe_is_written_and_read_directly)
{
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof filler; i++)
        filler[i] = (char)random_next(&seed);
    system_thread sender = {.run = send_filler, .argument = (void *)make_pipe()};
    assert_true(system_thread_start(&sender));
    size_t size;
    const char *received = get_bytes(scratch("pipe"), &size);
    system_thread_join(&sender);
    assert_int_equal(size, sizeof filler);
    assert_memory_equal(received, filler, size);
    assert_int_equal(file_stat(scratch("pipe")).kind, FILE_SPECIAL);
}

TEST(a_closed_pipe_is_one_error)
{
    const char *path = make_pipe();
    const int reader = open(path, O_RDONLY | O_NONBLOCK);
    output out;
    assert_true(reader >= 0 && output_open(&out, path, test_report()));
    close(reader);
    signal(SIGPIPE, SIG_IGN);
    assert_false(output_write(&out, "new", 3));
    assert_false(output_close(&out, true));
    assert_contains(test_messages(), strerror(EPIPE));
    assert_int_equal(test_report()->errors, 1);
}

TEST(a_file_that_shrinks_is_an_error)
{
    source in;
    assert_true(source_open(&in, put_text("model.obj", "0123456789"), test_report()));
    assert_int_equal(truncate(scratch("model.obj"), 4), 0);
    assert_null(source_contents(&in, test_report()));
    source_close(&in);
    assert_contains(test_messages(), "model.obj: error: cannot read");
}

TEST(a_source_reaches_past_4_gb)
{
    const off_t far = (off_t)5 << 30;
    const int sparse = open(put_text("huge.obj", "start"), O_WRONLY);
    assert_int_equal(pwrite(sparse, "end", 3, far), 3);
    close(sparse);
    source in;
    char end[4] = {0};
    assert_true(source_open(&in, scratch("huge.obj"), test_report()));
    assert_int_equal(in.size, far + 3);
    assert_true(source_read(&in, (size_t)far, 3, end));
    source_close(&in);
    assert_string_equal(end, "end");
}

RUN_CASES(CASE(a_backslash_or_colon_is_part_of_a_name), CASE(names_need_not_be_utf8),
          CASE(writing_through_a_link_keeps_the_link),
          CASE(permissions_come_from_the_old_file_or_the_umask),
          CASE(running_out_of_room_keeps_the_old_file), CASE(a_full_device_is_an_error),
          CASE(a_pipe_is_written_and_read_directly), CASE(a_closed_pipe_is_one_error),
          CASE(a_file_that_shrinks_is_an_error), CASE(a_source_reaches_past_4_gb))
