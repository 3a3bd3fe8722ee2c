/* Binary FBX. A record states where it ends, how many values it has, their size, and its name. Its
 * values and children follow, and a header of zeros ends a list of records. */
#include "base/endian.h"
#include "formats/fbx/syntax/parsers.h"

enum {
    BYTE_ORDER_OFFSET = 22,
    VERSION_OFFSET = 23,
    FIRST_WIDE_VERSION = 7500,
    BEST_DEFLATE_RATIO = 1032 /* a run of 258 bytes takes at least two bits */
};

typedef struct parser {
    fbx_document *document;
    const char *bytes;
    size_t size, at;
    size_t field_size; /* of the numbers in a record's header */
} parser;

static place place_at(const parser *in, size_t offset)
{
    return AT(in->document->name, (xm_location){.offset = offset});
}

/* Checks that so many bytes lie before `end`, where the enclosing record or the file stops. */
static bool need(const parser *in, uint64_t size, size_t end)
{
    if (size <= end - in->at)
        return true;
    return report_error(in->document->report, place_at(in, in->at), "%s",
                        end == in->size ? "the file is cut short; copy or download it again"
                                        : "the file is damaged: data runs past its record's end");
}

static uint64_t take_uint(parser *in, size_t size)
{
    const char *start = in->bytes + in->at;
    in->at += size;
    return in->document->big_endian ? load_big_uint(start, size) : load_uint(start, size);
}

static bool take_text(parser *in, uint64_t length, size_t end, fbx_text *text)
{
    if (!need(in, length, end))
        return false;
    *text = (fbx_text){in->bytes + in->at, (size_t)length};
    in->at += text->length;
    return true;
}

static bool read_integer(parser *in, size_t size, size_t end)
{
    if (!need(in, size, end))
        return false;
    const uint64_t sign = (uint64_t)1 << (8 * size - 1);
    const int64_t integer = (int64_t)((take_uint(in, size) ^ sign) - sign);
    return fbx_add_value(in->document, (fbx_value){.kind = FBX_INTEGER, .integer = integer});
}

static bool read_real(parser *in, size_t size, size_t end)
{
    if (!need(in, size, end))
        return false;
    const uint64_t bits = take_uint(in, size);
    float narrow;
    double wide;
    memcpy(&narrow, &bits, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    const double real = size == sizeof narrow ? (double)narrow : wide;
    return fbx_add_value(in->document, (fbx_value){.kind = FBX_REAL, .real = real});
}

static bool read_text(parser *in, size_t end)
{
    fbx_value value = {.kind = FBX_TEXT};
    if (!need(in, 4, end) || !take_text(in, take_uint(in, 4), end, &value.text))
        return false;
    return fbx_add_value(in->document, value);
}

static bool read_array(parser *in, fbx_number_type type, size_t end)
{
    const place start = place_at(in, in->at);
    if (!need(in, 12, end))
        return false;
    fbx_array array = {.stored = type, .count = (size_t)take_uint(in, 4)};
    const uint64_t encoding = take_uint(in, 4);
    if (!take_text(in, take_uint(in, 4), end, &array.bytes))
        return false;
    if (encoding > 1)
        return report_error(in->document->report, start, "the array has the unknown encoding %llu",
                            (unsigned long long)encoding);
    array.deflated = encoding == 1;
    const uint64_t size = (uint64_t)array.count * fbx_number_size(type);
    const uint64_t stored = array.bytes.length;
    if (array.deflated ? size > stored * BEST_DEFLATE_RATIO : size != stored)
        return report_error(in->document->report, start,
                            "the array states %zu numbers, which its %zu bytes cannot be",
                            array.count, array.bytes.length);
    return fbx_add_array(in->document, array);
}

static bool read_value(parser *in, size_t end)
{
    if (!need(in, 1, end))
        return false;
    const uint64_t code = take_uint(in, 1);
    switch (code) {
    case 'B':
    case 'C':
    case 'Z':
        return read_integer(in, 1, end);
    case 'Y':
        return read_integer(in, 2, end);
    case 'I':
        return read_integer(in, 4, end);
    case 'L':
        return read_integer(in, 8, end);
    case 'F':
        return read_real(in, 4, end);
    case 'D':
        return read_real(in, 8, end);
    case 'R':
    case 'S':
        return read_text(in, end);
    case 'b':
    case 'c':
        return read_array(in, FBX_BYTE, end);
    case 'i':
        return read_array(in, FBX_INT32, end);
    case 'l':
        return read_array(in, FBX_INT64, end);
    case 'f':
        return read_array(in, FBX_FLOAT, end);
    case 'd':
        return read_array(in, FBX_DOUBLE, end);
    default:
        return report_error(in->document->report, place_at(in, in->at - 1),
                            "the file is damaged: 0x%02X is not the type of a value",
                            (unsigned)code);
    }
}

/* Reads the records up to their closing header. Within a record that header may be missing. */
static bool read_records(parser *in, size_t end, size_t depth)
{
    while (depth == 1 || in->at < end) {
        const xm_location location = {.offset = in->at};
        if (!need(in, 3 * in->field_size + 1, end))
            return false;
        const uint64_t record_end = take_uint(in, in->field_size);
        const uint64_t value_count = take_uint(in, in->field_size);
        (void)take_uint(in, in->field_size); /* The values tell their own sizes. */
        const uint64_t name_length = take_uint(in, 1);
        if (record_end == 0 && name_length == 0)
            return true;

        fbx_text name;
        if (!take_text(in, name_length, end, &name))
            return false;
        /* Some of Maya's files give a record without children no end. */
        const bool has_end = record_end != 0;
        if (has_end && record_end < in->at)
            return report_error(in->document->report, place_at(in, location.offset),
                                "the file is damaged: the record ends before it starts");
        const size_t record = in->document->records.count;
        if ((has_end && !need(in, record_end - in->at, end)) ||
            !fbx_open_record(in->document, name, location, depth))
            return false;
        for (uint64_t i = 0; i < value_count; i++)
            if (!read_value(in, has_end ? (size_t)record_end : end))
                return false;
        if (!read_records(in, (size_t)record_end, depth + 1))
            return false;
        fbx_close_record(in->document, record);
        in->at = MAX_OF(in->at, (size_t)record_end);
    }
    return true;
}

bool fbx_parse_binary(fbx_document *document, const char *bytes, size_t size)
{
    parser in = {.document = document, .bytes = bytes, .size = size};
    if (!need(&in, VERSION_OFFSET + 4, size))
        return false;
    document->big_endian = bytes[BYTE_ORDER_OFFSET] != 0;
    in.at = VERSION_OFFSET;
    document->version = (int64_t)take_uint(&in, 4);
    in.field_size = document->version >= FIRST_WIDE_VERSION ? 8 : 4;
    if (!fbx_check_version(document, (xm_location){.offset = VERSION_OFFSET}))
        return false;
    return read_records(&in, size, 1);
}
