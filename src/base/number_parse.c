/* A double settles nearly every float. Only a decimal next to the midpoint of two floats is
 * compared with that midpoint digit by digit. */
#include "base/number.h"

#include "base/text.h"

#include <float.h>
#include <math.h>

typedef struct decimal {
    const char *digits, *digits_end; /* from the first that is not 0; a point may be among them */
    uint64_t leading;                /* the first 18 of them */
    int leading_count;
    int64_t exponent; /* the value is about leading x 10^exponent */
} decimal;

double number_times_ten_to(double value, int exponent)
{
    static const double exact[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    for (; exponent > 22; exponent -= 22)
        value *= 1e22;
    for (; exponent < -22; exponent += 22)
        value /= 1e22;
    return exponent < 0 ? value / exact[-exponent] : value * exact[exponent];
}

static const char *scan_digits(const char *text, decimal *number, bool fraction)
{
    if (!number->leading_count) {
        for (; *text == '0'; text++)
            number->exponent -= fraction;
        number->digits = text;
    }
    const char *start = text;
    uint64_t leading = number->leading;
    for (int room = 18 - number->leading_count; room && text_is_digit(*text); room--)
        leading = leading * 10 + (uint64_t)(*text++ - '0');
    number->leading = leading;
    number->leading_count += (int)(text - start);
    number->exponent -= fraction ? text - start : 0;
    for (; text_is_digit(*text); text++)
        number->exponent += !fraction;
    return text;
}

static const char *scan_exponent(const char *text, decimal *number)
{
    if (text_lower(*text) != 'e')
        return text;
    const char *digit = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!text_is_digit(*digit))
        return text;
    int64_t power = 0;
    for (; text_is_digit(*digit); digit++)
        if (power < INT64_MAX / 100)
            power = power * 10 + (*digit - '0');
    number->exponent += text[1] == '-' ? -power : power;
    return digit;
}

/* Compares the decimal with whole x 2^power. For a negative power, that has the digits of
 * whole x 5^-power. */
static int compare_exactly(const decimal *number, uint32_t whole, int power)
{
    uint8_t digits[128]; /* lowest first */
    int count = 0;
    for (; whole; whole /= 10)
        digits[count++] = (uint8_t)(whole % 10);
    for (int step = 0; step < (power < 0 ? -power : power); step++) {
        int carry = 0;
        for (int i = 0; i < count; i++) {
            carry += digits[i] * (power < 0 ? 5 : 2);
            digits[i] = (uint8_t)(carry % 10);
            carry /= 10;
        }
        if (carry)
            digits[count++] = (uint8_t)carry;
    }

    const int64_t longer =
        number->leading_count + number->exponent - count - (power < 0 ? power : 0);
    if (longer)
        return longer > 0 ? 1 : -1;
    for (const char *at = number->digits; at < number->digits_end || count;) {
        const int ours = at < number->digits_end ? *at++ : '0';
        if (ours == '.')
            continue;
        const int difference = ours - '0' - (count ? digits[--count] : 0);
        if (difference)
            return difference;
    }
    return 0;
}

/* The power of two by which the floats around `magnitude` are apart. */
static int gap_power(double magnitude)
{
    int power;
    frexp(magnitude, &power);
    return (power < FLT_MIN_EXP ? FLT_MIN_EXP : power) - FLT_MANT_DIG;
}

int number_compare(uint64_t digits, int exponent, float value)
{
    char text[NUMBER_ROOM];
    char *end = number_print_uint(text, (uint32_t)(digits / 10));
    *end++ = (char)('0' + digits % 10);
    *end = '\0';
    decimal number = {.exponent = exponent};
    number.digits_end = scan_digits(text, &number, false);
    const int power = gap_power(value);
    return compare_exactly(&number, (uint32_t)ldexp(value, -power), power);
}

static float nearest_float(const decimal *number)
{
    if (!number->leading || number->exponent < -70)
        return 0;
    if (number->exponent > 40)
        return INFINITY;
    const double estimate =
        number_times_ten_to((double)(int64_t)number->leading, (int)number->exponent);
    if (estimate > FLT_MIN && estimate < FLT_MAX && number_rounds_safely(estimate))
        return (float)estimate;

    const int power = gap_power(estimate);
    const uint32_t below = (uint32_t)ldexp(estimate, -power);
    const int side = compare_exactly(number, 2 * below + 1, power - 1);
    const double rounded = ldexp(below + (side > 0 || (side == 0 && below % 2)), power);
    return rounded > FLT_MAX ? INFINITY : (float)rounded;
}

const char *number_parse_any_float(const char *text, float *value)
{
    const char *start = text + (*text == '-' || *text == '+');
    if (!text_is_digit(start[*start == '.']))
        return NULL;
    decimal number = {0};
    const char *end = scan_digits(start, &number, false);
    if (*end == '.')
        end = scan_digits(end + 1, &number, true);
    number.digits_end = end;
    end = scan_exponent(end, &number);
    const float magnitude = nearest_float(&number);
    *value = *text == '-' ? -magnitude : magnitude;
    return end;
}

const char *number_finish_float(const char *text, const char *rest, uint64_t hundred_millionths,
                                float *value)
{
    double estimate = (double)(int64_t)hundred_millionths;
    static const double units[] = {1e-8, 1e-16};
    for (size_t i = 0; i < sizeof units / sizeof *units && text_is_digit(*rest); i++) {
        const uint64_t digits = digits_load(rest);
        const unsigned count = digits_count(digits);
        estimate += digits_fraction_value(digits, count) * units[i];
        rest += count;
    }
    decimal power = {.exponent = -8};
    const char *end = scan_exponent(rest, &power);
    if (text_is_digit(*rest) || power.exponent < -21 || power.exponent > 22)
        return number_parse_any_float(text, value);
    estimate = number_times_ten_to(estimate, (int)power.exponent);
    if (!number_rounds_safely(estimate))
        return number_parse_any_float(text, value);
    *value = (float)(*text == '-' ? -estimate : estimate);
    return end;
}

const char *number_parse_non_finite(const char *text, float *value)
{
    static const struct {
        const char *spelling;
        float value;
    } forms[] = {{"infinity", INFINITY}, {"inf", INFINITY}, {"1.#inf", INFINITY}, {"nan(ind)", NAN},
                 {"nan(snan)", NAN},     {"nan", NAN},      {"1.#ind", NAN},      {"1.#qnan", NAN},
                 {"1.#snan", NAN},       {"1.#qna", NAN},   {"1.#io", NAN},       {"1.#j", NAN}};
    const char *start = text + (*text == '-' || *text == '+');
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        const size_t length = strlen(forms[i].spelling);
        if (!text_slice_is_nocase(start, length, forms[i].spelling))
            continue;
        *value = *text == '-' ? -forms[i].value : forms[i].value;
        if (*start != '1')
            return start + length;
        /* Microsoft's forms are padded as if they were digits: 1.#IND00e+000. */
        return scan_exponent(start + length + strspn(start + length, "0"), &(decimal){0});
    }
    return NULL;
}
