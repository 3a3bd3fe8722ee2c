#include "formats/textures.h"

#include "base/array.h"
#include "base/path.h"
#include "effects/builtin.h"
#include "image/convert.h"
#include "scene/images.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

bool format_holds(const format_info *format, reference_kind kind)
{
    if (reference_is_map(kind))
        return format->holds_maps;
    return kind == REFERENCE_TEXTURE || format->native;
}

/* ---- One texture ---------------------------------------------------------------------------- */

/* An effect is no picture, and the extension of a sphere map tells how it is blended. */
static bool may_convert(reference_kind kind)
{
    return kind != REFERENCE_EFFECT && kind != REFERENCE_SPHERE_MAP;
}

enum { REASON_SIZE = 256 };

static void keep_error(const xm_message *message, void *user)
{
    if (message->severity == XM_ERROR)
        snprintf(user, REASON_SIZE, "%s", message->text);
}

static void convert_if_needed(texture_file *texture, const format_info *format,
                              xm_texture_options options, xm_report *report)
{
    const image_header header = image_probe(&texture->original);
    const bool stays_jpeg = header.kind == IMAGE_JPEG && options.format == XM_IMAGE_KEEP;
    if (format->web_images && !stays_jpeg)
        options.format = XM_IMAGE_PNG;
    if (options.format == XM_IMAGE_KEEP && options.size == 0)
        return;
    if (!image_needs_converting(&header, &options))
        return;

    char reason[REASON_SIZE] = "";
    xm_report quiet = {.on_message = keep_error, .user = reason};
    image_kind kind = IMAGE_UNKNOWN;
    size_t size = 0;
    texture->converted = image_convert(&texture->original, &options, &size, &kind, &quiet);
    if (!texture->converted) {
        report_warning(report, "bad-texture", IN_FILE(texture->original.name),
                       "cannot convert this texture, so it stays as it is: %s", reason);
        return;
    }
    texture->bytes = texture->converted;
    texture->size = size;
    texture->new_extension = image_kind_extension(kind);
}

bool texture_open(texture_file *texture, const xm_scene *scene, const reference *file,
                  const format_info *format, const xm_texture_options *options, xm_report *report)
{
    *texture = (texture_file){0};
    if (!reference_open(&texture->original, scene, *file->written, *file->found, report))
        return false;
    texture->bytes = source_contents(&texture->original, report);
    texture->size = texture->original.size;
    if (texture->bytes && may_convert(file->kind))
        convert_if_needed(texture, format, *options, report);
    return texture->bytes != NULL;
}

void texture_close(texture_file *texture)
{
    source_close(&texture->original);
    free(texture->converted);
}

char *texture_name(const texture_file *texture, const char *original_name, uint32_t checksum,
                   uint32_t attempt)
{
    const char *extension = path_extension(original_name);
    const int stem = (int)(extension - original_name);
    if (texture->new_extension)
        extension = texture->new_extension;
    if (attempt == 0)
        return text_format("%.*s%s", stem, original_name, extension);
    return text_format("%.*s_%08" PRIx32 "%s", stem, original_name, checksum + attempt - 1,
                       extension);
}

static const char *original_name_of(const reference *file)
{
    return *file->found ? path_name(*file->found) : *file->written;
}

/* ---- Every texture of a scene --------------------------------------------------------------- */

/* What has become of each original, so that one which many materials share is handled once. */
typedef struct texture_results {
    name_map places;
    file_names results; /* NULL where the original stays */
} texture_results;

/* Sets `result` to a new string, or leaves it NULL if the original is to stay. */
typedef bool texture_handler(xm_scene *scene, const reference *file, void *context, char **result,
                             xm_report *report);

static bool handle_once(texture_results *done, texture_handler *handle, void *context,
                        xm_scene *scene, const reference *file, const char **result,
                        xm_report *report)
{
    const char *original = *file->found ? *file->found : *file->written;
    uint32_t known = name_map_get(&done->places, original);
    if (known == XM_NONE) {
        known = (uint32_t)done->results.count;
        if (!LIST_PUSH(done->results, NULL) || !name_map_set(&done->places, original, known))
            return report_no_memory(report);
        if (!handle(scene, file, context, &done->results.items[known], report))
            return false;
    }
    assert(known < done->results.count);
    *result = done->results.items[known];
    return true;
}

static void texture_results_free(texture_results *done)
{
    name_map_free(&done->places);
    file_names_free(&done->results);
}

static bool convert_to_image(xm_scene *scene, const reference *file, void *context, char **name,
                             xm_report *report)
{
    texture_file texture;
    bool ok = texture_open(&texture, scene, file, format_of(XM_FORMAT_AUTO), context, report);
    if (ok && texture.converted) {
        const char *added = scene_add_image(scene, original_name_of(file), texture.new_extension,
                                            texture.converted, texture.size);
        texture.converted = NULL;
        *name = added ? text_copy(added) : NULL;
        if (!*name)
            ok = report_no_memory(report);
    }
    texture_close(&texture);
    return ok;
}

bool xm_convert_textures(xm_scene *scene, const xm_texture_options *options, xm_report *report)
{
    xm_texture_options wanted = options ? *options : (xm_texture_options){0};
    texture_results done = {0};
    bool ok = true;
    for (reference file = references_of_scene(scene); ok && reference_next(&file);) {
        const char *name = NULL;
        if (reference_exists(scene, &file))
            ok = handle_once(&done, convert_to_image, &wanted, scene, &file, &name, report);
        if (name && !(text_assign(file.written, name) && text_assign(file.found, NULL)))
            ok = report_no_memory(report);
    }
    texture_results_free(&done);
    return ok;
}

typedef struct destination {
    const char *model;
    const format_info *format;
} destination;

static bool holds_same_bytes(const char *path, const texture_file *texture)
{
    const file_status status = file_stat(path);
    if (status.kind != FILE_REGULAR || status.size != texture->size)
        return false;
    source present;
    const char *bytes = source_open(&present, path, NULL) ? source_contents(&present, NULL) : NULL;
    const bool same =
        bytes && present.size == texture->size && memcmp(bytes, texture->bytes, texture->size) == 0;
    source_close(&present);
    return same;
}

/* A link that leads to no file yet would be written through, to some other folder. */
static bool is_free(const char *path)
{
    if (file_stat(path).kind != FILE_MISSING)
        return false;
    char *real = file_real_path(path);
    const bool stays = !real || file_share_folder(real, path);
    free(real);
    return stays;
}

static bool write_under_free_name(const texture_file *texture, const char *original_name,
                                  const char *model, char **path, xm_report *report)
{
    const uint32_t checksum = (uint32_t)crc32_z(0, (const Bytef *)texture->bytes, texture->size);
    for (uint32_t attempt = 0;; attempt++) {
        char *name = texture_name(texture, original_name, checksum, attempt);
        free(*path);
        *path = name ? path_beside(model, name) : NULL;
        free(name);
        if (!*path)
            return report_no_memory(report);
        if (holds_same_bytes(*path, texture))
            return true;
        if (is_free(*path))
            return output_file(*path, texture->bytes, texture->size, report);
    }
}

static bool write_if_needed(xm_scene *scene, const reference *file, void *context, char **path,
                            xm_report *report)
{
    const destination *to = context;
    if (file->kind == REFERENCE_EFFECT && !*file->found) {
        *path = path_beside(to->model, *file->written);
        return *path ? builtin_effect_write(scene_find_image(scene, *file->written), *path, report)
                     : report_no_memory(report);
    }
    texture_file texture;
    bool ok = texture_open(&texture, scene, file, to->format, &(xm_texture_options){0}, report);
    if (ok && (texture.converted || !*file->found))
        ok = write_under_free_name(&texture, original_name_of(file), to->model, path, report);
    texture_close(&texture);
    return ok;
}

bool textures_write_beside(xm_scene *scene, output *model, const format_info *format,
                           xm_report *report)
{
    if (format->embeds_images || (scene->image_count == 0 && !format->web_images))
        return true;
    /* A .gltf that has no folder holds its images as data URIs. */
    if (format->web_images && !output_has_folder(model))
        return true;
    destination to = {model->path, format};
    texture_results done = {0};
    bool ok = true, homeless = false;
    for (reference file = references_of_scene(scene); ok && reference_next(&file);) {
        const bool in_memory = !*file.found && reference_exists(scene, &file);
        const bool may_need_file = in_memory || (*file.found && format->web_images);
        if (!may_need_file || !format_holds(format, file.kind))
            continue;
        const char *path = NULL;
        if (!output_has_folder(model))
            homeless |= in_memory;
        else if (output_may_continue(model))
            ok = handle_once(&done, write_if_needed, &to, scene, &file, &path, report);
        if (path && !(text_assign(file.found, path) && text_assign(file.written, path_name(path))))
            ok = report_no_memory(report);
    }
    texture_results_free(&done);
    if (homeless && model->path)
        report_loss(report, XM_WARNING, "missing-texture", IN_FILE(scene->path),
                    "the embedded textures need files of their own, which a pipe cannot carry; "
                    "write to a file");
    return ok;
}
