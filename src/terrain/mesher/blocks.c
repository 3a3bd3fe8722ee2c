/* Meshing to an error bound, on all cores. The map is cut into blocks whose edges are settled
 * first, so that each can be refined alone and within the cache. The cuts depend on the map and
 * never on the number of threads. */
#include "terrain/mesher/adaptive.h"

#include "base/parallel.h"
#include "terrain/mesher/mesher.h"

/* Workers write to theirs all the time, so no two may share a line of cache. */
typedef struct worker_state {
    _Alignas(64) mesher refiner;
    float reached;
} worker_state;

typedef struct blocks {
    const field *land;
    xm_report *report;
    tolerance allowed;
    LIST(region) areas;   /* tile by tile */
    LIST(size_t) firsts;  /* each tile's first area, and then their count */
    patch *parts, *tiles; /* one for each area, and each tile */
    worker_state workers[PARALLEL_MAX_WORKERS];
} blocks;

/* A cut costs vertices in proportion to its length, and a block holds them in proportion to its
 * area. So blocks are sized to have a set number along a side, judged from a few trial lines. */
static bool choose_side(const blocks *work, double *side)
{
    enum { TRIALS = 8, VERTICES_A_SIDE = 16 };
    const point last = work->land->last;
    point_list chosen = {0};
    float ignored = 0;
    bool ok = true;
    for (int32_t i = 0; ok && i < TRIALS; i++) {
        const point at = {last.x * (2 * i + 1) / (2 * TRIALS), last.y * (2 * i + 1) / (2 * TRIALS)};
        const seam row = {{0, at.y}, {last.x, at.y}}, column = {{at.x, 0}, {at.x, last.y}};
        ok =
            seam_choose(&chosen, work->land, &work->allowed, row, work->allowed.limit, &ignored) &&
            seam_choose(&chosen, work->land, &work->allowed, column, work->allowed.limit, &ignored);
    }
    *side = (double)VERTICES_A_SIDE * TRIALS * (last.x + last.y) / (double)(chosen.count + 1);
    free(chosen.items);
    return ok;
}

/* Where cut i of `count` falls. Neighbouring tiles are equally long, so their cuts meet. */
static int32_t cut(int32_t low, int32_t high, int32_t i, int32_t count)
{
    return low + (int32_t)((int64_t)(high - low) * i / count);
}

static bool cut_tile(blocks *work, region tile, double side)
{
    const point low = tile.low, high = tile.high;
    const int32_t across = (int32_t)fmax(round((high.x - low.x) / side), 1);
    const int32_t down = (int32_t)fmax(round((high.y - low.y) / side), 1);
    for (int32_t y = 0; y < down; y++) {
        for (int32_t x = 0; x < across; x++) {
            const region area = {
                {cut(low.x, high.x, x, across), cut(low.y, high.y, y, down)},
                {cut(low.x, high.x, x + 1, across), cut(low.y, high.y, y + 1, down)}};
            if (!LIST_PUSH(work->areas, area))
                return false;
        }
    }
    return LIST_PUSH(work->firsts, work->areas.count);
}

static bool plan(blocks *work, size_t tile_count)
{
    double side;
    bool ok = choose_side(work, &side) && LIST_PUSH(work->firsts, 0);
    for (size_t tile = 0; ok && tile < tile_count; tile++)
        ok = cut_tile(work, field_tile(work->land, tile), side);
    work->parts = ok ? array_zeroed(work->areas.count, sizeof *work->parts) : NULL;
    return work->parts != NULL;
}

static bool mesh_block(void *context, size_t block, unsigned worker)
{
    blocks *work = context;
    worker_state *own = &work->workers[worker];
    mesher *refiner = &own->refiner;
    if (worker == 0)
        report_progress(work->report, "meshing", (double)block / (double)work->areas.count);
    if (!mesher_start_block(refiner, work->areas.items[block], NULL) || !mesher_finish(refiner))
        return false;
    own->reached = fmaxf(own->reached, mesher_error(refiner));
    return mesher_collect(refiner, &work->parts[block]);
}

static bool join_tile(void *context, size_t tile, unsigned worker)
{
    (void)worker;
    const blocks *work = context;
    const size_t first = work->firsts.items[tile], count = work->firsts.items[tile + 1] - first;
    return patch_join(&work->tiles[tile], work->parts + first, work->areas.items + first, count);
}

bool mesh_within_error(patch *tiles, const field *land, float *reached, xm_report *report)
{
    const size_t tile_count = field_tile_count(land);
    blocks work = {.land = land, .report = report, .allowed = tolerance_of(land), .tiles = tiles};
    for (size_t i = 0; i < PARALLEL_MAX_WORKERS; i++)
        work.workers[i].refiner = (mesher){.land = land, .allowed = &work.allowed};

    const bool ok = plan(&work, tile_count) &&
                    parallel_for(land->options.threads, work.areas.count, mesh_block, &work) &&
                    parallel_for(land->options.threads, tile_count, join_tile, &work);

    for (size_t i = 0; i < PARALLEL_MAX_WORKERS; i++) {
        *reached = fmaxf(*reached, work.workers[i].reached);
        mesher_free(&work.workers[i].refiner);
    }
    for (size_t i = 0; work.parts && i < work.areas.count; i++)
        patch_clear(&work.parts[i]);
    free(work.parts);
    free(work.areas.items);
    free(work.firsts.items);
    return ok || report_no_memory(report);
}
