/* A job's messages, held until its turn to print. A note that file after file repeats, such as
 * what every export of one tool contains, is counted instead, so that the warnings stay in sight.
 */
#ifndef CLI_TRANSCRIPT_H
#define CLI_TRANSCRIPT_H

#include "base/array.h"
#include "base/buffer.h"
#include "base/name_map.h"
#include "xmesh.h"

typedef struct transcript_note {
    size_t start, end; /* within the text */
    char *words;
} transcript_note;

/* Zero is an empty one, here and for `repeats`. */
typedef struct transcript {
    buffer text;
    LIST(transcript_note) notes; /* those that may be counted */
} transcript;

typedef struct repeats {
    name_map times_seen;
    size_t hidden;
} repeats;

void transcript_add(transcript *held, const xm_message *message, const char *file, bool countable);
/* Prints it to stderr and frees it. */
void transcript_print(transcript *held, repeats *notes);
void transcript_free(transcript *held);

/* Says how many notes were hidden, and frees the count. */
void repeats_finish(repeats *notes);

#endif
