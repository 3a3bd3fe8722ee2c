/* From the vertices and weights of each bone to the joints and weights of each vertex. */
#include "formats/gltf/write/writer.h"
#include "scene/influences.h"
#include "scene/matrix.h"

#include <float.h>
#include <stdio.h>

enum { SET_SIZE = 4, MOST_JOINTS = UINT16_MAX + 1 };

typedef struct joint {
    uint32_t node;
    xm_matrix offset;
} joint;

typedef struct skin_draft {
    gltf_writer *writer;
    const xm_mesh *mesh;
    LIST(joint) joints;
    name_map joints_by_node;
    uint32_t *bone_joints; /* for each bone, its joint or XM_NONE */
    uint32_t rigid_joint;  /* for vertices with no weight, or XM_NONE if there are none */
    influences table;      /* its bones become joints, and each list is sorted by falling weight */
    size_t most_influences;
} skin_draft;

bool gltf_needs_skin(gltf_writer *writer, const xm_mesh *mesh)
{
    bool any = false;
    for (size_t b = 0; b < mesh->bone_count; b++) {
        const xm_bone *bone = &mesh->bones[b];
        if (bone->frame != XM_NONE)
            any = true;
        else
            name_tally_add(&writer->loose_bones, NOWHERE, bone->name ? bone->name : "");
    }
    return any;
}

static bool same_matrix(const xm_matrix *a, const xm_matrix *b)
{
    for (size_t i = 0; i < COUNT_OF(a->m); i++)
        if (a->m[i] != b->m[i])
            return false;
    return true;
}

/* A skin may name a node only once, so a second offset gets a child of it. XM_NONE after a
 * failure. */
static uint32_t joint_for(skin_draft *work, uint32_t node, const xm_matrix *offset)
{
    gltf_writer *writer = work->writer;
    if (writer->file.failed)
        return XM_NONE;
    const uint32_t known = name_map_get_slice(&work->joints_by_node, (char *)&node, sizeof node);
    if (known != XM_NONE && same_matrix(&work->joints.items[known].offset, offset))
        return known;
    if (known != XM_NONE)
        node = gltf_add_node(writer, "joint", node);
    const uint32_t added = (uint32_t)work->joints.count;
    if (node == XM_NONE || !LIST_PUSH(work->joints, (joint){node, *offset}) ||
        !name_map_set_slice(&work->joints_by_node, (char *)&node, sizeof node, added)) {
        writer->file.failed = true;
        return XM_NONE;
    }
    writer->nodes.items[node].is_joint = true;
    return added;
}

static int by_joint(const void *left, const void *right)
{
    const influence *a = left, *b = right;
    if (a->bone != b->bone)
        return a->bone < b->bone ? -1 : 1;
    return (a->weight > b->weight) - (a->weight < b->weight);
}

static int by_falling_weight(const void *left, const void *right)
{
    const influence *a = left, *b = right;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return by_joint(left, right);
}

/* Leaves each joint once, with a positive weight, the heaviest first. Returns how many are left. */
static size_t tidy_list(const skin_draft *work, influence *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        list[i].bone = work->bone_joints[list[i].bone];
    qsort(list, count, sizeof *list, by_joint);
    size_t kept = 0;
    for (size_t i = 0; i < count && list[i].bone != XM_NONE; i++) {
        work->writer->negative_weights += list[i].weight < 0;
        if (list[i].weight <= 0)
            continue;
        if (kept > 0 && list[kept - 1].bone == list[i].bone)
            list[kept - 1].weight = fminf(list[kept - 1].weight + list[i].weight, FLT_MAX);
        else
            list[kept++] = list[i];
    }
    qsort(list, kept, sizeof *list, by_falling_weight);
    work->writer->crowded_vertices += kept > GLTF_MAX_INFLUENCES;
    return MIN_OF(kept, GLTF_MAX_INFLUENCES);
}

/* Scales the weights to sum to 1, and moves the lists together. */
static void tidy_table(skin_draft *work)
{
    influences *table = &work->table;
    size_t end = 0;
    bool any_rigid = false;
    for (size_t vertex = 0; vertex < work->mesh->vertex_count; vertex++) {
        influence *list = table->items + table->starts[vertex];
        const size_t count =
            tidy_list(work, list, table->starts[vertex + 1] - table->starts[vertex]);
        double sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += list[i].weight;
        table->starts[vertex] = end;
        for (size_t i = 0; i < count; i++)
            table->items[end++] = (influence){list[i].bone, (float)(list[i].weight / sum)};
        any_rigid |= count == 0;
        work->most_influences = MAX_OF(work->most_influences, count);
    }
    table->starts[work->mesh->vertex_count] = end;

    /* A vertex with no weight follows the mesh's own frame. */
    if (any_rigid) {
        const uint32_t frame = work->mesh->frame;
        const uint32_t node = frame == XM_NONE ? gltf_common_root(work->writer) : frame;
        work->rigid_joint = joint_for(work, node, &MATRIX_IDENTITY);
    }
}

/* The influence of that rank on a vertex, or one of no weight. */
static influence influence_at(const skin_draft *work, size_t vertex, size_t rank)
{
    const size_t start = work->table.starts[vertex], count = work->table.starts[vertex + 1] - start;
    if (rank < count && work->table.items[start + rank].weight > 0)
        return work->table.items[start + rank];
    return rank == 0 ? (influence){work->rigid_joint, 1} : (influence){0};
}

static void *add_set(const skin_draft *work, json_t *attributes, const char *stem, size_t set,
                     gltf_component component)
{
    gltf_draft *file = &work->writer->file;
    uint32_t index = 0;
    void *room = gltf_add_accessor(file, component, SET_SIZE, work->mesh->vertex_count,
                                   GLTF_VERTICES, &index);
    char key[32];
    snprintf(key, sizeof key, "%s_%zu", stem, set);
    gltf_set_size(file, attributes, key, index);
    return room;
}

static void write_set(const skin_draft *work, json_t *attributes, size_t set)
{
    const size_t count = SET_SIZE * work->mesh->vertex_count;
    uint16_t *joints = add_set(work, attributes, "JOINTS", set, GLTF_UNSIGNED_SHORT);
    for (size_t i = 0; joints && i < count; i++)
        joints[i] = (uint16_t)influence_at(work, i / SET_SIZE, SET_SIZE * set + i % SET_SIZE).bone;
    float *weights = add_set(work, attributes, "WEIGHTS", set, GLTF_FLOAT);
    for (size_t i = 0; weights && i < count; i++)
        weights[i] = influence_at(work, i / SET_SIZE, SET_SIZE * set + i % SET_SIZE).weight;
}

static uint32_t root_of(const gltf_writer *writer, uint32_t node)
{
    while (writer->nodes.items[node].parent != XM_NONE)
        node = writer->nodes.items[node].parent;
    return node;
}

static void write_joints(const skin_draft *work, uint32_t *index)
{
    gltf_writer *writer = work->writer;
    gltf_draft *file = &writer->file;
    json_t *skin = gltf_add(file, "skins", index);
    uint32_t accessor = 0;
    xm_matrix *offsets =
        gltf_add_accessor(file, GLTF_FLOAT, 16, work->joints.count, GLTF_NO_TARGET, &accessor);
    gltf_set_size(file, skin, "inverseBindMatrices", accessor);
    const uint32_t root = root_of(writer, work->joints.items[0].node);
    for (size_t i = 0; offsets && i < work->joints.count; i++) {
        const joint *own = &work->joints.items[i];
        float *m = offsets[i].m;
        offsets[i] = own->offset;
        gltf_mirror_matrix(m);
        m[3] = m[7] = m[11] = 0;
        m[15] = 1;
        gltf_append(file, skin, "joints", json_integer(own->node));
        if (root_of(writer, own->node) != root)
            gltf_common_root(writer);
    }
}

static bool write_skin(skin_draft *work, json_t *attributes, uint32_t *index)
{
    gltf_writer *writer = work->writer;
    const xm_mesh *mesh = work->mesh;
    for (size_t i = 0; i < mesh->bone_count; i++) {
        const xm_bone *bone = &mesh->bones[i];
        work->bone_joints[i] =
            bone->frame == XM_NONE ? XM_NONE : joint_for(work, bone->frame, &bone->offset);
    }
    tidy_table(work);
    if (writer->file.failed)
        return true;
    if (work->joints.count > MOST_JOINTS)
        return report_error(writer->report, AT(writer->scene->path, mesh->location),
                            "a mesh has %zu bones, and glTF takes %d; add --max-bones",
                            work->joints.count, MOST_JOINTS);
    write_joints(work, index);
    for (size_t set = 0; SET_SIZE * set < work->most_influences; set++)
        write_set(work, attributes, set);
    return true;
}

bool gltf_write_skin(gltf_writer *writer, const xm_mesh *mesh, json_t *attributes, uint32_t *skin)
{
    skin_draft work = {.writer = writer,
                       .mesh = mesh,
                       .bone_joints = array_new(mesh->bone_count, sizeof *work.bone_joints),
                       .rigid_joint = XM_NONE,
                       .most_influences = 1};
    bool ok = true;
    if (work.bone_joints && influences_fill(&work.table, mesh))
        ok = write_skin(&work, attributes, skin);
    else
        writer->file.failed = true;
    influences_free(&work.table);
    name_map_free(&work.joints_by_node);
    free(work.bone_joints);
    free(work.joints.items);
    return ok;
}
