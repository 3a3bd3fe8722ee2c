/* Strings, buffers and lists. */
#include "base/text.h"

#include "base/array.h"
#include "base/buffer.h"
#include "base/report.h"
#include "support/support.h"

TEST(formats_as_c99_does)
{
    assert_string_equal(
        owned(text_format("%zu %lld %g %.2s", (size_t)7, -(1LL << 40), 1e-7, "abc")),
        "7 -1099511627776 1e-07 ab");
}

TEST(compares_without_ascii_case)
{
    assert_true(text_equal_nocase("Mesh", "mESH"));
    assert_false(text_equal_nocase("Mesh", "Meshes") || text_equal_nocase("Meshes", "Mesh"));
    assert_false(text_equal_nocase("[", "{"));
    assert_true(text_slice_is_nocase("MESHES", 4, "mesh"));
    assert_false(text_slice_is_nocase("mesh\0", 5, "mesh"));
    assert_true(text_ends_with_nocase("CAT.OBJ", ".obj"));
    assert_false(text_ends_with_nocase("obj", ".obj"));
}

TEST(assigning_may_use_the_old_text)
{
    char *slot = NULL;
    assert_true(text_assign(&slot, "a/b") && text_assign(&slot, slot + 2));
    assert_string_equal(slot, "b");
    assert_true(text_assign(&slot, NULL));
    assert_null(slot);
}

TEST(measures_only_well_formed_utf8)
{
    static const char *const good[] = {"\x7F", "\xC2\x80", "\xED\x9F\xBF", "\xF4\x8F\xBF\xBF"};
    for (size_t i = 0; i < COUNT_OF(good); i++)
        assert_int_equal(text_utf8_length(good[i]), i + 1);
    static const char *const bad[] = {"",
                                      "\x80",
                                      "\xC1\xBF",
                                      "\xE0\x9F\xBF",
                                      "\xED\xA0\x80",
                                      "\xE7\x8C",
                                      "\xF0\x8F\xBF\xBF",
                                      "\xF4\x90\x80\x80",
                                      "\xF0\x9F\x98!"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(text_utf8_length(bad[i]), 0);
}

TEST(sizes_cannot_overflow)
{
    const size_t wraps_to_eight = SIZE_MAX / 8 + 2;
    size_t capacity = 0;
    assert_null(array_new(wraps_to_eight, 8));
    assert_null(array_zeroed(wraps_to_eight, 8));
    assert_null(array_grow(NULL, &capacity, wraps_to_eight, 8));
    assert_int_equal(capacity, 0);
    owned(array_copy(NULL, 0, 8));
}

static bool build_text_and_list(void *context, xm_report *report)
{
    (void)context;
    buffer out = {0};
    LIST(size_t) list = {0};
    bool listed = true;
    for (size_t i = 0; i < 12; i++) {
        buffer_format(&out, "%zu", i);
        buffer_add_char(&out, ',');
        listed = listed && LIST_PUSH(list, i);
    }
    for (size_t i = 0; i < list.count; i++)
        assert_int_equal(list.items[i], i);
    char *text = buffer_take(&out);
    if (text)
        assert_string_equal(text, "0,1,2,3,4,5,6,7,8,9,10,11,");
    const bool ok = text && listed;
    free(text);
    free(list.items);
    return ok || report_no_memory(report);
}

TEST(buffers_and_lists_are_whole_or_fail)
{
    fail_each_allocation(build_text_and_list, NULL);
}

RUN_CASES(CASE(formats_as_c99_does), CASE(compares_without_ascii_case),
          CASE(assigning_may_use_the_old_text), CASE(measures_only_well_formed_utf8),
          CASE(sizes_cannot_overflow), CASE(buffers_and_lists_are_whole_or_fail))
