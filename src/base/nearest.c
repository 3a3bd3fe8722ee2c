/* Edit distance, with a swap of neighbours as one edit (Damerau). */
#include "base/nearest.h"

#include "base/array.h"
#include "base/text.h"

#include <string.h>

enum { LONGEST_WORD = 32 };

static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t least = i + j;
            if (i && j) {
                least = MIN_OF(cost[i - 1][j], cost[i][j - 1]) + 1;
                least = MIN_OF(least, cost[i - 1][j - 1] + (text_lower(a[i - 1]) != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                least = MIN_OF(least, cost[i - 2][j - 2] + 1);
            cost[i][j] = least;
        }
    }
    return cost[a_length][b_length];
}

void nearest_offer(nearest *best, const char *word, size_t length)
{
    if (length > LONGEST_WORD || best->typed_length > LONGEST_WORD)
        return;
    size_t distance = edit_distance(best->typed, best->typed_length, word, length);
    const size_t shorter = MIN_OF(length, best->typed_length);
    const size_t allowed = (MAX_OF(length, best->typed_length) + 2) / 3;
    if (shorter >= 3 && strncmp(best->typed, word, shorter) == 0) /* cut short, or drawn out */
        distance = MIN_OF(distance, 2);
    else if (distance > allowed || distance >= shorter)
        return;
    if (!best->word || distance < best->distance)
        *best = (nearest){best->typed, best->typed_length, word, length, distance};
}
