#include "scene/unique_names.h"

#include "base/array.h"
#include "base/text.h"
#include "xmesh.h"

#include <inttypes.h>
#include <string.h>

bool unique_names_has(const unique_names *names, const char *name)
{
    return name_map_get(&names->taken, name) != XM_NONE;
}

bool unique_names_reserve(unique_names *names, const char *name)
{
    return name_map_set(&names->taken, name, 0);
}

/* Each stem remembers its next number, so that many equal names cost no more than different ones.
 */
static char *with_free_number(unique_names *names, const char *wanted)
{
    size_t stem = strlen(wanted);
    if (names->longest_stem > 0)
        stem = MIN_OF(stem, names->longest_stem);
    uint32_t number = name_map_get_slice(&names->next_numbers, wanted, stem);
    if (number == XM_NONE)
        number = 2;
    char *name = NULL;
    do {
        free(name);
        name = text_format("%.*s_%" PRIu32, (int)stem, wanted, number++);
    } while (name && unique_names_has(names, name));
    if (name_map_set_slice(&names->next_numbers, wanted, stem, number))
        return name;
    free(name);
    return NULL;
}

char *unique_names_make(unique_names *names, const char *wanted)
{
    char *name =
        unique_names_has(names, wanted) ? with_free_number(names, wanted) : text_copy(wanted);
    if (name && unique_names_reserve(names, name))
        return name;
    free(name);
    return NULL;
}

void unique_names_free(unique_names *names)
{
    name_map_free(&names->taken);
    name_map_free(&names->next_numbers);
}
