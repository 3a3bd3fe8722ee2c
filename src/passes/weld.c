/* xm_weld: joining equal and near vertices. */
#include "base/array.h"
#include "base/report.h"
#include "passes/edit.h"
#include "passes/near.h"
#include "scene/matrix.h"
#include "scene/normals.h"

#include <float.h>
#include <string.h>

/* Smaller differences are an exporter's rounding, not a seam: half a texel of 4096, half a step of
 * 8 bits, and about a third of a degree. */
static const float uv_tolerance = 1.0F / 8192, color_tolerance = 1.0F / 512,
                   normal_tolerance = 0.005F;

typedef struct welding {
    double distance;
    const xm_matrix *world;
} welding;

static bool rows_close(const void *values, size_t floats, size_t a, size_t b, float tolerance)
{
    for (size_t i = 0; values && i < floats; i++) {
        float x, y;
        memcpy(&x, (const char *)values + (a * floats + i) * sizeof x, sizeof x);
        memcpy(&y, (const char *)values + (b * floats + i) * sizeof y, sizeof y);
        if (!(fabsf(x - y) <= tolerance))
            return false;
    }
    return true;
}

static bool look_alike(const xm_mesh *mesh, size_t a, size_t b)
{
    for (size_t i = 0; i < mesh->stream_count; i++) {
        const uint32_t *words = mesh->streams[i].words;
        const size_t size = xm_stream_words(mesh->streams[i].type);
        if (memcmp(words + a * size, words + b * size, size * sizeof *words) != 0 &&
            !(mesh->streams[i].type <= XM_FLOAT4 && rows_close(words, size, a, b, uv_tolerance)))
            return false;
    }
    return rows_close(mesh->uvs, 2, a, b, uv_tolerance) &&
           rows_close(mesh->normals, 3, a, b, normal_tolerance) &&
           rows_close(mesh->colors, 4, a, b, color_tolerance);
}

/* Turns each vertex's leader into an earlier vertex that has the same leader and looks alike, or
 * into itself. */
static bool find_look_alikes(const xm_mesh *mesh, uint32_t *leaders)
{
    enum { SEARCH_LIMIT = 32 };
    uint32_t *skins = mesh_skin_numbers(mesh);
    uint32_t *next = array_new(mesh->vertex_count, sizeof *next); /* from a leader, latest first */
    for (uint32_t i = 0; skins && next && i < mesh->vertex_count; i++) {
        const uint32_t leader = leaders[i];
        next[i] = XM_NONE;
        leaders[i] = i;
        uint32_t other = leader;
        for (int tries = 0; other != XM_NONE && tries < SEARCH_LIMIT; tries++) {
            if (skins[other] == skins[i] && look_alike(mesh, other, i)) {
                leaders[i] = other;
                break;
            }
            other = next[other];
        }
        if (leaders[i] == i && leader != i) {
            next[i] = next[leader];
            next[leader] = i;
        }
    }
    const bool ok = skins && next;
    free(skins);
    free(next);
    return ok;
}

/* Distances are the world's, unless the frame flattens the mesh. */
static uint32_t *find_leaders(const xm_mesh *mesh, const welding *weld)
{
    const xm_matrix *matrix = matrix_of_frame(weld->world, mesh->frame);
    if (matrix_is_identity(matrix) || matrix_determinant(matrix) == 0)
        return find_near_points(mesh->positions, mesh->vertex_count, weld->distance);
    xm_vec3 *points = array_new(mesh->vertex_count, sizeof *points);
    if (!points)
        return NULL;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        points[i] = vector_clamped(matrix_direction(matrix, vector_of(mesh->positions[i])));
    uint32_t *leaders = find_near_points(points, mesh->vertex_count, weld->distance);
    free(points);
    return leaders;
}

/* Both sides of a seam move to the leader, so that the seam stays but does not open. */
static bool join_near(xm_mesh *mesh, const welding *weld)
{
    uint32_t *leaders = find_leaders(mesh, weld);
    for (size_t i = 0; leaders && i < mesh->vertex_count; i++)
        mesh->positions[i] = mesh->positions[leaders[i]];
    const bool ok = leaders && find_look_alikes(mesh, leaders) && mesh_compact(mesh, leaders);
    free(leaders);
    return ok && mesh_drop_collapsed(mesh) && mesh_join_equal(mesh);
}

static bool weld_mesh(xm_mesh *mesh, void *context)
{
    const welding *weld = context;
    const bool generated = mesh->normals && mesh->normal_recipe.generated;
    if (generated)
        mesh_drop_normals(mesh);
    return mesh_join_equal(mesh) && (weld->distance == 0 || join_near(mesh, weld)) &&
           (!generated || mesh_generate_normals(mesh, NULL));
}

bool xm_weld(xm_scene *scene, const xm_weld_options *options, xm_report *report)
{
    const xm_weld_options wanted = options ? *options : (xm_weld_options){0};
    if (!(wanted.distance >= 0 && wanted.distance <= FLT_MAX))
        return report_error(report, NOWHERE, "a weld distance must be finite, and 0 or more");
    xm_matrix *world = matrices_at_rest(scene);
    if (!world)
        return report_no_memory(report);
    const size_t before = count_meshes_with_faces(scene);
    const bool ok = edit_each_mesh(scene, wanted.threads, weld_mesh,
                                   &(welding){wanted.distance, world}, report);
    free(world);
    const size_t emptied = before - count_meshes_with_faces(scene);
    if (emptied > 0)
        report_warning(report, "empty-mesh", IN_FILE(scene->path),
                       "welding collapsed every triangle of %zu mesh%s; try a smaller distance",
                       emptied, emptied == 1 ? "" : "es");
    return ok;
}
