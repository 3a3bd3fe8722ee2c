/* A picture's samples at the depth and in the channels that its file stores. */
#ifndef IMAGE_RASTER_H
#define IMAGE_RASTER_H

#include "base/report.h"

typedef enum raster_format {
    RASTER_UNKNOWN,
    RASTER_PNG,
    RASTER_JPEG,
    RASTER_BMP,
    RASTER_PNM,
    RASTER_TGA
} raster_format;

typedef struct raster_file {
    const uint8_t *bytes; /* followed by SOURCE_PADDING zeros */
    size_t size;
    const char *name;
    xm_report *report;
    unsigned threads; /* for decoding; 0 is one per core */
} raster_file;

typedef struct raster {
    size_t width, height;
    unsigned channels; /* grey; grey and alpha; RGB; RGBA */
    unsigned white;    /* the largest value; over 255, samples are uint16_t and not uint8_t */
    void *samples;     /* top row first; release with free() */
} raster;

/* By content. TGA has no signature, so it only means a header that could be one. */
raster_format raster_identify(const raster_file *file);

/* Reads the width and height alone. */
bool raster_measure(raster *picture, const raster_file *file);
/* Reads the rest, after raster_measure. */
bool raster_decode(raster *picture, const raster_file *file);

static inline unsigned raster_sample(const raster *picture, size_t index)
{
    return picture->white > UINT8_MAX ? ((const uint16_t *)picture->samples)[index]
                                      : ((const uint8_t *)picture->samples)[index];
}

#endif
