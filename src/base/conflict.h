/* Git leaves both sides of a merge conflict in a text file, between lines of marks. */
#ifndef BASE_CONFLICT_H
#define BASE_CONFLICT_H

#include <stdbool.h>
#include <string.h>

#define CONFLICT_MESSAGE "this is one of Git's conflict markers; resolve the merge conflict first"

/* Whether the text, which ends in a NUL, starts with a marker: seven of one sign. */
static inline bool conflict_is_marker(const char *text)
{
    enum { MARKER_LENGTH = 7 };
    const char sign[] = {*text, '\0'};
    return *text && strchr("<=>|", *text) && strspn(text, sign) == MARKER_LENGTH &&
           (unsigned char)text[MARKER_LENGTH] <= ' ';
}

#endif
