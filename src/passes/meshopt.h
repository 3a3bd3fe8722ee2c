/* What calling meshoptimizer takes: compact vertex numbers, and the memory that it will ask for. */
#ifndef PASSES_MESHOPT_H
#define PASSES_MESHOPT_H

#include "base/array.h"
#include "xmesh.h"

typedef struct vertex_use {
    uint32_t number, count;
} vertex_use;

/* Numbers the vertices of one run of triangles after another. Runs share no number. */
typedef struct run_numbering {
    LIST(uint32_t) sources; /* for each number, its vertex in its mesh */
    LIST(vertex_use) uses;
} run_numbering;

/* Writes the corners of triangles `start` up to `end` in new numbers. False when memory runs out.
 */
bool number_run(run_numbering *numbering, const xm_mesh *mesh, size_t start, size_t end,
                uint32_t *indices);
void run_numbering_free(run_numbering *numbering);

/* meshoptimizer allocates with C++'s new, and an exception cannot be caught from C. So before each
 * call, this tries for more memory than the call will need, and gives it back. */
bool room_to_simplify(size_t vertex_count, size_t triangle_count);
bool room_to_reorder(size_t vertex_count, size_t triangle_count);

#endif
