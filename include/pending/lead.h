#ifndef PENDING_LEAD_H
#define PENDING_LEAD_H

#include "xmesh.h"

/* Converts each texture that is not yet as the options want it into one of the scene's images, to
 * which its materials then refer. One that cannot be read stays as it is, with a warning. */
bool xm_convert_textures(xm_scene *scene, const xm_texture_options *options, xm_report *report);

/* Converts every name, path and string from one character set to another, where NULL is UTF-8. One
 * that cannot be converted stays as it is, with a warning. Save with `charset` set to `to`. */
bool xm_recode(xm_scene *scene, const char *from, const char *to, xm_report *report);

#endif
