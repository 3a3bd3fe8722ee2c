#include "scene/references.h"

reference references_of_scene(const xm_scene *scene)
{
    return (reference){.material = scene->materials, .materials_left = scene->material_count};
}

reference references_of_material(const xm_scene *scene, size_t material)
{
    return (reference){.material = &scene->materials[material], .materials_left = 1};
}

static bool point_to(reference *file, reference_kind kind, char **written, char **found)
{
    file->kind = kind;
    file->written = written;
    file->found = found;
    return true;
}

/* A material's texture is slot 0, and its layers follow. False beyond the last. */
static bool point_to_slot(reference *file, size_t slot)
{
    xm_material *material = file->material;
    if (slot == 0)
        return point_to(file, REFERENCE_TEXTURE, &material->texture, &material->texture_path);
    if (slot > material->layer_count)
        return false;
    xm_layer *layer = &material->layers[slot - 1];
    return point_to(file, REFERENCE_LAYER, &layer->texture, &layer->texture_path);
}

bool reference_next(reference *file)
{
    while (file->materials_left > 0) {
        while (point_to_slot(file, file->next_slot++))
            if (*file->written && **file->written)
                return true;
        file->material++;
        file->materials_left--;
        file->next_slot = 0;
    }
    return false;
}
