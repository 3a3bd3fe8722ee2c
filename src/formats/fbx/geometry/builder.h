/* Building one mesh from a geometry, for one of the models that show it. Meshes are built side by
 * side, so nothing here reports: a builder keeps what it has to say. */
#ifndef FORMATS_FBX_GEOMETRY_BUILDER_H
#define FORMATS_FBX_GEOMETRY_BUILDER_H

#include "formats/fbx/geometry/geometry.h"
#include "formats/fbx/materials.h"

enum { FBX_MAX_WEIGHTS = 1 << 27 }; /* in one mesh */

typedef enum fbx_mesh_error {
    FBX_MESH_NO_MEMORY,
    FBX_MESH_BAD_POINT,
    FBX_MESH_TOO_MANY_WEIGHTS
} fbx_mesh_error;

typedef enum fbx_mesh_fault {
    FBX_FAULT_NO_AREA,    /* polygons of one or two corners */
    FBX_FAULT_NOT_FINITE, /* polygons with such a point */
    FBX_FAULT_BAD_INDEX,  /* in a layer, skin or blend shape */
    FBX_FAULT_NO_BONE,    /* clusters */
    FBX_FAULT_COUNT
} fbx_mesh_fault;

/* One of the materials that a model lists. */
typedef struct fbx_slot {
    fbx_object *material; /* NULL for the slot of the polygons that have none */
    bool used;
    uint32_t subset;
    fbx_uv_mapping uvs;
    size_t uv_set;
} fbx_slot;

typedef struct fbx_builder {
    const fbx_reader *reader;
    const fbx_node *node;
    const fbx_geometry *geometry;
    affine geometric;
    LIST(fbx_slot) slots;
    unsigned threads; /* for this one mesh */

    xm_mesh mesh;
    xm_mesh *made; /* once the scene has taken the mesh over; NULL if it had no triangles */
    bool failed;
    fbx_mesh_error error;
    size_t faults[FBX_FAULT_COUNT];

    /* These last only while the mesh is built. */
    size_t point_count;
    xm_vec3 *points;         /* as the scene has them */
    xm_vec3 *normal_offsets; /* optional: what blend shapes add, by point, as the file has them */
    uint32_t *sectors;       /* optional, by corner: those that are smooth together are equal */
    uint32_t *vertex_points; /* by vertex */
    uint32_t *vertex_sectors;
} fbx_builder;

/* The place in `slots` of a polygon's material. */
static inline size_t fbx_slot_of(const fbx_builder *builder, size_t polygon)
{
    const fbx_layer *layer = &builder->geometry->materials;
    if (layer->mapping == FBX_UNMAPPED)
        return 0;
    const size_t entry = layer->mapping == FBX_ALL_SAME ? 0 : polygon;
    const int32_t slot = layer->values->integers[MIN_OF(entry, layer->values->count - 1)];
    return MIN_OF((uint32_t)slot, builder->slots.count - 1);
}

/* Sets `failed` and `error` if it fails. The slots must have their subsets. */
void fbx_build_mesh(fbx_builder *builder);

/* Its steps, in order. Each returns false if it fails, which is for lack of memory unless it sets
 * `error`. */
bool fbx_make_points(fbx_builder *builder, affine into_space);
bool fbx_find_sectors(fbx_builder *builder);
bool fbx_make_triangles(fbx_builder *builder, affine into_space);
bool fbx_make_bones(fbx_builder *builder);

#endif
