#include "effects/declarations.h"

#include "base/source.h"

#include <string.h>

const char *const TEXTURE_FILE_ANNOTATIONS[] = {"ResourceName", "Name", "SasResourceAddress",
                                                "File", NULL};
const char *const TEXTURE_TYPE_ANNOTATIONS[] = {"ResourceType", "Type", "TextureType", NULL};

/* A word, a string with its quotes, or one other character. It is empty at the end of the text. */
typedef struct token {
    const char *start;
    size_t length;
} token;

/* The parts of one declaration. Those that it lacks are empty. */
typedef struct parts {
    token name, semantic, object, sas_address, file, texture_type;
} parts;

static bool is_word_character(char c)
{
    return text_is_letter(c) || text_is_digit(c) || c == '_';
}

/* A backslash joins the next line to a directive. */
static const char *end_of_directive(const char *at)
{
    for (; *at && *at != '\n'; at++)
        if (*at == '\\' && (at[1] == '\n' || (at[1] == '\r' && at[2] == '\n')))
            at += at[1] == '\r' ? 2 : 1;
    return at;
}

static const char *skip_comments(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n");
        if (strncmp(at, "//", 2) == 0) {
            at += strcspn(at, "\n");
        } else if (strncmp(at, "/*", 2) == 0) {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

static const char *skip_space(const char *at)
{
    at = skip_comments(at);
    while (*at == '#')
        at = skip_comments(end_of_directive(at));
    return at;
}

static token token_at(const char *start)
{
    const char *end = start;
    if (*start == '"') {
        end += 1 + strcspn(start + 1, "\"\n");
        end += *end == '"';
    } else if (is_word_character(*start)) {
        while (is_word_character(*end))
            end++;
    } else {
        end += *start != '\0';
    }
    return (token){start, (size_t)(end - start)};
}

static token after(token last)
{
    return token_at(skip_space(last.start + last.length));
}

static bool is(token seen, const char *text)
{
    return text_slice_is_nocase(seen.start, seen.length, text);
}

static bool is_among(token seen, const char *const *texts)
{
    for (; *texts; texts++)
        if (is(seen, *texts))
            return true;
    return false;
}

/* False for the types that hold nothing of a material's. */
static bool read_type(token type, declaration *made)
{
    static const char *const textures[] = {"texture", "texture2D", "texture3D", "textureCUBE",
                                           NULL};
    static const char *const numbers[] = {"float", "half", NULL};
    if (is_among(type, textures)) {
        made->kind = CLASS_TEXTURE;
        made->is_cube_or_volume = is(type, "texture3D") || is(type, "textureCUBE");
        return true;
    }
    made->width = 1;
    if (type.length > 1 && strchr("234", type.start[type.length - 1])) {
        made->kind = CLASS_VECTOR;
        made->width = (size_t)(type.start[--type.length] - '0');
    }
    return is_among(type, numbers);
}

/* From the '<' to its '>'. Only strings are of interest, as in `string Object = "Light0";`. */
static token read_annotations(token at, parts *found)
{
    token name = {"", 0};
    for (; at.length > 0 && !is(at, ">"); at = after(at)) {
        if (is_word_character(*at.start))
            name = at;
        if (*at.start != '"' || at.length < 2)
            continue;
        const token value = {at.start + 1, at.length - 2};
        if (is(name, "Object"))
            found->object = value;
        else if (is(name, "SasBindAddress"))
            found->sas_address = value;
        else if (is_among(name, TEXTURE_FILE_ANNOTATIONS))
            found->file = value;
        else if (is_among(name, TEXTURE_TYPE_ANNOTATIONS))
            found->texture_type = value;
    }
    return after(at);
}

/* From the name on. False for a function or an array. */
static bool read_parts(token name, parts *found)
{
    const token none = {"", 0};
    *found = (parts){name, none, none, none, none, none};
    token at = after(name);
    if (is(at, ":")) {
        found->semantic = after(at);
        at = after(found->semantic);
    }
    if (is(at, "<"))
        read_annotations(at, found);
    return is_word_character(*name.start) && !is(after(name), "(") && !is(after(name), "[");
}

static char *copy_of(token seen)
{
    return text_slice(seen.start, seen.length);
}

static bool add(declaration_list *list, declaration made, const parts *found)
{
    char *semantic = copy_of(found->semantic), *object = copy_of(found->object);
    char *sas_address = copy_of(found->sas_address);
    made.name = copy_of(found->name);
    made.file = copy_of(found->file);
    made.is_cube_or_volume |= found->texture_type.length > 0 && !is(found->texture_type, "2D");
    const bool ok =
        semantic && object && sas_address && made.name && made.file && LIST_RESERVE(*list, 1);
    if (ok) {
        made.meaning =
            effect_meaning_of(&(effect_clues){made.kind, made.name, semantic, object, sas_address});
        list->items[list->count++] = made;
    } else {
        free(made.name);
        free(made.file);
    }
    free(semantic);
    free(object);
    free(sas_address);
    return ok;
}

/* Returns the start of the next statement at the top level. */
static token skip_statement(token at)
{
    for (size_t depth = 0; at.length > 0; at = after(at)) {
        if (is(at, "<") && depth == 0)
            at = read_annotations(at, &(parts){0});
        if (is(at, "{"))
            depth++;
        else if (is(at, "}") && depth > 0)
            depth--;
        if (depth == 0 && (is(at, ";") || is(at, "}")))
            return after(at);
    }
    return at;
}

bool declarations_scan(declaration_list *found, const char *text, xm_report *report)
{
    static const char *const modifiers[] = {"const", "extern", "shared", "uniform", NULL};
    for (token at = after((token){text_skip_bom(text), 0}); at.length > 0;
         at = skip_statement(at)) {
        while (is_among(at, modifiers))
            at = after(at);
        declaration made = {.kind = CLASS_SCALAR};
        parts seen;
        if (read_type(at, &made) && read_parts(after(at), &seen) && !add(found, made, &seen))
            return report_no_memory(report);
    }
    return true;
}

const char *declarations_next_include(const char *at, size_t *length)
{
    while (*(at = skip_comments(at))) {
        const bool is_directive = *at == '#';
        at += token_at(at).length;
        const token word = token_at(at + strspn(at, " \t"));
        if (!is_directive || !is(word, "include"))
            continue;
        const char *open = skip_comments(word.start + word.length);
        if (*open != '"' && *open != '<')
            continue;
        *length = strcspn(open + 1, "\">\r\n");
        if (*length > 0)
            return open + 1;
    }
    return NULL;
}

bool declarations_load(declaration_list *found, const char *path, xm_report *report)
{
    source file;
    const bool opened = source_open(&file, path, report) && source_decode_utf16(&file, report);
    const char *text = opened ? source_contents(&file, report) : NULL;
    const bool ok = text && declarations_scan(found, text, report);
    source_close(&file);
    return ok;
}

void declarations_free(declaration_list *found)
{
    for (size_t i = 0; i < found->count; i++) {
        free(found->items[i].name);
        free(found->items[i].file);
    }
    free(found->items);
    *found = (declaration_list){0};
}

const declaration *declarations_find(const declaration_list *found, effect_role role,
                                     unsigned index)
{
    const declaration *guess = NULL, *plain_texture = NULL;
    for (size_t i = 0; i < found->count; i++) {
        const declaration *item = &found->items[i];
        const bool matches = item->meaning.role == role && item->meaning.index == index;
        if (matches && !item->meaning.guessed)
            return item;
        if (matches && !guess)
            guess = item;
        if (item->kind == CLASS_TEXTURE && !item->meaning.role && !item->is_cube_or_volume &&
            !plain_texture)
            plain_texture = item;
    }
    return guess || role != ROLE_DIFFUSE_MAP ? guess : plain_texture;
}
