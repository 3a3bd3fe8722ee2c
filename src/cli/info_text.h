/* The summary that `xmesh info` prints for people. */
#ifndef CLI_INFO_TEXT_H
#define CLI_INFO_TEXT_H

#include "base/buffer.h"
#include "formats/format.h"

/* The counts are as the file stores them, so without instances and the reader's own materials. */
typedef struct summary {
    const xm_scene *scene;
    const format_info *format;
    xm_measures measures;
    size_t meshes, instances, materials, bones;
} summary;

/* Running out of memory is left in the buffer. */
void info_add_text(buffer *out, const char *path, const summary *facts);

#endif
