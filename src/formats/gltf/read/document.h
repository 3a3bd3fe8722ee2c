/* A glTF file's JSON, and typed access to it. The first fault is reported with its JSON path and
 * sets `failed`. From then on the getters still give their defaults and report nothing, so a caller
 * may fetch several values and check once. */
#ifndef FORMATS_GLTF_READ_DOCUMENT_H
#define FORMATS_GLTF_READ_DOCUMENT_H

#include "base/source.h"

#include <jansson.h>

typedef struct gltf_document {
    source *in;
    xm_report *report;
    json_t *root;
    bool is_glb, has_binary;
    size_t binary_offset, binary_size; /* of a GLB's binary chunk */
    uint64_t budget, spent;            /* bytes of unpacked data */
    bool failed;
} gltf_document;

/* A JSON value, and the way to it. It must not outlive its parent. */
typedef struct gltf_part {
    json_t *json;                   /* NULL if it is absent */
    const struct gltf_part *parent; /* NULL for the root and its members */
    const char *key;
    size_t index; /* in the array of that key, or GLTF_NO_INDEX */
} gltf_part;

#define GLTF_NO_INDEX SIZE_MAX

/* Each of these three returns false if the document has failed. */
bool gltf_fail(gltf_document *file, const gltf_part *at, const char *format, ...) PRINTF_LIKE(3, 4);
/* Counts data against the budget, before it is allocated or unpacked. */
bool gltf_spend(gltf_document *file, const gltf_part *at, uint64_t count, size_t item_size);

/* Takes whether an allocation succeeded. */
static inline bool gltf_allocated(gltf_document *file, bool success)
{
    if (success)
        return !file->failed;
    if (!file->failed)
        report_no_memory(file->report);
    file->failed = true;
    return false;
}

gltf_part gltf_root(const gltf_document *file);

/* A member of any type. JSON's null counts as absent, here and below. */
gltf_part gltf_member(const gltf_part *owner, const char *key);
bool gltf_has(const gltf_part *owner, const char *key);
/* Fails unless the member is there. */
bool gltf_require(gltf_document *file, const gltf_part *owner, const char *key);

gltf_part gltf_object(gltf_document *file, const gltf_part *owner, const char *key);
/* The object of an extension, by its name. */
gltf_part gltf_extension(const gltf_part *owner, const char *name);

/* The length of an array, which is 0 if it is absent. */
size_t gltf_count(gltf_document *file, const gltf_part *owner, const char *key);
/* An element of an array, of any type, and one that must be an object. */
gltf_part gltf_element(const gltf_part *owner, const char *key, size_t index);
gltf_part gltf_item(gltf_document *file, const gltf_part *owner, const char *key, size_t index);

/* The same for the arrays at the top, such as "nodes". */
size_t gltf_top_count(gltf_document *file, const char *list);
gltf_part gltf_top_item(gltf_document *file, const char *list, size_t index);

/* The object in such an array whose number a value is, or a member is. */
gltf_part gltf_follow(gltf_document *file, const gltf_part *number, const char *list);
gltf_part gltf_link(gltf_document *file, const gltf_part *owner, const char *key, const char *list);

/* A whole number that fits 32 bits. */
size_t gltf_size(gltf_document *file, const gltf_part *owner, const char *key, size_t fallback);
const char *gltf_text(gltf_document *file, const gltf_part *owner, const char *key,
                      const char *fallback);
bool gltf_flag(gltf_document *file, const gltf_part *owner, const char *key);

/* Numbers within the range of floats. The last leaves `values` alone if the array is absent. */
double gltf_value(gltf_document *file, const gltf_part *number, double fallback);
double gltf_number(gltf_document *file, const gltf_part *owner, const char *key, double fallback);
void gltf_numbers(gltf_document *file, const gltf_part *owner, const char *key, double *values,
                  size_t count);

/* Stores a copy of the part's name, if it has one. */
bool gltf_copy_name(gltf_document *file, const gltf_part *owner, char **name);

#endif
