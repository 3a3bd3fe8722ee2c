/* DeclData and FVFData, taken apart into streams. Normals, UVs and colours that a mesh has only
 * there become its ordinary ones. */
#include "formats/x/read/mesh_draft.h"

#include <math.h>
#include <string.h>

enum { UNUSED_TYPE = 17, MAX_FVF_ELEMENTS = 20 };

typedef struct layout {
    const x_element *elements;
    size_t count;
    size_t skipped_words; /* at the start of each vertex */
    bool fvf;
} layout;

/* The words of one vertex, or 0 if an element is of no known kind. */
static size_t vertex_words(const layout *form)
{
    size_t words = form->skipped_words;
    for (size_t i = 0; i < form->count; i++) {
        const x_element *element = &form->elements[i];
        if (element->type == UNUSED_TYPE)
            continue;
        if (element->type > XM_FLOAT16_4 || element->usage > XM_USAGE_SAMPLE)
            return 0;
        words += xm_stream_words((xm_stream_type)element->type);
    }
    return words;
}

static bool fits(const layout *form, const x_part *data, const xm_mesh *mesh)
{
    return (uint64_t)vertex_words(form) * mesh->vertex_count == data->count;
}

static size_t zero_non_finite(uint32_t *words, size_t count)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        float value;
        memcpy(&value, &words[i], sizeof value);
        found += isfinite(value) ? 0 : 1;
        words[i] = isfinite(value) ? words[i] : 0;
    }
    return found;
}

static bool unpack_colors(xm_mesh *mesh, const uint32_t *words)
{
    mesh->colors = array_new(mesh->vertex_count, sizeof *mesh->colors);
    for (size_t i = 0; mesh->colors && i < mesh->vertex_count; i++)
        mesh->colors[i] =
            (xm_color){(float)(words[i] >> 16 & 255) / 255, (float)(words[i] >> 8 & 255) / 255,
                       (float)(words[i] & 255) / 255, (float)(words[i] >> 24) / 255};
    return mesh->colors != NULL;
}

/* Takes over the stream's words. */
static bool attach_stream(x_reader *reader, x_mesh_draft *draft, xm_stream stream, size_t offset)
{
    xm_mesh *mesh = &draft->mesh;
    const bool first = stream.usage_index == 0;
    const bool normals = first && stream.usage == XM_USAGE_NORMAL && stream.type == XM_FLOAT3 &&
                         draft->normals.count == 0 && !mesh->normals;
    const bool uvs =
        first && stream.usage == XM_USAGE_TEXCOORD && stream.type == XM_FLOAT2 && !mesh->uvs;
    const bool colors =
        first && stream.usage == XM_USAGE_COLOR && stream.type == XM_D3DCOLOR && !mesh->colors;
    if (normals || uvs) {
        if (!stream.fvf)
            x_notice(reader, X_QUIRK_ONLY_IN_STREAMS, offset);
        if (zero_non_finite(stream.words, mesh->vertex_count * xm_stream_words(stream.type)) > 0)
            x_drop(reader, X_QUIRK_BAD_STREAMS, offset,
                   "this vertex data holds values that are not finite numbers; took them as 0");
        if (normals)
            mesh->normals = (void *)stream.words;
        else
            mesh->uvs = (void *)stream.words;
        return true;
    }
    xm_stream *kept = colors ? NULL : X_APPEND(mesh->streams, mesh->stream_count);
    if (kept) {
        *kept = stream;
        return true;
    }
    const bool ok = colors && unpack_colors(mesh, stream.words);
    free(stream.words);
    return ok;
}

static bool attach_layout(x_reader *reader, x_mesh_draft *draft, const layout *form,
                          const x_part *data, size_t offset)
{
    const size_t vertices = draft->mesh.vertex_count, stride = vertex_words(form);
    if (data->count == 0)
        return true;
    if (!fits(form, data, &draft->mesh)) {
        x_drop(reader, form->fvf ? X_QUIRK_BAD_STREAMS : X_QUIRK_BAD_DECLARATION, offset,
               "the %zu values of this %s do not fit its layout and the mesh's %zu vertices; left "
               "it out",
               data->count, form->fvf ? "FVFData" : "DeclData", vertices);
        return true;
    }
    const uint32_t *column = (const uint32_t *)data->items + form->skipped_words;
    for (const x_element *element = form->elements; element < form->elements + form->count;
         element++) {
        if (element->type == UNUSED_TYPE)
            continue;
        const size_t width = xm_stream_words((xm_stream_type)element->type);
        const xm_stream stream = {(xm_stream_type)element->type,
                                  (xm_usage)element->usage,
                                  element->usage_index,
                                  element->method,
                                  form->fvf,
                                  array_new(vertices, width * sizeof(uint32_t))};
        for (size_t i = 0; stream.words && i < vertices; i++)
            for (size_t word = 0; word < width; word++)
                stream.words[i * width + word] = column[i * stride + word];
        if (!stream.words || !attach_stream(reader, draft, stream, offset))
            return false;
        column += width;
    }
    return true;
}

/* The sets of UVs are numbered on from `first_set`. */
static size_t decode_fvf(uint32_t code, uint32_t first_set, x_element *elements)
{
    static const x_element flagged[] = {{XM_FLOAT3, 0, XM_USAGE_NORMAL, 0},
                                        {XM_FLOAT1, 0, XM_USAGE_POINT_SIZE, 0},
                                        {XM_D3DCOLOR, 0, XM_USAGE_COLOR, 0},
                                        {XM_D3DCOLOR, 0, XM_USAGE_COLOR, 1}};
    static const uint32_t set_types[] = {XM_FLOAT2, XM_FLOAT3, XM_FLOAT4, XM_FLOAT1};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(flagged); i++)
        if (code & 0x10U << i)
            elements[count++] = flagged[i];
    for (uint32_t set = 0; set < MIN_OF(code >> 8 & 15, X_MAX_UV_SETS); set++)
        elements[count++] = (x_element){set_types[code >> (16 + 2 * set) & 3], 0, XM_USAGE_TEXCOORD,
                                        first_set + set};
    return count;
}

static uint32_t next_uv_set(const xm_mesh *mesh)
{
    uint32_t next = mesh->uvs != NULL;
    for (size_t i = 0; i < mesh->stream_count; i++)
        if (mesh->streams[i].usage == XM_USAGE_TEXCOORD)
            next = MAX_OF(next, mesh->streams[i].usage_index + 1);
    return next;
}

bool x_attach_streams(x_reader *reader, x_mesh_draft *draft)
{
    enum { POSITION_BITS = 0xE, PLAIN_POSITION = 0x2 };
    const layout declared = {draft->elements.items, draft->elements.count, 0, false};
    if (!attach_layout(reader, draft, &declared, &draft->declared_words, draft->elements.offset))
        return false;

    x_element elements[MAX_FVF_ELEMENTS];
    layout fvf = {elements, decode_fvf(draft->fvf_code, next_uv_set(&draft->mesh), elements), 0,
                  true};
    /* The code may name the positions whether or not the data repeats them. */
    if ((draft->fvf_code & POSITION_BITS) == PLAIN_POSITION &&
        !fits(&fvf, &draft->fvf_words, &draft->mesh))
        fvf.skipped_words = 3;
    return attach_layout(reader, draft, &fvf, &draft->fvf_words, draft->fvf_words.offset);
}
