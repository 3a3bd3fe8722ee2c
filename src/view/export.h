/* Keeping the fixes: the file that Ctrl+S writes, and the command that would write the same. The
 * strings are new, or NULL when memory runs out. */
#ifndef VIEW_EXPORT_H
#define VIEW_EXPORT_H

#include "view/document.h"

/* NAME_fixed.x beside the input or, where that is taken, NAME_fixed2.x and so on. */
char *export_path(const document *item);

/* Quoted for the system's shell. */
char *export_command(const document *item, const fixes *applied, const char *destination);

bool export_save(const document *item, const char *destination, xm_report *report);

#endif
