/* Input bytes: a file, standard input or memory. */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/report.h"

/* The zero bytes after a source's contents, so that a parser may read ahead without checks. */
enum { SOURCE_PADDING = 64 };

typedef struct source {
    const char *name; /* for messages */
    const char *path; /* for finding the files that it names; NULL to look for none */
    size_t size;
    int descriptor;     /* of a regular file that is read on demand, else -1 */
    const char *memory; /* all the bytes, once they are in memory */
    char *owned;        /* the same, when they are ours and padded */
    unsigned threads;   /* for bringing them there; 1 unless the caller sets it */
} source;

/* "-" is standard input. A pipe or device is read to its end at once. */
bool source_open(source *in, const char *path, xm_report *report);
/* Borrows the bytes. `path` may be NULL. */
source source_from_memory(const void *bytes, size_t size, const char *path);
void source_close(source *in);

/* Copies out a range within the source. Safe on any thread; on failure errno says why. */
bool source_read(const source *in, size_t offset, size_t size, void *into);

/* All `size` bytes and the padding, owned by the source. NULL after an error. */
const char *source_contents(source *in, xm_report *report);

/* Turns a source that starts with a UTF-16 byte-order mark into its UTF-8 form. */
bool source_decode_utf16(source *in, xm_report *report);

#endif
