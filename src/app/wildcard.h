/* `*` and `?` in a path, which cmd.exe and PowerShell leave to the program. */
#ifndef APP_WILDCARD_H
#define APP_WILDCARD_H

#include "base/file.h"

/* Adds the paths that match, in byte order. Letter case is ignored. False when memory runs out. */
bool wildcard_expand(const char *pattern, file_names *paths);

#endif
