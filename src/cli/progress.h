/* The progress bar, on a terminal only. One thread at a time may use it. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "base/buffer.h"

typedef struct progress {
    unsigned columns; /* 0 for no bar */
    double started, next_draw;
    size_t drawn_width;
} progress;

/* The first drawing waits for `delay` seconds. */
progress progress_start(bool wanted, double delay);

bool progress_is_due(const progress *bar);
/* `share` runs from 0 to 1. With `estimate` it is of the whole, and gives the time left. */
void progress_draw(progress *bar, double share, const char *label, bool estimate);
/* Makes way for other text. */
void progress_erase(progress *bar);

/* "0.25 s", "12 s" or "3 min 20 s". */
void progress_add_duration(buffer *out, double seconds);

#endif
