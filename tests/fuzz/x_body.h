/* What the .X fuzz targets share. */
#ifndef TESTS_FUZZ_X_BODY_H
#define TESTS_FUZZ_X_BODY_H

#include "fuzz/fuzz.h"

/* Puts `start`, such as "xof 0303txt ", over the first bytes, and then loads, checks and writes the
 * file. Aborts unless a load and an inspection give the same scene. */
void fuzz_x_body(const char *start, const uint8_t *data, size_t size);

#endif
