/* xm_merge: one mesh in place of all. It is built aside, and the scene changes only at the end. */
#include "base/array.h"
#include "base/name_map.h"
#include "base/report.h"
#include "passes/merge_skin.h"
#include "passes/opaque.h"
#include "passes/streams.h"
#include "scene/equal.h"
#include "scene/matrix.h"
#include "scene/scene.h"

typedef struct merger {
    xm_scene *scene;
    xm_report *report;
    xm_matrix *world;
    frame_role *roles;
    uint32_t *subset_of; /* for each of the scene's materials, plus 1 */
    name_map stream_of;  /* by usage and usage index */
    xm_mesh merged;      /* whose counts grow as meshes are added */
    xm_frame frame;
} merger;

/* ---- What the merged mesh needs ------------------------------------------------------------- */

static uint32_t find_stream(const merger *work, const xm_stream *stream)
{
    const uint32_t key[2] = {stream->usage, stream->usage_index};
    return name_map_get_slice(&work->stream_of, (const char *)key, sizeof key);
}

static bool plan_stream(merger *work, const xm_mesh *mesh, const xm_stream *stream, size_t vertices)
{
    xm_mesh *merged = &work->merged;
    const uint32_t known = find_stream(work, stream), key[2] = {stream->usage, stream->usage_index};
    if (known != XM_NONE)
        return merged->streams[known].type == stream->type ||
               report_error(work->report, AT(work->scene->path, mesh->location),
                            "cannot merge mesh '%s': its vertex element of usage %u and index %u "
                            "has another type in an earlier mesh",
                            mesh->name ? mesh->name : "", key[0], key[1]);
    const uint32_t number = (uint32_t)merged->stream_count++;
    merged->streams[number] = *stream;
    merged->streams[number].words = array_zeroed(vertices, 4 * xm_stream_words(stream->type));
    return (merged->streams[number].words &&
            name_map_set_slice(&work->stream_of, (const char *)key, sizeof key, number)) ||
           report_no_memory(work->report);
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

static void *zeroed_if(bool wanted, size_t count, size_t size, bool *ok)
{
    void *block = wanted ? array_zeroed(count, size) : NULL;
    *ok = *ok && (block || !wanted);
    return block;
}

static bool allocate(merger *work)
{
    const xm_scene *scene = work->scene;
    size_t vertices = 0, triangles = 0, streams = 0, objects = 0;
    bool normals = false, uvs = false, colors = false, originals = false, groups = false, ok = true;
    for (const xm_mesh *mesh = scene->meshes; mesh < scene->meshes + scene->mesh_count; mesh++) {
        vertices += mesh->vertex_count;
        triangles += mesh->triangle_count;
        streams += mesh->stream_count;
        objects += mesh->objects.count;
        normals |= mesh->normals != NULL;
        uvs |= mesh->uvs != NULL;
        colors |= mesh->colors != NULL;
        originals |= mesh->originals != NULL;
        groups |= mesh->smoothing_groups != NULL;
    }
    if (vertices >= XM_NONE || triangles >= XM_NONE / 3)
        return report_error(work->report, IN_FILE(scene->path),
                            "cannot merge: the scene is too large for one mesh");
    if (normals && !xm_normals(work->scene, NULL, work->report))
        return false;
    vertices = 0; /* again, as missing normals may have needed more */
    for (size_t i = 0; i < scene->mesh_count; i++)
        vertices += scene->meshes[i].vertex_count;

    xm_mesh *merged = &work->merged;
    merged->positions = zeroed_if(true, vertices, sizeof *merged->positions, &ok);
    merged->normals = zeroed_if(normals, vertices, sizeof *merged->normals, &ok);
    merged->uvs = zeroed_if(uvs, vertices, sizeof *merged->uvs, &ok);
    merged->colors = zeroed_if(colors, vertices, sizeof *merged->colors, &ok);
    merged->originals = zeroed_if(originals, vertices, sizeof(uint32_t), &ok);
    merged->streams = zeroed_if(streams > 0, streams, sizeof *merged->streams, &ok);
    merged->indices = zeroed_if(true, triangles, 3 * sizeof(uint32_t), &ok);
    merged->subsets = zeroed_if(true, triangles, sizeof(uint32_t), &ok);
    merged->smoothing_groups = zeroed_if(groups, triangles, sizeof(uint32_t), &ok);
    merged->materials = zeroed_if(true, scene->material_count, sizeof(uint32_t), &ok);
    merged->objects.items = zeroed_if(objects > 0, objects, sizeof(xm_object), &ok);
    merged->normal_recipe = common_recipe(work);
    if (!ok)
        return report_no_memory(work->report);
    for (const xm_mesh *mesh = scene->meshes; mesh < scene->meshes + scene->mesh_count; mesh++)
        for (size_t i = 0; ok && i < mesh->stream_count; i++)
            ok = plan_stream(work, mesh, &mesh->streams[i], vertices);
    return ok;
}

/* ---- Adding a mesh -------------------------------------------------------------------------- */

/* `matrix` is NULL for the identity, under which every bit is kept. */
static xm_vec3 baked(const xm_matrix *matrix, xm_vec3 value, xm_usage usage)
{
    if (!matrix)
        return value;
    const vector v = vector_of(value);
    return vector_clamped(usage == XM_USAGE_POSITION ? matrix_point(matrix, v)
                          : usage == XM_USAGE_NORMAL ? matrix_normal(matrix, v)
                                                     : vector_unit(matrix_direction(matrix, v)));
}

static void add_streams(merger *work, const xm_mesh *mesh, const xm_matrix *matrix)
{
    for (size_t s = 0; s < mesh->stream_count; s++) {
        const xm_stream *from = &mesh->streams[s];
        const size_t words = xm_stream_words(from->type);
        xm_stream to = work->merged.streams[find_stream(work, from)];
        to.words += work->merged.vertex_count * words;
        memcpy(to.words, from->words, mesh->vertex_count * words * sizeof *to.words);
        if (!matrix || !stream_is_among(&to, SPATIAL_USAGES))
            continue;
        for (size_t i = 0; i < mesh->vertex_count; i++)
            stream_set(&to, i, baked(matrix, stream_get(from, i), to.usage));
        if (matrix_determinant(matrix) < 0)
            stream_flip_handedness(&to, mesh->vertex_count);
    }
}

static void add_vertices(merger *work, const xm_mesh *mesh, const xm_matrix *matrix)
{
    xm_mesh *merged = &work->merged;
    const size_t base = merged->vertex_count;
    for (size_t i = 0, to = base; i < mesh->vertex_count; i++, to++) {
        merged->positions[to] = baked(matrix, mesh->positions[i], XM_USAGE_POSITION);
        if (mesh->normals)
            merged->normals[to] = baked(matrix, mesh->normals[i], XM_USAGE_NORMAL);
        if (mesh->uvs)
            merged->uvs[to] = mesh->uvs[i];
        if (merged->colors)
            merged->colors[to] = mesh->colors ? mesh->colors[i] : (xm_color){1, 1, 1, 1};
        if (merged->originals)
            merged->originals[to] = (uint32_t)(mesh->originals ? base + mesh->originals[i] : to);
    }
    if (mesh->vertex_count > 0)
        add_streams(work, mesh, matrix);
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
    const xm_matrix *matrix = matrix_of_frame(work->world, mesh->frame);
    if (matrix_is_identity(matrix))
        matrix = NULL;
    else if (!check_streams_can_move(work->scene, mesh, SPATIAL_USAGES, work->report))
        return false;
    add_vertices(work, mesh, matrix);
    const bool ok = add_triangles(work, mesh);
    work->merged.vertex_count += mesh->vertex_count;
    work->merged.triangle_count += mesh->triangle_count;
    return ok;
}

/* ---- Frames --------------------------------------------------------------------------------- */

/* The merged mesh gets a new frame, after the others, and a name that none of them has. */
static bool make_frame(merger *work)
{
    const xm_scene *scene = work->scene;
    name_map taken = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < scene->frame_count; i++)
        ok = !scene->frames[i].name || name_map_set(&taken, scene->frames[i].name, 0);
    char *name = ok ? text_copy("merged") : NULL;
    for (size_t n = 2; name && name_map_get(&taken, name) != XM_NONE; n++) {
        free(name);
        name = text_format("merged_%zu", n);
    }
    name_map_free(&taken);
    work->frame = (xm_frame){.name = name, .parent = XM_NONE, .matrix = MATRIX_IDENTITY};
    work->merged.frame = (uint32_t)scene->frame_count;
    return (name && text_assign(&work->merged.name, name)) || report_no_memory(work->report);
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

bool xm_merge(xm_scene *scene, xm_report *report)
{
    if (scene->mesh_count == 0)
        return true;
    merger work = {
        .scene = scene,
        .report = report,
        .world = matrices_at_rest(scene),
        .roles = find_frame_roles(scene),
        .subset_of = array_zeroed(scene->material_count, sizeof *work.subset_of),
    };
    const bool ok =
        work.world && work.roles && work.subset_of ? merge(&work) : report_no_memory(report);
    free(work.world);
    free(work.roles);
    free(work.subset_of);
    name_map_free(&work.stream_of);
    mesh_clear(&work.merged);
    frame_clear(&work.frame);
    return ok;
}
