#include "formats/fbx/textures.h"

#include "base/buffer.h"
#include "base/path.h"
#include "formats/import/base64.h"
#include "image/convert.h"
#include "scene/images.h"

/* ---- Paths ---------------------------------------------------------------------------------- */

/* A Texture and a Video spell this record differently. */
static fbx_text absolute_path(const fbx_object *object)
{
    const fbx_record *record = fbx_child(object->record, "FileName");
    return fbx_string(record ? record : fbx_child(object->record, "Filename"), 0);
}

/* The relative path, though that is often absolute too, or else the absolute one. */
static fbx_text written_path(const fbx_object *object)
{
    const fbx_text relative = fbx_string(fbx_child(object->record, "RelativeFilename"), 0);
    return relative.length > 0 ? relative : absolute_path(object);
}

bool fbx_same_picture(const fbx_object *a, const fbx_object *b)
{
    const fbx_text first = written_path(a), second = written_path(b);
    return first.length == second.length && memcmp(first.start, second.start, first.length) == 0;
}

static const fbx_record *content_of(const fbx_object *video)
{
    const fbx_record *content = video ? fbx_child(video->record, "Content") : NULL;
    return fbx_string(content, 0).length > 0 ? content : NULL;
}

const fbx_object *fbx_file_texture(const fbx_objects *objects, const fbx_object *texture,
                                   bool *further)
{
    enum { MOST_STEPS = 8 }; /* The connections may form a cycle. */
    for (size_t step = 0; step < MOST_STEPS; step++) {
        const fbx_object *video = fbx_first_source(objects, texture, FBX_VIDEO);
        if (written_path(texture).length > 0 || content_of(video))
            return texture;
        fbx_sources inputs = fbx_sources_of(objects, texture, FBX_TEXTURE);
        if (!fbx_next_source(&inputs))
            break;
        texture = inputs.object;
        *further |= fbx_next_source(&inputs);
    }
    *further = true;
    return NULL;
}

/* ---- Embedded pictures ---------------------------------------------------------------------- */

/* Where several videos show one file, only one of them holds it. */
static bool list_embedded(fbx_textures *textures)
{
    const fbx_objects *objects = &textures->reader->objects;
    for (uint32_t i = 0; i < objects->count; i++) {
        const fbx_object *video = &objects->items[i];
        if (video->kind != FBX_VIDEO || !content_of(video))
            continue;
        const fbx_text path = written_path(video);
        if (path.length > 0 && !name_map_set_slice(&textures->embedded, path.start, path.length, i))
            return false;
    }
    return true;
}

/* NULL if the picture is not embedded. */
static fbx_object *holder_of(const fbx_textures *textures, const fbx_object *texture)
{
    const fbx_objects *objects = &textures->reader->objects;
    fbx_object *video = fbx_first_source(objects, texture, FBX_VIDEO);
    if (content_of(video))
        return video;
    const fbx_text path = written_path(video ? video : texture);
    const uint32_t index = name_map_get_slice(&textures->embedded, path.start, path.length);
    return index == XM_NONE ? NULL : &objects->items[index];
}

/* Returns false if ASCII holds something other than base64. It may be in several strings. */
static bool gather_content(const fbx_document *document, const fbx_record *content, buffer *bytes)
{
    for (size_t i = 0; i < content->value_count; i++) {
        const fbx_text piece = fbx_string(content, i);
        if (document->binary)
            buffer_add(bytes, piece.start, piece.length);
        else if (!base64_decode(bytes, piece.start, piece.length))
            return false;
    }
    return true;
}

/* Blender repeats a picture for each texture that shows it. */
static uint32_t find_equal_image(const xm_scene *scene, const buffer *bytes)
{
    for (uint32_t i = 0; i < scene->image_count; i++)
        if (scene->images[i].size == bytes->size &&
            memcmp(scene->images[i].bytes, bytes->bytes, bytes->size) == 0)
            return i;
    return XM_NONE;
}

/* Sets the video's `made` to its image, unless its content is damaged. */
static bool add_image(fbx_textures *textures, fbx_object *video, const char *path)
{
    fbx_reader *reader = textures->reader;
    buffer bytes = {0};
    const bool sound = gather_content(&reader->document, content_of(video), &bytes);
    if (bytes.failed || !sound || bytes.size == 0) {
        const bool out_of_memory = bytes.failed;
        name_tally_add(&textures->damaged, FBX_AT_OBJECT(reader, video), path);
        buffer_free(&bytes);
        return !out_of_memory;
    }
    video->made = find_equal_image(reader->scene, &bytes);
    if (video->made != XM_NONE) {
        buffer_free(&bytes);
        return true;
    }
    const source picture = source_from_memory(bytes.bytes, bytes.size, NULL);
    const char *extension = image_kind_extension(image_probe(&picture).kind);
    video->made = (uint32_t)reader->scene->image_count;
    return scene_add_image(reader->scene, path, extension, bytes.bytes, bytes.size) != NULL;
}

/* ---- Pictures in files ---------------------------------------------------------------------- */

/* Autodesk's programs unpack a file's pictures into NAME.fbm, and shops put them in "textures". */
static bool list_folders(fbx_textures *textures, const char *path)
{
    char **folders = textures->folders;
    folders[0] = path_folder(path);
    if (!folders[0])
        return false;
    folders[1] = path_with_ending(path, ".fbm");
    folders[2] = path_join(folders[0], "textures");
    folders[3] = path_join(folders[0], "../textures");
    return folders[1] && folders[2] && folders[3];
}

/* What lies near the model comes before the path on its author's machine. */
static char *search_for(fbx_textures *textures, const char *written, const char *absolute)
{
    finder *search = &textures->search;
    char *spelled = finder_spell(search, written);
    if (!spelled)
        return NULL;
    const char *name = path_name(spelled);
    char *found = NULL;
    if (name != spelled && !finder_is_absolute(spelled))
        found = finder_find(search, textures->folders[0], spelled);
    for (size_t i = 0; !found && i < FBX_TEXTURE_FOLDERS; i++)
        found = finder_find(search, textures->folders[i], name);
    if (!found && finder_is_absolute(spelled) && strcmp(written, absolute) != 0)
        found = finder_find(search, textures->folders[0], spelled);
    free(spelled);

    spelled = found || !*absolute ? NULL : finder_spell(search, absolute);
    if (spelled)
        found = finder_find(search, textures->folders[0], spelled);
    free(spelled);
    return found;
}

static bool find_file(fbx_textures *textures, const fbx_object *texture, xm_map *map)
{
    const fbx_reader *reader = textures->reader;
    if (!reader->path || name_map_get(&textures->missed, map->texture) != XM_NONE)
        return true;
    char *absolute = fbx_copy_text(&reader->document, absolute_path(texture));
    if (!absolute)
        return false;
    map->texture_path = search_for(textures, map->texture, absolute);
    free(absolute);
    if (map->texture_path)
        return true;
    name_tally_add(&textures->missing, FBX_AT_OBJECT(reader, texture), map->texture);
    return name_map_set(&textures->missed, map->texture, 0);
}

/* ---- Either --------------------------------------------------------------------------------- */

bool fbx_textures_start(fbx_textures *textures, fbx_reader *reader)
{
    textures->reader = reader;
    textures->search = finder_start(reader->options);
    return list_embedded(textures) && (!reader->path || list_folders(textures, reader->path));
}

bool fbx_find_texture(fbx_textures *textures, const fbx_object *texture, xm_map *map)
{
    const fbx_reader *reader = textures->reader;
    map->texture = fbx_copy_text(&reader->document, written_path(texture));
    if (!map->texture)
        return false;
    fbx_object *video = holder_of(textures, texture);
    if (video && video->made == XM_NONE && !add_image(textures, video, map->texture))
        return false;
    if (video && video->made != XM_NONE)
        return text_assign(&map->texture, reader->scene->images[video->made].name);
    if (!*map->texture)
        return text_assign(&map->texture, NULL);
    return find_file(textures, texture, map);
}

bool fbx_textures_finish(fbx_textures *textures)
{
    xm_report *report = textures->reader->report;
    const name_tally *missing = &textures->missing, *damaged = &textures->damaged;
    finder_hand_over(&textures->search, textures->reader->scene);
    if (textures->search.failed)
        return false;
    if (damaged->count > 0)
        report_loss(report, XM_WARNING, "bad-texture", damaged->first,
                    "cannot read the base64 of the embedded texture%s %s",
                    text_plural(damaged->count), damaged->text);
    if (missing->count > 0)
        report_warning(report, "missing-texture", missing->first,
                       "cannot find the texture%s %s; looked beside the FBX and in its .fbm and "
                       "textures folders too",
                       text_plural(missing->count), missing->text);
    return true;
}

void fbx_textures_free(fbx_textures *textures)
{
    finder_end(&textures->search);
    for (size_t i = 0; i < FBX_TEXTURE_FOLDERS; i++)
        free(textures->folders[i]);
    name_map_free(&textures->embedded);
    name_map_free(&textures->missed);
}
