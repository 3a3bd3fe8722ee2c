/* Budgets of triangles on maps that are large or awkward: the estimate, the draft and the end. */
#include "terrain/fixtures.h"
#include "terrain/mesher/budget.h"
#include "terrain/mesher/draft.h"
#include "terrain/mesher/estimate.h"

#include <math.h>

static double cross(xm_vec3 a, xm_vec3 b, double x, double z)
{
    return ((double)b.z - a.z) * (x - a.x) - ((double)b.x - a.x) * (z - a.z);
}

static double error_under(const xm_heightmap *map, xm_vec3 a, xm_vec3 b, xm_vec3 c)
{
    const double area = cross(a, b, c.x, c.z);
    const int left = (int)fminf(a.x, fminf(b.x, c.x)), right = (int)fmaxf(a.x, fmaxf(b.x, c.x));
    const int south = (int)fminf(a.z, fminf(b.z, c.z)), north = (int)fmaxf(a.z, fmaxf(b.z, c.z));
    double worst = 0;
    for (int z = south; z <= north; z++) {
        const float *row = map->samples + (map->height - 1 - (size_t)z) * map->width;
        for (int x = left; x <= right; x++) {
            const double of_a = cross(b, c, x, z), of_b = cross(c, a, x, z),
                         of_c = cross(a, b, x, z);
            if (of_a >= 0 && of_b >= 0 && of_c >= 0)
                worst = fmax(worst, fabs((of_a * a.y + of_b * b.y + of_c * c.y) / area - row[x]));
        }
    }
    return worst;
}

/* Asserts that the mesh is a disc that faces up and covers the map, and gives its true error. */
static double error_of(const xm_mesh *mesh, const xm_heightmap *map)
{
    const float east = (float)map->width - 1, north = (float)map->height - 1;
    double area = 0, worst = 0;
    for (const uint32_t *at = mesh->indices; at < mesh->indices + 3 * mesh->triangle_count;
         at += 3) {
        const xm_vec3 a = mesh->positions[at[0]], b = mesh->positions[at[1]];
        const xm_vec3 c = mesh->positions[at[2]];
        assert_true(cross(a, b, c.x, c.z) > 0);
        area += cross(a, b, c.x, c.z) / 2;
        worst = fmax(worst, error_under(map, a, b, c));
    }
    assert_true(area == (double)east * north);
    /* By Euler's formula, a crack or a doubled vertex would break this. */
    size_t on_rim = 0;
    for (const xm_vec3 *at = mesh->positions; at < mesh->positions + mesh->vertex_count; at++)
        on_rim += at->x == 0 || at->z == 0 || at->x == east || at->z == north;
    assert_int_equal(mesh->triangle_count, 2 * mesh->vertex_count - on_rim - 2);
    return worst;
}

static xm_heightmap *in_metres(size_t width, size_t height, float (*sample)(size_t, size_t))
{
    xm_heightmap *map = make_map(width, height, sample);
    map->elevation = true;
    return map;
}

TEST(a_large_budget_is_met_with_the_same_mesh_on_any_threads)
{
    enum { BUDGET = 50000 };
    const xm_heightmap *map = in_metres(500, 400, rough_at);
    float error = 0;
    const xm_mesh *mesh =
        mesh_of(map, OPTIONS(.triangles = BUDGET, .threads = 1, .error_reached = &error));
    assert_in_range(mesh->triangle_count, BUDGET - 100, BUDGET);
    const double found = error_of(mesh, map);
    assert_true(found <= error && found > error - 0.1);

    const xm_mesh *again = mesh_of(map, OPTIONS(.triangles = BUDGET, .threads = 5));
    assert_int_equal(again->triangle_count, mesh->triangle_count);
    assert_memory_equal(again->indices, mesh->indices, 3 * mesh->triangle_count * sizeof(uint32_t));
    assert_memory_equal(again->positions, mesh->positions, mesh->vertex_count * sizeof(xm_vec3));

    field land;
    float guess = 0;
    assert_true(field_open(&land, map, NULL, NULL));
    const tolerance allowed = tolerance_of(&land);
    assert_true(estimate_error(&land, &allowed, BUDGET, &guess));
    assert_near(guess / error, 1.1, 0.2);
}

static float holed_at(size_t column, size_t row)
{
    return (column / 7 + row / 5) % 23 == 0 ? NAN : rough_at(column, row);
}

TEST(skirts_holes_and_water_count_against_a_large_budget)
{
    enum { BUDGET = 60000 };
    const xm_scene *scene =
        scene_of(in_metres(500, 400, holed_at),
                 OPTIONS(.triangles = BUDGET, .tile = 100, .skirt = 9, .voids = XM_VOIDS_HOLE,
                         .use_water = true, .water = 25000));
    xm_measures measures;
    assert_true(xm_measure(scene, &measures, NULL));
    assert_in_range(measures.triangles, BUDGET - BUDGET / 50 - 110, BUDGET);
}

TEST(a_few_more_triangles_do_not_raise_the_error_by_much)
{
    const xm_heightmap *map = in_metres(90, 70, rough_at);
    float lowest = INFINITY;
    for (size_t budget = 1000; budget < 1200; budget += 4) {
        float error = 0;
        const xm_mesh *mesh = mesh_of(map, OPTIONS(.triangles = budget, .error_reached = &error));
        assert_near(error_of(mesh, map), error, 0.1);
        assert_true(error < 1.1F * lowest);
        lowest = fminf(lowest, error);
    }
}

static float noise_at(size_t column, size_t row)
{
    uint64_t seed = column + 2 * row;
    random_next(&seed);
    return (float)(random_next(&seed) % 256);
}

TEST(a_tall_strip_of_noise_keeps_its_budget_and_states_its_error)
{
    const xm_heightmap *map = in_metres(2, 20000, noise_at);
    float error = 0;
    const xm_mesh *mesh = mesh_of(map, OPTIONS(.triangles = 10000, .error_reached = &error));
    assert_in_range(mesh->triangle_count, 9900, 10000);
    assert_near(error_of(mesh, map), error, 0.01);
}

typedef struct attempt {
    const xm_heightmap *map;
    float limit;
    size_t budget, spent;
    float error;
} attempt;

static bool try_drafting(void *context, xm_report *report)
{
    attempt *trial = context;
    field land;
    assert_true(field_open(&land, trial->map, OPTIONS(.tile = 24, .threads = 1), NULL));
    const tolerance allowed = tolerance_of(&land);
    mesher work = {.land = &land, .allowed = &allowed};
    const bool ok = draft_start(&work, trial->limit, trial->budget, NULL);
    if (ok) {
        trial->spent = budget_spent(&work);
        trial->error = mesher_error(&work);
    }
    mesher_free(&work);
    return ok || report_no_memory(report);
}

TEST(a_draft_that_passes_the_budget_is_made_again_or_given_up)
{
    attempt fits = {in_metres(49, 49, rough_at), .limit = 400, .budget = 5000};
    assert_true(try_drafting(&fits, NULL));
    assert_true(fits.error <= 400 && fits.error > 380);

    attempt tight = {fits.map, .limit = 400, .budget = fits.spent * 3 / 4};
    assert_true(try_drafting(&tight, NULL));
    assert_true(tight.error > 400);
    assert_in_range(tight.spent, tight.budget / 2, tight.budget);

    attempt hopeless = {fits.map, .limit = 1, .budget = 100};
    assert_true(try_drafting(&hopeless, NULL));
    assert_int_equal(hopeless.spent, 2 * 4); /* the tiles' corners alone */
}

/* It is exact in a few triangles, so that each try is quick. */
static float roof_at(size_t column, size_t row)
{
    (void)row;
    return fabsf((float)(column % 20) - 10);
}

static bool try_estimating(void *context, xm_report *report)
{
    const tolerance allowed = tolerance_of(context);
    float error = 1;
    if (!estimate_error(context, &allowed, 48000, &error))
        return report_no_memory(report);
    assert_true(error == 0);
    return true;
}

TEST(any_allocation_may_fail)
{
    fail_each_allocation(try_drafting,
                         &(attempt){in_metres(30, 20, rough_at), .limit = 400, .budget = 5000});
    field land;
    assert_true(field_open(&land, in_metres(200, 200, roof_at), NULL, NULL));
    fail_each_allocation(try_estimating, &land);
}

RUN_CASES(CASE(a_large_budget_is_met_with_the_same_mesh_on_any_threads),
          CASE(skirts_holes_and_water_count_against_a_large_budget),
          CASE(a_few_more_triangles_do_not_raise_the_error_by_much),
          CASE(a_tall_strip_of_noise_keeps_its_budget_and_states_its_error),
          CASE(a_draft_that_passes_the_budget_is_made_again_or_given_up),
          CASE(any_allocation_may_fail))
