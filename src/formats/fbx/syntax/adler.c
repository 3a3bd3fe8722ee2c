#include "formats/fbx/syntax/adler.h"

#include "base/avx2.h"

#include <zlib.h>

#ifdef HAVE_AVX2

/* A block is short enough that its sums fit in 32 bits. */
enum { MODULUS = 65521, STEP = 32, BLOCK_SIZE = 4096 };

/* The low half of a checksum sums the bytes, and the high half sums the low half after each byte.
 * So a byte counts in the high half once for each byte from itself to the end. */
static AVX2 uint32_t add_block(uint32_t checksum, const uint8_t *bytes)
{
    const __m256i to_end =
        _mm256_setr_epi8(32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14,
                         13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1);
    const __m256i zero = _mm256_setzero_si256(), ones = _mm256_set1_epi16(1);
    __m256i plain = zero, weighted = zero;
    for (size_t at = 0; at < BLOCK_SIZE; at += STEP) {
        const __m256i step = _mm256_loadu_si256((const void *)(bytes + at));
        const __m256i within = _mm256_madd_epi16(_mm256_maddubs_epi16(step, to_end), ones);
        const __m256i earlier = _mm256_slli_epi32(plain, 5); /* times STEP */
        weighted = _mm256_add_epi32(weighted, _mm256_add_epi32(within, earlier));
        plain = _mm256_add_epi32(plain, _mm256_sad_epu8(step, zero));
    }
    uint32_t lows[8], highs[8];
    _mm256_storeu_si256((void *)lows, plain);
    _mm256_storeu_si256((void *)highs, weighted);
    uint64_t low = checksum & 0xFFFF, high = (checksum >> 16) + low * BLOCK_SIZE;
    for (size_t i = 0; i < 8; i++) {
        low += lows[i];
        high += highs[i];
    }
    return (uint32_t)(high % MODULUS << 16 | low % MODULUS);
}

#endif

uint32_t fbx_adler32(uint32_t checksum, const uint8_t *bytes, size_t size)
{
#ifdef HAVE_AVX2
    for (; size >= BLOCK_SIZE && avx2_works(); size -= BLOCK_SIZE, bytes += BLOCK_SIZE)
        checksum = add_block(checksum, bytes);
#endif
    return (uint32_t)adler32_z(checksum, bytes, size);
}
