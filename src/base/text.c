#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *text_slice(const char *start, size_t length)
{
    char *copy = malloc(length + 1);
    if (copy) {
        memcpy(copy, start, length);
        copy[length] = '\0';
    }
    return copy;
}

char *text_copy(const char *text)
{
    return text_slice(text, strlen(text));
}

char *text_vformat(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *text = length < 0 ? NULL : malloc((size_t)length + 1);
    if (text)
        vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *text_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return text;
}

bool text_assign(char **slot, const char *text)
{
    char *copy = text ? text_copy(text) : NULL;
    if (text && !copy)
        return false;
    free(*slot);
    *slot = copy;
    return true;
}

bool text_slice_is_nocase(const char *start, size_t length, const char *word)
{
    for (size_t i = 0; i < length; i++)
        if (!word[i] || text_lower(start[i]) != text_lower(word[i]))
            return false;
    return word[length] == '\0';
}

bool text_equal_nocase(const char *a, const char *b)
{
    return text_slice_is_nocase(a, strlen(a), b);
}

bool text_ends_with(const char *text, const char *suffix)
{
    const size_t length = strlen(text), wanted = strlen(suffix);
    return length >= wanted && strcmp(text + length - wanted, suffix) == 0;
}

bool text_ends_with_nocase(const char *text, const char *suffix)
{
    const size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && text_equal_nocase(text + length - suffix_length, suffix);
}

size_t text_utf8_length(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    const unsigned lead = bytes[0];
    if (lead < 0x80)
        return lead != 0;
    if (lead < 0xC2 || lead > 0xF4)
        return 0;
    /* The second byte's range rules out overlong forms, surrogates and values past U+10FFFF. */
    unsigned low = 0x80, high = 0xBF;
    if (lead == 0xE0)
        low = 0xA0;
    else if (lead == 0xED)
        high = 0x9F;
    else if (lead == 0xF0)
        low = 0x90;
    else if (lead == 0xF4)
        high = 0x8F;
    if (bytes[1] < low || bytes[1] > high)
        return 0;
    const size_t length = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    for (size_t i = 2; i < length; i++)
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
    return length;
}

const char *text_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

bool text_is_utf8(const char *text, size_t size)
{
    for (size_t at = 0, length; at < size; at += length) {
        length = text_utf8_length(text + at);
        if (!length)
            return false;
    }
    return true;
}

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

const char *text_skip_bom(const char *text)
{
    const size_t length = strlen(BYTE_ORDER_MARK);
    return strncmp(text, BYTE_ORDER_MARK, length) == 0 ? text + length : text;
}

const char *text_skip_bom_and_space(const char *text)
{
    return text + strspn(text, BYTE_ORDER_MARK " \t\r\n");
}

bool text_is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return *text == '\0';
}
