/* The text token source. */
#include "base/conflict.h"
#include "base/number.h"
#include "formats/x/read/lexer.h"

/* How far to look along a line for the brace that shows a '#' to be part of a name. */
enum { NAME_REACH = 256 };

static bool is_blank(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static bool is_line_break(char c)
{
    return c == '\n' || c == '\r';
}

static bool starts_comment(const char *at)
{
    return at[0] == '#' || (at[0] == '/' && at[1] == '/');
}

static bool ends_word(const char *at)
{
    switch (*at) {
    case ';':
    case ',':
    case '{':
    case '}':
    case '[':
    case ']':
    case '<':
    case '"':
        return true;
    default:
        return (unsigned char)*at <= ' ' || starts_comment(at);
    }
}

static const char *skip_blanks(const char *at)
{
    while (is_blank(*at))
        at++;
    return at;
}

static const char *skip_gap(const char *at, bool *separated)
{
    for (;;) {
        if (*at == ';' || *at == ',') {
            *separated = true;
            at++;
        } else if (is_blank(*at)) {
            at++;
        } else if (starts_comment(at)) {
            at += strcspn(at, "\r\n");
        } else {
            return at;
        }
    }
}

/* Each of these scanners fills in the token and returns its end. */

static const char *refuse(x_lexer *lexer, const char *problem)
{
    lexer->token.kind = X_LEXEME_BAD;
    lexer->token.text = (x_slice){problem, strlen(problem)};
    return lexer->bytes + lexer->token.offset;
}

static const char *accept(x_lexer *lexer, x_lexeme_kind kind, const char *start, const char *end)
{
    lexer->token.kind = kind;
    lexer->token.text = (x_slice){start, (size_t)(end - start)};
    return end;
}

/* Returns NULL if no GUID starts at the '<'. */
static const char *parse_guid(const char *at, char guid[static XM_GUID_SIZE])
{
    static const char pattern[] = "........-....-....-....-............";
    at = skip_blanks(at + 1);
    for (size_t i = 0; pattern[i]; i++, at++) {
        const char lower = text_lower(*at);
        const bool letter = lower >= 'a' && lower <= 'f';
        if (pattern[i] == '-' ? *at != '-' : !letter && !text_is_digit(*at))
            return NULL;
        guid[i] = (char)(letter ? lower - 'a' + 'A' : *at);
    }
    guid[XM_GUID_SIZE - 1] = '\0';
    at = skip_blanks(at);
    return *at == '>' ? at + 1 : NULL;
}

static const char *scan_guid(x_lexer *lexer, const char *start)
{
    const char *end = parse_guid(start, lexer->guid);
    if (!end && conflict_is_marker(start))
        return refuse(lexer, CONFLICT_MESSAGE);
    return end ? accept(lexer, X_LEXEME_GUID, start, end)
               : refuse(lexer, "expected a GUID here: <8-4-4-4-12 hexadecimal digits>");
}

const char *x_escaped_string_end(x_charset charset, const char *start)
{
    bool inner_quote = false;
    const char *at = start;
    while (*at != '"') {
        if (*at == '\0' || (at[0] == '\\' && at[1] != '\\' && at[1] != '"'))
            return NULL;
        inner_quote |= at[0] == '\\' && at[1] == '"';
        at += *at == '\\' ? 2 : x_character_size(charset, at);
    }
    /* After a path that ends in a backslash, the next quote opens another string. */
    const char next = *skip_blanks(at + 1);
    return !inner_quote || next == ';' || next == ',' || next == '}' ? at : NULL;
}

/* D3DX goes by bytes, and so does a file that is written for it. Others go by characters. */
static const char *scan_string(x_lexer *lexer, const char *quote)
{
    const char *start = quote + 1;
    const char *end = x_escaped_string_end(X_CHARSET_PLAIN, start);
    if (!end && lexer->charset != X_CHARSET_PLAIN)
        end = x_escaped_string_end(lexer->charset, start);
    lexer->token.escaped = end != NULL;
    if (!end)
        end = start + strcspn(start, "\"");
    if (*end != '"')
        return refuse(lexer, "this string has no closing quote");
    return accept(lexer, X_LEXEME_STRING, start, end) + 1;
}

static bool parse_integer(const char *at, const char *end, uint32_t *integer)
{
    const bool negative = *at == '-';
    uint64_t value = 0;
    for (at += negative || *at == '+'; at < end; at++) {
        if (!text_is_digit(*at) || value > UINT32_MAX)
            return false;
        value = value * 10 + (uint64_t)(*at - '0');
    }
    *integer = (uint32_t)(negative ? 0 - value : value);
    return value <= (negative ? (uint64_t)INT32_MAX + 1 : UINT32_MAX);
}

/* Returns NULL if the word is not a number from end to end. */
static const char *scan_number(x_lexer *lexer, const char *start)
{
    x_lexeme *token = &lexer->token;
    const char *end = number_parse_float(start, &token->real);
    if (!end || *end == '#') {
        const char *longer = number_parse_non_finite(start, &token->real);
        end = longer ? longer : end;
    }
    if (!end || !ends_word(end))
        return NULL;
    if (end == lexer->bytes + lexer->size)
        return refuse(lexer, "the file is cut off in the middle of its data");
    const bool whole = parse_integer(start, end, &token->integer);
    return accept(lexer, whole ? X_LEXEME_INTEGER : X_LEXEME_REAL, start, end);
}

static const char *scan_word(x_lexer *lexer, const char *start)
{
    const char *end = scan_number(lexer, start);
    if (end)
        return end;
    if (conflict_is_marker(start))
        return refuse(lexer, CONFLICT_MESSAGE);
    /* Only a name may hold such a byte, and text_widen_name takes that back. */
    for (end = start; !ends_word(end); end++)
        if ((unsigned char)*end > 127)
            return refuse(lexer, "a character outside ASCII stands here, perhaps a no-break or "
                                 "full-width space or a curly quote; type it again as a plain one");
    if (end > start)
        return accept(lexer, X_LEXEME_WORD, start, end);
    if (x_lexer_only_padding(lexer, lexer->token.offset))
        return accept(lexer, X_LEXEME_END, start, start);
    return refuse(lexer, "a control character stands here, but the header says the file is text");
}

static const char *scan_token(x_lexer *lexer, const char *at)
{
    switch (*at) {
    case '{':
        return accept(lexer, X_LEXEME_OPEN_BRACE, at, at + 1);
    case '}':
        return accept(lexer, X_LEXEME_CLOSE_BRACE, at, at + 1);
    case '[':
        return accept(lexer, X_LEXEME_OPEN_BRACKET, at, at + 1);
    case ']':
        return accept(lexer, X_LEXEME_CLOSE_BRACKET, at, at + 1);
    case '<':
        return scan_guid(lexer, at);
    case '"':
        return scan_string(lexer, at);
    default:
        return scan_word(lexer, at);
    }
}

static void text_scan(x_lexer *lexer)
{
    lexer->token.separated = false;
    const char *at = skip_gap(lexer->bytes + lexer->next, &lexer->token.separated);
    lexer->token.offset = (size_t)(at - lexer->bytes);
    lexer->next = (size_t)(scan_token(lexer, at) - lexer->bytes);
}

/* As in 3ds Max's "Material #25 {". */
static bool hash_is_in_name(const char *at)
{
    if (!text_is_digit(at[1]))
        return false;
    for (size_t i = 0; i < NAME_REACH && at[i] && !is_line_break(at[i]); i++)
        if (at[i] == '{' || at[i] == '}')
            return true;
    return false;
}

static bool ends_name(const char *at)
{
    char guid[XM_GUID_SIZE];
    if (*at == '#')
        return !hash_is_in_name(at);
    if (*at == '<')
        return parse_guid(at, guid) != NULL;
    return (unsigned char)*at < ' ' || *at == '{' || *at == '}' || *at == ';' || *at == '"' ||
           starts_comment(at);
}

/* Exporters write whatever the artist typed, so a name is all that stands before its brace. */
static void text_widen_name(x_lexer *lexer)
{
    if (lexer->token.kind == X_LEXEME_STRING) {
        lexer->token.kind = X_LEXEME_WORD;
        return;
    }
    const char *start = lexer->bytes + lexer->token.offset;
    if (conflict_is_marker(start))
        return;
    const char *end = start;
    while (!ends_name(end))
        end += x_character_size(lexer->charset, end);
    while (end > start && end[-1] == ' ')
        end--;
    if (end > start)
        lexer->next = (size_t)(accept(lexer, X_LEXEME_WORD, start, end) - lexer->bytes);
}

const x_encoding x_text_encoding = {
    .scan = text_scan,
    .widen_name = text_widen_name,
    .take_run = x_text_take_run,
    .least_value_size = 2,
};
