#include "passes/simplify/moved.h"

#include "base/array.h"
#include "scene/remap.h"

#include <string.h>

static bool places_the_vertex(const xm_stream *stream)
{
    return stream->usage == XM_USAGE_POSITION || stream->usage == XM_USAGE_BLEND_WEIGHT ||
           stream->usage == XM_USAGE_BLEND_INDICES;
}

static void copy_look(xm_mesh *mesh, size_t to, size_t from)
{
    if (mesh->normals)
        mesh->normals[to] = mesh->normals[from];
    if (mesh->uvs)
        mesh->uvs[to] = mesh->uvs[from];
    if (mesh->colors)
        mesh->colors[to] = mesh->colors[from];
    for (size_t i = 0; i < mesh->stream_count; i++) {
        const xm_stream *stream = &mesh->streams[i];
        const size_t size = xm_stream_words(stream->type);
        if (!places_the_vertex(stream))
            memcpy(stream->words + to * size, stream->words + from * size, size * sizeof(uint32_t));
    }
}

bool mesh_add_moved_vertices(xm_mesh *mesh, uint32_t *indices, const uint32_t *looks, size_t count)
{
    const size_t old_count = mesh->vertex_count;
    uint32_t *sources =
        old_count + count < XM_NONE ? array_new(old_count + count, sizeof *sources) : NULL;
    if (!sources)
        return false;
    size_t total = 0;
    for (; total < old_count; total++)
        sources[total] = (uint32_t)total;
    for (size_t i = 0; i < count; i++)
        if (looks[i] != indices[i])
            sources[total++] = indices[i];
    const bool ok = total == old_count || mesh_remap_vertices(mesh, sources, total);
    free(sources);
    for (size_t i = 0, added = old_count; ok && i < count; i++) {
        if (looks[i] != indices[i]) {
            copy_look(mesh, added, looks[i]);
            indices[i] = (uint32_t)added++;
        }
    }
    return ok;
}
