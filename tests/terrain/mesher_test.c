/* The mesher's parts, and the maps that are awkward for it. */
#include "terrain/fixtures.h"
#include "terrain/mesher/delaunay.h"
#include "terrain/mesher/scan.h"
#include "terrain/mesher/seam.h"

#include <math.h>

static point random_point(uint64_t *seed, uint32_t side)
{
    const int32_t x = (int32_t)(random_next(seed) % side);
    return (point){x, (int32_t)(random_next(seed) % side)};
}

static window rough_window(int32_t side)
{
    field land;
    window view = {0};
    assert_true(field_open(&land, make_map((size_t)side, (size_t)side, rough_at), NULL, NULL));
    assert_true(window_fill(&view, &land, (region){{0, 0}, {side - 1, side - 1}}, 1));
    owned(view.samples.items);
    return view;
}

TEST(the_fastest_scan_agrees_with_the_portable_one)
{
    enum { SIDE = 70 };
    const region all = {{0, 0}, {SIDE - 1, SIDE - 1}}, inside = {{1, 1}, {SIDE - 2, SIDE - 2}};
    const window view = rough_window(SIDE);
    uint64_t seed = 5;
    for (int i = 0; i < 3000; i++) {
        point at[3];
        for (size_t c = 0; c < 3; c++)
            at[c] = random_point(&seed, i % 3 ? SIDE : 9);
        if (doubled_area(at[0], at[1], at[2]) == 0)
            continue;
        const sweep shape = sweep_of(&view, at[0], at[1], at[2], i % 2 ? all : inside);
        const worst_row portable = scan_portably(&shape), fastest = scan_fastest()(&shape);
        assert_true(portable.error == fastest.error && portable.row == fastest.row);
    }
}

TEST(a_sliver_has_the_same_error_by_its_own_lines_as_by_rows)
{
    enum { SIDE = 120 };
    const region all = {{0, 0}, {SIDE - 1, SIDE - 1}}, inside = {{1, 1}, {SIDE - 2, SIDE - 2}};
    const window view = rough_window(SIDE);
    uint64_t seed = 9;
    for (int slivers = 0; slivers < 400;) {
        const point a = random_point(&seed, SIDE), b = random_point(&seed, SIDE);
        const point c = random_point(&seed, SIDE);
        if (doubled_area(a, b, c) == 0)
            continue;
        const sweep shape = sweep_of(&view, a, b, c, slivers % 2 ? all : inside);
        if (!shape.is_sliver)
            continue;
        const worst_row worst = scan_sliver(&shape);
        assert_near(worst.error, scan_portably(&shape).error, 0.02);
        if (worst.error > 0.02)
            assert_near(scan_error_at(&shape, scan_locate(&shape, worst.row)), worst.error, 0.02);
        slivers++;
    }
}

static float steps_across(size_t column, size_t row)
{
    (void)row;
    return (float)(column / 16 * 8 % 256);
}

static float steps_down(size_t column, size_t row)
{
    return steps_across(row, column);
}

TEST(a_budget_makes_steps_exact_with_vertices_on_the_sides_alone)
{
    for (int turned = 0; turned < 2; turned++) {
        float error = 1;
        const xm_mesh *mesh = mesh_of(make_map(640, 640, turned ? steps_down : steps_across),
                                      OPTIONS(.triangles = 1000, .error_reached = &error));
        assert_true(error == 0);
        assert_int_equal(mesh->triangle_count, 2 * (40 + 39)); /* the treads and the risers */
    }
}

/* Its swings fade slowly, so the worst sample is always next to an end. */
static float zigzag(size_t column, size_t row)
{
    (void)column;
    return (float)(row % 2 ? 50000 - row : row);
}

TEST(a_noisy_seam_is_split_near_its_middle)
{
    field land;
    assert_true(field_open(&land, make_map(2, 1001, zigzag), NULL, NULL));
    const tolerance allowed = tolerance_of(&land);
    point worst = {0};
    const float error = seam_find_worst(&land, &allowed, (seam){{0, 0}, {0, 1000}}, &worst);
    assert_near(error, 49998, 0.1);
    assert_in_range(worst.y, 250, 750);
}

/* The ridge runs along the diagonal that a new triangulation does not have. */
static float ridge(size_t column, size_t row)
{
    return 100 - fabsf((float)column - (float)row);
}

TEST(a_diagonal_is_flipped_where_that_saves_a_vertex)
{
    xm_heightmap *map = make_map(9, 9, ridge);
    map->elevation = true;
    float error = 1;
    const xm_mesh *mesh =
        mesh_of(map, OPTIONS(.use_error = true, .error = 6, .error_reached = &error));
    assert_true(mesh->triangle_count == 2 && error == 0);
}

static float spike(size_t column, size_t row)
{
    return column == 150 && row == 201 ? 100 : 0;
}

TEST(one_sample_is_not_missed_in_a_large_triangle)
{
    const xm_heightmap *map = make_map(400, 400, spike);
    const xm_terrain_options *limits[2] = {OPTIONS(.use_error = true, .error = 39),
                                           OPTIONS(.triangles = 4)};
    for (size_t i = 0; i < 2; i++) {
        xm_measures measures;
        assert_true(xm_measure(scene_of(map, limits[i]), &measures, NULL));
        assert_near(measures.max.y, 39.9, 1e-4);
    }
}

RUN_CASES(CASE(the_fastest_scan_agrees_with_the_portable_one),
          CASE(a_sliver_has_the_same_error_by_its_own_lines_as_by_rows),
          CASE(a_budget_makes_steps_exact_with_vertices_on_the_sides_alone),
          CASE(a_noisy_seam_is_split_near_its_middle),
          CASE(a_diagonal_is_flipped_where_that_saves_a_vertex),
          CASE(one_sample_is_not_missed_in_a_large_triangle))
