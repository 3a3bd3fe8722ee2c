/* The independent rasteriser's verdict on single models, and on their levels of detail. */
#include "base/array.h"
#include "base/text.h"
#include "terrain/rasteriser.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

static const survey *judge_file(trial asked, const char *name, double reported)
{
    survey *seen = survey_new(asked);
    survey_take(seen, owned_scene(xm_load(scratch(name), NULL, test_report())));
    survey_assert_whole(seen);
    /* An error of nothing is told as 0, whatever the plane's arithmetic makes of it. */
    if (seen->worst > fmin(asked.error, reported) + 1e-9 || seen->worst < reported - 0.01 ||
        seen->triangles > asked.triangles)
        fail_msg("%s: %zu triangles, off by %.9g, reported as %.9g", asked.options, seen->triangles,
                 seen->worst, reported);
    return seen;
}

static const survey *judge(trial asked)
{
    const char *told = strstr(run_trial(&asked).out, "\"error\":");
    assert_non_null(told);
    return judge_file(asked, "map.x", strtod(told + strlen("\"error\":"), NULL));
}

TEST(the_grid_has_every_sample)
{
    assert_int_equal(judge((trial){hills, "-f binary", 0, .triangles = GRID})->triangles, GRID);
    judge((trial){hills, "-f binary --tile 50 --skirt 3", 0, 2 * GRID, .skirt = 3, .tile = 50});
    judge((trial){pitted, "-f binary --tile 16 --voids hole", 0, GRID, .holes = true});
}

TEST(no_sample_is_beyond_the_error_and_tiles_meet)
{
    static const trial TRIALS[] = {
        {hills, "--error 0.5", 0.5, .triangles = GRID / 8},
        {hills, "--error 0.1 -f binary -j 3", 0.1, .triangles = GRID / 2},
        {hills, "--error 1 --tile 32 --skirt 5 -f bzip", 1, 2000, .skirt = 5, .tile = 32},
        {hills, "--error 2 --tile 1 -f binary", 2, .triangles = GRID},
        {hills, "--error 1 --tile 129 --scale 1,4,1", 1, GRID / 4, .gain = 4},
        {noise, "--error 3 --tile 64 -f binary", 3, .triangles = GRID},
        {terraces, "--error 0 --tile 32 -f binary", 0, .triangles = GRID / 2},
        {terraces, "--error 9 --tile 32", 9, .triangles = GRID / 4},
        {summit, "--error 0.25 --spacing 92.6,0.3", 0.25, GRID / 4, .step_x = 92.6, .step_z = 0.3},
        {mesa, "--error 0.5 --height 0:128", 0.5, GRID / 2, .gain = 4, .floor = 4000000},
        {pitted, "--error 0.5 --tile 20", 0.5, .triangles = GRID / 4},
        {pitted, "--error 0.5 --voids hole", 0.5, GRID / 4, .holes = true},
        {pitted, "--error 4 --voids hole --tile 16 --skirt 1", 4, GRID / 4, .skirt = 1, .tile = 16,
         .holes = true},
    };
    for (size_t i = 0; i < sizeof TRIALS / sizeof *TRIALS; i++)
        judge(TRIALS[i]);
}

TEST(a_budget_of_triangles_is_kept_and_used)
{
    static const trial TRIALS[] = {
        {hills, "--triangles 2", 101, .triangles = 2},
        {hills, "--triangles 1001", 1.5, .triangles = 1001},
        {hills, "--triangles 1500 --tile 32 --skirt 2", 2, 1500, .skirt = 2, .tile = 32},
        {pitted, "--triangles 2000 --tile 16 --voids hole", 2, 2000, .holes = true},
    };
    for (size_t i = 0; i < sizeof TRIALS / sizeof *TRIALS; i++)
        assert_true(judge(TRIALS[i])->triangles + TRIALS[i].triangles / 50 + 6 >
                    TRIALS[i].triangles);
    assert_true(judge((trial){hills, "--triangles 9000 --error 2", 2, .triangles = 900})->worst >
                1);
}

TEST(each_level_has_half_the_triangles_and_states_its_error)
{
    enum { LEVELS = 4 };
    static const trial TRIALS[] = {
        {noise, "--error 2 --lod 4 -f binary", 2, .triangles = GRID},
        {hills, "--lod 4 -f binary --scale 1,2,1", 0, GRID, .gain = 2},
        {hills, "--error 0.1 --lod 4 --tile 50 --skirt 4 -f binary", 0.1, GRID, .skirt = 4,
         .tile = 50},
    };
    for (size_t i = 0; i < COUNT_OF(TRIALS); i++) {
        trial asked = TRIALS[i];
        const run_result run = run_trial(&asked);
        assert_contains(run.err, "at level 4, no sample is more than");
        json_t *told = json_loads(run.out, 0, NULL);
        double errors[LEVELS + 1];
        assert_int_equal(json_unpack(told, "{s[FFFFF!]}", "level_errors", &errors[0], &errors[1],
                                     &errors[2], &errors[3], &errors[4]),
                         0);
        json_decref(told);
        for (int level = 0; level <= LEVELS; level++) {
            const char *name = level ? owned(text_format("map_lod%d.x", level)) : "map.x";
            const size_t triangles = judge_file(asked, name, errors[level])->triangles;
            assert_true(level == 0 || triangles + triangles / 49 + 6 > asked.triangles);
            asked.triangles = triangles / 2;
            asked.error = INFINITY;
        }
    }
}

TEST(a_level_never_has_fewer_triangles_than_cover_the_map)
{
    const trial asked = {hills, "--triangles 40 --tile 50 --lod 3", INFINITY, 12, .tile = 50};
    run_trial(&asked);
    survey *seen = survey_new(asked);
    survey_take(seen, owned_scene(xm_load(scratch("map_lod3.x"), NULL, test_report())));
    survey_assert_whole(seen);
    assert_int_equal(seen->triangles, 2 * 6);
}

RUN_CASES(CASE(the_grid_has_every_sample), CASE(no_sample_is_beyond_the_error_and_tiles_meet),
          CASE(a_budget_of_triangles_is_kept_and_used),
          CASE(each_level_has_half_the_triangles_and_states_its_error),
          CASE(a_level_never_has_fewer_triangles_than_cover_the_map))
