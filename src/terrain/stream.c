/* Making tiles on all cores, a few at a time, and handing them over in order. */
#include "base/parallel.h"
#include "terrain/advice.h"
#include "terrain/assemble.h"
#include "terrain/mesher/adaptive.h"
#include "terrain/tile.h"

typedef struct streaming {
    tile_plan plan;
    size_t tile_count;
    size_t first; /* the number of the batch's first tile */
    made_tile *batch;
    size_t batch_size;
    bool has_ground;
    float error;
    padded_mesher workers[PARALLEL_MAX_WORKERS];
} streaming;

static bool make_tile(void *context, size_t job, unsigned worker)
{
    streaming *work = context;
    return tile_make(&work->batch[job], &work->plan, work->first + job,
                     &work->workers[worker].refiner);
}

static bool hand_over(streaming *work, const made_tile *made)
{
    const xm_tile_options *options = work->plan.options;
    work->has_ground |= made->has_ground;
    work->error = fmaxf(work->error, made->levels[0].error);
    for (unsigned level = 0; level <= options->levels && made->levels[level].scene; level++)
        if (!options->take(&made->levels[level], options->context))
            return false;
    return true;
}

static bool run_batch(streaming *work, xm_report *report)
{
    const size_t count = MIN_OF(work->batch_size, work->tile_count - work->first);
    report_progress(report, "meshing", (double)work->first / (double)work->tile_count);
    bool ok = parallel_for(work->plan.land->options.threads, count, make_tile, work) ||
              report_no_memory(report);
    for (size_t i = 0; i < count; i++) {
        ok = ok && hand_over(work, &work->batch[i]);
        tile_clear(&work->batch[i]);
    }
    return ok;
}

/* Small tiles come several to a worker, so that starting the threads is worth while. */
static bool allocate_batch(streaming *work)
{
    enum { CELLS_A_WORKER = 1 << 18, MOST_A_WORKER = 16 };
    const xm_terrain_options *options = &work->plan.land->options;
    const size_t each = CELLS_A_WORKER / options->tile / options->tile;
    work->batch_size = parallel_workers(options->threads, work->tile_count) *
                       MIN_OF(MAX_OF(each, 1), MOST_A_WORKER);
    work->batch = array_zeroed(work->batch_size, sizeof *work->batch);
    return work->batch != NULL;
}

/* A number of triangles has to be shared out over the whole map first. */
static bool plan_finest(streaming *work, xm_report *report)
{
    const field *land = work->plan.land;
    if (land->options.triangles == 0)
        return true;
    const triangle_budget budget = {
        .most = land->options.triangles,
        .reserved = land->options.use_water ? TILE_WATER_TRIANGLES * work->tile_count : 0};
    work->plan.finest = array_zeroed(work->tile_count, sizeof *work->plan.finest);
    if (!work->plan.finest)
        return report_no_memory(report);
    return mesh_within_budget(work->plan.finest, land, budget, &work->plan.allowed.limit, report);
}

static void plan_pictures(tile_plan *plan)
{
    const field *land = plan->land;
    const point corner = field_tile(land, 0).high;
    plan->density = painter_wanted_side(&plan->brush) / MAX_OF(land->last.x, land->last.y);
    painter_fit(&plan->brush, (double)tile_picture_side(plan, corner.x) * land->last.x / corner.x,
                (double)tile_picture_side(plan, corner.y) * land->last.y / corner.y);
}

static bool run(streaming *work, xm_report *report)
{
    const field *land = work->plan.land;
    if (!painter_open(&work->plan.brush, land, report) || !plan_finest(work, report))
        return false;
    plan_pictures(&work->plan);
    if (!allocate_batch(work))
        return report_no_memory(report);
    for (; work->first < work->tile_count; work->first += work->batch_size)
        if (!run_batch(work, report))
            return false;
    if (land->options.error_reached)
        *land->options.error_reached = work->error;
    return work->has_ground || advice_no_ground(land, report);
}

bool xm_terrain_tiles(const xm_heightmap *map, const xm_terrain_options *options,
                      const xm_tile_options *tile_options, xm_report *report)
{
    const xm_terrain_options asked = options ? *options : (xm_terrain_options){0};
    if (!tile_options || !tile_options->take || tile_options->levels > XM_MAX_TILE_LEVELS)
        return report_error(
            report, IN_FILE(map->path),
            "tiles need a function to take them, and have at most %d further levels",
            XM_MAX_TILE_LEVELS);
    field land;
    if (!advice_open_field(&land, map, &asked, report))
        return false;
    land.skirts |= tile_options->levels > 0 && !tile_options->no_skirts;
    streaming work = {.plan = {&land, tile_options, .allowed = tolerance_of(&land)},
                      .tile_count = field_tile_count(&land)};
    for (size_t i = 0; i < PARALLEL_MAX_WORKERS; i++)
        work.workers[i].refiner = (mesher){.land = &land, .allowed = &work.plan.allowed};

    const bool ok = run(&work, report);

    for (size_t i = 0; i < PARALLEL_MAX_WORKERS; i++)
        mesher_free(&work.workers[i].refiner);
    for (size_t i = 0; work.plan.finest && i < work.tile_count; i++)
        patch_clear(&work.plan.finest[i]);
    free(work.plan.finest);
    free(work.batch);
    painter_close(&work.plan.brush);
    field_close(&land);
    return ok;
}
