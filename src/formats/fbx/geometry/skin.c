/* From a skin's clusters, which weigh points, to bones that weigh vertices. */
#include "formats/fbx/frames.h"
#include "formats/fbx/geometry/builder.h"
#include "scene/matrix.h"

typedef struct skinner {
    fbx_builder *builder;
    buckets vertices; /* by point */
    double *sums;     /* of the weights, by point */
} skinner;

/* The point of a cluster's entry, or XM_NONE if that moves nothing. */
static uint32_t weighted_point(const fbx_builder *builder, const fbx_cluster *cluster, size_t entry)
{
    const uint32_t point = (uint32_t)cluster->points->integers[entry];
    if (point >= builder->point_count || entry >= cluster->weights->count)
        return XM_NONE;
    return cluster->weights->floats[entry] > 0 ? point : XM_NONE;
}

/* Returns how many weights the cluster's bone will have. */
static size_t count_weights(const skinner *job, const fbx_cluster *cluster)
{
    size_t count = 0;
    for (size_t i = 0; i < cluster->points->count; i++) {
        const uint32_t point = weighted_point(job->builder, cluster, i);
        if (point != XM_NONE)
            count += buckets_size(&job->vertices, point);
    }
    return count;
}

static void add_to_sums(skinner *job, const fbx_cluster *cluster)
{
    fbx_builder *builder = job->builder;
    for (size_t i = 0; i < cluster->points->count; i++) {
        const uint32_t point = weighted_point(builder, cluster, i);
        if (point != XM_NONE)
            job->sums[point] += cluster->weights->floats[i];
        else if (i >= cluster->weights->count || cluster->weights->floats[i] > 0)
            builder->faults[FBX_FAULT_BAD_INDEX]++;
    }
}

/* Without the matrix of the binding, the mesh is taken to have been bound at rest. */
static xm_matrix offset_of(const fbx_builder *builder, const fbx_cluster *cluster, uint32_t frame)
{
    const fbx_reader *reader = builder->reader;
    const uint32_t mesh_frame = builder->node->content_frame;
    affine binding;
    if (cluster->transform->count >= 16) {
        binding = affine_of_matrix(cluster->transform->doubles);
    } else {
        binding = affine_multiply(reader->spaces[mesh_frame].world,
                                  affine_invert(reader->spaces[frame].world));
    }
    binding = affine_multiply(affine_invert(fbx_into_space(reader, mesh_frame)), binding);
    return affine_rounded(affine_multiply(binding, fbx_into_space(reader, frame)));
}

/* Returns a bone with room for that many weights, or NULL. */
static xm_bone *add_bone(xm_mesh *mesh, uint32_t frame, xm_matrix offset, size_t room)
{
    xm_bone *bone = &mesh->bones[mesh->bone_count++];
    *bone = (xm_bone){.frame = frame,
                      .offset = offset,
                      .vertices = array_new(room, sizeof *bone->vertices),
                      .weights = array_new(room, sizeof *bone->weights),
                      .location = mesh->location};
    return bone->vertices && bone->weights ? bone : NULL;
}

/* D3DX takes the weights as they are, so those of a vertex are scaled to sum to 1. */
static bool add_cluster(const skinner *job, const fbx_cluster *cluster)
{
    fbx_builder *builder = job->builder;
    const uint32_t frame = builder->reader->nodes.items[cluster->node].content_frame;
    xm_bone *bone = add_bone(&builder->mesh, frame, offset_of(builder, cluster, frame),
                             count_weights(job, cluster));
    if (!bone)
        return false;
    bone->location = cluster->object->record->location;
    for (size_t i = 0; i < cluster->points->count; i++) {
        const uint32_t point = weighted_point(builder, cluster, i);
        if (point == XM_NONE)
            continue;
        const float weight = (float)(cluster->weights->floats[i] / job->sums[point]);
        for (size_t at = job->vertices.starts[point]; at < job->vertices.starts[point + 1]; at++) {
            bone->vertices[bone->weight_count] = job->vertices.items[at];
            bone->weights[bone->weight_count++] = weight;
        }
    }
    return true;
}

/* In FBX a vertex with no weight stays with its mesh, where D3DX would pull it to the origin. */
static bool bind_loose_vertices(const skinner *job)
{
    xm_mesh *mesh = &job->builder->mesh;
    const uint32_t *points = job->builder->vertex_points;
    size_t count = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        count += job->sums[points[i]] == 0;
    if (count == 0 || mesh->bone_count == 0)
        return true;
    xm_bone *bone = add_bone(mesh, mesh->frame, MATRIX_IDENTITY, count);
    if (!bone)
        return false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        if (job->sums[points[i]] == 0) {
            bone->vertices[bone->weight_count] = i;
            bone->weights[bone->weight_count++] = 1;
        }
    }
    return true;
}

static bool add_bones(skinner *job)
{
    fbx_builder *builder = job->builder;
    const fbx_cluster *clusters = builder->geometry->clusters.items;
    const size_t count = builder->geometry->clusters.count;
    size_t weight_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (clusters[i].node == XM_NONE) {
            builder->faults[FBX_FAULT_NO_BONE] += clusters[i].points->count > 0;
            continue;
        }
        add_to_sums(job, &clusters[i]);
        weight_count += count_weights(job, &clusters[i]);
        if (weight_count > FBX_MAX_WEIGHTS) {
            builder->error = FBX_MESH_TOO_MANY_WEIGHTS;
            return false;
        }
    }
    for (size_t i = 0; i < count; i++)
        if (clusters[i].node != XM_NONE && !add_cluster(job, &clusters[i]))
            return false;
    return bind_loose_vertices(job);
}

bool fbx_make_bones(fbx_builder *builder)
{
    xm_mesh *mesh = &builder->mesh;
    const size_t cluster_count = builder->geometry->clusters.count;
    if (cluster_count == 0)
        return true;
    skinner job = {.builder = builder, .sums = array_zeroed(builder->point_count, sizeof(double))};
    mesh->bones = array_new(cluster_count + 1, sizeof *mesh->bones);
    bool ok = job.sums && mesh->bones;
    ok = ok && buckets_fill(&job.vertices, builder->vertex_points, mesh->vertex_count, NULL,
                            builder->point_count);
    ok = ok && add_bones(&job);
    buckets_free(&job.vertices);
    free(job.sums);
    return ok;
}
