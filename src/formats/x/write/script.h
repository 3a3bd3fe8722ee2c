/* A script is a .X body with its long arrays still to be filled in. The grammar writes one quickly,
 * through either emitter, and then all cores turn it into the file. */
#ifndef FORMATS_X_WRITE_SCRIPT_H
#define FORMATS_X_WRITE_SCRIPT_H

#include "base/array.h"
#include "base/output.h"
#include "formats/x/tokens.h"

/* An array's element type, and what its `items` point to. */
typedef enum x_rows {
    X_ROWS_INTEGERS, /* DWORD: uint32_t */
    X_ROWS_FLOATS,   /* FLOAT: float */
    X_ROWS_VECTORS,  /* Vector or Coords2d: `width` floats */
    X_ROWS_FACES,    /* MeshFace: three uint32_t */
    X_ROWS_COLORS,   /* IndexedColor: four floats */
    X_ROWS_KEYS,     /* TimedFloatKeys: `width` floats, and `times` */
    X_ROWS_STREAMS   /* `width` DWORDs: a vertex of the xm_stream that `choice` picks */
} x_rows;

typedef enum x_stream_choice { X_STREAMS_ALL, X_STREAMS_FVF, X_STREAMS_OTHER } x_stream_choice;

/* It borrows from the scene. */
typedef struct x_array {
    x_rows rows;
    x_stream_choice choice;
    size_t count, width; /* rows, and the values that each takes from `items` */
    const void *items;
    union {
        const uint32_t *times;
        size_t stream_count;
    };
} x_array;

static inline bool x_stream_is_chosen(const xm_stream *stream, x_stream_choice choice)
{
    return choice == X_STREAMS_ALL || stream->fvf == (choice == X_STREAMS_FVF);
}

typedef struct x_gap {
    size_t offset; /* in the script's bytes */
    x_array array;
} x_gap;

typedef struct x_script {
    const struct x_emitter *emit;
    buffer bytes; /* its `failed` speaks for the whole script */
    LIST(x_gap) gaps;
    size_t depth; /* of braces */

    /* Binary only: the last token, and for a list its place and length so far. */
    x_token last;
    size_t list_offset;
    uint64_t list_length;
    bool list_too_long;
} x_script;

typedef struct x_emitter {
    void (*token)(x_script *script, x_token token); /* punctuation or a keyword */
    void (*name)(x_script *script, const char *name);
    void (*guid)(x_script *script, const char *guid);
    void (*dimension)(x_script *script, uint32_t size);
    void (*new_line)(x_script *script);

    void (*integer)(x_script *script, uint32_t value, bool is_signed);
    void (*real)(x_script *script, float value);
    void (*string)(x_script *script, const char *text);
    void (*separator)(x_script *script, x_token mark);     /* after a value */
    void (*array)(x_script *script, const x_array *array); /* not empty; with its separators */

    /* Writes rows `first` to `end` - 1 and returns where they end. Safe on any thread. */
    char *(*fill)(char *out, const x_array *array, size_t first, size_t end);
    size_t value_room; /* what `fill` needs for each of x_row_values */
} x_emitter;

extern const x_emitter x_text_emitter, x_binary_emitter;

/* No row holds more values than this. */
static inline size_t x_row_values(const x_array *array)
{
    return array->rows <= X_ROWS_VECTORS ? array->width : array->width + 2;
}

/* Leaves a gap for the array at the script's end. */
void x_script_add_gap(x_script *script, const x_array *array);
void x_script_free(x_script *script);

/* Writes the whole file: the header, `templates`, which has no gaps, and the body. */
bool x_script_render(const x_script *templates, const x_script *body, output *out,
                     const xm_save_options *options, xm_report *report);

#endif
