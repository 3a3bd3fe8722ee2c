/* Choosing a picture's decoder, and guarding stb_image where it would misread in silence. */
#include "image/raster.h"

#include "base/array.h"
#include "image/formats.h"
#include "image/stb.h"

#include <limits.h>
#include <string.h>

enum { TGA_HEADER_SIZE = 18, TGA_GREY = 3, TGA_RLE = 8, TGA_ALPHA_BITS = 15, TGA_MIRRORED = 16 };

static bool could_be_tga(const raster_file *file)
{
    const uint8_t *header = file->bytes;
    const unsigned type = header[2] & ~(unsigned)TGA_RLE, bits = header[16];
    return file->size >= TGA_HEADER_SIZE && header[1] <= 1 && type >= 1 && type <= TGA_GREY &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

raster_format raster_identify(const raster_file *file)
{
    const uint8_t *bytes = file->bytes;
    if (memcmp(bytes, "\x89PNG", 4) == 0)
        return RASTER_PNG;
    if (memcmp(bytes, "\xFF\xD8\xFF", 3) == 0)
        return RASTER_JPEG;
    if (memcmp(bytes, "BM", 2) == 0)
        return RASTER_BMP;
    if (pnm_has_signature(file))
        return RASTER_PNM;
    return could_be_tga(file) ? RASTER_TGA : RASTER_UNKNOWN;
}

/* ---- stb_image ------------------------------------------------------------------------------ */

/* stb_image makes up zeros after the end of a file. Feeding it ourselves shows when it does. */
typedef struct feed {
    const raster_file *file;
    size_t at;
    bool ran_out;
} feed;

static int feed_read(void *user, char *into, int wanted)
{
    feed *in = user;
    const size_t size = MIN_OF((size_t)wanted, in->file->size - in->at);
    memcpy(into, in->file->bytes + in->at, size);
    in->at += size;
    in->ran_out |= size == 0 && wanted > 0;
    return (int)size;
}

static void feed_skip(void *user, int count)
{
    feed *in = user;
    in->at += MIN_OF((size_t)count, in->file->size - in->at);
}

static int feed_ended(void *user)
{
    const feed *in = user;
    return in->at == in->file->size;
}

static const stbi_io_callbacks FEED = {feed_read, feed_skip, feed_ended};

static bool report_stb_failure(const feed *in)
{
    const char *reason = stbi_failure_reason();
    if (in->ran_out)
        return raster_cut_off(in->file);
    if (reason && strcmp(reason, "outofmem") == 0)
        return report_no_memory(in->file->report);
    if (reason && strcmp(reason, "too large") == 0)
        return report_error(in->file->report, IN_FILE(in->file->name),
                            "the image is too large to decode; save it as plain grey or as TIFF");
    return report_error(in->file->report, IN_FILE(in->file->name),
                        "the image is damaged or of a rare kind (%s); export it again as PNG",
                        reason ? reason : "no reason given");
}

static bool measure_with_stb(raster *picture, const raster_file *file)
{
    feed in = {.file = file};
    int width, height, channels;
    if (!stbi_info_from_callbacks(&FEED, &in, &width, &height, &channels))
        return report_stb_failure(&in);
    picture->width = (size_t)width;
    picture->height = (size_t)height;
    return true;
}

static bool decode_with_stb(raster *picture, const raster_file *file, bool wide)
{
    feed in = {.file = file};
    int width, height, channels;
    if (wide)
        picture->samples = stbi_load_16_from_callbacks(&FEED, &in, &width, &height, &channels, 0);
    else
        picture->samples = stbi_load_from_callbacks(&FEED, &in, &width, &height, &channels, 0);
    if (!picture->samples || in.ran_out)
        return report_stb_failure(&in);
    if ((size_t)width != picture->width || (size_t)height != picture->height)
        return report_error(file->report, IN_FILE(file->name), "the image's header is damaged");
    picture->channels = (unsigned)channels;
    picture->white = wide ? UINT16_MAX : UINT8_MAX;
    return true;
}

/* ---- TGA ------------------------------------------------------------------------------------ */

static void mirror_rows(raster *picture)
{
    const size_t pixel = picture->channels;
    for (size_t row = 0; row < picture->height; row++) {
        uint8_t *left = (uint8_t *)picture->samples + row * picture->width * pixel;
        for (uint8_t *right = left + (picture->width - 1) * pixel; left < right;
             left += pixel, right -= pixel) {
            uint8_t kept[4];
            memcpy(kept, left, pixel);
            memcpy(left, right, pixel);
            memcpy(right, kept, pixel);
        }
    }
}

static bool decode_tga(raster *picture, const raster_file *file)
{
    const uint8_t *header = file->bytes;
    const size_t bits = header[16], descriptor = header[17];
    const size_t palette = header[1] ? load_u16(header + 5) * ((header[7] + 7U) / 8) : 0;
    const size_t plain_size = picture->width * picture->height * ((bits + 7) / 8);
    if (!(header[2] & TGA_RLE) && file->size < TGA_HEADER_SIZE + header[0] + palette + plain_size)
        return raster_cut_off(file);
    if (!decode_with_stb(picture, file, false))
        return false;
    if (descriptor & TGA_MIRRORED)
        mirror_rows(picture);
    /* With no alpha bits, what stb_image takes for grey and alpha are the halves of one sample. */
    if (picture->channels == 2 && !(descriptor & TGA_ALPHA_BITS)) {
        picture->channels = 1;
        picture->white = UINT16_MAX;
    }
    return true;
}

/* ---- Any format ----------------------------------------------------------------------------- */

static bool measure(raster *picture, const raster_file *file)
{
    switch (raster_identify(file)) {
    case RASTER_PNG:
        return png_measure(picture, file);
    case RASTER_BMP:
        return bmp_measure(picture, file);
    case RASTER_PNM:
        return pnm_measure(picture, file);
    case RASTER_JPEG:
        return jpeg_check_tables(file) && measure_with_stb(picture, file);
    case RASTER_TGA:
        return measure_with_stb(picture, file);
    default:
        return report_error(file->report, IN_FILE(file->name),
                            "not a PNG, JPEG, BMP, TGA, PGM, PPM or DDS image");
    }
}

bool raster_measure(raster *picture, const raster_file *file)
{
    /* Beyond what any of the formats can pack into a byte. */
    enum { MOST_PIXELS_A_BYTE = 10000 };
    *picture = (raster){0};
    if (!measure(picture, file))
        return false;
    if (picture->width == 0 || picture->height == 0)
        return report_error(file->report, IN_FILE(file->name), "the image has no pixels");
    if ((uint64_t)picture->width * picture->height / MOST_PIXELS_A_BYTE > file->size)
        return raster_cut_off(file);
    return true;
}

static bool decode(raster *picture, const raster_file *file)
{
    const raster_format format = raster_identify(file);
    if (format == RASTER_PNM)
        return pnm_decode(picture, file);
    if (format == RASTER_TGA)
        return decode_tga(picture, file);
    if (format == RASTER_BMP && bmp_has_palette(file))
        return bmp_decode_paletted(picture, file);
    if (format == RASTER_PNG && png_is_plain_grey(file))
        return png_decode_grey(picture, file);
    const bool wide = format == RASTER_PNG &&
                      stbi_is_16_bit_from_memory(file->bytes, (int)MIN_OF(file->size, INT_MAX));
    return decode_with_stb(picture, file, wide);
}

bool raster_decode(raster *picture, const raster_file *file)
{
    if (decode(picture, file))
        return true;
    free(picture->samples);
    picture->samples = NULL;
    return false;
}
