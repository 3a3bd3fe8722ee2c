/* Meshing to a number of triangles. Each must go where it helps most in the whole map, so this is
 * one triangulation, in which the tiles' edges are split like any other but never flipped. A large
 * one starts from a draft that all the cores have made. */
#include "terrain/mesher/budget.h"

#include "terrain/mesher/adaptive.h"
#include "terrain/mesher/draft.h"

static size_t skirt_triangles(const mesher *work, uint32_t edge)
{
    if (!work->land->skirts)
        return 0;
    const point cell = delaunay_cell(&work->net, edge / 3);
    const int32_t side = work->net.tile, across = field_tile_counts(work->land).x;
    const region tile = field_tile(work->land, (size_t)cell.y / (size_t)side * (size_t)across +
                                                   (size_t)(cell.x / side));
    return region_has_side(tile, delaunay_from(&work->net, edge),
                           delaunay_from(&work->net, delaunay_next(edge)))
               ? 2
               : 0;
}

size_t budget_spent(const mesher *work)
{
    size_t count = 0;
    for (uint32_t edge = 0; edge < work->net.edges.count; edge++)
        if (!mesher_is_hole(work, edge / 3))
            count += (edge % 3 == 0) + skirt_triangles(work, edge);
    return count;
}

static size_t cost_of(const mesher *work, candidate next)
{
    const uint32_t edge = delaunay_edge_under(&work->net, next.triangle, next.at);
    if (edge == XM_NONE)
        return 2;
    const size_t sides = work->net.edges.items[edge].twin == XM_NONE ? 1 : 2;
    return sides * (1 + skirt_triangles(work, edge));
}

typedef struct account {
    size_t spent, budget;
    xm_report *report;
    /* The lowest error that has been passed, and the most that was spent with it. */
    float best_error;
    size_t best_spent;
} account;

static bool spend_up_to(mesher *work, account *funds, size_t most, bool flips)
{
    for (size_t step = 1;; step++) {
        if (mesher_worst_waiting(work) <= funds->best_error) {
            funds->best_error = mesher_worst_waiting(work);
            funds->best_spent = funds->spent;
        }
        if (mesher_is_done(work))
            return true;
        const candidate next = mesher_next(work);
        if (flips && mesher_try_flip(work, next, 0.95F * next.error))
            continue;
        const size_t cost = cost_of(work, next);
        if (funds->spent + cost > most)
            return true;
        if (!mesher_insert(work, next))
            return false;
        funds->spent += cost;
        if (step % 4096 == 0)
            report_progress(funds->report, "meshing", (double)funds->spent / (double)funds->budget);
    }
}

/* A new vertex often raises the error beside it, until the next few bring it down again. So the
 * last steps are tried out, and then taken only as far as the lowest error among them. */
static bool spend_the_rest(mesher *work, account *funds)
{
    const size_t spent = funds->spent;
    const size_t edge_count = work->net.edges.count, point_count = work->net.points.count;
    half_edge *edges = array_copy(work->net.edges.items, edge_count, sizeof *edges);
    funds->best_error = INFINITY;
    bool ok = edges && spend_up_to(work, funds, funds->budget, true);
    if (ok && funds->best_spent < funds->spent) {
        mesher_rewind(work, edges, edge_count, point_count);
        funds->spent = spent;
        ok = spend_up_to(work, funds, funds->best_spent, true);
    }
    free(edges);
    return ok;
}

/* Few of the early triangles last, so they get neither a full scan nor the best diagonals. */
bool budget_spend(mesher *work, size_t budget, xm_report *report)
{
    enum { MOST_LEFT_OVER = 100 };
    account funds = {.spent = budget_spent(work), .budget = budget, .report = report};
    if (!spend_up_to(work, &funds, budget - budget / 4, false))
        return false;
    mesher_scan_fully(work);
    return spend_up_to(work, &funds, budget - MIN_OF(budget / 25, MOST_LEFT_OVER), true) &&
           spend_the_rest(work, &funds);
}

static bool start(mesher *work, size_t budget, xm_report *report)
{
    float error;
    return draft_guess_limit(work, (double)budget, &error) &&
           draft_start(work, error, budget, report);
}

static bool refine_whole(mesher *work, triangle_budget budget, xm_report *report)
{
    if (!start(work, budget.most - MIN_OF(budget.reserved, budget.most), report))
        return report_no_memory(report);
    const size_t fewest = budget_spent(work) + budget.reserved;
    if (fewest > budget.most && !budget.may_exceed)
        return report_error(report, IN_FILE(work->land->map->path),
                            "%zu triangle%s cannot cover the map: with its tiles, skirts and holes "
                            "it takes at least %zu",
                            budget.most, text_plural(budget.most), fewest);
    return budget_spend(work, MAX_OF(budget.most, fewest) - budget.reserved, report) ||
           report_no_memory(report);
}

bool mesh_within_budget(patch *tiles, const field *land, triangle_budget budget, float *reached,
                        xm_report *report)
{
    const tolerance allowed = tolerance_of(land);
    mesher work = {.land = land, .allowed = &allowed};
    const bool ok = refine_whole(&work, budget, report) &&
                    (mesher_collect(&work, tiles) || report_no_memory(report));
    if (ok)
        *reached = mesher_error(&work);
    if (ok && land->options.use_error && !mesher_is_done(&work))
        report_warning(report, "error-exceeded", IN_FILE(land->map->path),
                       "%zu triangles are too few to reach the error that was asked for",
                       budget.most);
    mesher_free(&work);
    return ok;
}
