/* From the bytes of a .gltf or GLB to its JSON. */
#ifndef FORMATS_GLTF_READ_CONTAINER_H
#define FORMATS_GLTF_READ_CONTAINER_H

#include "formats/gltf/read/document.h"

/* Parses the JSON of the document's source, and finds its binary chunk without reading that.
 * Release the root with json_decref() either way. */
bool gltf_open(gltf_document *file);

/* Fails, naming the cause, if these bytes are the text that Git LFS leaves in place of a file. */
bool gltf_refuse_lfs_pointer(gltf_document *file, const gltf_part *at, const char *name,
                             const char *bytes, size_t size);

/* Copies out a range that lies within the file. */
bool gltf_read_file(gltf_document *file, size_t offset, size_t size, void *into);

#endif
