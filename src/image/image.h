/* Colour pictures: textures in, PNG out. */
#ifndef IMAGE_IMAGE_H
#define IMAGE_IMAGE_H

#include "base/source.h"

typedef struct image {
    size_t width, height;
    uint8_t *pixels; /* RGBA, top row first; release with free() */
} image;

/* Reads PNG, JPEG, BMP, TGA, PGM, PPM and DDS. A pipe or device is refused. */
bool image_load(image *picture, const char *path, xm_report *report);
bool image_decode(image *picture, source *in, xm_report *report);

/* Returns the bytes of a PNG, to be released with free(), or NULL. */
void *image_encode_png(const image *picture, size_t *size, xm_report *report);

/* The file appears whole or not at all. */
bool image_save_png(const image *picture, const char *path, xm_report *report);

#endif
