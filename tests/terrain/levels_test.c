/* Levels of detail from the command line, and the maps on which a few vertices must do. */
#include "cli/user.h"
#include "terrain/fixtures.h"

#include "base/array.h"
#include "base/text.h"

#include <math.h>

/* A plateau at 4 with one peak at 10, which the coarsest level leaves out. */
static void put_peak(void)
{
    put_text("peak.asc", "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 10\n"
                         "4 4 4\n4 10 4\n4 4 4\n");
}

static xm_measures measures_of(const char *name)
{
    xm_measures measures;
    assert_true(xm_measure(owned_scene(xm_load(scratch(name), NULL, NULL)), &measures, NULL));
    return measures;
}

TEST(every_level_gets_the_size_and_place_of_the_first)
{
    static const char *const options[] = {"--center", "--ground --translate 1,2,3", "--fit 60",
                                          "--scale 2 --rotate 0,90,0 --fit 3 --center"};
    put_peak();
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        expect(0, owned(text_format("terrain peak.asc --lod 2 %s", options[i])), "");
        const xm_measures fine = measures_of("peak.x"), coarse = measures_of("peak_lod2.x");
        assert_int_equal(coarse.triangles, 2);
        assert_near(coarse.min.x, fine.min.x, 1e-4);
        assert_near(coarse.max.z, fine.max.z, 1e-4);
        assert_near(coarse.min.y, fine.min.y, 1e-4);
        assert_near(coarse.max.y, fine.min.y, 1e-4);
    }
}

TEST(the_stated_error_follows_fit)
{
    put_peak();
    expect(0, "terrain peak.asc --lod 2 --fit 60", "at level 2, no sample is more than 60");
}

TEST(water_over_everything_is_pointed_out)
{
    put_peak();
    expect(0, "terrain peak.asc --water 11", "covers all of the ground, which reaches 10");
    assert_lacks(expect(0, "terrain peak.asc --water 9", "").err, "covers all");
}

static float cliff_at(size_t column, size_t row)
{
    return column < row ? 0 : 255;
}

TEST(a_straight_cliff_takes_a_handful_of_triangles)
{
    const xm_heightmap *map = make_map(300, 300, cliff_at);
    assert_in_range(mesh_of(map, OPTIONS(.use_error = true, .error = 0.5F))->triangle_count, 4, 20);
    assert_in_range(mesh_of(map, OPTIONS(.triangles = 1000))->triangle_count, 4, 20);
}

/* A new vertex raises the error beside it, at times for a dozen steps. */
TEST(a_budget_does_not_end_while_the_error_is_raised)
{
    xm_heightmap *map = make_map(90, 70, rough_at);
    map->elevation = true;
    float lowest = INFINITY;
    for (size_t budget = 1400; budget < 1600; budget += 4) {
        float error = 0;
        mesh_of(map, OPTIONS(.triangles = budget, .error_reached = &error));
        assert_true(error < 1.1F * lowest);
        lowest = fminf(lowest, error);
    }
}

RUN_CASES(CASE(a_budget_does_not_end_while_the_error_is_raised),
          CASE(every_level_gets_the_size_and_place_of_the_first),
          CASE(the_stated_error_follows_fit), CASE(water_over_everything_is_pointed_out),
          CASE(a_straight_cliff_takes_a_handful_of_triangles))
