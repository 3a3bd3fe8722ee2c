/* The lines of an OBJ or MTL: a keyword and its fields. The text is ours to change, and ends in a
 * line break with SOURCE_PADDING bytes after it. */
#ifndef FORMATS_OBJ_READ_STATEMENT_H
#define FORMATS_OBJ_READ_STATEMENT_H

#include "base/report.h"

typedef struct span {
    char *start, *end;
} span;

static inline size_t span_length(span text)
{
    return (size_t)(text.end - text.start);
}

static inline bool obj_is_break(char c)
{
    return c == '\n' || c == '\r';
}

/* ZBrush ends its files with a NUL, and DOS tools with a Ctrl-Z. */
static inline bool obj_is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\0' || c == '\f' || c == '\v' || c == '\x1A';
}

/* Steps over one line break of any kind. */
static inline char *obj_after_break(char *at)
{
    return at + 1 + (at[0] == '\r' && at[1] == '\n');
}

typedef struct obj_statement {
    char *start;     /* of its first line */
    span keyword;    /* empty for a blank line; a comment's starts with '#' */
    span rest;       /* trimmed, with any comment */
    char *end;       /* the line break after it */
    size_t line;     /* the first */
    size_t joins;    /* how many further lines it takes in; their breaks have become NULs */
    bool unfinished; /* it asks for a line after the last */
} obj_statement;

/* The statement on the line at `start`. `last_break` is the one that ends the text. */
obj_statement obj_statement_at(char *start, const char *last_break, size_t line);

/* The line and column of one of its bytes, with the line to quote. */
place obj_place(const obj_statement *statement, const char *file, const char *at);

/* Whether it is the line with which Git opens a conflict. */
bool obj_is_conflict(const obj_statement *statement);

bool span_is(span text, const char *word); /* in any case */
span span_trimmed(span text);
span span_unquoted(span text);
/* Takes the next run of non-blanks off the front. It is empty at the end. */
span span_take_word(span *text);
/* A new string, or NULL when memory runs out. */
char *span_copy(span text);

/* Each drops a trailing comment. Among numbers any '#' opens one. In a name it must stand alone,
 * since "Material #25" is a name, and in a path it must come after the file's extension. */
span obj_without_comment(span numbers);
span obj_name_without_comment(span name);
span obj_path_without_comment(span path);

enum { OBJ_MOST_NUMBERS = 7 };

typedef struct obj_numbers {
    float values[OBJ_MOST_NUMBERS]; /* which may be non-finite */
    span fields[OBJ_MOST_NUMBERS];  /* their text */
    size_t count;                   /* may be more than were kept */
    const char *decimal_comma;      /* the first, or NULL */
    span bad;                       /* the field that `problem` is about */
    const char *problem;            /* NULL when all were numbers */
} obj_numbers;

obj_numbers obj_read_numbers(span fields);

#endif
