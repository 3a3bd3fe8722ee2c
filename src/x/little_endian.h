/* Storing the numbers of the binary encoding and of MSZIP. Each returns the end. */
#ifndef X_LITTLE_ENDIAN_H
#define X_LITTLE_ENDIAN_H

#include <stdint.h>
#include <string.h>

static inline char *store_u16(char *out, uint32_t value)
{
    const uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8)};
    memcpy(out, bytes, sizeof bytes);
    return out + sizeof bytes;
}

static inline char *store_u32(char *out, uint32_t value)
{
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    value = __builtin_bswap32(value);
#endif
    memcpy(out, &value, sizeof value);
    return out + sizeof value;
}

#endif
