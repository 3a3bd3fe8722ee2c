#include "base/printed_floats.h"

#include "base/number_rows.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* digits x 10^exponent */
typedef struct decimal {
    uint32_t digits;
    int exponent, count;
} decimal;

static bool is_plain(const char *text)
{
    const size_t whole = strspn(text, "0123456789");
    if (whole == 0 || text[whole] != '.' || (whole > 1 && *text == '0'))
        return false;
    const char *fraction = text + whole + 1;
    const size_t decimals = strspn(fraction, "0123456789");
    return decimals > 0 && !fraction[decimals] && (decimals == 1 || fraction[decimals - 1] != '0');
}

/* The significant digits of a plain decimal that is not zero. */
static decimal decimal_of(const char *text)
{
    const char *point = strchr(text, '.'), *last = text + strlen(text) - 1;
    while (*last == '0' || *last == '.')
        last--;
    decimal number = {.exponent = (int)(point - last) - (last < point)};
    for (text += strspn(text, "0."); text <= last; text++) {
        if (text != point) {
            number.digits = number.digits * 10 + (uint32_t)(*text - '0');
            number.count++;
        }
    }
    return number;
}

static bool reads_back(uint32_t digits, int exponent, float value)
{
    char text[NUMBER_ROOM];
    char *end = number_print_uint(text, digits);
    *end++ = 'e';
    *end++ = exponent < 0 ? '-' : '+';
    *number_print_uint(end, (uint32_t)abs(exponent)) = '\0';
    return strtof(text, NULL) == value;
}

static bool is_closest(const char *text, decimal number, float value)
{
    if (fabs(value / pow(10, number.exponent) - number.digits) < 0.499)
        return true;
    char rounded[NUMBER_ROOM];
    snprintf(rounded, sizeof rounded, "%.*e", number.count - 1, value);
    return strtod(rounded, NULL) == strtod(text, NULL) || strtof(rounded, NULL) != value;
}

static const char *text_fault(const char *text, float value)
{
    if (!is_plain(text))
        return "is not a plain decimal";
    if (strtof(text, NULL) != value)
        return "does not read back";
    if (value == 0)
        return strcmp(text, "0.0") == 0 ? NULL : "is not 0.0";
    const decimal number = decimal_of(text);
    if (number.count > 9 ||
        (number.count > 1 && (reads_back(number.digits / 10, number.exponent + 1, value) ||
                              reads_back(number.digits / 10 + 1, number.exponent + 1, value))))
        return "is not the shortest";
    return is_closest(text, number, value) ? NULL : "is not the closest";
}

const char *printed_floats_fault(const uint32_t *bits, size_t count, uint32_t *culprit)
{
    float pairs[2 * PRINTED_BATCH] = {0};
    for (size_t i = 0; i < count; i++) {
        memcpy(&pairs[2 * i], &bits[i], sizeof(float));
        pairs[2 * i + 1] = -pairs[2 * i];
    }
    char bulk[2 * PRINTED_BATCH * NUMBER_ROWS_ROOM];
    number_print_float_rows(bulk, pairs, 2 * count, 1, &(number_ending){"", 1});

    const char *next = bulk;
    for (size_t i = 0; i < count; i++) {
        char positive[NUMBER_ROOM], negative[NUMBER_ROOM];
        *number_print_float(positive, pairs[2 * i]) = '\0';
        *number_print_float(negative, pairs[2 * i + 1]) = '\0';
        *culprit = bits[i];
        const char *fault = text_fault(positive, pairs[2 * i]);
        if (fault)
            return fault;
        if (*negative != '-' || strcmp(negative + 1, positive) != 0)
            return "has other digits when negative";
        const size_t length = strlen(positive);
        if (strcmp(next, positive) != 0 || strcmp(next + length + 1, negative) != 0)
            return "is printed differently in bulk";
        next += 2 * length + 3;
    }
    return NULL;
}
