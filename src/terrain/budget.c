/* Meshing to a number of triangles. Each must go where it helps most in the whole map, so this is
 * one triangulation, in which the tiles' edges are split like any other but never flipped. */
#include "terrain/adaptive.h"

#include "terrain/mesher.h"

static size_t skirt_triangles(const mesher *work, uint32_t edge)
{
    if (work->land->options.skirt == 0)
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

static size_t cost_of(const mesher *work, uint32_t triangle, point at)
{
    const uint32_t edge = delaunay_edge_under(&work->net, triangle, at);
    if (edge == XM_NONE)
        return 2;
    const size_t sides = work->net.edges.items[edge].twin == XM_NONE ? 1 : 2;
    return sides * (1 + skirt_triangles(work, edge));
}

static bool spend(mesher *work, xm_report *report)
{
    const size_t budget = work->land->options.triangles;
    size_t spent = count_triangles(work);
    if (spent > budget)
        return report_error(report, IN_FILE(work->land->map->path),
                            "%zu triangle%s cannot cover the map: with its tiles, skirts and holes "
                            "it takes at least %zu",
                            budget, text_plural(budget), spent);
    for (size_t step = 0; !mesher_is_done(work); step++) {
        uint32_t triangle;
        const point at = mesher_next(work, &triangle);
        spent += cost_of(work, triangle, at);
        if (spent > budget)
            break;
        if (!mesher_insert(work, triangle, at))
            return report_no_memory(report);
        if (step % 4096 == 0)
            report_progress(report, "meshing", (double)spent / (double)budget);
    }
    return true;
}

bool mesh_within_budget(patch *tiles, const field *land, float *reached, xm_report *report)
{
    const tolerance allowed = tolerance_of(land);
    mesher work = {.land = land, .allowed = &allowed};
    const bool ok = (mesher_start_whole(&work) || report_no_memory(report)) &&
                    spend(&work, report) &&
                    (mesher_collect(&work, tiles) || report_no_memory(report));
    if (ok)
        *reached = mesher_error(&work);
    if (ok && land->options.use_error && !mesher_is_done(&work))
        report_warning(report, "error-exceeded", IN_FILE(land->map->path),
                       "%zu triangles are too few to reach the error that was asked for",
                       land->options.triangles);
    mesher_free(&work);
    return ok;
}
