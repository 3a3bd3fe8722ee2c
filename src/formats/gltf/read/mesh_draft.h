/* One mesh while its primitives are being joined. */
#ifndef FORMATS_GLTF_READ_MESH_DRAFT_H
#define FORMATS_GLTF_READ_MESH_DRAFT_H

#include "formats/gltf/read/accessor.h"

/* The vertices of one primitive, or of several that share their accessors. */
typedef struct gltf_block {
    gltf_part primitive;
    const gltf_look *look;
    size_t stored_count; /* in each of its accessors */
    gltf_range used;     /* from the least index of its triangles to the greatest */
    size_t first_vertex; /* in the mesh */
} gltf_block;

typedef struct gltf_mesh_draft {
    const gltf_instance *instance;
    xm_mesh *mesh;
    LIST(gltf_block) blocks;
    bool has_colors;
    bool is_first_use; /* so that each loss is counted once */
} gltf_mesh_draft;

/* Opens one of a block's attributes, or of a morph target's, and checks its count. */
bool gltf_open_attribute(gltf_reader *reader, const gltf_block *block, const gltf_part *attributes,
                         const char *key, size_t least_width, size_t most_width,
                         gltf_accessor *accessor);

/* Gives the mesh its vertices, whose count is set. Normals that the file lacks are left zero. */
bool gltf_read_vertices(gltf_reader *reader, const gltf_mesh_draft *draft);

/* Gives the mesh a bone for every joint of the instance's skin. */
bool gltf_read_skin(gltf_reader *reader, const gltf_mesh_draft *draft);

/* Drops the bones with no weights, but for one of each joint that no mesh gives any. */
bool gltf_drop_idle_bones(gltf_reader *reader);

#endif
