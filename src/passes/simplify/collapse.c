/* Each round finds every point's cheapest collapse onto a neighbour, and makes the cheapest of
 * those that do not touch each other. A triangle keeps its side of a seam: a corner that moves
 * takes the wedge that continues its own along the edge or, where there is none, carries its own
 * along. So a colour's outline gets coarser, but no triangle takes on another's colour. */
#include "passes/simplify/collapse.h"

#include "base/array.h"
#include "passes/simplify/quadrics.h"
#include "scene/buckets.h"

typedef struct collapse {
    uint32_t from, to;
    double cost;
} collapse;

typedef struct collapser {
    const wedge_surface *surface;
    collapse_goal goal;
    collapse_result *result;
    quadrics costs;
    uint32_t *points;     /* of each corner */
    uint32_t *part_sizes; /* in triangles */
    buckets residents;    /* the wedges at each point */
    size_t triangles_left;

    /* Of the round in hand. */
    buckets fans; /* the corners at each point */
    bool *touched;
    collapse *candidates;
} collapser;

/* A point's corners, of which those of the doomed triangles come first. */
typedef struct fan {
    uint32_t corners[MOST_AT_A_POINT];
    uint32_t partners[MOST_AT_A_POINT]; /* of the doomed: the corner at the other end of the edge */
    size_t count, doomed;
} fan;

static uint32_t corner_after(uint32_t corner, uint32_t steps)
{
    return corner - corner % 3 + (corner % 3 + steps) % 3;
}

static uint32_t part_at(const collapser *work, uint32_t corner)
{
    return work->surface->wedges[work->result->looks[corner]].part;
}

static void gather_fan(fan *around, const collapser *work, uint32_t from, uint32_t to)
{
    around->count = buckets_size(&work->fans, from);
    around->doomed = 0;
    for (size_t i = 0, last = around->count; i < around->count; i++) {
        const uint32_t corner = work->fans.items[work->fans.starts[from] + i];
        const uint32_t next = corner_after(corner, 1), previous = corner_after(corner, 2);
        if (work->points[next] != to && work->points[previous] != to) {
            around->corners[--last] = corner;
            continue;
        }
        around->partners[around->doomed] = work->points[next] == to ? next : previous;
        around->corners[around->doomed++] = corner;
    }
}

/* The corner at the edge's other end that continues this one's wedge, or XM_NONE. */
static uint32_t find_partner(const collapser *work, const fan *around, uint32_t corner)
{
    for (size_t i = 0; i < around->doomed; i++)
        if (work->result->looks[around->corners[i]] == work->result->looks[corner])
            return around->partners[i];
    return XM_NONE;
}

/* The wedge at a point that is of the corner's mesh and nearest to it in weights, or XM_NONE. */
static uint32_t find_anchor(const collapser *work, uint32_t point, uint32_t corner)
{
    const wedge *wedges = work->surface->wedges, *old = &wedges[work->result->anchors[corner]];
    uint32_t best = XM_NONE;
    double least = INFINITY;
    for (size_t i = 0; i < MIN_OF(buckets_size(&work->residents, point), MOST_AT_A_POINT); i++) {
        const uint32_t other = work->residents.items[work->residents.starts[point] + i];
        const vector gap = vector_sub(vector_of(wedges[other].skin), vector_of(old->skin));
        if (wedges[other].mesh == old->mesh && vector_dot(gap, gap) < least) {
            least = vector_dot(gap, gap);
            best = other;
        }
        if (least == 0)
            break;
    }
    return best;
}

static bool turns_over(const collapser *work, uint32_t corner, uint32_t to)
{
    const double least_cosine = 0.25;
    const vector *places = work->costs.places;
    const vector b = places[work->points[corner_after(corner, 1)]];
    const vector c = places[work->points[corner_after(corner, 2)]];
    const vector before = vector_facing(places[work->points[corner]], b, c);
    const vector after = vector_facing(places[to], b, c);
    const double old_square = vector_dot(before, before);
    return old_square > 0 &&
           vector_dot(before, after) <= least_cosine * sqrt(old_square * vector_dot(after, after));
}

static bool ends_a_part(const collapser *work, const fan *around)
{
    for (size_t i = 0; i < around->doomed; i++) {
        const uint32_t part = part_at(work, around->corners[i]);
        size_t lost = 0;
        for (size_t j = 0; j < around->doomed; j++)
            lost += part_at(work, around->corners[j]) == part;
        if (lost >= work->part_sizes[part])
            return true;
    }
    return false;
}

static bool is_allowed(const collapser *work, uint32_t from, uint32_t to)
{
    fan around;
    gather_fan(&around, work, from, to);
    for (size_t i = around.doomed; i < around.count; i++) {
        const uint32_t corner = around.corners[i];
        if (turns_over(work, corner, to))
            return false;
        if (find_partner(work, &around, corner) != XM_NONE)
            continue;
        if (!work->goal.cross_seams || find_anchor(work, to, corner) == XM_NONE)
            return false;
    }
    return !ends_a_part(work, &around) &&
           quadrics_distance(&work->costs, from, to) <= work->goal.most_error;
}

/* Its `to` is XM_NONE if the point must stay. */
static collapse cheapest_collapse(const collapser *work, uint32_t from)
{
    collapse best = {from, XM_NONE, INFINITY};
    const size_t count = buckets_size(&work->fans, from);
    for (size_t i = 0; count <= MOST_AT_A_POINT && i < 2 * count; i++) {
        const uint32_t corner = work->fans.items[work->fans.starts[from] + i / 2];
        const uint32_t to = work->points[corner_after(corner, 1 + i % 2)];
        const double cost = quadrics_cost(&work->costs, from, to);
        if (cost < best.cost && is_allowed(work, from, to))
            best = (collapse){from, to, cost};
    }
    return best;
}

/* A doomed triangle is left with two corners at one point. */
static void make_collapse(collapser *work, collapse chosen)
{
    collapse_result *result = work->result;
    fan around;
    gather_fan(&around, work, chosen.from, chosen.to);
    if (ends_a_part(work, &around))
        return;
    for (size_t i = 0; i < around.count; i++) {
        const uint32_t corner = around.corners[i];
        work->touched[work->points[corner_after(corner, 1)]] = true;
        work->touched[work->points[corner_after(corner, 2)]] = true;
        work->points[corner] = chosen.to;
        if (i < around.doomed) {
            work->part_sizes[part_at(work, corner)]--;
            continue;
        }
        const uint32_t partner = find_partner(work, &around, corner);
        if (partner == XM_NONE) {
            result->anchors[corner] = find_anchor(work, chosen.to, corner);
        } else {
            result->looks[corner] = result->looks[partner];
            result->anchors[corner] = result->anchors[partner];
        }
    }
    work->triangles_left -= around.doomed;
    result->error = fmax(result->error, quadrics_distance(&work->costs, chosen.from, chosen.to));
    quadrics_merge(&work->costs, chosen.from, chosen.to);
}

static void drop_doomed(collapser *work)
{
    collapse_result *result = work->result;
    size_t kept = 0;
    for (size_t at = 0; at < 3 * result->triangle_count; at += 3) {
        const uint32_t *points = work->points + at;
        if (points[0] == points[1] || points[1] == points[2] || points[2] == points[0])
            continue;
        for (size_t i = 0; i < 3; i++, kept++) {
            work->points[kept] = points[i];
            result->looks[kept] = result->looks[at + i];
            result->anchors[kept] = result->anchors[at + i];
        }
    }
    result->triangle_count = work->triangles_left = kept / 3;
}

static int cheapest_first(const void *a, const void *b)
{
    const collapse *first = a, *second = b;
    if (first->cost != second->cost)
        return first->cost < second->cost ? -1 : 1;
    return (first->from > second->from) - (first->from < second->from);
}

/* Only the cheapest quarter is tried, since a collapse that is put off by its neighbour's must not
 * give way to one that is far worse. */
static bool run_round(collapser *work)
{
    const size_t point_count = work->surface->wedge_count;
    buckets_free(&work->fans);
    if (!buckets_fill(&work->fans, work->points, 3 * work->triangles_left, NULL, point_count))
        return false;
    size_t count = 0;
    for (uint32_t point = 0; point < point_count; point++) {
        work->touched[point] = false;
        work->candidates[count] = cheapest_collapse(work, point);
        count += work->candidates[count].to != XM_NONE;
    }
    qsort(work->candidates, count, sizeof *work->candidates, cheapest_first);
    const size_t excess = work->triangles_left - work->goal.triangle_count;
    const size_t tried = MIN_OF((count + 3) / 4, MAX_OF(excess, count / 32));
    for (size_t i = 0; i < tried && work->triangles_left > work->goal.triangle_count; i++)
        if (!work->touched[work->candidates[i].from])
            make_collapse(work, work->candidates[i]);
    drop_doomed(work);
    return true;
}

static bool start(collapser *work)
{
    const wedge_surface *surface = work->surface;
    collapse_result *result = work->result;
    const size_t corners = 3 * surface->triangle_count;
    work->points = array_new(MAX_OF(corners, surface->wedge_count), sizeof *work->points);
    work->part_sizes = array_zeroed(surface->part_count, sizeof *work->part_sizes);
    work->touched = array_new(surface->wedge_count, sizeof *work->touched);
    work->candidates = array_new(surface->wedge_count, sizeof *work->candidates);
    if (!work->points || !work->part_sizes || !work->touched || !work->candidates)
        return false;
    for (size_t i = 0; i < surface->wedge_count; i++)
        work->points[i] = surface->wedges[i].point;
    if (!buckets_fill(&work->residents, work->points, surface->wedge_count, NULL,
                      surface->wedge_count))
        return false;

    for (size_t i = 0; i < corners; i++) {
        result->looks[i] = result->anchors[i] = surface->indices[i];
        work->points[i] = surface->wedges[surface->indices[i]].point;
    }
    result->triangle_count = surface->triangle_count;
    result->error = 0;
    drop_doomed(work);
    for (size_t i = 0; i < result->triangle_count; i++)
        work->part_sizes[part_at(work, (uint32_t)(3 * i))]++;
    return quadrics_fill(&work->costs, surface);
}

bool collapse_wedges(const wedge_surface *surface, collapse_goal goal, collapse_result *result)
{
    /* A round takes about a tenth of the triangles. This stops a shape that yields only a few. */
    enum { MOST_ROUNDS = 300 };
    collapser work = {.surface = surface, .goal = goal, .result = result};
    bool ok = start(&work);
    for (int round = 0; ok && round < MOST_ROUNDS && work.triangles_left > goal.triangle_count;
         round++) {
        const size_t before = work.triangles_left;
        ok = run_round(&work);
        if (work.triangles_left == before)
            break;
    }
    quadrics_free(&work.costs);
    buckets_free(&work.residents);
    buckets_free(&work.fans);
    free(work.points);
    free(work.part_sizes);
    free(work.touched);
    free(work.candidates);
    return ok;
}
