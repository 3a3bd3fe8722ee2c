/* xm_tangents: the directions of U and V along the surface, for normal maps. */
#include "base/array.h"
#include "base/report.h"
#include "passes/edit.h"
#include "passes/opaque.h"
#include "passes/streams.h"
#include "scene/equal.h"
#include "scene/facet.h"
#include "scene/remap.h"

/* On which side of the tangent the binormal lies. Where a texture is mirrored, both meet. */
typedef enum side { SIDE_PLAIN, SIDE_MIRRORED, SIDE_UNKNOWN } side;

typedef struct tangent_work {
    uint32_t *firsts;  /* for each vertex, the first with its position, normal and UV */
    xm_vec3 *sums;     /* two for each such first vertex, by side */
    uint8_t *sides;    /* of each corner */
    uint8_t *kept;     /* the side that each vertex keeps */
    uint32_t *copies;  /* the vertex that takes its other side, or 0 */
    uint32_t *sources; /* of the vertices, copies included */
    size_t count;
} tangent_work;

static vector across(vector v, vector normal)
{
    return vector_unit(vector_sub(v, vector_scale(normal, vector_dot(v, normal))));
}

static void add_triangle(tangent_work *work, const xm_mesh *mesh, size_t triangle)
{
    const uint32_t *at = mesh->indices + 3 * triangle;
    const xm_vec2 a = mesh->uvs[at[0]], b = mesh->uvs[at[1]], c = mesh->uvs[at[2]];
    const double u1 = (double)b.u - a.u, v1 = (double)b.v - a.v;
    const double u2 = (double)c.u - a.u, v2 = (double)c.v - a.v, area = u1 * v2 - u2 * v1;
    const vector origin = vector_of(mesh->positions[at[0]]);
    const vector ab = vector_sub(vector_of(mesh->positions[at[1]]), origin);
    const vector ac = vector_sub(vector_of(mesh->positions[at[2]]), origin);
    const vector along_u =
        vector_scale(vector_sub(vector_scale(ab, v2), vector_scale(ac, v1)), copysign(1, area));
    const facet face = facet_of(mesh, triangle);
    for (size_t corner = 0; corner < 3; corner++) {
        work->sides[3 * triangle + corner] = SIDE_UNKNOWN;
        if (area == 0 || !facet_has_area(&face))
            continue;
        const uint32_t vertex = at[corner];
        const vector normal = vector_unit(vector_of(mesh->normals[vertex]));
        const bool mirrored = (area < 0) != (vector_dot(normal, vector_of(face.normal)) < 0);
        xm_vec3 *sum = &work->sums[2 * (size_t)work->firsts[vertex] + mirrored];
        *sum = vector_rounded(vector_add(
            vector_of(*sum), vector_scale(across(along_u, normal), face.angles[corner])));
        work->sides[3 * triangle + corner] = mirrored;
        if (work->kept[vertex] == SIDE_UNKNOWN)
            work->kept[vertex] = mirrored;
        if (work->kept[vertex] != mirrored && !work->copies[vertex]) {
            work->copies[vertex] = (uint32_t)work->count;
            work->sources[work->count++] = vertex;
        }
    }
}

static void fill_streams(const tangent_work *work, const xm_mesh *mesh, const xm_stream pair[2])
{
    for (size_t i = 0; i < work->count; i++) {
        const uint32_t vertex = work->sources[i];
        const bool mirrored = (work->kept[vertex] == SIDE_MIRRORED) != (i != vertex);
        const vector normal = vector_unit(vector_of(mesh->normals[vertex]));
        const xm_vec3 sum = work->sums[2 * (size_t)work->firsts[vertex] + mirrored];
        /* Where the UVs give no direction, any will do. */
        const vector any = fabs(normal.x) < 0.7 ? (vector){1, 0, 0} : (vector){0, 1, 0};
        const vector tangent =
            across(vector_length(vector_of(sum)) > 1e-12 ? vector_of(sum) : any, normal);
        const vector binormal = vector_scale(vector_cross(normal, tangent), mirrored ? -1 : 1);
        stream_set(&pair[0], i, vector_rounded(tangent));
        stream_set(&pair[1], i, vector_rounded(vector_add(binormal, (vector){0})));
    }
}

static bool split_mirrored_vertices(const tangent_work *work, xm_mesh *mesh)
{
    if (work->count == mesh->vertex_count)
        return true;
    if (!mesh_remap_vertices(mesh, work->sources, work->count))
        return false;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        if (work->sides[i] != SIDE_UNKNOWN && work->sides[i] != work->kept[mesh->indices[i]])
            mesh->indices[i] = work->copies[mesh->indices[i]];
    drop_numbered_objects(mesh);
    return true;
}

static bool store_tangents(const tangent_work *work, xm_mesh *mesh)
{
    xm_stream pair[2] = {{.type = XM_FLOAT3, .usage = XM_USAGE_TANGENT},
                         {.type = XM_FLOAT3, .usage = XM_USAGE_BINORMAL}};
    pair[0].words = array_new(work->count, sizeof(xm_vec3));
    pair[1].words = array_new(work->count, sizeof(xm_vec3));
    xm_stream *streams = realloc(mesh->streams, (mesh->stream_count + 2) * sizeof *streams);
    if (streams)
        mesh->streams = streams;
    if (!streams || !pair[0].words || !pair[1].words || !split_mirrored_vertices(work, mesh)) {
        free(pair[0].words);
        free(pair[1].words);
        return false;
    }
    fill_streams(work, mesh, pair);
    mesh_drop_streams(mesh, TANGENT_USAGES);
    streams[mesh->stream_count++] = pair[0];
    streams[mesh->stream_count++] = pair[1];
    return true;
}

static bool add_tangents(xm_mesh *mesh, void *context)
{
    (void)context;
    if (!mesh->uvs || !mesh->normals)
        return true;
    const size_t count = mesh->vertex_count;
    const table_column columns[] = {
        {mesh->positions, 3, true}, {mesh->normals, 3, true}, {mesh->uvs, 2, true}};
    tangent_work work = {
        .firsts = find_equal_rows(columns, COUNT_OF(columns), count),
        .sums = array_zeroed(count, 2 * sizeof *work.sums),
        .sides = array_new(mesh->triangle_count, 3),
        .kept = array_new(count, 1),
        .copies = array_zeroed(count, sizeof *work.copies),
        .sources = array_new(count, 2 * sizeof *work.sources),
        .count = count,
    };
    bool ok = work.firsts && work.sums && work.sides && work.kept && work.copies && work.sources;
    for (uint32_t i = 0; ok && i < count; i++) {
        work.kept[i] = SIDE_UNKNOWN;
        work.sources[i] = i;
    }
    for (size_t i = 0; ok && i < mesh->triangle_count; i++)
        add_triangle(&work, mesh, i);
    ok = ok && store_tangents(&work, mesh);
    free(work.firsts);
    free(work.sums);
    free(work.sides);
    free(work.kept);
    free(work.copies);
    free(work.sources);
    return ok;
}

bool xm_tangents(xm_scene *scene, xm_report *report)
{
    const xm_mesh *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const xm_mesh *mesh = &scene->meshes[i];
        if (mesh->triangle_count > 0 && (!mesh->uvs || !mesh->normals) && count++ == 0)
            first = mesh;
    }
    if (first)
        report_warning(report, "no-tangents", AT(scene->path, first->location),
                       "%zu mesh%s no tangents, which need UVs and normals: '%s' has no %s", count,
                       count == 1 ? " gets" : "es get", first->name ? first->name : "",
                       first->uvs ? "normals" : "UVs");
    return edit_each_mesh(scene, 1, add_tangents, NULL, report);
}
