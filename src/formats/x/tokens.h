/* The vocabulary of .X: the header, MSZIP's framing, the tokens and the keywords. */
#ifndef FORMATS_X_TOKENS_H
#define FORMATS_X_TOKENS_H

#include "base/text.h"

enum { X_HEADER_SIZE = 16 };

/* What every MSZIP block but the last inflates to, and how far back its matches reach. */
enum { X_MSZIP_BLOCK = 32768 };

/* The numbers are those of the binary encoding. */
typedef enum x_token {
    X_TOKEN_NONE = 0,
    X_TOKEN_NAME = 1,
    X_TOKEN_STRING = 2,
    X_TOKEN_INTEGER = 3,
    X_TOKEN_GUID = 5,
    X_TOKEN_INTEGER_LIST = 6,
    X_TOKEN_FLOAT_LIST = 7,

    X_TOKEN_OPEN_BRACE = 10,
    X_TOKEN_CLOSE_BRACE,
    X_TOKEN_OPEN_PARENTHESIS,
    X_TOKEN_CLOSE_PARENTHESIS,
    X_TOKEN_OPEN_BRACKET,
    X_TOKEN_CLOSE_BRACKET,
    X_TOKEN_OPEN_ANGLE,
    X_TOKEN_CLOSE_ANGLE,
    X_TOKEN_DOT,
    X_TOKEN_COMMA,
    X_TOKEN_SEMICOLON,

    X_TOKEN_TEMPLATE = 31,
    X_TOKEN_WORD = 40,
    X_TOKEN_DWORD,
    X_TOKEN_FLOAT,
    X_TOKEN_DOUBLE,
    X_TOKEN_CHAR,
    X_TOKEN_UCHAR,
    X_TOKEN_SWORD,
    X_TOKEN_SDWORD,
    X_TOKEN_VOID,
    X_TOKEN_LPSTR,
    X_TOKEN_UNICODE,
    X_TOKEN_CSTRING,
    X_TOKEN_ARRAY
} x_token;

/* The token of a keyword in any letter case, else X_TOKEN_NAME. BYTE is UCHAR. The words that are
 * reserved but have no token (BINARY, BINARY_RESOURCE, ULONGLONG) give X_TOKEN_NONE. */
x_token x_keyword(const char *word, size_t length);

static inline bool x_can_start_name(char c)
{
    return c == '_' || (text_lower(c) >= 'a' && text_lower(c) <= 'z');
}

/* How text spells a punctuation mark or keyword, with primitives in capitals. NULL for the rest. */
const char *x_token_spelling(x_token token);

#endif
