#include "base/name_tally.h"

#include <stdio.h>

void name_tally_add(name_tally *seen, place at, const char *name)
{
    if (seen->count++ == 0)
        seen->first = at;
    char *end = seen->text + seen->length;
    const size_t room = sizeof seen->text - seen->length;
    if (seen->count > NAME_TALLY_SHOWN)
        snprintf(end, room, " and %zu more", seen->count - NAME_TALLY_SHOWN);
    else
        seen->length += (size_t)snprintf(end, room, "%s'%.*s'", seen->length ? ", " : "",
                                         NAME_TALLY_LONGEST, name);
}
