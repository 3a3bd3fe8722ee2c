/* The two token sources, text and binary, as the one grammar sees them. Separators are no tokens,
 * and a binary list is a run of single numbers. A copy of a lexer is a place to come back to. */
#ifndef FORMATS_X_READ_LEXER_H
#define FORMATS_X_READ_LEXER_H

#include "base/report.h"

typedef enum x_lexeme_kind {
    X_LEXEME_END,
    X_LEXEME_BAD,  /* `text` says what is wrong; scanning goes no further */
    X_LEXEME_WORD, /* a name, a keyword, or the dots of an open template */
    X_LEXEME_STRING,
    X_LEXEME_INTEGER,
    X_LEXEME_REAL,
    X_LEXEME_GUID,
    X_LEXEME_OPEN_BRACE,
    X_LEXEME_CLOSE_BRACE,
    X_LEXEME_OPEN_BRACKET,
    X_LEXEME_CLOSE_BRACKET
} x_lexeme_kind;

typedef struct x_slice {
    const char *start;
    size_t length;
} x_slice;

typedef struct x_lexeme {
    x_lexeme_kind kind;
    bool separated; /* a ',' or ';' came before it */
    bool rounded;   /* a binary real that had more bits than a float holds */
    bool alone;     /* a binary integer that is in no list */
    bool escaped;   /* a text string whose backslashes may all be escapes */
    size_t offset;
    x_slice text; /* a string's has no quotes, and a binary number has none */
    uint32_t integer;
    float real; /* of an integer too */
} x_lexeme;

/* The character sets in which a second byte can look like a brace or a backslash. */
typedef enum x_charset {
    X_CHARSET_PLAIN,
    X_CHARSET_SHIFT_JIS,
    X_CHARSET_DOUBLE_BYTE /* GBK and Big5, where every byte above 0x80 starts a pair */
} x_charset;

typedef struct x_lexer {
    const struct x_encoding *encoding;
    const char *bytes; /* the whole file, inflated, with SOURCE_PADDING zeros after it */
    size_t size;
    size_t next; /* where scanning goes on */
    unsigned threads;
    x_charset charset;

    x_lexeme token;          /* the next one, not yet taken */
    char guid[XM_GUID_SIZE]; /* of the last GUID token */

    /* Binary only. */
    size_t float_size;
    size_t list_left; /* numbers after `token` in its list */
} x_lexer;

typedef struct x_encoding {
    /* Moves on to the next token. */
    void (*scan)(x_lexer *lexer);
    /* Where an object's name may stand, makes the token a word if it can be the start of one. */
    void (*widen_name)(x_lexer *lexer);
    /* Takes up to `limit` numbers at once, as uint32_t or finite floats by `kind`, and returns how
     * many. It may stop at any that is out of the ordinary. */
    size_t (*take_run)(x_lexer *lexer, x_lexeme_kind kind, void *values, size_t limit);
    size_t least_value_size; /* in bytes */
} x_encoding;

extern const x_encoding x_text_encoding, x_binary_encoding;

size_t x_text_take_run(x_lexer *lexer, x_lexeme_kind kind, void *values, size_t limit);

static inline bool x_lexer_is_text(const x_lexer *lexer)
{
    return lexer->encoding == &x_text_encoding;
}

/* 2 where a character of two bytes starts in text, else 1. */
static inline size_t x_character_size(x_charset charset, const char *at)
{
    const unsigned char first = (unsigned char)at[0];
    if (charset == X_CHARSET_PLAIN || first <= 0x80 || (unsigned char)at[1] < 0x40)
        return 1;
    const bool half_width_kana = charset == X_CHARSET_SHIFT_JIS && first >= 0xA0 && first < 0xE0;
    return half_width_kana ? 1 : 2;
}

/* The closing quote of a string in which each backslash starts a \\ or an inner \", else NULL. */
const char *x_escaped_string_end(x_charset charset, const char *start);

/* Makes the token the one that starts at `offset`, which is not inside a binary list. */
void x_lexer_seek(x_lexer *lexer, size_t offset);

/* Whether only the zeros, blanks and DOS end marks that pad some files stand from `offset` on. */
bool x_lexer_only_padding(const x_lexer *lexer, size_t offset);

/* How far lines have been counted. Zero is the start. */
typedef struct x_line_counter {
    size_t offset, breaks, line_offset;
} x_line_counter;

/* The place of an offset, without its file. Offsets that only rise take linear time in all. */
place x_lexer_place(const x_lexer *lexer, x_line_counter *counter, size_t offset);

#endif
