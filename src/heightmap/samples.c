/* Integers and floats of any size and byte order. */
#include "heightmap/samples.h"

#include "base/endian.h"

#include <string.h>

static double half_value(uint64_t bits)
{
    const unsigned exponent = bits >> 10 & 31, fraction = bits & 1023;
    if (exponent == 31)
        return NAN;
    const uint64_t steps = exponent ? (uint64_t)(fraction + 1024) << (exponent - 1) : fraction;
    return (double)steps * (bits >> 15 ? -0x1p-24 : 0x1p-24);
}

static inline double value_of(const uint8_t *bytes, sample_type type)
{
    const uint64_t bits =
        type.big_endian ? load_big_uint(bytes, type.size) : load_uint(bytes, type.size);
    if (type.kind == SAMPLE_UNSIGNED)
        return (double)bits;
    if (type.kind == SAMPLE_SIGNED) {
        const uint64_t sign = (uint64_t)1 << ((8 * type.size - 1) % 64);
        return (double)(int64_t)((bits ^ sign) - sign);
    }
    if (type.size == 2)
        return half_value(bits);
    float single;
    double wide;
    memcpy(&single, &bits, sizeof single);
    memcpy(&wide, &bits, sizeof wide);
    return type.size == 4 ? single : wide;
}

double sample_value(const uint8_t *bytes, sample_type type)
{
    return value_of(bytes, type);
}

static inline void convert_all(xm_heightmap *map, const uint8_t *bytes, size_t stride,
                               sample_type type, double void_value)
{
    for (size_t i = 0; i < map->width * map->height; i++) {
        const double value = value_of(bytes + i * stride, type);
        map->samples[i] = value == void_value ? NAN : sample_or_void(value);
    }
}

void samples_convert(xm_heightmap *map, const uint8_t *bytes, size_t stride, sample_type type)
{
    const double values = ldexp(1, 8 * (int)type.size);
    const double lowest = type.kind == SAMPLE_SIGNED ? -values / 2 : 0;
    map->type_min = (float)lowest;
    map->type_max = type.kind == SAMPLE_FLOAT ? 1 : (float)(lowest + values - 1);

    const double void_value = type.kind == SAMPLE_SIGNED && type.size > 1 ? lowest : NAN;
    /* The common sizes get loops of their own. */
    if (type.size == 2)
        convert_all(map, bytes, stride, (sample_type){type.kind, 2, type.big_endian}, void_value);
    else if (type.size == 4)
        convert_all(map, bytes, stride, (sample_type){type.kind, 4, type.big_endian}, void_value);
    else
        convert_all(map, bytes, stride, type, void_value);
}
