/* Strings, which mean the same in every encoding. Binary ones are literal. One in text has escapes
 * if each of its backslashes can be one, and is literal otherwise, as most exporters write paths.
 */
#include "base/charset.h"
#include "base/finder.h"
#include "base/path.h"
#include "formats/x/read/reader.h"

#include <errno.h>
#include <string.h>

/* Whether the bytes are whole characters that hold no ASCII backslash. */
static bool is_text_in(const char *charset, const char *bytes, bool *failed)
{
    size_t size = 0;
    char *text = charset_to_utf8(charset, bytes, strlen(bytes), &size);
    *failed |= !text && errno == ENOMEM;
    const bool whole = text && !strchr(text, '\\');
    free(text);
    return whole;
}

bool x_classify_charset(const char *name, x_charset *charset)
{
    bool failed = false;
    *charset = X_CHARSET_PLAIN;
    if (name && is_text_in(name, "\xE3\\", &failed))
        *charset = is_text_in(name, "\xB1", &failed) ? X_CHARSET_SHIFT_JIS : X_CHARSET_DOUBLE_BYTE;
    return !failed;
}

static char *unescaped(x_slice spelled, x_charset charset)
{
    char *text = text_slice(spelled.start, spelled.length), *out = text;
    if (!text)
        return NULL;
    for (const char *at = text; *at;) {
        at += *at == '\\';
        for (size_t size = x_character_size(charset, at); size > 0; size--)
            *out++ = *at++;
    }
    *out = '\0';
    return text;
}

/* After the first byte of a character, two backslashes are either its escaped second byte, or that
 * byte and the end of a folder's name. Only the files on the disk can tell. */
static bool choose_literal_path(const x_reader *reader, x_slice spelled, char **string)
{
    char *literal = text_slice(spelled.start, spelled.length);
    char *folder = path_folder(reader->path);
    finder search = finder_start(reader->options);
    char *path = literal && folder ? finder_spell(&search, literal) : NULL;
    char *found = path ? finder_find(&search, folder, path) : NULL;
    const bool ok = literal && folder && !search.failed;
    if (found) {
        free(*string);
        *string = literal;
    } else {
        free(literal);
    }
    finder_end(&search);
    free(found);
    free(path);
    free(folder);
    return ok;
}

static bool take_string(x_reader *reader, char **string)
{
    const x_lexer *lexer = &reader->lexer;
    const x_slice spelled = lexer->token.text;
    const bool has_escapes = lexer->token.escaped && memchr(spelled.start, '\\', spelled.length);
    if (!has_escapes) {
        *string = text_slice(spelled.start, spelled.length);
        return *string != NULL;
    }
    const bool by_bytes = x_escaped_string_end(X_CHARSET_PLAIN, spelled.start) != NULL;
    *string = unescaped(spelled, by_bytes ? X_CHARSET_PLAIN : lexer->charset);
    if (!*string)
        return false;
    const bool ambiguous = by_bytes && !x_escaped_string_end(lexer->charset, spelled.start);
    return !ambiguous || !reader->path || choose_literal_path(reader, spelled, string);
}

bool x_read_string(x_reader *reader, char **string)
{
    if (!x_at(reader, X_LEXEME_STRING))
        return x_fail_expecting(reader, "a string in double quotes");
    const bool ok = take_string(reader, string);
    x_inspect_string(reader);
    x_advance(reader);
    return ok;
}
