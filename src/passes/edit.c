/* Picking triangles, and joining and dropping vertices. */
#include "passes/edit.h"

#include "base/array.h"
#include "base/name_map.h"
#include "base/parallel.h"
#include "base/report.h"
#include "passes/opaque.h"
#include "scene/buckets.h"
#include "scene/equal.h"
#include "scene/remap.h"

#include <string.h>

/* ---- Triangles ------------------------------------------------------------------------------ */

static bool changes_nothing(const uint32_t *order, size_t count, size_t old_count)
{
    for (size_t i = 0; i < count; i++)
        if (order[i] != i)
            return false;
    return count == old_count;
}

bool mesh_pick_triangles(xm_mesh *mesh, const uint32_t *order, size_t count)
{
    if (changes_nothing(order, count, mesh->triangle_count))
        return true;
    uint32_t *indices = array_new(count, 3 * sizeof *indices);
    uint32_t *subsets = array_new(count, sizeof *subsets);
    uint32_t *groups = mesh->smoothing_groups ? array_new(count, sizeof *groups) : NULL;
    if (!indices || !subsets || (mesh->smoothing_groups && !groups)) {
        free(indices);
        free(subsets);
        free(groups);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(indices + 3 * i, mesh->indices + 3 * (size_t)order[i], 3 * sizeof *indices);
        subsets[i] = mesh->subsets[order[i]];
        if (groups)
            groups[i] = mesh->smoothing_groups[order[i]];
    }
    free(mesh->indices);
    free(mesh->subsets);
    free(mesh->smoothing_groups);
    mesh->indices = indices;
    mesh->subsets = subsets;
    mesh->smoothing_groups = groups;
    mesh->triangle_count = count;
    drop_numbered_objects(mesh);
    return true;
}

static bool is_sorted_by_subset(const xm_mesh *mesh)
{
    for (size_t i = 1; i < mesh->triangle_count; i++)
        if (mesh->subsets[i] < mesh->subsets[i - 1])
            return false;
    return true;
}

bool mesh_sort_by_subset(xm_mesh *mesh)
{
    if (is_sorted_by_subset(mesh))
        return true;
    buckets sorted;
    const bool ok =
        buckets_fill(&sorted, mesh->subsets, mesh->triangle_count, NULL, mesh->material_count) &&
        mesh_pick_triangles(mesh, sorted.items, mesh->triangle_count);
    buckets_free(&sorted);
    return ok;
}

size_t mesh_subset_end(const xm_mesh *mesh, size_t start)
{
    size_t end = start;
    while (end < mesh->triangle_count && mesh->subsets[end] == mesh->subsets[start])
        end++;
    return end;
}

/* For each vertex, the first that is in the same place in every pose. */
static uint32_t *find_points(const xm_mesh *mesh)
{
    uint32_t *skins = mesh->bone_count ? mesh_skin_numbers(mesh) : NULL;
    if (mesh->bone_count && !skins)
        return NULL;
    const table_column columns[] = {{mesh->positions, 3, true}, {skins, 1, false}};
    uint32_t *points = find_equal_rows(columns, COUNT_OF(columns), mesh->vertex_count);
    free(skins);
    return points;
}

static bool coincide(xm_vec3 a, xm_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool stay_together(const xm_mesh *mesh, const uint32_t *skins, uint32_t a, uint32_t b)
{
    return coincide(mesh->positions[a], mesh->positions[b]) && (!skins || skins[a] == skins[b]);
}

static inline bool is_collapsed(const xm_mesh *mesh, const uint32_t *skins, size_t triangle)
{
    const uint32_t *at = mesh->indices + 3 * triangle;
    return stay_together(mesh, skins, at[0], at[1]) || stay_together(mesh, skins, at[1], at[2]) ||
           stay_together(mesh, skins, at[2], at[0]);
}

bool mesh_drop_collapsed(xm_mesh *mesh)
{
    /* Most meshes have none, and then need no memory. */
    size_t first = 0;
    while (first < mesh->triangle_count && !is_collapsed(mesh, NULL, first))
        first++;
    if (first == mesh->triangle_count)
        return true;
    uint32_t *skins = mesh_skin_numbers(mesh);
    uint32_t *kept = skins ? array_new(mesh->triangle_count, sizeof *kept) : NULL;
    size_t count = 0;
    for (size_t i = 0; kept && i < mesh->triangle_count; i++)
        if (!is_collapsed(mesh, skins, i))
            kept[count++] = (uint32_t)i;
    const bool ok = kept && mesh_pick_triangles(mesh, kept, count);
    free(skins);
    free(kept);
    return ok;
}

/* ---- Vertices ------------------------------------------------------------------------------- */

bool mesh_compact(xm_mesh *mesh, const uint32_t *stand_ins)
{
    const size_t old_count = mesh->vertex_count, corners = 3 * mesh->triangle_count;
    uint32_t *numbers = array_zeroed(old_count, sizeof *numbers);
    uint32_t *sources = array_new(old_count, sizeof *sources);
    bool ok = numbers && sources;
    for (size_t i = 0; ok && i < corners; i++)
        numbers[stand_ins ? stand_ins[mesh->indices[i]] : mesh->indices[i]] = 1;
    uint32_t count = 0;
    for (size_t i = 0; ok && i < old_count; i++) {
        if (numbers[i]) {
            sources[count] = (uint32_t)i;
            numbers[i] = count++;
        }
    }
    if (ok && count < old_count) {
        ok = mesh_remap_vertices(mesh, sources, count);
        for (size_t i = 0; ok && i < corners; i++)
            mesh->indices[i] = numbers[stand_ins ? stand_ins[mesh->indices[i]] : mesh->indices[i]];
        if (ok)
            drop_numbered_objects(mesh);
    }
    free(numbers);
    free(sources);
    return ok;
}

uint32_t *mesh_skin_numbers(const xm_mesh *mesh)
{
    uint32_t *numbers = array_zeroed(mesh->vertex_count, sizeof *numbers);
    name_map steps = {0}; /* from a number, a bone and a weight to the next number */
    bool ok = numbers != NULL;
    for (size_t b = 0; ok && b < mesh->bone_count; b++) {
        const xm_bone *bone = &mesh->bones[b];
        for (size_t i = 0; ok && i < bone->weight_count; i++) {
            if (bone->weights[i] == 0)
                continue;
            uint32_t *number = &numbers[bone->vertices[i]], step[3] = {*number, (uint32_t)b};
            memcpy(&step[2], &bone->weights[i], sizeof step[2]);
            *number = name_map_get_slice(&steps, (const char *)step, sizeof step);
            if (*number == XM_NONE) {
                *number = (uint32_t)steps.count + 1;
                ok = name_map_set_slice(&steps, (const char *)step, sizeof step, *number);
            }
        }
    }
    name_map_free(&steps);
    if (ok)
        return numbers;
    free(numbers);
    return NULL;
}

static uint32_t *find_equal_vertices(const xm_mesh *mesh)
{
    enum { FIXED = 5 };
    uint32_t *skins = mesh->bone_count ? mesh_skin_numbers(mesh) : NULL, *firsts = NULL;
    table_column *columns = array_new(FIXED + mesh->stream_count, sizeof *columns);
    if (columns && (skins || !mesh->bone_count)) {
        columns[0] = (table_column){mesh->positions, 3, true};
        columns[1] = (table_column){mesh->normals, 3, true};
        columns[2] = (table_column){mesh->uvs, 2, true};
        columns[3] = (table_column){mesh->colors, 4, true};
        columns[4] = (table_column){skins, 1, false};
        for (size_t i = 0; i < mesh->stream_count; i++) {
            const xm_stream *stream = &mesh->streams[i];
            columns[FIXED + i] = (table_column){stream->words, xm_stream_words(stream->type),
                                                stream->type <= XM_FLOAT4};
        }
        firsts = find_equal_rows(columns, FIXED + mesh->stream_count, mesh->vertex_count);
    }
    free(columns);
    free(skins);
    return firsts;
}

static bool rebuild_originals(xm_mesh *mesh)
{
    uint32_t *points = find_points(mesh);
    if (!points)
        return false;
    free(mesh->originals);
    mesh->originals = points;
    return true;
}

bool mesh_join_equal(xm_mesh *mesh)
{
    uint32_t *firsts = find_equal_vertices(mesh);
    const bool ok = firsts && mesh_compact(mesh, firsts);
    free(firsts);
    return ok && (!mesh->originals || rebuild_originals(mesh));
}

void mesh_drop_normals(xm_mesh *mesh)
{
    free(mesh->normals);
    mesh->normals = NULL;
}

/* ---- Scenes --------------------------------------------------------------------------------- */

typedef struct editing {
    xm_scene *scene;
    mesh_edit *edit;
    void *context;
} editing;

static bool edit_one(void *context, size_t job, unsigned worker)
{
    (void)worker;
    const editing *all = context;
    xm_mesh *mesh = &all->scene->meshes[job];
    return mesh->triangle_count == 0 || all->edit(mesh, all->context);
}

bool edit_meshes_quietly(xm_scene *scene, unsigned threads, mesh_edit *edit, void *context)
{
    enum { WORTH_A_THREAD = 20000 };
    size_t triangles = 0;
    for (size_t i = 0; i < scene->mesh_count; i++)
        triangles += scene->meshes[i].triangle_count;
    return parallel_for(triangles < WORTH_A_THREAD ? 1 : threads, scene->mesh_count, edit_one,
                        &(editing){scene, edit, context});
}

bool edit_each_mesh(xm_scene *scene, unsigned threads, mesh_edit *edit, void *context,
                    xm_report *report)
{
    const numbered_objects before = count_numbered_objects(scene);
    const bool ok = edit_meshes_quietly(scene, threads, edit, context);
    report_dropped_objects(scene, before, report);
    if (!ok)
        return report_no_memory(report);
    return true;
}

size_t count_meshes_with_faces(const xm_scene *scene)
{
    size_t count = 0;
    for (size_t i = 0; i < scene->mesh_count; i++)
        count += scene->meshes[i].triangle_count > 0;
    return count;
}

void report_emptied_meshes(const xm_scene *scene, size_t before, xm_report *report)
{
    const size_t emptied = before - count_meshes_with_faces(scene);
    if (emptied > 0)
        report_warning(
            report, "empty-mesh", IN_FILE(scene->path),
            "left %zu mesh%s with no faces, as each triangle had two corners at one point", emptied,
            emptied == 1 ? "" : "es");
}

bool has_only_collapsed_triangles(const xm_scene *scene, xm_report *report)
{
    for (size_t m = 0; m < scene->mesh_count; m++)
        for (size_t i = 0; i < scene->meshes[m].triangle_count; i++)
            if (!is_collapsed(&scene->meshes[m], NULL, i))
                return false;
    if (count_meshes_with_faces(scene) == 0)
        return false;
    report_warning(report, "empty-mesh", IN_FILE(scene->path),
                   "every triangle has two corners at one point, so nothing will be drawn; kept "
                   "them, as a file with no faces would not load");
    return true;
}
