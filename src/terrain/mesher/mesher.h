/* Greedy insertion, after Garland and Heckbert, "Fast Polygonal Approximation of Terrains and
 * Height Fields": the sample furthest from the surface becomes a vertex, again and again. */
#ifndef TERRAIN_MESHER_MESHER_H
#define TERRAIN_MESHER_MESHER_H

#include "terrain/mesher/delaunay.h"
#include "terrain/mesher/queue.h"
#include "terrain/mesher/scan.h"
#include "terrain/mesher/seam.h"
#include "terrain/patch.h"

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
    float trusted; /* a scan of a few rows will do if it finds an error above this */

    /* On the whole map, the tiles' sides are refined along with the rest. */
    bool splits_sides;
    queue sides;      /* the triangles whose edge on a side is beyond the limit */
    float side_limit; /* those beyond this come first */
} mesher;

/* Workers write to theirs all the time, so no two may share a line of cache. */
typedef struct padded_mesher {
    _Alignas(64) mesher refiner;
} padded_mesher;

/* Starts on an area within one tile, with the vertices that its neighbours expect on its edges.
 * `limits` holds the error allowed on each side, or is NULL for the tolerance's. */
bool mesher_start_block(mesher *work, region area, const float *limits);
/* Starts on the whole map, with the corners of its tiles. */
bool mesher_start_whole(mesher *work);
/* Starts on an area within one tile, as if it were the whole map. */
bool mesher_start_alone(mesher *work, region area);

/* Starts on the whole map, from a `net` and `worst` that the caller has filled. The triangles with
 * this error are scanned again. If it is early, so that few of them will last, scans are thinned
 * until mesher_scan_fully. */
enum { UNRATED = -1 };
bool mesher_resume_whole(mesher *work, bool is_early);

/* Goes back to an earlier copy of the net's edges, from when it had that many points. */
void mesher_rewind(mesher *work, const half_edge *edges, size_t edge_count, size_t point_count);

static inline bool mesher_is_done(const mesher *work)
{
    return work->waiting.heap.count == 0;
}

/* The largest error among the triangles that are beyond the limit, or 0. */
static inline float mesher_worst_waiting(const mesher *work)
{
    return mesher_is_done(work) ? 0 : work->waiting.heap.items[0].error;
}

/* A sample that should be a vertex, and the triangle that it is in. */
typedef struct candidate {
    point at;
    uint32_t triangle;
    float error; /* the triangle's */
} candidate;

candidate mesher_next(mesher *work);
bool mesher_insert(mesher *work, candidate next);

/* Flips an edge of the candidate's triangle, if that brings both sides of it within the bound. */
bool mesher_try_flip(mesher *work, candidate next, float bound);

/* Refines until every triangle is within the limit, or there are at least `most` of them. */
bool mesher_refine(mesher *work, size_t most);

/* Scans every row from here on. Call it before stopping short of the limit. */
void mesher_scan_fully(mesher *work);

bool mesher_is_hole(const mesher *work, uint32_t triangle);

/* The largest error that is left, in the samples' units. */
float mesher_error(const mesher *work);

/* Fills one patch for each tile of the area. */
bool mesher_collect(const mesher *work, patch *patches);

void mesher_free(mesher *work);

#endif
