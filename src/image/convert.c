#include "image/convert.h"

#include "base/array.h"
#include "image/dds.h"
#include "image/png_encode.h"
#include "image/stb.h"

#include <assert.h>
#include <string.h>

static void add_piece(void *out, void *bytes, int size)
{
    buffer_add(out, bytes, (size_t)size);
}

static void write_pixels(buffer *out, image_kind kind, const image *picture, int channels)
{
    assert(kind == IMAGE_BMP || kind == IMAGE_TGA);
    const int width = (int)picture->width, height = (int)picture->height;
    int written;
    if (kind == IMAGE_BMP)
        written = stbi_write_bmp_to_func(add_piece, out, width, height, channels, picture->pixels);
    else
        written = stbi_write_tga_to_func(add_piece, out, width, height, channels, picture->pixels);
    out->failed |= !written;
}

static void write_without_alpha(buffer *out, image_kind kind, const image *picture)
{
    const size_t count = picture->width * picture->height;
    uint8_t *colors = array_new(count, 3);
    if (!colors) {
        out->failed = true;
        return;
    }
    for (size_t i = 0; i < count; i++)
        memcpy(colors + 3 * i, picture->pixels + 4 * i, 3);
    write_pixels(out, kind, &(image){picture->width, picture->height, colors}, 3);
    free(colors);
}

void *image_encode(const image *picture, image_kind kind, unsigned threads, size_t *size,
                   xm_report *report)
{
    /* A PNG chunk holds 2 GB, and stb_image_write counts bytes in an int. */
    enum { MOST_PIXELS = 400000000 };
    if (picture->width * picture->height > MOST_PIXELS) {
        report_error(report, NOWHERE, "%zu x %zu pixels are too many for a %s", picture->width,
                     picture->height, image_kind_name(kind));
        return NULL;
    }
    /* Some engines blend, and so sort, every texture that has an alpha channel. */
    buffer out = {0};
    if (kind == IMAGE_DDS)
        dds_encode(picture, threads, &out);
    else if (kind == IMAGE_PNG)
        png_encode(picture, !image_is_opaque(picture), threads, &out);
    else if (image_is_opaque(picture))
        write_without_alpha(&out, kind, picture);
    else
        write_pixels(&out, kind, picture, 4);
    *size = out.size;
    void *bytes = buffer_take(&out);
    if (!bytes)
        report_no_memory(report);
    return bytes;
}

/* ---- Converting ----------------------------------------------------------------------------- */

typedef struct extent {
    size_t width, height;
} extent;

static size_t nearest_power_of_two(size_t side)
{
    size_t power = 1;
    while (2 * power * power < side * side)
        power *= 2;
    return power;
}

/* Both sides are halved together, so that the detail stays as fine one way as the other. */
static extent fit_powers_of_two(extent size, size_t limit)
{
    assert(size.width <= IMAGE_MAX_SIDE && size.height <= IMAGE_MAX_SIDE);
    extent fitted = {nearest_power_of_two(size.width), nearest_power_of_two(size.height)};
    while (fitted.width > limit || fitted.height > limit ||
           fitted.width * fitted.height > IMAGE_MAX_PIXELS)
        fitted = (extent){MAX_OF(fitted.width / 2, 1), MAX_OF(fitted.height / 2, 1)};
    return fitted;
}

static extent converted_size(const image *picture, image_kind kind, size_t limit)
{
    extent size = {picture->width, picture->height};
    if (limit)
        size = fit_powers_of_two(size, limit);
    /* Direct3D 9 takes a compressed texture only in whole blocks. */
    if (kind == IMAGE_DDS && (limit == 0 || limit >= 4))
        size = (extent){(size.width + 3) / 4 * 4, (size.height + 3) / 4 * 4};
    return size;
}

image_kind image_converted_kind(const image_header *header, const xm_texture_options *options)
{
    switch (options->format) {
    case XM_IMAGE_PNG:
        return IMAGE_PNG;
    case XM_IMAGE_BMP:
        return IMAGE_BMP;
    case XM_IMAGE_TGA:
        return IMAGE_TGA;
    case XM_IMAGE_DDS:
        return IMAGE_DDS;
    default:
        break;
    }
    const image_kind kind = header->kind;
    return kind == IMAGE_BMP || kind == IMAGE_TGA || kind == IMAGE_DDS ? kind : IMAGE_PNG;
}

static bool side_fits(size_t side, size_t limit)
{
    return side > 0 && side <= limit && (side & (side - 1)) == 0;
}

bool image_needs_converting(const image_header *header, const xm_texture_options *options)
{
    const size_t limit = options->size;
    if (limit && !(side_fits(header->width, limit) && side_fits(header->height, limit)))
        return true;
    return options->format != XM_IMAGE_KEEP &&
           (header->oddity || header->kind != image_converted_kind(header, options));
}

void *image_convert(source *in, const xm_texture_options *options, size_t *size, image_kind *kind,
                    xm_report *report)
{
    const image_header header = image_probe(in);
    *kind = image_converted_kind(&header, options);
    image picture;
    if (!image_decode(&picture, in, report))
        return NULL;
    const extent wanted = converted_size(&picture, *kind, options->size);
    if (wanted.width != picture.width || wanted.height != picture.height) {
        const image original = picture;
        const bool resized = image_resize(&picture, &original, wanted.width, wanted.height);
        free(original.pixels);
        if (!resized) {
            report_no_memory(report);
            return NULL;
        }
    }
    void *bytes = image_encode(&picture, *kind, options->threads, size, report);
    free(picture.pixels);
    return bytes;
}
