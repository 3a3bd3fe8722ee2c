/* Reading glTF 2.0, GLB and VRM. */
#ifndef FORMATS_GLTF_READ_READ_H
#define FORMATS_GLTF_READ_READ_H

#include "formats/format.h"

format_match glb_sniff(const char *head);
format_match gltf_sniff(const char *head);
xm_scene *gltf_read(source *in, const xm_load_options *options, xm_report *report);

#endif
