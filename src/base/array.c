#include "base/array.h"

#include "base/system.h"

#include <stdint.h>
#include <string.h>

static bool fits(size_t count, size_t item_size)
{
    return count <= (size_t)PTRDIFF_MAX / item_size;
}

/* On blocks this large, page faults cost more than filling them does. */
static void *prepared(void *block, size_t size)
{
    if (block && size >= (size_t)4 << 20)
        system_prefer_large_pages(block);
    return block;
}

void *array_new(size_t count, size_t item_size)
{
    if (!fits(count, item_size))
        return NULL;
    return prepared(malloc(count ? count * item_size : 1), count * item_size);
}

void *array_zeroed(size_t count, size_t item_size)
{
    if (!fits(count, item_size))
        return NULL;
    return prepared(calloc(count ? count : 1, item_size), count * item_size);
}

void *array_copy(const void *items, size_t count, size_t item_size)
{
    void *copy = array_new(count, item_size);
    if (copy && count)
        memcpy(copy, items, count * item_size);
    return copy;
}

void *array_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    const size_t count = MAX_OF(needed, MAX_OF(*capacity * 2, 4));
    void *grown = fits(count, item_size) ? realloc(items, count * item_size) : NULL;
    if (!grown)
        return items;
    *capacity = count;
    return prepared(grown, count * item_size);
}
