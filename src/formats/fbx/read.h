/* Reading FBX 7, binary and ASCII. */
#ifndef FORMATS_FBX_READ_H
#define FORMATS_FBX_READ_H

#include "formats/format.h"

format_match fbx_sniff(const char *head);
xm_scene *fbx_read(source *in, const xm_load_options *options, xm_report *report);

#endif
