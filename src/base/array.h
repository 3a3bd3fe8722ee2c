/* Blocks from malloc() whose sizes cannot overflow, and lists that grow. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN_OF(a, b) ((a) < (b) ? (a) : (b))
#define MAX_OF(a, b) ((a) > (b) ? (a) : (b))

/* Each returns NULL only when memory runs out, also for a count of 0. */
void *array_new(size_t count, size_t item_size);
void *array_zeroed(size_t count, size_t item_size);
void *array_copy(const void *items, size_t count, size_t item_size);

/* A growing array. Zero is an empty one; release it with free(list.items). */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }

/* Returns the block with room for `needed` items. Without the memory it returns the old block and
 * leaves the capacity as it was. */
void *array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

/* Both give false when memory runs out. Arguments other than the item are evaluated repeatedly. */
#define LIST_RESERVE(list, extra)                                                                  \
    ((list).count + (extra) <= (list).capacity ||                                                  \
     ((list).items = array_grow((list).items, &(list).capacity, (list).count + (extra),            \
                                sizeof((list).items[0])), /* NOLINT(bugprone-sizeof-expression) */ \
      (list).count + (extra) <= (list).capacity))
#define LIST_PUSH(list, ...)                                                                       \
    (LIST_RESERVE(list, 1) && ((list).items[(list).count] = (__VA_ARGS__), (list).count++, true))

#endif
