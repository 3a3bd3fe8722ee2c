/* The number parser gives the same bits and stops at the same byte as strtof. */
#include "support/support.h"

#include "base/array.h"
#include "base/number.h"

#include <math.h>
#include <stdio.h>

enum { TEXT_SIZE = 256 };

static void assert_like_libc(const char text[static TEXT_SIZE])
{
    char *end;
    const float expected = strtof(text, &end);
    float quick = 0, general = 0;
    assert_ptr_equal(number_parse_float(text, &quick), end == text ? NULL : end);
    assert_ptr_equal(number_parse_any_float(text, &general), end == text ? NULL : end);
    if (quick != expected || general != expected || !signbit(quick) != !signbit(expected))
        fail_msg("%s gave %a and %a, not %a", text, quick, general, expected);
}

TEST(edge_cases)
{
    static const char texts[][TEXT_SIZE] = {"0",
                                            "-0",
                                            "+1",
                                            "1.",
                                            ".5",
                                            "-.5e1",
                                            "1e-005",
                                            "1e",
                                            "1e+",
                                            "1.5.2",
                                            "1,5",
                                            ".",
                                            "-",
                                            "",
                                            "e5",
                                            "12345678",
                                            "123456789.123456789",
                                            "0.000000001",
                                            "16777217",
                                            "16777219",
                                            "8388608.5",
                                            "3.4028235e38",
                                            "3.4028236e38",
                                            "1e39",
                                            "1e-45",
                                            "7e-46",
                                            "7.1e-46",
                                            "1.17549435e-38",
                                            "0e999999999999999999999",
                                            "1e999999999999999999999",
                                            "00000000000000000000001.5",
                                            "1.00000005960464477539062500",
                                            "1.00000005960464477539062500000000000000001"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_like_libc(texts[i]);
}

TEST(random_decimals_as_exporters_print_them)
{
    uint64_t seed = 1;
    for (int i = 0; i < 100000; i++) {
        char text[TEXT_SIZE] = {0};
        const double value = random_between(&seed, -1, 1) * pow(10, random_next(&seed) % 9);
        snprintf(text, TEXT_SIZE, "%.*f ", (int)(random_next(&seed) % 18), value / 3);
        assert_like_libc(text);
    }
}

TEST(decimals_at_and_around_the_midpoints_of_floats)
{
    uint64_t seed = 2;
    for (int i = 0; i < 20000; i++) {
        const uint32_t bits = random_next(&seed) % 0x7F7FFFFF;
        float below;
        memcpy(&below, &bits, sizeof below);
        const double midpoint = ((double)below + nextafterf(below, INFINITY)) / 2;
        char text[TEXT_SIZE] = {0};
        snprintf(text, TEXT_SIZE, "%.*e", i % 4 ? 6 + i % 23 : 120, midpoint);
        assert_like_libc(text);
    }
}

TEST(spellings_of_nan_and_infinity)
{
    static const char *const texts[] = {"nan",       "-nan(ind)", "NaN",
                                        "-1.#IND00", "1.#QNAN0",  "1.#IND00e+000",
                                        "inf",       "-Infinity", "1.#INF"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        float value = 0;
        assert_ptr_equal(number_parse_non_finite(texts[i], &value), strchr(texts[i], 0));
        assert_true(i < 6 ? isnan(value) : isinf(value));
    }
    assert_null(number_parse_non_finite("1.5", &(float){0}));
}

RUN_CASES(CASE(edge_cases), CASE(random_decimals_as_exporters_print_them),
          CASE(decimals_at_and_around_the_midpoints_of_floats), CASE(spellings_of_nan_and_infinity))
