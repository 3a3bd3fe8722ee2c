/* What the tests of the real back ends share. */
#ifndef TESTS_DISPLAY_H
#define TESTS_DISPLAY_H

#include "base/array.h"
#include "image/image.h"
#include "support/support.h"

typedef enum back_end { OPENGL, DIRECT3D, BACK_ENDS } back_end;

/* The shell command that starts a viewer, to which arguments can be added. */
const char *viewer_command(back_end kind);

/* Wine kills a process that has exited but is slow to vanish, as Mesa's threads are on a busy
 * machine. Its status is then lost, so what it did must speak for it. */
bool ended_well(back_end kind, int status);

/* Runs a command in the scratch folder, where `testdata` leads to ours. */
run_result shell(const char *format, ...) PRINTF_LIKE(1, 2);
#define must_run(...) succeeded(shell(__VA_ARGS__))
const char *succeeded(run_result result);

/* Writes card.x and card.obj: a square that faces the camera at 0,0 and has a letter on it. */
void put_card(const char *letter);
#define CARD_OPTIONS "--camera 0,0 --background 0000ff"

/* Rows of four, from the top. */
#define LETTER_F "####/#.../###./#.../"
#define LETTER_F_MIRRORED "####/...#/.###/...#/"
#define LETTER_F_UPSIDE_DOWN "#.../###./#.../####/"
#define LETTER_L "#.../#.../#.../####/"

typedef struct card_sight {
    size_t left, top, width, height; /* of all that is not the blue background */
    char letter[sizeof LETTER_F];
    int brightest; /* the most red in any pixel */
} card_sight;

card_sight look_at_card(const image *picture);

/* In steps of 255. A pixel is far off when a channel differs by more than 32. */
typedef struct difference {
    double mean, share_far_off;
} difference;

difference compare(const image *a, const image *b);

/* The tolerance, which docs/viewer.md states. */
#define assert_alike(a, b) check_alike(a, b, __FILE__, __LINE__)
void check_alike(const image *a, const image *b, const char *file, int line);

#endif
