/* The hash map from names to indices. */
#include "base/name_map.h"

#include "base/report.h"
#include "support/support.h"

#include <stdio.h>

TEST(keeps_the_last_value_of_each_key)
{
    name_map map = {0};
    assert_int_equal(name_map_get(&map, "a"), XM_NONE);
    char key[] = "a";
    assert_true(name_map_set(&map, key, 1) && name_map_set(&map, key, 2));
    key[0] = 'A';
    assert_true(name_map_set(&map, "", 3));
    assert_int_equal(map.count, 2);
    assert_int_equal(name_map_get(&map, "a"), 2);
    assert_int_equal(name_map_get(&map, ""), 3);
    assert_int_equal(name_map_get(&map, key), XM_NONE);
    name_map_free(&map);
}

TEST(a_slice_may_hold_any_bytes)
{
    name_map map = {0};
    assert_true(name_map_set_slice(&map, "a\0b", 3, 1) && name_map_set_slice(&map, "abc", 2, 2));
    assert_int_equal(name_map_get_slice(&map, "a\0b", 3), 1);
    assert_int_equal(name_map_get_slice(&map, "a\0c", 3), XM_NONE);
    assert_int_equal(name_map_get(&map, "a"), XM_NONE);
    assert_int_equal(name_map_get(&map, "ab"), 2);
    name_map_free(&map);
}

TEST(can_ignore_ascii_case)
{
    name_map map = {.ignore_case = true};
    assert_true(name_map_set(&map, "Wood_é", 1) && name_map_set(&map, "WOOD_é", 2));
    assert_int_equal(map.count, 1);
    assert_int_equal(name_map_get(&map, "wood_é"), 2);
    assert_int_equal(name_map_get(&map, "wood_É"), XM_NONE);
    name_map_free(&map);
    assert_true(map.ignore_case);
}

/* Whatever was added must still be found, even after a failure. */
static bool fill(void *count, xm_report *report)
{
    name_map map = {0};
    char key[32];
    uint32_t added = 0;
    for (; added < *(uint32_t *)count; added++) {
        snprintf(key, sizeof key, "Material.%u", added);
        if (!name_map_set(&map, key, added))
            break;
    }
    assert_int_equal(map.count, added);
    for (uint32_t i = 0; i <= added; i++) {
        snprintf(key, sizeof key, "Material.%u", i);
        assert_int_equal(name_map_get(&map, key), i < added ? i : XM_NONE);
    }
    name_map_free(&map);
    return added == *(uint32_t *)count || report_no_memory(report);
}

TEST(grows_to_any_size)
{
    assert_true(fill(&(uint32_t){100000}, test_report()));
}

TEST(running_out_of_memory_loses_nothing)
{
    fail_each_allocation(fill, &(uint32_t){40});
}

RUN_CASES(CASE(keeps_the_last_value_of_each_key), CASE(a_slice_may_hold_any_bytes),
          CASE(can_ignore_ascii_case), CASE(grows_to_any_size),
          CASE(running_out_of_memory_loses_nothing))
