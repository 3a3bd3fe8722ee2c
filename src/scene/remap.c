/* The new arrays are built beside the old, and take their place only when all are there. */
#include "scene/remap.h"

#include "base/array.h"
#include "scene/buckets.h"
#include "scene/scene.h"

#include <assert.h>
#include <string.h>

typedef struct remapping {
    const uint32_t *sources;
    size_t count;
    bool ok;
} remapping;

static inline void copy_rows(char *to, const char *from, const remapping *map, size_t size)
{
    for (size_t i = 0; i < map->count; i++)
        memcpy(to + i * size, from + map->sources[i] * size, size);
}

static void *gather(remapping *map, const void *values, size_t size)
{
    if (!values || !map->ok)
        return NULL;
    char *gathered = array_new(map->count, size);
    if (!gathered)
        map->ok = false;
    else if (size == sizeof(xm_vec3)) /* a constant size turns each memcpy into moves */
        copy_rows(gathered, values, map, sizeof(xm_vec3));
    else if (size == sizeof(xm_vec2))
        copy_rows(gathered, values, map, sizeof(xm_vec2));
    else
        copy_rows(gathered, values, map, size);
    return gathered;
}

static bool gather_streams(xm_mesh *fresh, const xm_mesh *mesh, remapping *map)
{
    if (mesh->stream_count == 0)
        return true;
    fresh->streams = array_zeroed(mesh->stream_count, sizeof *fresh->streams);
    if (!fresh->streams)
        return false;
    fresh->stream_count = mesh->stream_count;
    for (size_t i = 0; i < mesh->stream_count; i++) {
        const xm_stream *stream = &mesh->streams[i];
        fresh->streams[i].words =
            gather(map, stream->words, xm_stream_words(stream->type) * sizeof *stream->words);
    }
    return map->ok;
}

/* The first of the new vertices that stem from one original becomes the original of them all. */
static bool renumber_originals(uint32_t *originals, size_t count, size_t old_count)
{
    uint32_t *heirs = array_new(old_count, sizeof *heirs);
    if (!heirs)
        return false;
    for (size_t i = count; i-- > 0;)
        heirs[originals[i]] = (uint32_t)i;
    for (size_t i = 0; i < count; i++)
        originals[i] = heirs[originals[i]];
    free(heirs);
    return true;
}

static bool spread_weights(xm_bone *fresh, const xm_bone *bone, const buckets *copies)
{
    size_t count = 0;
    for (size_t i = 0; i < bone->weight_count; i++)
        count += buckets_size(copies, bone->vertices[i]);
    fresh->vertices = array_new(count, sizeof *fresh->vertices);
    fresh->weights = array_new(count, sizeof *fresh->weights);
    if (!fresh->vertices || !fresh->weights)
        return false;
    for (size_t i = 0; i < bone->weight_count; i++) {
        const uint32_t *start = &copies->starts[bone->vertices[i]];
        for (size_t at = start[0]; at < start[1]; at++) {
            fresh->vertices[fresh->weight_count] = copies->items[at];
            fresh->weights[fresh->weight_count++] = bone->weights[i];
        }
    }
    return true;
}

static bool gather_bones(xm_mesh *fresh, const xm_mesh *mesh, const remapping *map)
{
    if (mesh->bone_count == 0)
        return true;
    fresh->bones = array_zeroed(mesh->bone_count, sizeof *fresh->bones);
    if (!fresh->bones)
        return false;
    fresh->bone_count = mesh->bone_count;
    buckets copies;
    bool ok = buckets_fill(&copies, map->sources, map->count, NULL, mesh->vertex_count);
    for (size_t i = 0; ok && i < mesh->bone_count; i++)
        ok = spread_weights(&fresh->bones[i], &mesh->bones[i], &copies);
    buckets_free(&copies);
    return ok;
}

#define EXCHANGE(a, b)                                                                             \
    do {                                                                                           \
        void *held = (a);                                                                          \
        (a) = (b);                                                                                 \
        (b) = held;                                                                                \
    } while (0)

static void exchange_vertices(xm_mesh *mesh, xm_mesh *fresh)
{
    EXCHANGE(mesh->positions, fresh->positions);
    EXCHANGE(mesh->normals, fresh->normals);
    EXCHANGE(mesh->uvs, fresh->uvs);
    EXCHANGE(mesh->colors, fresh->colors);
    EXCHANGE(mesh->originals, fresh->originals);
    for (size_t i = 0; i < mesh->stream_count; i++)
        EXCHANGE(mesh->streams[i].words, fresh->streams[i].words);
    for (size_t i = 0; i < mesh->bone_count; i++) {
        EXCHANGE(mesh->bones[i].vertices, fresh->bones[i].vertices);
        EXCHANGE(mesh->bones[i].weights, fresh->bones[i].weights);
        mesh->bones[i].weight_count = fresh->bones[i].weight_count;
    }
    mesh->vertex_count = fresh->vertex_count;
}

bool mesh_remap_vertices(xm_mesh *mesh, const uint32_t *sources, size_t count)
{
    remapping map = {sources, count, .ok = count < XM_NONE};
    xm_mesh fresh = {.vertex_count = count};
    fresh.positions = gather(&map, mesh->positions, sizeof *mesh->positions);
    fresh.normals = gather(&map, mesh->normals, sizeof *mesh->normals);
    fresh.uvs = gather(&map, mesh->uvs, sizeof *mesh->uvs);
    fresh.colors = gather(&map, mesh->colors, sizeof *mesh->colors);
    fresh.originals = gather(&map, mesh->originals, sizeof *mesh->originals);
    const bool ok =
        map.ok && gather_streams(&fresh, mesh, &map) && gather_bones(&fresh, mesh, &map) &&
        (!fresh.originals || renumber_originals(fresh.originals, count, mesh->vertex_count));
    if (ok)
        exchange_vertices(mesh, &fresh);
    mesh_clear(&fresh);
    return ok;
}

static void *zeroed_if(bool wanted, size_t count, size_t size, bool *ok)
{
    void *block = wanted ? array_zeroed(count, size) : NULL;
    if (wanted && !block)
        *ok = false;
    return block;
}

bool mesh_reserve_vertices(xm_mesh *joined, const xm_mesh *meshes, size_t count)
{
    assert(!joined->positions);
    size_t total = 0;
    bool normals = false, uvs = false, colors = false, originals = false, ok = true;
    for (size_t i = 0; i < count; i++) {
        total += meshes[i].vertex_count;
        normals |= meshes[i].normals != NULL;
        uvs |= meshes[i].uvs != NULL;
        colors |= meshes[i].colors != NULL;
        originals |= meshes[i].originals != NULL;
    }
    joined->positions = zeroed_if(true, total, sizeof *joined->positions, &ok);
    joined->normals = zeroed_if(normals, total, sizeof *joined->normals, &ok);
    joined->uvs = zeroed_if(uvs, total, sizeof *joined->uvs, &ok);
    joined->colors = zeroed_if(colors, total, sizeof *joined->colors, &ok);
    joined->originals = zeroed_if(originals, total, sizeof *joined->originals, &ok);
    for (size_t i = 0; i < joined->stream_count; i++) {
        xm_stream *stream = &joined->streams[i];
        stream->words =
            zeroed_if(true, total, xm_stream_words(stream->type) * sizeof(uint32_t), &ok);
    }
    return ok;
}

static void append_rows(void *to, size_t base, const void *from, size_t count, size_t size)
{
    assert(to || !from);
    if (from)
        memcpy((char *)to + base * size, from, count * size);
}

void mesh_append_vertices(xm_mesh *joined, const xm_mesh *mesh, const uint32_t *stream_numbers)
{
    const size_t base = joined->vertex_count, count = mesh->vertex_count;
    append_rows(joined->positions, base, mesh->positions, count, sizeof *mesh->positions);
    append_rows(joined->normals, base, mesh->normals, count, sizeof *mesh->normals);
    append_rows(joined->uvs, base, mesh->uvs, count, sizeof *mesh->uvs);
    for (size_t i = 0; joined->colors && i < count; i++)
        joined->colors[base + i] = mesh->colors ? mesh->colors[i] : (xm_color){1, 1, 1, 1};
    for (size_t i = 0; joined->originals && i < count; i++)
        joined->originals[base + i] = (uint32_t)(base + (mesh->originals ? mesh->originals[i] : i));
    for (size_t i = 0; i < mesh->stream_count; i++)
        append_rows(joined->streams[stream_numbers[i]].words, base, mesh->streams[i].words, count,
                    xm_stream_words(mesh->streams[i].type) * sizeof(uint32_t));
    joined->vertex_count += count;
}
