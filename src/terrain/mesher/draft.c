/* Blocks are meshed apart, to an error that should take most of the budget. Then they are stitched
 * into one triangulation, which can be refined further across the cuts. */
#include "terrain/mesher/draft.h"

#include "base/parallel.h"
#include "terrain/mesher/budget.h"
#include "terrain/mesher/cuts.h"
#include "terrain/mesher/estimate.h"
#include "terrain/mesher/stitch.h"

#include <stdatomic.h>
#include <string.h>

typedef struct drafting {
    xm_report *report;
    tolerance allowed;
    cuts plan;
    delaunay *nets;      /* of each block */
    worst_row **ratings; /* the same */
    /* The blocks stop once they have spent this much, so a poor guess costs little. */
    size_t hopeless;
    atomic_size_t spent;
    padded_mesher workers[PARALLEL_MAX_WORKERS];
} drafting;

static bool mesh_block(void *context, size_t block, unsigned worker)
{
    drafting *work = context;
    mesher *refiner = &work->workers[worker].refiner;
    if (atomic_load(&work->spent) >= work->hopeless)
        return true;
    if (worker == 0)
        report_progress(work->report, "meshing", (double)block / (double)work->plan.areas.count);
    if (!mesher_start_block(refiner, work->plan.areas.items[block], NULL) ||
        !mesher_refine(refiner, work->hopeless))
        return false;
    atomic_fetch_add(&work->spent,
                     mesher_is_done(refiner) ? budget_spent(refiner) : work->hopeless);
    work->ratings[block] =
        array_copy(refiner->worst.items, refiner->worst.count, sizeof(worst_row));
    work->nets[block] = refiner->net;
    refiner->net = (delaunay){0};
    return work->ratings[block] != NULL;
}

static bool mesh_blocks(drafting *work, const field *land)
{
    if (!cuts_plan(&work->plan, land, &work->allowed))
        return false;
    const size_t count = work->plan.areas.count;
    work->nets = array_zeroed(count, sizeof *work->nets);
    work->ratings = array_zeroed(count, sizeof(worst_row *));
    for (size_t i = 0; i < PARALLEL_MAX_WORKERS; i++)
        work->workers[i].refiner = (mesher){.land = land, .allowed = &work->allowed};
    const bool ok =
        work->nets && work->ratings && parallel_for(land->options.threads, count, mesh_block, work);
    for (size_t i = 0; i < PARALLEL_MAX_WORKERS; i++)
        mesher_free(&work->workers[i].refiner);
    return ok;
}

static bool join_blocks(mesher *whole, const drafting *work)
{
    const size_t count = work->plan.areas.count;
    if (!stitch(&whole->net, work->nets, work->plan.areas.items, count) ||
        !LIST_RESERVE(whole->worst, whole->net.edges.count / 3))
        return false;
    for (size_t block = 0; block < count; block++) {
        const delaunay *net = &work->nets[block];
        worst_row *ratings = whole->worst.items + whole->worst.count;
        memcpy(ratings, work->ratings[block], net->edges.count / 3 * sizeof *ratings);
        whole->worst.count += net->edges.count / 3;
        /* A block's scans leave out the samples on its sides. */
        for (size_t edge = 0; edge < net->edges.count; edge++)
            if (net->edges.items[edge].twin == XM_NONE)
                ratings[edge / 3].error = UNRATED;
    }
    return true;
}

static void free_blocks(drafting *work)
{
    for (size_t i = 0; work->nets && work->ratings && i < work->plan.areas.count; i++) {
        delaunay_free(&work->nets[i]);
        free(work->ratings[i]);
    }
    free(work->nets);
    free(work->ratings);
    cuts_free(&work->plan);
}

/* Gives the triangles that the limit takes, up to twice the budget. If they are within the budget,
 * the mesher gets them and their ratings. */
static bool try_limit(mesher *whole, float limit, size_t budget, size_t *spent, xm_report *report)
{
    drafting work = {.report = report, .allowed = *whole->allowed, .hopeless = 2 * budget};
    work.allowed.limit = fmaxf(limit, work.allowed.limit);
    bool ok = mesh_blocks(&work, whole->land);
    const size_t total = atomic_load(&work.spent);
    *spent = MIN_OF(total, work.hopeless);
    if (ok && *spent <= budget)
        ok = join_blocks(whole, &work);
    free_blocks(&work);
    return ok;
}

/* A draft chooses its diagonals, and so needs fewer triangles than the estimate supposes. At the
 * error that a fifth more would reach, it takes about nine tenths of the budget. */
bool draft_guess_limit(const mesher *work, double budget, float *limit)
{
    return estimate_error(work->land, work->allowed, (size_t)fmin(1.2 * budget, UINT32_MAX), limit);
}

/* On smooth ground the triangles fall in proportion as the error rises. On rough ground they fall
 * far faster, which a new estimate shows. */
static bool raise_limit(const mesher *work, size_t budget, size_t spent, float *limit)
{
    const double AIM = 0.95; /* of the budget */
    const double excess = (double)spent / (AIM * (double)budget);
    const float if_smooth = *limit * (float)excess;
    float guess;
    if (!draft_guess_limit(work, (double)budget / excess, &guess))
        return false;
    *limit = guess > *limit ? fminf(guess, if_smooth) : if_smooth;
    return true;
}

bool draft_start(mesher *work, float limit, size_t budget, xm_report *report)
{
    enum { ATTEMPTS = 2 };
    for (int attempt = 1; limit > 0 && attempt <= ATTEMPTS; attempt++) {
        size_t spent;
        if (!try_limit(work, limit, budget, &spent, report))
            return false;
        if (spent <= budget)
            return mesher_resume_whole(work, spent < budget / 2);
        if (attempt < ATTEMPTS && !raise_limit(work, budget, spent, &limit))
            return false;
    }
    return mesher_start_whole(work);
}
