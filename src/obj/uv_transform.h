/* Baking a texture's scale and offset into the UVs, since .X has no place for them. */
#ifndef OBJ_UV_TRANSFORM_H
#define OBJ_UV_TRANSFORM_H

#include "obj/model.h"
#include "obj/mtl.h"

/* There is one transform for each material that a run has. False when memory runs out. */
bool obj_transform_uvs(obj_model *model, const mtl_transform *transforms, bool as_is);

#endif
