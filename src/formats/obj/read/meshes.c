#include "formats/obj/read/meshes.h"

#include "base/parallel.h"
#include "formats/obj/read/vertices.h"
#include "scene/matrix.h"
#include "scene/normals.h"
#include "scene/triangulate.h"

#include <string.h>

typedef struct workspace {
    obj_vertex_table table;
    uint32_t *subsets; /* by the scene's material: 1 + its place in this mesh, or 0 */
} workspace;

typedef struct builder {
    obj_model *model;
    xm_scene *scene;
    const xm_load_options *options;
    obj_run *runs; /* sorted by part */
    obj_part *parts;
    workspace *workspaces;
} builder;

/* The runs of a large mesh are triangulated in slices, on all cores. */
enum { SLICES = 32, CORNERS_WORTH_A_THREAD = 100000 };

typedef struct cutter {
    const obj_part *part;
    const uint32_t *corners, *subsets;
    xm_mesh *mesh;
    bool as_is;
    size_t first_triangles[SLICES];
} cutter;

static size_t triangles_in(const obj_run *run)
{
    return (size_t)run->face_count * (run->face_size - 2);
}

static const obj_run *slice_start(const obj_part *part, size_t slice)
{
    return part->runs + (part->run_count * slice + SLICES - 1) / SLICES;
}

/* `out` may be `corners`. */
static void copy_triangles(uint32_t *out, const uint32_t *corners, size_t count, bool as_is)
{
    if (out != corners)
        memcpy(out, corners, 3 * count * sizeof *out);
    if (as_is)
        return;
    for (const uint32_t *end = out + 3 * count; out < end; out += 3) {
        const uint32_t first = out[0];
        out[0] = out[2];
        out[2] = first;
    }
}

/* A flat face is a smoothing group by itself, numbered apart from the file's own. */
static void fill_smoothing(uint32_t *groups, const obj_run *run, size_t first_triangle)
{
    const uint32_t flat = 1U << 31, per_face = run->face_size - 2;
    for (size_t face = 0, at = first_triangle; face < run->face_count; face++) {
        const uint32_t group = run->smoothing ? run->smoothing % (flat - 1) : flat | (uint32_t)at;
        for (uint32_t i = 0; i < per_face; i++)
            groups[at++] = group;
    }
}

static bool cut_run(const cutter *job, const obj_run *run, size_t first_triangle)
{
    xm_mesh *mesh = job->mesh;
    const size_t count = triangles_in(run), size = run->face_size;
    const uint32_t *corners = job->corners + run->first_corner;
    uint32_t *indices = mesh->indices + 3 * first_triangle, *out = indices;
    for (size_t face = 0; size > 3 && face < run->face_count; face++, corners += size) {
        if (!triangulate(mesh->positions, corners, size, out))
            return false;
        for (const uint32_t *end = out + 3 * (size - 2); out < end; out++)
            *out = corners[*out];
    }
    copy_triangles(indices, size > 3 ? indices : corners, count, job->as_is);
    const uint32_t subset = job->subsets[run->material] - 1;
    for (size_t i = 0; i < count; i++)
        mesh->subsets[first_triangle + i] = subset;
    if (mesh->smoothing_groups)
        fill_smoothing(mesh->smoothing_groups, run, first_triangle);
    return true;
}

static bool cut_slice(void *context, size_t slice, unsigned worker)
{
    (void)worker;
    const cutter *job = context;
    size_t triangle = job->first_triangles[slice];
    const obj_run *end = slice_start(job->part, slice + 1);
    for (const obj_run *run = slice_start(job->part, slice); run < end; run++) {
        if (!cut_run(job, run, triangle))
            return false;
        triangle += triangles_in(run);
    }
    return true;
}

static bool list_materials(const obj_part *part, uint32_t *subsets, xm_mesh *mesh)
{
    LIST(uint32_t) materials = {0};
    bool ok = true;
    for (const obj_run *run = part->runs; ok && run < part->runs + part->run_count; run++) {
        if (!subsets[run->material]) {
            ok = LIST_PUSH(materials, run->material);
            subsets[run->material] = (uint32_t)materials.count;
        }
    }
    mesh->materials = materials.items;
    mesh->material_count = materials.count;
    return ok;
}

/* Several meshes share the cores among themselves. */
static unsigned threads_within(const builder *all, const obj_part *part)
{
    const bool spread = all->scene->mesh_count == 1 && part->corner_count > CORNERS_WORTH_A_THREAD;
    return spread ? all->options->threads : 1;
}

static bool make_triangles(const builder *all, const obj_part *part, uint32_t *subsets,
                           xm_mesh *mesh, bool with_smoothing)
{
    obj_indices *corners = &all->model->values.corners[OBJ_POSITIONS];
    cutter job = {part, corners->items, subsets, mesh, all->options->as_is, {0}};
    for (size_t slice = 0; slice < SLICES; slice++) {
        job.first_triangles[slice] = mesh->triangle_count;
        for (const obj_run *run = slice_start(part, slice); run < slice_start(part, slice + 1);
             run++)
            mesh->triangle_count += triangles_in(run);
    }
    const size_t count = mesh->triangle_count;
    if (part->whole && part->corner_count == 3 * count) {
        mesh->indices = corners->items;
        corners->items = NULL;
    } else {
        mesh->indices = array_new(count, 3 * sizeof *mesh->indices);
    }
    mesh->subsets = array_new(count, sizeof *mesh->subsets);
    if (with_smoothing && !(mesh->smoothing_groups = array_new(count, sizeof(uint32_t))))
        return false;
    const bool ok = mesh->indices && mesh->subsets && list_materials(part, subsets, mesh) &&
                    parallel_for(threads_within(all, part), SLICES, cut_slice, &job);
    for (size_t i = 0; i < mesh->material_count; i++)
        subsets[mesh->materials[i]] = 0;
    return ok;
}

static bool complete_normals(xm_mesh *mesh, const uint32_t *points, unsigned threads)
{
    const bool all_generated = !mesh->normals;
    mesh->normal_recipe = (xm_normal_recipe){.generated = all_generated, .crease = 180};
    if (!mesh_generate_normals_in_parallel(mesh, points, threads))
        return false;
    if (!all_generated) {
        free(mesh->smoothing_groups);
        mesh->smoothing_groups = NULL;
    }
    return true;
}

static bool make_mesh(void *context, size_t number, unsigned worker)
{
    const builder *all = context;
    workspace *own = &all->workspaces[worker];
    const obj_part *part = &all->parts[number];
    xm_mesh *mesh = &all->scene->meshes[number];
    if (!own->subsets)
        own->subsets = array_zeroed(all->scene->material_count, sizeof *own->subsets);
    uint32_t *points = NULL;
    const bool ok = own->subsets &&
                    obj_share_vertices(all->model, part, &own->table, mesh, &points) &&
                    make_triangles(all, part, own->subsets, mesh, points != NULL) &&
                    (!points || complete_normals(mesh, points, threads_within(all, part)));
    free(points);
    return ok;
}

static bool add_part(builder *all, obj_part part, const obj_name *name)
{
    xm_scene *scene = all->scene;
    for (size_t i = 0; i < part.run_count; i++)
        part.corner_count += obj_run_end(&part.runs[i]) - part.runs[i].first_corner;
    part.whole = part.corner_count == all->model->values.corners[OBJ_POSITIONS].count;
    const size_t number = scene->mesh_count++;
    scene->frame_count++;
    all->parts[number] = part;
    const xm_location location = {.line = name->line, .column = name->line > 0};
    scene->frames[number] =
        (xm_frame){.parent = XM_NONE, .matrix = MATRIX_IDENTITY, .location = location};
    scene->meshes[number] = (xm_mesh){.frame = (uint32_t)number, .location = location};
    const char *text = name->text ? name->text : "default";
    /* An object's group is written again only if it is the name of the mesh. */
    const char *group = all->model->groups.items[part.runs->group].text;
    return text_assign(&scene->frames[number].name, text) &&
           text_assign(&scene->meshes[number].name, all->options->lossless && group ? group : text);
}

/* A counting sort of the runs. A name without faces makes no part. */
static bool find_parts(builder *all, bool by_object)
{
    const obj_model *model = all->model;
    const obj_name_list *names = by_object ? &model->objects : &model->groups;
    const obj_run *runs = model->runs.items;
    size_t *ends = array_zeroed(names->count + 1, sizeof *ends);
    all->runs = array_new(model->runs.count, sizeof *all->runs);
    all->parts = array_new(names->count, sizeof *all->parts);
    all->scene->frames = array_new(names->count, sizeof *all->scene->frames);
    all->scene->meshes = array_new(names->count, sizeof *all->scene->meshes);
    bool ok = ends && all->runs && all->parts && all->scene->frames && all->scene->meshes;
    for (size_t i = 0; ok && i < model->runs.count; i++)
        ends[(by_object ? runs[i].object : runs[i].group) + 1]++;
    for (size_t i = 0; ok && i < names->count; i++)
        ends[i + 1] += ends[i];
    for (size_t i = 0; ok && i < model->runs.count; i++)
        all->runs[ends[by_object ? runs[i].object : runs[i].group]++] = runs[i];
    for (size_t i = 0, start = 0; ok && i < names->count; start = ends[i++])
        if (ends[i] > start)
            ok = add_part(all, (obj_part){.runs = all->runs + start, .run_count = ends[i] - start},
                          &names->items[i]);
    free(ends);
    return ok;
}

static void report_merged_groups(const obj_model *model, const char *file, xm_report *report)
{
    const obj_run *runs = model->runs.items;
    for (size_t i = 1; i < model->runs.count; i++) {
        if (runs[i].object == runs[i - 1].object && runs[i].group != runs[i - 1].group) {
            const size_t line = model->groups.items[MAX_OF(runs[i].group, runs[i - 1].group)].line;
            report_loss(report, XM_NOTE, NULL, AT(file, ((xm_location){.line = line, .column = 1})),
                        "each object ('o') is one mesh, so the groups inside it are joined");
            return;
        }
    }
}

bool obj_make_meshes(obj_model *model, xm_scene *scene, const char *file,
                     const xm_load_options *options, xm_report *report)
{
    const bool by_object = model->runs.items[model->runs.count - 1].object != 0;
    if (by_object)
        report_merged_groups(model, file, report);
    builder all = {.model = model, .scene = scene, .options = options};
    bool ok = find_parts(&all, by_object);
    const bool large = model->values.corners[OBJ_POSITIONS].count > CORNERS_WORTH_A_THREAD;
    const unsigned workers = parallel_workers(large ? options->threads : 1, scene->mesh_count);
    all.workspaces = array_zeroed(workers, sizeof *all.workspaces);
    ok = ok && all.workspaces && parallel_for(workers, scene->mesh_count, make_mesh, &all);
    for (unsigned i = 0; all.workspaces && i < workers; i++) {
        obj_vertex_table_free(&all.workspaces[i].table);
        free(all.workspaces[i].subsets);
    }
    free(all.workspaces);
    free(all.parts);
    free(all.runs);
    return ok || report_no_memory(report);
}
