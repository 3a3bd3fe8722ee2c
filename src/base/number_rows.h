/* Printing long runs of numbers, each as number.h would, with vector instructions where the
 * processor has them. */
#ifndef BASE_NUMBER_ROWS_H
#define BASE_NUMBER_ROWS_H

#include "base/number.h"

/* What follows a number. */
typedef struct number_ending {
    char text[7];
    uint8_t length;
} number_ending;

/* clang-format off */
#define NUMBER_ENDING(literal) {literal, sizeof(literal) - 1}
/* clang-format on */

/* The room that each number needs with its ending. */
enum { NUMBER_ROWS_ROOM = NUMBER_ROOM + sizeof(number_ending) };

/* Each prints rows of `width` values, with endings[i] after a row's value i, and returns the end.
 */
char *number_print_float_rows(char *out, const float *values, size_t rows, size_t width,
                              const number_ending *endings);
char *number_print_uint_rows(char *out, const uint32_t *values, size_t rows, size_t width,
                             const number_ending *endings);

#endif
