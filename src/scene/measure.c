/* A scene's counts, bounds, area and volume. */
#include "base/array.h"
#include "base/report.h"
#include "scene/matrix.h"

#include <float.h>

typedef struct totals {
    xm_vec3 min, max;
    double double_area, sixfold_volume;
    size_t with_normals, agreeing;
} totals;

static void enclose(totals *sums, xm_vec3 p)
{
    xm_vec3 *min = &sums->min, *max = &sums->max;
    *min = (xm_vec3){MIN_OF(min->x, p.x), MIN_OF(min->y, p.y), MIN_OF(min->z, p.z)};
    *max = (xm_vec3){MAX_OF(max->x, p.x), MAX_OF(max->y, p.y), MAX_OF(max->z, p.z)};
}

static void add_triangles(totals *result, const xm_mesh *mesh, const xm_vec3 *positions,
                          const xm_vec3 *normals)
{
    totals sums = *result;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *at = mesh->indices + 3 * i;
        const xm_vec3 a = positions[at[0]], b = positions[at[1]], c = positions[at[2]];
        enclose(&sums, a);
        enclose(&sums, b);
        enclose(&sums, c);
        const vector facing = vector_facing(vector_of(a), vector_of(b), vector_of(c));
        sums.double_area += vector_length(facing);
        sums.sixfold_volume += vector_dot(vector_of(a), facing);
        if (normals) {
            const vector two = vector_add(vector_of(normals[at[0]]), vector_of(normals[at[1]]));
            sums.agreeing += vector_dot(vector_add(two, vector_of(normals[at[2]])), facing) > 0;
        }
    }
    sums.with_normals += normals ? mesh->triangle_count : 0;
    *result = sums;
}

static bool add_mesh(totals *sums, const xm_mesh *mesh, const xm_matrix *matrix)
{
    if (matrix_is_identity(matrix)) {
        add_triangles(sums, mesh, mesh->positions, mesh->normals);
        return true;
    }
    const size_t count = mesh->vertex_count;
    xm_vec3 *positions = array_new(count, (mesh->normals ? 2 : 1) * sizeof *positions);
    if (!positions)
        return false;
    xm_vec3 *normals = mesh->normals ? positions + count : NULL;
    for (size_t i = 0; i < count; i++) {
        positions[i] = vector_clamped(matrix_point(matrix, vector_of(mesh->positions[i])));
        if (normals)
            normals[i] = vector_clamped(matrix_normal(matrix, vector_of(mesh->normals[i])));
    }
    add_triangles(sums, mesh, positions, normals);
    free(positions);
    return true;
}

static bool add_skinned_mesh(totals *sums, const xm_mesh *mesh, const xm_matrix *world)
{
    const size_t count = mesh->vertex_count;
    xm_vec3 *positions = array_new(count, (mesh->normals ? 2 : 1) * sizeof *positions);
    if (!positions)
        return false;
    xm_vec3 *normals = mesh->normals ? positions + count : NULL;
    const bool ok = xm_pose_mesh(mesh, world, positions, normals, NULL);
    if (ok)
        add_triangles(sums, mesh, positions, normals);
    free(positions);
    return ok;
}

static bool measure(const xm_scene *scene, const xm_animation *animation, double seconds,
                    bool skinned, xm_measures *measures, xm_report *report)
{
    *measures = (xm_measures){0};
    xm_matrix *world = array_new(scene->frame_count, sizeof *world);
    if (!world)
        return report_no_memory(report);
    xm_pose(scene, animation, seconds, world);
    totals sums = {.min = {FLT_MAX, FLT_MAX, FLT_MAX}, .max = {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    bool ok = true;
    for (size_t i = 0; ok && i < scene->mesh_count; i++) {
        const xm_mesh *mesh = &scene->meshes[i];
        measures->vertices += mesh->instance ? 0 : mesh->vertex_count;
        measures->triangles += mesh->instance ? 0 : mesh->triangle_count;
        if (skinned && mesh->bone_count > 0)
            ok = add_skinned_mesh(&sums, mesh, world);
        else
            ok = add_mesh(&sums, mesh, matrix_of_frame(world, mesh->frame));
    }
    free(world);
    if (!ok)
        return report_no_memory(report);
    if (sums.min.x <= sums.max.x) {
        measures->min = sums.min;
        measures->max = sums.max;
    }
    measures->area = sums.double_area / 2;
    measures->signed_volume = sums.sixfold_volume / 6;
    measures->has_normals = sums.with_normals > 0;
    if (measures->has_normals)
        measures->normals_agree = (double)sums.agreeing / (double)sums.with_normals;
    return true;
}

bool xm_measure(const xm_scene *scene, xm_measures *measures, xm_report *report)
{
    return measure(scene, NULL, 0, false, measures, report);
}

bool xm_measure_pose(const xm_scene *scene, const xm_animation *animation, double seconds,
                     xm_measures *measures, xm_report *report)
{
    return measure(scene, animation, seconds, true, measures, report);
}
