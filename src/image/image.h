/* Colour pictures: reading, resizing, and saving as PNG. */
#ifndef IMAGE_IMAGE_H
#define IMAGE_IMAGE_H

#include "base/source.h"

typedef struct image {
    size_t width, height;
    uint8_t *pixels; /* RGBA, top row first; release with free() */
} image;

/* The limits of a texture. The second is a gigabyte of RGBA, and the most that Direct3D takes. */
enum { IMAGE_MAX_SIDE = 32768, IMAGE_MAX_PIXELS = 16384 * 16384 };

/* Reports an error if a picture of this size is beyond them. */
bool image_check_size(size_t width, size_t height, const char *name, xm_report *report);

/* Reads PNG, JPEG, BMP, TGA, PGM, PPM, DDS, WebP and TIFF. A pipe or device is refused, and so is a
 * picture beyond the limits, by its header. */
bool image_load(image *picture, const char *path, xm_report *report);
bool image_decode(image *picture, source *in, xm_report *report);

bool image_is_opaque(const image *picture);
void image_undo_premultiplying(uint8_t *rgba, size_t count);

/* Makes a smoothly scaled copy. False means that memory ran out. */
bool image_resize(image *result, const image *picture, size_t width, size_t height);

/* Returns the bytes of a PNG, to be released with free(), or NULL. */
void *image_encode_png(const image *picture, size_t *size, xm_report *report);

/* The file appears whole or not at all. */
bool image_save_png(const image *picture, const char *path, xm_report *report);

#endif
