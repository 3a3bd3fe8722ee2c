/* The binary emitter. Numbers of one kind that follow each other merge into one list. */
#include "base/endian.h"
#include "formats/x/write/script.h"

enum { LIST_HEAD_SIZE = 6 };

static void add_u32(x_script *script, uint32_t value)
{
    char bytes[4];
    store_u32(bytes, value);
    buffer_add(&script->bytes, bytes, sizeof bytes);
}

static void binary_token(x_script *script, x_token token)
{
    char bytes[2];
    store_u16(bytes, token);
    buffer_add(&script->bytes, bytes, sizeof bytes);
    script->last = token;
}

static void add_counted(x_script *script, x_token token, const char *text, size_t length)
{
    binary_token(script, token);
    add_u32(script, (uint32_t)length);
    buffer_add(&script->bytes, text, length);
}

static void binary_name(x_script *script, const char *name)
{
    add_counted(script, X_TOKEN_NAME, name, strlen(name));
}

/* assimp and Irrlicht take a string of no bytes for the end of the file, so an empty one is a NUL.
 */
static void binary_string(x_script *script, const char *text)
{
    add_counted(script, X_TOKEN_STRING, text, *text ? strlen(text) : 1);
}

static unsigned hex_digit(char c)
{
    return (unsigned)(text_is_digit(c) ? c - '0' : text_lower(c) - 'a' + 10) & 15;
}

static void binary_guid(x_script *script, const char *guid)
{
    /* Where each byte is spelled: the first three groups are little-endian numbers. */
    static const uint8_t places[] = {6, 4, 2, 0, 11, 9, 16, 14, 19, 21, 24, 26, 28, 30, 32, 34};
    uint8_t bytes[sizeof places];
    for (size_t i = 0; i < sizeof places; i++)
        bytes[i] = (uint8_t)(hex_digit(guid[places[i]]) << 4 | hex_digit(guid[places[i] + 1]));
    binary_token(script, X_TOKEN_GUID);
    buffer_add(&script->bytes, bytes, sizeof bytes);
}

static void binary_dimension(x_script *script, uint32_t size)
{
    binary_token(script, X_TOKEN_INTEGER);
    add_u32(script, size);
}

static void binary_new_line(x_script *script)
{
    (void)script;
}

/* Makes room in the count of the open list, or of a new one, for values that are about to come. */
static void lengthen_list(x_script *script, x_token list, uint64_t values)
{
    if (script->last != list) {
        binary_token(script, list);
        script->list_offset = script->bytes.size;
        script->list_length = 0;
        add_u32(script, 0);
    }
    script->list_length += values;
    script->list_too_long |= script->list_length > UINT32_MAX;
    if (!script->bytes.failed)
        store_u32(script->bytes.bytes + script->list_offset, (uint32_t)script->list_length);
}

static void binary_integer(x_script *script, uint32_t value, bool is_signed)
{
    (void)is_signed;
    lengthen_list(script, X_TOKEN_INTEGER_LIST, 1);
    add_u32(script, value);
}

static void binary_real(x_script *script, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    lengthen_list(script, X_TOKEN_FLOAT_LIST, 1);
    add_u32(script, bits);
}

static void binary_separator(x_script *script, x_token mark)
{
    if (script->last == X_TOKEN_STRING)
        binary_token(script, mark);
}

static void binary_array(x_script *script, const x_array *array)
{
    const uint64_t rows = array->count;
    switch (array->rows) {
    case X_ROWS_INTEGERS:
    case X_ROWS_STREAMS:
        lengthen_list(script, X_TOKEN_INTEGER_LIST, rows * array->width);
        break;
    case X_ROWS_FLOATS:
    case X_ROWS_VECTORS:
        lengthen_list(script, X_TOKEN_FLOAT_LIST, rows * array->width);
        break;
    case X_ROWS_FACES:
        lengthen_list(script, X_TOKEN_INTEGER_LIST, rows * 4);
        break;
    case X_ROWS_COLORS:
    case X_ROWS_KEYS:
        /* The first row's integers join the count's list. No number follows such an array. */
        lengthen_list(script, X_TOKEN_INTEGER_LIST, array->rows == X_ROWS_KEYS ? 2 : 1);
        script->last = X_TOKEN_NONE;
        break;
    }
    x_script_add_gap(script, array);
}

/* Copies integers or floats, starting with item `first`. */
static char *put_words(char *out, const void *items, size_t first, size_t count)
{
    memcpy(out, (const char *)items + 4 * first, 4 * count);
    return out + 4 * count;
}

static char *put_list_head(char *out, x_token list, size_t length)
{
    return store_u32(store_u16(out, list), (uint32_t)length);
}

/* A colour or a key: a list of integers, then one of floats. */
static char *put_mixed_row(char *out, const x_array *array, size_t row)
{
    const bool is_key = array->rows == X_ROWS_KEYS;
    if (row > 0)
        out = put_list_head(out, X_TOKEN_INTEGER_LIST, is_key ? 2 : 1);
    if (is_key)
        out = store_u32(store_u32(out, array->times[row]), (uint32_t)array->width);
    else
        out = store_u32(out, (uint32_t)row);
    out = put_list_head(out, X_TOKEN_FLOAT_LIST, array->width);
    return put_words(out, array->items, row * array->width, array->width);
}

static char *put_streams(char *out, const x_array *array, size_t first, size_t end)
{
    const xm_stream *streams = array->items;
    const size_t stride = 4 * array->width;
    char *column = out;
    for (size_t i = 0; i < array->stream_count; i++) {
        if (!x_stream_is_chosen(&streams[i], array->choice))
            continue;
        const size_t words = xm_stream_words(streams[i].type);
        for (size_t row = first; row < end; row++)
            put_words(column + (row - first) * stride, streams[i].words, row * words, words);
        column += 4 * words;
    }
    return out + (end - first) * stride;
}

static char *binary_fill(char *out, const x_array *array, size_t first, size_t end)
{
    const void *items = array->items;
    switch (array->rows) {
    case X_ROWS_INTEGERS:
    case X_ROWS_FLOATS:
    case X_ROWS_VECTORS:
        return put_words(out, items, first * array->width, (end - first) * array->width);
    case X_ROWS_FACES:
        for (size_t row = first; row < end; row++)
            out = put_words(store_u32(out, 3), items, 3 * row, 3);
        return out;
    case X_ROWS_COLORS:
    case X_ROWS_KEYS:
        for (size_t row = first; row < end; row++)
            out = put_mixed_row(out, array, row);
        return out;
    case X_ROWS_STREAMS:
        return put_streams(out, array, first, end);
    }
    return out;
}

const x_emitter x_binary_emitter = {
    .token = binary_token,
    .name = binary_name,
    .guid = binary_guid,
    .dimension = binary_dimension,
    .new_line = binary_new_line,
    .integer = binary_integer,
    .real = binary_real,
    .string = binary_string,
    .separator = binary_separator,
    .array = binary_array,
    .fill = binary_fill,
    .value_room = 4 + LIST_HEAD_SIZE,
};
