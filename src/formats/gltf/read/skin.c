/* From the joints and weights of each vertex to the vertices and weights of each bone. */
#include "formats/gltf/read/mesh_draft.h"
#include "scene/matrix.h"

#include <stdio.h>

enum { SET_SIZE = 4, KEY_SIZE = 32 };

typedef struct weight_list {
    LIST(uint32_t) vertices;
    LIST(float) weights;
} weight_list;

typedef struct binder {
    gltf_reader *reader;
    const gltf_mesh_draft *draft;
    weight_list *lists; /* one for each bone */
} binder;

static bool make_bones(gltf_reader *reader, const gltf_part *skin, xm_mesh *mesh)
{
    gltf_document *file = reader->file;
    const size_t count = gltf_count(file, skin, "joints");
    if (count == 0)
        return gltf_fail(file, skin, "it has no joints");
    gltf_accessor offsets = {0};
    if (gltf_has(skin, "inverseBindMatrices") &&
        !gltf_open_accessor(reader, skin, "inverseBindMatrices", 16, 16, &offsets))
        return false;
    if (offsets.width > 0 && offsets.count < count)
        return gltf_fail(file, skin, "it has %zu joints, but %zu inverse bind matrices", count,
                         offsets.count);
    mesh->bones = array_zeroed(count, sizeof *mesh->bones);
    if (!gltf_allocated(file, mesh->bones != NULL))
        return false;
    mesh->bone_count = count;
    for (size_t i = 0; i < count; i++) {
        const gltf_part number = gltf_element(skin, "joints", i);
        xm_bone *bone = &mesh->bones[i];
        bone->frame = reader->nodes[gltf_follow(file, &number, "nodes").index].frame;
        bone->offset = MATRIX_IDENTITY;
        if (offsets.width > 0 &&
            !gltf_read_floats(reader, &offsets, (gltf_range){i, 1}, bone->offset.m, 16))
            return false;
        gltf_mirror_matrix(bone->offset.m);
    }
    return true;
}

/* A vertex may name one joint twice. */
static bool add_weight(weight_list *list, uint32_t vertex, float weight)
{
    const size_t count = list->vertices.count;
    if (count > 0 && list->vertices.items[count - 1] == vertex) {
        list->weights.items[count - 1] += weight;
        return true;
    }
    return LIST_PUSH(list->weights, weight) && LIST_PUSH(list->vertices, vertex);
}

/* Direct3D does not scale weights to sum to 1, and sends a vertex with none to the origin. */
static bool bind_vertex(const binder *work, const gltf_block *block, size_t vertex,
                        const uint32_t *joints, float *weights, size_t count)
{
    gltf_document *file = work->reader->file;
    const size_t bone_count = work->draft->mesh->bone_count;
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += MAX_OF(weights[i], 0);
    if (sum == 0) {
        sum = weights[0] = 1;
        work->reader->unweighted += work->draft->is_first_use;
    }
    for (size_t i = 0; i < count; i++) {
        if (weights[i] <= 0)
            continue;
        if (joints[i] >= bone_count)
            return gltf_fail(
                file, &block->primitive, "a vertex uses joint %lu, and skins[%zu] has %zu",
                (unsigned long)joints[i], work->draft->instance->skin.index, bone_count);
        if (!add_weight(&work->lists[joints[i]], (uint32_t)vertex, (float)(weights[i] / sum)))
            return gltf_allocated(file, false);
    }
    return true;
}

static size_t count_sets(const gltf_part *attributes)
{
    for (size_t count = 0;; count++) {
        char key[KEY_SIZE];
        snprintf(key, sizeof key, "JOINTS_%zu", count);
        if (!gltf_has(attributes, key))
            return count;
    }
}

static bool read_set(gltf_reader *reader, const gltf_block *block, size_t set, uint32_t *joints,
                     float *weights, size_t stride)
{
    const gltf_part attributes = gltf_member(&block->primitive, "attributes");
    char key[KEY_SIZE];
    gltf_accessor accessor;
    snprintf(key, sizeof key, "JOINTS_%zu", set);
    if (!gltf_open_attribute(reader, block, &attributes, key, SET_SIZE, SET_SIZE, &accessor) ||
        !gltf_read_integers(reader, &accessor, block->used, joints + SET_SIZE * set, stride))
        return false;
    snprintf(key, sizeof key, "WEIGHTS_%zu", set);
    return gltf_open_attribute(reader, block, &attributes, key, SET_SIZE, SET_SIZE, &accessor) &&
           gltf_read_floats(reader, &accessor, block->used, weights + SET_SIZE * set, stride);
}

static bool bind_block(const binder *work, const gltf_block *block)
{
    gltf_document *file = work->reader->file;
    const gltf_part attributes = gltf_member(&block->primitive, "attributes");
    const size_t set_count = count_sets(&attributes), stride = SET_SIZE * MAX_OF(set_count, 1);
    if (!gltf_spend(file, &block->primitive, block->used.count, stride * 2 * sizeof(float)))
        return false;
    uint32_t *joints = array_zeroed(block->used.count, stride * sizeof *joints);
    float *weights = array_zeroed(block->used.count, stride * sizeof *weights);
    bool ok = joints && weights;
    gltf_allocated(file, ok);
    for (size_t set = 0; ok && set < set_count; set++)
        ok = read_set(work->reader, block, set, joints, weights, stride);
    for (size_t i = 0; ok && i < block->used.count; i++)
        ok = bind_vertex(work, block, block->first_vertex + i, joints + i * stride,
                         weights + i * stride, stride);
    free(joints);
    free(weights);
    return ok;
}

bool gltf_read_skin(gltf_reader *reader, const gltf_mesh_draft *draft)
{
    xm_mesh *mesh = draft->mesh;
    if (!make_bones(reader, &draft->instance->skin, mesh))
        return false;
    const binder work = {reader, draft, array_zeroed(mesh->bone_count, sizeof *work.lists)};
    if (!work.lists)
        return gltf_allocated(reader->file, false);
    bool ok = true;
    for (size_t i = 0; ok && i < draft->blocks.count; i++)
        ok = bind_block(&work, &draft->blocks.items[i]);
    for (size_t i = 0; i < mesh->bone_count; i++) {
        mesh->bones[i].vertices = work.lists[i].vertices.items;
        mesh->bones[i].weights = work.lists[i].weights.items;
        mesh->bones[i].weight_count = work.lists[i].vertices.count;
    }
    free(work.lists);
    return ok;
}

/* Meshes that share a skin each use few of its joints, and engines count every bone of a mesh
 * against their limits. */
bool gltf_drop_idle_bones(gltf_reader *reader)
{
    const xm_scene *scene = reader->scene;
    bool *is_kept = array_zeroed(scene->frame_count, sizeof *is_kept);
    if (!is_kept)
        return gltf_allocated(reader->file, false);
    for (size_t m = 0; m < scene->mesh_count; m++) {
        xm_mesh *mesh = &scene->meshes[m];
        for (size_t i = 0; i < mesh->bone_count; i++)
            is_kept[mesh->bones[i].frame] |= mesh->bones[i].weight_count > 0;
    }
    for (size_t m = 0; m < scene->mesh_count; m++) {
        xm_mesh *mesh = &scene->meshes[m];
        size_t count = 0;
        for (size_t i = 0; i < mesh->bone_count; i++) {
            const xm_bone bone = mesh->bones[i];
            if (bone.weight_count > 0 || !is_kept[bone.frame]) {
                mesh->bones[count++] = bone;
            } else {
                free(bone.vertices);
                free(bone.weights);
            }
            is_kept[bone.frame] = true;
        }
        mesh->bone_count = count;
    }
    free(is_kept);
    return true;
}
