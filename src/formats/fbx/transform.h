/* The transform of an FBX model: from its properties to a scale, a rotation and a translation. */
#ifndef FORMATS_FBX_TRANSFORM_H
#define FORMATS_FBX_TRANSFORM_H

#include "formats/fbx/affine.h"
#include "formats/fbx/objects.h"

/* The properties that an animation may change. */
typedef enum fbx_part {
    FBX_TRANSLATION,
    FBX_ROTATION,
    FBX_SCALING,
    FBX_ROTATION_OFFSET,
    FBX_ROTATION_PIVOT,
    FBX_PRE_ROTATION,
    FBX_POST_ROTATION,
    FBX_SCALING_OFFSET,
    FBX_SCALING_PIVOT,
    FBX_PART_COUNT
} fbx_part;

/* InheritType: what a model takes over of its parent's scale. */
typedef enum fbx_inheritance {
    FBX_INHERIT_BY_AXIS, /* it scales the model's own axes, and so never shears */
    FBX_INHERIT_MATRIX,  /* as in a .X */
    FBX_INHERIT_NO_SCALE /* it only moves the model: Maya's joints */
} fbx_inheritance;

typedef struct fbx_transform {
    vector parts[FBX_PART_COUNT];
    euler_order order;
    bool has_rotation_space; /* without it there is no order, pre-rotation or post-rotation */
    fbx_inheritance inheritance;
} fbx_transform;

fbx_transform fbx_read_transform(const fbx_objects *objects, const fbx_object *model);

/* The part that a property is, or FBX_PART_COUNT. */
fbx_part fbx_part_named(fbx_text property);

/* The whole chain of pivots, offsets and rotations, without regard to inheritance. */
srt fbx_compose(const fbx_transform *transform);

/* What moves the model's mesh, but not its children. */
affine fbx_geometric_transform(const fbx_objects *objects, const fbx_object *model);

#endif
