/* A job's messages, held until its turn to print. In a batch the notes wait for the end, where one
 * that file after file repeats is printed once with its count, so that the warnings stay in sight.
 */
#ifndef CLI_TRANSCRIPT_H
#define CLI_TRANSCRIPT_H

#include "base/array.h"
#include "base/buffer.h"
#include "base/name_map.h"
#include "xmesh.h"

typedef struct held_note {
    char *kind;  /* its words, without the numbers and names */
    char *shown; /* its first line, as it is printed */
    size_t count;
} held_note;

/* Zero is an empty one, here and for `note_counts`. */
typedef struct transcript {
    buffer text;
    LIST(held_note) notes;
} transcript;

typedef struct note_counts {
    LIST(held_note) notes; /* the first of each kind */
    name_map places;
} note_counts;

void transcript_add(transcript *held, const xm_message *message, const char *file, bool in_batch);
/* Prints it to stderr, but for the notes that go to the counts, and frees it. */
void transcript_print(transcript *held, note_counts *counts);
void transcript_free(transcript *held);

/* Prints the notes, and frees them. */
void note_counts_print(note_counts *counts);

#endif
