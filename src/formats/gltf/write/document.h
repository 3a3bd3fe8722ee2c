/* The JSON and the binary buffer of a glTF file while they grow. Running out of memory sets
 * `failed`, and every function takes the NULLs that follow from it, so one check at the end is
 * enough. */
#ifndef FORMATS_GLTF_WRITE_DOCUMENT_H
#define FORMATS_GLTF_WRITE_DOCUMENT_H

#include "base/buffer.h"
#include "formats/gltf/gltf.h"

#include <jansson.h>
#include <stdint.h>

typedef struct gltf_draft {
    json_t *root;
    buffer binary;
    bool failed;
} gltf_draft;

/* Starts a file with its "asset". Call gltf_draft_free whatever happens. */
gltf_draft gltf_draft_start(void);
void gltf_draft_free(gltf_draft *file);

/* Adds the JSON as text, indented or else compact. Nothing can be added to the draft after that. */
void gltf_draft_print(gltf_draft *file, bool indented, buffer *text);

/* Both take over the value, and return it for as long as its owner lives; or NULL. The second
 * appends to the array of that key, and makes that if need be. */
json_t *gltf_set(gltf_draft *file, json_t *owner, const char *key, json_t *value);
json_t *gltf_append(gltf_draft *file, json_t *owner, const char *key, json_t *value);

void gltf_set_size(gltf_draft *file, json_t *owner, const char *key, size_t value);
/* A float is written with the fewest digits that give it back. */
void gltf_set_float(gltf_draft *file, json_t *owner, const char *key, float value);
void gltf_set_floats(gltf_draft *file, json_t *owner, const char *key, const float *values,
                     size_t count);

/* Appends an empty object to an array at the top, such as "meshes", and gives its number. */
json_t *gltf_add(gltf_draft *file, const char *list, uint32_t *index);

/* What a buffer view is bound as. */
typedef enum gltf_target {
    GLTF_NO_TARGET = 0,
    GLTF_VERTICES = 34962,
    GLTF_INDICES = 34963
} gltf_target;

/* Both return room in the binary buffer, which the caller fills before adding more; or NULL. */
void *gltf_add_view(gltf_draft *file, size_t size, gltf_target target, uint32_t *index);
void *gltf_add_accessor(gltf_draft *file, gltf_component component, size_t width, size_t count,
                        gltf_target target, uint32_t *index);

/* States the least and greatest of an accessor's floats, as positions and times must. */
void gltf_bound_accessor(gltf_draft *file, uint32_t index, const float *values, size_t width,
                         size_t count);

#endif
