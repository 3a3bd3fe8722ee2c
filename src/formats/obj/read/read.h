/* Reading OBJ, with its MTLs. */
#ifndef FORMATS_OBJ_READ_READ_H
#define FORMATS_OBJ_READ_READ_H

#include "formats/format.h"

/* Finds the textures too. The scene's path is left to the caller. */
xm_scene *obj_read(source *in, const xm_load_options *options, xm_report *report);

/* An OBJ plausibly opens with a comment or one of its statements. */
format_match obj_sniff(const char *head);

#endif
