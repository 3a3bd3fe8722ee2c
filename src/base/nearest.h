/* The word that a user most likely meant. */
#ifndef BASE_NEAREST_H
#define BASE_NEAREST_H

#include <stddef.h>

/* Set `typed` and its length, offer the candidates, and read `word`, which stays NULL if none is
 * close. */
typedef struct nearest {
    const char *typed;
    size_t typed_length;
    const char *word;
    size_t length, distance;
} nearest;

void nearest_offer(nearest *best, const char *word, size_t length);

#endif
