/* Reading glTF 2.0, GLB and VRM. */
#ifndef FORMATS_GLTF_READ_READ_H
#define FORMATS_GLTF_READ_READ_H

#include "formats/format.h"

enum {
    GLTF_MAX_DEPTH = 1000, /* of nodes within nodes, so that the .X can be read again */
    GLTF_MAX_UV_SETS = 8,  /* as in Direct3D 9 */
    /* A few bytes can ask for any amount of data, through instances, zero-filled accessors and
     * compression. A file may unpack to this allowance, plus a multiple of its own bytes. */
    GLTF_ALLOWANCE_MIB = 1024,
    GLTF_GROWTH = 64
};

format_match glb_sniff(const char *head);
format_match gltf_sniff(const char *head);
xm_scene *gltf_read(source *in, const xm_load_options *options, xm_report *report);

/* The same with another allowance, in bytes. */
xm_scene *gltf_read_within(source *in, const xm_load_options *options, uint64_t allowance,
                           xm_report *report);

/* Looks at the JSON alone. */
bool gltf_survey(source *in, unsigned threads, format_holdings *found);

#endif
