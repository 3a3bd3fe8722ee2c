/* Inflating the body of a tzip or bzip file. */
#ifndef FORMATS_X_READ_MSZIP_H
#define FORMATS_X_READ_MSZIP_H

#include "base/report.h"
#include "formats/x/tokens.h"

/* A file may inflate to this many bytes, plus this many times its own size. */
enum { X_MSZIP_FREE_BYTES = 64 << 20, X_MSZIP_MAX_RATIO = 100 };

/* A block is its inflated size, its packed size counting "CK", "CK", and raw deflate data. */
enum { X_MSZIP_FIRST_BLOCK = X_HEADER_SIZE + 4, X_MSZIP_SIZES = 4, X_MSZIP_BLOCK_HEAD = 6 };

typedef struct x_inflated {
    char *bytes; /* the header and the body, and then SOURCE_PADDING zeros; to be freed */
    size_t size;
    bool chains_short_blocks; /* a block refers to one of less than the full size */
} x_inflated;

/* Takes a whole file. `name` is for messages. The bytes are NULL after an error. */
x_inflated x_mszip_inflate(const char *file, size_t size, const char *name, xm_report *report);

/* Inflates one whole block to `out`, before which stand `history` bytes of the body. Returns zlib's
 * Z_OK, Z_MEM_ERROR or Z_DATA_ERROR. */
struct z_stream_s;
int x_mszip_inflate_block(struct z_stream_s *stream, const char *block, char *out, size_t history);

#endif
