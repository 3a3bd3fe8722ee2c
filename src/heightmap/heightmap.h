/* What the readers and the terrain generator both need to know about a heightmap. */
#ifndef HEIGHTMAP_HEIGHTMAP_H
#define HEIGHTMAP_HEIGHTMAP_H

#include "base/report.h"
#include "xmesh.h"

/* Sets `min`, `max` and `voids` from the samples. */
void heightmap_measure(xm_heightmap *map, unsigned threads);

/* Each reports an error if a map of this size is out of the question, or is as one full grid. */
bool heightmap_check_size(size_t width, size_t height, const char *name, xm_report *report);
bool heightmap_check_grid(size_t width, size_t height, const char *name, xm_report *report);

#endif
