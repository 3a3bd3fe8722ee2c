/* URIs: data within the JSON, and local files. Nothing is ever fetched. */
#include "formats/gltf/read/reader.h"
#include "formats/import/base64.h"

#include <string.h>

static int hex_value(char c)
{
    const char lower = text_lower(c);
    if (text_is_digit(c))
        return c - '0';
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/* A '%' that starts no escape stands for itself, as it does in the names that exporters forget to
 * escape. */
static void add_unescaped(buffer *out, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (*at == '%' && hex_value(at[1]) >= 0 && hex_value(at[2]) >= 0) {
            buffer_add_char(out, (char)(16 * hex_value(at[1]) + hex_value(at[2])));
            at += 2;
        } else {
            buffer_add_char(out, *at);
        }
    }
}

/* The length of "https:" and the like, or 0. One letter alone is a drive. */
static size_t scheme_length(const char *uri)
{
    size_t length = 0;
    while (text_lower(uri[length]) >= 'a' && text_lower(uri[length]) <= 'z')
        length++;
    return length > 1 && uri[length] == ':' ? length + 1 : 0;
}

bool gltf_is_data_uri(const char *uri)
{
    return text_slice_is_nocase(uri, scheme_length(uri), "data:");
}

bool gltf_decode_data_uri(gltf_document *file, const gltf_part *owner, buffer *bytes)
{
    static const char marker[] = ";base64";
    const gltf_part at = gltf_member(owner, "uri");
    const char *uri = json_string_value(at.json), *comma = strchr(uri, ',');
    if (!comma)
        return gltf_fail(file, &at, "the data URI has no comma");
    const size_t length = strlen(marker);
    if ((size_t)(comma - uri) < length || !text_slice_is_nocase(comma - length, length, marker))
        add_unescaped(bytes, comma + 1);
    else if (!base64_decode(bytes, comma + 1, strlen(comma + 1)))
        return gltf_fail(file, &at, "the data URI is not valid base64");
    return gltf_allocated(file, buffer_reserve(bytes, 1) != NULL);
}

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

/* The part of a URI that may be looked for on this machine. Of an address on the web or of a share,
 * which Windows would go and open, that is the bare name. */
static const char *local_part(const char *uri)
{
    const size_t scheme = scheme_length(uri);
    const char *path = uri;
    if (text_slice_is_nocase(uri, scheme, "file:") && strncmp(uri + scheme, "///", 3) == 0) {
        path = uri + scheme + 2;
        path += path[1] && path[2] == ':'; /* "/C:/" */
    }
    const bool is_remote =
        (scheme > 0 && path == uri) || (is_separator(path[0]) && is_separator(path[1]));
    for (const char *at = path; is_remote && *at; at++)
        if (is_separator(*at))
            path = at + 1;
    return path;
}

static char *find(gltf_reader *reader, const char *path)
{
    const char *folder = reader->folder;
    return folder && *path ? finder_find_anywhere(&reader->search, &folder, 1, path) : NULL;
}

bool gltf_find_file(gltf_reader *reader, const char *uri, xm_map *map)
{
    buffer text = {0};
    add_unescaped(&text, uri);
    char *unescaped = buffer_take(&text);
    if (!unescaped)
        return gltf_allocated(reader->file, false);
    const char *path = local_part(unescaped);
    map->texture_path = find(reader, path);
    if (!map->texture_path && strcmp(unescaped, uri) != 0) {
        map->texture_path = find(reader, local_part(uri));
        path = map->texture_path ? local_part(uri) : path;
    }
    map->texture = text_copy(*path ? path : uri);
    free(unescaped);
    return gltf_allocated(reader->file, map->texture && !reader->search.failed);
}
