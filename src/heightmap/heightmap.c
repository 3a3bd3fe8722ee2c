/* Measuring, checking and freeing a heightmap. */
#include "heightmap/heightmap.h"

#include "base/array.h"
#include "base/parallel.h"

#include <math.h>

enum { LANES = 8 };

/* Several running values, so that the compiler can keep them in vectors. */
typedef struct extent {
    float min[LANES], max[LANES];
    uint32_t voids[LANES];
} extent;

typedef struct survey {
    const xm_heightmap *map;
    size_t parts;
    extent found[PARALLEL_MAX_WORKERS];
} survey;

static inline void take_in(extent *seen, size_t lane, float sample)
{
    seen->min[lane] = MIN_OF(sample, seen->min[lane]);
    seen->max[lane] = MAX_OF(sample, seen->max[lane]);
    seen->voids[lane] += isnan(sample) != 0;
}

static bool measure_part(void *context, size_t part, unsigned worker)
{
    (void)worker;
    survey *work = context;
    const size_t count = work->map->width * work->map->height;
    const float *at = work->map->samples + count * part / work->parts;
    const float *end = work->map->samples + count * (part + 1) / work->parts;
    extent seen = {0};
    for (size_t lane = 0; lane < LANES; lane++) {
        seen.min[lane] = INFINITY;
        seen.max[lane] = -INFINITY;
    }
    for (; end - at >= LANES; at += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            take_in(&seen, lane, at[lane]);
    for (; at < end; at++)
        take_in(&seen, 0, *at);
    work->found[part] = seen;
    return true;
}

void heightmap_measure(xm_heightmap *map, unsigned threads)
{
    survey work = {.map = map, .parts = parallel_workers(threads, map->width * map->height >> 18)};
    parallel_for(threads, work.parts, measure_part, &work);
    map->min = INFINITY;
    map->max = -INFINITY;
    map->voids = 0;
    for (size_t part = 0; part < work.parts; part++) {
        for (size_t lane = 0; lane < LANES; lane++) {
            /* Adding zero drops the sign of -0, which would depend on how the work was shared. */
            map->min = MIN_OF(work.found[part].min[lane] + 0.0F, map->min);
            map->max = MAX_OF(work.found[part].max[lane] + 0.0F, map->max);
            map->voids += work.found[part].voids[lane];
        }
    }
}

bool heightmap_check_size(size_t width, size_t height, const char *name, xm_report *report)
{
    /* So that the half-edges of the finest mesh, six a sample, have 32-bit numbers. */
    enum { MOST_SAMPLES = 700000000 };
    if (width < 2 || height < 2)
        return report_error(report, IN_FILE(name),
                            "the map is %zu x %zu, and a terrain needs at least 2 x 2 samples",
                            width, height);
    if (width > XM_MAX_HEIGHTMAP_SIDE || height > XM_MAX_HEIGHTMAP_SIDE ||
        (uint64_t)width * height > MOST_SAMPLES)
        return report_error(report, IN_FILE(name),
                            "the map is %zu x %zu, beyond the limit of %d samples a side and %d "
                            "in all; cut it into parts",
                            width, height, XM_MAX_HEIGHTMAP_SIDE, MOST_SAMPLES);
    return true;
}

bool heightmap_check_grid(size_t width, size_t height, const char *name, xm_report *report)
{
    /* In binary, the smallest plain encoding. Loaders hold an object's size in 32 bits. */
    enum { VERTEX_BYTES = 32, TRIANGLE_BYTES = 36 };
    const size_t triangles = 2 * (width - 1) * (height - 1);
    if ((uint64_t)width * height * VERTEX_BYTES + (uint64_t)triangles * TRIANGLE_BYTES <=
        UINT32_MAX)
        return true;
    return report_error(report, IN_FILE(name),
                        "the full grid of %zu x %zu samples is %zu triangles, too large for a .X "
                        "mesh, which holds 4 GB; use --error or --triangles for an adaptive mesh, "
                        "or --tile for several",
                        width, height, triangles);
}

void xm_free_heightmap(xm_heightmap *map)
{
    if (!map)
        return;
    free(map->path);
    free(map->samples);
    free(map);
}
