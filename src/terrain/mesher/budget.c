/* Meshing to a number of triangles. Each must go where it helps most in the whole map, so this is
 * one triangulation, in which the tiles' edges are split like any other but never flipped. */
#include "terrain/mesher/budget.h"

#include "terrain/mesher/adaptive.h"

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

static size_t count_triangles(const mesher *work)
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
} account;

static bool spend_up_to(mesher *work, account *funds, double share, bool flips)
{
    const size_t most = share < 1 ? (size_t)((double)funds->budget * share) : funds->budget;
    for (size_t step = 0; !mesher_is_done(work); step++) {
        const candidate next = mesher_next(work);
        if (flips && mesher_try_flip(work, next, 0.95F * next.error))
            continue;
        const size_t cost = cost_of(work, next);
        if (funds->spent + cost > most)
            break;
        if (!mesher_insert(work, next))
            return false;
        funds->spent += cost;
        if (step % 4096 == 0)
            report_progress(funds->report, "meshing", (double)funds->spent / (double)funds->budget);
    }
    return true;
}

/* Few of the early triangles last, so they get neither a full scan nor the best diagonals. */
bool budget_spend(mesher *work, size_t budget, xm_report *report)
{
    account funds = {count_triangles(work), budget, report};
    if (!spend_up_to(work, &funds, 0.75, false))
        return false;
    mesher_scan_fully(work);
    return spend_up_to(work, &funds, 1, true);
}

static bool refine_whole(mesher *work, triangle_budget budget, xm_report *report)
{
    if (!mesher_start_whole(work))
        return report_no_memory(report);
    const size_t fewest = count_triangles(work) + budget.reserved;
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
