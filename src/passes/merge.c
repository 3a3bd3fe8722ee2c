/* xm_merge: one mesh in place of all. It is built aside, and the scene changes only at the end. */
#include "base/array.h"
#include "base/name_map.h"
#include "base/report.h"
#include "passes/merge_skin.h"
#include "passes/motion.h"
#include "passes/opaque.h"
#include "passes/streams.h"
#include "scene/equal.h"
#include "scene/matrix.h"
#include "scene/remap.h"
#include "scene/scene.h"
#include "scene/unique_names.h"

#include <assert.h>

/* The highest vertex index that Direct3D 9 hardware takes. */
enum { MOST_FROM_INSTANCES = 0xFFFFFF };

typedef struct merger {
    xm_scene *scene;
    xm_report *report;
    xm_matrix *world;
    frame_role *roles;
    uint32_t *subset_of;      /* for each of the scene's materials, plus 1 */
    name_map stream_of;       /* by usage and usage index */
    uint32_t *stream_numbers; /* in the merged mesh, of each stream of each mesh in turn */
    size_t streams_planned, streams_added;
    xm_mesh merged; /* whose counts grow as meshes are added */
    xm_frame frame;
} merger;

/* ---- What the merged mesh needs ------------------------------------------------------------- */

static bool plan_stream(merger *work, const xm_mesh *mesh, const xm_stream *stream)
{
    xm_mesh *merged = &work->merged;
    assert(merged->streams);
    const uint32_t key[2] = {stream->usage, stream->usage_index};
    uint32_t number = name_map_get_slice(&work->stream_of, (const char *)key, sizeof key);
    if (number == XM_NONE) {
        number = (uint32_t)merged->stream_count++;
        merged->streams[number] = *stream;
        merged->streams[number].words = NULL;
        if (!name_map_set_slice(&work->stream_of, (const char *)key, sizeof key, number))
            return report_no_memory(work->report);
    }
    if (merged->streams[number].type != stream->type)
        return report_error(work->report, AT(work->scene->path, mesh->location),
                            "cannot merge mesh '%s': its vertex element of usage %u and index %u "
                            "has another type in an earlier mesh",
                            mesh->name ? mesh->name : "", key[0], key[1]);
    work->stream_numbers[work->streams_planned++] = number;
    return true;
}

/* Generated normals can be made again only if all were made alike. */
static xm_normal_recipe common_recipe(const merger *work)
{
    xm_normal_recipe common = {0};
    for (size_t i = 0, seen = 0; i < work->scene->mesh_count; i++) {
        const xm_mesh *mesh = &work->scene->meshes[i];
        xm_normal_recipe recipe = mesh->normal_recipe;
        recipe.reversed ^= matrix_determinant(matrix_of_frame(work->world, mesh->frame)) < 0;
        if (mesh->triangle_count == 0)
            continue;
        if (seen++ == 0)
            common = recipe;
        if (recipe.generated != common.generated || recipe.reversed != common.reversed ||
            recipe.crease != common.crease)
            return (xm_normal_recipe){0};
    }
    return common;
}

static bool allocate(merger *work)
{
    const xm_scene *scene = work->scene;
    size_t vertices = 0, triangles = 0, streams = 0, objects = 0;
    bool normals = false, groups = false;
    for (const xm_mesh *mesh = scene->meshes; mesh < scene->meshes + scene->mesh_count; mesh++) {
        vertices += mesh->vertex_count;
        triangles += mesh->triangle_count;
        streams += mesh->stream_count;
        objects += mesh->objects.count;
        normals |= mesh->normals != NULL;
        groups |= mesh->smoothing_groups != NULL;
    }
    if (vertices >= XM_NONE || triangles >= XM_NONE / 3)
        return report_error(work->report, IN_FILE(scene->path),
                            "cannot merge: the scene is too large for one mesh");
    if (normals && !xm_normals(work->scene, NULL, work->report))
        return false;

    xm_mesh *merged = &work->merged;
    merged->streams = streams ? array_zeroed(streams, sizeof *merged->streams) : NULL;
    merged->indices = array_zeroed(triangles, 3 * sizeof(uint32_t));
    merged->subsets = array_zeroed(triangles, sizeof(uint32_t));
    merged->smoothing_groups = groups ? array_zeroed(triangles, sizeof(uint32_t)) : NULL;
    merged->materials = array_zeroed(scene->material_count, sizeof(uint32_t));
    merged->objects.items = objects ? array_zeroed(objects, sizeof(xm_object)) : NULL;
    work->stream_numbers = array_new(streams, sizeof *work->stream_numbers);
    merged->normal_recipe = common_recipe(work);
    if (!merged->indices || !merged->subsets || !merged->materials ||
        (streams && !merged->streams) || (groups && !merged->smoothing_groups) ||
        (objects && !merged->objects.items) || !work->stream_numbers)
        return report_no_memory(work->report);
    for (const xm_mesh *mesh = scene->meshes; mesh < scene->meshes + scene->mesh_count; mesh++)
        for (size_t i = 0; i < mesh->stream_count; i++)
            if (!plan_stream(work, mesh, &mesh->streams[i]))
                return false;
    if (!mesh_reserve_vertices(merged, scene->meshes, scene->mesh_count))
        return report_no_memory(work->report);
    return true;
}

/* ---- Adding a mesh -------------------------------------------------------------------------- */

static void bake_vertices(xm_mesh *mesh, const xm_matrix *matrix)
{
    for (size_t i = 0; i < mesh->vertex_count; i++)
        mesh_move_vertex(mesh, i, matrix);
    if (matrix_determinant(matrix) < 0)
        mesh_flip_handedness(mesh);
}

/* Under the identity every bit is kept. Otherwise a copy is baked, so that a later failure leaves
 * the scene as it was. */
static bool add_vertices(merger *work, const xm_mesh *mesh)
{
    assert(work->streams_added + mesh->stream_count <= work->streams_planned);
    const uint32_t *stream_numbers = work->stream_numbers + work->streams_added;
    work->streams_added += mesh->stream_count;
    const xm_matrix *matrix = matrix_of_frame(work->world, mesh->frame);
    if (matrix_is_identity(matrix)) {
        mesh_append_vertices(&work->merged, mesh, stream_numbers);
        return true;
    }
    if (!check_streams_can_move(work->scene, mesh, SPATIAL_USAGES, work->report))
        return false;
    xm_mesh vertices_only = *mesh, copy;
    vertices_only.triangle_count = vertices_only.bone_count = vertices_only.objects.count = 0;
    if (!mesh_copy(&copy, &vertices_only))
        return report_no_memory(work->report);
    bake_vertices(&copy, matrix);
    mesh_append_vertices(&work->merged, &copy, stream_numbers);
    mesh_clear(&copy);
    return true;
}

/* Smoothing groups are renumbered by their first triangles, so that no two meshes share one. */
static bool add_triangles(merger *work, const xm_mesh *mesh)
{
    xm_mesh *merged = &work->merged;
    const size_t base = merged->triangle_count;
    for (size_t i = 0; i < mesh->material_count; i++) {
        if (!work->subset_of[mesh->materials[i]]) {
            merged->materials[merged->material_count++] = mesh->materials[i];
            work->subset_of[mesh->materials[i]] = (uint32_t)merged->material_count;
        }
    }
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        merged->indices[3 * base + i] = (uint32_t)merged->vertex_count + mesh->indices[i];
    for (size_t i = 0; i < mesh->triangle_count; i++)
        merged->subsets[base + i] = work->subset_of[mesh->materials[mesh->subsets[i]]] - 1;
    if (!merged->smoothing_groups)
        return true;
    uint32_t *firsts =
        find_equal_rows(&(table_column){mesh->smoothing_groups, 1, false}, 1, mesh->triangle_count);
    if (!firsts)
        return report_no_memory(work->report);
    for (size_t i = 0; i < mesh->triangle_count; i++)
        merged->smoothing_groups[base + i] = (uint32_t)base + firsts[i];
    free(firsts);
    return true;
}

static bool add_mesh(merger *work, const xm_mesh *mesh)
{
    /* The triangles go first, as their indices count from the vertices that are there already. */
    if (!add_triangles(work, mesh))
        return false;
    work->merged.triangle_count += mesh->triangle_count;
    return add_vertices(work, mesh);
}

/* ---- Frames --------------------------------------------------------------------------------- */

/* The merged mesh gets a new frame, after the others, and a name that none of them has. */
static bool make_frame(merger *work)
{
    const xm_scene *scene = work->scene;
    unique_names names = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < scene->frame_count; i++)
        if (scene->frames[i].name)
            ok = unique_names_reserve(&names, scene->frames[i].name);
    char *name = ok ? unique_names_make(&names, "merged") : NULL;
    unique_names_free(&names);
    work->frame = (xm_frame){.name = name, .parent = XM_NONE, .matrix = MATRIX_IDENTITY};
    work->merged.frame = (uint32_t)scene->frame_count;
    if (!name || !text_assign(&work->merged.name, name))
        return report_no_memory(work->report);
    return true;
}

static void renumber(uint32_t *frame, const uint32_t *numbers)
{
    if (*frame != XM_NONE)
        *frame = numbers[*frame];
}

/* Drops the frames that did nothing but hold meshes. `numbers` starts as zeros. */
static void prune_frames(xm_scene *scene, const frame_role *roles, uint32_t *numbers)
{
    xm_mesh *merged = scene->meshes;
    for (size_t i = scene->frame_count; i-- > 0;) {
        const xm_frame *frame = &scene->frames[i];
        numbers[i] |= i == merged->frame || roles[i].mover != XM_NONE || !roles[i].holds ||
                      frame->objects.count > 0;
        if (numbers[i] && frame->parent != XM_NONE)
            numbers[frame->parent] = 1;
    }
    uint32_t count = 0;
    for (size_t i = 0; i < scene->frame_count; i++) {
        if (!numbers[i]) {
            frame_clear(&scene->frames[i]);
            continue;
        }
        renumber(&scene->frames[i].parent, numbers);
        scene->frames[count] = scene->frames[i];
        numbers[i] = count++;
    }
    scene->frame_count = count;
    renumber(&merged->frame, numbers);
    for (size_t i = 0; i < merged->bone_count; i++)
        renumber(&merged->bones[i].frame, numbers);
    for (size_t a = 0; a < scene->animation_count; a++)
        for (size_t t = 0; t < scene->animations[a].track_count; t++)
            renumber(&scene->animations[a].tracks[t].frame, numbers);
}

static bool replace_meshes(merger *work)
{
    xm_scene *scene = work->scene;
    xm_frame *frames = realloc(scene->frames, (scene->frame_count + 1) * sizeof *frames);
    if (frames)
        scene->frames = frames;
    uint32_t *numbers = frames ? array_zeroed(scene->frame_count + 1, sizeof *numbers) : NULL;
    if (!numbers)
        return report_no_memory(work->report);
    const numbered_objects before = count_numbered_objects(scene);
    xm_objects *objects = &work->merged.objects;
    work->merged.location = scene->meshes->location;
    for (xm_mesh *mesh = scene->meshes; mesh < scene->meshes + scene->mesh_count; mesh++) {
        if (scene->mesh_count > 1)
            drop_numbered_objects(mesh);
        for (size_t i = 0; i < mesh->objects.count; i++)
            objects->items[objects->count++] = mesh->objects.items[i];
        mesh->objects.count = 0;
        mesh_clear(mesh);
    }
    scene->meshes[0] = work->merged;
    scene->mesh_count = 1;
    scene->frames[scene->frame_count++] = work->frame;
    work->merged = (xm_mesh){0};
    work->frame = (xm_frame){0};
    prune_frames(scene, work->roles, numbers);
    free(numbers);
    report_dropped_objects(scene, before, work->report);
    return true;
}

static bool merge(merger *work)
{
    const xm_scene *scene = work->scene;
    const uint32_t frame = scene->meshes->frame;
    if (scene->mesh_count == 1 && (frame == XM_NONE || work->roles[frame].mover != XM_NONE ||
                                   matrix_is_identity(&work->world[frame])))
        return true;
    bool ok = check_objects_can_move(scene, work->report) && make_frame(work) && allocate(work);
    for (size_t i = 0; ok && i < scene->mesh_count; i++)
        ok = add_mesh(work, &scene->meshes[i]);
    return ok && merge_skins(&work->merged, scene, work->world, work->roles, work->report) &&
           replace_meshes(work);
}

/* A small file can refer to one mesh so often that the merged one would fill the memory. */
static bool check_instances(const xm_scene *scene, xm_report *report)
{
    size_t vertices = 0, triangles = 0;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        if (scene->meshes[i].instance) {
            vertices += scene->meshes[i].vertex_count;
            triangles += scene->meshes[i].triangle_count;
        }
    }
    if (vertices <= MOST_FROM_INSTANCES && triangles <= MOST_FROM_INSTANCES)
        return true;
    return report_error(report, IN_FILE(scene->path),
                        "cannot merge: instances would add %zu vertices and %zu triangles, and the "
                        "limit is %d of each; without --merge a mesh is stored once",
                        vertices, triangles, MOST_FROM_INSTANCES);
}

bool xm_merge(xm_scene *scene, xm_report *report)
{
    if (scene->mesh_count == 0)
        return true;
    if (!check_instances(scene, report))
        return false;
    merger work = {
        .scene = scene,
        .report = report,
        .world = matrices_at_rest(scene),
        .roles = find_frame_roles(scene),
        .subset_of = array_zeroed(scene->material_count, sizeof *work.subset_of),
    };
    bool ok = work.world && work.roles && work.subset_of;
    if (ok)
        ok = merge(&work);
    else
        report_no_memory(report);
    free(work.world);
    free(work.roles);
    free(work.subset_of);
    free(work.stream_numbers);
    name_map_free(&work.stream_of);
    mesh_clear(&work.merged);
    frame_clear(&work.frame);
    return ok;
}
