/* The binary token source. It reads into the padding first, and checks the size afterwards. */
#include "base/array.h"
#include "base/endian.h"
#include "formats/x/read/lexer.h"
#include "formats/x/tokens.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static void refuse(x_lexer *lexer, const char *problem)
{
    lexer->token.kind = X_LEXEME_BAD;
    lexer->token.text = (x_slice){problem, strlen(problem)};
    lexer->next = lexer->token.offset;
    lexer->list_left = 0;
}

static bool has_room(x_lexer *lexer, uint64_t size)
{
    const bool enough = lexer->next <= lexer->size && size <= lexer->size - lexer->next;
    if (!enough)
        refuse(lexer, "the file is cut off in the middle of its data, or a length here is wrong");
    return enough;
}

static uint32_t take_length(x_lexer *lexer)
{
    lexer->next += 4;
    return load_u32(lexer->bytes + lexer->next - 4);
}

static size_t number_size(const x_lexer *lexer)
{
    return lexer->token.kind == X_LEXEME_REAL ? lexer->float_size : 4;
}

/* Takes the next number of a list, which is of the token's kind. */
static void scan_number(x_lexer *lexer)
{
    x_lexeme *token = &lexer->token;
    const char *at = lexer->bytes + lexer->next;
    token->offset = lexer->next;
    if (token->kind == X_LEXEME_INTEGER) {
        token->integer = load_u32(at);
        token->real = (float)token->integer;
    } else if (lexer->float_size == sizeof(float)) {
        memcpy(&token->real, at, sizeof(float));
    } else {
        double wide;
        memcpy(&wide, at, sizeof wide);
        token->real = fabs(wide) <= FLT_MAX ? (float)wide : INFINITY;
        token->rounded = token->real != wide;
    }
    lexer->next += number_size(lexer);
    lexer->list_left--;
}

/* False for an empty list, which is no token. */
static bool scan_list(x_lexer *lexer, x_lexeme_kind kind, uint32_t count)
{
    lexer->token.kind = kind;
    if (!has_room(lexer, (uint64_t)count * number_size(lexer)))
        return true;
    lexer->list_left = count;
    if (count > 0)
        scan_number(lexer);
    return count > 0;
}

/* Some writers count the NUL that ends a C string, or a whole buffer that holds one. */
static void scan_counted(x_lexer *lexer, x_lexeme_kind kind)
{
    const uint32_t length = take_length(lexer);
    if (!has_room(lexer, length))
        return;
    const char *start = lexer->bytes + lexer->next;
    const char *end = memchr(start, '\0', length);
    lexer->token.kind = kind;
    lexer->token.text = (x_slice){start, end ? (size_t)(end - start) : length};
    lexer->next += length;

    /* Microsoft's reference gives a string's terminator four bytes, and some writers believe it. */
    const char *after = lexer->bytes + lexer->next;
    if (kind == X_LEXEME_STRING && lexer->size - lexer->next >= 4 &&
        (load_u32(after) == X_TOKEN_SEMICOLON || load_u32(after) == X_TOKEN_COMMA))
        lexer->next += 4;
}

static void scan_guid(x_lexer *lexer)
{
    if (!has_room(lexer, 16))
        return;
    const char *at = lexer->bytes + lexer->next;
    const unsigned char *tail = (const unsigned char *)at + 8;
    (void)snprintf(lexer->guid, sizeof lexer->guid,
                   "%08" PRIX32 "-%04X-%04X-%02X%02X-%02X%02X%02X%02X%02X%02X", load_u32(at),
                   load_u16(at + 4), load_u16(at + 6), tail[0], tail[1], tail[2], tail[3], tail[4],
                   tail[5], tail[6], tail[7]);
    lexer->token.kind = X_LEXEME_GUID;
    lexer->next += 16;
}

static void scan_spelled(x_lexer *lexer, x_token code)
{
    static const x_lexeme_kind marks[X_TOKEN_ARRAY + 1] = {
        [X_TOKEN_OPEN_BRACE] = X_LEXEME_OPEN_BRACE,
        [X_TOKEN_CLOSE_BRACE] = X_LEXEME_CLOSE_BRACE,
        [X_TOKEN_OPEN_BRACKET] = X_LEXEME_OPEN_BRACKET,
        [X_TOKEN_CLOSE_BRACKET] = X_LEXEME_CLOSE_BRACKET,
    };
    const char *spelling = x_token_spelling(code);
    if (spelling) {
        lexer->token.kind = marks[code] ? marks[code] : X_LEXEME_WORD;
        lexer->token.text = (x_slice){spelling, strlen(spelling)};
    } else {
        refuse(lexer, "no token of binary .X has this number; the file is damaged, or was copied "
                      "as text");
    }
}

/* False for what the grammar does not see. */
static bool scan_token(x_lexer *lexer, x_token code)
{
    switch (code) {
    case X_TOKEN_COMMA:
    case X_TOKEN_SEMICOLON:
        lexer->token.separated = true;
        return false;
    case X_TOKEN_INTEGER:
        lexer->token.alone = true;
        return scan_list(lexer, X_LEXEME_INTEGER, 1);
    case X_TOKEN_INTEGER_LIST:
        return scan_list(lexer, X_LEXEME_INTEGER, take_length(lexer));
    case X_TOKEN_FLOAT_LIST:
        return scan_list(lexer, X_LEXEME_REAL, take_length(lexer));
    case X_TOKEN_NAME:
    case X_TOKEN_STRING:
        scan_counted(lexer, code == X_TOKEN_NAME ? X_LEXEME_WORD : X_LEXEME_STRING);
        return true;
    case X_TOKEN_GUID:
        scan_guid(lexer);
        return true;
    default:
        scan_spelled(lexer, code);
        return true;
    }
}

static void binary_scan(x_lexer *lexer)
{
    if (lexer->list_left > 0) {
        lexer->token.separated = false;
        scan_number(lexer);
        return;
    }
    lexer->token = (x_lexeme){.kind = X_LEXEME_END};
    for (bool found = false; !found;) {
        lexer->token.offset = lexer->next;
        const uint16_t code = load_u16(lexer->bytes + lexer->next);
        const bool is_token = code >= X_TOKEN_NAME && code <= X_TOKEN_ARRAY;
        if (!is_token && x_lexer_only_padding(lexer, lexer->next)) {
            lexer->token.kind = X_LEXEME_END;
            return;
        }
        if (!has_room(lexer, 2))
            return;
        lexer->next += 2;
        found = scan_token(lexer, is_token ? (x_token)code : X_TOKEN_NONE);
    }
}

static void binary_widen_name(x_lexer *lexer)
{
    (void)lexer;
}

static size_t count_finite(const float *values, size_t count)
{
    enum { GROUP = 16 }; /* tested with no branch inside, which compilers turn into vector code */
    size_t finite = 0;
    for (; count - finite >= GROUP; finite += GROUP) {
        int faults = 0;
        for (size_t i = 0; i < GROUP; i++)
            faults |= !(fabsf(values[finite + i]) <= FLT_MAX);
        if (faults)
            break;
    }
    while (finite < count && isfinite(values[finite]))
        finite++;
    return finite;
}

static size_t binary_take_run(x_lexer *lexer, x_lexeme_kind kind, void *values, size_t limit)
{
    /* In pieces, so that they are checked while in the cache, and little is copied twice. */
    enum { PIECE = 1024 };
    if (lexer->token.kind != kind || number_size(lexer) != 4)
        return 0;
    size_t count = MIN_OF(MIN_OF(limit, PIECE), lexer->list_left + 1);
    memcpy(values, lexer->bytes + lexer->token.offset, count * 4);
    if (kind == X_LEXEME_REAL)
        count = count_finite(values, count);
    if (count > 0) {
        lexer->next += (count - 1) * 4;
        lexer->list_left -= count - 1;
        binary_scan(lexer);
    }
    return count;
}

const x_encoding x_binary_encoding = {
    .scan = binary_scan,
    .widen_name = binary_widen_name,
    .take_run = binary_take_run,
    .least_value_size = 4,
};
