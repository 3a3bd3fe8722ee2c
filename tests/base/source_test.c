/* Input bytes from files and memory. */
#include "base/source.h"

#include "support/support.h"

static void assert_padded_contents(source *in, const char *bytes, size_t size)
{
    static const char zeros[SOURCE_PADDING];
    const char *contents = source_contents(in, test_report());
    assert_non_null(contents);
    assert_int_equal(in->size, size);
    assert_memory_equal(contents, bytes, size);
    assert_memory_equal(contents + size, zeros, sizeof zeros);
    source_close(in);
}

TEST(files_and_memory_read_alike)
{
    static const char bytes[] = {'a', '\0', '\r', '\n', 'z'};
    source sources[2] = {source_from_memory(bytes, sizeof bytes, NULL)};
    assert_true(source_open(&sources[1], put_bytes("a", bytes, sizeof bytes), test_report()));
    for (int i = 0; i < 2; i++) {
        char part[2];
        assert_true(source_read(&sources[i], 3, sizeof part, part));
        assert_memory_equal(part, "\nz", sizeof part);
        assert_padded_contents(&sources[i], bytes, sizeof bytes);
    }
}

TEST(an_empty_source_has_its_padding)
{
    source in = source_from_memory(NULL, 0, NULL);
    assert_padded_contents(&in, "", 0);
    assert_true(source_open(&in, put_text("empty", ""), test_report()));
    assert_true(source_decode_utf16(&in, test_report()));
    assert_padded_contents(&in, "", 0);
}

TEST(what_cannot_be_opened_is_named)
{
    source in;
    assert_false(source_open(&in, scratch("missing.obj"), test_report()));
    assert_contains(test_messages(), "missing.obj: error: cannot open: No such file");
    assert_false(source_open(&in, "tests", test_report()));
    assert_contains(test_messages(), "tests: error: this is a folder");
}

static const char little_endian[] = "\xFF\xFEv\0\x2B\x73\x3D\xD8\x3A\xDE";

TEST(utf16_becomes_utf8)
{
    static const char *const forms[] = {little_endian, "\xFE\xFF\0v\x73\x2B\xD8\x3D\xDE\x3A"};
    for (int i = 0; i < 2; i++) {
        source in = source_from_memory(forms[i], sizeof little_endian - 1, NULL);
        assert_true(source_decode_utf16(&in, test_report()));
        assert_padded_contents(&in, "v猫😺", sizeof "v猫😺" - 1);
    }
}

TEST(other_bytes_are_not_decoded)
{
    source in = source_from_memory("\xFF\xE9", 2, NULL);
    assert_true(source_decode_utf16(&in, test_report()));
    assert_padded_contents(&in, "\xFF\xE9", 2);
}

TEST(utf16_cut_inside_a_character_is_an_error)
{
    for (size_t size = 2; size < sizeof little_endian; size++) {
        source in = source_from_memory(little_endian, size, "cut.obj");
        const bool between_characters = size % 2 == 0 && size != 8;
        assert_int_equal(source_decode_utf16(&in, test_report()), between_characters);
        source_close(&in);
    }
    assert_contains(test_messages(), "cut.obj:1:1: error: the file starts as UTF-16");
}

static bool read_utf16(void *path, xm_report *report)
{
    source in;
    if (!source_open(&in, path, report))
        return false;
    const bool ok = source_decode_utf16(&in, report);
    source_close(&in);
    return ok;
}

TEST(running_out_of_memory_is_an_error)
{
    fail_each_allocation(read_utf16, (void *)put_bytes("a", little_endian, 6));
}

RUN_CASES(CASE(files_and_memory_read_alike), CASE(an_empty_source_has_its_padding),
          CASE(what_cannot_be_opened_is_named), CASE(utf16_becomes_utf8),
          CASE(other_bytes_are_not_decoded), CASE(utf16_cut_inside_a_character_is_an_error),
          CASE(running_out_of_memory_is_an_error))
