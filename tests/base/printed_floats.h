/* Judging the float printers by the C library. */
#ifndef TESTS_BASE_PRINTED_FLOATS_H
#define TESTS_BASE_PRINTED_FLOATS_H

#include <stddef.h>
#include <stdint.h>

enum { PRINTED_BATCH = 256 };

/* Prints up to PRINTED_BATCH floats, given as the bits of finite positive ones, singly with one
 * sign and in bulk with the other. Returns NULL, or what is wrong with the float at *culprit. */
const char *printed_floats_fault(const uint32_t *bits, size_t count, uint32_t *culprit);

#endif
