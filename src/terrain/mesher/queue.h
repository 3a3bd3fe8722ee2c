/* Triangles by their error, the worst first: a binary heap whose entries can change. */
#ifndef TERRAIN_MESHER_QUEUE_H
#define TERRAIN_MESHER_QUEUE_H

#include "base/array.h"
#include "xmesh.h"

typedef struct queued {
    float error;
    uint32_t triangle;
} queued;

/* Zero is an empty one. */
typedef struct queue {
    LIST(queued) heap;
    LIST(uint32_t) places; /* of each triangle in the heap, or XM_NONE */
} queue;

/* Makes room for the triangles below this number. */
bool queue_reserve(queue *waiting, size_t triangles);

/* Adds the triangle, or moves it. */
void queue_set(queue *waiting, uint32_t triangle, float error);
/* Does nothing if it is not there. */
void queue_remove(queue *waiting, uint32_t triangle);

void queue_free(queue *waiting);

#endif
