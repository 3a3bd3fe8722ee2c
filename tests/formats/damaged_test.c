/* The right values for the files in tests/cases/damaged, each of which stands for a kind of fault.
 */
#include "formats/x/read/samples.h"

static xm_scene *load_damaged(const char *name, bool center)
{
    forget_messages();
    const xm_load_options options = {.center = center};
    return owned_scene(xm_load(joined("tests/cases/damaged/", name), &options, test_report()));
}

static xm_measures measure(const xm_scene *scene)
{
    xm_measures measures;
    assert_true(xm_measure(scene, &measures, NULL));
    return measures;
}

TEST(a_fault_in_one_part_leaves_the_quad_and_one_warning)
{
    static const char *const cases[][2] = {
        {"normal_index_no_vn.obj", "generated the normal of 4 corners"},
        {"normal_index_zero.obj", "generated the normal of 1 corner"},
        {"uv_index_no_vt.obj", "dropped the UV of 4 corners"},
        {"kd_255.obj", "colours run from 0 to 255"},
        {"key_count_high.x", "counts 3 keys but has 2"},
        {"negative_key_time.x", "moved all its keys 160 ticks later"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const xm_measures quad = measure(load_damaged(cases[i][0], false));
        assert_contains(test_messages(), cases[i][1]);
        assert_int_equal(test_report()->warnings, 1);
        assert_int_equal(quad.triangles, 2);
        assert_near(quad.area, 6, 1e-6);
        assert_true(!quad.has_normals || quad.normals_agree == 1);
    }
}

TEST(colours_and_keys_get_their_right_values)
{
    assert_color(load_damaged("kd_255.obj", false)->materials[0].diffuse, 200 / 255.0, 100 / 255.0,
                 20 / 255.0, 1);
    const xm_channel *keys = load_damaged("key_count_high.x", false)->animations->tracks->channels;
    assert_int_equal(keys->key_count, 2);
    assert_int_equal(keys->times[1], 60);
    keys = load_damaged("negative_key_time.x", false)->animations->tracks->channels;
    assert_int_equal(keys->times[0], 0);
    assert_int_equal(keys->times[1], 320);
}

TEST(decimal_commas_are_named)
{
    assert_null(xm_load("tests/cases/damaged/decimal_comma.x", NULL, test_report()));
    assert_contains(test_messages(), ":6:2: error: the numbers have decimal commas");
}

TEST(a_surveyed_quad_keeps_its_size_when_centred)
{
    load_damaged("utm.obj", false);
    assert_contains(test_messages(), "--center");
    const xm_measures quad = measure(load_damaged("utm.obj", true));
    assert_string_equal(test_messages(), "");
    assert_near(quad.max.x - quad.min.x, 0.2, 1e-6);
    assert_near(quad.max.y - quad.min.y, 0.2, 1e-6);
    assert_near(quad.area, 0.04, 1e-6);
}

RUN_CASES(CASE(a_fault_in_one_part_leaves_the_quad_and_one_warning),
          CASE(colours_and_keys_get_their_right_values), CASE(decimal_commas_are_named),
          CASE(a_surveyed_quad_keeps_its_size_when_centred))
