#include "base/child.h"
#include "support/support.h"

#include <errno.h>

TEST(a_child_gives_its_status_and_both_of_its_outputs)
{
    buffer printed = {0};
    char *const words[] = {"sh", "-c", "cat; echo \"$0\"; echo err >&2; exit 3", "two words", NULL};
    assert_int_equal(child_run(words, &printed), 3);
    assert_string_equal(owned(buffer_take(&printed)), "two words\nerr\n");
}

TEST(a_program_that_is_missing_gives_the_cause)
{
    buffer printed = {0};
    char *const words[] = {(char *)scratch("gone"), NULL};
    assert_int_equal(child_run(words, &printed), -1);
    assert_int_equal(errno, ENOENT);
    assert_int_equal(printed.size, 0);
}

RUN_CASES(CASE(a_child_gives_its_status_and_both_of_its_outputs),
          CASE(a_program_that_is_missing_gives_the_cause))
