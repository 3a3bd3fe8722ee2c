/* xm_simplify. All meshes are simplified as one surface in world space, so that those that touch
 * stay together, and triangles go where they are missed least. */
#include "base/array.h"
#include "base/report.h"
#include "passes/edit.h"
#include "passes/near.h"
#include "passes/opaque.h"
#include "passes/simplify/normals.h"
#include "passes/simplify/surface.h"
#include "scene/matrix.h"
#include "scene/normals.h"

#include <float.h>

typedef struct simplifier {
    xm_scene *scene;
    xm_simplify_options options;
    bool *set_aside; /* for each mesh: its normals are to be generated again */
    size_t *bases;   /* where each mesh's vertices start among the points, and then the end */
    xm_vec3 *points; /* in world space */
    placed_mesh *placed;
    float error;
} simplifier;

static bool prepare_mesh(xm_mesh *mesh, void *context)
{
    simplifier *work = context;
    recognise_flat_normals(mesh);
    if (mesh->normals && mesh->normal_recipe.generated) {
        work->set_aside[mesh - work->scene->meshes] = true;
        mesh_drop_normals(mesh);
    }
    return mesh_drop_collapsed(mesh) && mesh_join_equal(mesh) && mesh_sort_by_subset(mesh);
}

static bool finish_mesh(xm_mesh *mesh, void *context)
{
    const simplifier *work = context;
    return !work->set_aside[mesh - work->scene->meshes] || mesh_generate_normals(mesh, NULL);
}

static bool place_points(simplifier *work)
{
    const xm_scene *scene = work->scene;
    for (size_t i = 0; i < scene->mesh_count; i++)
        work->bases[i + 1] = work->bases[i] + scene->meshes[i].vertex_count;
    xm_matrix *world = matrices_at_rest(scene);
    work->points = array_new(work->bases[scene->mesh_count], sizeof *work->points);
    const bool ok = world && work->points && work->bases[scene->mesh_count] < XM_NONE;
    for (size_t m = 0; ok && m < scene->mesh_count; m++) {
        const xm_mesh *mesh = &scene->meshes[m];
        work->placed[m] = (placed_mesh){&scene->meshes[m], work->points + work->bases[m]};
        const xm_matrix *matrix = matrix_of_frame(world, mesh->frame);
        if (matrix_determinant(matrix) == 0) /* an animation may yet unfold it */
            matrix = matrix_of_frame(world, XM_NONE);
        /* Adding zero turns -0 into 0, since meshoptimizer compares bits. */
        for (size_t i = 0; i < mesh->vertex_count; i++)
            work->points[work->bases[m] + i] = vector_clamped(
                vector_add(matrix_point(matrix, vector_of(mesh->positions[i])), (vector){0}));
    }
    free(world);
    return ok;
}

/* Meshes touch where their points differ by no more than their matrices' rounding. Such points are
 * made equal. */
static bool join_touching_meshes(simplifier *work)
{
    const size_t mesh_count = work->scene->mesh_count, count = work->bases[mesh_count];
    float reach = FLT_MIN;
    for (const xm_vec3 *p = work->points; p < work->points + count; p++)
        reach = fmaxf(fmaxf(reach, fabsf(p->x)), fmaxf(fabsf(p->y), fabsf(p->z)));
    uint32_t *leaders = find_near_points(work->points, count, 2.0 * FLT_EPSILON * reach);
    if (!leaders)
        return false;
    for (size_t m = 1; m < mesh_count; m++)
        for (size_t i = work->bases[m]; i < work->bases[m + 1]; i++)
            if (leaders[i] < work->bases[m])
                work->points[i] = work->points[leaders[i]];
    free(leaders);
    return true;
}

static bool simplify(simplifier *work, xm_report *report)
{
    const unsigned threads = work->options.threads;
    xm_scene *scene = work->scene;
    const numbered_objects before = count_numbered_objects(scene);
    const size_t meshes_before = count_meshes_with_faces(scene);
    bool ok = edit_meshes_quietly(scene, threads, prepare_mesh, work) && place_points(work);
    ok = ok && (scene->mesh_count < 2 || join_touching_meshes(work));
    ok = ok && simplify_surface(work->placed, scene->mesh_count, &work->options, &work->error);
    ok = ok && edit_meshes_quietly(scene, threads, finish_mesh, work);
    report_dropped_objects(scene, before, report);
    report_emptied_meshes(scene, meshes_before, report);
    if (!ok)
        return report_no_memory(report);
    return true;
}

static double count_triangles(const xm_scene *scene)
{
    size_t count = 0;
    for (size_t i = 0; i < scene->mesh_count; i++)
        count += scene->meshes[i].triangle_count;
    return (double)count;
}

static const char *shortfall_cause(const simplifier *work)
{
    if (work->options.cross_seams)
        return "each material keeps a triangle, and no face may turn over";
    for (size_t i = 0; i < work->scene->mesh_count; i++)
        if (has_own_hard_edges(&work->scene->meshes[i]))
            return "seams and borders hold the rest; with --normals smooth, hard edges would not, "
                   "and --cross-seams lets all seams move";
    return "seams and borders hold the rest; --cross-seams lets seams move";
}

/* A miss is far if half as many triangles again are left, or not half of the others have gone. */
static void report_shortfall(const simplifier *work, xm_simplify_result reached, xm_report *report)
{
    const double ratio = work->options.ratio;
    const bool far = reached.ratio > fmin(1.5 * ratio, (1 + ratio) / 2);
    report_send(
        report, far ? XM_WARNING : XM_NOTE, far ? "ratio-missed" : NULL, IN_FILE(work->scene->path),
        "simplifying reached a ratio of %.3g, not %.3g, with an error of %.2g%% of the size: %s",
        reached.ratio, ratio, 100 * reached.error, shortfall_cause(work));
}

bool xm_simplify(xm_scene *scene, const xm_simplify_options *options, xm_report *report)
{
    xm_simplify_options wanted = options ? *options : (xm_simplify_options){0};
    if (!(wanted.ratio >= 0 && wanted.ratio <= 1))
        return report_error(report, NOWHERE, "a ratio to simplify to must be from 0 to 1");
    if (wanted.ratio == 0)
        wanted.ratio = 0.5F;
    const size_t count = scene->mesh_count;
    simplifier work = {
        .scene = scene,
        .options = wanted,
        .set_aside = array_zeroed(count, sizeof *work.set_aside),
        .bases = array_zeroed(count + 1, sizeof *work.bases),
        .placed = array_new(count, sizeof *work.placed),
    };
    const double before = count_triangles(scene);
    bool ok = work.set_aside && work.bases && work.placed;
    if (!ok)
        report_no_memory(report);
    else if (wanted.ratio < 1 && !has_only_collapsed_triangles(scene, report))
        ok = simplify(&work, report);
    const double after = count_triangles(scene);
    xm_simplify_result reached = {.ratio = before > 0 ? after / before : 1, .error = work.error};
    if (ok && misses_target(after, wanted.ratio * before))
        report_shortfall(&work, reached, report);
    else if (ok && reached.error > LARGE_ERROR)
        report_note(report, IN_FILE(scene->path),
                    "simplifying to %.0f triangles moved the surface by %.0f%% of its size, which "
                    "will show",
                    after, 100 * reached.error);
    if (wanted.result)
        *wanted.result = reached;
    free(work.set_aside);
    free(work.bases);
    free(work.points);
    free(work.placed);
    return ok;
}
