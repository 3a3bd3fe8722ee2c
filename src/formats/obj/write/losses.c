#include "formats/obj/write/losses.h"

#include "base/array.h"
#include "base/report.h"
#include "base/text.h"

#include <stdio.h>

typedef enum loss {
    ANIMATIONS,
    BONES,
    STREAMS,
    ALPHAS,
    LAYERS,
    SPHERE_MAPS,
    BACK_FACES,
    EMPTY_MESHES,
    OBJECTS,
    LOSS_COUNT
} loss;

static bool has_alpha(const xm_mesh *mesh)
{
    for (size_t i = 0; mesh->colors && i < mesh->vertex_count; i++)
        if (mesh->colors[i].a != 1)
            return true;
    return false;
}

static void count_losses(const xm_scene *scene, size_t *counts)
{
    counts[ANIMATIONS] = scene->animation_count;
    /* A Header describes only the old file. */
    for (size_t i = 0; i < scene->objects.count; i++) {
        const char *type = scene->objects.items[i].type;
        counts[OBJECTS] += !type || !text_equal_nocase(type, "Header");
    }
    for (size_t i = 0; i < scene->frame_count; i++)
        counts[OBJECTS] += scene->frames[i].objects.count;
    for (size_t i = 0; i < scene->material_count; i++) {
        counts[LAYERS] += scene->materials[i].layer_count;
        counts[SPHERE_MAPS] += scene->materials[i].sphere_map.texture != NULL;
        counts[BACK_FACES] += scene->materials[i].double_sided;
        counts[OBJECTS] += scene->materials[i].objects.count;
    }
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const xm_mesh *mesh = &scene->meshes[i];
        counts[BONES] += mesh->bone_count;
        counts[STREAMS] += mesh->stream_count;
        counts[ALPHAS] += has_alpha(mesh);
        counts[EMPTY_MESHES] += mesh->triangle_count == 0;
        counts[OBJECTS] += mesh->objects.count;
    }
}

void obj_report_losses(const xm_scene *scene, xm_report *report)
{
    static const char *const nouns[LOSS_COUNT][2] = {
        [ANIMATIONS] = {"animation set", "animation sets"},
        [BONES] = {"bone", "bones"},
        [STREAMS] = {"extra vertex stream", "extra vertex streams"},
        [ALPHAS] = {"mesh's vertex alpha", "meshes' vertex alpha"},
        [LAYERS] = {"terrain layer", "terrain layers"},
        [SPHERE_MAPS] = {"sphere map", "sphere maps"},
        [BACK_FACES] = {"material's second side", "materials' second sides"},
        [EMPTY_MESHES] = {"mesh with no faces", "meshes with no faces"},
        [OBJECTS] = {"effect or other .X object", "effects or other .X objects"},
    };
    size_t counts[LOSS_COUNT] = {0};
    count_losses(scene, counts);

    char list[LOSS_COUNT * 64]; /* room for the longest noun and count in each */
    size_t length = 0;
    for (size_t i = 0; i < LOSS_COUNT; i++)
        if (counts[i] > 0)
            length += (size_t)snprintf(list + length, sizeof list - length, "%s%zu %s",
                                       length ? ", " : "", counts[i], nouns[i][counts[i] > 1]);
    if (length > 0)
        report_loss(report, XM_NOTE, NULL, IN_FILE(scene->path), "OBJ has no place for %s", list);
}
