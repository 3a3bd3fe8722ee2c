/* The scan of a triangle, portable and in AVX2. It only notes the worst row, since most triangles
 * are replaced before anyone asks for the column. */
#include "terrain/mesher/scan.h"

#include "base/avx2.h"
#include "base/parallel.h"
#include "terrain/mesher/delaunay.h"

#include <math.h>
#include <string.h>

enum { LINE = 16, ROWS_A_JOB = 64 }; /* a line of cache, in floats */

typedef struct filling {
    const window *view;
    const field *land;
    size_t width, height;
} filling;

static bool fill_rows(void *context, size_t job, unsigned worker)
{
    (void)worker;
    const filling *work = context;
    const window *view = work->view;
    const field *land = work->land;
    const float lowest = land->map->min;
    for (size_t row = job * ROWS_A_JOB; row < MIN_OF((job + 1) * ROWS_A_JOB, work->height); row++) {
        float *line = view->samples.items + row * view->stride;
        const float *from =
            land->samples + field_index(land, view->origin) + row * land->map->width;
        for (size_t i = 0; i < work->width; i++)
            line[i] = from[i] - lowest;
        memset(line + work->width, 0, (view->stride - work->width) * sizeof *line);
    }
    return true;
}

/* A map's rows are often just over a power of two long, so that those of a triangle would all
 * compete for the same few places in the cache. An odd number of cache lines spreads them, and
 * leaves room to read a whole vector at the end of a row. */
bool window_fill(window *view, const field *land, region area, unsigned threads)
{
    enum { VECTOR = 8 };
    filling work = {view, land, (size_t)(area.high.x - area.low.x) + 1,
                    (size_t)(area.high.y - area.low.y) + 1};
    view->stride = ((work.width + VECTOR + LINE - 1) / LINE | 1) * LINE;
    view->origin = area.low;
    return LIST_RESERVE(view->samples, view->stride * work.height) &&
           parallel_for(threads, (work.height + ROWS_A_JOB - 1) / ROWS_A_JOB, fill_rows, &work);
}

static inline const float *window_at(const window *view, point at)
{
    return view->samples.items + (size_t)(at.y - view->origin.y) * view->stride +
           (at.x - view->origin.x);
}

void window_prefetch(const window *view, region area)
{
    enum { MOST_SAMPLES = 128 * 128 };
    const int32_t width = area.high.x - area.low.x + 1;
    if ((int64_t)(width + LINE) * (area.high.y - area.low.y) > MOST_SAMPLES)
        return;
    for (point at = area.low; at.y <= area.high.y; at.y++) {
        const float *row = window_at(view, at);
        for (int32_t i = -(at.x - view->origin.x) % LINE; i < width; i += LINE)
            __builtin_prefetch(row + i, 0, 2);
    }
}

/* An edge that misses a sample does so by at least 2^-18 of a column, and the slopes are off by at
 * most 2^-22 over its length. A nudge between the two therefore makes the rounding exact. */
enum { FRACTION_BITS = 40 };
static const int64_t ONE = (int64_t)1 << FRACTION_BITS, NUDGE = (int64_t)1 << (FRACTION_BITS - 20);

static int64_t slope(point from, point to)
{
    return (int64_t)((double)(to.x - from.x) * (double)ONE / MAX_OF(to.y - from.y, 1));
}

static inline void order(point *upper, point *lower)
{
    const point a = *upper, b = *lower;
    *upper = a.y > b.y ? b : a;
    *lower = a.y > b.y ? a : b;
}

sweep sweep_of(const window *view, point a, point b, point c, region within)
{
    order(&a, &b);
    order(&b, &c);
    order(&a, &b);
    within.low.y = MAX_OF(within.low.y, a.y);
    within.high.y = MIN_OF(within.high.y, c.y);
    const double height = *window_at(view, a), area = (double)doubled_area(a, b, c);
    const double to_b = *window_at(view, b) - height, to_c = *window_at(view, c) - height;
    const int32_t rows = within.high.y - within.low.y + 1;
    return (sweep){.view = view,
                   .within = within,
                   .top = a,
                   .middle = b,
                   .bottom = c,
                   .rows = rows,
                   .row_step = 1,
                   .is_sliver = rows > 16 + 2 * fabs(area),
                   .long_slope = slope(a, c),
                   .upper_slope = slope(a, b),
                   .lower_slope = slope(b, c),
                   .height = height,
                   .rise_x = (to_b * (c.y - a.y) - to_c * (b.y - a.y)) / area,
                   .rise_y = (to_c * (b.x - a.x) - to_b * (c.x - a.x)) / area};
}

bool sweep_thin_out(sweep *triangle)
{
    enum { ENOUGH_ROWS = 10 };
    if (triangle->is_sliver || triangle->rows < 2 * ENOUGH_ROWS)
        return false;
    triangle->row_step = triangle->rows / ENOUGH_ROWS;
    triangle->within.low.y += triangle->row_step / 2;
    triangle->rows /= triangle->row_step;
    return true;
}

double scan_error_at(const sweep *triangle, point at)
{
    const double height = triangle->height + triangle->rise_x * (at.x - triangle->top.x) +
                          triangle->rise_y * (at.y - triangle->top.y);
    return fabs(*window_at(triangle->view, at) - height);
}

/* The samples of one row. */
typedef struct span {
    const float *samples;
    int32_t column, count; /* the count is not positive if the triangle passes between them */
    float height;          /* of the plane, at the first */
} span;

static inline span span_of(const sweep *triangle, int32_t row)
{
    const point top = triangle->top, middle = triangle->middle;
    const int64_t short_slope = row < middle.y ? triangle->upper_slope : triangle->lower_slope;
    const int64_t a = top.x * ONE + (row - top.y) * triangle->long_slope;
    const int64_t b = middle.x * ONE + (row - middle.y) * short_slope;
    const int32_t left = (int32_t)((MIN_OF(a, b) + ONE - NUDGE) >> FRACTION_BITS);
    const int32_t right = (int32_t)((MAX_OF(a, b) + NUDGE) >> FRACTION_BITS);
    const int32_t first = MAX_OF(left, triangle->within.low.x);
    return (span){window_at(triangle->view, (point){first, row}), first,
                  MIN_OF(right, triangle->within.high.x) - first + 1,
                  (float)(triangle->height + triangle->rise_x * (first - top.x) +
                          triangle->rise_y * (row - top.y))};
}

static inline float error_at(span line, float rise, int32_t i)
{
    return fabsf(line.samples[i] - (line.height + rise * (float)i));
}

/* The first of equal errors wins, and the rows are taken from the middle on. Were a plateau eaten
 * away from its corner, every step would rescan nearly all of it. */
static inline int32_t row_in_turn(const sweep *triangle, int32_t turn)
{
    const int32_t nth = (triangle->rows >> 1) + turn;
    return triangle->within.low.y +
           (nth >= triangle->rows ? nth - triangle->rows : nth) * triangle->row_step;
}

worst_row scan_portably(const sweep *triangle)
{
    const float rise = (float)triangle->rise_x;
    worst_row worst = {0, row_in_turn(triangle, 0)};
    for (int32_t turn = 0; turn < triangle->rows; turn++) {
        const int32_t row = row_in_turn(triangle, turn);
        const span line = span_of(triangle, row);
        float error = 0;
        for (int32_t i = 0; i < line.count; i++)
            error = MAX_OF(error_at(line, rise, i), error);
        if (error > worst.error)
            worst = (worst_row){error, row};
    }
    return worst;
}

point scan_locate(const sweep *triangle, int32_t row)
{
    const span line = span_of(triangle, row);
    int32_t found = 0;
    float largest = -1;
    for (int32_t turn = 0, i = line.count / 2; turn < line.count; turn++) {
        const float error = error_at(line, (float)triangle->rise_x, i);
        found = error > largest ? i : found;
        largest = MAX_OF(error, largest);
        i = i + 1 < line.count ? i + 1 : 0;
    }
    return (point){line.column + found, row};
}

#ifdef HAVE_AVX2

AVX2_STEP __m256 largest_lane(__m256 values)
{
    values = _mm256_max_ps(values, _mm256_permute2f128_ps(values, values, 1));
    values = _mm256_max_ps(values, _mm256_permute_ps(values, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm256_max_ps(values, _mm256_permute_ps(values, _MM_SHUFFLE(2, 3, 0, 1)));
}

AVX2_STEP __m256 errors_in(span line, __m256 rise)
{
    const __m256 height = _mm256_set1_ps(line.height), count = _mm256_set1_ps((float)line.count);
    const __m256 sign = _mm256_set1_ps(-0.0F);
    __m256 steps = _mm256_setr_ps(0, 1, 2, 3, 4, 5, 6, 7), errors = _mm256_setzero_ps();
    int32_t i = 0;
    do {
        const __m256 inside = _mm256_cmp_ps(steps, count, _CMP_LT_OQ);
        const __m256 samples = _mm256_loadu_ps(line.samples + i);
        const __m256 plane = _mm256_add_ps(height, _mm256_mul_ps(rise, steps));
        errors = _mm256_max_ps(
            _mm256_and_ps(_mm256_sub_ps(samples, plane), _mm256_andnot_ps(sign, inside)), errors);
        steps = _mm256_add_ps(steps, _mm256_set1_ps(8));
        i += 8;
    } while (i < line.count);
    return errors;
}

AVX2 static worst_row scan_with_avx2(const sweep *triangle)
{
    const __m256 rise = _mm256_set1_ps((float)triangle->rise_x);
    const int32_t rows = triangle->rows;
    /* Turns are counted down, so that the earliest is the largest. */
    __m256 worst = _mm256_setzero_ps(), turns_left = _mm256_set1_ps((float)rows);
    __m256 when = turns_left;
    for (int32_t turn = 0; turn < rows; turn++) {
        const __m256 errors = errors_in(span_of(triangle, row_in_turn(triangle, turn)), rise);
        when = _mm256_blendv_ps(when, turns_left, _mm256_cmp_ps(errors, worst, _CMP_GT_OQ));
        worst = _mm256_max_ps(errors, worst);
        turns_left = _mm256_sub_ps(turns_left, _mm256_set1_ps(1));
    }
    const __m256 error = largest_lane(worst);
    when = largest_lane(_mm256_and_ps(when, _mm256_cmp_ps(worst, error, _CMP_EQ_OQ)));
    return (worst_row){_mm256_cvtss_f32(error),
                       row_in_turn(triangle, rows - (int32_t)_mm256_cvtss_f32(when))};
}

#endif

scanner *scan_fastest(void)
{
#ifdef HAVE_AVX2
    if (avx2_works())
        return scan_with_avx2;
#endif
    return scan_portably;
}
