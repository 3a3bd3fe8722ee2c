/* Writing glTF 2.0 and GLB. */
#ifndef FORMATS_GLTF_WRITE_WRITE_H
#define FORMATS_GLTF_WRITE_WRITE_H

#include "formats/format.h"

/* This lies within the first 128 bytes of every .gltf and GLB that xmesh writes. */
#define GLTF_MARK "\"xmesh "
/* The buffer beside a .gltf starts with this, which no view covers. */
#define GLTF_BUFFER_MARK "Written by xmesh"

bool gltf_write(const xm_scene *scene, output *out, const xm_save_options *options,
                xm_report *report);

#endif
