#include "base/printed_floats.h"

#include "base/number_rows.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* digits x 10^exponent */
typedef struct decimal {
    uint64_t digits;
    int exponent;
} decimal;

/* Takes only digits on both sides of a point, with no needless zero at either end. */
static bool parse_plain(const char *text, decimal *number)
{
    const char *point = strchr(text, '.'), *last = text + strlen(text) - 1;
    if (!point || point == text || point == last || (*text == '0' && point > text + 1) ||
        (*last == '0' && last > point + 1))
        return false;
    while (last > text && (*last == '0' || last == point))
        last--;
    *number = (decimal){.exponent = (int)(point - last) - (last < point)};
    for (; text <= last; text++) {
        if (text == point)
            continue;
        if (*text < '0' || *text > '9' || number->digits > UINT32_MAX)
            return false;
        number->digits = number->digits * 10 + (uint64_t)(*text - '0');
    }
    return true;
}

static double power_of_ten(int exponent)
{
    static _Thread_local double known[128];
    double *power = &known[exponent + 64];
    if (*power == 0)
        *power = pow(10, exponent);
    return *power;
}

/* Asks strtof, which is slow, only where a double leaves doubt. */
static bool reads_back(uint64_t digits, int exponent, float value)
{
    const double estimate = (double)digits * power_of_ten(exponent);
    if (value < (float)(estimate * (1 - 1e-12)) || value > (float)(estimate * (1 + 1e-12)))
        return false;
    char text[NUMBER_ROOM];
    snprintf(text, sizeof text, "%lue%d", (unsigned long)digits, exponent);
    return strtof(text, NULL) == value;
}

static bool is_closest(const char *text, decimal number, float value)
{
    if (fabs(value / power_of_ten(number.exponent) - (double)number.digits) < 0.49999)
        return true;
    char rounded[NUMBER_ROOM];
    const int count = snprintf(rounded, sizeof rounded, "%lu", (unsigned long)number.digits);
    snprintf(rounded, sizeof rounded, "%.*e", count - 1, value);
    return strtod(rounded, NULL) == strtod(text, NULL) || strtof(rounded, NULL) != value;
}

static const char *text_fault(const char *text, float value)
{
    decimal number;
    if (!parse_plain(text, &number))
        return "is not a plain decimal";
    if (strtof(text, NULL) != value)
        return "does not read back";
    if (value == 0)
        return strcmp(text, "0.0") == 0 ? NULL : "is not 0.0";
    if (number.digits >= 1000000000 ||
        (number.digits >= 10 && (reads_back(number.digits / 10, number.exponent + 1, value) ||
                                 reads_back(number.digits / 10 + 1, number.exponent + 1, value))))
        return "is not the shortest";
    return is_closest(text, number, value) ? NULL : "is not the closest";
}

const char *printed_floats_fault(const uint32_t *bits, size_t count, uint32_t *culprit)
{
    /* Each magnitude goes through both printers, with opposite signs. */
    float values[PRINTED_BATCH] = {0};
    memcpy(values, bits, count * sizeof *bits);
    for (size_t i = 0; i < count; i += 2)
        values[i] = -values[i];
    char bulk[PRINTED_BATCH * NUMBER_ROWS_ROOM];
    number_print_float_rows(bulk, values, count, 1, &(number_ending){"", 1});

    const char *next = bulk;
    for (size_t i = 0; i < count; i++, next += strlen(next) + 1) {
        char single[NUMBER_ROOM];
        *number_print_float(single, -values[i]) = '\0';
        *culprit = bits[i];
        const char *positive = i % 2 ? next : single, *negative = i % 2 ? single : next;
        const char *fault = text_fault(positive, fabsf(values[i]));
        if (fault)
            return fault;
        if (*negative != '-' || strcmp(negative + 1, positive) != 0)
            return "has other digits when negative, or in bulk";
    }
    return NULL;
}
