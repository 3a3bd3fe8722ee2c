/* The line sweep of Timonen and Westerholm, "Scalable Height Field Self-Shadowing". Parallel lines
 * cross the map, away from the direction asked for. The horizon of each point lies on the convex
 * hull of the points before it, which a stack keeps at a constant cost a point. */
#include "terrain/look/horizon.h"

#include "base/parallel.h"
#include "scene/vector.h"
#include "terrain/look/blend.h"

/* A band of lines has one more, since each sample takes its result from the two beside it. */
enum { BAND = 32, LINES = BAND + 1 };

typedef struct hull_point {
    float step, height;
} hull_point;

/* The lines advance one sample a step along one axis, and drift by at most one along the other. */
typedef struct sweeping {
    const relief *ground;
    uint8_t *totals;
    horizon_scale worth;
    ptrdiff_t steps, lanes;                    /* samples along, and across */
    ptrdiff_t start, step_stride, lane_stride; /* as places in the samples */
    double drift;
    float rise_scale; /* from a difference of samples for each step to a tangent */
    ptrdiff_t first_line;
    float *bands; /* for each worker, LINES values a step: first heights, and then their worth */
    hull_point *hulls;
} sweeping;

typedef struct band {
    float *values;
    ptrdiff_t line, from, to; /* its first line, and the steps at which it may be over the map */
} band;

/* At a step, line n is between lanes n + whole and n + whole + 1. */
typedef struct offset {
    ptrdiff_t whole;
    float fraction;
} offset;

static offset offset_at(const sweeping *work, ptrdiff_t step)
{
    const double shift = (double)step * work->drift, whole = floor(shift);
    return (offset){(ptrdiff_t)whole, (float)(shift - whole)};
}

static void find_steps(const sweeping *work, band *lines)
{
    lines->from = 0;
    lines->to = work->steps;
    if (work->drift == 0)
        return;
    const double enters = (double)(-LINES - 2 - lines->line) / work->drift;
    const double leaves = (double)(work->lanes + 1 - lines->line) / work->drift;
    const double all = (double)work->steps;
    lines->from = (ptrdiff_t)fmin(fmax(fmin(enters, leaves), 0), all);
    lines->to = (ptrdiff_t)fmin(fmax(fmax(enters, leaves) + 1, 0), all);
}

/* Where a line is off the map its height is NaN. */
static void gather(const sweeping *work, band lines)
{
    const float low = (float)work->ground->low, sign = work->ground->scale < 0 ? -1 : 1;
    for (ptrdiff_t step = lines.from; step < lines.to; step++) {
        const offset shift = offset_at(work, step);
        const float *samples = work->ground->samples + work->start + step * work->step_stride;
        float *heights = lines.values + step * LINES;
        for (ptrdiff_t i = 0, lane = lines.line + shift.whole; i < LINES; i++, lane++) {
            heights[i] = NAN;
            if (lane < -1 || lane >= work->lanes)
                continue;
            const float first = samples[MAX_OF(lane, 0) * work->lane_stride];
            const float second = samples[MIN_OF(lane + 1, work->lanes - 1) * work->lane_stride];
            heights[i] = sign * mix(first - low, second - low, shift.fraction);
        }
    }
}

static float worth_of(horizon_scale worth, float tangent)
{
    if (worth.hidden > 0)
        return worth.most * saturate((worth.hidden - tangent) / (worth.hidden - worth.clear));
    const float rise = MIN_OF(MAX_OF(tangent, 0.0F), 1e6F);
    return worth.most * (1 - rise / sqrtf(1 + rise * rise));
}

static void trace_line(const sweeping *work, band lines, ptrdiff_t line, hull_point *hull)
{
    size_t count = 0;
    for (ptrdiff_t step = lines.from; step < lines.to; step++) {
        float *value = &lines.values[step * LINES + line];
        const hull_point here = {(float)step, *value};
        if (isnan(here.height))
            continue;
        for (; count >= 2; count--) {
            const hull_point near = hull[count - 1], far = hull[count - 2];
            if ((near.height - here.height) * (here.step - far.step) >
                (far.height - here.height) * (here.step - near.step))
                break;
        }
        const float rise =
            count ? (hull[count - 1].height - here.height) / (here.step - hull[count - 1].step) : 0;
        hull[count++] = here;
        *value = worth_of(work->worth, rise * work->rise_scale);
    }
}

static void scatter(const sweeping *work, band lines)
{
    for (ptrdiff_t step = lines.from; step < lines.to; step++) {
        const offset shift = offset_at(work, step);
        const ptrdiff_t first = lines.line + shift.whole + 1;
        const float *values = lines.values + step * LINES;
        uint8_t *totals = work->totals + work->start + step * work->step_stride;
        for (ptrdiff_t i = MAX_OF(-first, 0); i < MIN_OF(BAND, work->lanes - first); i++)
            totals[(first + i) * work->lane_stride] +=
                nearest_byte(mix(values[i + 1], values[i], shift.fraction));
    }
}

static bool sweep_band(void *context, size_t job, unsigned worker)
{
    const sweeping *work = context;
    band lines = {.values = work->bands + (size_t)work->steps * LINES * worker,
                  .line = work->first_line + (ptrdiff_t)job * BAND};
    find_steps(work, &lines);
    gather(work, lines);
    for (ptrdiff_t line = 0; line < LINES; line++)
        trace_line(work, lines, line, work->hulls + (size_t)work->steps * worker);
    scatter(work, lines);
    return true;
}

static void aim(sweeping *work, double azimuth)
{
    const relief *ground = work->ground;
    const ptrdiff_t width = (ptrdiff_t)ground->width, height = (ptrdiff_t)ground->height;
    /* The samples passed for each unit of distance towards the azimuth. Rows run south. */
    const double columns = sin(azimuth * PI / 180) / ground->spacing_x;
    const double rows = -cos(azimuth * PI / 180) / ground->spacing_z;
    const bool by_rows = fabs(rows) >= fabs(columns);
    const double along = by_rows ? rows : columns, across = by_rows ? columns : rows;
    const ptrdiff_t stride = by_rows ? width : 1;
    work->steps = by_rows ? height : width;
    work->lanes = by_rows ? width : height;
    work->lane_stride = by_rows ? 1 : width;
    work->start = along > 0 ? (work->steps - 1) * stride : 0;
    work->step_stride = along > 0 ? -stride : stride;
    work->drift = -across / fabs(along);
    work->rise_scale = (float)fmin(fabs(ground->scale * along), 1e30);
}

bool horizon_add(uint8_t *totals, const relief *ground, double azimuth, horizon_scale worth,
                 unsigned threads)
{
    sweeping work = {.ground = ground, .worth = worth};
    work.totals = totals;
    aim(&work, azimuth);
    const ptrdiff_t drifted = offset_at(&work, work.steps - 1).whole;
    work.first_line = -1 - MAX_OF(drifted, 0);
    const size_t bands = (size_t)(work.lanes + MAX_OF(drifted, -drifted) + BAND - 1) / BAND;
    const size_t room = (size_t)work.steps * parallel_workers(threads, bands);
    work.bands = array_new(room, LINES * sizeof *work.bands);
    work.hulls = array_new(room, sizeof *work.hulls);
    const bool ok = work.bands && work.hulls && parallel_for(threads, bands, sweep_band, &work);
    free(work.bands);
    free(work.hulls);
    return ok;
}
