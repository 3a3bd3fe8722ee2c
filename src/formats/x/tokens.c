#include "formats/x/tokens.h"

#include "base/array.h"
#include "base/text.h"

typedef struct spelling {
    const char *text;
    size_t length;
    x_token token;
} spelling;

#define WORD(text, token)                                                                          \
    {                                                                                              \
        text, sizeof(text) - 1, token                                                              \
    }

/* A token's first entry is the one that is written. */
static const spelling keywords[] = {
    WORD("template", X_TOKEN_TEMPLATE),
    WORD("array", X_TOKEN_ARRAY),
    WORD("WORD", X_TOKEN_WORD),
    WORD("DWORD", X_TOKEN_DWORD),
    WORD("FLOAT", X_TOKEN_FLOAT),
    WORD("DOUBLE", X_TOKEN_DOUBLE),
    WORD("CHAR", X_TOKEN_CHAR),
    WORD("UCHAR", X_TOKEN_UCHAR),
    WORD("BYTE", X_TOKEN_UCHAR),
    WORD("SWORD", X_TOKEN_SWORD),
    WORD("SDWORD", X_TOKEN_SDWORD),
    WORD("VOID", X_TOKEN_VOID),
    WORD("STRING", X_TOKEN_LPSTR),
    WORD("UNICODE", X_TOKEN_UNICODE),
    WORD("CSTRING", X_TOKEN_CSTRING),
    WORD("BINARY", X_TOKEN_NONE),
    WORD("BINARY_RESOURCE", X_TOKEN_NONE),
    WORD("ULONGLONG", X_TOKEN_NONE),
};

x_token x_keyword(const char *word, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (keywords[i].length == length && text_slice_is_nocase(word, length, keywords[i].text))
            return keywords[i].token;
    return X_TOKEN_NAME;
}

const char *x_token_spelling(x_token token)
{
    static const char marks[][2] = {"{", "}", "(", ")", "[", "]", "<", ">", ".", ",", ";"};
    if (token >= X_TOKEN_OPEN_BRACE && token <= X_TOKEN_SEMICOLON)
        return marks[token - X_TOKEN_OPEN_BRACE];
    for (size_t i = 0; i < COUNT_OF(keywords) && token != X_TOKEN_NONE; i++)
        if (keywords[i].token == token)
            return keywords[i].text;
    return NULL;
}
