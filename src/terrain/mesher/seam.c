/* Douglas and Peucker's line simplification, which is greedy insertion in one dimension. */
#include "terrain/mesher/seam.h"

static point step_toward(point from, point to, int32_t steps)
{
    return (point){from.x + (to.x > from.x ? steps : 0), from.y + (to.y > from.y ? steps : 0)};
}

static int32_t steps_between(point from, point to)
{
    return to.x - from.x + to.y - from.y;
}

typedef struct deviation {
    double error;
    int32_t step;
} deviation;

/* Among the steps from `first` to `last`. Of equal errors, the one nearest the middle wins. */
static deviation find_deviation(const field *land, seam line, double rise, int32_t first,
                                int32_t last)
{
    const float *samples = land->samples + field_index(land, line.from);
    const size_t stride = line.to.x > line.from.x ? 1 : land->map->width;
    const int32_t length = steps_between(line.from, line.to);
    deviation worst = {0, first};
    for (int32_t i = first; i <= last; i++) {
        const double error = fabs(samples[(size_t)i * stride] - (samples[0] + rise * i));
        if (error > worst.error || (error == worst.error && 2 * i <= length))
            worst = (deviation){error, i};
    }
    return worst;
}

/* On a noisy line the worst sample is next to an end, time after time, and taking it would make the
 * work quadratic. So a peak in the middle half is taken instead, if it is nearly as bad. */
float seam_find_worst(const field *land, const tolerance *allowed, seam line, point *worst)
{
    enum { LONG = 64 };
    const int32_t length = steps_between(line.from, line.to), quarter = length / 4;
    const double rise =
        (field_sample(land, line.to) - (double)field_sample(land, line.from)) / length;
    const deviation largest = find_deviation(land, line, rise, 1, length - 1);
    deviation taken = largest;
    if (length > LONG && MIN_OF(largest.step, length - largest.step) < length / 16) {
        const deviation middle = find_deviation(land, line, rise, quarter, length - quarter);
        const bool is_peak = middle.step > quarter && middle.step < length - quarter;
        if (is_peak && middle.error > 0.75 * largest.error)
            taken = middle;
    }
    *worst = step_toward(line.from, line.to, taken.step);
    const bool is_row = line.to.x > line.from.x;
    return tolerance_widen(allowed, largest.error, is_row ? rise : 0, is_row ? 0 : rise);
}

/* A chosen point. Its rank is the limit below which it is chosen. */
typedef struct ranked {
    point at;
    float rank;
} ranked;

typedef LIST(ranked) ranked_list;

static bool simplify(ranked_list *chosen, const field *land, const tolerance *allowed, seam line,
                     float limit, float *reached)
{
    ranked_list ahead = {0}; /* chosen points that are still to be passed, the nearest last */
    ranked passed = {line.from, INFINITY};
    bool ok = LIST_PUSH(ahead, (ranked){line.to, INFINITY});
    for (int32_t i = steps_between(line.from, line.to) - 1; ok && land->holes && i > 0; i--)
        if (field_footing(land, step_toward(line.from, line.to, i)) == ON_RIM)
            ok = LIST_PUSH(ahead, (ranked){step_toward(line.from, line.to, i), INFINITY});

    while (ok && ahead.count > 0) {
        const ranked next = ahead.items[ahead.count - 1];
        point worst = next.at;
        const float error =
            field_footing(land, step_toward(passed.at, next.at, 1)) == IN_HOLE
                ? 0
                : seam_find_worst(land, allowed, (seam){passed.at, next.at}, &worst);
        if (error > limit) {
            ok = LIST_PUSH(ahead, (ranked){worst, fminf(error, fminf(passed.rank, next.rank))});
            continue;
        }
        *reached = MAX_OF(*reached, error);
        passed = next;
        ok = --ahead.count == 0 || LIST_PUSH(*chosen, next);
    }
    free(ahead.items);
    return ok;
}

bool seam_choose(point_list *chosen, const field *land, const tolerance *allowed, seam line,
                 float limit, float *reached)
{
    ranked_list points = {0};
    const bool ok = simplify(&points, land, allowed, line, limit, reached) &&
                    LIST_RESERVE(*chosen, points.count);
    for (size_t i = 0; ok && i < points.count; i++)
        chosen->items[chosen->count++] = points.items[i].at;
    free(points.items);
    return ok;
}

static int lowest_rank_first(const void *a, const void *b)
{
    const float first = ((const ranked *)a)->rank, second = ((const ranked *)b)->rank;
    return (first > second) - (first < second);
}

bool seam_find_limit(const field *land, const tolerance *allowed, seam line, double share,
                     float *limit)
{
    ranked_list points = {0};
    float ignored = 0;
    const bool ok = simplify(&points, land, allowed, line, allowed->limit, &ignored);
    size_t optional = 0; /* the rims of holes are not */
    for (size_t i = 0; i < points.count; i++)
        optional += points.items[i].rank < INFINITY;
    const size_t dropped = (size_t)round((double)optional * (1 - share));
    *limit = allowed->limit;
    if (ok && optional > 0 && dropped > 0) {
        qsort(points.items, points.count, sizeof *points.items, lowest_rank_first);
        *limit = points.items[dropped - 1].rank;
    }
    free(points.items);
    return ok;
}

seam seam_of_side(region area, size_t side)
{
    const point top_right = {area.high.x, area.low.y}, bottom_left = {area.low.x, area.high.y};
    const seam sides[SIDE_COUNT] = {{area.low, top_right},
                                    {top_right, area.high},
                                    {bottom_left, area.high},
                                    {area.low, bottom_left}};
    return sides[side];
}
