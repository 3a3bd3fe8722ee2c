/* Preparing for a call to meshoptimizer. */
#include "passes/meshopt.h"

#include <string.h>

/* meshoptimizer's time grows with the square of the triangles at a vertex, so the hub of a very
 * large fan takes a new number after so many. */
enum { MOST_USES = 256 };

bool number_run(run_numbering *numbering, const xm_mesh *mesh, size_t start, size_t end,
                uint32_t *indices)
{
    if (mesh->vertex_count > numbering->uses.count) {
        const size_t more = mesh->vertex_count - numbering->uses.count;
        if (!LIST_RESERVE(numbering->uses, more))
            return false;
        memset(numbering->uses.items + numbering->uses.count, 0, more * sizeof(vertex_use));
        numbering->uses.count += more;
    }
    for (size_t i = 3 * start; i < 3 * end; i++) {
        vertex_use *use = &numbering->uses.items[mesh->indices[i]];
        if (use->count++ % MOST_USES == 0) {
            use->number = (uint32_t)numbering->sources.count;
            if (use->number == XM_NONE || !LIST_PUSH(numbering->sources, mesh->indices[i]))
                return false;
        }
        *indices++ = use->number;
    }
    for (size_t i = 3 * start; i < 3 * end; i++)
        numbering->uses.items[mesh->indices[i]].count = 0;
    return true;
}

void run_numbering_free(run_numbering *numbering)
{
    free(numbering->sources.items);
    free(numbering->uses.items);
}

static bool has_room(size_t size)
{
    void *volatile block = malloc(size + 1024); /* volatile, or the compiler drops the call */
    const bool found = block != NULL;
    free(block);
    return found;
}

/* Version 0.18 takes at most 96 bytes a vertex and 72 a triangle. */
bool room_to_simplify(size_t vertex_count, size_t triangle_count)
{
    return has_room(120 * vertex_count + 90 * triangle_count);
}

/* And here 16 and 29. */
bool room_to_reorder(size_t vertex_count, size_t triangle_count)
{
    return has_room(20 * vertex_count + 36 * triangle_count);
}
