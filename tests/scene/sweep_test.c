/* The sweep, on outlines whose triangles can be checked edge by edge. */
#include "base/array.h"
#include "base/report.h"
#include "scene/sweep.h"
#include "scene/vector.h"
#include "support/support.h"

enum { MOST = 400 };

/* Each edge of the outline is used once, and each diagonal once in each direction. */
static void assert_covers(const point *outline, size_t count, const uint32_t *triangles,
                          bool strictly)
{
    int *uses = array_zeroed(count * count, sizeof *uses);
    assert_non_null(uses);
    for (const uint32_t *at = triangles; at < triangles + 3 * (count - 2); at += 3) {
        const double turn = point_turn(outline[at[0]], outline[at[1]], outline[at[2]]);
        assert_true(strictly ? turn > 0 : turn >= 0);
        for (size_t i = 0; i < 3; i++) {
            uses[at[i] * count + at[(i + 1) % 3]]++;
            uses[at[(i + 1) % 3] * count + at[i]]--;
        }
    }
    size_t wrong = 0;
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < count; b++)
            wrong += uses[a * count + b] != (b == (a + 1) % count) - (a == (b + 1) % count);
    free(uses);
    assert_int_equal(wrong, 0);
}

static void assert_swept(const point *outline, size_t count)
{
    uint32_t triangles[3 * MOST];
    assert_int_equal(sweep_triangulate(outline, count, triangles), SWEEP_DONE);
    assert_covers(outline, count, triangles, true);
}

TEST(a_ragged_star_is_covered)
{
    point outline[MOST];
    uint64_t seed = 1;
    for (size_t count = 5; count <= MOST; count += 7) {
        for (size_t i = 0; i < count; i++) {
            const double radius = random_between(&seed, 1, 100),
                         angle = 2 * PI * (double)i / (double)count;
            outline[i] = (point){radius * cos(angle), radius * sin(angle)};
        }
        assert_swept(outline, count);
    }
}

TEST(a_comb_is_covered_at_any_slant_with_no_flat_triangle)
{
    static const point turns[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {4, 3}, {-4, 3}, {1, -1}};
    static const point tooth[] = {{1, 1}, {1, 1000}, {0, 1000}, {0, 1}};
    for (const point *turn = turns; turn < turns + COUNT_OF(turns); turn++) {
        point outline[202] = {{0, 0}, {100, 0}};
        for (size_t i = 0; i < 200; i++)
            outline[2 + i] = (point){98 - (double)(i - i % 4) / 2 + tooth[i % 4].x, tooth[i % 4].y};
        for (point *p = outline; p < outline + 202; p++)
            *p = (point){p->x * turn->x - p->y * turn->y, p->x * turn->y + p->y * turn->x};
        assert_swept(outline, 202);
    }
}

TEST(a_scribble_is_covered_exactly_or_declined)
{
    uint64_t seed = 2;
    size_t done = 0;
    for (size_t round = 0; round < 100000; round++) {
        point outline[12];
        uint32_t triangles[30];
        const size_t count = 3 + round % 10;
        for (size_t i = 0; i < count; i++)
            outline[i] = (point){random_next(&seed) % 5, random_next(&seed) % 5};
        if (sweep_triangulate(outline, count, triangles) == SWEEP_DONE) {
            assert_covers(outline, count, triangles, false);
            done++;
        }
    }
    assert_in_range(done, 5000, 50000);
}

static bool sweep_a_dart(void *context, xm_report *report)
{
    (void)context;
    uint32_t triangles[6];
    const point dart[] = {{0, 0}, {2, 1}, {4, 0}, {2, 3}};
    return sweep_triangulate(dart, 4, triangles) == SWEEP_DONE || report_no_memory(report);
}

TEST(any_allocation_may_fail)
{
    fail_each_allocation(sweep_a_dart, NULL);
}

RUN_CASES(CASE(a_ragged_star_is_covered),
          CASE(a_comb_is_covered_at_any_slant_with_no_flat_triangle),
          CASE(a_scribble_is_covered_exactly_or_declined), CASE(any_allocation_may_fail))
