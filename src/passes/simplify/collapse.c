/* Each round finds every point's cheapest collapse onto a neighbour, and makes the cheapest of
 * those that do not get in each other's way. */
#include "passes/simplify/collapse.h"

#include "base/array.h"
#include "base/parallel.h"
#include "passes/simplify/fan.h"

#include <math.h>
#include <string.h>

/* A cost's rank is its float's exponent and first few digits, which is enough to sort by. */
enum { RANK_SHIFT = 20, NO_RANK = 1 << (31 - RANK_SHIFT) };

/* ---- Choosing ------------------------------------------------------------------------------- */

static uint32_t rank_of(float cost)
{
    uint32_t bits;
    memcpy(&bits, &cost, sizeof bits);
    return MIN_OF(bits >> RANK_SHIFT, NO_RANK);
}

static size_t find_cheapest(const float *costs, size_t count)
{
    size_t best = 0;
    float least = costs[0];
    for (size_t i = 1; i < count; i++) {
        best = costs[i] < least ? i : best;
        least = MIN_OF(costs[i], least);
    }
    return best;
}

/* Around a point that is not on an outline, each neighbour is the next in some triangle. */
static size_t list_neighbours(const collapser *work, uint32_t point, uint32_t *neighbours)
{
    const uint32_t *corners = work->fans.items + work->fans.starts[point];
    const size_t size = buckets_size(&work->fans, point);
    if (size > MOST_AT_A_POINT)
        return 0;
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        neighbours[count++] = work->points[corner_next(corners[i])];
    for (size_t i = 0; work->flags[point] & POINT_AWKWARD && i < size; i++) {
        const uint32_t previous = work->points[corner_previous(corners[i])];
        bool listed = false;
        for (size_t j = 0; j < size; j++)
            listed |= neighbours[j] == previous;
        if (!listed)
            neighbours[count++] = previous;
    }
    return count;
}

static void choose_collapse(const collapser *work, uint32_t from)
{
    uint32_t neighbours[2 * MOST_AT_A_POINT];
    float costs[2 * MOST_AT_A_POINT];
    size_t count = list_neighbours(work, from, neighbours);
    work->ranks[from] = NO_RANK;
    if (count > 0)
        quadrics_costs(&work->costs, from, neighbours, count, costs);
    while (count > 0) {
        const size_t best = find_cheapest(costs, count);
        const bool awkward = work->flags[from] & POINT_AWKWARD;
        fan around;
        if (awkward)
            fan_gather(&around, work, from, neighbours[best]);
        if (!awkward || fan_may_collapse(work, &around)) {
            work->targets[from] = neighbours[best];
            work->ranks[from] = rank_of(costs[best]);
            return;
        }
        count--;
        neighbours[best] = neighbours[count];
        costs[best] = costs[count];
    }
}

static bool choose_collapses(void *context, size_t job, unsigned worker)
{
    (void)worker;
    const collapser *work = context;
    const size_t end = MIN_OF((job + 1) * POINTS_A_JOB, work->surface->wedge_count);
    for (size_t point = job * POINTS_A_JOB; point < end; point++) {
        const bool stale = work->flags[point] & POINT_STALE;
        work->flags[point] &= POINT_GONE | POINT_AWKWARD;
        if (stale)
            choose_collapse(work, (uint32_t)point);
    }
    return true;
}

/* ---- Collapsing ----------------------------------------------------------------------------- */

static bool is_still_possible(const collapser *work, uint32_t from)
{
    return !(work->flags[from] & (POINT_MERGED | POINT_GONE)) &&
           !(work->flags[work->targets[from]] & POINT_GONE);
}

/* The collapses below a rank, made block by block in the order of their points. */
typedef struct sweep {
    const collapser *work;
    uint32_t rank;
    double errors[PARALLEL_MAX_WORKERS];
} sweep;

static bool is_in_block(uint32_t point, size_t job)
{
    return point / POINTS_A_JOB == job;
}

static bool spokes_are_in_block(const spoke *spokes, size_t count, size_t job)
{
    bool inside = true;
    for (size_t i = 0; i < count; i++) {
        inside &= is_in_block(spokes[i].next, job);
        inside &= is_in_block(spokes[i].previous, job);
    }
    return inside;
}

/* Such a collapse touches nothing that another block does, takes two triangles, and leaves some to
 * their part. So the blocks need not know of each other, and threads change no result. */
static bool is_local(const fan *around, size_t job)
{
    return around->doomed_count == 2 && around->kept_count > 0 &&
           spokes_are_in_block(around->kept, around->kept_count, job) &&
           spokes_are_in_block(around->doomed, around->doomed_count, job);
}

static bool sweep_block(void *context, size_t job, unsigned worker)
{
    sweep *all = context;
    const collapser *work = all->work;
    const size_t end = MIN_OF((job + 1) * POINTS_A_JOB, work->surface->wedge_count);
    double error = all->errors[worker];
    for (uint32_t from = (uint32_t)(job * POINTS_A_JOB); from < end; from++) {
        if (work->ranks[from] >= all->rank || work->flags[from] & POINT_AWKWARD ||
            !is_in_block(work->targets[from], job) || !is_still_possible(work, from))
            continue;
        fan around;
        fan_gather(&around, work, from, work->targets[from]);
        if (is_local(&around, job) && fan_may_collapse(work, &around)) {
            const double distance = fan_collapse(work, &around);
            error = MAX_OF(error, distance);
        }
    }
    all->errors[worker] = error;
    return true;
}

static bool is_doomed(const uint32_t points[static 3])
{
    return (points[0] == points[1]) | (points[1] == points[2]) | (points[2] == points[0]);
}

/* A part's triangles are together. */
static void count_triangles(collapser *work)
{
    const uint32_t end = (uint32_t)(3 * work->result->triangle_count);
    work->triangles_left = 0;
    for (uint32_t corner = 0; corner < end;) {
        const uint32_t part = part_at(work, corner);
        uint32_t size = 0;
        for (; corner < end && part_at(work, corner) == part; corner += 3)
            size += !is_doomed(work->points + corner);
        work->part_sizes[part] = size;
        work->triangles_left += size;
    }
}

static void sweep_below(collapser *work, uint32_t rank)
{
    sweep all = {.work = work, .rank = rank};
    parallel_for(work->goal.threads, surface_jobs(work->surface), sweep_block, &all);
    for (size_t i = 0; i < COUNT_OF(all.errors); i++)
        work->result->error = fmax(work->result->error, all.errors[i]);
    count_triangles(work);
}

static void collapse_alone(collapser *work, uint32_t from)
{
    fan around;
    fan_gather(&around, work, from, work->targets[from]);
    if (!fan_may_collapse(work, &around)) {
        work->flags[from] |= POINT_AWKWARD | POINT_STALE;
        return;
    }
    work->result->error = fmax(work->result->error, fan_collapse(work, &around));
    for (size_t i = 0; i < around.doomed_count; i++)
        work->part_sizes[part_at(work, around.doomed[i].corner)]--;
    work->triangles_left -= around.doomed_count;
}

/* Only the cheapest are tried, since a collapse that is put off by its neighbour's must not give
 * way to one that is far worse. Their exact order matters only where few triangles are left. */
static void collapse_cheapest(collapser *work, const uint32_t *sorted, size_t count)
{
    enum { MANY = 16384 };
    const size_t excess = work->triangles_left - work->goal.triangle_count;
    const size_t share = count >= MANY ? count / 2 : (count + 7) / 8;
    const size_t tried = MIN_OF(share, MAX_OF(excess, count / 32));
    if (count >= MANY)
        sweep_below(work, work->ranks[sorted[MIN_OF(tried, excess / 2)]]);
    for (size_t i = 0; i < tried && work->triangles_left > work->goal.triangle_count; i++)
        if (is_still_possible(work, sorted[i]))
            collapse_alone(work, sorted[i]);
}

/* ---- Rounds --------------------------------------------------------------------------------- */

static void move_triangle(uint32_t *corners, size_t to, size_t from)
{
    for (size_t i = 0; i < 3; i++)
        corners[to + i] = corners[from + i];
}

static void drop_doomed(const collapser *work)
{
    collapse_result *result = work->result;
    const size_t end = 3 * result->triangle_count;
    size_t kept = 0;
    for (size_t at = 0; at < end; at += 3) {
        const bool stays = !is_doomed(work->points + at);
        move_triangle(work->points, kept, at);
        move_triangle(result->looks, kept, at);
        if (work->goal.cross_seams)
            move_triangle(result->anchors, kept, at);
        kept += 3 * (size_t)stays;
    }
    result->triangle_count = kept / 3;
}

static bool find_fans(collapser *work)
{
    buckets_free(&work->fans);
    return buckets_fill(&work->fans, work->points, 3 * work->triangles_left, NULL,
                        work->surface->wedge_count);
}

/* Sets `stuck` if no point can move. */
static bool run_round(collapser *work, bool *stuck)
{
    parallel_for(work->goal.threads, surface_jobs(work->surface), choose_collapses, work);
    buckets sorted;
    const bool ok =
        buckets_fill(&sorted, work->ranks, work->surface->wedge_count, NULL, NO_RANK + 1);
    if (ok) {
        *stuck = sorted.starts[NO_RANK] == 0;
        collapse_cheapest(work, sorted.items, sorted.starts[NO_RANK]);
        drop_doomed(work);
    }
    buckets_free(&sorted);
    return ok;
}

static bool allocate(collapser *work)
{
    const wedge_surface *surface = work->surface;
    const size_t count = surface->wedge_count;
    work->points = array_new(surface->triangle_count, 3 * sizeof *work->points);
    work->part_sizes = array_zeroed(surface->part_count, sizeof *work->part_sizes);
    work->flags = array_new(count, sizeof *work->flags);
    work->targets = array_new(count, sizeof *work->targets);
    work->ranks = array_new(count, sizeof *work->ranks);
    if (!work->points || !work->part_sizes || !work->flags || !work->targets || !work->ranks)
        return false;
    return !work->goal.cross_seams ||
           buckets_fill(&work->residents, surface->points, count, NULL, count);
}

static bool start(collapser *work)
{
    const wedge_surface *surface = work->surface;
    collapse_result *result = work->result;
    const size_t corners = 3 * surface->triangle_count;
    for (size_t i = 0; i < corners; i++)
        work->points[i] = surface->points[surface->indices[i]];
    memcpy(result->looks, surface->indices, corners * sizeof *result->looks);
    if (work->goal.cross_seams)
        memcpy(result->anchors, surface->indices, corners * sizeof *result->anchors);
    result->triangle_count = surface->triangle_count;
    result->error = 0;
    count_triangles(work);
    if (work->triangles_left < result->triangle_count)
        drop_doomed(work);
    if (!find_fans(work) ||
        !quadrics_fill(&work->costs, surface, result->looks, &work->fans, work->goal.threads))
        return false;
    for (size_t i = 0; i < surface->wedge_count; i++)
        work->flags[i] = POINT_STALE | (work->costs.on_outline[i] ? POINT_AWKWARD : 0);
    return true;
}

bool collapse_wedges(const wedge_surface *surface, collapse_goal goal, collapse_result *result)
{
    /* A round takes a tenth of the triangles or more. This stops a shape that yields only a few. */
    enum { MOST_ROUNDS = 300 };
    collapser work = {.surface = surface, .goal = goal, .result = result};
    bool ok = allocate(&work) && start(&work), stuck = false;
    for (int round = 0; ok && !stuck && round < MOST_ROUNDS; round++) {
        if (work.triangles_left <= goal.triangle_count)
            break;
        ok = (round == 0 || find_fans(&work)) && run_round(&work, &stuck);
    }
    quadrics_free(&work.costs);
    buckets_free(&work.residents);
    buckets_free(&work.fans);
    free(work.points);
    free(work.part_sizes);
    free(work.flags);
    free(work.targets);
    free(work.ranks);
    return ok;
}
