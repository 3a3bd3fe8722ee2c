/* Writing .X in any encoding. */
#ifndef FORMATS_X_WRITE_WRITE_H
#define FORMATS_X_WRITE_WRITE_H

#include "base/output.h"

/* The options' format is one of the four encodings. Textures go out as the materials spell them.
 * The caller closes the output, which is when a failed write is reported. */
bool x_write(const xm_scene *scene, output *out, const xm_save_options *options, xm_report *report);

#endif
