/* ASCII FBX. A record is `Name: value, value { children }`, an array is `*2 { a: 1,2 }`, and a
 * comment runs from ';' to the end of its line. The numbers of an array are only stepped over. */
#include "base/conflict.h"
#include "base/number.h"
#include "formats/fbx/syntax/parsers.h"

#include <math.h>

typedef struct parser {
    fbx_document *document;
    const char *at, *end;
    const char *counted; /* how far the lines have been counted */
    const char *line_start;
    size_t line;
} parser;

/* ---- Numbers -------------------------------------------------------------------------------- */

/* Ten times any smaller number, and a digit, still fit 64 bits. */
#define ROOM_FOR_A_DIGIT (UINT64_MAX / 10)

static const char *read_exponent(const char *text, int *exponent)
{
    enum { BEYOND_DOUBLES = 1000 };
    if (text_lower(*text) != 'e')
        return text;
    const char *digit = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!text_is_digit(*digit))
        return text;
    int power = 0;
    for (; text_is_digit(*digit); digit++)
        power = MIN_OF(power * 10 + (*digit - '0'), BEYOND_DOUBLES);
    *exponent += text[1] == '-' ? -power : power;
    return digit;
}

/* The reader treats all of these alike. Each C library spells them its own way, so whatever clings
 * to one belongs to it: 1.#QNAN0, -nan(ind). */
static const char *read_non_finite(const char *text, fbx_value *value)
{
    float special;
    if (*text != '#' && !number_parse_non_finite(text, &special))
        return NULL;
    *value = (fbx_value){.kind = FBX_REAL, .real = NAN};
    return text + strcspn(text, ",;{} \t\r\n");
}

const char *fbx_parse_number(const char *text, fbx_value *value)
{
    enum { MOST_PLACES = 400 };
    const bool negative = *text == '-';
    const char *start = text + (negative || *text == '+'), *at = start;
    uint64_t digits = 0;
    int exponent = 0;
    for (; text_is_digit(*at); at++) {
        if (digits < ROOM_FOR_A_DIGIT)
            digits = digits * 10 + (uint64_t)(*at - '0');
        else if (exponent < MOST_PLACES)
            exponent++;
    }
    const char *whole_end = at;
    if (*at == '.') {
        for (at++; text_is_digit(*at); at++) {
            if (digits < ROOM_FOR_A_DIGIT && exponent > -MOST_PLACES) {
                digits = digits * 10 + (uint64_t)(*at - '0');
                exponent--;
            }
        }
    }
    if (whole_end == start && at <= start + 1)
        return read_non_finite(text, value);
    if (*at == '#')
        return read_non_finite(at, value);
    at = read_exponent(at, &exponent);
    if (at == whole_end && exponent == 0) {
        /* Some programs print IDs without their sign, so the largest wrap around. */
        *value =
            (fbx_value){.kind = FBX_INTEGER, .integer = (int64_t)(negative ? 0 - digits : digits)};
    } else {
        const double magnitude = number_times_ten_to((double)digits, exponent);
        *value = (fbx_value){.kind = FBX_REAL, .real = negative ? -magnitude : magnitude};
    }
    return at;
}

/* ---- Records -------------------------------------------------------------------------------- */

const char *fbx_skip_space(const char *text)
{
    for (;;) {
        if (*text == ';')
            text += strcspn(text, "\r\n");
        else if (*text == ' ' || (*text >= '\t' && *text <= '\r'))
            text++;
        else
            return text;
    }
}

static place here(parser *in)
{
    for (const char *next; (next = memchr(in->counted, '\n', (size_t)(in->at - in->counted)));) {
        in->counted = in->line_start = next + 1;
        in->line++;
    }
    in->counted = in->at;
    const xm_location location = {in->line, (size_t)(in->at - in->line_start) + 1, 0};
    return (place){in->document->name, location, in->line_start};
}

static const char *word_end(const char *text)
{
    for (;; text++) {
        const bool letter = text_lower(*text) >= 'a' && text_lower(*text) <= 'z';
        if (!letter && !text_is_digit(*text) && *text != '_' && *text != '-' && *text != '|')
            return text;
    }
}

static bool expected(parser *in, const char *what)
{
    if (word_end(in->at) == in->end)
        return report_error(in->document->report, here(in),
                            "the file is cut short; copy or download it again");
    if (*in->at == '\0')
        return report_error(in->document->report, here(in),
                            "the file is damaged: its text has a NUL byte");
    if (conflict_is_marker(in->at))
        return report_error(in->document->report, here(in), CONFLICT_MESSAGE);
    return report_error(in->document->report, here(in), "expected %s", what);
}

/* Steps over the character if it comes next. */
static bool accept(parser *in, char c)
{
    in->at = fbx_skip_space(in->at);
    if (*in->at != c)
        return false;
    in->at++;
    return true;
}

static bool starts_record(const char *text)
{
    const char *end = word_end(text);
    return end > text && end[strspn(end, " \t")] == ':';
}

static bool read_array(parser *in)
{
    fbx_value count;
    const char *end = fbx_parse_number(in->at, &count);
    if (!end || count.kind != FBX_INTEGER || count.integer < 0)
        return expected(in, "the array's count after '*'");
    in->at = end;
    if (!accept(in, '{'))
        return expected(in, "'{' after the array's count");
    if (accept(in, 'a') && !accept(in, ':'))
        return expected(in, "'a:' before the array's numbers");
    const char *start = in->at;
    for (in->at += strcspn(in->at, ";}"); *in->at == ';'; in->at += strcspn(in->at, ";}"))
        in->at = fbx_skip_space(in->at);
    const fbx_array array = {.count = (size_t)count.integer,
                             .stored = FBX_DECIMAL,
                             .bytes = {start, (size_t)(in->at - start)}};
    if (!accept(in, '}'))
        return expected(in, "'}' after the array's numbers");
    if ((uint64_t)count.integer > (array.bytes.length + 1) / 2) {
        const fbx_document *document = in->document;
        return report_error(document->report,
                            FBX_AT(document, &document->records.items[document->records.count - 1]),
                            "the array states %lld numbers, but has fewer",
                            (long long)count.integer);
    }
    return fbx_add_array(in->document, array);
}

static bool read_string(parser *in)
{
    const char *end = memchr(in->at, '"', (size_t)(in->end - in->at));
    if (!end)
        return report_error(in->document->report, here(in),
                            "this string never ends; the file may be cut short");
    const fbx_value value = {.kind = FBX_TEXT, .text = {in->at, (size_t)(end - in->at)}};
    in->at = end + 1;
    return fbx_add_value(in->document, value);
}

static bool read_value(parser *in)
{
    if (accept(in, '"'))
        return read_string(in);
    if (accept(in, '*'))
        return read_array(in);
    fbx_value value;
    const char *end = fbx_parse_number(in->at, &value);
    if (!end) {
        /* A flag is a bare letter, such as T or Y. */
        end = word_end(in->at);
        value = (fbx_value){.kind = FBX_TEXT, .text = {in->at, (size_t)(end - in->at)}};
    }
    if (end == in->at)
        return expected(in, "a number or a string");
    in->at = end;
    return fbx_add_value(in->document, value);
}

/* A comma may also come before the first value and after the last. */
static bool read_values(parser *in)
{
    (void)accept(in, ',');
    do {
        in->at = fbx_skip_space(in->at);
        if (*in->at == '{' || *in->at == '}' || in->at == in->end || starts_record(in->at))
            return true;
        if (!read_value(in))
            return false;
    } while (accept(in, ','));
    return true;
}

static bool read_records(parser *in, size_t depth)
{
    for (;;) {
        in->at = fbx_skip_space(in->at);
        if (depth == 1 ? in->at == in->end : accept(in, '}'))
            return true;
        if (!starts_record(in->at))
            return expected(in, "an FBX record, which starts with a name and ':'");
        const size_t record = in->document->records.count;
        const fbx_text name = {in->at, (size_t)(word_end(in->at) - in->at)};
        if (!fbx_open_record(in->document, name, here(in).location, depth))
            return false;
        in->at = strchr(in->at, ':') + 1;
        if (!read_values(in))
            return false;
        if (accept(in, '{') && !read_records(in, depth + 1))
            return false;
        fbx_close_record(in->document, record);
    }
}

bool fbx_parse_ascii(fbx_document *document, const char *bytes, size_t size)
{
    const char *start = text_skip_bom(bytes);
    parser in = {document, start, bytes + size, start, start, 1};
    return read_records(&in, 1);
}
