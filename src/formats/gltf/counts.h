/* Listing what was left out, for one message about all of it. */
#ifndef FORMATS_GLTF_COUNTS_H
#define FORMATS_GLTF_COUNTS_H

#include <stddef.h>

enum { GLTF_LISTED_SIZE = 80 }; /* room for one count and its noun */

/* Writes "1 camera, 2 lights" from each kind's singular and plural, passing over counts of 0.
 * `list` has GLTF_LISTED_SIZE bytes for each kind. Returns the length. */
size_t gltf_list_counts(char *list, const char *const nouns[][2], const size_t *counts,
                        size_t kind_count);

#endif
