/* Changing the number of samples. Each new one is the mean of the bilinear surface over its own
 * cell, so planes stay exact and fine detail does not alias. A sample on the map's edge comes from
 * that edge alone, so maps that met before still meet. */
#include "base/array.h"
#include "base/parallel.h"
#include "heightmap/window.h"

#include <math.h>

/* The stretch of old samples that a new one covers. */
typedef struct footprint {
    double middle, radius;
    size_t first, last;
} footprint;

typedef struct weighted {
    double sum, weight; /* of the samples that are not void */
} weighted;

typedef struct resampling {
    const xm_heightmap *map;
    size_t width, height;
    float *samples;
    weighted *rows; /* one old row for each worker */
} resampling;

size_t resampled_side(size_t side, size_t longer_side, size_t samples)
{
    const double cells = (double)(side - 1) * (double)(samples - 1) / (double)(longer_side - 1);
    return 1 + (size_t)fmax(round(cells), 1);
}

static footprint footprint_of(size_t index, size_t new_side, size_t old_side)
{
    const double end = (double)(old_side - 1), cells = (double)(new_side - 1);
    const double middle = (double)index * end / cells;
    /* The surface is itself a mean over one old cell, which the radius allows for. */
    const double radius = fmin(fmax(end / cells - 1, 0) / 2, fmin(middle, end - middle));
    return (footprint){middle, radius, (size_t)(middle - radius),
                       (size_t)fmin(ceil(middle + radius), end)};
}

/* The area, to the left of x, under the tent that is 1 at 0 and 0 at -1 and 1. */
static double tent_area(double x)
{
    const double rest = 1 - fmin(fabs(x), 1);
    return x < 0 ? rest * rest / 2 : 1 - rest * rest / 2;
}

static double weight_of(const footprint *cover, size_t index)
{
    const double offset = cover->middle - (double)index;
    if (cover->radius < 1e-6)
        return fmax(1 - fabs(offset), 0);
    return (tent_area(offset + cover->radius) - tent_area(offset - cover->radius)) /
           (2 * cover->radius);
}

static void blend_rows(weighted *row, const xm_heightmap *map, const footprint *cover)
{
    for (size_t x = 0; x < map->width; x++)
        row[x] = (weighted){0, 0};
    for (size_t y = cover->first; y <= cover->last; y++) {
        const double weight = weight_of(cover, y);
        const float *samples = map->samples + y * map->width;
        for (size_t x = 0; x < map->width; x++) {
            if (isnan(samples[x]))
                continue;
            row[x].sum += weight * samples[x];
            row[x].weight += weight;
        }
    }
}

static bool resample_row(void *context, size_t y, unsigned worker)
{
    const resampling *work = context;
    const xm_heightmap *map = work->map;
    weighted *row = work->rows + worker * map->width;
    const footprint rows = footprint_of(y, work->height, map->height);
    blend_rows(row, map, &rows);
    for (size_t x = 0; x < work->width; x++) {
        const footprint columns = footprint_of(x, work->width, map->width);
        weighted total = {0, 0};
        for (size_t i = columns.first; i <= columns.last; i++) {
            const double weight = weight_of(&columns, i);
            total.sum += weight * row[i].sum;
            total.weight += weight * row[i].weight;
        }
        /* A sample is void where most of its cell is. */
        work->samples[y * work->width + x] =
            total.weight >= 0.5 ? (float)(total.sum / total.weight) : NAN;
    }
    return true;
}

/* Where the file states no spacing, the samples were 1 apart. */
static float stretch_spacing(float spacing, double stretch)
{
    return (float)((spacing > 0 ? spacing : 1) * stretch);
}

bool heightmap_resample(xm_heightmap *map, size_t samples, unsigned threads)
{
    const size_t longer = MAX_OF(map->width, map->height);
    if (samples == longer)
        return true;
    resampling work = {.map = map,
                       .width = resampled_side(map->width, longer, samples),
                       .height = resampled_side(map->height, longer, samples)};
    work.samples = array_new(work.width * work.height, sizeof *work.samples);
    work.rows = array_new(parallel_workers(threads, work.height) * map->width, sizeof *work.rows);
    if (!work.samples || !work.rows) {
        free(work.samples);
        free(work.rows);
        return false;
    }
    parallel_for(threads, work.height, resample_row, &work);
    free(work.rows);

    const double stretch_x = (double)(map->width - 1) / (double)(work.width - 1);
    const double stretch_y = (double)(map->height - 1) / (double)(work.height - 1);
    free(map->samples);
    map->samples = work.samples;
    map->width = work.width;
    map->height = work.height;
    map->spacing_x = stretch_spacing(map->spacing_x, stretch_x);
    map->spacing_z = stretch_spacing(map->spacing_z, stretch_y);
    map->position.step_x *= stretch_x;
    map->position.step_y *= stretch_y;
    return true;
}
