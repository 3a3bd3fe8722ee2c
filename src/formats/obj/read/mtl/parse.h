/* Reading MTL files as they stand. What a .X material makes of them is decided in materials.c. */
#ifndef FORMATS_OBJ_READ_MTL_PARSE_H
#define FORMATS_OBJ_READ_MTL_PARSE_H

#include "base/array.h"
#include "base/name_map.h"
#include "base/source.h"
#include "formats/obj/read/statement.h"

typedef enum mtl_field {
    MTL_KD,
    MTL_KS,
    MTL_KE,
    MTL_NS,
    MTL_D,
    MTL_TR,
    MTL_ILLUM,
    MTL_FIELD_COUNT
} mtl_field;

/* Blender writes its normal maps as bump maps. */
typedef enum mtl_map_kind {
    MTL_MAP_KD,
    MTL_NORM,
    MTL_BUMP,
    MTL_MAP_KS,
    MTL_MAP_KE,
    MTL_MAP_COUNT
} mtl_map_kind;

/* The texture's -s and -o. */
typedef struct mtl_transform {
    float scale[2], offset[2];
} mtl_transform;

#define MTL_NO_TRANSFORM ((mtl_transform){{1, 1}, {0, 0}})

static inline bool mtl_same_transform(mtl_transform a, mtl_transform b)
{
    return a.scale[0] == b.scale[0] && a.scale[1] == b.scale[1] && a.offset[0] == b.offset[0] &&
           a.offset[1] == b.offset[1];
}

typedef struct mtl_map {
    char *path; /* NULL for one that is not given */
    size_t line;
    mtl_transform transform;
} mtl_map;

typedef struct mtl_definition {
    char *name;
    const char *file; /* the source's own name, which may not last as long */
    size_t line;
    float values[MTL_FIELD_COUNT][3];
    size_t lines[MTL_FIELD_COUNT]; /* 0 for a field that is not given */
    mtl_map maps[MTL_MAP_COUNT];
    uint64_t skipped; /* a bit for each of the library's skipped keywords that it has */
    tally unreadable, with_commas; /* lines */
} mtl_definition;

enum { MTL_MOST_SKIPPED = 64, MTL_KEYWORD_SIZE = 24 };

/* The definitions of any number of files. Zero is an empty one. */
typedef struct mtl_library {
    LIST(mtl_definition) definitions;
    name_map by_name, by_loose_name;
    char skipped[MTL_MOST_SKIPPED][MTL_KEYWORD_SIZE];
    size_t skipped_count;
} mtl_library;

/* Adds a file's definitions. */
bool mtl_read(mtl_library *library, source *in, xm_report *report);

/* A name without quotes, or a comment after it. */
span mtl_loose_name(span name);

void mtl_library_free(mtl_library *library);

#endif
