/* What loading does before and after a reader, whichever that is. */
#ifndef FORMATS_LOAD_STEPS_H
#define FORMATS_LOAD_STEPS_H

#include "base/source.h"

bool load_begin(source *in, const xm_load_options *options, xm_report *report);

/* Takes what a reader gave, which may be NULL. It applies the fixes that were asked for, and looks
 * for the textures unless the reader has. */
xm_scene *load_finish(xm_scene *scene, const source *in, const xm_load_options *options,
                      bool reader_found_textures, xm_report *report);

#endif
