/* Fitting a mesh's UVs, colours, duplication indices and bone weights to its vertices. */
#include "formats/x/read/mesh_draft.h"

#include <string.h>

static void *take_items(x_part *part)
{
    void *items = part->items;
    part->items = NULL;
    return items;
}

static bool fit_uvs(x_reader *reader, x_part *part, size_t vertices)
{
    if (part->count == vertices)
        return true;
    if (part->count > vertices) {
        x_drop(reader, X_QUIRK_UV_COUNT, part->offset,
               "this MeshTextureCoords has %zu pairs for %zu vertices; left out the rest",
               part->count, vertices);
        return true;
    }
    x_repair(reader, X_QUIRK_UV_COUNT, part->offset,
             "this MeshTextureCoords has %zu pair%s for %zu vertices; gave the rest 0, 0",
             part->count, text_plural(part->count), vertices);
    xm_vec2 *longer = array_zeroed(vertices, sizeof *longer);
    if (!longer)
        return false;
    memcpy(longer, part->items, part->count * sizeof *longer);
    free(part->items);
    part->items = longer;
    return true;
}

static bool attach_uvs(x_reader *reader, x_mesh_draft *draft)
{
    xm_mesh *mesh = &draft->mesh;
    for (x_part *part = draft->uvs; part < draft->uvs + draft->uv_set_count; part++) {
        if (part->count == 0 && mesh->vertex_count > 0)
            x_notice(reader, X_QUIRK_UV_COUNT, part->offset);
        if (part->count == 0)
            continue;
        if (!fit_uvs(reader, part, mesh->vertex_count))
            return false;
        if (!mesh->uvs) {
            mesh->uvs = take_items(part);
            continue;
        }
        x_repair(reader, X_QUIRK_FURTHER_UVS, part->offset,
                 "this mesh already has a MeshTextureCoords; took this one as a further set of "
                 "UVs, which goes into DeclData");
        xm_stream *stream = X_APPEND(mesh->streams, mesh->stream_count);
        if (!stream)
            return false;
        *stream = (xm_stream){.type = XM_FLOAT2,
                              .usage = XM_USAGE_TEXCOORD,
                              .usage_index = (uint32_t)mesh->stream_count,
                              .words = take_items(part)};
    }
    return true;
}

/* The list need not name every vertex, and the others are white. */
static bool attach_colors(x_reader *reader, x_mesh_draft *draft)
{
    xm_mesh *mesh = &draft->mesh;
    const x_part *part = &draft->colors;
    const x_indexed_color *given = part->items;
    if (part->offset > 0 && part->count != mesh->vertex_count)
        x_notice(reader, X_QUIRK_COLOR_COUNT, part->offset);
    if (part->count == 0)
        return true;
    mesh->colors = array_new(mesh->vertex_count, sizeof *mesh->colors);
    bool *colored = array_zeroed(mesh->vertex_count, sizeof *colored);
    size_t unusable = 0;
    bool out_of_range = false;
    for (size_t i = 0; mesh->colors && i < mesh->vertex_count; i++)
        mesh->colors[i] = (xm_color){1, 1, 1, 1};
    for (size_t i = 0; mesh->colors && colored && i < part->count; i++) {
        const uint32_t vertex = given[i].vertex;
        unusable += vertex >= mesh->vertex_count || colored[vertex];
        out_of_range |= vertex >= mesh->vertex_count;
        if (vertex < mesh->vertex_count) {
            mesh->colors[vertex] = given[i].color;
            colored[vertex] = true;
        }
    }
    if (unusable > 0)
        x_drop(reader, out_of_range ? X_QUIRK_BAD_COLOR_INDEX : X_QUIRK_BAD_COLORS, part->offset,
               "this MeshVertexColors has %zu colour%s for a vertex that is missing, or that gets "
               "another later; left them out",
               unusable, text_plural(unusable));
    const bool ok = mesh->colors && colored;
    free(colored);
    if (ok)
        x_scale_vertex_colors(reader, mesh, part->offset);
    return ok;
}

static void attach_originals(x_reader *reader, x_mesh_draft *draft)
{
    x_part *part = &draft->originals;
    const uint32_t *originals = part->items;
    if (part->count == 0)
        return;
    bool fits = part->count == draft->mesh.vertex_count;
    for (size_t i = 0; fits && i < part->count; i++)
        fits = originals[i] < part->count;
    if (fits)
        draft->mesh.originals = take_items(part);
    else
        x_drop(reader, X_QUIRK_BAD_ORIGINALS, part->offset,
               "this VertexDuplicationIndices does not fit the mesh's %zu vertices; left it out",
               draft->mesh.vertex_count);
}

static void check_bones(x_reader *reader, const x_mesh_draft *draft)
{
    const xm_mesh *mesh = &draft->mesh;
    const size_t header = draft->skin_header_offset;
    const size_t *offsets = draft->bone_offsets.items;
    if (mesh->bone_count > 0 && (header == 0 || header > offsets[0]))
        x_notice(reader, X_QUIRK_SKIN_HEADER, offsets[0]);
    else if (draft->stated_bones != mesh->bone_count)
        x_notice(reader, X_QUIRK_SKIN_HEADER, header);

    for (size_t i = 0; i < mesh->bone_count; i++) {
        xm_bone *bone = &mesh->bones[i];
        size_t kept = 0;
        for (size_t j = 0; j < bone->weight_count; j++) {
            bone->vertices[kept] = bone->vertices[j];
            bone->weights[kept] = bone->weights[j];
            kept += bone->vertices[j] < mesh->vertex_count;
        }
        const size_t lost = bone->weight_count - kept;
        if (lost > 0)
            x_drop(reader, X_QUIRK_BAD_WEIGHT_INDEX, offsets[i],
                   "bone '%.60s' has %zu weight%s for vertices past the mesh's %zu; left them out",
                   bone->name, lost, text_plural(lost), mesh->vertex_count);
        bone->weight_count = kept;
    }
}

bool x_attach_vertex_data(x_reader *reader, x_mesh_draft *draft)
{
    attach_originals(reader, draft);
    check_bones(reader, draft);
    return attach_uvs(reader, draft) && attach_colors(reader, draft);
}
