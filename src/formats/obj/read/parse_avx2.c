/* One comparison marks every byte that is not a digit. The fields' borders are then bits of a
 * register, so no field waits for the one before it, and all are converted together. */
#include "formats/obj/read/parse_avx2.h"

#ifdef HAVE_AVX2
#include <string.h>

AVX2_STEP __m128i load_16(const void *bytes)
{
    return _mm_loadu_si128((const __m128i *)bytes);
}

AVX2_STEP __m256i load_32(const void *bytes)
{
    return _mm256_loadu_si256((const __m256i *)bytes);
}

AVX2_STEP uint64_t bits_of(__m256i comparison)
{
    return (uint32_t)_mm256_movemask_epi8(comparison);
}

/* The addition moves the digits to the top of the signed range. */
AVX2_STEP uint64_t non_digits(__m256i text)
{
    const __m256i moved = _mm256_add_epi8(text, _mm256_set1_epi8(INT8_MAX - '9'));
    return bits_of(_mm256_cmpgt_epi8(_mm256_set1_epi8(INT8_MAX - 9), moved));
}

AVX2_STEP uint64_t places_of(__m256i text, char c)
{
    return bits_of(_mm256_cmpeq_epi8(text, _mm256_set1_epi8(c)));
}

/* Each four characters, digits or NUL, become their value in a 32-bit lane. */
AVX2_STEP __m256i values_of_fours(__m256i text)
{
    const __m256i digits = _mm256_and_si256(text, _mm256_set1_epi8(0x0F));
    return _mm256_madd_epi16(_mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 | 1 << 8)),
                             _mm256_set1_epi32(100 | 1 << 16));
}

typedef struct decimal {
    __m128i digits; /* without the point, and ending in the last byte */
    double scale;   /* that gives them their sign and their point */
} decimal;

/* Takes the decimal that follows the first of the marks, and leaves the one that ends it first. */
AVX2_STEP bool take_decimal(const char *line, uint64_t *marks, decimal *number)
{
    static const int8_t ramp[] = {-16, -15, -14, -13, -12, -11, -10, -9, -8, -7, -6,
                                  -5,  -4,  -3,  -2,  -1,  0,   1,   2,  3,  4,  5,
                                  6,   7,   8,   9,   10,  11,  12,  13, 14, 15};
    static const int8_t past_point[] = {[16] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
#define BOTH(scale)                                                                                \
    {                                                                                              \
        scale, -(scale)                                                                            \
    }
    static const double scales[][2] = {BOTH(1e0),   BOTH(1e-1),  BOTH(1e-2),  BOTH(1e-3),
                                       BOTH(1e-4),  BOTH(1e-5),  BOTH(1e-6),  BOTH(1e-7),
                                       BOTH(1e-8),  BOTH(1e-9),  BOTH(1e-10), BOTH(1e-11),
                                       BOTH(1e-12), BOTH(1e-13), BOTH(1e-14)};
    const char *space = line + _tzcnt_u64(*marks);
    if (*space != ' ')
        return false;
    const bool negative = space[1] == '-';
    const char *start = space + 1 + negative, *point = line + _tzcnt_u64(*marks &= *marks - 1);
    size_t decimals = 0;
    if (*point == '.')
        decimals = (size_t)(line + _tzcnt_u64(*marks &= *marks - 1) - point - 1);
    const size_t count = (size_t)(point - start) + decimals;
    if (point == start || count > 15)
        return false;
    const __m128i order = _mm_add_epi8(load_16(ramp + count), load_16(past_point + decimals));
    *number = (decimal){_mm_shuffle_epi8(load_16(start), order), scales[decimals][negative]};
    return true;
}

/* Three decimals take at most 54 of the 64 bytes that are marked. */
AVX2_STEP const char *read_decimals(const char *at, bool third, float values[static 4])
{
    const __m256i low = load_32(at), high = load_32(at + 32);
    const uint64_t signs = (places_of(low, '-') | places_of(high, '-') << 32) &
                           (places_of(low, ' ') | places_of(high, ' ') << 32) << 1;
    uint64_t marks = (non_digits(low) | non_digits(high) << 32) & ~signs;
    decimal x, y, z = {_mm_setzero_si128(), 0};
    if (!(marks & 1) || !take_decimal(at, &marks, &x) || !take_decimal(at, &marks, &y) ||
        (third && !take_decimal(at, &marks, &z)))
        return NULL;

    /* Packing works within each half, so this gives x, y, z and 0, each in two lanes. */
    const __m256i fours = _mm256_packus_epi32(values_of_fours(_mm256_set_m128i(z.digits, x.digits)),
                                              values_of_fours(_mm256_zextsi128_si256(y.digits)));
    const __m256i eights = _mm256_madd_epi16(fours, _mm256_set1_epi32(10000 | 1 << 16));
    const __m256i halves =
        _mm256_permutevar8x32_epi32(eights, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
    const __m256d whole = _mm256_add_pd(
        _mm256_mul_pd(_mm256_cvtepi32_pd(_mm256_castsi256_si128(halves)), _mm256_set1_pd(1e8)),
        _mm256_cvtepi32_pd(_mm256_extracti128_si256(halves, 1)));
    const __m256d estimates = _mm256_mul_pd(whole, _mm256_setr_pd(x.scale, y.scale, z.scale, 0));

    /* Near the midpoint of two floats, a nudge either way changes the rounding. */
    const __m256i bits = _mm256_castpd_si256(estimates), nudge = _mm256_set1_epi64x(16);
    const __m256i lost = _mm256_and_si256(bits, _mm256_set1_epi64x(0x1FFFFFFF));
    const __m256i doubt = _mm256_xor_si256(
        _mm256_cmpgt_epi64(_mm256_add_epi64(lost, nudge), _mm256_set1_epi64x(0x10000000)),
        _mm256_cmpgt_epi64(_mm256_sub_epi64(lost, nudge), _mm256_set1_epi64x(0x10000000)));
    _mm_storeu_ps(values, _mm256_cvtpd_ps(estimates));
    const char *end = at + _tzcnt_u64(marks);
    return bits_of(doubt) || (unsigned char)*end > ' ' ? NULL : end;
}

AVX2 const char *obj_wide_pair(const char *at, float values[static 4])
{
    return read_decimals(at, false, values);
}

AVX2 const char *obj_wide_triple(const char *at, float values[static 4])
{
    return read_decimals(at, true, values);
}

AVX2_STEP long long load_8(const char *bytes)
{
    long long word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Gives the three indices counted from 0, with XM_NONE for one that is absent. */
AVX2_STEP const char *read_corner(const char *at, __m128i *indices)
{
    uint32_t marks = (uint32_t)non_digits(load_32(at));
    const uint32_t first = _tzcnt_u32(marks);
    uint32_t second = first, end = first, lengths = first; /* a byte for each field */
    if (at[first] == '/') {
        end = second = _tzcnt_u32(marks &= marks - 1);
        lengths |= (second - first - 1) << 8;
        if (at[second] == '/') {
            end = _tzcnt_u32(marks & (marks - 1));
            lengths |= (end - second - 1) << 16;
        }
    }
    const uint32_t spare = 0x08080808 - lengths;
    if (!first || spare & 0x80808080 || at[end - 1] == '/')
        return NULL;

    const __m256i shifts = _mm256_cvtepu8_epi64(_mm_cvtsi32_si128((int)(spare * 8)));
    const __m256i text = _mm256_sllv_epi64(
        _mm256_setr_epi64x(load_8(at), load_8(at + first + 1), load_8(at + second + 1), 0), shifts);
    const __m256i fours = values_of_fours(text);
    const __m128i numbers = _mm_madd_epi16(
        _mm_packus_epi32(_mm256_castsi256_si128(fours), _mm256_extracti128_si256(fours, 1)),
        _mm_set1_epi32(10000 | 1 << 16));
    const __m128i zeros = _mm_cmpeq_epi32(numbers, _mm_setzero_si128());
    if (!_mm_testz_si128(zeros, _mm_cvtepu8_epi32(_mm_cvtsi32_si128((int)lengths))))
        return NULL;
    *indices = _mm_sub_epi32(numbers, _mm_set1_epi32(1));
    return at + end;
}

AVX2 size_t obj_wide_corners(const char **text, obj_values *values)
{
    const size_t first = values->corners[OBJ_POSITIONS].count;
    uint32_t *positions = values->corners[OBJ_POSITIONS].items + first;
    uint32_t *uvs = values->corners[OBJ_UVS].items + first;
    uint32_t *normals = values->corners[OBJ_NORMALS].items + first;
    const char *at = *text;
    size_t size = 0;
    __m128i indices;
    for (const char *end; *at == ' ' && (end = read_corner(at + 1, &indices)); at = end, size++) {
        positions[size] = (uint32_t)_mm_cvtsi128_si32(indices);
        uvs[size] = (uint32_t)_mm_extract_epi32(indices, 1);
        normals[size] = (uint32_t)_mm_extract_epi32(indices, 2);
    }
    *text = at;
    return size;
}
#endif
