/* A counting sort. */
#include "scene/buckets.h"

#include "base/array.h"

bool buckets_fill(buckets *sorted, const uint32_t *keys, size_t count, const uint32_t *through,
                  size_t key_count)
{
    *sorted = (buckets){0};
    if (count > UINT32_MAX)
        return false;
    uint32_t *starts = sorted->starts = array_zeroed(key_count + 1, sizeof *starts);
    uint32_t *items = sorted->items = array_new(count, sizeof *items);
    if (!starts || !items)
        return false;
    for (size_t i = 0; i < count; i++)
        starts[through ? through[keys[i]] : keys[i]]++;
    for (size_t key = 0; key < key_count; key++)
        starts[key + 1] += starts[key];
    for (size_t i = count; i-- > 0;)
        items[--starts[through ? through[keys[i]] : keys[i]]] = (uint32_t)i;
    return true;
}

void buckets_free(buckets *sorted)
{
    free(sorted->starts);
    free(sorted->items);
    *sorted = (buckets){0};
}
