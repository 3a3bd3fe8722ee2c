#include "formats/import/base64.h"

#include <stdint.h>
#include <string.h>

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

bool base64_decode(buffer *out, const char *text, size_t length)
{
    enum { SPACE = 64, PADDING, INVALID };
    uint8_t values[256];
    memset(values, INVALID, sizeof values);
    for (uint8_t i = 0; i < 64; i++)
        values[(uint8_t)alphabet[i]] = i;
    values[' '] = values['\t'] = values['\r'] = values['\n'] = SPACE;
    values['='] = PADDING;

    char *end = buffer_reserve(out, length / 4 * 3 + 3);
    if (!end)
        return true;
    uint32_t bits = 0, bit_count = 0;
    for (size_t i = 0; i < length; i++) {
        const uint8_t value = values[(uint8_t)text[i]];
        if (value == INVALID)
            return false;
        if (value == PADDING)
            bit_count = 0;
        if (value >= SPACE)
            continue;
        bits = bits << 6 | value;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            *end++ = (char)(bits >> bit_count);
        }
    }
    out->size = (size_t)(end - out->bytes);
    return true;
}

void base64_encode(buffer *out, const void *bytes, size_t size)
{
    const uint8_t *in = bytes;
    char *end = buffer_reserve(out, size / 3 * 4 + 4);
    if (!end)
        return;
    for (size_t start = 0; start < size; start += 3) {
        uint32_t bits = 0;
        for (size_t i = start; i < start + 3; i++)
            bits = bits << 8 | (i < size ? in[i] : 0U);
        for (size_t i = 0; i < 4; i++)
            *end++ = (char)(start + i <= size ? alphabet[bits >> (18 - 6 * i) & 63] : '=');
    }
    out->size = (size_t)(end - out->bytes);
}
