/* The decoders under raster.h, for what stb_image lacks or misreads, and what they share. */
#ifndef IMAGE_FORMATS_H
#define IMAGE_FORMATS_H

#include "image/raster.h"

bool pnm_has_signature(const raster_file *file);
bool pnm_measure(raster *picture, const raster_file *file);
bool pnm_decode(raster *picture, const raster_file *file);

/* The other two need a file that has passed the first. */
bool png_check_chunks(const raster_file *file);
bool png_is_plain_grey(const raster_file *file);
bool png_decode_grey(raster *picture, const raster_file *file);

bool jpeg_check_tables(const raster_file *file);

bool bmp_has_palette(const raster_file *file);
bool bmp_measure(raster *picture, const raster_file *file);
bool bmp_decode_paletted(raster *picture, const raster_file *file);

static inline bool raster_cut_off(const raster_file *file)
{
    return report_error(file->report, IN_FILE(file->name),
                        "the image is cut off after %zu byte%s; copy or export it again",
                        file->size, text_plural(file->size));
}

static inline uint32_t little_u16(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

static inline uint32_t little_u32(const uint8_t *bytes)
{
    return little_u16(bytes) | little_u16(bytes + 2) << 16;
}

static inline uint32_t big_u16(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

static inline uint32_t big_u32(const uint8_t *bytes)
{
    return big_u16(bytes) << 16 | big_u16(bytes + 2);
}

#endif
