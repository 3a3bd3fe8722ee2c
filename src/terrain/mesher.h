/* Greedy insertion, after Garland and Heckbert, "Fast Polygonal Approximation of Terrains and
 * Height Fields": the sample furthest from the surface becomes a vertex, again and again. */
#ifndef TERRAIN_MESHER_H
#define TERRAIN_MESHER_H

#include "terrain/delaunay.h"
#include "terrain/patch.h"
#include "terrain/queue.h"
#include "terrain/scan.h"
#include "terrain/seam.h"

/* Set the first two, zero the rest, and use it for any number of areas. Its functions are false
 * when memory runs out. */
typedef struct mesher {
    const field *land;
    const tolerance *allowed;

    region area, open; /* `open` holds the samples that may become vertices */
    window view;
    scanner *scan;
    delaunay net;
    queue waiting;         /* the triangles that are beyond the limit */
    LIST(worst_row) worst; /* of each triangle */
    point_list required;
    float seam_error;
} mesher;

/* Starts on an area within one tile, with the vertices that its neighbours expect on its edges. */
bool mesher_start_block(mesher *work, region area);
/* Starts on the whole map, with the corners of its tiles. */
bool mesher_start_whole(mesher *work);

static inline bool mesher_is_done(const mesher *work)
{
    return work->waiting.heap.count == 0;
}

/* The sample that should be the next vertex, and the triangle that it is in. */
point mesher_next(const mesher *work, uint32_t *triangle);
bool mesher_insert(mesher *work, uint32_t triangle, point at);

bool mesher_is_hole(const mesher *work, uint32_t triangle);

/* The largest error that is left, in the samples' units. */
float mesher_error(const mesher *work);

/* Fills one patch for each tile of the area. */
bool mesher_collect(const mesher *work, patch *patches);

void mesher_free(mesher *work);

#endif
