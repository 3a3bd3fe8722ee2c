#include "support/support.h"

#include "base/file.h"
#include "base/process.h"

#include <unistd.h>

TEST(no_file_takes_the_place_of_a_closed_stream)
{
    const int saved = dup(STDERR_FILENO);
    close(STDERR_FILENO);
    const bool started = process_start(NULL, NULL);
    const int file = file_create(scratch("out.x"));
    const bool written = terminal_write(STDERR_FILENO, "note", 4);
    file_close(file);
    dup2(saved, STDERR_FILENO);
    close(saved);
    assert_true(started);
    assert_false(written);
    assert_string_equal(get_bytes(scratch("out.x"), NULL), "");
}

RUN_CASES(CASE(no_file_takes_the_place_of_a_closed_stream))
