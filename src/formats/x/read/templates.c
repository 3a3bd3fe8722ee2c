/* Template declarations. Those that xmesh knows go by name, however the file spells them. */
#include "formats/x/read/reader.h"
#include "scene/scene.h"

#include <inttypes.h>
#include <string.h>

static bool take_word(x_reader *reader, const char *wanted, char **word)
{
    if (!x_at(reader, X_LEXEME_WORD) || reader->lexer.token.text.length == 0)
        return x_fail_expecting(reader, wanted);
    const bool ok = x_copy_name(reader->lexer.token.text, word);
    x_advance(reader);
    return ok;
}

/* A primitive gets its usual spelling. */
static bool take_type(x_reader *reader, char **type)
{
    if (!take_word(reader, "the name of a type", type))
        return false;
    const char *primitive = x_token_spelling(x_keyword(*type, strlen(*type)));
    return !primitive || text_assign(type, primitive);
}

static bool take(x_reader *reader, x_lexeme_kind kind, const char *wanted)
{
    if (!x_at(reader, kind))
        return x_fail_expecting(reader, wanted);
    x_advance(reader);
    return true;
}

static void take_guid(x_reader *reader, char guid[static XM_GUID_SIZE])
{
    if (!x_at(reader, X_LEXEME_GUID))
        return;
    memcpy(guid, reader->lexer.guid, XM_GUID_SIZE);
    x_inspect_guid(reader);
    x_advance(reader);
}

static bool read_dimension(x_reader *reader, xm_member *member)
{
    char **dimension = X_APPEND(member->dimensions, member->dimension_count);
    if (!dimension)
        return false;
    x_advance(reader);
    if (x_at(reader, X_LEXEME_INTEGER)) {
        *dimension = text_format("%" PRIu32, reader->lexer.token.integer);
        reader->lexer.encoding->scan(&reader->lexer); /* no value, so it needs no separator */
    } else if (!take_word(reader, "the size of an array", dimension)) {
        return false;
    }
    return *dimension && take(reader, X_LEXEME_CLOSE_BRACKET, "']'");
}

static bool read_member(x_reader *reader, xm_template *declaration)
{
    const x_lexeme *token = &reader->lexer.token;
    if (declaration->member_count == X_MAX_MEMBERS)
        return x_fail(reader, token->offset,
                      "a template has more than %d members, which is the limit", X_MAX_MEMBERS);
    const bool is_array = x_keyword(token->text.start, token->text.length) == X_TOKEN_ARRAY;
    if (is_array)
        x_advance(reader);
    xm_member *member = X_APPEND(declaration->members, declaration->member_count);
    if (!member || !take_type(reader, &member->type))
        return false;
    if (x_at(reader, X_LEXEME_WORD) && !token->separated &&
        !take_word(reader, "the name of a member", &member->name))
        return false;
    while (x_at(reader, X_LEXEME_OPEN_BRACKET) && !token->separated) {
        if (member->dimension_count == X_MAX_MEMBER_DEPTH)
            return x_fail(reader, token->offset,
                          "an array has more than %d dimensions, which is the limit",
                          X_MAX_MEMBER_DEPTH);
        if (!read_dimension(reader, member))
            return false;
    }
    return true;
}

static bool read_restrictions(x_reader *reader, xm_template *declaration)
{
    const x_lexeme *token = &reader->lexer.token;
    x_advance(reader);
    while (x_at(reader, X_LEXEME_WORD)) {
        if (token->text.length > 0 && *token->text.start == '.') {
            declaration->open = true;
            x_advance(reader);
            continue;
        }
        xm_restriction *restriction =
            X_APPEND(declaration->restrictions, declaration->restriction_count);
        if (!restriction || !take_type(reader, &restriction->name))
            return false;
        take_guid(reader, restriction->guid);
    }
    return take(reader, X_LEXEME_CLOSE_BRACKET, "']'");
}

static bool read_declaration(x_reader *reader, xm_template *declaration)
{
    x_advance(reader);
    if (!take_word(reader, "the name of a template", &declaration->name) ||
        !take(reader, X_LEXEME_OPEN_BRACE, "'{'"))
        return false;
    take_guid(reader, declaration->guid);
    if (!*declaration->guid)
        x_notice(reader, X_QUIRK_NO_TEMPLATE_GUID, reader->object->offset);
    for (bool ok = true; ok;) {
        if (x_at(reader, X_LEXEME_WORD))
            ok = read_member(reader, declaration);
        else if (x_at(reader, X_LEXEME_OPEN_BRACKET))
            ok = read_restrictions(reader, declaration);
        else
            return take(reader, X_LEXEME_CLOSE_BRACE, "a member or '}'");
    }
    return false;
}

/* A studio may have its own type under the name of an extension that we only carry along. */
static bool is_new(const x_reader *reader, const xm_template *declaration)
{
    const x_slice name = {declaration->name, strlen(declaration->name)};
    if (name_map_get(&reader->declared, declaration->name) != XM_NONE)
        return false;
    const x_known_template *known = x_known_template_named(name.start, name.length);
    return !known || (!known->standard && x_type_named(name) == X_TYPE_OTHER &&
                      !text_equal_nocase(declaration->name, "VertexElement") &&
                      strcmp(known->declaration.guid, declaration->guid) != 0);
}

static bool has_reserved_member(const xm_template *declaration)
{
    for (size_t i = 0; i < declaration->member_count; i++) {
        const char *type = declaration->members[i].type;
        if (strcmp(type, "CSTRING") == 0 || strcmp(type, "UNICODE") == 0)
            return true;
    }
    return false;
}

static bool keep_declaration(x_reader *reader, xm_template *declaration)
{
    xm_scene *scene = reader->scene;
    const bool wanted = is_new(reader, declaration);
    const char *name = declaration->name;
    const x_known_template *known = x_known_template_named(name, strlen(name));
    uint32_t flags = has_reserved_member(declaration) ? X_DECLARED_CSTRING : 0;
    if (known && *declaration->guid && strcmp(known->declaration.guid, declaration->guid) != 0)
        flags |= X_DECLARED_WRONG_GUID;
    if (!name_map_set(&reader->declared, name, flags))
        return false;
    if (!wanted)
        return true;
    xm_template *kept = X_APPEND(scene->templates, scene->template_count);
    if (!kept)
        return false;
    *kept = *declaration;
    *declaration = (xm_template){0};
    return x_templates_add(&reader->templates, scene->template_count - 1);
}

bool x_read_template(x_reader *reader)
{
    x_head head = {.type_name = reader->lexer.token.text, .offset = x_here(reader)};
    x_head *parent = reader->object;
    xm_template declaration = {0};
    x_count_template(reader, head.offset);
    reader->object = &head;
    const bool ok =
        read_declaration(reader, &declaration) && keep_declaration(reader, &declaration);
    reader->object = parent;
    template_clear(&declaration);
    return ok;
}
