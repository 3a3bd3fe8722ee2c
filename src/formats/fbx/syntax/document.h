/* An FBX file as a tree of records, the same whether it was binary or ASCII. Text points into the
 * file's bytes, and arrays stay as they were stored until somebody wants them. */
#ifndef FORMATS_FBX_SYNTAX_DOCUMENT_H
#define FORMATS_FBX_SYNTAX_DOCUMENT_H

#include "base/array.h"
#include "base/report.h"

#include <string.h>

enum {
    FBX_MAX_RECORD_DEPTH = 32,
    FBX_MAX_ARRAY_COUNT = 1 << 29 /* numbers in one array */
};

typedef struct fbx_text {
    const char *start;
    size_t length;
} fbx_text;

typedef enum fbx_value_kind { FBX_INTEGER, FBX_REAL, FBX_TEXT, FBX_ARRAY } fbx_value_kind;

typedef struct fbx_value {
    fbx_value_kind kind;
    union {
        int64_t integer;
        double real;
        fbx_text text; /* raw bytes too */
        size_t array;  /* its place in the document's arrays */
    };
} fbx_value;

/* A record's descendants follow it in memory, in the order of the file. */
typedef struct fbx_record {
    fbx_text name;
    const fbx_value *values;
    size_t value_count, descendant_count;
    xm_location location;
} fbx_record;

typedef enum fbx_number_type {
    FBX_NO_TYPE,
    FBX_BYTE,
    FBX_INT32,
    FBX_INT64,
    FBX_FLOAT,
    FBX_DOUBLE,
    FBX_DECIMAL,   /* only as stored: in ASCII */
    FBX_FLOAT_BITS /* only as wanted: floats' bits, which ASCII may spell as integers */
} fbx_number_type;

typedef struct fbx_array {
    size_t count;
    fbx_number_type stored, wanted;
    fbx_text bytes;
    bool deflated;
    size_t record;
    union { /* once it is decoded */
        void *items;
        const int32_t *integers;
        const int64_t *longs;
        const float *floats;
        const double *doubles;
        const uint32_t *bits;
    };
} fbx_array;

typedef struct fbx_document {
    const char *name; /* for messages */
    xm_report *report;
    bool binary, big_endian;
    int64_t version;          /* 7400 for FBX 7.4 */
    LIST(fbx_record) records; /* the first stands for the whole file */
    LIST(fbx_value) values;
    LIST(fbx_array) arrays;
} fbx_document;

#define FBX_AT(document, record) AT((document)->name, (record)->location)

#define FBX_BINARY_MAGIC "Kaydara FBX Binary  "

/* Fills a document that has only its name and report. SOURCE_PADDING zeros follow the bytes, which
 * must outlive it. Any version but 7 is an error. Free the document either way. */
bool fbx_parse(fbx_document *document, const char *bytes, size_t size);
void fbx_document_free(fbx_document *document);

static inline bool fbx_text_is(fbx_text text, const char *word)
{
    return text.length == strlen(word) && memcmp(text.start, word, text.length) == 0;
}

/* The first child after NULL, and NULL after the last. A parent of NULL has no children. */
const fbx_record *fbx_next_child(const fbx_record *parent, const fbx_record *child);
/* The first child of that name, or NULL. */
const fbx_record *fbx_child(const fbx_record *parent, const char *name);

/* A record's value at that place, or the fallback if the record is NULL, has no such value or has
 * one of another kind. A number is finite, and missing text is empty. */
double fbx_number(const fbx_record *record, size_t index, double fallback);
int64_t fbx_integer(const fbx_record *record, size_t index, int64_t fallback);
fbx_text fbx_string(const fbx_record *record, size_t index);

/* A new string of the text with ASCII's escapes undone, or NULL when memory runs out. */
char *fbx_copy_text(const fbx_document *document, fbx_text text);

#endif
