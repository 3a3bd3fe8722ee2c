/* Reading .X in any encoding. */
#ifndef X_READ_H
#define X_READ_H

#include "base/source.h"

/* Sets the scene's format. Its path and the materials' texture paths are left to the caller. */
xm_scene *x_read(source *in, const xm_load_options *options, xm_report *report);

#endif
