/* Refining until a number of triangles is spent. */
#ifndef TERRAIN_MESHER_BUDGET_H
#define TERRAIN_MESHER_BUDGET_H

#include "terrain/mesher/mesher.h"

/* The triangles that it has, with the skirts and without the holes. */
size_t budget_spent(const mesher *work);

/* Refines a mesher that has been started, to at most `budget` triangles with the skirts, or not at
 * all if it has more. Up to 2% are left over where they would raise the error. `report` is only for
 * progress. False when memory runs out. */
bool budget_spend(mesher *work, size_t budget, xm_report *report);

#endif
