/* Messages, their totals and their excerpts. */
#include "base/report.h"

#include "support/support.h"

#include <string.h>

TEST(totals_need_no_callback)
{
    xm_report report = {0};
    assert_false(report_error(&report, NOWHERE, "one"));
    report_warning(&report, NULL, NOWHERE, "two");
    report_note(&report, NOWHERE, "three");
    report_loss(&report, XM_WARNING, NULL, NOWHERE, "four");
    report_progress(&report, "stage", 0.5);
    assert_int_equal(report.errors, 1);
    assert_int_equal(report.warnings, 2);
    assert_int_equal(report.losses, 1);
    assert_false(report_no_memory(NULL));
}

TEST(a_very_long_text_shows_that_it_was_cut)
{
    report_note(test_report(), IN_FILE("a.x"), "%100000s", "end");
    assert_in_range(strlen(test_messages()), 1000, 5000);
    assert_contains(test_messages(), "...\n");
}

static void keep_from_the_column(const xm_message *message, void *kept)
{
    assert_true(strlen(message->excerpt) < 200);
    *(char **)kept = owned(text_copy(message->excerpt + message->excerpt_column - 1));
}

static const char *quoted_from(const char *line, size_t column)
{
    char *kept = NULL;
    xm_report report = {.on_message = keep_from_the_column, .user = &kept};
    report_note(&report, (place){"a.x", {.line = 1, .column = column}, line}, "here");
    return kept;
}

TEST(an_excerpt_holds_the_column_and_stops_with_the_line)
{
    assert_string_equal(quoted_from("f 1 2 x\r\nf 1 2 3", 7), "x");
    assert_string_equal(quoted_from("f 1", 4), "");
    assert_memory_equal(quoted_from(owned(text_format("%5000s%5000s", "x", "y")), 5000), "x  ", 3);
}

RUN_CASES(CASE(totals_need_no_callback), CASE(a_very_long_text_shows_that_it_was_cut),
          CASE(an_excerpt_holds_the_column_and_stops_with_the_line))
