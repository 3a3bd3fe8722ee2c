/* Eight decimal digits at a time, in the bytes of one 64-bit word with the first digit lowest. */
#ifndef BASE_DIGITS_H
#define BASE_DIGITS_H

#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "xmesh needs a little-endian machine");

#define DIGITS_ZEROS 0x3030303030303030U

/* Eight characters, with each digit turned into its value. */
static inline uint64_t digits_load(const char *text)
{
    uint64_t word;
    memcpy(&word, text, sizeof word);
    return word ^ DIGITS_ZEROS;
}

static inline void digits_store(char *out, uint64_t digits)
{
    digits |= DIGITS_ZEROS;
    memcpy(out, &digits, sizeof digits);
}

/* How many of the leading bytes are digits: 0 to 8. */
static inline unsigned digits_count(uint64_t word)
{
    const uint64_t others = (word | (word + 0x0606060606060606U)) & 0xF0F0F0F0F0F0F0F0U;
    return others ? (unsigned)__builtin_ctzll(others) / 8 : 8;
}

/* The number that all eight digits spell. Each step joins neighbours. */
static inline uint32_t digits_value(uint64_t digits)
{
    digits = (digits * (1 + (10 << 8)) >> 8) & 0x00FF00FF00FF00FFU;
    digits = (digits * (1 + (100 << 16)) >> 16) & 0x0000FFFF0000FFFFU;
    return (uint32_t)(digits * (1 + (10000ULL << 32)) >> 32);
}

/* The number that the first `count` digits spell, for a count of 1 to 8. */
static inline uint32_t digits_leading_value(uint64_t word, unsigned count)
{
    return digits_value(word << (64 - 8 * count));
}

/* The same for a count of 0 to 8, with zeros after them to make eight digits. */
static inline uint32_t digits_fraction_value(uint64_t word, unsigned count)
{
    return digits_value(count < 8 ? word & ~(~0ULL << 8 * count) : word);
}

/* The digits of a value below 10^8, with leading zeros. Each step halves every group, dividing by
 * a multiplication that is exact in that range. */
static inline uint64_t digits_of(uint32_t value)
{
    const uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    const uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007F0000007FU;
    const uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    const uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000FU;
    return tens | (twos - tens * 10) << 8;
}

#endif
