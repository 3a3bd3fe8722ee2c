#include "formats/obj/read/mtl/uv_transform.h"

#include <float.h>
#include <math.h>
#include <string.h>

static float within_range(double value)
{
    return (float)fmax(-FLT_MAX, fmin(value, FLT_MAX));
}

/* The transform is meant for V as the file had it. */
static xm_vec2 transformed(xm_vec2 uv, const mtl_transform *transform, bool as_is)
{
    const double u = (double)uv.u * transform->scale[0] + transform->offset[0];
    const double v = (as_is ? uv.v : 1.0 - uv.v) * transform->scale[1] + transform->offset[1];
    return (xm_vec2){within_range(u), within_range(as_is ? v : 1 - v)};
}

/* Other materials may use the same UV, so the corner moves to a copy, made once for each material.
 */
static bool move_corner(obj_values *values, name_map *copies, uint32_t *corner, uint32_t material,
                        const mtl_transform *transform, bool as_is)
{
    char key[2 * sizeof(uint32_t)];
    memcpy(key, (const uint32_t[]){material, *corner}, sizeof key);
    uint32_t copy = name_map_get_slice(copies, key, sizeof key);
    if (copy == XM_NONE) {
        const xm_vec2 uv = transformed(values->uvs.items[*corner], transform, as_is);
        copy = (uint32_t)values->uvs.count;
        if (!LIST_PUSH(values->uvs, uv) || !name_map_set_slice(copies, key, sizeof key, copy))
            return false;
    }
    *corner = copy;
    return true;
}

bool obj_transform_uvs(obj_model *model, const mtl_transform *transforms, bool as_is)
{
    name_map copies = {0};
    bool ok = true;
    for (size_t i = 0; ok && model->indexing[OBJ_UVS] != OBJ_UNINDEXED && i < model->runs.count;
         i++) {
        const obj_run *run = &model->runs.items[i];
        const mtl_transform *transform = &transforms[run->material];
        if (mtl_same_transform(*transform, MTL_NO_TRANSFORM))
            continue;
        ok = obj_store_corners(model, OBJ_UVS);
        uint32_t *corners = model->values.corners[OBJ_UVS].items;
        for (size_t at = run->first_corner; ok && at < obj_run_end(run); at++)
            ok = corners[at] == XM_NONE || move_corner(&model->values, &copies, &corners[at],
                                                       run->material, transform, as_is);
    }
    name_map_free(&copies);
    return ok;
}
