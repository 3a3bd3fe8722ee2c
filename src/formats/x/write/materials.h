/* Which materials are written once, ahead of the frames, and which inside each mesh that uses them.
 *
 * assimp 5.2 ignores the name in a reference: the nth entry of a material list gets the nth
 * top-level material. So a material goes to the top only where that comes out right, or where it
 * must: because a .X input shared it or left it unused, or to save room under Wine's limits. */
#ifndef FORMATS_X_WRITE_MATERIALS_H
#define FORMATS_X_WRITE_MATERIALS_H

#include "base/name_map.h"
#include "xmesh.h"

typedef struct x_material_use {
    size_t count, stored_count; /* entries in material lists: all, and those not in an instance */
    uint32_t slot;              /* its place in each of those lists, or XM_NONE if that varies */
    bool referable;             /* it is used, and a reference would find it */
    bool at_top;
    char *made_name; /* for one from .X that has neither a use nor a name */
} x_material_use;

typedef struct x_materials {
    x_material_use *uses; /* one for each of the scene's */
    uint32_t *top;        /* in the file's order */
    size_t count, top_count;
} x_materials;

/* `added_frames` holds the names of frames that the file will have and the scene has not. False
 * when memory runs out; free it either way. */
bool x_materials_place(x_materials *materials, const xm_scene *scene, bool from_x,
                       const name_map *added_frames);

/* Moves further materials to the top until it holds `limit`. */
void x_materials_raise(x_materials *materials, const xm_scene *scene, size_t limit);

void x_materials_free(x_materials *materials);

#endif
