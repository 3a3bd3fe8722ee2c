/* Exact decimal numbers, in and out, whatever the locale. The common cases are inline. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include "base/digits.h"

#include <stdbool.h>
#include <stddef.h>

/* Reads [+-]digits[.digits][e[+-]digits], where one run of digits may be absent, to the nearest
 * float; too large a value gives infinity. Returns the end of the number, or NULL if there is none.
 * This form reads nothing past the byte that ends the number. */
const char *number_parse_any_float(const char *text, float *value);

/* Whether a double that may be a few units off in its last place rounds to a float without doubt.
 * Of the 29 bits that a float lacks, the pattern 1000...0 lies halfway between two. */
static inline bool number_rounds_safely(double estimate)
{
    uint64_t bits;
    memcpy(&bits, &estimate, sizeof bits);
    return (bits & 0x1FFFFFFF) - (0x10000000 - 16) > 32;
}

/* Carries on for number_parse_float, where further decimals or an exponent follow at `rest`. */
const char *number_finish_float(const char *text, const char *rest, uint64_t hundred_millionths,
                                float *value);

/* The same as number_parse_any_float, and quicker. It reads ahead, so SOURCE_PADDING bytes must
 * follow the text, as they do in a source. */
static inline const char *number_parse_float(const char *text, float *value)
{
    const bool negative = *text == '-';
    const char *start = text + negative;
    const uint64_t whole = digits_load(start);
    const unsigned whole_count = digits_count(whole);
    if (whole_count - 1 >= 7)
        return number_parse_any_float(text, value);

    const char *end = start + whole_count;
    uint64_t hundred_millionths = digits_leading_value(whole, whole_count) * (uint64_t)100000000;
    if (*end == '.') {
        const uint64_t fraction = digits_load(end + 1);
        const unsigned count = digits_count(fraction);
        hundred_millionths += digits_fraction_value(fraction, count);
        end += 1 + count;
    }
    const double estimate = (double)(int64_t)hundred_millionths * 1e-8;
    if ((unsigned char)*end >= '0' && (*end <= '9' || (*end | 0x20) == 'e'))
        return number_finish_float(text, end, hundred_millionths, value);
    if (!number_rounds_safely(estimate))
        return number_parse_any_float(text, value);

    const float magnitude = (float)estimate;
    uint32_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    bits |= (uint32_t)negative << 31;
    memcpy(value, &bits, sizeof bits);
    return end;
}

/* Reads nan, inf, infinity and the spellings of Microsoft's C library (1.#IND00, -nan(ind)). Try
 * it when number_parse_float finds nothing or stops at a '#'. Returns the end, or NULL. */
const char *number_parse_non_finite(const char *text, float *value);

/* value x 10^exponent, within three units in the last place, and the same on every machine. */
double number_times_ten_to(double value, int exponent);

/* The exact sign of digits x 10^exponent - value. Both are positive; digits / 10 fits 32 bits. */
int number_compare(uint64_t digits, int exponent, float value);

/* The room that a printer needs, which is more than it fills. */
enum { NUMBER_ROOM = 64 };

/* Prints the shortest decimal that reads back as the same finite float: no exponent, and a digit on
 * both sides of the point. Both printers return the end, and write no NUL. */
char *number_print_float(char *out, float value);

static inline char *number_print_uint(char *out, uint32_t value)
{
    if (value >= 100000000) {
        const uint32_t high = value / 100000000;
        *out = (char)('0' + high / 10);
        out += high >= 10;
        *out++ = (char)('0' + high % 10);
        digits_store(out, digits_of(value % 100000000));
        return out + 8;
    }
    const uint64_t digits = digits_of(value);
    const unsigned zeros = (unsigned)__builtin_ctzll(digits | 1ULL << 56) / 8;
    digits_store(out, digits >> 8 * zeros);
    return out + 8 - zeros;
}

#endif
