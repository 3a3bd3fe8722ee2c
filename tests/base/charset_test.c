/* Named encodings give the same text on every system. */
#include "base/charset.h"

#include "support/support.h"

#include <errno.h>
#include <string.h>

static void assert_both_ways(const char *name, const char *bytes, const char *text)
{
    size_t size = SIZE_MAX;
    assert_true(charset_is_known(name));
    assert_string_equal(owned(charset_to_utf8(name, bytes, strlen(bytes), &size)), text);
    assert_int_equal(size, strlen(text));
    assert_string_equal(owned(charset_from_utf8(name, text)), bytes);
}

TEST(converts_both_ways)
{
    assert_both_ways("GBK", "\xC3\xA8", "猫");
    assert_both_ways("Big5", "\xBF\xDF", "貓");
    assert_both_ways("EUC-KR", "\xB0\xED", "고");
    assert_both_ways("windows-1251", "\xEA\xEE\xF2", "кот");
    assert_both_ways("CP1252", "\x80", "€");
    assert_both_ways("ISO-8859-2", "\xB3", "ł");
    assert_both_ways("latin1", "caf\xE9", "café");
    assert_both_ways("utf-8", "😺", "😺");
    assert_both_ways("latin1", "", "");
}

/* The second byte of 表 is a backslash's, and ① is only in Windows' form of the encoding. */
TEST(shift_jis_is_as_windows_writes_it)
{
    static const char *const names[] = {"Shift-JIS", "shift_jis", "SJIS", "cp932", "Windows-31J"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        assert_both_ways(names[i], "\x95\x5C\\\x87\x40~", "表\\①~");
}

TEST(nothing_is_replaced_by_a_lookalike)
{
    assert_null(charset_from_utf8("latin1", "ł"));
    assert_int_equal(errno, EILSEQ);
    assert_null(charset_from_utf8("Shift-JIS", "😺"));
    assert_int_equal(errno, EILSEQ);
}

TEST(bytes_outside_the_encoding_are_refused)
{
    assert_null(charset_to_utf8("Shift-JIS", "a\x95", 2, NULL));
    assert_int_equal(errno, EILSEQ);
    assert_null(charset_to_utf8("UTF-8", "caf\xE9", 4, NULL));
    assert_int_equal(errno, EILSEQ);
}

TEST(unknown_names_are_refused)
{
    static const char *const names[] = {"", "klingon", "cp", "cp99999", "cp1252x", "iso-8859"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        assert_false(charset_is_known(names[i]));
    assert_null(charset_to_utf8("klingon", "a", 1, NULL));
    assert_int_not_equal(errno, ENOMEM);
}

RUN_CASES(CASE(converts_both_ways), CASE(shift_jis_is_as_windows_writes_it),
          CASE(nothing_is_replaced_by_a_lookalike), CASE(bytes_outside_the_encoding_are_refused),
          CASE(unknown_names_are_refused))
