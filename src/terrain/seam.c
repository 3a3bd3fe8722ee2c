/* Douglas and Peucker's line simplification, which is greedy insertion in one dimension. */
#include "terrain/seam.h"

static point step_toward(point from, point to, int32_t steps)
{
    return (point){from.x + (to.x > from.x ? steps : 0), from.y + (to.y > from.y ? steps : 0)};
}

static int32_t steps_between(point from, point to)
{
    return to.x - from.x + to.y - from.y;
}

/* Of equal errors, the one nearest the middle keeps the halves even. */
static float find_worst(const field *land, const tolerance *allowed, point from, point to,
                        point *worst)
{
    const int32_t length = steps_between(from, to);
    const double height = field_sample(land, from);
    const double rise = (field_sample(land, to) - height) / length;
    double largest = 0;
    for (int32_t i = 1; i < length; i++) {
        const point at = step_toward(from, to, i);
        const double error = fabs(field_sample(land, at) - (height + rise * i));
        if (error > largest || (error == largest && 2 * i <= length)) {
            largest = error;
            *worst = at;
        }
    }
    return tolerance_widen(allowed, largest, to.x > from.x ? rise : 0, to.y > from.y ? rise : 0);
}

bool seam_choose(point_list *chosen, const field *land, const tolerance *allowed, point from,
                 point to, float *reached)
{
    point_list ahead = {0}; /* chosen points that are still to be passed, the nearest last */
    bool ok = LIST_PUSH(ahead, to);
    for (int32_t i = steps_between(from, to) - 1; ok && land->holes && i > 0; i--)
        if (field_footing(land, step_toward(from, to, i)) == ON_RIM)
            ok = LIST_PUSH(ahead, step_toward(from, to, i));

    while (ok && ahead.count > 0) {
        const point next = ahead.items[ahead.count - 1];
        point worst = next;
        const float error = field_footing(land, step_toward(from, next, 1)) == IN_HOLE
                                ? 0
                                : find_worst(land, allowed, from, next, &worst);
        if (error > allowed->limit) {
            ok = LIST_PUSH(ahead, worst);
            continue;
        }
        *reached = MAX_OF(*reached, error);
        from = next;
        ok = --ahead.count == 0 || LIST_PUSH(*chosen, next);
    }
    free(ahead.items);
    return ok;
}
