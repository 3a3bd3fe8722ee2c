#include "base/name_map.h"

#include "base/array.h"
#include "base/text.h"

#include <string.h>

typedef struct name_slot {
    char *key; /* NULL while the slot is free */
    size_t length;
    uint32_t hash, value;
} name_slot;

/* FNV-1a, folded so that the low bits depend on all of it. */
static uint32_t hash_of(const name_map *map, const char *key, size_t length)
{
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint8_t)(map->ignore_case ? text_lower(key[i]) : key[i])) * 0x100000001B3U;
    return (uint32_t)(hash ^ hash >> 32);
}

static bool holds(const name_map *map, const name_slot *slot, const char *key, size_t length)
{
    return slot->length == length &&
           (memcmp(slot->key, key, length) == 0 ||
            (map->ignore_case && text_slice_is_nocase(key, length, slot->key)));
}

/* The slot that holds the key, or the free one where it belongs. */
static name_slot *slot_for(const name_map *map, const char *key, size_t length, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        name_slot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->key || (slot->hash == hash && holds(map, slot, key, length)))
            return slot;
    }
}

static bool grow(name_map *map)
{
    name_map grown = *map;
    grown.capacity = MAX_OF(map->capacity * 2, 16);
    grown.slots = array_zeroed(grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++) {
        const name_slot *slot = &map->slots[i];
        if (slot->key)
            *slot_for(&grown, slot->key, slot->length, slot->hash) = *slot;
    }
    free(map->slots);
    *map = grown;
    return true;
}

uint32_t name_map_get_slice(const name_map *map, const char *key, size_t length)
{
    if (!map->count)
        return UINT32_MAX;
    const name_slot *slot = slot_for(map, key, length, hash_of(map, key, length));
    return slot->key ? slot->value : UINT32_MAX;
}

uint32_t name_map_get(const name_map *map, const char *key)
{
    return name_map_get_slice(map, key, strlen(key));
}

bool name_map_set_slice(name_map *map, const char *key, size_t length, uint32_t value)
{
    if (map->count * 2 >= map->capacity && !grow(map))
        return false;
    const uint32_t hash = hash_of(map, key, length);
    name_slot *slot = slot_for(map, key, length, hash);
    if (!slot->key) {
        *slot = (name_slot){.key = text_slice(key, length), .length = length, .hash = hash};
        if (!slot->key)
            return false;
        map->count++;
    }
    slot->value = value;
    return true;
}

bool name_map_set(name_map *map, const char *key, uint32_t value)
{
    return name_map_set_slice(map, key, strlen(key), value);
}

const char *name_map_next(const name_map *map, size_t *position)
{
    while (*position < map->capacity) {
        const char *key = map->slots[(*position)++].key;
        if (key)
            return key;
    }
    return NULL;
}

void name_map_free(name_map *map)
{
    for (size_t i = 0; i < map->capacity; i++)
        free(map->slots[i].key);
    free(map->slots);
    *map = (name_map){.ignore_case = map->ignore_case};
}
