/* Reading .X in any encoding. */
#ifndef FORMATS_X_READ_READ_H
#define FORMATS_X_READ_READ_H

#include "formats/format.h"
#include "formats/x/quirks.h"

enum {
    X_MAX_DEPTH = 1024,     /* of objects within objects */
    X_MAX_COPIED_MIB = 1024 /* for all the meshes and other objects that references repeat */
};

format_match x_sniff(const char *head);

/* Sets the scene's format. Its path and the materials' texture paths are left to the caller. */
xm_scene *x_read(source *in, const xm_load_options *options, xm_report *report);

/* The same but slower, as it also looks at how every value is spelled. Quirks go to the inspector
 * in file order, and only errors and a loss of precision to the report. */
xm_scene *x_inspect(source *in, const xm_load_options *options, const x_inspector *inspector,
                    xm_report *report);

/* See format_info.survey. */
bool x_survey(source *in, unsigned threads, format_holdings *found);

#endif
