/* Skins that an engine poses as xmesh does. An engine takes the weights as they stand, so that a
 * vertex with too little of them falls towards the origin, and it needs a frame for every bone. */
#include "adapt/adapter.h"
#include "base/array.h"
#include "passes/edit/names.h"
#include "scene/matrix.h"
#include "scene/unique_names.h"

typedef struct skinner {
    xm_scene *scene;
    size_t frame_capacity;
    unique_names names;
    name_map added; /* the frames that were made for bones */
    size_t unweighted;
    bool unbalanced;
} skinner;

/* Takes over the name. Returns the frame, or XM_NONE when memory runs out. */
static uint32_t add_frame(skinner *state, char *name, uint32_t parent, xm_matrix matrix)
{
    xm_scene *scene = state->scene;
    scene->frames = array_grow(scene->frames, &state->frame_capacity, scene->frame_count + 1,
                               sizeof *scene->frames);
    if (!name || state->frame_capacity <= scene->frame_count) {
        free(name);
        return XM_NONE;
    }
    scene->frames[scene->frame_count] =
        (xm_frame){.name = name, .parent = parent, .matrix = matrix};
    return (uint32_t)scene->frame_count++;
}

/* The frame undoes the bone's offset, so that its vertices stay with their mesh. */
static bool give_frame(skinner *state, const xm_mesh *mesh, xm_bone *bone)
{
    const char *name = bone->name && *bone->name ? bone->name : "bone";
    bone->frame = name == bone->name ? name_map_get(&state->added, name) : XM_NONE;
    if (bone->frame != XM_NONE)
        return true;
    xm_matrix matrix;
    if (!matrix_invert(&bone->offset, &matrix))
        matrix = bone->offset = MATRIX_IDENTITY;
    bone->frame = add_frame(state, unique_names_make(&state->names, name), mesh->frame, matrix);
    return bone->frame != XM_NONE && name_map_set(&state->added, name, bone->frame);
}

/* xmesh poses a vertex by those of its bones that have frames, so the others give way to them. */
static bool mute_frameless_bones(xm_mesh *mesh)
{
    bool *moved = array_zeroed(mesh->vertex_count, sizeof *moved);
    if (!moved)
        return false;
    for (size_t b = 0; b < mesh->bone_count; b++) {
        const xm_bone *bone = &mesh->bones[b];
        for (size_t i = 0; bone->frame != XM_NONE && i < bone->weight_count; i++)
            moved[bone->vertices[i]] |= bone->weights[i] > 0;
    }
    for (size_t b = 0; b < mesh->bone_count; b++) {
        xm_bone *bone = &mesh->bones[b];
        for (size_t i = 0; bone->frame == XM_NONE && i < bone->weight_count; i++)
            if (moved[bone->vertices[i]])
                bone->weights[i] = 0;
    }
    free(moved);
    return true;
}

/* Takes over the list. */
static bool bind_to_mesh(skinner *state, xm_mesh *mesh, uint32_t *vertices, size_t count)
{
    xm_bone *bones = realloc(mesh->bones, (mesh->bone_count + 1) * sizeof *bones);
    if (bones)
        mesh->bones = bones;
    xm_bone bone = {.frame = XM_NONE,
                    .offset = MATRIX_IDENTITY,
                    .weights = array_new(count, sizeof(float)),
                    .weight_count = count};
    bone.vertices = vertices;
    if (bones && bone.weights)
        bone.frame = add_frame(state, unique_names_make(&state->names, "unweighted"), mesh->frame,
                               MATRIX_IDENTITY);
    bone.name = bone.frame == XM_NONE ? NULL : text_copy(state->scene->frames[bone.frame].name);
    if (!bone.name) {
        free(bone.vertices);
        free(bone.weights);
        return false;
    }
    for (size_t i = 0; i < count; i++)
        bone.weights[i] = 1;
    mesh->bones[mesh->bone_count++] = bone;
    state->unweighted += count;
    return true;
}

static bool weigh_vertices(skinner *state, xm_mesh *mesh)
{
    const double tolerance = 1e-4;
    double *sums = array_zeroed(mesh->vertex_count, sizeof *sums);
    uint32_t *loose = sums ? array_new(mesh->vertex_count, sizeof *loose) : NULL;
    if (!loose) {
        free(sums);
        return false;
    }
    for (size_t b = 0; b < mesh->bone_count; b++) {
        const xm_bone *bone = &mesh->bones[b];
        for (size_t i = 0; i < bone->weight_count; i++) {
            sums[bone->vertices[i]] += MAX_OF(bone->weights[i], 0);
            state->unbalanced |= bone->weights[i] < 0;
        }
    }
    size_t count = 0;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        if (sums[vertex] == 0)
            loose[count++] = vertex;
        else
            state->unbalanced |= fabs(sums[vertex] - 1) > tolerance;
    }
    free(sums);
    if (count > 0)
        return bind_to_mesh(state, mesh, loose, count);
    free(loose);
    return true;
}

static bool complete_skins(skinner *state)
{
    xm_scene *scene = state->scene;
    for (size_t i = 0; i < scene->frame_count; i++)
        if (scene->frames[i].name && !unique_names_reserve(&state->names, scene->frames[i].name))
            return false;
    for (size_t m = 0; m < scene->mesh_count; m++) {
        xm_mesh *mesh = &scene->meshes[m];
        if (mesh->bone_count == 0)
            continue;
        if (!mute_frameless_bones(mesh))
            return false;
        for (size_t b = 0; b < mesh->bone_count; b++)
            if (mesh->bones[b].frame == XM_NONE && !give_frame(state, mesh, &mesh->bones[b]))
                return false;
        if (!weigh_vertices(state, mesh))
            return false;
    }
    return state->added.count == 0 || scene_bind_names(scene);
}

bool adapt_skins(const adapter *work)
{
    skinner state = {.scene = work->scene, .frame_capacity = work->scene->frame_count};
    const bool ok = complete_skins(&state);
    const size_t added = state.added.count;
    unique_names_free(&state.names);
    name_map_free(&state.added);
    if (!ok)
        return report_no_memory(work->report);

    const place at = adapter_place(work);
    if (added > 0)
        report_warning(work->report, "missing-frame", at,
                       "added a frame for %zu bone%s that had none; export the skeleton with the "
                       "mesh if they should move",
                       added, text_plural(added));
    if (state.unweighted > 0)
        report_note(work->report, at, "bound %zu %s that had no bone weight to the mesh's frame",
                    state.unweighted, state.unweighted == 1 ? "vertex" : "vertices");
    if (!state.unbalanced)
        return true;
    report_note(work->report, at, "scaled the bone weights of each vertex to sum to 1");
    return xm_limit_weights(work->scene, UINT32_MAX, work->report);
}
