/* Meshes: a primitive for each material, over vertices that they share, and a node to show them. */
#include "formats/gltf/write/writer.h"
#include "scene/buckets.h"
#include "scene/matrix.h"

typedef struct mesh_writer {
    gltf_writer *writer;
    const xm_mesh *mesh;
    json_t *json, *attributes;
    bool is_skinned;
} mesh_writer;

/* Mirroring Z turns the triangles over, so two corners change places. Under a node that mirrors,
 * glTF turns them over once more, and Direct3D does not. */
static uint32_t write_indices(const mesh_writer *work, const uint32_t *triangles, size_t count)
{
    const xm_mesh *mesh = work->mesh;
    const xm_matrix *world = matrix_of_frame(work->writer->world, mesh->frame);
    const size_t second = !work->is_skinned && matrix_determinant(world) < 0 ? 1 : 2;
    const size_t order[3] = {0, second, 3 - second};
    const bool are_short = mesh->vertex_count <= UINT16_MAX; /* the index 65535 is reserved */
    uint32_t index = 0;
    void *room =
        gltf_add_accessor(&work->writer->file, are_short ? GLTF_UNSIGNED_SHORT : GLTF_UNSIGNED_INT,
                          1, 3 * count, GLTF_INDICES, &index);
    for (size_t i = 0; room && i < count; i++) {
        const uint32_t *corners = mesh->indices + 3 * (size_t)triangles[i];
        for (size_t c = 0; c < 3; c++) {
            if (are_short)
                ((uint16_t *)room)[3 * i + c] = (uint16_t)corners[order[c]];
            else
                ((uint32_t *)room)[3 * i + c] = corners[order[c]];
        }
    }
    return index;
}

static bool write_primitives(const mesh_writer *work)
{
    gltf_draft *file = &work->writer->file;
    const xm_mesh *mesh = work->mesh;
    const gltf_coloring coloring = gltf_coloring_of(mesh);
    buckets subsets;
    if (!buckets_fill(&subsets, mesh->subsets, mesh->triangle_count, NULL, mesh->material_count))
        file->failed = true;
    bool ok = true;
    for (size_t i = 0; ok && !file->failed && i < mesh->material_count; i++) {
        const size_t count = buckets_size(&subsets, i);
        if (count == 0)
            continue;
        json_t *primitive = gltf_append(file, work->json, "primitives", json_object());
        gltf_set(file, primitive, "attributes", json_incref(work->attributes));
        gltf_set_size(file, primitive, "indices",
                      write_indices(work, subsets.items + subsets.starts[i], count));
        uint32_t material = 0;
        ok = gltf_write_material(work->writer, mesh->materials[i], coloring, &material);
        gltf_set_size(file, primitive, "material", material);
    }
    buckets_free(&subsets);
    return ok;
}

/* A node shows one mesh. That of a skinned mesh belongs at the top with no transform, since glTF
 * ignores one there. */
static bool can_use_frame(const mesh_writer *work)
{
    const gltf_writer *writer = work->writer;
    const uint32_t frame = work->mesh->frame;
    if (frame == XM_NONE || json_object_get(writer->nodes.items[frame].json, "mesh"))
        return false;
    const gltf_written_node *node = &writer->nodes.items[frame];
    return !work->is_skinned ||
           (node->parent == XM_NONE && node->content_count == 1 && !node->is_animated &&
            !node->is_joint && matrix_is_identity(&writer->scene->frames[frame].matrix));
}

/* NULL after a failure. */
static json_t *node_for(const mesh_writer *work)
{
    const xm_mesh *mesh = work->mesh;
    uint32_t node = mesh->frame;
    if (!can_use_frame(work))
        node = gltf_add_node(work->writer, mesh->name && *mesh->name ? mesh->name : "mesh",
                             work->is_skinned ? XM_NONE : mesh->frame);
    return node == XM_NONE ? NULL : work->writer->nodes.items[node].json;
}

static bool write_mesh(gltf_writer *writer, const xm_mesh *mesh)
{
    gltf_draft *file = &writer->file;
    uint32_t index = 0, skin = 0;
    const mesh_writer work = {writer, mesh, gltf_add(file, "meshes", &index), json_object(),
                              gltf_needs_skin(writer, mesh)};
    gltf_set_name(writer, work.json, mesh->name);
    bool is_textured = false;
    for (size_t i = 0; i < mesh->material_count; i++)
        is_textured |= gltf_is_textured(writer->scene, mesh->materials[i]);
    gltf_write_vertices(writer, mesh, is_textured, work.attributes);
    const bool ok = (!work.is_skinned || gltf_write_skin(writer, mesh, work.attributes, &skin)) &&
                    write_primitives(&work);
    json_decref(work.attributes);

    json_t *node = node_for(&work);
    gltf_set_size(file, node, "mesh", index);
    if (work.is_skinned)
        gltf_set_size(file, node, "skin", skin);
    return ok;
}

bool gltf_write_meshes(gltf_writer *writer)
{
    const xm_scene *scene = writer->scene;
    for (size_t i = 0; i < scene->mesh_count && !writer->file.failed; i++)
        if (scene->meshes[i].triangle_count > 0 && !write_mesh(writer, &scene->meshes[i]))
            return false;
    return true;
}
