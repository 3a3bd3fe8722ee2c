/* The choice of digits follows Giulietti, "The Schubfach way to render doubles". For floats from
 * about 1e-9 to 8e6 it needs only exact 64-bit integers; the rest are found by trial. */
#include "base/number.h"

#include <math.h>

static const uint64_t POWERS_OF_FIVE[] = {
    1,       5,       25,       125,       625,        3125,       15625,       78125,       390625,
    1953125, 9765625, 48828125, 244140625, 1220703125, 6103515625, 30517578125, 152587890625};

static uint64_t power_of_ten(unsigned exponent)
{
    return POWERS_OF_FIVE[exponent] << exponent;
}

static char *put_digits(char *out, const char *digits, int count)
{
    memcpy(out, digits, (size_t)count);
    return out + count;
}

static char *put_zeros(char *out, int count)
{
    memset(out, '0', (size_t)count);
    return out + count;
}

static char *put_point(char *out)
{
    *out = '.';
    return out + 1;
}

/* Prints digits x 10^exponent. */
static char *print_scaled(char *out, uint32_t digits, int exponent)
{
    for (; digits % 10 == 0; digits /= 10)
        exponent++;
    char text[NUMBER_ROOM];
    const int count = (int)(number_print_uint(text, digits) - text);
    const int whole = count + exponent; /* places before the point */
    if (whole <= 0)
        return put_digits(put_zeros(put_point(put_zeros(out, 1)), -whole), text, count);
    if (exponent >= 0)
        return put_zeros(put_point(put_zeros(put_digits(out, text, count), exponent)), 1);
    return put_digits(put_point(put_digits(out, text, whole)), text + whole, -exponent);
}

static bool reads_back(uint32_t digits, int exponent, float value)
{
    /* A double settles it, unless the decimal is next to the midpoint of two floats. */
    const double estimate = number_times_ten_to(digits, exponent);
    const float below = (float)(estimate * (1 - 0x1p-48));
    if (below == (float)(estimate * (1 + 0x1p-48)))
        return below == value;

    char text[NUMBER_ROOM];
    char *end = number_print_uint(text, digits);
    *end++ = 'e';
    *end++ = exponent < 0 ? '-' : '+';
    *number_print_uint(end, (uint32_t)(exponent < 0 ? -exponent : exponent)) = '\0';
    float parsed = 0;
    number_parse_any_float(text, &parsed);
    return parsed == value;
}

/* The multiple of 10^exponent that is nearest to the value; of two, the even one. */
static uint32_t nearest_digits(float value, int exponent)
{
    const double estimate = number_times_ten_to(value, -exponent);
    const uint32_t below = (uint32_t)estimate;
    if (fabs(estimate - below - 0.5) > 1e-5)
        return (uint32_t)rint(estimate);
    const int side = number_compare(below * (uint64_t)10 + 5, exponent - 1, value);
    return below + (side < 0 || (side == 0 && below % 2));
}

static char *print_by_trial(char *out, float value, int binary_exponent)
{
    /* Start with steps wider than the gap between floats: at most one of those can read back. */
    for (int exponent = (int)floor(binary_exponent * 0.30102999566398120) + 1;; exponent--) {
        const uint32_t nearest = nearest_digits(value, exponent);
        /* Above a power of two the gap is wider, so the next one up may succeed alone. */
        for (uint32_t digits = nearest; digits <= nearest + 1; digits++)
            if (reads_back(digits, exponent, value))
                return print_scaled(out, digits, exponent);
    }
}

/* Prints eight decimals without their trailing zeros, but at least one. */
static char *print_decimals(char *out, uint32_t decimals)
{
    const uint64_t digits = digits_of(decimals);
    digits_store(out, digits);
    return out + 8 - (unsigned)__builtin_clzll(digits | 1) / 8;
}

static char *print_fixed(char *out, uint32_t whole, uint64_t fraction, unsigned decimals)
{
    if (whole < 100) {
        *out = (char)('0' + whole / 10);
        out += whole >= 10;
        *out++ = (char)('0' + whole % 10);
    } else {
        out = number_print_uint(out, whole);
    }
    *out++ = '.';
    if (decimals <= 8)
        return print_decimals(out, (uint32_t)(fraction * power_of_ten(8 - decimals)));
    fraction *= power_of_ten(16 - decimals);
    const uint32_t first = (uint32_t)(fraction / 100000000),
                   rest = (uint32_t)(fraction % 100000000);
    char *end = print_decimals(out, first);
    return rest ? print_decimals(out + 8, rest) : end;
}

char *number_print_float(char *out, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    *out = '-';
    out += bits >> 31;
    const uint32_t stored = bits & 0x7FFFFF, biased = bits >> 23 & 0xFF;
    if (!(bits << 1) || biased == 0xFF)
        return print_fixed(out, 0, 0, 1);

    /* The value is significand / 2^halvings. */
    const uint64_t significand = stored | 0x800000;
    const unsigned halvings = 150 - biased;
    if (halvings - 1 >= 53)
        return print_by_trial(out, fabsf(value), (int)(biased ? biased : 1) - 150);

    /* With this many decimals, neighbouring floats are 1 to 10 last digits apart. The next three
     * count in last digits / 2^shift; decimals strictly between low and high read back. */
    const unsigned decimals = (halvings * 1233 >> 12) + 1, shift = halvings + 2 - decimals;
    const uint64_t quarter_gap = POWERS_OF_FIVE[decimals];
    const uint64_t exact = 4 * significand * quarter_gap;
    const uint64_t low = exact - (stored ? 2 : 1) * quarter_gap, high = exact + 2 * quarter_gap;

    const uint64_t shorter = (uint32_t)(high >> shift) / 10 * 10;
    const uint64_t nearest = (exact + (1ULL << (shift - 1)) - 1 + (exact >> shift & 1)) >> shift;
    const uint64_t digits = shorter << shift > low ? shorter : nearest;
    if (digits << shift <= low)
        return print_by_trial(out, fabsf(value), -(int)halvings);
    const uint64_t whole = significand >> halvings;
    return print_fixed(out, (uint32_t)whole, digits - whole * power_of_ten(decimals), decimals);
}
