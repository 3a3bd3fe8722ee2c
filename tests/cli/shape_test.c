/* xmesh shape. */
#include "base/array.h"
#include "cli/user.h"

#include <stdio.h>

TEST(options_size_the_shape)
{
    /* The file, its triangles, and its box's greatest corner. */
    static const char *const cases[][3] = {
        {"shape box", "box.x", "12 0.5 0.5 0.5"},
        {"shape box --size 4 --segments 2", "box.x", "48 2 2 2"},
        {"shape box --size 2,4,6 -f obj", "box.obj", "12 1 2 3"},
        {"shape cylinder --radius 2 --length 10 --segments 8,2", "cylinder.x", "48 2 5 2"},
        {"shape sphere --segments 8 --scale 1,2,1 -o egg.x", "egg.x", "48 1 2 1"},
        {"shape torus --radius 3 --tube-radius 1 --segments 8,4 -f bzip", "torus.x", "64 4 1 4"},
        {"shape teapot --radius 2 -d sub", "sub/teapot.x", "4032 3.43 1.58 2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect(0, cases[i][0], " triangles");
        const xm_scene *scene = owned_scene(xm_load(scratch(cases[i][1]), NULL, test_report()));
        xm_measures size;
        assert_true(xm_measure(scene, &size, test_report()));
        char seen[80];
        snprintf(seen, sizeof seen, "%zu %.3g %.3g %.3g", size.triangles, size.max.x, size.max.y,
                 size.max.z);
        assert_string_equal(seen, cases[i][2]);
    }
    assert_string_equal(test_messages(), "");
}

TEST(mistakes_are_named_and_write_nothing)
{
    expect(2, "shape", "box");
    expect(2, "shape teapott", "teapot'");
    expect(2, "shape box sphere", "expected one shape");
    expect(2, "shape box --radius 2", "a box has no --radius; give its --size");
    expect(2, "shape sphere --length 2", "a sphere has no --length");
    expect(2, "shape sphere --radius 0", "--radius");
    expect(1, "shape sphere --segments 2", "at least 3,2 segments");
    expect(1, "shape torus --tube-radius 2", "no hole");
    assert_string_equal(files_in(""), "");
}

RUN_CASES(CASE(options_size_the_shape), CASE(mistakes_are_named_and_write_nothing))
