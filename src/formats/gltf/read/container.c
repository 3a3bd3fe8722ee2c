#include "formats/gltf/read/container.h"

#include "base/array.h"
#include "base/conflict.h"
#include "base/endian.h"
#include "base/lfs.h"
#include "formats/gltf/gltf.h"

#include <errno.h>

bool gltf_refuse_lfs_pointer(gltf_document *file, const gltf_part *at, const char *name,
                             const char *bytes, size_t size)
{
    return !lfs_is_pointer(bytes, size) || gltf_fail(file, at, "%s is " LFS_POINTER_ADVICE, name);
}

bool gltf_read_file(gltf_document *file, size_t offset, size_t size, void *into)
{
    if (!source_read(file->in, offset, size, into))
        return gltf_fail(file, NULL, "cannot read: %s", strerror(errno));
    return true;
}

/* The text starts `offset` bytes into the file. */
static bool refuse_json(gltf_document *file, const json_error_t *error, const char *text,
                        size_t offset)
{
    if (errno == ENOMEM)
        return gltf_allocated(file, false);
    xm_location location = {.offset = offset + (size_t)MAX_OF(error->position, 0)};
    if (!file->is_glb && error->line > 0)
        location = (xm_location){(size_t)error->line, (size_t)MAX_OF(error->column, 1), 0};
    const bool cut_short = json_error_code(error) == json_error_premature_end_of_input;
    file->failed = true;
    /* The position is just behind the first character that is not JSON. */
    if (error->position > 0 && conflict_is_marker(text + error->position - 1))
        return report_error(file->report, AT(file->in->name, location), CONFLICT_MESSAGE);
    /* Jansson takes a NUL for the end of the text. */
    if (error->position > 0 && text[error->position - 1] == '\0')
        return report_error(file->report, AT(file->in->name, location),
                            "the file is damaged: its text has a NUL byte");
    return report_error(file->report, AT(file->in->name, location), "%s: %s",
                        cut_short ? "the JSON is cut short" : "this is not valid JSON",
                        error->text);
}

/* The text ends in a NUL. Some programs pad it with more of them, where spaces belong. */
static bool parse(gltf_document *file, const char *text, size_t size, size_t offset)
{
    while (size > 0 && text[size - 1] == '\0')
        size--;
    const size_t mark = (size_t)(text_skip_bom(text) - text);
    json_error_t error;
    errno = 0;
    /* Whole numbers are read as reals, since `extras` may hold one of any size. */
    file->root =
        json_loadb(text + mark, size - mark, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    return file->root || refuse_json(file, &error, text + mark, offset + mark);
}

static bool parse_chunk(gltf_document *file, size_t offset, size_t size)
{
    char *text = array_new(size + 1, 1);
    if (!text)
        return gltf_allocated(file, false);
    text[size] = '\0';
    const bool ok = gltf_read_file(file, offset, size, text) && parse(file, text, size, offset);
    free(text);
    return ok;
}

static bool refuse_short_file(gltf_document *file, uint64_t needed)
{
    return gltf_fail(file, NULL, "the file is cut short: it has %zu bytes, and needs %llu",
                     file->in->size, (unsigned long long)needed);
}

/* Chunks of other types are for extensions, and are passed over. */
static bool open_chunks(gltf_document *file, size_t end)
{
    for (size_t offset = GLB_HEADER_SIZE; offset + GLB_CHUNK_HEADER_SIZE <= end;) {
        char header[GLB_CHUNK_HEADER_SIZE];
        if (!gltf_read_file(file, offset, sizeof header, header))
            return false;
        offset += sizeof header;
        const size_t size = load_u32(header);
        if (size > file->in->size - offset)
            return refuse_short_file(file, (uint64_t)offset + size);
        if (!file->root && memcmp(header + 4, GLB_JSON_CHUNK, 4) != 0)
            break;
        if (!file->root && !parse_chunk(file, offset, size))
            return false;
        if (memcmp(header + 4, GLB_BINARY_CHUNK, 4) == 0) {
            file->has_binary = true;
            file->binary_offset = offset;
            file->binary_size = size;
            break;
        }
        offset += size;
    }
    return file->root || gltf_fail(file, NULL, "the GLB does not start with a JSON chunk");
}

static bool refuse_version(gltf_document *file, const char *version)
{
    return gltf_fail(file, NULL,
                     "this is glTF %.20s, and xmesh reads glTF 2; export the model again as that",
                     version);
}

static bool open_glb(gltf_document *file, const char header[static GLB_HEADER_SIZE])
{
    if (file->in->size < GLB_HEADER_SIZE)
        return refuse_short_file(file, GLB_HEADER_SIZE);
    const uint32_t version = load_u32(header + 4), size = load_u32(header + 8);
    if (version != GLB_VERSION) {
        char number[16];
        snprintf(number, sizeof number, "%lu", (unsigned long)version);
        return refuse_version(file, number);
    }
    if (size > file->in->size)
        return refuse_short_file(file, size);
    return open_chunks(file, size);
}

static bool open_text(gltf_document *file)
{
    const char *text = source_contents(file->in, file->report);
    file->failed = !text;
    if (!text || !gltf_refuse_lfs_pointer(file, NULL, "this", text, file->in->size))
        return false;
    if (file->in->size == 0)
        return gltf_fail(file, NULL, "the file is empty");
    if (*text_skip_bom_and_space(text) != '{')
        return gltf_fail(file, NULL, "this is not glTF: it starts with neither 'glTF' nor '{'");
    return parse(file, text, file->in->size, 0);
}

static bool check_version(gltf_document *file)
{
    const gltf_part root = gltf_root(file), asset = gltf_object(file, &root, "asset");
    if (!asset.json)
        return gltf_fail(file, NULL, "this is JSON, but not glTF: it has no 'asset'");
    const json_t *stated = gltf_member(&asset, "version").json;
    const char *version = json_string_value(stated);
    if (json_is_real(stated) && json_real_value(stated) < 2)
        version = "1";
    if (version && strcmp(version, "2") != 0 && strncmp(version, "2.", 2) != 0)
        return refuse_version(file, version);
    const char *least = gltf_text(file, &asset, "minVersion", "2.0");
    if (strcmp(least, "2.0") != 0)
        return gltf_fail(file, &asset, "the file needs glTF %.20s, and xmesh reads 2.0", least);
    return !file->failed;
}

bool gltf_open(gltf_document *file)
{
    char header[GLB_HEADER_SIZE] = {0};
    if (!gltf_read_file(file, 0, MIN_OF(file->in->size, sizeof header), header))
        return false;
    file->is_glb = memcmp(header, GLB_MAGIC, 4) == 0;
    const bool ok = file->is_glb ? open_glb(file, header) : open_text(file);
    return ok && check_version(file);
}
