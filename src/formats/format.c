#include "formats/format.h"

#include "base/array.h"
#include "formats/fbx/read.h"
#include "formats/gltf/read/read.h"
#include "formats/gltf/write/write.h"
#include "formats/obj/read/read.h"
#include "formats/obj/write/write.h"
#include "formats/x/read/read.h"
#include "formats/x/write/write.h"
#include "scene/scene.h"

#include <stdio.h>
#include <string.h>

#define X_ENCODING(format, word)                                                                   \
    .id = (format), .name = (word), .family = "x", .title = ".X", .extensions = {".x"},            \
    .sniff = x_sniff, .read = x_read, .write = x_write, .survey = x_survey, .native = true,        \
    .holds_rig = true

#define GLTF_FORM(format, word)                                                                    \
    .id = (format), .name = (word), .family = "gltf", .title = "glTF", .read = gltf_read,          \
    .write = gltf_write, .survey = gltf_survey, .mark = GLTF_MARK, .mirrored = true,               \
    .holds_rig = true, .holds_maps = true, .utf8 = true, .web_images = true,                       \
    .reader_finds_textures = true

/* The rows of a family stand together, and those that cannot be written come last. */
static const format_info formats[] = {
    {.id = XM_FORMAT_AUTO, .name = "generated", .family = "", .title = "a generated scene"},
    {X_ENCODING(XM_FORMAT_TEXT, "text")},
    {X_ENCODING(XM_FORMAT_BINARY, "binary"), .binary = true},
    {X_ENCODING(XM_FORMAT_TZIP, "tzip"), .compressed = true},
    {X_ENCODING(XM_FORMAT_BZIP, "bzip"), .binary = true, .compressed = true},
    {.id = XM_FORMAT_OBJ,
     .name = "obj",
     .family = "obj",
     .title = "OBJ",
     .extensions = {".obj"},
     .side_extension = ".mtl",
     .side_title = "MTL",
     .mark = XM_OBJ_MARK,
     .side_mark = XM_OBJ_MARK,
     .sniff = obj_sniff,
     .read = obj_read,
     .write = obj_save,
     .mirrored = true,
     .holds_maps = true,
     .reader_finds_textures = true},
    {GLTF_FORM(XM_FORMAT_GLB, "glb"), .extensions = {".glb", ".vrm"}, .sniff = glb_sniff,
     .binary = true, .embeds_images = true},
    {GLTF_FORM(XM_FORMAT_GLTF, "gltf"), .extensions = {".gltf"}, .side_extension = ".bin",
     .side_title = "buffer", .side_mark = GLTF_BUFFER_MARK, .sniff = gltf_sniff},
    {.id = XM_FORMAT_FBX,
     .name = "fbx",
     .family = "fbx",
     .title = "FBX",
     .extensions = {".fbx"},
     .sniff = fbx_sniff,
     .read = fbx_read,
     .mirrored = true,
     .holds_rig = true,
     .holds_maps = true,
     .utf8 = true,
     .reader_finds_textures = true},
};

_Static_assert(COUNT_OF(formats) == SCENE_FORMAT_COUNT, "each xm_format has a row, in its order");

const format_info *format_of(xm_format format)
{
    return &formats[(size_t)format < COUNT_OF(formats) ? format : XM_FORMAT_AUTO];
}

const format_info *format_next(const format_info *row)
{
    const format_info *next = row ? row + 1 : &formats[XM_FORMAT_TEXT];
    return next < formats + COUNT_OF(formats) ? next : NULL;
}

const format_info *format_by_extension(const char *path)
{
    for (const format_info *row = NULL; (row = format_next(row));)
        for (const char *const *extension = row->extensions; *extension; extension++)
            if (text_ends_with_nocase(path, *extension))
                return row;
    return NULL;
}

const format_info *format_to_read(const source *in)
{
    /* OBJ has no signature, so its reader gets whatever is left, and says what that looks like. */
    const format_info *fallback = format_of(XM_FORMAT_OBJ);
    char head[FORMAT_HEAD_SIZE + SOURCE_PADDING] = {0};
    if (!source_read(in, 0, MIN_OF(in->size, FORMAT_HEAD_SIZE - 1), head))
        return fallback;

    const format_info *named = format_by_extension(in->name), *plausible = NULL;
    for (const format_info *row = NULL; (row = format_next(row));) {
        const format_match match = row->sniff(head);
        if (match == FORMAT_CERTAIN)
            return row;
        if (match == FORMAT_PLAUSIBLE && (!plausible || row == named))
            plausible = row;
    }
    if (plausible)
        return plausible;
    /* A damaged file gets the complaint of the reader that its name suggests, which helps most. */
    return named ? named : fallback;
}

const format_info *format_to_write(xm_format requested, const char *path, xm_format scene_format)
{
    if (requested != XM_FORMAT_AUTO)
        return format_of(requested);
    const format_info *named = path ? format_by_extension(path) : NULL;
    if (named && named->write && !named->native)
        return named;
    return format_of(format_of(scene_format)->native ? scene_format : XM_FORMAT_TEXT);
}

format_set format_family(const char *name, size_t length)
{
    format_set rows = 0;
    for (const format_info *row = NULL; (row = format_next(row));)
        if (text_slice_is_nocase(name, length, row->family))
            rows |= FORMAT_BIT(row->id);
    return rows;
}

static void add_to_list(char *list, const char *separator, const char *word)
{
    const size_t length = strlen(list);
    snprintf(list + length, FORMAT_LIST_SIZE - length, "%s%s", length ? separator : "", word);
}

void format_list_written(char list[FORMAT_LIST_SIZE])
{
    *list = '\0';
    for (const format_info *row = NULL; (row = format_next(row)) && row->write;)
        add_to_list(list, "|", row->name);
}

void format_list_families(char list[FORMAT_LIST_SIZE])
{
    *list = '\0';
    for (const format_info *row = NULL; (row = format_next(row));)
        if (strcmp(row->family, row[-1].family) != 0)
            add_to_list(list, "|", row->family);
}

void format_list_extensions(char list[FORMAT_LIST_SIZE], format_set chosen)
{
    const char *found[COUNT_OF(formats) * FORMAT_MAX_EXTENSIONS];
    size_t count = 0;
    for (const format_info *row = NULL; (row = format_next(row));)
        for (const char *const *extension = row->extensions; *extension; extension++)
            if ((chosen & FORMAT_BIT(row->id)) && format_by_extension(*extension) == row)
                found[count++] = *extension;
    *list = '\0';
    for (size_t i = 0; i < count; i++)
        add_to_list(list, i + 1 < count ? ", " : " or ", found[i]);
}
