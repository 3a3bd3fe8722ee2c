/* A file that appears whole or not at all: it is written beside its place and renamed. Standard
 * output ("-"), devices and pipes are written directly, and memory is an output too. */
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include "base/buffer.h"
#include "base/file.h"
#include "base/report.h"

typedef struct output {
    const char *path; /* NULL for memory */
    xm_report *report;
    uint64_t size;         /* written so far */
    bool strict, lossless; /* as in xm_save_options; set them after opening */
    buffer memory;         /* the bytes of a memory output, which the caller takes or frees */

    int descriptor;
    char *temporary, *destination;
    int failure;          /* the errno of the first write that failed */
    file_status replaced; /* what lay at the destination when it was opened */
    bool closed, kept;
} output;

bool output_open(output *out, const char *path, xm_report *report);
output output_to_memory(xm_report *report);

/* Memory, pipes and devices have no folder for a side file, or for texture paths to start from. */
static inline bool output_has_folder(const output *out)
{
    return out->temporary != NULL;
}

/* Unbuffered, so give it large pieces. Any one thread at a time may call it. After a failure, which
 * output_close reports, it writes nothing and returns false. Send warnings before the first write,
 * so that a strict save sends nothing down a pipe. */
bool output_write(output *out, const void *bytes, size_t size);

/* False once a write has failed, or the report forbids more. */
bool output_may_continue(output *out);

/* Puts the file in place if `keep` is true and every write succeeded; otherwise leaves no trace.
 * Returns whether it did. Every opened output must come here. */
bool output_close(output *out, bool keep);

/* The same for a model and its side file, which appear together or not at all. Closing either again
 * only gives the result. */
bool output_close_both(output *side, output *model, bool keep);

/* Removes the temporaries that killed runs have left in a folder. */
void output_remove_leftovers(const char *folder);

/* Opens, writes and closes. */
bool output_file(const char *path, const void *bytes, size_t size, xm_report *report);

#endif
