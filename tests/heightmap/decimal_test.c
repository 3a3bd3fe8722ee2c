/* The numbers of world files and coordinate systems. */
#include "heightmap/geo/geography.h"
#include "support/support.h"

TEST(an_exponent_stands_directly_after_its_e)
{
    double value = 0;
    assert_string_equal(geo_parse_decimal("25e-1 7", false, &value), " 7");
    assert_near(value, 2.5, 1e-12);
    assert_string_equal(geo_parse_decimal("1e\n-1", false, &value), "e\n-1");
    assert_near(value, 1, 1e-12);
}

RUN_CASES(CASE(an_exponent_stands_directly_after_its_e))
