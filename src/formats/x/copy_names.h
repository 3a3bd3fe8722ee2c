/* Where each mesh has its own copy of a material, the later ones are NAME_use2, NAME_use3... */
#ifndef FORMATS_X_COPY_NAMES_H
#define FORMATS_X_COPY_NAMES_H

#include <string.h>

#define X_COPY_MARK "_use" /* a number follows */

/* How many bytes at the end of a name, which may be NULL, only say which copy it is. */
static inline size_t x_copy_suffix_length(const char *name)
{
    const char *suffix = name ? strrchr(name, '_') : NULL;
    if (!suffix || strncmp(suffix, X_COPY_MARK, strlen(X_COPY_MARK)) != 0)
        return 0;
    const char *number = suffix + strlen(X_COPY_MARK);
    const size_t digits = strspn(number, "0123456789");
    return digits > 0 && number[digits] == '\0' ? strlen(suffix) : 0;
}

#endif
