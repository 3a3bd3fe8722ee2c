/* xm_optimize: fewer vertices, and an order that suits the GPU's caches and compresses well. */
#include "passes/edit.h"
#include "passes/meshopt.h"
#include "passes/opaque.h"
#include "scene/equal.h"
#include "scene/remap.h"

#include <meshoptimizer.h>
#include <string.h>

/* Writes the mesh's triangles, each subset in the order for the vertex cache. */
static bool order_subsets(const xm_mesh *mesh, uint32_t *ordered)
{
    run_numbering numbering = {0};
    bool ok = true;
    for (size_t start = 0, end; ok && start < mesh->triangle_count; start = end) {
        end = mesh_subset_end(mesh, start);
        uint32_t *indices = ordered + 3 * start;
        const size_t corners = 3 * (end - start);
        numbering.sources.count = 0;
        ok = number_run(&numbering, mesh, start, end, indices) &&
             room_to_reorder(numbering.sources.count, end - start);
        if (ok)
            meshopt_optimizeVertexCache(indices, indices, corners, numbering.sources.count);
        for (size_t i = 0; ok && i < corners; i++)
            indices[i] = numbering.sources.items[indices[i]];
    }
    run_numbering_free(&numbering);
    return ok;
}

/* meshoptimizer does not say where each triangle came from, so the new are looked up among the
 * old. `both` holds the old and then the new. */
static bool carry_smoothing_groups(xm_mesh *mesh, const uint32_t *both)
{
    const size_t count = mesh->triangle_count;
    uint32_t *firsts = find_equal_rows(&(table_column){both, 3, false}, 1, 2 * count);
    if (!firsts)
        return false;
    for (size_t i = 0; i < count; i++)
        firsts[i] = mesh->smoothing_groups[MIN_OF(firsts[count + i], count - 1)];
    memcpy(mesh->smoothing_groups, firsts, count * sizeof *firsts);
    free(firsts);
    return true;
}

static bool order_triangles(xm_mesh *mesh)
{
    const size_t corners = 3 * mesh->triangle_count, old = mesh->smoothing_groups ? corners : 0;
    uint32_t *both = array_new(old + corners, sizeof *both);
    if (!both)
        return false;
    memcpy(both, mesh->indices, old * sizeof *both);
    const bool ok = order_subsets(mesh, both + old) && (!old || carry_smoothing_groups(mesh, both));
    if (ok)
        memcpy(mesh->indices, both + old, corners * sizeof *both);
    free(both);
    return ok;
}

static bool order_vertices(xm_mesh *mesh)
{
    const size_t corners = 3 * mesh->triangle_count;
    uint32_t *numbers = array_new(mesh->vertex_count, sizeof *numbers);
    uint32_t *sources = array_new(mesh->vertex_count, sizeof *sources);
    bool ok = numbers && sources;
    if (ok) {
        const size_t count =
            meshopt_optimizeVertexFetchRemap(numbers, mesh->indices, corners, mesh->vertex_count);
        for (uint32_t i = 0; i < mesh->vertex_count; i++)
            if (numbers[i] != XM_NONE)
                sources[numbers[i]] = i;
        ok = mesh_remap_vertices(mesh, sources, count);
    }
    for (size_t i = 0; ok && i < corners; i++)
        mesh->indices[i] = numbers[mesh->indices[i]];
    free(numbers);
    free(sources);
    return ok;
}

static bool optimize_mesh(xm_mesh *mesh, void *context)
{
    (void)context;
    drop_numbered_objects(mesh);
    return mesh_join_equal(mesh) && mesh_drop_collapsed(mesh) && mesh_sort_by_subset(mesh) &&
           order_triangles(mesh) && order_vertices(mesh);
}

bool xm_optimize(xm_scene *scene, const xm_optimize_options *options, xm_report *report)
{
    if (has_only_collapsed_triangles(scene, report))
        return true;
    const size_t before = count_meshes_with_faces(scene);
    const bool ok =
        edit_each_mesh(scene, options ? options->threads : 0, optimize_mesh, NULL, report);
    report_emptied_meshes(scene, before, report);
    return ok;
}
