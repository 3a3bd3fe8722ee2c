/* The number printers, single and bulk, against the C library. */
#include "base/array.h"
#include "base/number_rows.h"
#include "base/printed_floats.h"
#include "support/support.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>

static const char *printed(float value)
{
    static char text[NUMBER_ROOM];
    *number_print_float(text, value) = '\0';
    return text;
}

static uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static void check_floats(const uint32_t *bits, size_t count)
{
    uint32_t culprit = 0;
    const char *fault = printed_floats_fault(bits, count, &culprit);
    if (fault)
        fail_msg("the float 0x%08" PRIX32 " %s", culprit, fault);
}

TEST(floats_are_plain_decimals)
{
    assert_string_equal(printed(0), "0.0");
    assert_string_equal(printed(-0.0F), "-0.0");
    assert_string_equal(printed(8), "8.0");
    assert_string_equal(printed(0.1F), "0.1");
    assert_string_equal(printed(-63.986482F), "-63.98648");
    assert_string_equal(printed(1e-5F), "0.00001");
    assert_string_equal(printed(16777216), "16777216.0");
    assert_string_equal(printed(1e12F), "1000000000000.0");
    assert_string_equal(printed(FLT_MAX), "340282350000000000000000000000000000000.0");
    assert_string_equal(printed(1.4e-45F), "0.000000000000000000000000000000000000000000001");
}

TEST(floats_around_each_power_of_two)
{
    for (uint32_t exponent = 0; exponent < 255; exponent++) {
        uint32_t bits[16];
        for (uint32_t i = 0; i < 8; i++) {
            bits[i] = exponent << 23 | i;
            bits[8 + i] = exponent << 23 | (0x7FFFFF - i);
        }
        check_floats(bits, COUNT_OF(bits));
    }
}

TEST(floats_around_short_decimals)
{
    for (int exponent = -44; exponent <= 36; exponent++) {
        for (uint32_t digits = 1; digits < 100; digits += 7) {
            char text[32];
            snprintf(text, sizeof text, "%" PRIu32 "e%d", digits, exponent);
            const uint32_t middle = bits_of(strtof(text, NULL));
            check_floats((uint32_t[]){middle - 1, middle, middle + 1, middle + 2}, 4);
        }
    }
}

TEST(floats_almost_halfway_between_two_decimals)
{
    /* 6.20382045000000024e29, for one: too close to the middle for a double to tell. */
    const uint32_t bits[] = {0x1FDC84C4, 0x24EB1256, 0x70FA9200, 0x729C9B40, 0x75F4B294};
    check_floats(bits, COUNT_OF(bits));
    assert_string_equal(printed(6.20382045e29F), "620382050000000000000000000000.0");
}

TEST(random_floats_of_any_size_and_of_a_model_s)
{
    uint64_t seed = 1;
    for (size_t round = 0; round < 400; round++) {
        uint32_t bits[PRINTED_BATCH];
        for (size_t i = 0; i < COUNT_OF(bits); i++) {
            const uint32_t any = random_next(&seed) % 0x7F800000;
            bits[i] = round % 4 == 0   ? any
                      : round % 4 == 1 ? bits_of((float)(any % 100000000) / 1e6F)
                                       : 0x36000000 + any % 0x12000000;
        }
        check_floats(bits, COUNT_OF(bits) - round % 7);
    }
}

TEST(integers_of_every_length)
{
    enum { COUNT = 203 };
    uint64_t seed = 2;
    for (uint64_t limit = 10; limit <= 10000000000; limit *= 10) {
        uint32_t values[COUNT] = {0, (uint32_t)MIN_OF(limit - 1, UINT32_MAX),
                                  (uint32_t)(limit / 10)};
        char expected[COUNT * 12], bulk[COUNT * NUMBER_ROWS_ROOM];
        size_t length = 0;
        for (size_t i = 0; i < COUNT; i++) {
            if (i > 2)
                values[i] = (uint32_t)(random_next(&seed) % limit) >> random_next(&seed) % 8;
            length += (size_t)sprintf(expected + length, "%" PRIu32 ",", values[i]);
        }
        *number_print_uint_rows(bulk, values, COUNT, 1, &(number_ending)NUMBER_ENDING(",")) = '\0';
        assert_string_equal(bulk, expected);
    }
}

TEST(each_column_has_its_own_ending)
{
    static const number_ending endings[] = {NUMBER_ENDING(" "), NUMBER_ENDING(""),
                                            NUMBER_ENDING(";,\n3;")};
    char text[12 * NUMBER_ROWS_ROOM];
    *number_print_uint_rows(text, (uint32_t[]){1, 2, 3, 4, 5, 6, 7, 8, 9}, 3, 3, endings) = '\0';
    assert_string_equal(text, "1 23;,\n3;4 56;,\n3;7 89;,\n3;");
    const float floats[] = {1, -2.5F, 1e-20F, 0, 9999.5F, 1e4F, 0.25F, -8, 9, 10};
    *number_print_float_rows(text, floats, 5, 2, (number_ending[]){{"/", 1}, {" ", 1}}) = '\0';
    assert_string_equal(text,
                        "1.0/-2.5 0.00000000000000000001/0.0 9999.5/10000.0 0.25/-8.0 9.0/10.0 ");
}

RUN_CASES(CASE(floats_are_plain_decimals), CASE(floats_around_each_power_of_two),
          CASE(floats_around_short_decimals), CASE(floats_almost_halfway_between_two_decimals),
          CASE(random_floats_of_any_size_and_of_a_model_s), CASE(integers_of_every_length),
          CASE(each_column_has_its_own_ending))
