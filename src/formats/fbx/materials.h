/* The scene's materials, each made when a polygon first uses it. */
#ifndef FORMATS_FBX_MATERIALS_H
#define FORMATS_FBX_MATERIALS_H

#include "formats/fbx/reader.h"

/* How a material's texture lies on a mesh. A .X has no place for it but the UVs themselves. */
typedef struct fbx_uv_mapping {
    fbx_text set; /* the name of a layer of UVs */
    bool transformed;
    affine transform;
} fbx_uv_mapping;

typedef struct fbx_materials fbx_materials;

/* These three give NULL, XM_NONE or false when memory runs out, and leave saying so to the caller.
 */
fbx_materials *fbx_materials_start(fbx_reader *reader);
/* Returns the scene's material for the object, or the default one for NULL. */
uint32_t fbx_use_material(fbx_materials *materials, fbx_object *object, fbx_uv_mapping *uvs);
/* Reports what was missing or left out. */
bool fbx_materials_finish(fbx_materials *materials);

/* NULL is allowed. */
void fbx_materials_free(fbx_materials *materials);

#endif
