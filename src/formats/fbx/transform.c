#include "formats/fbx/transform.h"

static const char *const part_names[FBX_PART_COUNT] = {
    [FBX_TRANSLATION] = "Lcl Translation",  [FBX_ROTATION] = "Lcl Rotation",
    [FBX_SCALING] = "Lcl Scaling",          [FBX_ROTATION_OFFSET] = "RotationOffset",
    [FBX_ROTATION_PIVOT] = "RotationPivot", [FBX_PRE_ROTATION] = "PreRotation",
    [FBX_POST_ROTATION] = "PostRotation",   [FBX_SCALING_OFFSET] = "ScalingOffset",
    [FBX_SCALING_PIVOT] = "ScalingPivot",
};

fbx_transform fbx_read_transform(const fbx_objects *objects, const fbx_object *model)
{
    fbx_transform transform = {.order = EULER_XYZ, .inheritance = FBX_INHERIT_MATRIX};
    for (fbx_part part = 0; part < FBX_PART_COUNT; part++) {
        const vector neutral = part == FBX_SCALING ? UNSCALED : (vector){0};
        transform.parts[part] = fbx_property_vector(objects, model, part_names[part], neutral);
    }
    transform.has_rotation_space =
        fbx_property_number(objects, model, "RotationActive", 1) != 0 &&
        fbx_property_number(objects, model, "RotationSpaceForLimitOnly", 0) == 0;
    const double order = fbx_property_number(objects, model, "RotationOrder", EULER_XYZ);
    if (transform.has_rotation_space && order >= 0 && order < EULER_ORDER_COUNT)
        transform.order = (euler_order)order;
    const double inheritance = fbx_property_number(objects, model, "InheritType", -1);
    if (inheritance >= 0 && inheritance <= FBX_INHERIT_NO_SCALE)
        transform.inheritance = (fbx_inheritance)inheritance;
    return transform;
}

fbx_part fbx_part_named(fbx_text property)
{
    fbx_part part = 0;
    while (part < FBX_PART_COUNT && !fbx_text_is(property, part_names[part]))
        part++;
    return part;
}

srt fbx_compose(const fbx_transform *transform)
{
    const vector *parts = transform->parts;
    quaternion rotation = euler_to_quaternion(parts[FBX_ROTATION], transform->order);
    if (transform->has_rotation_space) {
        const quaternion pre = euler_to_quaternion(parts[FBX_PRE_ROTATION], EULER_XYZ);
        const quaternion post = euler_to_quaternion(parts[FBX_POST_ROTATION], EULER_XYZ);
        rotation = quaternion_multiply(quaternion_conjugate(post), rotation);
        rotation = quaternion_multiply(rotation, pre);
    }

    /* The translation is where the chain takes the origin: scaled about one pivot, then turned
     * about the other. */
    const vector scaling_pivot = parts[FBX_SCALING_PIVOT], pivot = parts[FBX_ROTATION_PIVOT];
    vector origin = vector_sub(scaling_pivot, scale_by(scaling_pivot, parts[FBX_SCALING]));
    origin = vector_add(origin, parts[FBX_SCALING_OFFSET]);
    origin = vector_add(rotate_by(vector_sub(origin, pivot), rotation), pivot);
    origin = vector_add(origin, vector_add(parts[FBX_ROTATION_OFFSET], parts[FBX_TRANSLATION]));
    return (srt){parts[FBX_SCALING], rotation, origin};
}

affine fbx_geometric_transform(const fbx_objects *objects, const fbx_object *model)
{
    const vector degrees = fbx_property_vector(objects, model, "GeometricRotation", (vector){0});
    return affine_of(
        (srt){fbx_property_vector(objects, model, "GeometricScaling", UNSCALED),
              euler_to_quaternion(degrees, EULER_XYZ),
              fbx_property_vector(objects, model, "GeometricTranslation", (vector){0})});
}
