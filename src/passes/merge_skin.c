/* Gathering the bones of all meshes, one for each frame wherever their offsets agree. */
#include "passes/merge_skin.h"

#include "base/array.h"
#include "base/name_map.h"
#include "base/report.h"
#include "scene/matrix.h"

typedef struct skin {
    xm_mesh *merged;
    size_t *capacities; /* of each bone's weights */
    uint32_t *by_frame; /* the latest bone of each frame, plus 1 */
    name_map by_name;   /* and of each name that no frame has */
} skin;

/* Exporters round to six digits or so. */
static bool offsets_agree(const xm_matrix *a, const xm_matrix *b)
{
    float size = 0;
    for (size_t i = 0; i < 11; i++)
        size = MAX_OF(size, fabsf(a->m[i]));
    const float reach = size + fabsf(a->m[12]) + fabsf(a->m[13]) + fabsf(a->m[14]);
    for (size_t i = 0; i < 16; i++)
        if (fabsf(a->m[i] - b->m[i]) > 2e-5F * (i < 12 ? size : reach))
            return false;
    return true;
}

/* The bone like this one, added if there is none. NULL when memory runs out. */
static xm_bone *bone_like(skin *work, const xm_bone *model)
{
    xm_mesh *merged = work->merged;
    const char *name = model->name ? model->name : "";
    const uint32_t known = model->frame == XM_NONE ? name_map_get(&work->by_name, name)
                                                   : work->by_frame[model->frame] - 1;
    if (known != XM_NONE && offsets_agree(&merged->bones[known].offset, &model->offset))
        return &merged->bones[known];
    const uint32_t number = (uint32_t)merged->bone_count++;
    xm_bone *bone = &merged->bones[number];
    *bone = (xm_bone){.frame = model->frame, .offset = model->offset, .location = model->location};
    if (model->frame != XM_NONE)
        work->by_frame[model->frame] = number + 1;
    else if (!name_map_set(&work->by_name, name, number))
        return NULL;
    return text_assign(&bone->name, model->name) ? bone : NULL;
}

static bool add_weight(skin *work, xm_bone *bone, size_t vertex, float weight)
{
    size_t *capacity = &work->capacities[bone - work->merged->bones], twin = *capacity;
    const size_t needed = bone->weight_count + 1;
    if (needed > *capacity) {
        bone->vertices = array_grow(bone->vertices, &twin, needed, sizeof *bone->vertices);
        bone->weights = array_grow(bone->weights, capacity, needed, sizeof *bone->weights);
        if (needed > twin || needed > *capacity)
            return false;
    }
    bone->vertices[bone->weight_count] = (uint32_t)vertex;
    bone->weights[bone->weight_count++] = weight;
    return true;
}

/* `unbake` takes the mesh's vertices back from world space, and `rigid` is the bone for those that
 * have none. */
static bool add_mesh(skin *work, const xm_mesh *mesh, size_t base, const xm_matrix *unbake,
                     const xm_bone *rigid)
{
    bool *weighted = array_zeroed(mesh->vertex_count, sizeof *weighted);
    bool ok = weighted != NULL;
    for (size_t b = 0; ok && b < mesh->bone_count; b++) {
        xm_bone model = mesh->bones[b];
        model.offset = matrix_multiply(unbake, &model.offset);
        xm_bone *bone = bone_like(work, &model);
        ok = bone != NULL;
        for (size_t i = 0; ok && i < model.weight_count; i++) {
            ok = add_weight(work, bone, base + model.vertices[i], model.weights[i]);
            weighted[model.vertices[i]] |= model.weights[i] != 0;
        }
    }
    xm_bone *bone = NULL;
    for (size_t i = 0; ok && i < mesh->vertex_count; i++) {
        if (!weighted[i]) {
            bone = bone ? bone : bone_like(work, rigid);
            ok = bone && add_weight(work, bone, base + i, 1);
        }
    }
    free(weighted);
    return ok;
}

static bool add_meshes(skin *work, const xm_scene *scene, const xm_matrix *world,
                       const frame_role *roles, xm_report *report)
{
    for (size_t i = 0, base = 0; i < scene->mesh_count; base += scene->meshes[i++].vertex_count) {
        const xm_mesh *mesh = &scene->meshes[i];
        const uint32_t mover = mover_of(roles, mesh->frame);
        xm_matrix unbake = MATRIX_IDENTITY;
        xm_bone rigid = {.name = mover == XM_NONE ? work->merged->name : scene->frames[mover].name,
                         .frame = mover == XM_NONE ? work->merged->frame : mover};
        if (!matrix_invert(matrix_of_frame(world, mover), &rigid.offset) ||
            (mesh->bone_count && !matrix_invert(matrix_of_frame(world, mesh->frame), &unbake)))
            return report_error(report, AT(scene->path, mesh->location),
                                "cannot merge mesh '%s': its frame flattens it at rest, so no "
                                "bone could give it back its shape",
                                mesh->name ? mesh->name : "");
        if (!add_mesh(work, mesh, base, &unbake, &rigid))
            return report_no_memory(report);
    }
    return true;
}

bool merge_skins(xm_mesh *merged, const xm_scene *scene, const xm_matrix *world,
                 const frame_role *roles, xm_report *report)
{
    size_t bones = 0, moving = 0;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const xm_mesh *mesh = &scene->meshes[i];
        bones += mesh->bone_count;
        moving += !mesh->bone_count && mover_of(roles, mesh->frame) != XM_NONE;
    }
    if (bones + moving == 0)
        return true;
    merged->bones = array_new(bones + scene->mesh_count, sizeof *merged->bones);
    skin work = {
        .merged = merged,
        .capacities = array_zeroed(bones + scene->mesh_count, sizeof *work.capacities),
        .by_frame = array_zeroed(scene->frame_count + 1, sizeof *work.by_frame),
    };
    bool ok = merged->bones && work.capacities && work.by_frame;
    if (ok)
        ok = add_meshes(&work, scene, world, roles, report);
    else
        report_no_memory(report);
    free(work.capacities);
    free(work.by_frame);
    name_map_free(&work.by_name);
    if (ok && moving > 0)
        report_note(report, IN_FILE(scene->path),
                    "bound %zu moving mesh%s to %s as bones; the merged mesh moves only where "
                    "skinning is supported",
                    moving, moving == 1 ? "" : "es", moving == 1 ? "its frame" : "their frames");
    return ok;
}
