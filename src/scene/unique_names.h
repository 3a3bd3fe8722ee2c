/* Handing out names so that no two are equal. */
#ifndef SCENE_UNIQUE_NAMES_H
#define SCENE_UNIQUE_NAMES_H

#include "base/name_map.h"

/* Zero is an empty one. */
typedef struct unique_names {
    name_map taken, next_numbers;
    size_t longest_stem; /* optional: a name is cut to this many bytes before it gets a number */
} unique_names;

bool unique_names_has(const unique_names *names, const char *name);

/* Marks a name as taken. False when memory runs out. */
bool unique_names_reserve(unique_names *names, const char *name);

/* Takes `wanted` if it is free, and otherwise the first of WANTED_2, WANTED_3... that is. Returns a
 * new string, or NULL when memory runs out. */
char *unique_names_make(unique_names *names, const char *wanted);

void unique_names_free(unique_names *names);

#endif
