/* The steps of writing, and the three forms of the result: a GLB, a .gltf with its buffer beside
 * it, and a .gltf that holds its buffer as text, for a pipe or memory. */
#include "formats/gltf/write/write.h"

#include "base/endian.h"
#include "base/path.h"
#include "formats/gltf/write/writer.h"
#include "formats/import/base64.h"
#include "scene/matrix.h"

#include <string.h>

_Static_assert((sizeof GLTF_BUFFER_MARK - 1) % 4 == 0, "the first view must be aligned");

static bool write_contents(gltf_writer *writer)
{
    const size_t material_count = writer->scene->material_count;
    writer->world = matrices_at_rest(writer->scene);
    writer->materials = array_new(material_count, sizeof *writer->materials);
    if (!writer->world || !writer->materials)
        return report_no_memory(writer->report);
    for (size_t i = 0; i < material_count; i++)
        for (size_t coloring = 0; coloring < GLTF_COLORING_COUNT; coloring++)
            writer->materials[i][coloring] = XM_NONE;

    gltf_write_frames(writer);
    if (!gltf_write_meshes(writer))
        return false;
    gltf_write_animations(writer);
    gltf_link_nodes(writer);
    if (writer->file.failed)
        return report_no_memory(writer->report);
    gltf_report_unwritten(writer);
    return true;
}

static json_t *add_buffer(gltf_draft *file)
{
    uint32_t index = 0;
    json_t *entry = gltf_add(file, "buffers", &index);
    gltf_set_size(file, entry, "byteLength", file->binary.size);
    return entry;
}

static bool write_chunk(output *out, const char type[static 4], const buffer *contents)
{
    char header[GLB_CHUNK_HEADER_SIZE];
    memcpy(store_u32(header, (uint32_t)contents->size), type, 4);
    return output_write(out, header, sizeof header) &&
           output_write(out, contents->bytes, contents->size);
}

static bool write_glb(gltf_draft *file, buffer *text, output *out, xm_report *report)
{
    const bool has_binary = file->binary.size > 0;
    if (has_binary)
        add_buffer(file);
    gltf_draft_print(file, false, text);
    buffer_add(text, "   ", (4 - text->size % 4) % 4);
    if (file->failed || text->failed)
        return report_no_memory(report);
    uint64_t size = (uint64_t)GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE + text->size;
    if (has_binary)
        size += (uint64_t)GLB_CHUNK_HEADER_SIZE + file->binary.size;
    if (size > UINT32_MAX)
        return report_error(report, IN_FILE(out->path),
                            "a GLB holds 4 GiB, and this model needs more; use fewer triangles");
    char header[GLB_HEADER_SIZE] = GLB_MAGIC;
    store_u32(store_u32(header + 4, GLB_VERSION), (uint32_t)size);
    return output_write(out, header, sizeof header) && write_chunk(out, GLB_JSON_CHUNK, text) &&
           (!has_binary || write_chunk(out, GLB_BINARY_CHUNK, &file->binary));
}

static bool write_json(gltf_draft *file, buffer *text, output *out, xm_report *report)
{
    gltf_draft_print(file, true, text);
    buffer_add_char(text, '\n');
    if (file->failed || text->failed)
        return report_no_memory(report);
    return output_write(out, text->bytes, text->size);
}

static bool write_gltf_alone(gltf_draft *file, buffer *text, output *out, xm_report *report)
{
    if (file->binary.size > 0) {
        buffer uri = {0};
        buffer_add_text(&uri, "data:application/octet-stream;base64,");
        base64_encode(&uri, file->binary.bytes, file->binary.size);
        gltf_set(file, add_buffer(file), "uri",
                 uri.failed ? NULL : json_stringn_nocheck(uri.bytes, uri.size));
        buffer_free(&uri);
    }
    return write_json(file, text, out, report);
}

static bool write_gltf_and_buffer(gltf_draft *file, buffer *text, const char *path, output *out,
                                  xm_report *report)
{
    if (text_equal_nocase(path, out->path))
        return report_error(report, IN_FILE(path), "a glTF cannot have the name of its own buffer");
    if (file_stat(path).kind == FILE_SPECIAL)
        return report_error(report, IN_FILE(path), "cannot write a buffer to a pipe or device");
    gltf_set_uri(file, add_buffer(file), path_name(path));
    output side;
    if (!output_open(&side, path, report))
        return false;
    const bool ok = write_json(file, text, out, report) &&
                    output_write(&side, file->binary.bytes, file->binary.size);
    return output_close_both(&side, out, ok);
}

static bool write_files(gltf_writer *writer, output *out)
{
    gltf_draft *file = &writer->file;
    buffer text = {0};
    bool ok = false;
    if (writer->options->format == XM_FORMAT_GLB) {
        ok = write_glb(file, &text, out, writer->report);
    } else if (writer->embeds_images) {
        ok = write_gltf_alone(file, &text, out, writer->report);
    } else {
        char *path = path_with_ending(out->path, format_of(XM_FORMAT_GLTF)->side_extension);
        ok = path ? write_gltf_and_buffer(file, &text, path, out, writer->report)
                  : report_no_memory(writer->report);
        free(path);
    }
    buffer_free(&text);
    return ok;
}

bool gltf_write(const xm_scene *scene, output *out, const xm_save_options *options,
                xm_report *report)
{
    const bool is_one_file = options->format == XM_FORMAT_GLB || !output_has_folder(out);
    gltf_writer writer = {.file = gltf_draft_start(),
                          .scene = scene,
                          .options = options,
                          .report = report,
                          .embeds_images = is_one_file,
                          .common_root = XM_NONE};
    if (!is_one_file) {
        buffer_add_text(&writer.file.binary, GLTF_BUFFER_MARK);
        writer.file.failed |= writer.file.binary.failed;
    }
    const bool ok = write_contents(&writer) && write_files(&writer, out);
    gltf_draft_free(&writer.file);
    free(writer.nodes.items);
    unique_names_free(&writer.node_names);
    free(writer.world);
    free(writer.materials);
    name_map_free(&writer.texture_places);
    free(writer.textures.items);
    return ok;
}
