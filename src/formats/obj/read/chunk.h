/* A stretch of whole statements, which is parsed without knowing what came before it. */
#ifndef FORMATS_OBJ_READ_CHUNK_H
#define FORMATS_OBJ_READ_CHUNK_H

#include "base/buffer.h"
#include "formats/obj/read/model.h"
#include "formats/obj/read/statement.h"

typedef enum obj_event_kind {
    OBJ_FACES,
    OBJ_OBJECT,
    OBJ_GROUP,
    OBJ_MATERIAL,
    OBJ_LIBRARY,
    OBJ_SMOOTHING
} obj_event_kind;

typedef struct obj_event {
    obj_event_kind kind;
    uint32_t number;    /* of faces, or the smoothing group */
    uint32_t face_size; /* 0 for any other kind */
    span name;
    size_t line;
} obj_event;

/* A negative index, which has its meaning only once the earlier chunks are counted. */
typedef struct obj_relative {
    obj_list list;
    uint32_t corner;
    int64_t index; /* from the chunk's first value */
} obj_relative;

/* Where a chunk lies in its file. A second parse knows this, and so can say what is wrong. */
typedef struct obj_context {
    const char *file;
    size_t lines_before;
    size_t values_before[OBJ_LIST_COUNT], values_in_file[OBJ_LIST_COUNT];
    xm_report *report;
} obj_context;

typedef struct obj_chunk {
    bool as_is;
    const obj_context *context; /* NULL for the first parse */

    buffer bytes;
    span text;      /* within them; a line break follows */
    bool ends_file; /* so that this line break is not the file's own */

    obj_values values;
    LIST(obj_event) events;
    LIST(obj_relative) relatives;
    size_t highest[OBJ_LIST_COUNT]; /* positive index, from 1 */
    size_t lines;                   /* that have ended */
    tally oddities[OBJ_ODDITY_COUNT];
    obj_keyword first_unknown;
    bool out_of_memory;
} obj_chunk;

size_t obj_chunk_count(const source *in);

/* Reads that chunk's text, which may be empty. On failure errno says why. */
bool obj_chunk_read(obj_chunk *chunk, const source *in, size_t number);

/* False at the first error, or when memory runs out. */
bool obj_chunk_parse(obj_chunk *chunk);

void obj_chunk_free(obj_chunk *chunk);

#endif
