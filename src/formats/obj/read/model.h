/* An OBJ as its text states it: three lists of values, and faces that index each list apart. The
 * values are already in Direct3D's convention; the corners are still in the file's order. */
#ifndef FORMATS_OBJ_READ_MODEL_H
#define FORMATS_OBJ_READ_MODEL_H

#include "base/array.h"
#include "base/name_map.h"
#include "base/source.h"

typedef enum obj_list { OBJ_POSITIONS, OBJ_UVS, OBJ_NORMALS, OBJ_LIST_COUNT } obj_list;

typedef LIST(uint32_t) obj_indices;

typedef struct obj_values {
    LIST(xm_vec3) positions;
    LIST(xm_vec2) uvs;
    LIST(xm_vec3) normals; /* of unit length, or zero for a bad one */
    LIST(xm_color) colors; /* by position, up to the last that has one; see OBJ_NO_COLOR */
    obj_indices painted;   /* ZBrush's MMRRGGBB, by position */
    obj_indices corners[OBJ_LIST_COUNT]; /* from 0, or XM_NONE */
} obj_values;

#define OBJ_NO_COLOR ((xm_color){1, 1, 1, -1})

static inline size_t obj_values_count(const obj_values *values, obj_list list)
{
    if (list == OBJ_POSITIONS)
        return values->positions.count;
    return list == OBJ_UVS ? values->uvs.count : values->normals.count;
}

void obj_values_free(obj_values *values);

/* What the reader repairs or passes over, and reports once with a count. */
typedef enum obj_oddity {
    OBJ_DECIMAL_COMMA,
    OBJ_BAD_POSITION,
    OBJ_BAD_UV,
    OBJ_BAD_NORMAL,
    OBJ_ZERO_NORMAL,
    OBJ_BAD_UV_INDEX,
    OBJ_BAD_NORMAL_INDEX,
    OBJ_BAD_COLOR,
    OBJ_EXTRA_VALUES,
    OBJ_SHORT_FACE,
    OBJ_LINE_OR_POINT,
    OBJ_FREE_FORM,
    OBJ_UNKNOWN_STATEMENT,
    OBJ_STRAY_TEXT,
    OBJ_ODDITY_COUNT
} obj_oddity;

/* An index that no list reaches. */
#define OBJ_BAD_INDEX (XM_NONE - 1)

static inline obj_oddity obj_bad_index_of(obj_list list)
{
    return list == OBJ_UVS ? OBJ_BAD_UV_INDEX : OBJ_BAD_NORMAL_INDEX;
}

typedef struct obj_keyword {
    char text[48];
} obj_keyword;

/* How corners index a list. Most large files need no second or third list of corners stored. */
typedef enum obj_indexing { OBJ_UNINDEXED, OBJ_LIKE_POSITIONS, OBJ_OWN_INDICES } obj_indexing;

/* Consecutive faces that have all else in common. */
typedef struct obj_run {
    size_t first_corner;
    uint32_t face_count, face_size;
    uint32_t object, group, material; /* places in the model's names */
    uint32_t smoothing;               /* 0 is flat */
} obj_run;

typedef struct obj_name {
    char *text;
    size_t line; /* where it first appears */
} obj_name;

typedef struct obj_name_list {
    obj_name *items; /* the first is unnamed, and stands for "none given" */
    size_t count, capacity;
    name_map places;
} obj_name_list;

typedef struct obj_model {
    obj_values values;
    obj_indexing indexing[OBJ_LIST_COUNT];
    LIST(obj_run) runs;
    obj_name_list objects, groups, materials, libraries;
    tally oddities[OBJ_ODDITY_COUNT];
    obj_keyword first_unknown;
    bool some_uncolored;
} obj_model;

static inline uint32_t obj_corner(const obj_model *model, obj_list list, size_t corner)
{
    if (model->indexing[list] == OBJ_UNINDEXED)
        return XM_NONE;
    const obj_list stored = model->indexing[list] == OBJ_OWN_INDICES ? list : OBJ_POSITIONS;
    return model->values.corners[stored].items[corner];
}

static inline size_t obj_run_end(const obj_run *run)
{
    return run->first_corner + (size_t)run->face_count * run->face_size;
}

/* Stores the list's corners, so that they can differ from the rest. False when memory runs out. */
bool obj_store_corners(obj_model *model, obj_list list);

/* A new array that says which of the list's values a face uses, or NULL when memory runs out. */
bool *obj_mark_used(const obj_model *model, obj_list list);

void obj_model_free(obj_model *model);

#endif
