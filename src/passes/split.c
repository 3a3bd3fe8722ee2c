/* xm_split and xm_limit_bones: cutting meshes into pieces that a loader takes. */
#include "base/array.h"
#include "base/report.h"
#include "engines/limits.h"
#include "passes/bone_groups.h"
#include "passes/edit.h"
#include "passes/opaque.h"
#include "scene/influences.h"
#include "scene/scene.h"
#include "scene/unique_names.h"

#include <assert.h>
#include <string.h>

/* Besides its bones and opaque objects, a Mesh has up to 8 children. */
enum { MOST_BONES = WINE_CHILDREN - 8 };

/* What a mesh or a piece has. */
typedef struct load {
    size_t vertices, triangles, materials, bones, string_bytes;
} load;

/* The most that a piece may have. */
typedef struct limits {
    size_t elements; /* vertices, and triangles */
    size_t bones;
    bool for_wine; /* it must also fit the fixed arrays of Wine's D3DX */
} limits;

typedef LIST(xm_mesh) mesh_list;

static size_t texture_bytes(const xm_scene *scene, const xm_mesh *mesh, size_t subset)
{
    const char *texture = scene->materials[mesh->materials[subset]].texture;
    return texture ? strlen(texture) + 1 : 0;
}

static bool materials_fit(load has)
{
    return has.materials <= WINE_CHILDREN && has.string_bytes <= WINE_STRING_BYTES;
}

static bool fits(const xm_mesh *mesh, load has, limits most)
{
    if (has.vertices > most.elements || has.triangles > most.elements || has.bones > most.bones)
        return false;
    if (!most.for_wine)
        return true;
    return materials_fit(has) &&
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
    influences skin;
    uint32_t *vertex_marks, *subset_marks, *bone_marks; /* the last piece, from 1, that had each */
    LIST(size_t) starts; /* each piece's first triangle, then the end */
} cutter;

static bool is_new(uint32_t *mark, const cutter *cuts)
{
    const bool fresh = *mark != cuts->starts.count;
    *mark = (uint32_t)cuts->starts.count;
    return fresh;
}

static void add_triangle(load *piece, const cutter *cuts, size_t triangle)
{
    const xm_mesh *mesh = cuts->mesh;
    assert(triangle < mesh->triangle_count);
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
        for (size_t at = cuts->skin.starts[vertex]; at < cuts->skin.starts[vertex + 1]; at++)
            piece->bones += is_new(&cuts->bone_marks[cuts->skin.items[at].bone], cuts);
    }
}

/* Triangles keep their order, so that pieces keep what xm_optimize gained. */
static bool find_cuts(cutter *cuts, limits most)
{
    assert(most.elements >= 3 && cuts->starts.count == 0);
    const xm_mesh *mesh = cuts->mesh;
    cuts->vertex_marks = array_zeroed(mesh->vertex_count, sizeof(uint32_t));
    cuts->subset_marks = array_zeroed(mesh->material_count, sizeof(uint32_t));
    cuts->bone_marks = array_zeroed(mesh->bone_count, sizeof(uint32_t));
    bool ok = cuts->vertex_marks && cuts->subset_marks && cuts->bone_marks &&
              influences_fill(&cuts->skin, mesh) && LIST_PUSH(cuts->starts, 0);
    load piece = {0};
    for (size_t i = 0; ok && i < mesh->triangle_count; i++) {
        add_triangle(&piece, cuts, i);
        if (piece.triangles > 1 && !fits(mesh, piece, most)) {
            ok = LIST_PUSH(cuts->starts, i);
            piece = (load){0};
            add_triangle(&piece, cuts, i);
        }
    }
    free(cuts->vertex_marks);
    free(cuts->subset_marks);
    free(cuts->bone_marks);
    influences_free(&cuts->skin);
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
    if (start > 0)
        drop_unknown_objects(part);
    return true;
}

/* Adds the `count` pieces that make up `whole`. Taking each from the whole would cost the square
 * of their number, so they are taken from its halves, and so on. */
static bool add_pieces(mesh_list *pieces, const xm_mesh *whole, const size_t *starts, size_t count)
{
    assert(count > 0);
    const size_t bounds[3] = {0, (count + 1) / 2, count};
    for (size_t half = 0; half < 2 && bounds[half] < count; half++) {
        const size_t first = bounds[half], last = bounds[half + 1];
        xm_mesh part;
        bool ok = extract(&part, whole, starts[first] - starts[0], starts[last] - starts[0]);
        const bool is_piece = last - first == 1;
        if (ok)
            ok = is_piece ? LIST_PUSH(*pieces, part)
                          : add_pieces(pieces, &part, starts + first, last - first);
        if (!ok || !is_piece)
            mesh_clear(&part);
        if (!ok)
            return false;
    }
    return true;
}

/* The first keeps the name, by which a game may look for it. */
static bool name_pieces(xm_mesh *pieces, size_t count, unique_names *names)
{
    assert(count > 0);
    for (size_t i = 1; pieces->name && i < count; i++) {
        free(pieces[i].name);
        pieces[i].name = unique_names_make(names, pieces->name);
        if (!pieces[i].name)
            return false;
    }
    return true;
}

static bool cut_mesh(mesh_list *pieces, const xm_scene *scene, xm_mesh *mesh, limits most,
                     unique_names *names)
{
    assert(mesh->triangle_count > 0);
    drop_numbered_objects(mesh);
    if (most.for_wine && !materials_fit(load_of(scene, mesh)) && !mesh_sort_by_subset(mesh))
        return false;
    if (mesh->bone_count > most.bones && !mesh_group_by_bones(mesh, most.bones))
        return false;
    cutter cuts = {.scene = scene, .mesh = mesh};
    const size_t first = pieces->count;
    bool ok = find_cuts(&cuts, most);
    ok = ok && add_pieces(pieces, mesh, cuts.starts.items, cuts.starts.count - 1);
    ok = ok && name_pieces(pieces->items + first, pieces->count - first, names);
    free(cuts.starts.items);
    return ok;
}

/* Moves each mesh, or its pieces, into the list. After a failure the rest move uncut. */
static bool cut_meshes(mesh_list *result, xm_scene *scene, limits most)
{
    assert(result->capacity >= scene->mesh_count);
    unique_names names = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < scene->mesh_count; i++)
        if (scene->meshes[i].name)
            ok = unique_names_reserve(&names, scene->meshes[i].name);
    for (size_t i = 0; i < scene->mesh_count; i++) {
        xm_mesh *mesh = &scene->meshes[i];
        const size_t first = result->count;
        if (ok && mesh->triangle_count > 0 && !fits(mesh, load_of(scene, mesh), most)) {
            ok = cut_mesh(result, scene, mesh, most, &names) &&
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
    unique_names_free(&names);
    return ok;
}

static bool cut_scene(xm_scene *scene, limits most, xm_report *report)
{
    mesh_list result = {0};
    if (!LIST_RESERVE(result, scene->mesh_count))
        return report_no_memory(report);
    const numbered_objects before = count_numbered_objects(scene);
    const bool ok = cut_meshes(&result, scene, most);
    free(scene->meshes);
    scene->meshes = result.items;
    scene->mesh_count = result.count;
    report_dropped_objects(scene, before, report);
    if (!ok)
        return report_no_memory(report);
    return true;
}

bool xm_split(xm_scene *scene, const xm_split_options *options, xm_report *report)
{
    const size_t limit = options && options->limit ? options->limit : MAX_16_BIT_VERTICES;
    if (limit < 3)
        return report_error(report, NOWHERE, "a mesh must be allowed at least 3 vertices");
    return cut_scene(scene, (limits){.elements = limit, .bones = SIZE_MAX, .for_wine = true},
                     report);
}

bool xm_limit_bones(xm_scene *scene, uint32_t most, xm_report *report)
{
    if (most == 0)
        return report_error(report, NOWHERE, "a mesh must be allowed at least 1 bone");
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const xm_mesh *mesh = &scene->meshes[i];
        size_t widest = 0;
        if (mesh->bone_count > most && !mesh_widest_triangle(mesh, &widest))
            return report_no_memory(report);
        if (widest > most)
            return report_error(report, AT(scene->path, mesh->location),
                                "cannot cut a mesh into pieces of %lu bone%s, as one triangle has "
                                "%zu; allow more, or lower --max-weights",
                                (unsigned long)most, text_plural(most), widest);
    }
    return cut_scene(scene, (limits){.elements = SIZE_MAX, .bones = most}, report);
}
