/* Whole numbers as files hold them: little-endian, unless the name says big. Storing one returns
 * its end. */
#ifndef BASE_ENDIAN_H
#define BASE_ENDIAN_H

#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "xmesh needs a little-endian machine");

static inline char *store_u16(char *out, uint32_t value)
{
    memcpy(out, &value, 2);
    return out + 2;
}

static inline char *store_u32(char *out, uint32_t value)
{
    memcpy(out, &value, 4);
    return out + 4;
}

static inline uint16_t load_u16(const void *at)
{
    uint16_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline uint32_t load_u32(const void *at)
{
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

/* A number of 1 to 8 bytes. */
static inline uint64_t load_uint(const void *at, size_t size)
{
    const uint8_t *bytes = at;
    uint64_t value = 0;
    for (size_t i = size; i > 0; i--)
        value = value << 8 | bytes[i - 1];
    return value;
}

static inline uint16_t load_big_u16(const void *at)
{
    return __builtin_bswap16(load_u16(at));
}

static inline uint32_t load_big_u32(const void *at)
{
    return __builtin_bswap32(load_u32(at));
}

static inline uint64_t load_big_uint(const void *at, size_t size)
{
    return __builtin_bswap64(load_uint(at, size)) >> (64 - 8 * size);
}

#endif
