/* Accessors: typed arrays in buffers, which may be strided, quantised, sparse or all zero. */
#ifndef FORMATS_GLTF_READ_ACCESSOR_H
#define FORMATS_GLTF_READ_ACCESSOR_H

#include "formats/gltf/gltf.h"
#include "formats/gltf/read/reader.h"

/* Where some items start. */
typedef struct gltf_items {
    gltf_bytes *view;
    size_t offset;
} gltf_items;

typedef struct gltf_accessor {
    gltf_part part;
    size_t count, width; /* elements, and components in each */
    gltf_component component;
    bool normalized;
    gltf_items data; /* with no view for zeros */
    size_t stride;

    size_t sparse_count, sparse_index_size;
    const char *sparse_indices, *sparse_values;
} gltf_accessor;

/* Some elements of an accessor. */
typedef struct gltf_range {
    size_t first, count;
} gltf_range;

/* Opens the accessor whose number is the owner's member `key`, and checks that its data lies within
 * its buffers and that its width is between these two. The member must be there. */
bool gltf_open_accessor(gltf_reader *reader, const gltf_part *owner, const char *key,
                        size_t least_width, size_t most_width, gltf_accessor *accessor);

/* Each writes the elements of a range, `out_stride` values apart. Floats that are not finite become
 * 0, and are counted. */
bool gltf_read_floats(gltf_reader *reader, const gltf_accessor *accessor, gltf_range range,
                      float *out, size_t out_stride);
bool gltf_read_integers(gltf_reader *reader, const gltf_accessor *accessor, gltf_range range,
                        uint32_t *out, size_t out_stride);

/* A new array of the floats of a range, or NULL. */
float *gltf_new_floats(gltf_reader *reader, const gltf_accessor *accessor, gltf_range range);

/* Does the same for floats that arithmetic may have overflowed. */
void gltf_make_finite(gltf_reader *reader, float *values, size_t count);

#endif
