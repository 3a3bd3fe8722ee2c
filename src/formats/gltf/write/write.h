/* Writing glTF 2.0 and GLB. */
#ifndef FORMATS_GLTF_WRITE_WRITE_H
#define FORMATS_GLTF_WRITE_WRITE_H

#include "formats/format.h"

bool gltf_write(const xm_scene *scene, output *out, const xm_save_options *options,
                xm_report *report);

#endif
