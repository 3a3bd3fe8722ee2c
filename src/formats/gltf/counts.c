#include "formats/gltf/counts.h"

#include <stdio.h>

size_t gltf_list_counts(char *list, const char *const nouns[][2], const size_t *counts,
                        size_t kind_count)
{
    size_t length = 0;
    *list = '\0';
    for (size_t i = 0; i < kind_count; i++)
        if (counts[i] > 0)
            length += (size_t)snprintf(list + length, GLTF_LISTED_SIZE, "%s%zu %s",
                                       length ? ", " : "", counts[i], nouns[i][counts[i] > 1]);
    return length;
}
