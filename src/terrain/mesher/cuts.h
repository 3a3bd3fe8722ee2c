/* Cutting a map into blocks that can be refined alone, and within the cache. The cuts depend on the
 * map and never on the number of threads. */
#ifndef TERRAIN_MESHER_CUTS_H
#define TERRAIN_MESHER_CUTS_H

#include "base/array.h"
#include "terrain/mesher/tolerance.h"

/* Zero is an empty one. */
typedef struct cuts {
    LIST(region) areas;  /* tile by tile */
    LIST(size_t) firsts; /* each tile's first area, and then their count */
} cuts;

/* Sizes the blocks to suit the tolerance's limit. False when memory runs out. */
bool cuts_plan(cuts *plan, const field *land, const tolerance *allowed);
void cuts_free(cuts *plan);

#endif
