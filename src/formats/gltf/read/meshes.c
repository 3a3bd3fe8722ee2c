/* From primitives to the triangles of a mesh, with a subset for each material. */
#include "base/name_map.h"
#include "formats/gltf/read/mesh_draft.h"
#include "formats/import/import.h"
#include "scene/normals.h"
#include "scene/scene.h"

#include <string.h>

typedef enum primitive_mode { TRIANGLES = 4, TRIANGLE_STRIP, TRIANGLE_FAN } primitive_mode;

/* About what a vertex and a triangle take in a scene. */
enum { VERTEX_BYTES = 64, TRIANGLE_BYTES = 16 };

/* The triangles of one primitive. */
typedef struct batch {
    size_t block;
    primitive_mode mode;
    gltf_accessor indices; /* of width 0 if the vertices are simply in order */
    size_t corner_count;
    size_t first_triangle, triangle_count;
    uint32_t subset;
} batch;

typedef struct builder {
    gltf_reader *reader;
    gltf_mesh_draft draft;
    LIST(batch) batches;
    name_map blocks_by_position, subsets_by_material;
} builder;

static bool same_member(const gltf_part *a, const gltf_part *b, const char *key)
{
    const json_t *left = gltf_member(a, key).json, *right = gltf_member(b, key).json;
    return left == right || json_equal(left, right);
}

/* Texture transforms and tints are baked into the vertices, so they must agree as well. */
static bool can_share(const builder *work, const gltf_block *a, const gltf_block *b)
{
    bool same_tint = a->look->is_opaque == b->look->is_opaque;
    for (size_t i = 0; i < 4; i++)
        same_tint = same_tint && a->look->tint[i] == b->look->tint[i];
    return same_member(&a->primitive, &b->primitive, "attributes") &&
           same_member(&a->primitive, &b->primitive, "targets") &&
           gltf_mappings_equal(&a->look->mapping, &b->look->mapping) &&
           (same_tint || !work->draft.has_colors);
}

static bool choose_block(builder *work, const gltf_block *wanted, size_t position, size_t *chosen)
{
    const char *key = (const char *)&position;
    *chosen = name_map_get_slice(&work->blocks_by_position, key, sizeof position);
    if (*chosen != XM_NONE && can_share(work, &work->draft.blocks.items[*chosen], wanted))
        return true;
    *chosen = work->draft.blocks.count;
    return LIST_PUSH(work->draft.blocks, *wanted) &&
           name_map_set_slice(&work->blocks_by_position, key, sizeof position, (uint32_t)*chosen);
}

static bool choose_subset(builder *work, uint32_t material, uint32_t *subset)
{
    xm_mesh *mesh = work->draft.mesh;
    const char *key = (const char *)&material;
    *subset = name_map_get_slice(&work->subsets_by_material, key, sizeof material);
    if (*subset != XM_NONE)
        return true;
    *subset = (uint32_t)mesh->material_count++;
    mesh->materials[*subset] = material;
    return name_map_set_slice(&work->subsets_by_material, key, sizeof material, *subset);
}

static bool refuse_draco(gltf_document *file, const gltf_part *primitive,
                         const gltf_accessor *positions)
{
    static const char draco[] = "KHR_draco_mesh_compression";
    if (positions->data.view || !gltf_extension(primitive, draco).json)
        return true;
    return gltf_refuse_extension(file, primitive, draco);
}

static bool plan_primitive(builder *work, const gltf_part *primitive)
{
    gltf_reader *reader = work->reader;
    gltf_document *file = reader->file;
    const gltf_part attributes = gltf_object(file, primitive, "attributes");
    const size_t mode = gltf_size(file, primitive, "mode", TRIANGLES);
    if (mode > TRIANGLE_FAN)
        return gltf_fail(file, primitive, "there is no mode %zu", mode);
    if (mode < TRIANGLES || !gltf_has(&attributes, "POSITION")) {
        reader->losses[GLTF_LOST_LINES] += work->draft.is_first_use;
        return !file->failed;
    }
    gltf_accessor positions;
    batch faces = {.mode = (primitive_mode)mode,
                   .first_triangle = work->draft.mesh->triangle_count};
    if (!gltf_open_accessor(reader, &attributes, "POSITION", 3, 3, &positions) ||
        !refuse_draco(file, primitive, &positions))
        return false;
    const bool is_indexed = gltf_has(primitive, "indices");
    if (is_indexed && !gltf_open_accessor(reader, primitive, "indices", 1, 1, &faces.indices))
        return false;
    faces.corner_count = is_indexed ? faces.indices.count : positions.count;
    faces.triangle_count =
        mode == TRIANGLES ? faces.corner_count / 3 : MAX_OF(faces.corner_count, 2) - 2;
    reader->loose_corners +=
        work->draft.is_first_use && mode == TRIANGLES && faces.corner_count % 3;
    if (faces.triangle_count == 0)
        return true;

    const gltf_block block = {*primitive, gltf_look_of(reader, primitive), positions.count, {0}, 0};
    if (!block.look || !gltf_spend(file, primitive, faces.triangle_count, TRIANGLE_BYTES))
        return false;
    work->draft.mesh->triangle_count += faces.triangle_count;
    return gltf_allocated(file, choose_block(work, &block, positions.part.index, &faces.block) &&
                                    choose_subset(work, block.look->material, &faces.subset) &&
                                    LIST_PUSH(work->batches, faces));
}

static bool plan_primitives(builder *work)
{
    gltf_document *file = work->reader->file;
    const gltf_part *mesh = &work->draft.instance->mesh;
    const size_t count = gltf_count(file, mesh, "primitives");
    if (!gltf_spend(file, mesh, count, sizeof(batch) + sizeof(gltf_block)))
        return false;
    work->draft.mesh->materials = array_new(count, sizeof(uint32_t));
    if (!gltf_allocated(file, work->draft.mesh->materials != NULL))
        return false;
    for (size_t i = 0; i < count; i++) {
        const gltf_part primitive = gltf_item(file, mesh, "primitives", i);
        const gltf_part attributes = gltf_object(file, &primitive, "attributes");
        work->draft.has_colors |= gltf_has(&attributes, "COLOR_0");
    }
    for (size_t i = 0; i < count; i++) {
        const gltf_part primitive = gltf_item(file, mesh, "primitives", i);
        if (!plan_primitive(work, &primitive))
            return false;
    }
    return !file->failed;
}

/* Turns the corners of a strip or fan, at the start of `corners`, into a list of triangles. Going
 * from the last, no corner is overwritten before it has been used. */
static void unroll(uint32_t *corners, size_t triangle_count, primitive_mode mode)
{
    for (size_t i = triangle_count; i-- > 0;) {
        const uint32_t strip[3] = {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]};
        const uint32_t fan[3] = {corners[0], corners[i + 1], corners[i + 2]};
        memcpy(corners + 3 * i, mode == TRIANGLE_FAN ? fan : strip, sizeof fan);
    }
}

/* Mirroring Z turns the triangles over, so two corners change places. Returns the range of the
 * indices. */
static gltf_range turn_over(uint32_t *corners, size_t triangle_count)
{
    uint32_t least = UINT32_MAX, most = 0;
    for (uint32_t *at = corners; at < corners + 3 * triangle_count; at += 3) {
        const uint32_t a = at[0], b = at[1], c = at[2];
        at[1] = c;
        at[2] = b;
        const uint32_t low = MIN_OF(a, b), high = MAX_OF(a, b);
        least = MIN_OF(least, MIN_OF(low, c));
        most = MAX_OF(most, MAX_OF(high, c));
    }
    return (gltf_range){least, (size_t)(most - least) + 1};
}

static bool read_batch(builder *work, const batch *faces)
{
    const xm_mesh *mesh = work->draft.mesh;
    gltf_block *block = &work->draft.blocks.items[faces->block];
    uint32_t *corners = mesh->indices + 3 * faces->first_triangle;
    const gltf_range all = {0, MIN_OF(faces->corner_count, 3 * faces->triangle_count)};
    if (faces->indices.width == 0)
        for (size_t i = 0; i < all.count; i++)
            corners[i] = (uint32_t)i;
    else if (!gltf_read_integers(work->reader, &faces->indices, all, corners, 1))
        return false;
    if (faces->mode != TRIANGLES)
        unroll(corners, faces->triangle_count, faces->mode);

    const gltf_range used = turn_over(corners, faces->triangle_count);
    const size_t last = used.first + (used.count - 1);
    if (last >= block->stored_count)
        return gltf_fail(work->reader->file, &faces->indices.part,
                         "it holds the index %zu, and its primitive has %zu vertices", last,
                         block->stored_count);
    const gltf_range before = block->used.count ? block->used : used;
    block->used.first = MIN_OF(before.first, used.first);
    block->used.count = MAX_OF(before.first + before.count, last + 1) - block->used.first;
    for (size_t i = 0; faces->subset != 0 && i < faces->triangle_count; i++)
        mesh->subsets[faces->first_triangle + i] = faces->subset;
    return true;
}

/* Several meshes may share one long accessor, so a block takes only the range that it uses. */
static bool number_vertices(builder *work)
{
    gltf_document *file = work->reader->file;
    xm_mesh *mesh = work->draft.mesh;
    for (size_t i = 0; i < work->draft.blocks.count; i++) {
        gltf_block *block = &work->draft.blocks.items[i];
        if (!gltf_spend(file, &block->primitive, block->used.count, VERTEX_BYTES))
            return false;
        if (block->used.count >= XM_NONE - mesh->vertex_count)
            return gltf_fail(file, &block->primitive, "too many vertices for 32-bit indices");
        block->first_vertex = mesh->vertex_count;
        mesh->vertex_count += block->used.count;
    }
    for (size_t i = 0; i < work->batches.count; i++) {
        const batch *faces = &work->batches.items[i];
        const gltf_block *block = &work->draft.blocks.items[faces->block];
        const uint32_t shift = (uint32_t)(block->first_vertex - block->used.first);
        uint32_t *corners = mesh->indices + 3 * faces->first_triangle;
        for (size_t c = 0; shift != 0 && c < 3 * faces->triangle_count; c++)
            corners[c] += shift;
    }
    return true;
}

static bool read_triangles(builder *work)
{
    xm_mesh *mesh = work->draft.mesh;
    mesh->indices = array_new(mesh->triangle_count, 3 * sizeof *mesh->indices);
    mesh->subsets = array_zeroed(mesh->triangle_count, sizeof *mesh->subsets);
    if (!gltf_allocated(work->reader->file, mesh->indices && mesh->subsets))
        return false;
    for (size_t i = 0; i < work->batches.count; i++)
        if (!read_batch(work, &work->batches.items[i]))
            return false;
    return number_vertices(work);
}

/* A primitive without normals is flat. */
static bool add_missing_normals(builder *work)
{
    gltf_document *file = work->reader->file;
    xm_mesh *mesh = work->draft.mesh;
    bool any_missing = false;
    for (size_t i = 0; i < work->draft.blocks.count; i++) {
        const gltf_part attributes =
            gltf_member(&work->draft.blocks.items[i].primitive, "attributes");
        any_missing |= !gltf_has(&attributes, "NORMAL");
    }
    if (!any_missing)
        return true;
    mesh->normal_recipe = (xm_normal_recipe){.generated = !mesh->normals, .crease = 0};
    return gltf_spend(file, &work->draft.instance->mesh, mesh->triangle_count, 3 * VERTEX_BYTES) &&
           gltf_allocated(file, mesh_generate_normals(mesh, NULL));
}

static bool build(builder *work)
{
    const gltf_instance *instance = work->draft.instance;
    xm_mesh *mesh = work->draft.mesh;
    if (!plan_primitives(work))
        return false;
    if (mesh->triangle_count == 0)
        return true;
    if (!read_triangles(work) || !gltf_read_vertices(work->reader, &work->draft))
        return false;
    if (instance->skin.json && !gltf_read_skin(work->reader, &work->draft))
        return false;
    if (!add_missing_normals(work))
        return false;
    if (instance->mirrored)
        import_reverse_triangles(mesh);
    return gltf_copy_name(work->reader->file, &instance->mesh, &mesh->name);
}

static bool read_instance(gltf_reader *reader, const gltf_instance *instance)
{
    xm_scene *scene = reader->scene;
    xm_mesh mesh = {.frame = instance->frame};
    builder work = {.reader = reader, .draft = {.instance = instance, .mesh = &mesh}};
    work.draft.is_first_use = !reader->meshes_seen[instance->mesh.index];
    reader->meshes_seen[instance->mesh.index] = true;
    const bool ok = build(&work);
    free(work.draft.blocks.items);
    free(work.batches.items);
    name_map_free(&work.blocks_by_position);
    name_map_free(&work.subsets_by_material);
    if (ok && mesh.triangle_count > 0)
        scene->meshes[scene->mesh_count++] = mesh;
    else
        mesh_clear(&mesh);
    return ok;
}

bool gltf_read_meshes(gltf_reader *reader)
{
    reader->scene->meshes = array_new(reader->instances.count, sizeof(xm_mesh));
    if (!gltf_allocated(reader->file, reader->scene->meshes != NULL))
        return false;
    for (size_t i = 0; i < reader->instances.count; i++)
        if (!read_instance(reader, &reader->instances.items[i]))
            return false;
    return gltf_drop_idle_bones(reader);
}
