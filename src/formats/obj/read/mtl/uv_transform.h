/* Baking a texture's scale and offset into the UVs, since .X has no place for them. */
#ifndef FORMATS_OBJ_READ_MTL_UV_TRANSFORM_H
#define FORMATS_OBJ_READ_MTL_UV_TRANSFORM_H

#include "formats/obj/read/model.h"
#include "formats/obj/read/mtl/parse.h"

/* There is one transform for each material that a run has. False when memory runs out. */
bool obj_transform_uvs(obj_model *model, const mtl_transform *transforms, bool as_is);

#endif
