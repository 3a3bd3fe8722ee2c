/* How a file spells what it holds, and how much of it there is. None of it changes the scene, but
 * each loader has its own dislikes, so an inspection notes them all. */
#include "engines/limits.h"
#include "formats/x/nesting.h"
#include "formats/x/read/reader.h"

#include <math.h>
#include <string.h>

static bool inspecting_text(const x_reader *reader)
{
    return reader->inspecting && x_lexer_is_text(&reader->lexer);
}

static bool has_line_break(const char *start, const char *end)
{
    while (start < end && *start != '\n' && *start != '\r')
        start++;
    return start < end;
}

void x_notice_comment(x_reader *reader, size_t offset)
{
    if (!reader->options->lossless || !x_lexer_is_text(&reader->lexer))
        return;
    while (offset < x_here(reader) && !strchr("#/", reader->lexer.bytes[offset]))
        offset++;
    if (offset < x_here(reader))
        x_note_loss(reader, X_QUIRK_COMMENT, offset, "this comment is not kept");
}

static void inspect_header(x_reader *reader, size_t offset)
{
    const char *header = reader->lexer.bytes + offset;
    bool plain = header[6] == '0' && (header[7] == '2' || header[7] == '3');
    for (size_t i = 0; i < X_HEADER_SIZE; i++)
        plain &= header[i] == text_lower(header[i]);
    if (!plain)
        x_notice(reader, X_QUIRK_HEADER_SPELLING, offset);
}

void x_inspect_file(x_reader *reader, size_t body_offset)
{
    const x_lexer *lexer = &reader->lexer;
    x_notice_comment(reader, body_offset);
    if (!reader->inspecting)
        return;
    inspect_header(reader, body_offset - X_HEADER_SIZE);
    if (body_offset > X_HEADER_SIZE)
        x_notice(reader, X_QUIRK_BYTE_ORDER_MARK, 0);
    if (!x_lexer_is_text(lexer)) {
        if (lexer->float_size == sizeof(double))
            x_notice(reader, X_QUIRK_WIDE_FLOATS, body_offset - 4);
        return;
    }
    if (!x_at(reader, X_LEXEME_END) &&
        !has_line_break(lexer->bytes + body_offset, lexer->bytes + x_here(reader)))
        x_notice(reader, X_QUIRK_HEADER_LINE, x_here(reader));
    for (size_t offset = 0; offset < lexer->size;) {
        const size_t length = strcspn(lexer->bytes + offset, "\r\n");
        if (length > OSG_LINE_BYTES)
            x_notice(reader, X_QUIRK_LONG_LINE, offset + OSG_LINE_BYTES);
        offset += length + 1;
    }
}

/* ---- Values --------------------------------------------------------------------------------- */

/* Direct3D wants any number of ';' and then at most one ',', but at least one of them. */
static void inspect_text_gap(x_reader *reader, const x_lexeme *value, size_t value_end)
{
    const char *bytes = reader->lexer.bytes;
    x_census *census = &reader->census;
    bool after_comma = false;
    census->semicolons = 0;
    for (size_t offset = value_end; offset < x_here(reader); offset++) {
        const char c = bytes[offset];
        if (c == '#' || c == '/')
            offset += strcspn(bytes + offset, "\r\n");
        if (after_comma && (c == ',' || c == ';')) {
            x_notice(reader, X_QUIRK_AFTER_COMMA, offset);
            break;
        }
        after_comma |= c == ',';
        census->semicolons += c == ';';
    }
    if (!reader->lexer.token.separated && !x_at(reader, X_LEXEME_END) &&
        !x_at(reader, X_LEXEME_BAD))
        x_notice(reader, X_QUIRK_NO_SEPARATOR, value_end);
    if (value->kind == X_LEXEME_STRING && bytes[value_end] != ';' &&
        (reader->object->type == X_TYPE_TEXTURE || reader->object->type == X_TYPE_BONE))
        x_notice(reader, X_QUIRK_STRING_END, value_end);
}

static void inspect_binary_gap(x_reader *reader, const x_lexeme *value, size_t value_end)
{
    const x_lexeme *next = &reader->lexer.token;
    if (value->kind == X_LEXEME_STRING && value->text.length == 0 &&
        reader->object->type == X_TYPE_OTHER)
        x_notice(reader, X_QUIRK_EMPTY_STRING, value->offset);
    if (value->kind == X_LEXEME_STRING || next->offset == value_end)
        return;
    if (next->separated && !value->alone)
        x_notice(reader, X_QUIRK_LIST_SEPARATOR, value_end);
    if (next->kind == value->kind)
        x_notice(reader, X_QUIRK_SPLIT_LIST, value_end);
}

void x_inspect_gap(x_reader *reader, const x_lexeme *value, size_t value_end)
{
    x_census *census = &reader->census;
    census->value_offset = value->offset;
    if (value->kind == X_LEXEME_STRING) {
        const bool fitted = census->string_bytes <= WINE_STRING_BYTES;
        census->string_bytes += value->text.length + 1;
        if (fitted && census->string_bytes > WINE_STRING_BYTES)
            x_notice(reader, X_QUIRK_OVER_10000_STRING_BYTES, value->offset);
    }
    if (x_lexer_is_text(&reader->lexer))
        inspect_text_gap(reader, value, value_end);
    else
        inspect_binary_gap(reader, value, value_end);
}

void x_inspect_float(x_reader *reader)
{
    const x_lexeme *token = &reader->lexer.token;
    if (!inspecting_text(reader) || !isfinite(token->real))
        return;
    const char *start = token->text.start, *end = start + token->text.length;
    const bool has_point = memchr(start, '.', token->text.length) != NULL;
    if (*start == '.')
        x_notice(reader, X_QUIRK_LEADING_POINT, token->offset);
    if (memchr(start, 'e', token->text.length) || memchr(start, 'E', token->text.length)) {
        x_notice(reader, X_QUIRK_EXPONENT, token->offset);
        if (!has_point)
            x_notice(reader, X_QUIRK_POINTLESS_EXPONENT, token->offset);
    } else if (!has_point) {
        x_notice(reader, X_QUIRK_WHOLE_FLOAT, token->offset);
        if (token->real != 0)
            x_notice(reader, X_QUIRK_NONZERO_WHOLE_FLOAT, token->offset);
        if (end[0] == ',' && text_is_digit(end[1]))
            x_notice(reader, X_QUIRK_COMMA_FLOATS, token->offset);
    } else if (start[*start == '-'] == '.') {
        x_notice(reader, X_QUIRK_BARE_POINT, token->offset);
    }
}

/* A loader that applies escapes goes by bytes, whatever the character set. */
void x_inspect_string(x_reader *reader)
{
    const x_lexeme *token = &reader->lexer.token;
    const x_slice text = token->text;
    if (!inspecting_text(reader))
        return;
    if (memchr(text.start, '"', text.length))
        x_notice(reader, X_QUIRK_ESCAPED_QUOTE, token->offset);
    if (x_escaped_string_end(X_CHARSET_PLAIN, text.start))
        return;
    size_t last = 0;
    while (last < text.length && text.start[text.length - 1 - last] == '\\')
        last++;
    x_notice(reader, last % 2 ? X_QUIRK_FINAL_BACKSLASH : X_QUIRK_LONE_BACKSLASH, token->offset);
}

void x_inspect_empty_array(x_reader *reader)
{
    if (inspecting_text(reader) && reader->census.semicolons > 1)
        x_notice(reader, X_QUIRK_EMPTY_ARRAY, reader->census.value_offset);
}

void x_inspect_matrix_end(x_reader *reader)
{
    if (inspecting_text(reader) && reader->census.semicolons < 2)
        x_notice(reader, X_QUIRK_MATRIX_END, reader->census.value_offset);
}

void x_inspect_rows(x_reader *reader, size_t count, size_t width)
{
    if (!inspecting_text(reader) || count == 0)
        return;
    const char *bytes = reader->lexer.bytes;
    const size_t first = x_here(reader), second = x_value_offset(reader->lexer, width);
    if (!has_line_break(bytes + reader->census.value_offset, bytes + first) ||
        !has_line_break(bytes + first, bytes + second))
        x_notice(reader, X_QUIRK_SHARED_LINE, first);
}

/* ---- Objects -------------------------------------------------------------------------------- */

void x_inspect_guid(x_reader *reader)
{
    if (inspecting_text(reader) && reader->lexer.token.text.length > XM_GUID_SIZE + 1)
        x_notice(reader, X_QUIRK_GUID_SPACES, x_here(reader));
}

static bool is_plain_name(x_slice name)
{
    size_t digits = 0;
    for (size_t i = 0; i < name.length; i++) {
        const char c = name.start[i];
        if (c == '.' || c == ' ' || (unsigned char)c > 127)
            return false;
        digits += text_is_digit(c);
    }
    return digits < name.length && x_keyword(name.start, name.length) == X_TOKEN_NAME;
}

static void inspect_text_name(x_reader *reader, x_slice name, size_t offset)
{
    const bool quoted = name.start[-1] == '"';
    bool legal = !quoted && x_can_start_name(*name.start), ascii = true;
    for (size_t i = 0; i < name.length; i++) {
        const char c = name.start[i];
        legal &= x_can_start_name(c) || text_is_digit(c) || c == '-';
        ascii &= (unsigned char)c < 0x80;
    }
    if (!legal || x_keyword(name.start, name.length) != X_TOKEN_NAME)
        x_notice(reader, X_QUIRK_ILLEGAL_NAME, offset);
    if (!ascii)
        x_notice(reader, X_QUIRK_NON_ASCII_NAME, offset);
    if (!is_plain_name(name))
        x_notice(reader, X_QUIRK_ODD_NAME, offset);
}

static void inspect_name(x_reader *reader, x_slice name)
{
    const size_t offset = (size_t)(name.start - reader->lexer.bytes);
    if (x_lexer_is_text(&reader->lexer))
        inspect_text_name(reader, name, offset);
    if (name.length > WINE_NAME_BYTES)
        x_notice(reader, X_QUIRK_NAME_OVER_39, offset);
    if (name.length > BLITZ3D_NAME_BYTES)
        x_notice(reader, X_QUIRK_NAME_OVER_79, offset);
}

static void inspect_declaration(x_reader *reader, const x_head *head, uint32_t flags)
{
    if (flags & X_DECLARED_CSTRING)
        x_notice(reader, X_QUIRK_RESERVED_STRING_TYPE, head->offset);
    if (flags & X_DECLARED_WRONG_GUID && head->type != X_TYPE_OTHER)
        x_notice(reader, head->type == X_TYPE_KEYS ? X_QUIRK_WRONG_KEYS_GUID : X_QUIRK_WRONG_GUID,
                 head->offset);
}

static void inspect_type(x_reader *reader, const x_head *head)
{
    const x_slice type = head->type_name;
    const x_known_template *known = x_known_template_named(type.start, type.length);
    uint32_t declared = name_map_get_slice(&reader->declared, type.start, type.length);
    if (declared == XM_NONE && known && known->standard)
        declared = 0;
    if (declared != XM_NONE)
        inspect_declaration(reader, head, declared);
    if (declared == XM_NONE && known)
        x_notice(reader, X_QUIRK_UNDECLARED_EXTENSION, head->offset);
    const bool for_rigs = head->type >= X_TYPE_ORIGINALS || head->type == X_TYPE_TICKS;
    if (declared == XM_NONE && known && !for_rigs)
        x_notice(reader, X_QUIRK_UNDECLARED_RARE_EXTENSION, head->offset);
    if (declared == XM_NONE && !known)
        x_repair(
            reader, X_QUIRK_UNDECLARED_TYPE, head->offset,
            "no template declares the type '%.*s'; unless the game has one, check its spelling",
            X_QUOTE(type));
    if (!known)
        x_notice(reader, X_QUIRK_UNKNOWN_TYPE, head->offset);
    else if (head->type == X_TYPE_TEXTURE &&
             memcmp(type.start, "TextureFileName", type.length) == 0)
        x_notice(reader, X_QUIRK_TEXTURE_FILE_NAME, head->offset);
    else if (head->type != X_TYPE_OTHER &&
             memcmp(type.start, known->declaration.name, type.length) != 0)
        x_notice(reader, X_QUIRK_TYPE_CASE, head->offset);
}

/* The third value of a Header says whether the file is text. */
static void inspect_header_object(x_reader *reader)
{
    x_lexer ahead = reader->lexer;
    for (int i = 0; i < 3; i++)
        ahead.encoding->scan(&ahead);
    if (ahead.token.kind == X_LEXEME_INTEGER &&
        (ahead.token.integer != 0) != x_lexer_is_text(&ahead))
        x_notice(reader, X_QUIRK_HEADER_FLAGS, ahead.token.offset);
}

void x_inspect_head(x_reader *reader, const x_head *head)
{
    const char *bytes = reader->lexer.bytes;
    if (!reader->inspecting)
        return;
    inspect_type(reader, head);
    if (head->type == X_TYPE_DECLARATION && !x_lexer_is_text(&reader->lexer))
        x_notice(reader, X_QUIRK_BINARY_DECLARATION, head->offset);
    if (head->type == X_TYPE_MATERIAL && head->name.length == 0 && !reader->object)
        x_notice(reader, X_QUIRK_UNNAMED_MATERIAL, head->offset);
    if (head->name.length > 0 && head->name.start >= bytes + head->offset &&
        head->name.start < bytes + x_here(reader))
        inspect_name(reader, head->name);
    if (text_slice_is_nocase(head->type_name.start, head->type_name.length, "Header"))
        inspect_header_object(reader);
    if (inspecting_text(reader) && has_line_break(bytes + head->offset, bytes + x_here(reader)))
        x_notice(reader, X_QUIRK_SHARED_LINE, x_here(reader));
}

void x_count_object(x_reader *reader, x_head *head)
{
    x_census *census = &reader->census;
    if (!reader->object) {
        census->objects = census->string_bytes = 0;
        census->earlier_materials = reader->scene->material_count;
        if (++census->top_objects == WINE_TOP_OBJECTS + 1)
            x_notice(reader, X_QUIRK_OVER_500_TOP_OBJECTS, head->offset);
    } else if (++reader->object->children == WINE_CHILDREN + 1) {
        x_notice(reader, X_QUIRK_OVER_200_CHILDREN, head->offset);
    }
    const x_head *parent = reader->object;
    if (parent && reader->inspecting && head->type != X_TYPE_REFERENCE) {
        const x_slice type = parent->type_name;
        head->stack = parent->stack + x_stack_places(type.start, type.length, parent->children);
        if (head->stack > X_D3DX_STACK && parent->stack <= X_D3DX_STACK)
            x_notice(reader, X_QUIRK_TOO_DEEP, head->offset);
    }
    if (++census->objects == WINE_OBJECTS + 1)
        x_notice(reader, X_QUIRK_OVER_2000_OBJECTS, head->offset);
}

void x_count_template(x_reader *reader, size_t offset)
{
    if (++reader->census.templates == WINE_TEMPLATES + 1)
        x_notice(reader, X_QUIRK_OVER_200_TEMPLATES, offset);
}
