/* Invert, blur and gamma. */
#include "base/array.h"
#include "base/parallel.h"
#include "heightmap/heightmap.h"
#include "xmesh.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { LANES = 8 };

typedef struct filter {
    xm_heightmap *map;
    double low, high, gamma;
    float *weights; /* of the Gaussian, from its middle to `radius` */
    size_t radius;
    float *blurred;
    float *scratch; /* four padded rows for each worker */
    size_t padded_width;
    xm_report *report;
} filter;

static void choose_range(filter *work, bool absolute)
{
    work->low = absolute ? work->map->type_min : work->map->min;
    work->high = absolute ? work->map->type_max : work->map->max;
}

static bool invert_row(void *context, size_t row, unsigned worker)
{
    (void)worker;
    const filter *work = context;
    float *samples = work->map->samples + row * work->map->width;
    for (size_t x = 0; x < work->map->width; x++)
        samples[x] = (float)(work->low + work->high - samples[x]);
    return true;
}

static bool bend_row(void *context, size_t row, unsigned worker)
{
    (void)worker;
    const filter *work = context;
    float *samples = work->map->samples + row * work->map->width;
    const double span = work->high - work->low;
    for (size_t x = 0; x < work->map->width; x++)
        if (samples[x] > work->low && samples[x] < work->high)
            samples[x] =
                (float)(work->low + span * pow((samples[x] - work->low) / span, work->gamma));
    return true;
}

/* In fixed groups, which compilers turn into vector instructions without being asked. */
static void add_scaled(float *restrict sums, const float *restrict values, float weight,
                       size_t count)
{
    size_t x = 0;
    for (; x + LANES <= count; x += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            sums[x + lane] += weight * values[x + lane];
    for (; x < count; x++)
        sums[x] += weight * values[x];
}

static inline void add_known_one(float *sum, float *share, float value, float low, float weight)
{
    const float known = isnan(value) ? low : value, counted = isnan(value) ? 0 : weight;
    *sum += weight * (known - low);
    *share += counted;
}

static void add_known(float *restrict sums, float *restrict shares, const float *restrict values,
                      float low, float weight, size_t count)
{
    size_t x = 0;
    for (; x + LANES <= count; x += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            add_known_one(&sums[x + lane], &shares[x + lane], values[x + lane], low, weight);
    for (; x < count; x++)
        add_known_one(&sums[x], &shares[x], values[x], low, weight);
}

/* Voids and the space beyond the edges have no weight, so each sum is divided by the weights that
 * went into it. */
static bool blur_row(void *context, size_t row, unsigned worker)
{
    const filter *work = context;
    const xm_heightmap *map = work->map;
    const size_t width = map->width, radius = work->radius, padded = work->padded_width;
    float *down = work->scratch + 4 * padded * worker, *down_shares = down + padded;
    float *sums = down + 2 * padded, *shares = down + 3 * padded;
    memset(down, 0, 4 * padded * sizeof *down);
    for (size_t y = row - MIN_OF(row, radius); y <= row + radius && y < map->height; y++)
        add_known(down + radius, down_shares + radius, map->samples + y * width, map->min,
                  work->weights[y < row ? row - y : y - row], width);
    for (size_t i = 0; i <= 2 * radius; i++) {
        const float weight = work->weights[i < radius ? radius - i : i - radius];
        add_scaled(sums, down + i, weight, width);
        add_scaled(shares, down_shares + i, weight, width);
    }
    for (size_t x = 0; x < width; x++)
        work->blurred[row * width + x] =
            isnan(map->samples[row * width + x]) ? NAN : map->min + sums[x] / shares[x];
    if (worker == 0 && row % 64 == 0)
        report_progress(work->report, "blurring", (double)row / (double)map->height);
    return true;
}

static bool blur(filter *work, double sigma, unsigned threads)
{
    xm_heightmap *map = work->map;
    const size_t workers = parallel_workers(threads, map->height);
    work->radius = (size_t)fmin(ceil(4 * sigma), (double)MAX_OF(map->width, map->height));
    work->padded_width = map->width + 2 * work->radius;
    work->weights = array_new(work->radius + 1, sizeof *work->weights);
    work->scratch = array_new(workers * 4 * work->padded_width, sizeof *work->scratch);
    work->blurred = array_new(map->width * map->height, sizeof *work->blurred);
    const bool ok = work->weights && work->scratch && work->blurred;
    if (ok) {
        for (size_t i = 0; i <= work->radius; i++)
            work->weights[i] =
                (float)(exp(-(double)(i * i) / (2 * sigma * sigma)) / (double)work->radius);
        parallel_for(threads, map->height, blur_row, work);
        memcpy(map->samples, work->blurred, map->width * map->height * sizeof *map->samples);
        heightmap_measure(map, threads);
    }
    free(work->weights);
    free(work->scratch);
    free(work->blurred);
    return ok || report_no_memory(work->report);
}

bool xm_filter_heightmap(xm_heightmap *map, const xm_filter_options *options, xm_report *report)
{
    if (!options)
        return true;
    if (!(options->blur >= 0 && options->blur <= FLT_MAX && options->gamma >= 0 &&
          options->gamma <= FLT_MAX))
        return report_error(report, IN_FILE(map->path),
                            "the blur and gamma must be finite, and not negative");
    filter work = {.map = map, .gamma = options->gamma, .report = report};
    if (options->invert) {
        choose_range(&work, options->absolute);
        parallel_for(options->threads, map->height, invert_row, &work);
        heightmap_measure(map, options->threads);
    }
    if (options->blur > 0 && !blur(&work, options->blur, options->threads))
        return false;
    if (options->gamma > 0 && options->gamma != 1) {
        choose_range(&work, options->absolute);
        parallel_for(options->threads, map->height, bend_row, &work);
        heightmap_measure(map, options->threads);
    }
    return true;
}
