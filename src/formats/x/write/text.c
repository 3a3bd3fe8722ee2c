/* The text emitter. Arrays get a row to a line, as OpenSceneGraph needs, and no indentation. */
#include "base/number_rows.h"
#include "formats/x/write/script.h"

#include <string.h>

enum { MAX_INDENT = 32 };

static char last_byte(const x_script *script)
{
    const bool after_gap = script->gaps.count > 0 &&
                           script->gaps.items[script->gaps.count - 1].offset == script->bytes.size;
    if (after_gap)
        return ';';
    return (char)(script->bytes.size > 0 ? script->bytes.bytes[script->bytes.size - 1] : '\n');
}

static void add_word(x_script *script, const char *word)
{
    const char last = last_byte(script);
    if (last != '\n' && last != ' ' && last != '[')
        buffer_add_char(&script->bytes, ' ');
    buffer_add_text(&script->bytes, word);
}

static void text_token(x_script *script, x_token token)
{
    if (token >= X_TOKEN_TEMPLATE || token == X_TOKEN_OPEN_BRACE || token == X_TOKEN_CLOSE_BRACE)
        add_word(script, x_token_spelling(token));
    else
        buffer_add_text(&script->bytes, x_token_spelling(token));
}

static void text_guid(x_script *script, const char *guid)
{
    add_word(script, "<");
    buffer_add_text(&script->bytes, guid);
    buffer_add_char(&script->bytes, '>');
}

static void text_new_line(x_script *script)
{
    const size_t indent = MIN_OF(script->depth, MAX_INDENT);
    char *out = buffer_reserve(&script->bytes, 1 + indent);
    if (!out)
        return;
    *out = '\n';
    memset(out + 1, ' ', indent);
    script->bytes.size += 1 + indent;
}

static void text_integer(x_script *script, uint32_t value, bool is_signed)
{
    if (is_signed && value > INT32_MAX) {
        buffer_add_char(&script->bytes, '-');
        value = 0 - value;
    }
    char *out = buffer_reserve(&script->bytes, NUMBER_ROOM);
    if (out)
        script->bytes.size += (size_t)(number_print_uint(out, value) - out);
}

static void text_dimension(x_script *script, uint32_t size)
{
    text_integer(script, size, false);
}

static void text_real(x_script *script, float value)
{
    char *out = buffer_reserve(&script->bytes, NUMBER_ROOM);
    if (out)
        script->bytes.size += (size_t)(number_print_float(out, value) - out);
}

/* D3DX takes the byte of a backslash for an escape even in the second half of a character. */
static void text_string(x_script *script, const char *text)
{
    buffer_add_char(&script->bytes, '"');
    for (const char *c = text; *c; c++) {
        if (*c == '\\' || *c == '"')
            buffer_add_char(&script->bytes, '\\');
        buffer_add_char(&script->bytes, *c);
    }
    buffer_add_char(&script->bytes, '"');
}

static void text_separator(x_script *script, x_token mark)
{
    buffer_add_char(&script->bytes, mark == X_TOKEN_COMMA ? ',' : ';');
}

static char *put_uint(char *out, size_t value, char mark)
{
    out = number_print_uint(out, (uint32_t)value);
    *out = mark;
    return out + 1;
}

/* `mark` goes between the floats, and a semicolon after the last. */
static char *put_floats(char *out, const float *values, size_t count, char mark)
{
    for (size_t i = 0; i < count; i++) {
        out = number_print_float(out, values[i]);
        *out++ = mark;
    }
    out[-1] = ';';
    return out;
}

static char *put_streams(char *out, const x_array *array, size_t vertex)
{
    const xm_stream *streams = array->items;
    for (size_t i = 0; i < array->stream_count; i++) {
        if (!x_stream_is_chosen(&streams[i], array->choice))
            continue;
        const size_t words = xm_stream_words(streams[i].type);
        for (size_t word = 0; word < words; word++)
            out = put_uint(out, streams[i].words[vertex * words + word], ',');
    }
    return out - 1;
}

/* A colour or a key: its integers, then its floats. */
static char *put_mixed_row(char *out, const x_array *array, size_t row)
{
    const float *floats = (const float *)array->items + row * array->width;
    if (array->rows == X_ROWS_KEYS)
        out = put_floats(put_uint(put_uint(out, array->times[row], ';'), array->width, ';'), floats,
                         array->width, ',');
    else
        out = put_floats(put_uint(out, row, ';'), floats, array->width, ';');
    *out = ';';
    return out + 1;
}

/* Each row has a line break before it and a comma after. The bulk printers end a row with the start
 * of the next, which is taken back after the last. */
static char *put_rows(char *out, const x_array *array, size_t first, size_t end)
{
    static const number_ending scalar[] = {NUMBER_ENDING(",\n")};
    static const number_ending vector[] = {NUMBER_ENDING(";"), NUMBER_ENDING(";"),
                                           NUMBER_ENDING(";,\n")};
    static const number_ending face[] = {NUMBER_ENDING(","), NUMBER_ENDING(","),
                                         NUMBER_ENDING(";,\n3;")};
    const size_t width = array->width, rows = end - first;
    const uint32_t *integers = array->items;
    const float *floats = array->items;
    *out++ = '\n';
    switch (array->rows) {
    case X_ROWS_INTEGERS:
        return number_print_uint_rows(out, integers + first, rows, 1, scalar) - 1;
    case X_ROWS_FLOATS:
        return number_print_float_rows(out, floats + first, rows, 1, scalar) - 1;
    case X_ROWS_VECTORS:
        floats += first * width;
        return number_print_float_rows(out, floats, rows, width, vector + 3 - width) - 1;
    case X_ROWS_FACES:
        return number_print_uint_rows(put_uint(out, 3, ';'), integers + 3 * first, rows, 3, face) -
               3;
    default:
        for (size_t row = first; row < end; row++) {
            out = array->rows == X_ROWS_STREAMS ? put_streams(out, array, row)
                                                : put_mixed_row(out, array, row);
            *out++ = ',';
            *out++ = '\n';
        }
        return out - 1;
    }
}

static char *text_fill(char *out, const x_array *array, size_t first, size_t end)
{
    out = put_rows(out, array, first, end);
    if (end == array->count)
        out[-1] = ';';
    return out;
}

const x_emitter x_text_emitter = {
    .token = text_token,
    .name = add_word,
    .guid = text_guid,
    .dimension = text_dimension,
    .new_line = text_new_line,
    .integer = text_integer,
    .real = text_real,
    .string = text_string,
    .separator = text_separator,
    .array = x_script_add_gap,
    .fill = text_fill,
    .value_room = NUMBER_ROWS_ROOM,
};
