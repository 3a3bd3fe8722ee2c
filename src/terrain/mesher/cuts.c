/* Choosing the size of the blocks, and cutting each tile into them. */
#include "terrain/mesher/cuts.h"

#include "terrain/mesher/seam.h"

/* A cut costs vertices in proportion to its length, and a block holds them in proportion to its
 * area. So blocks are sized to have a set number along a side, judged from a few trial lines. */
static bool choose_side(const field *land, const tolerance *allowed, double *side)
{
    enum { TRIALS = 8, VERTICES_A_SIDE = 16 };
    const point last = land->last;
    point_list chosen = {0};
    float ignored = 0;
    bool ok = true;
    for (int32_t i = 0; ok && i < TRIALS; i++) {
        const point at = {last.x * (2 * i + 1) / (2 * TRIALS), last.y * (2 * i + 1) / (2 * TRIALS)};
        const seam row = {{0, at.y}, {last.x, at.y}}, column = {{at.x, 0}, {at.x, last.y}};
        ok = seam_choose(&chosen, land, allowed, row, allowed->limit, &ignored) &&
             seam_choose(&chosen, land, allowed, column, allowed->limit, &ignored);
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

static bool cut_tile(cuts *plan, region tile, double side)
{
    const point low = tile.low, high = tile.high;
    const int32_t across = (int32_t)fmax(round((high.x - low.x) / side), 1);
    const int32_t down = (int32_t)fmax(round((high.y - low.y) / side), 1);
    for (int32_t y = 0; y < down; y++) {
        for (int32_t x = 0; x < across; x++) {
            const region area = {
                {cut(low.x, high.x, x, across), cut(low.y, high.y, y, down)},
                {cut(low.x, high.x, x + 1, across), cut(low.y, high.y, y + 1, down)}};
            if (!LIST_PUSH(plan->areas, area))
                return false;
        }
    }
    return LIST_PUSH(plan->firsts, plan->areas.count);
}

bool cuts_plan(cuts *plan, const field *land, const tolerance *allowed)
{
    double side;
    bool ok = choose_side(land, allowed, &side) && LIST_PUSH(plan->firsts, 0);
    for (size_t tile = 0; ok && tile < field_tile_count(land); tile++)
        ok = cut_tile(plan, field_tile(land, tile), side);
    return ok;
}

void cuts_free(cuts *plan)
{
    free(plan->areas.items);
    free(plan->firsts.items);
}
