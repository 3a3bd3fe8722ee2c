#include "base/buffer.h"

#include "base/array.h"

#include <stdio.h>
#include <string.h>

char *buffer_reserve(buffer *out, size_t extra)
{
    /* One byte more is always kept for a NUL. */
    if (!out->failed && extra >= out->capacity - out->size) {
        out->bytes = array_grow(out->bytes, &out->capacity, out->size + extra + 1, 1);
        out->failed = extra >= out->capacity - out->size;
    }
    return out->failed ? NULL : out->bytes + out->size;
}

void buffer_add(buffer *out, const void *bytes, size_t size)
{
    char *end = buffer_reserve(out, size);
    if (end && size) {
        memcpy(end, bytes, size);
        out->size += size;
    }
}

void buffer_add_text(buffer *out, const char *text)
{
    buffer_add(out, text, strlen(text));
}

void buffer_add_char(buffer *out, char c)
{
    buffer_add(out, &c, 1);
}

void buffer_format(buffer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    out->failed |= length < 0;
    char *end = buffer_reserve(out, (size_t)length);
    if (!end)
        return;
    va_start(arguments, format);
    vsnprintf(end, (size_t)length + 1, format, arguments);
    va_end(arguments);
    out->size += (size_t)length;
}

char *buffer_take(buffer *out)
{
    char *end = buffer_reserve(out, 0);
    if (!end) {
        buffer_free(out);
        return NULL;
    }
    *end = '\0';
    char *bytes = out->bytes;
    *out = (buffer){0};
    return bytes;
}

void buffer_free(buffer *out)
{
    free(out->bytes);
    *out = (buffer){0};
}
