/* meshoptimizer treats two vertices at one point as a seam, and moves both sides of a seam
 * together. Each subset of each mesh gets vertices of its own here, so that its borders are seams
 * too: they can be simplified, but never open. Skins, seams that may move, and large surfaces go to
 * collapse.h. */
#include "passes/simplify/surface.h"

#include "passes/edit.h"
#include "passes/meshopt.h"
#include "passes/opaque.h"
#include "passes/simplify/collapse.h"
#include "passes/simplify/groups.h"
#include "passes/simplify/moved.h"
#include "passes/simplify/poles.h"
#include "passes/simplify/skin.h"
#include "scene/equal.h"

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
    uint32_t *anchors; /* as in collapse_result, or NULL if they are `result` itself */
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
static bool strove_in_vain(const surface *whole, double wanted, float error)
{
    return error > LARGE_ERROR && misses_target((double)whole->result_count, wanted);
}

static bool reduce_by_shape(surface *whole, size_t target, double wanted, float *error)
{
    poles joined;
    bool ok = poles_join(&joined, whole->points.items, whole->points.count, whole->indices,
                         whole->triangle_count) &&
              collapse_edges(whole, target, 1, error);
    if (ok && strove_in_vain(whole, wanted, *error))
        ok = collapse_edges(whole, target, LARGE_ERROR, error);
    if (ok)
        poles_restore(&joined, whole->points.items, whole->result, whole->result_count);
    poles_free(&joined);
    return ok;
}

/* A new array with an item for each number, or NULL. */
static wedge_traits *find_traits(const surface *whole, const placed_mesh *meshes)
{
    wedge_traits *traits = array_new(whole->points.count, sizeof *traits);
    xm_vec3 *marks = NULL;
    for (size_t i = 0; traits && i < whole->points.count; i++) {
        const uint32_t number = whole->parts.items[whole->part_of.items[i]].mesh;
        const uint32_t vertex = whole->numbering.sources.items[i];
        const xm_mesh *mesh = meshes[number].mesh;
        if (i == 0 || number != traits[i - 1].mesh) {
            free(marks);
            marks = mesh_skin_marks(mesh);
        }
        if (!marks) {
            free(traits);
            return NULL;
        }
        traits[i] = (wedge_traits){.mesh = number,
                                   .uv = mesh->uvs ? mesh->uvs[vertex] : (xm_vec2){0},
                                   .color = mesh->colors ? mesh->colors[vertex] : (xm_color){0},
                                   .skin = marks[vertex]};
    }
    free(marks);
    return traits;
}

static bool collapse_to(surface *whole, const wedge_surface *shown, collapse_goal goal,
                        float *error)
{
    collapse_result result = {.looks = whole->result, .anchors = whole->anchors};
    const bool ok = collapse_wedges(shown, goal, &result);
    whole->result_count = result.triangle_count;
    *error = (float)result.error;
    return ok;
}

static bool is_skinned(const surface *whole, const placed_mesh *meshes)
{
    for (size_t i = 0; i < whole->parts.count; i++)
        if (meshes[whole->parts.items[i].mesh].mesh->bone_count > 1)
            return true;
    return false;
}

static bool reduce_by_wedges(surface *whole, const placed_mesh *meshes, collapse_goal goal,
                             double wanted, float *error)
{
    const bool skinned = is_skinned(whole, meshes), needs_traits = skinned || goal.cross_seams;
    uint32_t *points = find_equal_positions(whole->points.items, whole->points.count);
    wedge_traits *traits = needs_traits ? find_traits(whole, meshes) : NULL;
    if (goal.cross_seams)
        whole->anchors = array_new(whole->triangle_count, 3 * sizeof *whole->anchors);
    const wedge_surface shown = {.places = whole->points.items,
                                 .points = points,
                                 .parts = whole->part_of.items,
                                 .traits = traits,
                                 .wedge_count = whole->points.count,
                                 .part_count = whole->parts.count,
                                 .indices = whole->indices,
                                 .triangle_count = whole->triangle_count,
                                 .skinned = skinned};
    bool ok = points && (traits || !needs_traits) && (whole->anchors || !goal.cross_seams) &&
              collapse_to(whole, &shown, goal, error);
    if (ok && !goal.cross_seams && strove_in_vain(whole, wanted, *error)) {
        goal.most_error = LARGE_ERROR;
        ok = collapse_to(whole, &shown, goal, error);
    }
    free(points);
    free(traits);
    return ok;
}

static bool reduce(surface *whole, const placed_mesh *meshes, const xm_simplify_options *options,
                   float *error)
{
    enum { WORTH_THREADS = 100000 };
    const double wanted = options->ratio * (double)whole->triangle_count;
    const size_t target = (size_t)MAX_OF(round(wanted), 1);
    if (target >= whole->triangle_count)
        return true;
    if (whole->triangle_count < WORTH_THREADS && !options->cross_seams &&
        !is_skinned(whole, meshes))
        return reduce_by_shape(whole, target, wanted, error);
    const collapse_goal goal = {target, INFINITY, options->cross_seams, options->threads};
    return reduce_by_wedges(whole, meshes, goal, wanted, error);
}

static const part *part_of_result(const surface *whole, size_t triangle, size_t corner)
{
    return &whole->parts.items[whole->part_of.items[whole->result[3 * triangle + corner]]];
}

/* A new array of the vertices that the numbers of `count` triangles stand for, or NULL. */
static uint32_t *vertices_of(const surface *whole, const uint32_t *numbers, size_t count)
{
    uint32_t *vertices = array_new(count, 3 * sizeof *vertices);
    for (size_t i = 0; vertices && i < 3 * count; i++)
        vertices[i] = whole->numbering.sources.items[numbers[i]];
    return vertices;
}

/* Replaces the mesh's triangles by the results from `start` up to `end`. */
static bool store(const surface *whole, xm_mesh *mesh, size_t start, size_t end)
{
    const uint32_t *anchors = whole->anchors ? whole->anchors : whole->result;
    uint32_t *indices = vertices_of(whole, anchors + 3 * start, end - start), *groups = NULL;
    bool ok = indices != NULL;
    if (ok && mesh->smoothing_groups && mesh->normal_recipe.generated) {
        groups = inherit_smoothing_groups(mesh, indices, end - start);
        ok = groups != NULL;
    }
    const size_t vertices_before = mesh->vertex_count;
    if (ok && whole->anchors) {
        uint32_t *looks = vertices_of(whole, whole->result + 3 * start, end - start);
        ok = looks && mesh_add_moved_vertices(mesh, indices, looks, 3 * (end - start));
        free(looks);
    }
    if (!ok) {
        free(indices);
        free(groups);
        return false;
    }
    free(mesh->indices);
    free(mesh->smoothing_groups);
    mesh->indices = indices;
    mesh->smoothing_groups = groups;
    mesh->triangle_count = end - start;
    for (size_t i = start; i < end; i++)
        mesh->subsets[i - start] = part_of_result(whole, i, 0)->subset;
    drop_numbered_objects(mesh);
    return mesh->vertex_count > vertices_before ? mesh_join_equal(mesh) : mesh_compact(mesh, NULL);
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

bool simplify_surface(const placed_mesh *meshes, size_t count, const xm_simplify_options *options,
                      float *error)
{
    surface whole = {0};
    *error = 0;
    const bool ok = gather(&whole, meshes, count) && reduce(&whole, meshes, options, error) &&
                    (!is_in_order(&whole) || store_all(&whole, meshes));
    free(whole.parts.items);
    run_numbering_free(&whole.numbering);
    free(whole.points.items);
    free(whole.part_of.items);
    free(whole.indices);
    free(whole.result);
    free(whole.anchors);
    return ok;
}
