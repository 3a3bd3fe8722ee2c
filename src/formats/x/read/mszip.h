/* Inflating the body of a tzip or bzip file. */
#ifndef FORMATS_X_READ_MSZIP_H
#define FORMATS_X_READ_MSZIP_H

#include "base/report.h"

/* A file may inflate to this many bytes, plus this many times its own size. */
enum { X_MSZIP_FREE_BYTES = 64 << 20, X_MSZIP_MAX_RATIO = 100 };

/* Takes a whole file, and returns its header and inflated body in a new block. SOURCE_PADDING zeros
 * follow both. `name` is for messages. */
char *x_mszip_inflate(const char *file, size_t size, size_t *inflated_size, const char *name,
                      xm_report *report);

#endif
