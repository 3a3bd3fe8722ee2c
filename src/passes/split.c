/* xm_split: cutting large meshes into pieces that every loader takes. */
#include "base/array.h"
#include "base/report.h"
#include "passes/edit.h"
#include "passes/opaque.h"
#include "scene/buckets.h"
#include "scene/scene.h"

#include <string.h>

/* Wine's D3DX takes 200 children an object, and 10,000 bytes of strings. Besides its bones and
 * opaque objects, a Mesh has up to 8 children. */
enum { MOST_MATERIALS = 200, MOST_BONES = 200 - 8, MOST_STRING_BYTES = 10000 };

/* What a mesh or a piece has. */
typedef struct load {
    size_t vertices, triangles, materials, bones, string_bytes;
} load;

typedef LIST(xm_mesh) mesh_list;

static size_t texture_bytes(const xm_scene *scene, const xm_mesh *mesh, size_t subset)
{
    const char *texture = scene->materials[mesh->materials[subset]].texture;
    return texture ? strlen(texture) + 1 : 0;
}

static bool materials_fit(load has)
{
    return has.materials <= MOST_MATERIALS && has.string_bytes <= MOST_STRING_BYTES;
}

static bool fits(const xm_mesh *mesh, load has, size_t limit)
{
    return has.vertices <= limit && has.triangles <= limit && materials_fit(has) &&
           has.bones + MIN_OF(mesh->objects.count, MOST_BONES / 2) <= MOST_BONES;
}

static load load_of(const xm_scene *scene, const xm_mesh *mesh)
{
    load has = {mesh->vertex_count, mesh->triangle_count, mesh->material_count, mesh->bone_count,
                0};
    for (size_t i = 0; i < mesh->material_count; i++)
        has.string_bytes += texture_bytes(scene, mesh, i);
    return has;
}

/* ---- Where to cut --------------------------------------------------------------------------- */

typedef struct cutter {
    const xm_scene *scene;
    const xm_mesh *mesh;
    buckets bones;                                      /* of each vertex */
    uint32_t *vertex_marks, *subset_marks, *bone_marks; /* the last piece, from 1, that had each */
    LIST(size_t) starts; /* each piece's first triangle, then the end */
} cutter;

static bool list_bones(buckets *bones, const xm_mesh *mesh)
{
    size_t total = 0;
    for (size_t b = 0; b < mesh->bone_count; b++)
        total += mesh->bones[b].weight_count;
    uint32_t *vertices = array_new(total, 2 * sizeof *vertices);
    if (!vertices)
        return false;
    uint32_t *owners = vertices + total;
    for (size_t b = 0, at = 0; b < mesh->bone_count; b++) {
        for (size_t i = 0; i < mesh->bones[b].weight_count; i++) {
            vertices[at] = mesh->bones[b].vertices[i];
            owners[at++] = (uint32_t)b;
        }
    }
    const bool ok = buckets_fill(bones, vertices, total, NULL, mesh->vertex_count);
    for (size_t i = 0; ok && i < total; i++)
        bones->items[i] = owners[bones->items[i]];
    free(vertices);
    return ok;
}

static bool is_new(uint32_t *mark, const cutter *cuts)
{
    const bool fresh = *mark != cuts->starts.count;
    *mark = (uint32_t)cuts->starts.count;
    return fresh;
}

static void add_triangle(load *piece, const cutter *cuts, size_t triangle)
{
    const xm_mesh *mesh = cuts->mesh;
    piece->triangles++;
    if (is_new(&cuts->subset_marks[mesh->subsets[triangle]], cuts)) {
        piece->materials++;
        piece->string_bytes += texture_bytes(cuts->scene, mesh, mesh->subsets[triangle]);
    }
    for (size_t corner = 0; corner < 3; corner++) {
        const uint32_t vertex = mesh->indices[3 * triangle + corner];
        if (!is_new(&cuts->vertex_marks[vertex], cuts))
            continue;
        piece->vertices++;
        for (size_t at = cuts->bones.starts[vertex]; at < cuts->bones.starts[vertex + 1]; at++)
            piece->bones += is_new(&cuts->bone_marks[cuts->bones.items[at]], cuts);
    }
}

/* Triangles keep their order, so that pieces keep what xm_optimize gained. */
static bool find_cuts(cutter *cuts, size_t limit)
{
    const xm_mesh *mesh = cuts->mesh;
    cuts->vertex_marks = array_zeroed(mesh->vertex_count, sizeof(uint32_t));
    cuts->subset_marks = array_zeroed(mesh->material_count, sizeof(uint32_t));
    cuts->bone_marks = array_zeroed(mesh->bone_count, sizeof(uint32_t));
    bool ok = cuts->vertex_marks && cuts->subset_marks && cuts->bone_marks &&
              list_bones(&cuts->bones, mesh) && LIST_PUSH(cuts->starts, 0);
    load piece = {0};
    for (size_t i = 0; ok && i < mesh->triangle_count; i++) {
        add_triangle(&piece, cuts, i);
        if (piece.triangles > 1 && !fits(mesh, piece, limit)) {
            ok = LIST_PUSH(cuts->starts, i);
            piece = (load){0};
            add_triangle(&piece, cuts, i);
        }
    }
    free(cuts->vertex_marks);
    free(cuts->subset_marks);
    free(cuts->bone_marks);
    buckets_free(&cuts->bones);
    return ok && LIST_PUSH(cuts->starts, mesh->triangle_count);
}

/* ---- Cutting -------------------------------------------------------------------------------- */

static bool drop_unused_materials(xm_mesh *mesh)
{
    uint32_t *numbers = array_zeroed(mesh->material_count, sizeof *numbers);
    if (!numbers)
        return false;
    for (size_t i = 0; i < mesh->triangle_count; i++)
        numbers[mesh->subsets[i]] = 1;
    uint32_t count = 0;
    for (size_t i = 0; i < mesh->material_count; i++) {
        if (numbers[i]) {
            mesh->materials[count] = mesh->materials[i];
            numbers[i] = count++;
        }
    }
    mesh->material_count = count;
    for (size_t i = 0; i < mesh->triangle_count; i++)
        mesh->subsets[i] = numbers[mesh->subsets[i]];
    free(numbers);
    return true;
}

static void drop_unused_bones(xm_mesh *mesh)
{
    size_t kept = 0;
    for (size_t i = 0; i < mesh->bone_count; i++) {
        const xm_bone bone = mesh->bones[i];
        if (bone.weight_count > 0) {
            mesh->bones[kept++] = bone;
            continue;
        }
        free(bone.name);
        free(bone.vertices);
        free(bone.weights);
    }
    mesh->bone_count = kept;
}

static bool extract(xm_mesh *part, const xm_mesh *whole, size_t start, size_t end)
{
    xm_mesh view = *whole;
    view.indices += 3 * start;
    view.subsets += start;
    view.smoothing_groups = whole->smoothing_groups ? whole->smoothing_groups + start : NULL;
    view.triangle_count = end - start;
    if (!mesh_copy(part, &view) || !mesh_compact(part, NULL) || !drop_unused_materials(part))
        return false;
    drop_unused_bones(part);
    return true;
}

/* Adds the `count` pieces that make up `whole`. Taking each from the whole would cost the square
 * of their number, so they are taken from its halves, and so on. */
static bool add_pieces(mesh_list *pieces, const xm_mesh *whole, const size_t *starts, size_t count)
{
    const size_t bounds[3] = {0, (count + 1) / 2, count};
    bool ok = true;
    for (size_t half = 0; ok && half < 2 && bounds[half] < count; half++) {
        const size_t first = bounds[half], last = bounds[half + 1];
        xm_mesh part;
        ok = extract(&part, whole, starts[first] - starts[0], starts[last] - starts[0]);
        if (ok && last - first > 1)
            ok = add_pieces(pieces, &part, starts + first, last - first);
        else if (ok && (ok = LIST_PUSH(*pieces, part)))
            continue;
        mesh_clear(&part);
    }
    return ok;
}

/* The first keeps the name, by which a game may look for it. */
static bool name_pieces(xm_mesh *pieces, size_t count)
{
    for (size_t i = 1; pieces->name && i < count; i++) {
        free(pieces[i].name);
        pieces[i].name = text_format("%s_%zu", pieces->name, i + 1);
        if (!pieces[i].name)
            return false;
    }
    return true;
}

static bool cut_mesh(mesh_list *pieces, const xm_scene *scene, xm_mesh *mesh, size_t limit)
{
    drop_numbered_objects(mesh);
    cutter cuts = {.scene = scene, .mesh = mesh};
    const size_t first = pieces->count;
    const bool ok = (materials_fit(load_of(scene, mesh)) || mesh_sort_by_subset(mesh)) &&
                    find_cuts(&cuts, limit) &&
                    add_pieces(pieces, mesh, cuts.starts.items, cuts.starts.count - 1) &&
                    name_pieces(pieces->items + first, pieces->count - first);
    free(cuts.starts.items);
    return ok;
}

/* Moves each mesh, or its pieces, into the list. After a failure the rest move uncut. */
static bool cut_meshes(mesh_list *result, xm_scene *scene, size_t limit)
{
    bool ok = true;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        xm_mesh *mesh = &scene->meshes[i];
        const size_t first = result->count;
        if (ok && mesh->triangle_count > 0 && !fits(mesh, load_of(scene, mesh), limit)) {
            ok = cut_mesh(result, scene, mesh, limit) &&
                 LIST_RESERVE(*result, scene->mesh_count - i);
            if (ok) {
                mesh_clear(mesh);
                continue;
            }
            while (result->count > first)
                mesh_clear(&result->items[--result->count]);
        }
        result->items[result->count++] = *mesh;
    }
    return ok;
}

bool xm_split(xm_scene *scene, const xm_split_options *options, xm_report *report)
{
    const size_t limit = options && options->limit ? options->limit : UINT16_MAX;
    if (limit < 3)
        return report_error(report, NOWHERE, "a mesh must be allowed at least 3 vertices");
    mesh_list result = {0};
    if (!LIST_RESERVE(result, scene->mesh_count))
        return report_no_memory(report);
    const numbered_objects before = count_numbered_objects(scene);
    const bool ok = cut_meshes(&result, scene, limit);
    free(scene->meshes);
    scene->meshes = result.items;
    scene->mesh_count = result.count;
    report_dropped_objects(scene, before, report);
    return ok || report_no_memory(report);
}
