/* The numbers of the binary encoding and of MSZIP. Storing one returns its end. */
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

static inline uint16_t load_u16(const char *at)
{
    uint16_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline uint32_t load_u32(const char *at)
{
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

#endif
