/* The numbers of a TIFF's current image, out of its strips or tiles. */
#ifndef HEIGHTMAP_FORMS_TIFF_PIXELS_H
#define HEIGHTMAP_FORMS_TIFF_PIXELS_H

#include "image/tiff.h"

#ifdef HAVE_TIFF

typedef struct tiff_layout {
    uint32_t width, height;
    uint32_t tile_width, tile_height; /* a strip is a tile as wide as the image */
    uint16_t bits, bands, format, photometric, orientation;
    size_t planes;      /* 1, or one for each band */
    size_t sample_size; /* the whole bytes that hold `bits` */
    size_t alpha_band;  /* 0 if there is none */
} tiff_layout;

tiff_layout tiff_layout_of(const tiff_file *file);

/* Reports an error if the file is too short for an image of that size, however well packed. */
bool tiff_check_length(const tiff_file *file, const tiff_layout *layout);

/* Whether the tile with this pixel is stored. A sparse file leaves some out. */
bool tiff_has_tile(const tiff_file *file, size_t x, size_t y, size_t plane);

/* Returns the pixels row by row, each with all its bands, or NULL. An absent tile is zeros. */
uint8_t *tiff_read_pixels(tiff_file *file, const tiff_layout *layout);

#endif

#endif
