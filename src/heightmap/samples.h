/* Numbers as files store them, turned into samples. */
#ifndef HEIGHTMAP_SAMPLES_H
#define HEIGHTMAP_SAMPLES_H

#include "xmesh.h"

#include <math.h>

typedef enum sample_kind { SAMPLE_UNSIGNED, SAMPLE_SIGNED, SAMPLE_FLOAT } sample_kind;

typedef struct sample_type {
    sample_kind kind;
    size_t size; /* 1, 2, 4 or 8 bytes */
    bool big_endian;
} sample_type;

/* The number as it stands, void or not. */
double sample_value(const uint8_t *bytes, sample_type type);

/* GIS programs mark a void with the largest or smallest float, whether they say so or not. */
static inline float sample_or_void(double value)
{
    return fabs(value) < 1e30 ? (float)value : NAN;
}

/* Fills the map's samples, from numbers that are `stride` bytes apart, and sets its type's range.
 * The lowest value of a signed 16-bit or 32-bit type is a void. */
void samples_convert(xm_heightmap *map, const uint8_t *bytes, size_t stride, sample_type type);

#endif
