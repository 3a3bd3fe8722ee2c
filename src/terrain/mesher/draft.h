/* Spending most of a large budget on all cores. */
#ifndef TERRAIN_MESHER_DRAFT_H
#define TERRAIN_MESHER_DRAFT_H

#include "terrain/mesher/mesher.h"

/* Starts a fresh mesher on the whole map, already refined to `limit`, or to a higher error if that
 * passes the budget. If both do, or the limit is 0, it does what mesher_start_whole does. `report`
 * is only for progress. False when memory runs out. */
bool draft_start(mesher *work, float limit, size_t budget, xm_report *report);

/* The limit for a draft that takes most of the budget, or 0 where no draft is worth making. */
bool draft_guess_limit(const mesher *work, double budget, float *limit);

#endif
