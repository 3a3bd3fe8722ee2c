/* One edge collapse: the triangles that it changes, whether it is allowed, and making it. */
#ifndef PASSES_SIMPLIFY_FAN_H
#define PASSES_SIMPLIFY_FAN_H

#include "passes/simplify/collapse.h"
#include "passes/simplify/quadrics.h"

typedef enum point_flag {
    POINT_STALE = 1,  /* its triangles have changed since its collapse was chosen */
    POINT_MERGED = 2, /* it took another in during this round, so its fan is incomplete */
    POINT_GONE = 4,
    /* Most collapses are allowed, so they are tested only when their turn comes. Those of a point
     * on an outline, or of one that has been refused before, are tested when they are chosen. */
    POINT_AWKWARD = 8
} point_flag;

typedef struct collapser {
    const wedge_surface *surface;
    collapse_goal goal;
    collapse_result *result;
    quadrics costs;
    uint32_t *points;     /* of each corner */
    uint32_t *part_sizes; /* in triangles */
    size_t triangles_left;

    /* These are by point. */
    buckets residents; /* its wedges, if seams may move */
    buckets fans;      /* its corners when the round began */
    uint8_t *flags;
    uint32_t *targets, *ranks; /* of its cheapest collapse */
} collapser;

/* A corner of the point that moves, and the other two points of its triangle. */
typedef struct spoke {
    uint32_t corner, next, previous;
} spoke;

/* The triangles around a point that is to move along an edge. Those on the edge are doomed. */
typedef struct fan {
    uint32_t from, to;
    spoke kept[MOST_AT_A_POINT], doomed[MOST_AT_A_POINT];
    uint32_t partners[MOST_AT_A_POINT]; /* of the kept, as find_partner gives them */
    size_t kept_count, doomed_count;
} fan;

static inline uint32_t part_at(const collapser *work, uint32_t corner)
{
    return work->surface->parts[work->result->looks[corner]];
}

/* The point has at most MOST_AT_A_POINT corners, and has taken no other in during this round. */
void fan_gather(fan *around, const collapser *work, uint32_t from, uint32_t to);

bool fan_may_collapse(const collapser *work, const fan *around);

/* Changes only the fan's own triangles and points, so the caller counts what is left. A doomed
 * triangle then has two corners at one point. Returns about how far the surface moved. */
double fan_collapse(const collapser *work, const fan *around);

#endif
