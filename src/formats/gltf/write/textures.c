/* Pictures, within the file or named by it, and what their alpha calls for. */
#include "formats/textures.h"
#include "base/path.h"
#include "formats/gltf/write/writer.h"
#include "image/convert.h"

#include <errno.h>
#include <string.h>

/* Blending needs sorting, which viewers do badly. So a picture that is solid or clear, but for the
 * soft edges between, is cut out instead. */
static xm_alpha_mode alpha_mode_of(const image *picture)
{
    enum { MARGIN = 16 };
    size_t clear = 0, partial = 0;
    for (size_t i = 0; i < picture->width * picture->height; i++) {
        const uint8_t alpha = picture->pixels[4 * i + 3];
        clear += alpha < MARGIN;
        partial += alpha >= MARGIN && alpha <= UINT8_MAX - MARGIN;
    }
    if (clear + partial == 0)
        return XM_ALPHA_OPAQUE;
    return partial <= clear / 8 ? XM_ALPHA_MASK : XM_ALPHA_BLEND;
}

/* A picture that cannot be decoded counts as opaque. */
static bool judge_alpha(gltf_writer *writer, const reference *file, xm_alpha_mode *mode)
{
    source in;
    const bool ok =
        reference_open(&in, writer->scene, *file->written, *file->found, writer->report);
    *mode = XM_ALPHA_OPAQUE;
    if (ok && image_probe(&in).may_have_alpha) {
        image picture = {0};
        errno = 0;
        if (image_decode(&picture, &in, NULL)) {
            *mode = alpha_mode_of(&picture);
            free(picture.pixels);
        } else {
            writer->file.failed |= errno == ENOMEM;
        }
    }
    source_close(&in);
    return ok;
}

/* NULL if glTF does not take the picture. */
static const char *mime_type_of(const source *in)
{
    const image_kind kind = image_probe(in).kind;
    if (kind == IMAGE_PNG)
        return "image/png";
    return kind == IMAGE_JPEG ? "image/jpeg" : NULL;
}

/* Adds a texture and its image, and returns the image. That has the stem of its file for a name, so
 * that the file gets the same one on the way back. */
static json_t *add_image(gltf_writer *writer, const reference *file, uint32_t *texture)
{
    uint32_t index = 0;
    json_t *entry = gltf_add(&writer->file, "images", &index);
    gltf_set_size(&writer->file, gltf_add(&writer->file, "textures", texture), "source", index);
    char *stem = path_with_ending(path_name(*file->found ? *file->found : *file->written), "");
    writer->file.failed |= !stem;
    gltf_set_name(writer, entry, stem);
    free(stem);
    return entry;
}

static bool embed_image(gltf_writer *writer, const reference *file, uint32_t *index)
{
    texture_file texture;
    const bool ok =
        texture_open(&texture, writer->scene, file, format_of(XM_FORMAT_GLB),
                     &(xm_texture_options){.threads = writer->options->threads}, writer->report);
    const source bytes = source_from_memory(texture.bytes, texture.size, NULL);
    const char *type = ok ? mime_type_of(&bytes) : NULL;
    if (type) {
        json_t *entry = add_image(writer, file, index);
        uint32_t view = 0;
        void *room = gltf_add_view(&writer->file, texture.size, GLTF_NO_TARGET, &view);
        if (room)
            memcpy(room, texture.bytes, texture.size);
        gltf_set(&writer->file, entry, "mimeType", json_string(type));
        gltf_set_size(&writer->file, entry, "bufferView", view);
    }
    texture_close(&texture);
    return ok;
}

/* Saving has already put a PNG beside the model for whatever needed converting. */
static bool link_image(gltf_writer *writer, const reference *file, uint32_t *index)
{
    source in;
    const bool ok =
        reference_open(&in, writer->scene, *file->written, *file->found, writer->report);
    if (ok && mime_type_of(&in))
        gltf_set_uri(&writer->file, add_image(writer, file, index), *file->written);
    source_close(&in);
    return ok;
}

static bool add_texture(gltf_writer *writer, const reference *file, uint32_t *index)
{
    if (!reference_exists(writer->scene, file)) {
        name_tally_add(&writer->missing_textures, AT(writer->scene->path, file->material->location),
                       *file->written);
        return true;
    }
    const bool embeds = writer->embeds_images || !*file->found;
    if (!(embeds ? embed_image(writer, file, index) : link_image(writer, file, index)))
        return false;
    if (*index == XM_NONE)
        name_tally_add(&writer->unreadable_textures, NOWHERE, *file->written);
    return true;
}

bool gltf_write_texture(gltf_writer *writer, const reference *file, uint32_t *index,
                        xm_alpha_mode *alpha_mode)
{
    *index = XM_NONE;
    const char *key = *file->found ? *file->found : *file->written;
    uint32_t known = name_map_get(&writer->texture_places, key);
    if (known == XM_NONE) {
        known = (uint32_t)writer->textures.count;
        if (!add_texture(writer, file, index))
            return false;
        if (!LIST_PUSH(writer->textures, (gltf_written_texture){*index, XM_ALPHA_AUTO}) ||
            !name_map_set(&writer->texture_places, key, known)) {
            writer->file.failed = true;
            return true;
        }
    }
    gltf_written_texture *texture = &writer->textures.items[known];
    *index = texture->index;
    if (!alpha_mode || texture->index == XM_NONE)
        return true;
    if (texture->alpha_mode == XM_ALPHA_AUTO && !judge_alpha(writer, file, &texture->alpha_mode))
        return false;
    *alpha_mode = texture->alpha_mode;
    return true;
}
