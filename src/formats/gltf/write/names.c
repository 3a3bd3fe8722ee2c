/* Names, which JSON wants in UTF-8, and paths as URIs. */
#include "base/charset.h"
#include "formats/gltf/write/writer.h"

#include <errno.h>
#include <string.h>

/* Every byte is a character in Latin-1, so names that differ still do. */
static char *from_unknown_charset(gltf_writer *writer, const char *text)
{
    name_tally_add(&writer->foreign_names, NOWHERE, text);
    return charset_to_utf8("ISO-8859-1", text, strlen(text), NULL);
}

char *gltf_utf8(gltf_writer *writer, const char *text)
{
    const size_t length = strlen(text);
    char *converted = NULL;
    if (text_is_utf8(text, length)) {
        converted = text_copy(text);
    } else {
        const char *charset = charset_of_name(writer->options->charset, text);
        if (charset)
            converted = charset_to_utf8(charset, text, length, NULL);
        if (!converted && (!charset || errno != ENOMEM))
            converted = from_unknown_charset(writer, text);
    }
    writer->file.failed |= !converted;
    return converted;
}

void gltf_set_name(gltf_writer *writer, json_t *owner, const char *name)
{
    if (!name || !*name)
        return;
    char *converted = gltf_utf8(writer, name);
    gltf_set(&writer->file, owner, "name", json_string(converted));
    free(converted);
}

void gltf_set_uri(gltf_draft *file, json_t *owner, const char *path)
{
    buffer uri = {0};
    for (const char *at = path; *at; at++) {
        if (text_is_letter(*at) || text_is_digit(*at) || strchr("-._~/", *at))
            buffer_add_char(&uri, *at);
        else
            buffer_format(&uri, "%%%02X", (unsigned char)*at);
    }
    char *text = buffer_take(&uri);
    gltf_set(file, owner, "uri", json_string(text));
    free(text);
}
