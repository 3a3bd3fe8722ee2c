/* Where everything goes in the file, so that Wine's D3DX, the loader with the least room, reads
 * all of it. */
#ifndef FORMATS_X_WRITE_LAYOUT_H
#define FORMATS_X_WRITE_LAYOUT_H

#include "base/array.h"
#include "base/name_map.h"
#include "formats/x/write/materials.h"

/* A node is a frame's index, or the frame count plus a mesh's. Meshes come first among siblings. */
typedef struct x_links {
    uint32_t first_child, next_sibling;
} x_links;

/* A top-level frame that holds `count` siblings, from `first` on. */
typedef struct x_group {
    uint32_t frame; /* that it is a part of, or XM_NONE for one made to gather root nodes */
    uint32_t first, count;
} x_group;

typedef struct x_layout {
    x_links *links;
    uint32_t first_root;
    LIST(x_group) groups; /* if there are any, they stand in for the root nodes */
    x_materials materials;

    /* Names that tracks refer to and no frame has. Each gets an empty frame. */
    LIST(const char *) missing_frames;
    name_map missing_frame_names;
} x_layout;

/* With `from_x`, the frame tree stays as it is. False when memory runs out; free it either way. */
bool x_layout_make(x_layout *layout, const xm_scene *scene, bool from_x);
void x_layout_free(x_layout *layout);

/* Wine's D3DX refuses a file over one mesh with no faces, and OpenSceneGraph misreads it. */
static inline bool x_layout_omits(const xm_mesh *mesh)
{
    return mesh->triangle_count == 0;
}

#endif
