/* The part of a map that the options ask for, and its size once it is resampled. */
#ifndef HEIGHTMAP_WINDOW_H
#define HEIGHTMAP_WINDOW_H

#include "base/report.h"
#include "xmesh.h"

/* In samples, from a map's top left. */
typedef struct window {
    size_t x, y, width, height;
} window;

/* Whether the options ask for anything but the whole map as it is. */
bool window_is_wanted(const xm_heightmap_options *options);

/* Chooses by the size and position of `whole`, and refuses a result that is too large. */
bool window_choose(window *part, const xm_heightmap *whole, const xm_heightmap_options *options,
                   const char *name, xm_report *report);

/* Gives the map the part's size, position and spacing. Its samples are the caller's concern. */
void window_narrow(xm_heightmap *map, const window *part);

/* Gives it `samples` along its longer side, over the same ground. False if memory runs out. */
bool heightmap_resample(xm_heightmap *map, size_t samples, unsigned threads);

/* What one side of that map becomes. */
size_t resampled_side(size_t side, size_t longer_side, size_t samples);

#endif
