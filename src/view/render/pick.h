/* Finding the triangle under the pointer. */
#ifndef VIEW_RENDER_PICK_H
#define VIEW_RENDER_PICK_H

#include "view/render/model.h"

typedef struct pick {
    const mesh_batch *part; /* NULL for nothing */
    size_t triangle;        /* within the batch */
    vector point;           /* in model space */
    bool from_behind;
} pick;

/* The nearest triangle along a ray in model space. With `fronts_first`, one that is seen from
 * behind, and so is not drawn, counts only where the ray meets no other. */
pick pick_nearest(const model *shape, ray line, bool fronts_first);

/* The middle of a mesh's triangle, or nothing if there is no such one. */
pick pick_triangle(const model *shape, uint32_t mesh, uint32_t triangle);

enum { PICK_MOST_BONES = 8 };

/* The bones of one vertex, the heaviest first. */
typedef struct pick_bones {
    uint32_t vertex; /* its number in the mesh */
    const xm_bone *bones[PICK_MOST_BONES];
    float weights[PICK_MOST_BONES];
    size_t count;
} pick_bones;

/* Those of the triangle's corner that is nearest to the point. */
pick_bones pick_find_bones(const model *shape, const pick *chosen);

typedef struct pick_names {
    const char *frame, *mesh, *material; /* never NULL */
    uint32_t triangle;                   /* its number in the mesh */
} pick_names;

pick_names pick_describe(const model *shape, const pick *chosen);

#endif
