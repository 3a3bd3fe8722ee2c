#include "scene/influences.h"

#include "base/array.h"

bool influences_fill(influences *table, const xm_mesh *mesh)
{
    size_t *starts = array_zeroed(mesh->vertex_count + 1, sizeof *starts);
    *table = (influences){.starts = starts};
    if (!starts)
        return false;
    for (size_t b = 0; b < mesh->bone_count; b++)
        for (size_t i = 0; i < mesh->bones[b].weight_count; i++)
            starts[mesh->bones[b].vertices[i]]++;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        starts[vertex + 1] += starts[vertex];
    table->items = array_new(starts[mesh->vertex_count], sizeof *table->items);
    if (!table->items)
        return false;
    /* Each count is where its vertex's list ends, and filling backwards brings it to the start. */
    for (size_t b = mesh->bone_count; b-- > 0;) {
        const xm_bone *bone = &mesh->bones[b];
        for (size_t i = bone->weight_count; i-- > 0;)
            table->items[--starts[bone->vertices[i]]] = (influence){(uint32_t)b, bone->weights[i]};
    }
    return true;
}

void influences_free(influences *table)
{
    free(table->starts);
    free(table->items);
    *table = (influences){0};
}
