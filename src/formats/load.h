/* Loading from a source that is already open. */
#ifndef FORMATS_LOAD_H
#define FORMATS_LOAD_H

#include "base/source.h"
#include "formats/x/quirks.h"

/* As xm_load. A .X file's quirks go to the inspector, if there is one, and not to the report. */
xm_scene *load_source(source *in, const xm_load_options *options, const x_inspector *inspector,
                      xm_report *report);

#endif
