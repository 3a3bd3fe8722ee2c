/* Which materials are written once, ahead of the frames, and which inside each mesh that uses them.
 *
 * A list holds only references or only materials, as OpenBVE misreads a mixture. assimp 5.2 ignores
 * the name in a reference: the nth entry of a list gets the nth top-level material. So a list has
 * references only where that comes out right, or where it must: because a .X input shared one of
 * its materials, or to save room under Wine's limits. */
#ifndef FORMATS_X_WRITE_MATERIALS_H
#define FORMATS_X_WRITE_MATERIALS_H

#include "base/name_map.h"
#include "xmesh.h"

typedef struct x_material_use {
    size_t count, stored_count; /* lists that have it: all, and those not in an instance */
    size_t first_count;         /* lists that start with it */
    bool referable;             /* a reference would find it */
    bool at_top;
    uint32_t group;  /* another that is tied to it by lists, or itself if it leads their group */
    char *made_name; /* for one from .X that has no use, and no name fit for the top level */
} x_material_use;

/* A mesh's materials, each of them once. It is empty for a mesh with no faces. */
typedef struct x_material_list {
    const uint32_t *materials, *subsets;
    size_t count;
    bool by_reference;
    uint32_t *owned; /* both arrays, where the mesh's own list repeats a material */
} x_material_list;

typedef struct x_materials {
    x_material_use *uses;   /* one for each of the scene's materials */
    x_material_list *lists; /* one for each mesh */
    uint32_t *top;          /* in the file's order */
    size_t count, list_count, top_count;
} x_materials;

/* `added_frames` holds the names of frames that the file will have and the scene has not. False
 * when memory runs out; free it either way. */
bool x_materials_place(x_materials *materials, const xm_scene *scene, bool from_x,
                       const name_map *added_frames);

/* Moves the materials of further lists to the top, as long as it holds at most `limit`. */
void x_materials_raise(x_materials *materials, size_t limit);

void x_materials_free(x_materials *materials);

#endif
