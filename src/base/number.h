/* Exact decimal numbers, in and out, whatever the locale. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <stddef.h>
#include <stdint.h>

/* Reads [+-]digits[.digits][e[+-]digits], where one run of digits may be absent, to the nearest
 * float; too large a value gives infinity. Returns the end of the number, or NULL if there is none.
 * It reads ahead, so SOURCE_PADDING bytes must follow the text, as they do in a source. */
const char *number_parse_float(const char *text, float *value);

/* Reads nan, inf, infinity and the spellings of Microsoft's C library (1.#IND00, -nan(ind)). Try
 * it when number_parse_float finds nothing or stops at a '#'. Returns the end, or NULL. */
const char *number_parse_non_finite(const char *text, float *value);

/* The room that a printer needs, which is more than it fills. */
enum { NUMBER_ROOM = 64 };

/* Prints the shortest decimal that reads back as the same finite float: no exponent, and a digit on
 * both sides of the point. Both return the end, and write no NUL. */
char *number_print_float(char *out, float value);
char *number_print_uint(char *out, uint32_t value);

#endif
