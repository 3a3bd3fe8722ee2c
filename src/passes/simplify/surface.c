/* meshoptimizer treats two vertices at one point as a seam, and moves both sides of a seam
 * together. Each subset of each mesh gets vertices of its own here, so that its borders are seams
 * too: they can be simplified, but never open. */
#include "passes/simplify/surface.h"

#include "passes/edit.h"
#include "passes/meshopt.h"
#include "passes/opaque.h"
#include "passes/simplify/groups.h"
#include "passes/simplify/poles.h"

#include <meshoptimizer.h>

/* A subset of a mesh. */
typedef struct part {
    uint32_t mesh, subset;
    size_t start, end; /* its triangles in the surface's indices */
    bool survives, pinned;
} part;

typedef struct surface {
    LIST(part) parts;
    run_numbering numbering;
    LIST(xm_vec3) points;   /* for each number, and then the pins */
    LIST(uint32_t) part_of; /* for each number */
    uint32_t *indices, *result;
    size_t triangle_count, result_count;
} surface;

static bool add_part(surface *whole, const placed_mesh *placed, uint32_t mesh_number, size_t start,
                     size_t end)
{
    const part added = {.mesh = mesh_number,
                        .subset = placed->mesh->subsets[start],
                        .start = whole->triangle_count,
                        .end = whole->triangle_count + end - start};
    if (!number_run(&whole->numbering, placed->mesh, start, end, whole->indices + 3 * added.start))
        return false;
    whole->triangle_count = added.end;
    for (size_t i = whole->points.count; i < whole->numbering.sources.count; i++)
        if (!LIST_PUSH(whole->points, placed->points[whole->numbering.sources.items[i]]) ||
            !LIST_PUSH(whole->part_of, (uint32_t)whole->parts.count))
            return false;
    return LIST_PUSH(whole->parts, added);
}

static bool gather(surface *whole, const placed_mesh *meshes, size_t count)
{
    size_t triangles = 0;
    for (size_t i = 0; i < count; i++)
        triangles += meshes[i].mesh->triangle_count;
    whole->indices = array_new(triangles, 3 * sizeof *whole->indices);
    whole->result = array_new(triangles, 3 * sizeof *whole->result);
    bool ok = whole->indices && whole->result;
    for (uint32_t i = 0; i < count; i++) {
        for (size_t start = 0, end; ok && start < meshes[i].mesh->triangle_count; start = end) {
            end = mesh_subset_end(meshes[i].mesh, start);
            ok = add_part(whole, &meshes[i], i, start, end);
        }
    }
    return ok;
}

static double size_of(const surface *whole, size_t triangle)
{
    const uint32_t *at = whole->indices + 3 * triangle;
    const xm_vec3 *points = whole->points.items;
    return vector_length(vector_facing(vector_of(points[at[0]]), vector_of(points[at[1]]),
                                       vector_of(points[at[2]])));
}

/* A point with three or more vertices never moves. So two spare ones at each corner of a part's
 * largest triangle save that triangle. */
static bool pin(surface *whole, part *saved)
{
    size_t largest = saved->start;
    for (size_t i = saved->start; i < saved->end; i++)
        if (size_of(whole, i) > size_of(whole, largest))
            largest = i;
    saved->pinned = true;
    if (!LIST_RESERVE(whole->points, 6))
        return false;
    xm_vec3 *points = whole->points.items;
    for (size_t i = 0; i < 6; i++)
        points[whole->points.count++] = points[whole->indices[3 * largest + i % 3]];
    return true;
}

/* Saving one part may cost another, so the second retry pins them all. */
static bool collapse_edges(surface *whole, size_t target, float most_error, float *error)
{
    for (int attempt = 0;; attempt++) {
        if (!room_to_simplify(whole->points.count, whole->triangle_count))
            return false;
        whole->result_count =
            meshopt_simplify(whole->result, whole->indices, 3 * whole->triangle_count,
                             &whole->points.items->x, whole->points.count, sizeof(xm_vec3),
                             3 * target, most_error, 0, error) /
            3;
        part *parts = whole->parts.items;
        size_t lost = whole->parts.count;
        for (size_t i = 0; i < whole->parts.count; i++)
            parts[i].survives = false;
        for (size_t i = 0; i < whole->result_count; i++) {
            part *owner = &parts[whole->part_of.items[whole->result[3 * i]]];
            lost -= !owner->survives;
            owner->survives = true;
        }
        if (lost == 0 || attempt == 2)
            return true;
        for (size_t i = 0; i < whole->parts.count; i++)
            if (!parts[i].pinned && (!parts[i].survives || attempt == 1) && !pin(whole, &parts[i]))
                return false;
    }
}

/* Where seams put the target out of reach, striving for it would only wreck the parts that have
 * none. */
static bool reduce(surface *whole, double wanted, float *error)
{
    const size_t target = (size_t)MAX_OF(round(wanted), 1);
    if (target >= whole->triangle_count)
        return true;
    poles joined;
    bool ok = poles_join(&joined, whole->points.items, whole->points.count, whole->indices,
                         whole->triangle_count) &&
              collapse_edges(whole, target, 1, error);
    if (ok && *error > LARGE_ERROR && misses_target((double)whole->result_count, wanted))
        ok = collapse_edges(whole, target, LARGE_ERROR, error);
    if (ok)
        poles_restore(&joined, whole->points.items, whole->result, whole->result_count);
    poles_free(&joined);
    return ok;
}

static const part *part_of_result(const surface *whole, size_t triangle, size_t corner)
{
    return &whole->parts.items[whole->part_of.items[whole->result[3 * triangle + corner]]];
}

/* Replaces the mesh's triangles by the results from `start` up to `end`. */
static bool store(const surface *whole, xm_mesh *mesh, size_t start, size_t end)
{
    uint32_t *indices = array_new(end - start, 3 * sizeof *indices), *groups = NULL;
    if (!indices)
        return false;
    for (size_t i = 0; i < 3 * (end - start); i++)
        indices[i] = whole->numbering.sources.items[whole->result[3 * start + i]];
    if (mesh->smoothing_groups && mesh->normal_recipe.generated) {
        groups = inherit_smoothing_groups(mesh, indices, end - start);
        if (!groups) {
            free(indices);
            return false;
        }
    }
    free(mesh->indices);
    free(mesh->smoothing_groups);
    mesh->indices = indices;
    mesh->smoothing_groups = groups;
    mesh->triangle_count = end - start;
    for (size_t i = start; i < end; i++)
        mesh->subsets[i - start] = part_of_result(whole, i, 0)->subset;
    drop_numbered_objects(mesh);
    return mesh_compact(mesh, NULL);
}

/* meshoptimizer keeps the triangles in order and within their parts. That is not promised, and a
 * wrong index would be dangerous, so it is checked. */
static bool is_in_order(const surface *whole)
{
    for (size_t i = 0; i < whole->result_count; i++) {
        const part *owner = part_of_result(whole, i, 0);
        if (part_of_result(whole, i, 1) != owner || part_of_result(whole, i, 2) != owner ||
            (i > 0 && part_of_result(whole, i - 1, 0) > owner))
            return false;
    }
    return true;
}

static bool store_all(const surface *whole, const placed_mesh *meshes)
{
    for (size_t start = 0, end = 0; start < whole->result_count; start = end) {
        const uint32_t mesh = part_of_result(whole, start, 0)->mesh;
        while (end < whole->result_count && part_of_result(whole, end, 0)->mesh == mesh)
            end++;
        if (!store(whole, meshes[mesh].mesh, start, end))
            return false;
    }
    return true;
}

bool simplify_surface(const placed_mesh *meshes, size_t count, double ratio, float *error)
{
    surface whole = {0};
    *error = 0;
    const bool ok = gather(&whole, meshes, count) &&
                    reduce(&whole, ratio * (double)whole.triangle_count, error) &&
                    (!is_in_order(&whole) || store_all(&whole, meshes));
    free(whole.parts.items);
    run_numbering_free(&whole.numbering);
    free(whole.points.items);
    free(whole.part_of.items);
    free(whole.indices);
    free(whole.result);
    return ok;
}
