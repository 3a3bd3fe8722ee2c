/* The heap of triangles. */
#include "terrain/mesher/queue.h"

bool queue_reserve(queue *waiting, size_t triangles)
{
    while (waiting->places.count < triangles)
        if (!LIST_PUSH(waiting->places, XM_NONE))
            return false;
    return LIST_RESERVE(waiting->heap, triangles - waiting->heap.count);
}

static void put(queue *waiting, size_t place, queued entry)
{
    waiting->heap.items[place] = entry;
    waiting->places.items[entry.triangle] = (uint32_t)place;
}

/* Moves the vacant place up or down until the entry belongs there. */
static void settle(queue *waiting, size_t place, queued entry)
{
    const queued *heap = waiting->heap.items;
    const size_t count = waiting->heap.count;
    for (; place > 0 && heap[(place - 1) / 2].error < entry.error; place = (place - 1) / 2)
        put(waiting, place, heap[(place - 1) / 2]);
    for (size_t child; (child = 2 * place + 1) < count; place = child) {
        child += heap[child + (child + 1 < count)].error > heap[child].error;
        if (heap[child].error <= entry.error)
            break;
        put(waiting, place, heap[child]);
    }
    put(waiting, place, entry);
}

void queue_set(queue *waiting, uint32_t triangle, float error)
{
    const uint32_t place = waiting->places.items[triangle];
    settle(waiting, place == XM_NONE ? waiting->heap.count++ : place, (queued){error, triangle});
}

void queue_remove(queue *waiting, uint32_t triangle)
{
    const uint32_t place = waiting->places.items[triangle];
    if (place == XM_NONE)
        return;
    waiting->places.items[triangle] = XM_NONE;
    if (place < --waiting->heap.count)
        settle(waiting, place, waiting->heap.items[waiting->heap.count]);
}

void queue_free(queue *waiting)
{
    free(waiting->heap.items);
    free(waiting->places.items);
}
