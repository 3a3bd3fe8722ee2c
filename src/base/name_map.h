/* A hash map from byte strings to indices. It keeps its own copy of each key. */
#ifndef BASE_NAME_MAP_H
#define BASE_NAME_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Zero is an empty one. */
typedef struct name_map {
    struct name_slot *slots;
    size_t count, capacity;
    bool ignore_case; /* set before the first use */
} name_map;

/* Returns the key's value, or UINT32_MAX (XM_NONE). */
uint32_t name_map_get(const name_map *map, const char *key);
uint32_t name_map_get_slice(const name_map *map, const char *key, size_t length);

/* Adds or replaces a value. False when memory runs out. */
bool name_map_set(name_map *map, const char *key, uint32_t value);
bool name_map_set_slice(name_map *map, const char *key, size_t length, uint32_t value);

/* Gives each key in turn, in no particular order, and then NULL. Start with a position of 0. */
const char *name_map_next(const name_map *map, size_t *position);

void name_map_free(name_map *map);

#endif
