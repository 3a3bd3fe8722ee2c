/* The scene's meshes: one for each model that shows a geometry. */
#ifndef FORMATS_FBX_GEOMETRY_MESHES_H
#define FORMATS_FBX_GEOMETRY_MESHES_H

#include "formats/fbx/geometry/builder.h"

/* The numbers in the arrays of all meshes, counting those of a geometry for each of its models. */
#define FBX_MAX_MESH_NUMBERS ((uint64_t)1 << 31)

typedef struct fbx_meshes {
    fbx_geometry *geometries;
    size_t geometry_count;
    LIST(fbx_builder) builders;
} fbx_meshes;

/* Lists the meshes, and marks the arrays that they need. Free them either way. */
bool fbx_plan_meshes(fbx_reader *reader, fbx_meshes *meshes);

/* If the meshes lie so far from the origin that floats would spoil them, this either moves the
 * anchors of the frames' spaces or warns. */
void fbx_keep_precision(fbx_reader *reader, const fbx_meshes *meshes);

/* Adds the meshes and their materials to the scene. */
bool fbx_make_meshes(fbx_reader *reader, fbx_meshes *meshes);

void fbx_meshes_free(fbx_meshes *meshes);

#endif
