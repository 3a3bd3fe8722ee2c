/* From a patch to a mesh: the vertex streams and the skirt. */
#include "base/array.h"
#include "base/parallel.h"
#include "scene/vector.h"
#include "terrain/patch.h"

#include <string.h>

/* A skirt's own vertices are copies of the patch's points on the edge, and follow all the others.
 */
static bool add_skirt(patch *piece, region area)
{
    size_t rim = 0;
    for (size_t i = 0; i < piece->point_count; i++)
        rim += region_has_on_edge(area, piece->points[i]);
    patch skirted = {0};
    uint32_t *below = array_new(piece->point_count, sizeof *below);
    if (!below ||
        !patch_allocate(&skirted, piece->point_count + rim, piece->triangle_count + 2 * rim)) {
        free(below);
        patch_clear(&skirted);
        return false;
    }
    skirted.point_count = piece->point_count;
    skirted.triangle_count = piece->triangle_count;
    memcpy(skirted.points, piece->points, piece->point_count * sizeof *piece->points);
    memcpy(skirted.indices, piece->indices, 3 * piece->triangle_count * sizeof *piece->indices);
    memset(below, 0xFF, piece->point_count * sizeof *below);

    for (size_t i = 0; i < 3 * piece->triangle_count; i++) {
        const uint32_t ends[2] = {piece->indices[i], piece->indices[i % 3 == 2 ? i - 2 : i + 1]};
        if (!region_has_side(area, piece->points[ends[0]], piece->points[ends[1]]))
            continue;
        for (size_t e = 0; e < 2; e++) {
            if (below[ends[e]] == XM_NONE) {
                below[ends[e]] = (uint32_t)skirted.point_count;
                skirted.points[skirted.point_count++] = piece->points[ends[e]];
            }
        }
        const uint32_t pair[6] = {ends[1], ends[0],        below[ends[0]],
                                  ends[1], below[ends[0]], below[ends[1]]};
        memcpy(skirted.indices + 3 * skirted.triangle_count, pair, sizeof pair);
        skirted.triangle_count += 2;
    }
    free(below);
    patch_clear(piece);
    *piece = skirted;
    return true;
}

static xm_vec3 outward(region area, point at)
{
    return vector_rounded(vector_unit((vector){(at.x == area.high.x) - (at.x == area.low.x), 0,
                                               (at.y == area.low.y) - (at.y == area.high.y)}));
}

enum { VERTICES_A_JOB = 1 << 15 };

typedef struct dressing {
    xm_mesh *mesh;
    const point *points;
    const field *land;
} dressing;

static bool fill_vertices(void *context, size_t job, unsigned worker)
{
    (void)worker;
    const dressing *work = context;
    xm_mesh *mesh = work->mesh;
    const size_t end = MIN_OF((job + 1) * VERTICES_A_JOB, mesh->vertex_count);
    for (size_t i = job * VERTICES_A_JOB; i < end; i++) {
        const point at = work->points[i];
        mesh->positions[i] = field_position(work->land, at);
        mesh->normals[i] = field_normal(work->land, at);
        mesh->uvs[i] = field_uv(work->land, at);
    }
    return true;
}

bool patch_to_mesh(xm_mesh *mesh, patch *piece, const field *land, region area, float skirt,
                   unsigned threads)
{
    const size_t on_surface = piece->point_count;
    if (skirt > 0 && !add_skirt(piece, area))
        return false;
    const size_t count = piece->point_count;
    *mesh = (xm_mesh){.vertex_count = count,
                      .positions = array_new(count, sizeof *mesh->positions),
                      .normals = array_new(count, sizeof *mesh->normals),
                      .uvs = array_new(count, sizeof *mesh->uvs),
                      .triangle_count = piece->triangle_count,
                      .indices = piece->indices,
                      .subsets = array_zeroed(piece->triangle_count, sizeof *mesh->subsets),
                      .materials = array_zeroed(1, sizeof *mesh->materials),
                      .material_count = 1};
    piece->indices = NULL;
    if (!mesh->positions || !mesh->normals || !mesh->uvs || !mesh->subsets || !mesh->materials)
        return false;
    parallel_for(threads, (count + VERTICES_A_JOB - 1) / VERTICES_A_JOB, fill_vertices,
                 &(dressing){mesh, piece->points, land});
    for (size_t i = on_surface; i < count; i++) {
        mesh->positions[i].y -= skirt;
        mesh->normals[i] = outward(area, piece->points[i]);
    }
    return true;
}
