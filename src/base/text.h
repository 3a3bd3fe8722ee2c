/* C strings. Letter case is ASCII's, whatever the locale. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(string, first) __attribute__((format(gnu_printf, string, first)))
#else
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#endif

/* Each returns a new string, or NULL when memory runs out. */
char *text_copy(const char *text);
char *text_slice(const char *start, size_t length);
char *text_format(const char *format, ...) PRINTF_LIKE(1, 2);
char *text_vformat(const char *format, va_list arguments) PRINTF_LIKE(1, 0);

/* Frees *slot and stores a copy of `text`, which may be NULL. Leaves the slot alone on failure. */
bool text_assign(char **slot, const char *text);

static inline char text_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool text_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool text_is_letter(char c)
{
    return text_lower(c) >= 'a' && text_lower(c) <= 'z';
}

bool text_is_ascii(const char *text);
bool text_equal_nocase(const char *a, const char *b);
/* Whether the `length` bytes at `start` spell `word`. */
bool text_slice_is_nocase(const char *start, size_t length, const char *word);
bool text_ends_with(const char *text, const char *suffix);
bool text_ends_with_nocase(const char *text, const char *suffix);

/* The length of the well-formed UTF-8 character that starts a NUL-terminated string, else 0. */
size_t text_utf8_length(const char *text);

/* Whether `size` bytes, which a NUL follows sooner or later, are well-formed UTF-8. */
bool text_is_utf8(const char *text, size_t size);

/* The text after its UTF-8 byte-order mark, if it has one. */
const char *text_skip_bom(const char *text);
/* The same, and after any blank lines and spaces around the mark. */
const char *text_skip_bom_and_space(const char *text);

/* "" for one, else "s". */
const char *text_plural(size_t count);

#endif
