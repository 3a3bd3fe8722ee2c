/* Meshing to an error bound, on all cores. The map is cut into blocks whose edges are settled
 * first, so that each can be refined alone. */
#include "terrain/mesher/adaptive.h"

#include "base/parallel.h"
#include "terrain/mesher/cuts.h"
#include "terrain/mesher/mesher.h"

typedef struct blocks {
    const field *land;
    xm_report *report;
    tolerance allowed;
    cuts plan;
    patch *parts, *tiles; /* one for each area, and each tile */
    padded_mesher workers[PARALLEL_MAX_WORKERS];
    float reached[PARALLEL_MAX_WORKERS];
} blocks;

static bool plan(blocks *work)
{
    if (!cuts_plan(&work->plan, work->land, &work->allowed))
        return false;
    work->parts = array_zeroed(work->plan.areas.count, sizeof *work->parts);
    return work->parts != NULL;
}

static bool mesh_block(void *context, size_t block, unsigned worker)
{
    blocks *work = context;
    mesher *refiner = &work->workers[worker].refiner;
    if (worker == 0)
        report_progress(work->report, "meshing", (double)block / (double)work->plan.areas.count);
    if (!mesher_start_block(refiner, work->plan.areas.items[block], NULL) ||
        !mesher_refine(refiner, SIZE_MAX))
        return false;
    work->reached[worker] = fmaxf(work->reached[worker], mesher_error(refiner));
    return mesher_collect(refiner, &work->parts[block]);
}

static bool join_tile(void *context, size_t tile, unsigned worker)
{
    (void)worker;
    const blocks *work = context;
    const size_t first = work->plan.firsts.items[tile],
                 count = work->plan.firsts.items[tile + 1] - first;
    return patch_join(&work->tiles[tile], work->parts + first, work->plan.areas.items + first,
                      count);
}

bool mesh_within_error(patch *tiles, const field *land, float *reached, xm_report *report)
{
    const size_t tile_count = field_tile_count(land);
    blocks work = {.land = land, .report = report, .allowed = tolerance_of(land), .tiles = tiles};
    for (size_t i = 0; i < PARALLEL_MAX_WORKERS; i++)
        work.workers[i].refiner = (mesher){.land = land, .allowed = &work.allowed};

    const bool ok = plan(&work) &&
                    parallel_for(land->options.threads, work.plan.areas.count, mesh_block, &work) &&
                    parallel_for(land->options.threads, tile_count, join_tile, &work);

    for (size_t i = 0; i < PARALLEL_MAX_WORKERS; i++) {
        *reached = fmaxf(*reached, work.reached[i]);
        mesher_free(&work.workers[i].refiner);
    }
    for (size_t i = 0; work.parts && i < work.plan.areas.count; i++)
        patch_clear(&work.parts[i]);
    free(work.parts);
    cuts_free(&work.plan);
    return ok || report_no_memory(report);
}
