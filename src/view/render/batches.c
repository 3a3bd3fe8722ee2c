/* Cutting a mesh into batches. */
#include "view/render/batches.h"

typedef struct cutter {
    const xm_mesh *mesh;
    uint32_t *order;   /* the triangles, sorted by subset */
    uint32_t *slots;   /* for each vertex of the mesh, 1 + its number in the batch, or 0 */
    uint32_t *sources; /* of the batch in hand */
} cutter;

static uint32_t *sort_by_subset(const xm_mesh *mesh)
{
    uint32_t *order = array_new(mesh->triangle_count, sizeof *order);
    size_t *starts = array_zeroed(mesh->material_count + 1, sizeof *starts);
    if (!order || !starts) {
        free(order);
        free(starts);
        return NULL;
    }
    for (size_t t = 0; t < mesh->triangle_count; t++)
        starts[mesh->subsets[t] + 1]++;
    for (size_t s = 1; s < mesh->material_count; s++)
        starts[s] += starts[s - 1];
    for (size_t t = 0; t < mesh->triangle_count; t++)
        order[starts[mesh->subsets[t]]++] = (uint32_t)t;
    free(starts);
    return order;
}

/* Takes as many of these triangles as share a subset and fit. */
static bool cut_batch(mesh_batch *part, const cutter *work, const uint32_t *triangles, size_t left)
{
    const xm_mesh *mesh = work->mesh;
    const uint32_t subset = mesh->subsets[triangles[0]];
    size_t count = 0, vertex_count = 0;
    for (; count < MIN_OF(left, DEVICE_DRAW_LIMIT) && vertex_count + 3 <= DEVICE_DRAW_LIMIT &&
           mesh->subsets[triangles[count]] == subset;
         count++) {
        for (size_t corner = 0; corner < 3; corner++) {
            const uint32_t vertex = mesh->indices[3 * (size_t)triangles[count] + corner];
            if (!work->slots[vertex]) {
                work->sources[vertex_count++] = vertex;
                work->slots[vertex] = (uint32_t)vertex_count;
            }
        }
    }
    part->material = mesh->materials[subset];
    part->geometry = (device_geometry){.vertex_count = vertex_count, .triangle_count = count};
    part->sources = array_copy(work->sources, vertex_count, sizeof *part->sources);
    part->triangles = array_copy(triangles, count, sizeof *part->triangles);
    part->indices = array_new(3 * count, sizeof *part->indices);
    part->vertices = array_zeroed(vertex_count, sizeof *part->vertices);
    if (!part->sources || !part->triangles || !part->indices || !part->vertices)
        return false;
    for (size_t i = 0; i < 3 * count; i++)
        part->indices[i] =
            (uint16_t)(work->slots[mesh->indices[3 * (size_t)triangles[i / 3] + i % 3]] - 1);
    for (size_t i = 0; i < vertex_count; i++)
        work->slots[work->sources[i]] = 0;
    return true;
}

bool batches_add_mesh(batch_list *batches, const xm_scene *scene, uint32_t mesh_index)
{
    const xm_mesh *mesh = &scene->meshes[mesh_index];
    const cutter work = {
        mesh, sort_by_subset(mesh), array_zeroed(mesh->vertex_count, sizeof *work.slots),
        array_new(MIN_OF(mesh->vertex_count, DEVICE_DRAW_LIMIT), sizeof *work.sources)};
    bool ok = work.order && work.slots && work.sources;
    for (size_t done = 0; ok && done < mesh->triangle_count;) {
        ok = LIST_PUSH(*batches, (mesh_batch){.mesh = mesh_index});
        if (ok) {
            mesh_batch *part = &batches->items[batches->count - 1];
            ok = cut_batch(part, &work, work.order + done, mesh->triangle_count - done);
            done += part->geometry.triangle_count;
        }
    }
    free(work.order);
    free(work.slots);
    free(work.sources);
    return ok;
}

void batches_free(batch_list *batches)
{
    for (size_t i = 0; i < batches->count; i++) {
        const mesh_batch *part = &batches->items[i];
        free(part->sources);
        free(part->triangles);
        free(part->indices);
        free(part->vertices);
        device_buffer_free(part->geometry.vertices);
        device_buffer_free(part->geometry.colors);
        device_buffer_free(part->geometry.indices);
        device_buffer_free(part->weight_colors);
        for (size_t layer = 0; layer < XM_MAX_LAYERS; layer++)
            device_buffer_free(part->layer_colors[layer]);
    }
    free(batches->items);
    *batches = (batch_list){0};
}
