/* What `xmesh info` finds out about a model, and its two ways of printing that. */
#ifndef CLI_INFO_SUMMARY_H
#define CLI_INFO_SUMMARY_H

#include "base/buffer.h"
#include "formats/format.h"

/* The counts are as the file stores them, so without instances and the reader's own materials. */
typedef struct summary {
    const xm_scene *scene;
    const format_info *format;
    xm_measures measures;          /* unskinned */
    xm_measures pose;              /* skinned, at the moment below */
    const xm_animation *animation; /* NULL at rest */
    double seconds;
    size_t meshes, instances, materials;
    size_t bones, distinct_bones; /* meshes that share a skeleton each list their own bones */
} summary;

/* Running out of memory is left in the buffer. */
void summary_add_text(buffer *out, const summary *facts);
void summary_add_json(buffer *out, const summary *facts);

#endif
