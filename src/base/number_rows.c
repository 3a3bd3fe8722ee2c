/* AVX2 prints eight numbers at a time. What is left over, what is out of its range, and everything
 * on other processors goes through the printers of number.h, which give the same bytes. */
#include "base/number_rows.h"

#include "base/avx2.h"

typedef struct printer {
    char *out;
    const number_ending *next, *first, *last;
} printer;

static printer printer_at(char *out, const number_ending *endings, size_t width)
{
    return (printer){out, endings, endings, endings + width - 1};
}

static inline void end_number(printer *to, char *end)
{
    const number_ending *ending = to->next;
    to->out = end + ending->length;
    to->next = ending == to->last ? to->first : ending + 1;
    memcpy(end, ending, sizeof *ending);
}

#ifdef HAVE_AVX2
enum { BATCH = 8 };

/* Each 32-bit lane, below 10^4, becomes its four digits as in digits_of. */
AVX2_STEP __m256i four_digits(__m256i values)
{
    const __m256i hundreds =
        _mm256_srli_epi16(_mm256_mulhi_epu16(values, _mm256_set1_epi32(5243)), 3);
    const __m256i rest =
        _mm256_sub_epi16(values, _mm256_mullo_epi16(hundreds, _mm256_set1_epi32(100)));
    const __m256i twos = _mm256_or_si256(hundreds, _mm256_slli_epi32(rest, 16));
    const __m256i tens = _mm256_mulhi_epu16(twos, _mm256_set1_epi16(6554));
    const __m256i ones = _mm256_sub_epi16(twos, _mm256_mullo_epi16(tens, _mm256_set1_epi16(10)));
    return _mm256_or_si256(tens, _mm256_slli_epi16(ones, 8));
}

/* Each 64-bit lane, below 10^8, becomes its eight digits. */
AVX2_STEP __m256i eight_digits(__m256i values)
{
    const __m256i high =
        _mm256_srli_epi64(_mm256_mul_epu32(values, _mm256_set1_epi64x(109951163)), 40);
    const __m256i low = _mm256_sub_epi64(values, _mm256_mul_epu32(high, _mm256_set1_epi64x(10000)));
    return four_digits(_mm256_or_si256(high, _mm256_slli_epi64(low, 32)));
}

/* Prints whole batches up to the first with a value of nine digits, and returns how many values. */
AVX2 static size_t print_uints_avx2(printer *state, const uint32_t *values, size_t count)
{
    printer to = *state; /* a copy that the stores cannot alias */
    size_t done = 0;
    for (; done + BATCH <= count; done += BATCH) {
        const __m256i batch = _mm256_loadu_si256((const __m256i *)(values + done));
        const __m256i capped = _mm256_min_epu32(batch, _mm256_set1_epi32(99999999));
        if (_mm256_movemask_epi8(_mm256_cmpeq_epi32(batch, capped)) != -1)
            break;
        uint64_t digits[BATCH];
        _mm256_storeu_si256((__m256i *)digits,
                            eight_digits(_mm256_cvtepu32_epi64(_mm256_castsi256_si128(batch))));
        _mm256_storeu_si256((__m256i *)digits + 1, eight_digits(_mm256_cvtepu32_epi64(
                                                       _mm256_extracti128_si256(batch, 1))));
#pragma GCC unroll 8
        for (size_t i = 0; i < BATCH; i++) {
            const uint64_t zeros = _tzcnt_u64(digits[i] | 1ULL << 56) / 8;
            digits_store(to.out, digits[i] >> 8 * zeros);
            end_number(&to, to.out + 8 - zeros);
        }
    }
    *state = to;
    return done;
}

/* Four floats as 4 whole digits and 12 decimals, in two halves of eight digits. */
typedef struct fixed_floats {
    __m256i upper, lower;
    int settled; /* a bit for each whose digits are sure to be the right ones */
} fixed_floats;

/* The choice of number_print_float, in doubles, where every product is exact: a float has 24 bits
 * and 5^12 has 28. `scale` is the power of ten that puts neighbouring floats 1 to 10 apart. */
AVX2_STEP void choose_digits(fixed_floats *fixed, __m128 magnitudes, __m128 scale_low,
                             __m128 scale_high, __m128 reach)
{
    enum { NEAREST = _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC };
    const __m256d scale = _mm256_cvtps_pd(scale_low) * _mm256_cvtps_pd(scale_high);
    const __m256d value = _mm256_cvtps_pd(magnitudes), whole = _mm256_floor_pd(value);
    const __m256d exact = (value - whole) * scale, limit = _mm256_cvtps_pd(reach) * scale;
    const __m256d shorter = _mm256_round_pd(exact * 0.1, NEAREST) * 10;
    const __m256d miss = _mm256_andnot_pd(_mm256_set1_pd(-0.0), shorter - exact);
    const __m256d reads_back = _mm256_cmp_pd(miss, limit, _CMP_LE_OQ);
    const __m256d chosen = _mm256_blendv_pd(_mm256_round_pd(exact, NEAREST), shorter, reads_back);
    fixed->settled = _mm256_movemask_pd(
        _mm256_or_pd(reads_back, _mm256_cmp_pd(limit, _mm256_setzero_pd(), _CMP_GT_OQ)));

    const __m256d decimals = chosen * (1e12 / scale);
    const __m256d leading = _mm256_floor_pd((decimals + 0.5) * 1e-8);
    /* Adding 2^52 leaves an integer in a double's low bits. */
    const __m256i low_bits = _mm256_set1_epi64x(0xFFFFFFFF);
    fixed->upper = eight_digits(_mm256_castpd_si256(whole * 1e4 + leading + 0x1p52) & low_bits);
    fixed->lower = eight_digits(_mm256_castpd_si256(decimals - leading * 1e8 + 0x1p52) & low_bits);
}

/* Writes the 16 digits of each of a batch's floats. Returns a bit for each that they are right for:
 * zero, and from 2^-16 to below 10^4, but for powers of two with many decimals. */
AVX2_STEP unsigned spell_floats(const float *values, uint8_t (*digits)[16])
{
    const __m256i zero = _mm256_setzero_si256();
    const __m256i bits = _mm256_loadu_si256((const __m256i *)values) & _mm256_set1_epi32(INT32_MAX);
    const __m256i in_range = _mm256_cmpgt_epi32(bits, _mm256_set1_epi32(0x377FFFFF)) &
                             _mm256_cmpgt_epi32(_mm256_set1_epi32(0x461C4000), bits);
    const __m256i clamped = _mm256_blendv_epi8(_mm256_set1_epi32(0x3F800000), bits, in_range);
    const __m256i biased = _mm256_srli_epi32(clamped, 23);

    /* One less than number_print_float's count of decimals. */
    const __m256i halvings = _mm256_sub_epi32(_mm256_set1_epi32(150), biased);
    const __m256i tens = _mm256_mulhi_epu16(halvings, _mm256_set1_epi32(1233 << 4));
    const __m256 scale_low = _mm256_permutevar8x32_ps(
        _mm256_setr_ps(1e1F, 1e2F, 1e3F, 1e4F, 1e5F, 1e6F, 1e7F, 1e8F), tens);
    const __m256 scale_high = _mm256_blendv_ps(_mm256_set1_ps(1), _mm256_set1_ps(1e8F),
                                               _mm256_castsi256_ps(_mm256_slli_epi32(tens, 28)));

    /* Half the gap to the next float. It is narrower below a power of two, so those get none. */
    const __m256i is_power = _mm256_cmpeq_epi32(_mm256_slli_epi32(clamped, 9), zero);
    const __m256 reach = _mm256_castsi256_ps(_mm256_andnot_si256(
        is_power, _mm256_slli_epi32(_mm256_sub_epi32(biased, _mm256_set1_epi32(24)), 23)));

    const __m256 magnitudes = _mm256_castsi256_ps(bits & in_range);
    fixed_floats halves[2];
    choose_digits(&halves[0], _mm256_castps256_ps128(magnitudes), _mm256_castps256_ps128(scale_low),
                  _mm256_castps256_ps128(scale_high), _mm256_castps256_ps128(reach));
    choose_digits(&halves[1], _mm256_extractf128_ps(magnitudes, 1),
                  _mm256_extractf128_ps(scale_low, 1), _mm256_extractf128_ps(scale_high, 1),
                  _mm256_extractf128_ps(reach, 1));
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++) {
        __m128i *slots = (__m128i *)digits[4 * i];
        _mm256_storeu2_m128i(slots + 2, slots,
                             _mm256_unpacklo_epi64(halves[i].upper, halves[i].lower));
        _mm256_storeu2_m128i(slots + 3, slots + 1,
                             _mm256_unpackhi_epi64(halves[i].upper, halves[i].lower));
    }
    const __m256i usable = in_range | _mm256_cmpeq_epi32(bits, zero);
    return (unsigned)(_mm256_movemask_ps(_mm256_castsi256_ps(usable)) &
                      (halves[0].settled | halves[1].settled << 4));
}

/* Drops the zeros at both ends and puts in the point. At most 14 characters remain. */
AVX2_STEP char *print_spelled(char *out, const uint8_t *spelled, bool negative)
{
    /* Read from the count of leading zeros on: where each character comes from, and its base. */
    static const int8_t places[20] = {0, 1, 2, 3, -1, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    static const char bases[] = "0000.000000000000000";
    const __m128i digits = _mm_loadu_si128((const __m128i *)spelled);
    /* The digits on both sides of the point always count. */
    const unsigned kept =
        (unsigned)_mm_movemask_epi8(_mm_cmpgt_epi8(digits, _mm_setzero_si128())) | 0x18;
    const unsigned first = _tzcnt_u32(kept), last = 31 - (unsigned)__builtin_clz(kept);
    *out = '-';
    out += negative;
    _mm_storeu_si128((__m128i *)out,
                     _mm_shuffle_epi8(digits, _mm_loadu_si128((const __m128i *)(places + first))) |
                         _mm_loadu_si128((const __m128i *)(bases + first)));
    return out + (last - first + 2);
}

/* Prints whole batches, and returns how many values. */
AVX2 static size_t print_floats_avx2(printer *state, const float *values, size_t count)
{
    /* Spelling a run of batches before printing any keeps their long chains of steps overlapped. */
    enum { RUN = 64 };
    printer to = *state;
    count -= count % BATCH;
    for (size_t done = 0; done < count; done += RUN) {
        const size_t run = count - done < RUN ? count - done : RUN;
        uint8_t digits[RUN][16];
        uint64_t spelled = 0;
        for (size_t i = 0; i < run; i += BATCH)
            spelled |= (uint64_t)spell_floats(values + done + i, digits + i) << i;
        for (size_t i = 0; i < run; i++, spelled >>= 1) {
            uint32_t bits;
            memcpy(&bits, values + done + i, sizeof bits);
            end_number(&to, spelled & 1 ? print_spelled(to.out, digits[i], bits >> 31)
                                        : number_print_float(to.out, values[done + i]));
        }
    }
    *state = to;
    return count;
}
#endif

char *number_print_float_rows(char *out, const float *values, size_t rows, size_t width,
                              const number_ending *endings)
{
    printer to = printer_at(out, endings, width);
    size_t done = 0;
#ifdef HAVE_AVX2
    if (avx2_works())
        done = print_floats_avx2(&to, values, rows * width);
#endif
    for (; done < rows * width; done++)
        end_number(&to, number_print_float(to.out, values[done]));
    return to.out;
}

char *number_print_uint_rows(char *out, const uint32_t *values, size_t rows, size_t width,
                             const number_ending *endings)
{
    printer to = printer_at(out, endings, width);
    size_t done = 0;
#ifdef HAVE_AVX2
    if (avx2_works())
        done = print_uints_avx2(&to, values, rows * width);
#endif
    for (; done < rows * width; done++)
        end_number(&to, number_print_uint(to.out, values[done]));
    return to.out;
}
