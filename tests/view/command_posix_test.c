/* The viewer's command line, as far as it gets without a device. */
#include "support/support.h"

#include "base/array.h"

TEST(mistakes_are_named_before_anything_is_drawn_or_written)
{
    static const struct {
        const char *arguments[7];
        int status;
        const char *message;
    } cases[] = {
        {{"view", "--screenshot", "a.png"}, 2, "needs a FILE"},
        {{"view", "--screenshot", "a.x", "a.x"}, 2, "should end in .png"},
        {{"view", "a.x", "--background", "red"}, 2, "six hex digits"},
        {{"view", "--screenshot-dir", "out"}, 2, "needs a FILE"},
        {{"view", "a.x", "--screenshot-dir", "out", "--screenshot", "a.png"}, 2, "give either"},
        {{"view", "a.x", "--screenshot-dir", "out", "--together"}, 2, "one picture"},
        {{"view", "map.png", "--crop", "0,0,1,1"}, 2, "--crop"},
        {{"view", "a.x", "--mode", "wires"}, 2, "wire"},
        {{"view", "a.x", "--size", "0x5"}, 2, "--size"},
        {{"view", "a.x", "--camera", "5"}, 2, "--camera"},
        {{"view", "a.x", "--time", "-1"}, 2, "--time"},
        {{"view", "absent.x"}, 1, "absent.x: error"},
        {{"view", "map.png", "--screenshot", "map.png"}, 1, "would replace this input"},
    };
    if (!exists(program_path("xmesh-view")))
        skip(); /* built with VIEWER=no */
    put_text("a.x", "model");
    put_text("map.png", "map");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const run_result result = run_program("xmesh", NULL, cases[i].arguments);
        assert_contains(result.err, cases[i].message);
        assert_int_equal(result.status, cases[i].status);
    }
    assert_string_equal(get_bytes(scratch("a.x"), NULL), "model");
    assert_string_equal(get_bytes(scratch("map.png"), NULL), "map");
}

RUN_CASES(CASE(mistakes_are_named_before_anything_is_drawn_or_written))
