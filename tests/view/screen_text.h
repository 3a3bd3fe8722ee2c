/* Reading the panels as a user does: from the letters that the last pass drew. */
#ifndef TESTS_SCREEN_TEXT_H
#define TESTS_SCREEN_TEXT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct screen_letter {
    char character; /* '?' for one beyond ASCII, and ' ' for any gap */
    int x, y;       /* its middle */
} screen_letter;

/* Fills in those that are not clipped away, from the back to the front, and returns how many. */
size_t screen_read(screen_letter *letters, size_t room);

#ifdef __cplusplus
}
#endif

#endif
