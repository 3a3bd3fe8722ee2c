/* A triangulation is right when its triangles all face one way and add up to the polygon's area. */
#include "support/support.h"

#include "base/array.h"
#include "scene/triangulate.h"
#include "scene/vector.h"

typedef struct outline {
    const xm_vec2 *points; /* whole numbers, so that the areas are exact */
    size_t count;
} outline;

#define OUTLINE(...)                                                                               \
    ((outline){(const xm_vec2[]){__VA_ARGS__}, COUNT_OF(((const xm_vec2[]){__VA_ARGS__}))})

static double twice_area(xm_vec2 a, xm_vec2 b, xm_vec2 c)
{
    return ((double)b.u - a.u) * ((double)c.v - a.v) - ((double)b.v - a.v) * ((double)c.u - a.u);
}

/* Lays the outline on a slope, starting at one of its corners. Returns how many triangles are flat.
 */
static size_t check_from(outline shape, size_t start, bool reversed, float slope)
{
    const size_t count = shape.count;
    xm_vec3 *positions = owned(array_new(count, sizeof *positions));
    uint32_t *corners = owned(array_new(count, sizeof *corners));
    uint32_t *triangles = owned(array_new(3 * count, sizeof *triangles));
    double expected = 0;
    for (size_t i = 0; i < count; i++) {
        const xm_vec2 at = shape.points[i];
        positions[i] = (xm_vec3){at.u, slope * (at.u + 2 * at.v), at.v};
        corners[i] = (uint32_t)((start + (reversed ? count - i : i)) % count);
        expected += twice_area(shape.points[0], at, shape.points[(i + 1) % count]);
    }
    assert_true(triangulate(positions, corners, count, triangles));
    size_t flat = 0;
    double covered = 0;
    for (const uint32_t *t = triangles; t < triangles + 3 * (count - 2); t += 3) {
        const double area = twice_area(shape.points[corners[t[0]]], shape.points[corners[t[1]]],
                                       shape.points[corners[t[2]]]);
        assert_true((reversed ? -area : area) * expected >= 0);
        covered += fabs(area);
        flat += area == 0;
    }
    assert_near(covered, fabs(expected), 0);
    return flat;
}

static size_t check_every_way(outline shape)
{
    size_t flat = 0;
    for (size_t way = 0; way < 4 * shape.count; way++)
        flat += check_from(shape, way / 4, way & 1, way & 2 ? 1.0F : 0.0F);
    return flat;
}

TEST(a_convex_polygon_is_a_fan)
{
    const xm_vec3 positions[] = {{0, 0, 0}, {2, 0, 0}, {3, 1, 0}, {1, 3, 0}, {-1, 1, 0}};
    const uint32_t corners[] = {0, 1, 2, 3, 4}, fan[] = {0, 1, 2, 0, 2, 3, 0, 3, 4};
    for (size_t count = 3; count <= 5; count++) {
        uint32_t triangles[9];
        assert_true(triangulate(positions, corners, count, triangles));
        assert_memory_equal(triangles, fan, 3 * (count - 2) * sizeof *fan);
    }
}

TEST(concave_and_straight_corners_give_no_flat_triangle)
{
    assert_int_equal(check_every_way(OUTLINE({0, 0}, {2, 1}, {4, 0}, {2, 4})), 0);
    assert_int_equal(check_every_way(OUTLINE({0, 0}, {2, 0}, {4, 0}, {2, 4})), 0);
    assert_int_equal(
        check_every_way(OUTLINE({0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1})),
        0);
    assert_int_equal(
        check_every_way(OUTLINE({0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3})),
        0);
}

TEST(a_hole_joined_by_a_doubled_edge_stays_open)
{
    check_every_way(
        OUTLINE({0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}));
    check_every_way(OUTLINE({0, 0}, {9, 0}, {9, 6}, {7, 4}, {7, 2}, {5, 3}, {7, 4}, {9, 6}, {0, 6},
                            {0, 0}, {1, 2}, {2, 4}, {3, 2}, {1, 2}));
}

TEST(repeated_points_and_spikes_cover_nothing_more)
{
    check_every_way(
        OUTLINE({0, 0}, {0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}));
    check_every_way(OUTLINE({0, 0}, {2, 0}, {2, 1}, {5, 1}, {2, 1}, {2, 2}, {0, 2}));
    check_every_way(OUTLINE({0, 0}, {4, 0}, {4, 2}, {1, 2}, {4, 2}, {4, 4}, {0, 4}));
    check_every_way(OUTLINE({0, 0}, {1, 0}, {2, 0}, {3, 0}, {1, 0}));
}

/* Columns of random heights and depths: full of corners that line up. */
static outline skyline(size_t columns, uint32_t range, uint64_t seed)
{
    xm_vec2 *points = owned(array_new(4 * columns, sizeof *points));
    for (size_t i = 0; i < columns; i++) {
        const float low = -(float)(random_next(&seed) % range), x = (float)i;
        const float high = (float)(1 + random_next(&seed) % range);
        points[2 * i] = (xm_vec2){x, low};
        points[2 * i + 1] = (xm_vec2){x + 1, low};
        points[4 * columns - 2 * i - 1] = (xm_vec2){x, high};
        points[4 * columns - 2 * i - 2] = (xm_vec2){x + 1, high};
    }
    return (outline){points, 4 * columns};
}

TEST(random_outlines)
{
    for (uint64_t seed = 0; seed < 150; seed++)
        check_every_way(skyline(2 + seed % 7, 4, seed));
}

TEST(a_hundred_thousand_corners)
{
    enum { COUNT = 100000 };
    check_from(skyline(COUNT / 4, 50, 1), 0, false, 0);
    xm_vec2 *spiral = owned(array_new(COUNT, sizeof *spiral));
    for (size_t i = 0; i < COUNT / 2; i++) {
        const double angle = (double)i / 100, radius = 20000 + 10 * (double)i;
        spiral[i] =
            (xm_vec2){rintf((float)(radius * cos(angle))), rintf((float)(radius * sin(angle)))};
        spiral[COUNT - 1 - i] = (xm_vec2){rintf((float)((radius + 3000) * cos(angle))),
                                          rintf((float)((radius + 3000) * sin(angle)))};
    }
    check_from((outline){spiral, COUNT}, 0, false, 0);
}

TEST(a_scribble_still_uses_every_corner)
{
    enum { COUNT = 20000 };
    xm_vec3 *positions = owned(array_new(COUNT, sizeof *positions));
    uint32_t *corners = owned(array_new(COUNT, sizeof *corners));
    uint32_t *triangles = owned(array_new(3 * COUNT, sizeof *triangles));
    uint64_t seed = 7;
    for (uint32_t i = 0; i < COUNT; i++) {
        positions[i] = (xm_vec3){random_between(&seed, 0, 1), random_between(&seed, 0, 1), 0};
        corners[i] = i;
    }
    assert_true(triangulate(positions, corners, COUNT, triangles));
    for (size_t i = 0; i < 3 * (COUNT - 2); i++)
        corners[triangles[i]] = XM_NONE;
    for (size_t i = 0; i < COUNT; i++)
        assert_int_equal(corners[i], XM_NONE);
}

RUN_CASES(CASE(a_convex_polygon_is_a_fan), CASE(concave_and_straight_corners_give_no_flat_triangle),
          CASE(a_hole_joined_by_a_doubled_edge_stays_open),
          CASE(repeated_points_and_spikes_cover_nothing_more), CASE(random_outlines),
          CASE(a_hundred_thousand_corners), CASE(a_scribble_still_uses_every_corner))
