/* The scan of a triangle, portable and in AVX2. It only notes the worst row, since most triangles
 * are replaced before anyone asks for the column. */
#include "terrain/scan.h"

#include "base/avx2.h"
#include "terrain/delaunay.h"

#include <math.h>
#include <string.h>

/* A map's rows are often just over a power of two long, so that those of a triangle would all
 * compete for the same few places in the cache. An odd number of cache lines spreads them, and
 * leaves room to read a whole vector at the end of a row. */
bool window_fill(window *view, const field *land, region area)
{
    enum { LINE = 16, VECTOR = 8 };
    const size_t width = (size_t)(area.high.x - area.low.x) + 1;
    const size_t height = (size_t)(area.high.y - area.low.y) + 1;
    view->stride = ((width + VECTOR + LINE - 1) / LINE | 1) * LINE;
    view->origin = area.low;
    const float lowest = land->map->min;
    if (!LIST_RESERVE(view->samples, view->stride * height))
        return false;
    for (size_t row = 0; row < height; row++) {
        float *line = view->samples.items + row * view->stride;
        const float *from = land->samples + field_index(land, area.low) + row * land->map->width;
        for (size_t i = 0; i < width; i++)
            line[i] = from[i] - lowest;
        memset(line + width, 0, (view->stride - width) * sizeof *line);
    }
    return true;
}

static inline const float *window_at(const window *view, point at)
{
    return view->samples.items + (size_t)(at.y - view->origin.y) * view->stride +
           (at.x - view->origin.x);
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
    return (sweep){.view = view,
                   .within = within,
                   .top = a,
                   .middle = b,
                   .long_slope = slope(a, c),
                   .upper_slope = slope(a, b),
                   .lower_slope = slope(b, c),
                   .height = height,
                   .rise_x = (to_b * (c.y - a.y) - to_c * (b.y - a.y)) / area,
                   .rise_y = (to_c * (b.x - a.x) - to_b * (c.x - a.x)) / area};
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

static inline int32_t row_count(const sweep *triangle)
{
    return triangle->within.high.y - triangle->within.low.y + 1;
}

/* The first of equal errors wins, and the rows are taken from the middle on. Were a plateau eaten
 * away from its corner, every step would rescan nearly all of it. */
static inline int32_t row_in_turn(const sweep *triangle, int32_t turn)
{
    const int32_t row = triangle->within.low.y + (row_count(triangle) >> 1) + turn;
    return row > triangle->within.high.y ? row - row_count(triangle) : row;
}

worst_row scan_portably(const sweep *triangle)
{
    const float rise = (float)triangle->rise_x;
    worst_row worst = {0, row_in_turn(triangle, 0)};
    for (int32_t turn = 0; turn < row_count(triangle); turn++) {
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
    const int32_t rows = row_count(triangle);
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
