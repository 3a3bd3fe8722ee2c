/* Reading MTL files as they stand. What a .X material makes of them is decided in materials.c. */
#ifndef FORMATS_OBJ_READ_MTL_H
#define FORMATS_OBJ_READ_MTL_H

#include "base/array.h"
#include "base/name_map.h"
#include "base/source.h"

typedef enum mtl_field {
    MTL_KD,
    MTL_KS,
    MTL_KE,
    MTL_NS,
    MTL_D,
    MTL_TR,
    MTL_ILLUM,
    MTL_MAP_KD,
    MTL_FIELD_COUNT
} mtl_field;

/* The texture's -s and -o. */
typedef struct mtl_transform {
    float scale[2], offset[2];
} mtl_transform;

#define MTL_NO_TRANSFORM ((mtl_transform){{1, 1}, {0, 0}})

typedef struct mtl_definition {
    char *name;
    const char *file;
    float values[MTL_FIELD_COUNT][3];
    size_t lines[MTL_FIELD_COUNT]; /* 0 for a field that is not given */
    char *texture;
    mtl_transform transform;
    uint64_t skipped;              /* a bit for each of the shelf's skipped keywords that it has */
    tally unreadable, with_commas; /* lines */
} mtl_definition;

enum { MTL_MOST_SKIPPED = 64, MTL_KEYWORD_SIZE = 24 };

/* The definitions of any number of files. Zero is an empty one. */
typedef struct mtl_shelf {
    LIST(mtl_definition) definitions;
    name_map by_name, by_loose_name;
    char skipped[MTL_MOST_SKIPPED][MTL_KEYWORD_SIZE];
    size_t skipped_count;
} mtl_shelf;

/* Adds a file's definitions, which keep a pointer to the source's name. */
bool mtl_read(mtl_shelf *shelf, source *in, xm_report *report);

/* The first definition of that name, else of that name in any letter case and without a comment
 * after it, else XM_NONE. */
uint32_t mtl_find(const mtl_shelf *shelf, char *name);

void mtl_shelf_free(mtl_shelf *shelf);

#endif
