#include "view/effects/vertices.h"

#include "passes/streams.h"
#include "scene/matrix.h"
#include "scene/scene.h"
#include "view/render/color.h"

/* What every vertex has. The mesh's further streams follow it. */
typedef struct common_vertex {
    xm_vec3 position;
    /* All of the weight is on the first bone, so that a shader which skins changes nothing. */
    float weights[4];
    argb bones;
    xm_vec3 normal;
    argb color;
    xm_vec2 uv;
    xm_vec3 tangent, binormal;
} common_vertex;

static const effect_element COMMON_ELEMENTS[] = {
    {offsetof(common_vertex, position), XM_FLOAT3, XM_USAGE_POSITION, 0},
    {offsetof(common_vertex, weights), XM_FLOAT4, XM_USAGE_BLEND_WEIGHT, 0},
    {offsetof(common_vertex, bones), XM_D3DCOLOR, XM_USAGE_BLEND_INDICES, 0},
    {offsetof(common_vertex, normal), XM_FLOAT3, XM_USAGE_NORMAL, 0},
    {offsetof(common_vertex, color), XM_D3DCOLOR, XM_USAGE_COLOR, 0},
    {offsetof(common_vertex, uv), XM_FLOAT2, XM_USAGE_TEXCOORD, 0},
    {offsetof(common_vertex, tangent), XM_FLOAT3, XM_USAGE_TANGENT, 0},
    {offsetof(common_vertex, binormal), XM_FLOAT3, XM_USAGE_BINORMAL, 0},
};

enum { LARGEST_USAGE_INDEX = 15 };

/* The part of a mesh's vertices that a pose moves. Each array is optional but the first two. */
typedef struct directions {
    xm_vec3 *positions, *normals, *tangents, *binormals;
} directions;

/* ---- The layout ----------------------------------------------------------------------------- */

static bool has_element(const effect_mesh *target, xm_usage usage, uint32_t index)
{
    for (size_t i = 0; i < target->element_count; i++)
        if (target->elements[i].usage == usage && target->elements[i].usage_index == index)
            return true;
    return false;
}

static void add_element(effect_mesh *target, const xm_stream *stream, effect_element element)
{
    if (target->element_count == EFFECT_MOST_ELEMENTS ||
        element.usage == XM_USAGE_TRANSFORMED_POSITION ||
        element.usage_index > LARGEST_USAGE_INDEX ||
        has_element(target, element.usage, element.usage_index))
        return;
    element.offset = target->vertex_size;
    target->vertex_size += xm_stream_words(element.type) * sizeof(uint32_t);
    target->streams[target->element_count] = stream;
    target->elements[target->element_count++] = element;
}

static void choose_elements(effect_mesh *target)
{
    memcpy(target->elements, COMMON_ELEMENTS, sizeof COMMON_ELEMENTS);
    target->element_count = COUNT_OF(COMMON_ELEMENTS);
    target->vertex_size = sizeof(common_vertex);
    for (size_t i = 0; i < target->mesh->stream_count; i++) {
        const xm_stream *stream = &target->mesh->streams[i];
        add_element(target, stream,
                    (effect_element){0, stream->type, stream->usage, stream->usage_index});
    }
    /* Effects for light maps read a second set of UVs. Without one, they get the first again. */
    add_element(target, NULL, (effect_element){0, XM_FLOAT2, XM_USAGE_TEXCOORD, 1});
}

/* ---- The vertices --------------------------------------------------------------------------- */

static const xm_stream *find_directions(const xm_mesh *mesh, xm_usage usage)
{
    for (size_t i = 0; i < mesh->stream_count; i++) {
        const xm_stream *stream = &mesh->streams[i];
        if (stream->usage == usage && stream->usage_index == 0 &&
            (stream->type == XM_FLOAT3 || stream->type == XM_FLOAT4))
            return stream;
    }
    return NULL;
}

static bool copy_directions(xm_vec3 **copy, const xm_mesh *mesh, xm_usage usage)
{
    const xm_stream *stream = find_directions(mesh, usage);
    if (!stream)
        return true;
    *copy = array_new(mesh->vertex_count, sizeof **copy);
    for (size_t i = 0; *copy && i < mesh->vertex_count; i++)
        (*copy)[i] = stream_get(stream, i);
    return *copy != NULL;
}

/* Directions are skinned as normals are. */
static bool skin_directions(xm_vec3 **rest, const xm_mesh *mesh, const xm_matrix *pose,
                            xm_vec3 *positions)
{
    if (!*rest)
        return true;
    xm_mesh view = *mesh;
    view.normals = *rest;
    *rest = array_new(mesh->vertex_count, sizeof **rest);
    const bool ok = *rest && xm_pose_mesh(&view, pose, positions, *rest, NULL);
    free(view.normals);
    return ok;
}

static void directions_free(directions *posed)
{
    free(posed->positions);
    free(posed->normals);
    free(posed->tangents);
    free(posed->binormals);
}

/* Free the result either way. */
static bool directions_of(directions *posed, const xm_mesh *mesh, const xm_matrix *pose)
{
    *posed = (directions){
        .positions = array_copy(mesh->positions, mesh->vertex_count, sizeof(xm_vec3)),
        .normals = array_copy(mesh->normals, mesh->vertex_count, sizeof(xm_vec3)),
    };
    if (!posed->positions || !posed->normals ||
        !copy_directions(&posed->tangents, mesh, XM_USAGE_TANGENT) ||
        !copy_directions(&posed->binormals, mesh, XM_USAGE_BINORMAL))
        return false;
    return mesh->bone_count == 0 ||
           (skin_directions(&posed->normals, mesh, pose, posed->positions) &&
            skin_directions(&posed->tangents, mesh, pose, posed->positions) &&
            skin_directions(&posed->binormals, mesh, pose, posed->positions));
}

static common_vertex vertex_at(const xm_mesh *mesh, const directions *posed, size_t index)
{
    common_vertex vertex = {
        .position = posed->positions[index],
        .weights = {1},
        .normal = posed->normals[index],
        .color = mesh->colors ? color_pack(mesh->colors[index]) : UINT32_MAX,
        .uv = mesh->uvs ? mesh->uvs[index] : (xm_vec2){0},
    };
    /* Where there are no UVs to follow, any directions along the surface will do. */
    const vector normal = vector_of(vertex.normal);
    const vector aside = fabs(normal.y) < 0.9 ? (vector){0, 1, 0} : (vector){0, 0, 1};
    vertex.tangent = posed->tangents ? posed->tangents[index]
                                     : vector_rounded(vector_unit(vector_cross(normal, aside)));
    vertex.binormal = posed->binormals
                          ? posed->binormals[index]
                          : vector_rounded(vector_cross(normal, vector_of(vertex.tangent)));
    return vertex;
}

static bool upload(device *gpu, mesh_batch *piece, const effect_mesh *from, const directions *posed)
{
    const size_t count = piece->geometry.vertex_count, size = count * from->vertex_size;
    char *bytes = array_new(count, from->vertex_size);
    if (!bytes)
        return false;
    for (size_t i = 0; i < count; i++) {
        const size_t index = piece->sources[i];
        const common_vertex common = vertex_at(from->mesh, posed, index);
        char *vertex = bytes + i * from->vertex_size;
        memcpy(vertex, &common, sizeof common);
        for (size_t e = COUNT_OF(COMMON_ELEMENTS); e < from->element_count; e++) {
            const size_t words = xm_stream_words(from->elements[e].type);
            const xm_stream *stream = from->streams[e];
            memcpy(vertex + from->elements[e].offset,
                   stream ? (const void *)(stream->words + index * words) : &common.uv,
                   words * sizeof(uint32_t));
        }
    }
    if (piece->geometry.vertices)
        device_buffer_update(piece->geometry.vertices, bytes, size);
    else
        piece->geometry.vertices = device_buffer_new(gpu, BUFFER_VERTICES, bytes, size);
    free(bytes);
    return piece->geometry.vertices != NULL;
}

/* The model's batches are in the order of their meshes, so each mesh is posed once. */
static bool upload_all(const effect_vertices *vertices, const model *shape, bool only_skins)
{
    directions posed = {0};
    const effect_mesh *current = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < vertices->batch_count; i++) {
        const batch_list *pieces = &vertices->batches[i];
        const effect_mesh *from = &vertices->meshes[shape->batches.items[i].mesh];
        if (pieces->count == 0 || (only_skins && from->mesh->bone_count == 0))
            continue;
        if (from != current) {
            directions_free(&posed);
            ok = directions_of(&posed, from->mesh, shape->world);
            current = from;
        }
        for (size_t piece = 0; ok && piece < pieces->count; piece++)
            ok = upload(vertices->gpu, &pieces->items[piece], from, &posed);
    }
    directions_free(&posed);
    return ok;
}

/* ---- Building ------------------------------------------------------------------------------- */

static bool wants_tangents(const xm_mesh *mesh, const material_need *needs)
{
    if (!mesh->uvs ||
        (find_directions(mesh, XM_USAGE_TANGENT) && find_directions(mesh, XM_USAGE_BINORMAL)))
        return false;
    for (size_t i = 0; i < mesh->material_count; i++)
        if (needs[mesh->materials[i]] == NEEDS_TANGENTS)
            return true;
    return false;
}

static bool prepare_mesh(effect_mesh *target, effect_runtime *runtime, const xm_scene *scene,
                         const xm_mesh *mesh, const material_need *needs)
{
    target->mesh = mesh;
    if (wants_tangents(mesh, needs)) {
        xm_scene alone = *scene;
        alone.meshes = &target->with_tangents;
        alone.mesh_count = 1;
        if (!mesh_copy(alone.meshes, mesh) || !xm_tangents(&alone, NULL))
            return false;
        target->mesh = alone.meshes;
    }
    choose_elements(target);
    target->layout = effect_layout_new(runtime, target->elements, target->element_count);
    return true;
}

/* xm_tangents keeps the order of the triangles, so the batch's numbers still hold. */
static bool cut_batch(batch_list *pieces, device *gpu, const mesh_batch *part, const xm_mesh *mesh)
{
    const size_t count = part->geometry.triangle_count;
    xm_mesh chosen = {.vertex_count = mesh->vertex_count,
                      .triangle_count = count,
                      .indices = array_new(count, 3 * sizeof(uint32_t)),
                      .subsets = array_zeroed(count, sizeof(uint32_t)),
                      .materials = (uint32_t[]){part->material},
                      .material_count = 1};
    for (size_t i = 0; chosen.indices && i < 3 * count; i++)
        chosen.indices[i] = mesh->indices[3 * (size_t)part->triangles[i / 3] + i % 3];
    bool ok = chosen.indices && chosen.subsets &&
              batches_add_mesh(pieces, &(xm_scene){.meshes = &chosen, .mesh_count = 1}, 0);
    free(chosen.indices);
    free(chosen.subsets);
    for (size_t i = 0; ok && i < pieces->count; i++) {
        mesh_batch *piece = &pieces->items[i];
        piece->mesh = part->mesh;
        piece->geometry.indices =
            device_buffer_new(gpu, BUFFER_INDICES, piece->indices,
                              3 * piece->geometry.triangle_count * sizeof *piece->indices);
        free(piece->vertices);
        piece->vertices = NULL;
        ok = piece->geometry.indices != NULL;
    }
    return ok;
}

bool vertices_build(effect_vertices *vertices, const model *shape, const material_need *needs)
{
    const xm_scene *scene = shape->scene;
    vertices->meshes = array_zeroed(scene->mesh_count, sizeof *vertices->meshes);
    vertices->batches = array_zeroed(shape->batches.count, sizeof *vertices->batches);
    vertices->pose = array_copy(shape->world, scene->frame_count, sizeof *vertices->pose);
    if (!vertices->meshes || !vertices->batches || !vertices->pose)
        return false;
    vertices->mesh_count = scene->mesh_count;
    vertices->batch_count = shape->batches.count;
    for (size_t i = 0; i < shape->batches.count; i++) {
        const mesh_batch *part = &shape->batches.items[i];
        effect_mesh *target = &vertices->meshes[part->mesh];
        if (needs[part->material] == NEEDS_NOTHING)
            continue;
        if (!target->mesh &&
            !prepare_mesh(target, vertices->runtime, scene, &scene->meshes[part->mesh], needs))
            return false;
        if (target->layout && !cut_batch(&vertices->batches[i], vertices->gpu, part, target->mesh))
            return false;
    }
    return upload_all(vertices, shape, false);
}

void vertices_free(effect_vertices *vertices)
{
    for (size_t i = 0; i < vertices->batch_count; i++)
        batches_free(&vertices->batches[i]);
    for (size_t i = 0; i < vertices->mesh_count; i++) {
        if (vertices->meshes[i].layout)
            effect_layout_free(vertices->meshes[i].layout);
        mesh_clear(&vertices->meshes[i].with_tangents);
    }
    free(vertices->batches);
    free(vertices->meshes);
    free(vertices->pose);
}

void vertices_follow_pose(const effect_vertices *vertices, const model *shape)
{
    const size_t size = shape->scene->frame_count * sizeof *vertices->pose;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the one is a copy of the other */
    if (memcmp(vertices->pose, shape->world, size) != 0 && upload_all(vertices, shape, true))
        memcpy(vertices->pose, shape->world, size);
}

effect_geometry vertices_geometry(const effect_vertices *vertices, const mesh_batch *piece)
{
    const effect_mesh *from = &vertices->meshes[piece->mesh];
    return (effect_geometry){.layout = from->layout,
                             .vertices = piece->geometry.vertices,
                             .indices = piece->geometry.indices,
                             .vertex_size = from->vertex_size,
                             .vertex_count = piece->geometry.vertex_count,
                             .triangle_count = piece->geometry.triangle_count,
                             .has_colors = from->mesh->colors != NULL};
}

const xm_matrix *vertices_world(const effect_vertices *vertices, const mesh_batch *piece)
{
    const xm_mesh *mesh = vertices->meshes[piece->mesh].mesh;
    return matrix_of_frame(vertices->pose, mesh->bone_count > 0 ? XM_NONE : mesh->frame);
}
