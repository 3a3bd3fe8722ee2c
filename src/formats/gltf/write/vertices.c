/* A mesh's vertex attributes, in glTF's space and within its rules. */
#include "formats/gltf/write/writer.h"
#include "scene/normals.h"
#include "scene/vector.h"

#include <stdio.h>
#include <string.h>

typedef struct vertex_writer {
    gltf_draft *file;
    const xm_mesh *mesh;
    json_t *attributes;
} vertex_writer;

static void *add_attribute(const vertex_writer *work, const char *key, size_t width,
                           uint32_t *index)
{
    void *room = gltf_add_accessor(work->file, GLTF_FLOAT, width, work->mesh->vertex_count,
                                   GLTF_VERTICES, index);
    gltf_set_size(work->file, work->attributes, key, *index);
    return room;
}

static xm_vec3 mirrored(xm_vec3 v)
{
    return (xm_vec3){v.x, v.y, 0 - v.z};
}

static void write_positions(const vertex_writer *work)
{
    const xm_mesh *mesh = work->mesh;
    uint32_t index = 0;
    xm_vec3 *positions = add_attribute(work, "POSITION", 3, &index);
    if (!positions)
        return;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        positions[i] = mirrored(mesh->positions[i]);
    gltf_bound_accessor(work->file, index, (const float *)positions, 3, mesh->vertex_count);
}

static bool is_zero(xm_vec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

/* glTF wants the length 1. A direction that has it already keeps its bits. */
static xm_vec3 unit_or(xm_vec3 direction, xm_vec3 fallback)
{
    const vector v = vector_of(direction);
    if (fabs(vector_dot(v, v) - 1) < 1e-5)
        return direction;
    return is_zero(direction) ? fallback : vector_rounded(vector_unit(v));
}

/* A zero normal gets that of its faces, or points up if they have no area. */
static void write_normals(const vertex_writer *work)
{
    uint32_t index = 0;
    xm_mesh filled = *work->mesh;
    filled.normals = add_attribute(work, "NORMAL", 3, &index);
    if (!filled.normals)
        return;
    bool any_zero = false;
    for (size_t i = 0; i < filled.vertex_count; i++) {
        filled.normals[i] = work->mesh->normals[i];
        any_zero |= is_zero(filled.normals[i]);
    }
    if (any_zero && !mesh_fill_normals(&filled))
        work->file->failed = true;
    for (size_t i = 0; i < filled.vertex_count; i++)
        filled.normals[i] = mirrored(unit_or(filled.normals[i], (xm_vec3){0, 1, 0}));
}

/* With no `values`, every vertex is at the picture's corner, as it is in Direct3D. */
static void write_uvs(const vertex_writer *work, size_t set, const void *values)
{
    char key[32];
    snprintf(key, sizeof key, "TEXCOORD_%zu", set);
    uint32_t index = 0;
    float *uvs = add_attribute(work, key, 2, &index);
    const size_t count = 2 * work->mesh->vertex_count;
    if (!uvs)
        return;
    if (values)
        memcpy(uvs, values, count * sizeof *uvs);
    for (size_t i = 0; i < count; i++)
        if (!values || !isfinite(uvs[i]))
            uvs[i] = 0;
}

gltf_coloring gltf_coloring_of(const xm_mesh *mesh)
{
    if (!mesh->colors)
        return GLTF_BY_MATERIAL;
    bool any_clear = false, any_visible = false;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        any_clear |= mesh->colors[i].a < 1;
        any_visible |= mesh->colors[i].a > 0;
    }
    /* An exporter that knows no alpha writes 0 throughout. */
    return any_clear && any_visible ? GLTF_BY_VERTEX_WITH_ALPHA : GLTF_BY_VERTEX;
}

static void write_colors(const vertex_writer *work)
{
    const size_t width = gltf_coloring_of(work->mesh) == GLTF_BY_VERTEX_WITH_ALPHA ? 4 : 3;
    uint32_t index = 0;
    float *values = add_attribute(work, "COLOR_0", width, &index);
    for (size_t i = 0; values && i < work->mesh->vertex_count; i++) {
        float linear[4];
        gltf_linear_color(work->mesh->colors[i], linear);
        memcpy(values + i * width, linear, width * sizeof *values);
    }
}

static const xm_stream *find_directions(const xm_mesh *mesh, xm_usage usage)
{
    for (size_t i = 0; i < mesh->stream_count; i++) {
        const xm_stream *at = &mesh->streams[i];
        if (at->usage == usage && (at->type == XM_FLOAT3 || at->type == XM_FLOAT4))
            return at;
    }
    return NULL;
}

/* The fourth float is 1 where the stream has three. */
static void floats_at(const xm_stream *stream, size_t vertex, float values[static 4])
{
    const size_t width = xm_stream_words(stream->type);
    values[3] = 1;
    memcpy(values, stream->words + vertex * width, width * sizeof *values);
    for (size_t i = 0; i < width; i++)
        if (!isfinite(values[i]))
            values[i] = 0;
}

/* glTF keeps of the binormal only the side on which it lies. Returns how many streams went in. */
static size_t write_tangents(const vertex_writer *work)
{
    const xm_mesh *mesh = work->mesh;
    const xm_stream *tangents = find_directions(mesh, XM_USAGE_TANGENT);
    const xm_stream *binormals = find_directions(mesh, XM_USAGE_BINORMAL);
    if (!tangents || !mesh->normals)
        return 0;
    uint32_t index = 0;
    float *values = add_attribute(work, "TANGENT", 4, &index);
    for (size_t i = 0; values && i < mesh->vertex_count; i++) {
        float t[4], b[4];
        floats_at(tangents, i, t);
        const xm_vec3 tangent = unit_or((xm_vec3){t[0], t[1], t[2]}, (xm_vec3){1, 0, 0});
        double side = t[3];
        if (binormals) {
            floats_at(binormals, i, b);
            side = vector_dot(vector_cross(vector_of(mesh->normals[i]), vector_of(tangent)),
                              (vector){b[0], b[1], b[2]});
        }
        const float written[4] = {tangent.x, tangent.y, 0 - tangent.z, side < 0 ? -1.0F : 1.0F};
        memcpy(values + 4 * i, written, sizeof written);
    }
    return binormals ? 2 : 1;
}

static bool is_uv_set(const xm_stream *stream)
{
    return stream->usage == XM_USAGE_TEXCOORD && stream->type == XM_FLOAT2;
}

/* The note about a terrain's layers covers their weights. */
static bool is_layer_weights(const xm_scene *scene, const xm_mesh *mesh, const xm_stream *stream)
{
    return stream->usage == XM_USAGE_TEXCOORD && stream->type == XM_FLOAT4 &&
           stream->usage_index == 1 && scene->materials[mesh->materials[0]].layer_count > 0;
}

void gltf_write_vertices(gltf_writer *writer, const xm_mesh *mesh, bool is_textured,
                         json_t *attributes)
{
    const vertex_writer work = {&writer->file, mesh, attributes};
    write_positions(&work);
    if (mesh->normals)
        write_normals(&work);
    size_t streams_left = mesh->stream_count - write_tangents(&work), uv_sets = 0;
    if (mesh->uvs || is_textured)
        write_uvs(&work, uv_sets++, mesh->uvs);
    for (size_t i = 0; i < mesh->stream_count; i++) {
        const xm_stream *at = &mesh->streams[i];
        if (is_uv_set(at))
            write_uvs(&work, uv_sets++, at->words);
        streams_left -= is_uv_set(at) || is_layer_weights(writer->scene, mesh, at);
    }
    if (mesh->colors)
        write_colors(&work);
    writer->lost_streams += streams_left;
}
