/* Textures: their pictures, embedded or beside the model, and the UVs that they take. */
#include "base/path.h"
#include "formats/gltf/read/reader.h"
#include "image/convert.h"
#include "scene/images.h"

#include <errno.h>
#include <string.h>

/* Takes over the bytes. A picture with no name is called after the model, so that the pictures of
 * several models can share a folder. */
static bool add_picture(gltf_reader *reader, const gltf_part *entry, const char *name,
                        image_kind kind, void *bytes, size_t size, xm_map *map)
{
    const char *path = reader->file->in->path;
    const char *model = path && strcmp(path, "-") != 0 ? path_name(path) : "image";
    char made[NAME_TALLY_LONGEST];
    snprintf(made, sizeof made, "%.*s_%zu.png", (int)MIN_OF(path_extension(model) - model, 90),
             model, entry->index);
    const char *added = scene_add_image(reader->scene, *name ? name : made,
                                        image_kind_extension(kind), bytes, size);
    free(map->texture_path);
    map->texture_path = NULL;
    return gltf_allocated(reader->file, added && text_assign(&map->texture, added));
}

static bool leave_out(gltf_reader *reader, const gltf_part *entry, const char *name,
                      const char *kind, xm_map *map)
{
    char text[NAME_TALLY_LONGEST];
    if (*name)
        snprintf(text, sizeof text, "%.200s (%s)", name, kind);
    else
        snprintf(text, sizeof text, "images[%zu] (%s)", entry->index, kind);
    name_tally_add(&reader->unreadable_textures, NOWHERE, text);
    free(map->texture);
    free(map->texture_path);
    *map = (xm_map){0};
    return true;
}

/* No player of .X takes WebP. */
static bool add_as_png(gltf_reader *reader, const gltf_part *entry, const char *name, source *in,
                       xm_map *map)
{
    const xm_texture_options options = {.format = XM_IMAGE_PNG,
                                        .threads = reader->options->threads};
    size_t size = 0;
    image_kind kind = IMAGE_UNKNOWN;
    errno = 0;
    void *bytes = image_convert(in, &options, &size, &kind, NULL);
    if (bytes)
        return add_picture(reader, entry, name, kind, bytes, size, map);
    if (errno == ENOMEM)
        return gltf_allocated(reader->file, false);
    return leave_out(reader, entry, name, "WebP that cannot be decoded", map);
}

static bool take_embedded(gltf_reader *reader, const gltf_part *entry, const char *bytes,
                          size_t size, xm_map *map)
{
    const char *name = gltf_text(reader->file, entry, "name", "");
    if (!gltf_spend(reader->file, entry, size, 1))
        return false;
    source in = source_from_memory(bytes, size, NULL);
    const image_kind kind = image_probe(&in).kind;
    bool ok = true;
    if (kind == IMAGE_WEBP) {
        ok = add_as_png(reader, entry, name, &in, map);
    } else if (kind == IMAGE_KTX2) {
        ok = leave_out(reader, entry, name, image_kind_name(kind), map);
    } else if (kind == IMAGE_UNKNOWN || kind == IMAGE_LFS_POINTER) {
        ok = leave_out(reader, entry, name, "of an unknown kind", map);
    } else {
        void *copy = array_copy(bytes, size, 1);
        ok = copy ? add_picture(reader, entry, name, kind, copy, size, map)
                  : gltf_allocated(reader->file, false);
    }
    source_close(&in);
    return ok;
}

static bool take_file(gltf_reader *reader, const gltf_part *entry, const char *uri, xm_map *map)
{
    if (!gltf_find_file(reader, uri, map))
        return false;
    if (text_ends_with_nocase(map->texture, ".ktx2"))
        return leave_out(reader, entry, map->texture, "KTX2", map);
    if (text_ends_with_nocase(map->texture, ".avif"))
        return leave_out(reader, entry, map->texture, "AVIF", map);
    if (!map->texture_path && reader->folder)
        name_tally_add(&reader->missing_textures, NOWHERE, map->texture);
    if (!map->texture_path || !text_ends_with_nocase(map->texture, ".webp"))
        return true;
    source in;
    reader->file->failed = !source_open(&in, map->texture_path, reader->file->report);
    if (reader->file->failed)
        return false;
    const bool ok = add_as_png(reader, entry, map->texture, &in, map);
    source_close(&in);
    return ok;
}

static bool read_picture(gltf_reader *reader, const gltf_part *entry, xm_map *map)
{
    gltf_document *file = reader->file;
    const char *uri = gltf_text(file, entry, "uri", "");
    const gltf_part view = gltf_link(file, entry, "bufferView", "bufferViews");
    if (file->failed)
        return false;
    if (view.json) {
        gltf_bytes *bytes = gltf_locate_view(reader, &view);
        return gltf_load_bytes(reader, bytes) &&
               take_embedded(reader, entry, bytes->start, bytes->size, map);
    }
    if (!*uri)
        return take_embedded(reader, entry, "", 0, map);
    if (!gltf_is_data_uri(uri))
        return take_file(reader, entry, uri, map);
    buffer data = {0};
    const bool ok = gltf_decode_data_uri(file, entry, &data) &&
                    take_embedded(reader, entry, data.bytes, data.size, map);
    buffer_free(&data);
    return ok;
}

/* The PNG or JPEG if the texture has one, and otherwise what an extension offers. */
static gltf_part image_of(gltf_document *file, const gltf_part *texture)
{
    static const char *const extensions[] = {"EXT_texture_webp", "MSFT_texture_dds",
                                             "KHR_texture_basisu", "EXT_texture_avif"};
    gltf_part entry = gltf_link(file, texture, "source", "images");
    for (size_t i = 0; !entry.json && i < COUNT_OF(extensions); i++) {
        const gltf_part extension = gltf_extension(texture, extensions[i]);
        entry = gltf_link(file, &extension, "source", "images");
    }
    return entry;
}

static gltf_mapping mapping_of(gltf_document *file, const gltf_part *use)
{
    const gltf_part transform = gltf_extension(use, "KHR_texture_transform");
    gltf_mapping mapping = {.set = gltf_size(file, use, "texCoord", 0)};
    mapping.set = gltf_size(file, &transform, "texCoord", mapping.set);
    double scale[2] = {1, 1};
    gltf_numbers(file, &transform, "scale", scale, 2);
    gltf_numbers(file, &transform, "offset", mapping.offset, 2);
    const double angle = gltf_number(file, &transform, "rotation", 0);
    mapping.by_u[0] = scale[0] * cos(angle);
    mapping.by_u[1] = 0 - scale[0] * sin(angle);
    mapping.by_v[0] = scale[1] * sin(angle);
    mapping.by_v[1] = scale[1] * cos(angle);
    return mapping;
}

bool gltf_mappings_equal(const gltf_mapping *a, const gltf_mapping *b)
{
    for (size_t i = 0; i < 2; i++)
        if (a->by_u[i] != b->by_u[i] || a->by_v[i] != b->by_v[i] || a->offset[i] != b->offset[i])
            return false;
    return a->set == b->set;
}

static bool repeats(gltf_document *file, const gltf_part *texture)
{
    enum { REPEAT = 10497 };
    const gltf_part sampler = gltf_link(file, texture, "sampler", "samplers");
    return gltf_size(file, &sampler, "wrapS", REPEAT) == REPEAT &&
           gltf_size(file, &sampler, "wrapT", REPEAT) == REPEAT;
}

bool gltf_read_texture(gltf_reader *reader, const gltf_part *owner, const char *key, xm_map *map,
                       gltf_mapping *mapping)
{
    gltf_document *file = reader->file;
    const gltf_part use = gltf_object(file, owner, key);
    const gltf_part texture = gltf_link(file, &use, "index", "textures");
    const gltf_part entry = image_of(file, &texture);
    *mapping = mapping_of(file, &use);
    if (!entry.json || file->failed)
        return !file->failed;
    gltf_picture *picture = &reader->pictures[entry.index];
    if (!picture->is_read) {
        picture->is_read = true;
        reader->losses[GLTF_LOST_CLAMPING] += !repeats(file, &texture);
        if (!read_picture(reader, &entry, &picture->map))
            return false;
    }
    return gltf_allocated(file, text_assign(&map->texture, picture->map.texture) &&
                                    text_assign(&map->texture_path, picture->map.texture_path));
}
