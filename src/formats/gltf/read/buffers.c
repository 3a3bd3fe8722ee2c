/* Buffers and their views, with EXT_meshopt_compression. */
#include "base/path.h"
#include "formats/gltf/read/container.h"
#include "formats/gltf/read/read.h"
#include "formats/gltf/read/reader.h"

#include <meshoptimizer.h>
#include <string.h>

static bool locate_binary_chunk(gltf_reader *reader, const gltf_part *part, gltf_bytes *bytes)
{
    gltf_document *file = reader->file;
    if (!file->is_glb || part->index > 0)
        return gltf_require(file, part, "uri");
    if (!file->has_binary)
        return gltf_fail(file, part, "it has no 'uri', and the GLB has no binary chunk");
    *bytes = (gltf_bytes){.size = file->binary_size, .file_offset = file->binary_offset};
    return true;
}

static bool load_data_uri(gltf_reader *reader, const gltf_part *part, gltf_bytes *bytes)
{
    buffer data = {0};
    const bool ok = gltf_decode_data_uri(reader->file, part, &data);
    *bytes = (gltf_bytes){.start = data.bytes, .size = data.size, .owned = data.bytes};
    return ok;
}

/* Lists the file among the scene's libraries, and takes over its path. Returns whether it is the
 * first buffer in that file. */
static bool list_library(xm_scene *scene, xm_map *map)
{
    for (size_t i = 0; i < scene->library_count; i++)
        if (strcmp(scene->libraries[i].path, map->texture_path) == 0)
            return false;
    scene->libraries[scene->library_count++] =
        (xm_dependency){.path = map->texture_path, .found = true};
    map->texture_path = NULL;
    return true;
}

static bool load_found_file(gltf_reader *reader, const gltf_part *part, xm_map *map,
                            gltf_bytes *bytes)
{
    gltf_document *file = reader->file;
    source in;
    file->failed = !source_open(&in, map->texture_path, file->report);
    if (file->failed)
        return false;
    in.threads = reader->options->threads;
    if (list_library(reader->scene, map))
        file->budget += (uint64_t)GLTF_GROWTH * in.size;
    if (gltf_spend(file, part, in.size, 1))
        file->failed = !source_contents(&in, file->report);
    *bytes = (gltf_bytes){.start = in.owned, .size = in.size, .owned = in.owned};
    in.owned = NULL;
    source_close(&in);
    char name[NAME_TALLY_LONGEST];
    snprintf(name, sizeof name, "'%s'", map->texture);
    return !file->failed && gltf_refuse_lfs_pointer(file, part, name, bytes->start, bytes->size);
}

static bool load_file(gltf_reader *reader, const gltf_part *part, const char *uri,
                      gltf_bytes *bytes)
{
    xm_map map = {0};
    bool ok = gltf_find_file(reader, uri, &map);
    if (ok && map.texture_path)
        ok = load_found_file(reader, part, &map, bytes);
    else if (ok && strstr(uri, "://"))
        ok = gltf_fail(reader->file, part,
                       "xmesh reads only local files, not '%.300s'; put '%s' beside the model", uri,
                       path_name(map.texture));
    else if (ok)
        ok = gltf_fail(reader->file, part, "cannot find the file '%s'; put it beside the model",
                       map.texture);
    free(map.texture);
    free(map.texture_path);
    return ok;
}

static bool locate_buffer(gltf_reader *reader, const gltf_part *part, gltf_bytes *bytes)
{
    gltf_document *file = reader->file;
    const char *uri = gltf_text(file, part, "uri", NULL);
    const size_t length = gltf_size(file, part, "byteLength", 0);
    if (file->failed)
        return false;
    if (!uri)
        locate_binary_chunk(reader, part, bytes);
    else if (gltf_is_data_uri(uri))
        load_data_uri(reader, part, bytes);
    else
        load_file(reader, part, uri, bytes);
    if (bytes->size < length)
        return gltf_fail(file, part, "its data is cut short: it has %zu bytes, and needs %zu",
                         bytes->size, length);
    return !file->failed;
}

/* The range of a buffer that a view names, or its extension does. */
static bool find_range(gltf_reader *reader, const gltf_part *owner, gltf_bytes *range)
{
    gltf_document *file = reader->file;
    const gltf_part part = gltf_link(file, owner, "buffer", "buffers");
    const size_t offset = gltf_size(file, owner, "byteOffset", 0);
    const size_t length = gltf_size(file, owner, "byteLength", 0);
    if (!gltf_require(file, owner, "buffer") || !gltf_require(file, owner, "byteLength"))
        return false;
    gltf_bytes *whole = &reader->buffers[part.index];
    if (!whole->is_located && !locate_buffer(reader, &part, whole))
        return false;
    whole->is_located = true;
    if (offset > whole->size || length > whole->size - offset)
        return gltf_fail(file, owner, "it ends at byte %llu, and buffers[%zu] has %zu",
                         (unsigned long long)offset + length, part.index, whole->size);
    *range = (gltf_bytes){.start = whole->start ? whole->start + offset : NULL,
                          .size = length,
                          .file_offset = whole->file_offset + offset};
    return true;
}

typedef int decoder(void *out, size_t count, size_t stride, const unsigned char *in, size_t size);
typedef void filter(void *values, size_t count, size_t stride);

/* meshoptimizer asserts these sizes, so they are checked first. NULL if they do not suit. */
static decoder *decoder_for(const char *mode, size_t count, size_t stride)
{
    const bool holds_index = stride == 2 || stride == 4;
    if (strcmp(mode, "ATTRIBUTES") == 0 && stride > 0 && stride <= 256 && stride % 4 == 0)
        return meshopt_decodeVertexBuffer;
    if (strcmp(mode, "TRIANGLES") == 0 && holds_index && count % 3 == 0)
        return meshopt_decodeIndexBuffer;
    if (strcmp(mode, "INDICES") == 0 && holds_index)
        return meshopt_decodeIndexSequence;
    return NULL;
}

static filter *filter_for(const char *name, size_t stride)
{
    if (strcmp(name, "OCTAHEDRAL") == 0 && (stride == 4 || stride == 8))
        return meshopt_decodeFilterOct;
    if (strcmp(name, "QUATERNION") == 0 && stride == 8)
        return meshopt_decodeFilterQuat;
    if (strcmp(name, "EXPONENTIAL") == 0 && stride % 4 == 0)
        return meshopt_decodeFilterExp;
    return NULL;
}

const char *gltf_load_bytes(gltf_reader *reader, gltf_bytes *bytes)
{
    gltf_document *file = reader->file;
    if (!bytes)
        return NULL;
    if (bytes->start || !gltf_spend(file, NULL, bytes->size, 1))
        return bytes->start;
    bytes->owned = array_new(bytes->size, 1);
    if (gltf_allocated(file, bytes->owned != NULL) &&
        gltf_read_file(file, bytes->file_offset, bytes->size, bytes->owned))
        bytes->start = bytes->owned;
    return bytes->start;
}

static bool unpack(gltf_reader *reader, const gltf_part *packing, gltf_bytes *bytes)
{
    gltf_document *file = reader->file;
    const size_t count = gltf_size(file, packing, "count", 0);
    const size_t stride = gltf_size(file, packing, "byteStride", 0);
    const char *mode = gltf_text(file, packing, "mode", "");
    const char *filter_name = gltf_text(file, packing, "filter", "NONE");
    decoder *decode = decoder_for(mode, count, stride);
    filter *unfilter = filter_for(filter_name, stride);
    if (!decode || (!unfilter && strcmp(filter_name, "NONE") != 0))
        return gltf_fail(
            file, packing,
            "the mode '%.40s' and filter '%.40s' cannot give %zu elements of %zu bytes", mode,
            filter_name, count, stride);
    gltf_bytes packed = {0};
    if (!find_range(reader, packing, &packed) || !gltf_spend(file, packing, count, stride))
        return false;
    char *values = array_new(count, stride);
    *bytes = (gltf_bytes){.start = values, .size = count * stride, .owned = values};
    if (!gltf_allocated(file, values != NULL))
        return false;
    const unsigned char *in = (const unsigned char *)gltf_load_bytes(reader, &packed);
    if (in && decode(values, count, stride, in, packed.size) != 0)
        gltf_fail(file, packing, "the compressed data is damaged");
    free(packed.owned);
    if (unfilter && !file->failed)
        unfilter(values, count, stride);
    return !file->failed;
}

gltf_bytes *gltf_locate_view(gltf_reader *reader, const gltf_part *view)
{
    if (reader->file->failed)
        return NULL;
    gltf_bytes *bytes = &reader->views[view->index];
    if (bytes->is_located)
        return bytes;
    const gltf_part packing = gltf_extension(view, "EXT_meshopt_compression");
    bytes->is_located =
        packing.json ? unpack(reader, &packing, bytes) : find_range(reader, view, bytes);
    return bytes->is_located ? bytes : NULL;
}
