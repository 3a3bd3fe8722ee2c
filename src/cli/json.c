/* Writing JSON. */
#include "cli/json.h"

#include "app/console.h"
#include "base/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void begin(buffer *out, const char *key)
{
    if (out->size && !strchr("{[\n", out->bytes[out->size - 1]))
        buffer_add_char(out, ',');
    if (key)
        buffer_format(out, "\"%s\":", key);
}

static unsigned code_point(const char *character, size_t length)
{
    unsigned code = (unsigned char)*character & (0xFFU >> length);
    for (size_t i = 1; i < length; i++)
        code = code << 6 | ((unsigned char)character[i] & 0x3FU);
    return code;
}

static void add_escaped(buffer *out, const char *text)
{
    while (*text) {
        const size_t length = text_utf8_length(text);
        if (!length)
            buffer_add_text(out, "\\ufffd");
        else if (*text == '"' || *text == '\\')
            buffer_format(out, "\\%c", *text);
        else if (console_is_control(text)) /* some are legal, but would be obeyed */
            buffer_format(out, "\\u%04x", code_point(text, length));
        else
            buffer_add(out, text, length);
        text += length ? length : 1;
    }
}

void json_text(buffer *out, const char *key, const char *text)
{
    if (!text) {
        json_no_value(out, key);
        return;
    }
    buffer decoding = {0};
    console_add_decoded(&decoding, text);
    char *decoded = buffer_take(&decoding);
    out->failed |= !decoded;
    begin(out, key);
    buffer_add_char(out, '"');
    add_escaped(out, decoded ? decoded : "");
    buffer_add_char(out, '"');
    free(decoded);
}

void json_bool(buffer *out, const char *key, bool value)
{
    begin(out, key);
    buffer_add_text(out, value ? "true" : "false");
}

void json_count(buffer *out, const char *key, uint64_t value)
{
    begin(out, key);
    buffer_format(out, "%" PRIu64, value);
}

void json_float(buffer *out, const char *key, float value)
{
    if (!isfinite(value)) {
        json_no_value(out, key);
        return;
    }
    char digits[NUMBER_ROOM];
    begin(out, key);
    buffer_add(out, digits, (size_t)(number_print_float(digits, value) - digits));
}

/* The programs never leave the C locale, so the point is a point. */
void json_double(buffer *out, const char *key, double value)
{
    if (!isfinite(value)) {
        json_no_value(out, key);
        return;
    }
    begin(out, key);
    buffer_format(out, "%.12g", value);
}

void json_no_value(buffer *out, const char *key)
{
    begin(out, key);
    buffer_add_text(out, "null");
}

void json_open(buffer *out, const char *key, char bracket)
{
    begin(out, key);
    buffer_add_char(out, bracket);
}

void json_close(buffer *out, char bracket)
{
    buffer_add_char(out, bracket);
}

void json_splice(buffer *out, const buffer *members)
{
    out->failed |= members->failed;
    if (members->size) {
        begin(out, NULL);
        buffer_add(out, members->bytes, members->size);
    }
}

void json_message(buffer *out, const xm_message *message, const char *file)
{
    json_open(out, NULL, '{');
    json_text(out, "severity", console_severity_name(message->severity));
    json_text(out, "file", message->file ? message->file : file);
    json_count(out, "line", message->location.line);
    json_count(out, "column", message->location.column);
    if (!message->location.line && message->location.offset)
        json_count(out, "offset", message->location.offset);
    json_text(out, "text", message->text);
    if (message->id)
        json_text(out, "id", message->id);
    json_close(out, '}');
}
