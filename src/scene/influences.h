/* A skin listed by vertex, where a mesh lists it by bone. */
#ifndef SCENE_INFLUENCES_H
#define SCENE_INFLUENCES_H

#include "xmesh.h"

typedef struct influence {
    uint32_t bone;
    float weight;
} influence;

/* Those of vertex v are items[starts[v]] up to items[starts[v + 1]], in the order of the bones.
 * Weights of 0 and repeated bones are listed as the mesh has them. */
typedef struct influences {
    size_t *starts;
    influence *items;
} influences;

/* False when memory runs out; free the table either way. */
bool influences_fill(influences *table, const xm_mesh *mesh);
void influences_free(influences *table);

#endif
