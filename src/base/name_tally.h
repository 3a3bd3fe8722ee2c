/* A tally that also keeps the first few names, for one message about all of them. */
#ifndef BASE_NAME_TALLY_H
#define BASE_NAME_TALLY_H

#include "base/report.h"

enum { NAME_TALLY_SHOWN = 4, NAME_TALLY_LONGEST = 260 };

/* Zero is an empty one. */
typedef struct name_tally {
    size_t count;
    place first;
    size_t length; /* of the names in `text`, without the count of the others */
    char text[(NAME_TALLY_SHOWN + 1) * (NAME_TALLY_LONGEST + 4)]; /* 'a', 'b' and 7 more */
} name_tally;

void name_tally_add(name_tally *seen, place at, const char *name);

#endif
