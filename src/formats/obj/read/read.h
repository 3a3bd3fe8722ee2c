/* Reading OBJ, with its MTLs. */
#ifndef FORMATS_OBJ_READ_READ_H
#define FORMATS_OBJ_READ_READ_H

#include "base/source.h"

/* Finds the textures too. The scene's path is left to the caller. */
xm_scene *obj_read(source *in, const xm_load_options *options, xm_report *report);

/* Whether a text opens as an OBJ does: with a comment or one of its statements. */
bool obj_starts_like_one(const char *text);

#endif
