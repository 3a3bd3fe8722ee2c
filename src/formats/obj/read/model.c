#include "formats/obj/read/model.h"

void obj_values_free(obj_values *values)
{
    free(values->positions.items);
    free(values->uvs.items);
    free(values->normals.items);
    free(values->colors.items);
    free(values->painted.items);
    for (obj_list list = 0; list < OBJ_LIST_COUNT; list++)
        free(values->corners[list].items);
}

bool obj_store_corners(obj_model *model, obj_list list)
{
    if (model->indexing[list] == OBJ_OWN_INDICES)
        return true;
    obj_indices *corners = &model->values.corners[list];
    const size_t count = model->values.corners[OBJ_POSITIONS].count;
    if (!LIST_RESERVE(*corners, count))
        return false;
    for (; corners->count < count; corners->count++)
        corners->items[corners->count] = obj_corner(model, list, corners->count);
    model->indexing[list] = OBJ_OWN_INDICES;
    return true;
}

bool *obj_mark_used(const obj_model *model, obj_list list)
{
    bool *used = array_zeroed(obj_values_count(&model->values, list), sizeof *used);
    for (size_t i = 0; used && i < model->runs.count; i++) {
        const obj_run *run = &model->runs.items[i];
        for (size_t corner = run->first_corner; corner < obj_run_end(run); corner++) {
            const uint32_t index = obj_corner(model, list, corner);
            if (index != XM_NONE)
                used[index] = true;
        }
    }
    return used;
}

static void names_free(obj_name_list *names)
{
    for (size_t i = 0; i < names->count; i++)
        free(names->items[i].text);
    free(names->items);
    name_map_free(&names->places);
}

void obj_model_free(obj_model *model)
{
    obj_values_free(&model->values);
    free(model->runs.items);
    names_free(&model->objects);
    names_free(&model->groups);
    names_free(&model->materials);
    names_free(&model->libraries);
}
