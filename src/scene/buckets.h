/* Items sorted by a small whole key, in linear time. */
#ifndef SCENE_BUCKETS_H
#define SCENE_BUCKETS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The items with key k are items[starts[k]] up to items[starts[k + 1]], in rising order. */
typedef struct buckets {
    uint32_t *starts, *items;
} buckets;

/* Item i has the key keys[i], or through[keys[i]] if `through` is given. False when memory runs
 * out; free it either way. */
bool buckets_fill(buckets *sorted, const uint32_t *keys, size_t count, const uint32_t *through,
                  size_t key_count);
void buckets_free(buckets *sorted);

static inline size_t buckets_size(const buckets *sorted, size_t key)
{
    return sorted->starts[key + 1] - sorted->starts[key];
}

#endif
