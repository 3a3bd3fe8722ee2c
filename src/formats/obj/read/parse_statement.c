/* The full route: any statement in any spelling, with its errors. */
#include "base/conflict.h"
#include "formats/obj/read/parse.h"

#include <stdio.h>
#include <string.h>

typedef struct parser {
    obj_chunk *chunk;
    obj_statement statement;
} parser;

enum { QUOTED = 40 }; /* the most of a field that a message shows */
#define QUOTE(field) (int)MIN_OF(span_length(field), QUOTED), (field).start

/* Only the second parse reports. */
PRINTF_LIKE(3, 4) static bool fail(const parser *in, const char *at, const char *format, ...)
{
    const obj_context *context = in->chunk->context;
    if (!context)
        return false;
    place spot = obj_place(&in->statement, context->file, at);
    spot.location.line += context->lines_before;
    va_list arguments;
    va_start(arguments, format);
    report_vsend(context->report, XM_ERROR, NULL, spot, format, arguments);
    va_end(arguments);
    return false;
}

static bool is_last_line(const parser *in)
{
    return in->chunk->ends_file && in->statement.end == in->chunk->text.end;
}

static const char *cut_off_hint(const parser *in)
{
    return is_last_line(in) ? "; the file seems to be cut off" : "";
}

static bool note(parser *in, obj_oddity oddity, const char *at)
{
    tally_add(&in->chunk->oddities[oddity], obj_place(&in->statement, NULL, at).location);
    return true;
}

static bool read_numbers(parser *in, size_t least, obj_numbers *numbers)
{
    const obj_statement *statement = &in->statement;
    *numbers = obj_read_numbers(statement->rest);
    if (numbers->problem)
        return fail(in, numbers->bad.start, "'%.*s' %s%s", QUOTE(numbers->bad), numbers->problem,
                    cut_off_hint(in));
    if (numbers->count < least)
        return fail(in, obj_without_comment(statement->rest).end,
                    "'%.*s' needs %zu number%s, and has %zu%s", QUOTE(statement->keyword), least,
                    text_plural(least), numbers->count, cut_off_hint(in));
    return !numbers->decimal_comma || note(in, OBJ_DECIMAL_COMMA, numbers->decimal_comma);
}

static bool all_finite(const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

static bool parse_position(parser *in)
{
    obj_numbers numbers;
    if (!read_numbers(in, 3, &numbers))
        return false;
    const char *at = in->statement.rest.start;
    if (!all_finite(numbers.values, 3))
        note(in, OBJ_BAD_POSITION, at);
    obj_add_position(in->chunk, numbers.values);
    if (numbers.count == 5 || numbers.count > 7)
        return note(in, OBJ_EXTRA_VALUES, at);
    if (numbers.count < 6)
        return true;
    const float *color = numbers.values + 3;
    if (!all_finite(color, numbers.count - 3) || color[3] < 0)
        return note(in, OBJ_BAD_COLOR, at);
    return obj_add_color(
        in->chunk, (xm_color){color[0], color[1], color[2], numbers.count == 7 ? color[3] : 1});
}

static bool parse_uv(parser *in)
{
    obj_numbers numbers;
    if (!read_numbers(in, 1, &numbers))
        return false;
    if (!all_finite(numbers.values, 2))
        note(in, OBJ_BAD_UV, in->statement.rest.start);
    for (int i = 0; i < 2; i++)
        numbers.values[i] = isfinite(numbers.values[i]) ? numbers.values[i] : 0;
    obj_add_uv(in->chunk, numbers.values);
    return numbers.count <= 3 || note(in, OBJ_EXTRA_VALUES, in->statement.rest.start);
}

static bool parse_normal(parser *in)
{
    obj_numbers numbers;
    if (!read_numbers(in, 3, &numbers))
        return false;
    const char *at = in->statement.rest.start;
    if (!obj_add_normal(in->chunk, numbers.values)) {
        note(in, all_finite(numbers.values, 3) ? OBJ_ZERO_NORMAL : OBJ_BAD_NORMAL, at);
        in->chunk->values.normals.items[in->chunk->values.normals.count++] = (xm_vec3){0};
    }
    return numbers.count <= 3 || note(in, OBJ_EXTRA_VALUES, at);
}

/* Reads a whole number, also as "+7" or "7.0". Too large a one stays too large. */
static bool read_integer(span field, int64_t *value)
{
    const char *at = field.start + (*field.start == '-' || *field.start == '+'), *digits = at;
    for (*value = 0; at < field.end && text_is_digit(*at); at++)
        *value = MIN_OF(*value * 10 + (*at - '0'), (int64_t)1 << 40);
    if (at == digits)
        return false;
    if (at < field.end && *at == '.')
        at += 1 + strspn(at + 1, "0");
    *value = *field.start == '-' ? -*value : *value;
    return at == field.end;
}

/* How many values an index of that sign can reach. Only the second parse knows. */
static size_t reach_of(const parser *in, obj_list list, int64_t index)
{
    const obj_context *context = in->chunk->context;
    if (!context)
        return XM_NONE - 1;
    if (index > 0)
        return MIN_OF(context->values_in_file[list], XM_NONE - 1);
    return context->values_before[list] + obj_values_count(&in->chunk->values, list);
}

static bool reject_position(const parser *in, span field, int64_t index)
{
    if (index == 0)
        return fail(in, field.start, "vertex index 0 is out of range: indices start at 1");
    if (llabs(index) >= XM_NONE)
        return fail(in, field.start, "vertex index %.*s is out of range", QUOTE(field));
    const size_t count = reach_of(in, OBJ_POSITIONS, index);
    return fail(in, field.start, "vertex index %.*s is out of range: the file has %zu 'v' line%s%s",
                QUOTE(field), count, text_plural(count), index < 0 ? " before this face" : "");
}

/* A face can do without a UV or a normal, but not without a position. */
static bool store_index(parser *in, obj_list list, size_t corner, span field, int64_t index)
{
    uint32_t *slot = &in->chunk->values.corners[list].items[corner];
    if (index == 0 || (uint64_t)llabs(index) > reach_of(in, list, index)) {
        if (list == OBJ_POSITIONS)
            return reject_position(in, field, index);
        *slot = OBJ_BAD_INDEX;
        return note(in, obj_bad_index_of(list), field.start);
    }
    if (index < 0)
        return obj_add_relative(in->chunk, list, corner, (uint32_t)-index);
    *slot = (uint32_t)index - 1;
    return true;
}

/* Reads v, v/vt, v//vn or v/vt/vn, and sets a bit of `given` for each list that it indexes. */
static bool parse_corner(parser *in, span word, size_t corner, unsigned *given)
{
    obj_chunk *chunk = in->chunk;
    span rest = word;
    *given = 0;
    for (obj_list list = 0; list < OBJ_LIST_COUNT; list++) {
        span field = {rest.start, rest.start};
        while (field.end < rest.end && (*field.end != '/' || list == OBJ_NORMALS))
            field.end++;
        rest.start = MIN_OF(field.end + 1, rest.end);
        chunk->values.corners[list].items[corner] = XM_NONE;
        if (!span_length(field) && list != OBJ_POSITIONS)
            continue;
        int64_t index;
        if (!span_length(field) || !read_integer(field, &index))
            return fail(in, field.start, "'%.*s' is not a corner such as 1, 1/2, 1//3 or 1/2/3%s",
                        QUOTE(word), cut_off_hint(in));
        if (!store_index(in, list, corner, field, index))
            return false;
        *given |= 1U << list;
    }
    return true;
}

static bool parse_face(parser *in)
{
    obj_chunk *chunk = in->chunk;
    const size_t first = chunk->values.corners[OBJ_POSITIONS].count;
    const size_t relatives_before = chunk->relatives.count;
    span rest = obj_without_comment(in->statement.rest);
    size_t size = 0;
    unsigned given = 0, given_before = 0;
    bool dangling = false;
    for (span word; span_length(word = span_take_word(&rest)); size++) {
        word.end -= word.end[-1] == ',';
        given_before = given;
        if (!parse_corner(in, word, first + size, &given))
            return false;
        dangling = word.end[-1] == '/';
    }
    const bool stops_short = size > 1 && given != given_before && (dangling || is_last_line(in));
    if (stops_short || (size < 3 && is_last_line(in)))
        return fail(in, rest.end, "the face stops before its last corner is complete%s",
                    cut_off_hint(in));
    if (size >= 3)
        return obj_add_face(chunk, size);
    chunk->relatives.count = relatives_before;
    return note(in, OBJ_SHORT_FACE, in->statement.keyword.start);
}

static bool parse_smoothing(parser *in)
{
    span field = obj_without_comment(in->statement.rest);
    int64_t group = span_is(field, "on");
    const bool flat = !span_length(field) || span_is(field, "off") || span_is(field, "null");
    if (!flat && !group && !read_integer(field, &group))
        return note(in, OBJ_STRAY_TEXT, field.start);
    return obj_add_event(in->chunk, (obj_event){.kind = OBJ_SMOOTHING, .number = (uint32_t)group});
}

static bool parse_name(parser *in, obj_event_kind kind, span name)
{
    return obj_add_event(in->chunk,
                         (obj_event){.kind = kind, .name = name, .line = in->statement.line});
}

/* ZBrush's polypaint: MMRRGGBB for each vertex in turn. */
static bool parse_paint(parser *in)
{
    static const char hex[] = "0123456789abcdef";
    const span digits = in->statement.rest;
    if (span_length(digits) % 8 ||
        strspn(digits.start, "0123456789abcdefABCDEF") < span_length(digits))
        return true; /* an ordinary comment */
    for (const char *at = digits.start; at < digits.end;) {
        uint32_t color = 0;
        for (int i = 0; i < 8; i++)
            color = color << 4 | (uint32_t)(strchr(hex, text_lower(*at++)) - hex);
        in->chunk->out_of_memory |= !LIST_PUSH(in->chunk->values.painted, color);
    }
    return true;
}

static bool is_one_of(span keyword, const char *const *words)
{
    for (; *words; words++)
        if (span_is(keyword, *words))
            return true;
    return false;
}

/* A vertex that went unread would shift every index after it, so a damaged one is an error. */
static bool skip_statement(parser *in)
{
    static const char *const free_form[] = {"vp",    "cstype", "deg",  "bmat", "step", "curv",
                                            "curv2", "surf",   "parm", "trim", "hole", "scrv",
                                            "sp",    "end",    "con",  NULL};
    static const char *const geometry[] = {"v", "vt", "vn", "f", NULL};
    const span keyword = in->statement.keyword;
    if (obj_is_conflict(&in->statement))
        return fail(in, keyword.start, CONFLICT_MESSAGE);
    if (span_is(keyword, "l") || span_is(keyword, "p"))
        return note(in, OBJ_LINE_OR_POINT, keyword.start);
    if (is_one_of(keyword, free_form))
        return note(in, OBJ_FREE_FORM, keyword.start);
    span word = {keyword.start, keyword.start};
    while (*word.end == '_' || (text_lower(*word.end) >= 'a' && text_lower(*word.end) <= 'z'))
        word.end++;
    if (is_one_of(word, geometry))
        return fail(in, word.end, "expected a space after '%.*s'", QUOTE(word));
    const bool is_word =
        span_length(word) && word.end + strspn(word.end, "0123456789") == keyword.end;
    if (is_word && !in->chunk->oddities[OBJ_UNKNOWN_STATEMENT].count)
        snprintf(in->chunk->first_unknown.text, sizeof(obj_keyword), "%.*s", QUOTE(keyword));
    return note(in, is_word ? OBJ_UNKNOWN_STATEMENT : OBJ_STRAY_TEXT, keyword.start);
}

static bool parse(parser *in)
{
    const span keyword = in->statement.keyword, rest = in->statement.rest;
    if (in->statement.unfinished)
        return fail(in, rest.end - 1, "the last line ends in '\\'; the file seems to be cut off");
    if (!span_length(keyword) || *keyword.start == '#')
        return !span_is(keyword, "#MRGB") || parse_paint(in);
    if (span_is(keyword, "f") || span_is(keyword, "fo"))
        return parse_face(in);
    if (span_is(keyword, "v"))
        return parse_position(in);
    if (span_is(keyword, "vt"))
        return parse_uv(in);
    if (span_is(keyword, "vn"))
        return parse_normal(in);
    if (span_is(keyword, "s"))
        return parse_smoothing(in);
    if (span_is(keyword, "o"))
        return parse_name(in, OBJ_OBJECT, obj_name_without_comment(rest));
    if (span_is(keyword, "g"))
        return parse_name(in, OBJ_GROUP, obj_name_without_comment(rest));
    if (span_is(keyword, "usemtl"))
        return parse_name(in, OBJ_MATERIAL, rest);
    if (span_is(keyword, "mtllib"))
        return parse_name(in, OBJ_LIBRARY, obj_path_without_comment(rest));
    return skip_statement(in);
}

char *obj_parse_statement(obj_chunk *chunk, char *start)
{
    parser in = {chunk, obj_statement_at(start, chunk->text.end, chunk->lines + 1)};
    chunk->lines += in.statement.joins;
    return parse(&in) ? in.statement.end : NULL;
}
