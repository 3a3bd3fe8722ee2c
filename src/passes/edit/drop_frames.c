#include "passes/edit/drop_frames.h"

#include "base/array.h"
#include "base/report.h"
#include "passes/edit/bake.h"
#include "passes/edit/removal.h"
#include "passes/opaque.h"
#include "scene/matrix.h"

#include <assert.h>

static void spread_down(const xm_scene *scene, bool *chosen)
{
    for (size_t i = 0; i < scene->frame_count; i++)
        if (scene->frames[i].parent != XM_NONE && chosen[scene->frames[i].parent])
            chosen[i] = true;
}

/* Removes the meshes in the chosen frames, or else all the others. */
static bool remove_meshes(xm_scene *scene, const bool *chosen, bool inside)
{
    bool *gone = array_new(scene->mesh_count, sizeof *gone);
    if (!gone)
        return false;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const uint32_t frame = scene->meshes[i].frame;
        gone[i] = (frame != XM_NONE && chosen[frame]) == inside;
    }
    scene_remove_meshes(scene, gone);
    free(gone);
    return true;
}

/* Adds one bone's weights to another's. `places` has a zero for each vertex, before and after. */
static bool add_weights(xm_bone *heir, const xm_bone *bone, size_t *places)
{
    const size_t most = heir->weight_count + bone->weight_count;
    uint32_t *vertices = array_new(most, sizeof *vertices);
    float *weights = array_zeroed(most, sizeof *weights);
    if (!vertices || !weights) {
        free(vertices);
        free(weights);
        return false;
    }
    size_t count = 0;
    const xm_bone *const both[2] = {heir, bone};
    for (size_t b = 0; b < 2; b++) {
        for (size_t i = 0; i < both[b]->weight_count; i++) {
            const uint32_t vertex = both[b]->vertices[i];
            if (places[vertex] == 0) {
                vertices[count++] = vertex;
                places[vertex] = count;
            }
            weights[places[vertex] - 1] += both[b]->weights[i];
        }
    }
    for (size_t i = 0; i < count; i++)
        places[vertices[i]] = 0;
    free(heir->vertices);
    free(heir->weights);
    heir->vertices = vertices;
    heir->weights = weights;
    heir->weight_count = count;
    return true;
}

typedef struct pruning {
    const xm_scene *scene;
    const bool *gone;
    const xm_matrix *world;
} pruning;

static bool loses_frame(const pruning *work, const xm_bone *bone)
{
    return bone->frame != XM_NONE && work->gone[bone->frame];
}

/* The nearest frame above that stays and that a bone can name, or else the fallback. */
static uint32_t heir_of(const pruning *work, uint32_t frame, uint32_t fallback)
{
    while (frame != XM_NONE && (work->gone[frame] || !work->scene->frames[frame].name))
        frame = work->scene->frames[frame].parent;
    return frame == XM_NONE ? fallback : frame;
}

/* Hands the bone's weights to the mesh's bone for that frame, or else makes it that bone, with its
 * vertices where they are at rest. */
static bool hand_over(const pruning *work, xm_mesh *mesh, xm_bone *bone, uint32_t heir,
                      size_t *places)
{
    assert(heir != XM_NONE && !work->gone[heir]);
    for (size_t i = 0; i < mesh->bone_count; i++)
        if (mesh->bones[i].frame == heir)
            return add_weights(&mesh->bones[i], bone, places);
    if (!text_assign(&bone->name, work->scene->frames[heir].name))
        return false;
    xm_matrix inverse;
    if (matrix_invert(&work->world[heir], &inverse)) {
        const xm_matrix posed = matrix_multiply(&bone->offset, &work->world[bone->frame]);
        bone->offset = matrix_multiply(&posed, &inverse);
    }
    bone->frame = heir;
    return true;
}

static bool prune_skin(const pruning *work, xm_mesh *mesh, xm_report *report)
{
    uint32_t survivor = XM_NONE;
    size_t lost = 0;
    for (size_t i = 0; i < mesh->bone_count; i++) {
        if (loses_frame(work, &mesh->bones[i]))
            lost++;
        else if (survivor == XM_NONE)
            survivor = mesh->bones[i].frame;
    }
    if (lost == 0)
        return true;
    if (survivor == XM_NONE)
        return mesh_unskin(work->scene, mesh, work->world, report);

    size_t *places = array_zeroed(mesh->vertex_count, sizeof *places);
    bool ok = places != NULL;
    for (size_t i = 0; ok && i < mesh->bone_count; i++) {
        xm_bone *bone = &mesh->bones[i];
        if (loses_frame(work, bone))
            ok = hand_over(work, mesh, bone, heir_of(work, bone->frame, survivor), places);
    }
    free(places);
    if (!ok)
        return report_no_memory(report);
    size_t kept = 0;
    for (size_t i = 0; i < mesh->bone_count; i++) {
        if (loses_frame(work, &mesh->bones[i]))
            bone_clear(&mesh->bones[i]);
        else
            mesh->bones[kept++] = mesh->bones[i];
    }
    mesh->bone_count = kept;
    return true;
}

bool scene_drop_frames(xm_scene *scene, bool *chosen, xm_report *report)
{
    spread_down(scene, chosen);
    xm_matrix *world = remove_meshes(scene, chosen, true) ? matrices_at_rest(scene) : NULL;
    if (!world)
        return report_no_memory(report);
    const pruning work = {scene, chosen, world};
    bool ok = true;
    for (size_t i = 0; ok && i < scene->mesh_count; i++)
        ok = prune_skin(&work, &scene->meshes[i], report);
    free(world);
    if (ok && !scene_remove_frames(scene, chosen))
        return report_no_memory(report);
    return ok;
}

bool scene_keep_frames(xm_scene *scene, bool *chosen, xm_report *report)
{
    spread_down(scene, chosen);
    if (!remove_meshes(scene, chosen, false))
        return report_no_memory(report);
    for (size_t m = 0; m < scene->mesh_count; m++)
        for (size_t i = 0; i < scene->meshes[m].bone_count; i++)
            if (scene->meshes[m].bones[i].frame != XM_NONE)
                chosen[scene->meshes[m].bones[i].frame] = true;
    for (size_t i = scene->frame_count; i-- > 0;)
        if (chosen[i] && scene->frames[i].parent != XM_NONE)
            chosen[scene->frames[i].parent] = true;
    for (size_t i = 0; i < scene->frame_count; i++)
        chosen[i] = !chosen[i];
    if (!scene_remove_frames(scene, chosen))
        return report_no_memory(report);
    return true;
}

static bool flatten(xm_scene *scene, const xm_matrix *world, bool *gone, xm_report *report)
{
    for (size_t i = 0; i < scene->mesh_count; i++) {
        if (!mesh_bake_into_world(scene, &scene->meshes[i], world, report))
            return false;
        scene->meshes[i].frame = XM_NONE;
        scene->meshes[i].instance = false;
    }
    scene_remove_animations(scene, NULL);
    for (size_t i = 0; i < scene->frame_count; i++)
        gone[i] = true;
    if (!scene_remove_frames(scene, gone))
        return report_no_memory(report);
    return true;
}

bool scene_drop_all_frames(xm_scene *scene, xm_report *report)
{
    if (!check_objects_can_move(scene, report))
        return false;
    xm_matrix *world = matrices_at_rest(scene);
    bool *gone = array_new(scene->frame_count, sizeof *gone);
    const bool ok = world && gone ? flatten(scene, world, gone, report) : report_no_memory(report);
    free(world);
    free(gone);
    return ok;
}
