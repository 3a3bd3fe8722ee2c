/* Loading any picture as 8-bit RGBA, and what is done with one. */
#include "image/image.h"

#include "base/array.h"
#include "base/file.h"
#include "base/output.h"
#include "image/convert.h"
#include "image/dds.h"
#include "image/raster.h"
#include "image/stb.h"
#include "image/tiff.h"

#include <string.h>
#ifdef HAVE_WEBP
#include <webp/decode.h>
#endif

static uint8_t eight_bits(const raster *stored, size_t index)
{
    const unsigned value = raster_sample(stored, index), white = stored->white;
    return (uint8_t)(white == UINT8_MAX ? value : (value * UINT8_MAX + white / 2) / white);
}

static bool convert(image *picture, const raster *stored, xm_report *report)
{
    const size_t count = stored->width * stored->height, channels = stored->channels;
    uint8_t *pixels = array_new(count, 4);
    if (!pixels)
        return report_no_memory(report);
    for (size_t i = 0; i < count; i++) {
        for (size_t c = 0; c < 3; c++)
            pixels[4 * i + c] = eight_bits(stored, i * channels + (channels >= 3 ? c : 0));
        pixels[4 * i + 3] = channels % 2 ? UINT8_MAX : eight_bits(stored, (i + 1) * channels - 1);
    }
    *picture = (image){stored->width, stored->height, pixels};
    return true;
}

static bool decode_raster(image *picture, const raster_file *file)
{
    raster stored;
    if (!raster_measure(&stored, file) ||
        !image_check_size(stored.width, stored.height, file->name, file->report) ||
        !raster_decode(&stored, file))
        return false;
    if (stored.channels == 4 && stored.white == UINT8_MAX) {
        *picture = (image){stored.width, stored.height, stored.samples};
        return true;
    }
    const bool ok = convert(picture, &stored, file->report);
    free(stored.samples);
    return ok;
}

static bool decode_webp(image *picture, const image_header *header, const raster_file *file)
{
#ifdef HAVE_WEBP
    const size_t size = header->width * header->height * 4;
    *picture = (image){header->width, header->height, array_zeroed(size, 1)};
    if (!picture->pixels)
        return report_no_memory(file->report);
    if (WebPDecodeRGBAInto(file->bytes, file->size, picture->pixels, size, 4 * (int)header->width))
        return true;
    return report_error(file->report, IN_FILE(file->name),
                        "the WebP image is damaged, cut off or animated; export it again as PNG");
#else
    (void)picture;
    (void)header;
    return report_error(file->report, IN_FILE(file->name),
                        "this xmesh was built without libwebp; save the image as PNG");
#endif
}

bool image_check_size(size_t width, size_t height, const char *name, xm_report *report)
{
    if (width <= IMAGE_MAX_SIDE && height <= IMAGE_MAX_SIDE && width * height <= IMAGE_MAX_PIXELS)
        return true;
    return report_error(report, IN_FILE(name),
                        "the image is %zu x %zu, beyond the limit for a texture of %d pixels a "
                        "side and 16384 x 16384 in all; scale it down",
                        width, height, IMAGE_MAX_SIDE);
}

static bool check_header(const image_header *header, const char *name, xm_report *report)
{
    switch (header->kind) {
    case IMAGE_UNKNOWN:
        return report_error(report, IN_FILE(name),
                            "not a PNG, JPEG, BMP, TGA, PGM, PPM, DDS, WebP or TIFF image");
    case IMAGE_LFS_POINTER:
        return report_error(report, IN_FILE(name),
                            "this is a Git LFS pointer, not the image; run `git lfs pull`");
    case IMAGE_GIF:
    case IMAGE_KTX2:
    case IMAGE_PSD:
    case IMAGE_HDR:
        return report_error(report, IN_FILE(name), "cannot read a %s image; save it as PNG",
                            image_kind_name(header->kind));
    default:
        return image_check_size(header->width, header->height, name, report);
    }
}

static bool decode(image *picture, source *in, xm_report *report)
{
    const image_header header = image_probe(in);
    if (!check_header(&header, in->name, report))
        return false;
    if (header.kind == IMAGE_TIFF)
        return tiff_decode(picture, in, report);
    const uint8_t *bytes = (const uint8_t *)source_contents(in, report);
    if (!bytes)
        return false;
    if (header.kind == IMAGE_DDS)
        return dds_decode(picture, bytes, in->size, in->name, report);
    const raster_file file = {bytes, in->size, in->name, report, .threads = 1};
    if (header.kind == IMAGE_WEBP)
        return decode_webp(picture, &header, &file);
    return decode_raster(picture, &file);
}

bool image_decode(image *picture, source *in, xm_report *report)
{
    *picture = (image){0};
    if (decode(picture, in, report))
        return true;
    free(picture->pixels);
    *picture = (image){0};
    return false;
}

bool image_load(image *picture, const char *path, xm_report *report)
{
    *picture = (image){0};
    if (strcmp(path, "-") == 0 || file_stat(path).kind == FILE_SPECIAL)
        return report_error(report, IN_FILE(path), "this is a pipe or device, not an image file");
    source in;
    if (!source_open(&in, path, report))
        return false;
    const bool ok = image_decode(picture, &in, report);
    source_close(&in);
    return ok;
}

bool image_is_opaque(const image *picture)
{
    for (size_t i = 0; i < picture->width * picture->height; i++)
        if (picture->pixels[4 * i + 3] != UINT8_MAX)
            return false;
    return true;
}

void image_undo_premultiplying(uint8_t *rgba, size_t count)
{
    for (uint8_t *pixel = rgba; pixel < rgba + 4 * count; pixel += 4)
        for (size_t c = 0; c < 3 && pixel[3]; c++)
            pixel[c] = (uint8_t)MIN_OF(255, pixel[c] * 255 / pixel[3]);
}

bool image_resize(image *result, const image *picture, size_t width, size_t height)
{
    enum { CHANNELS = 4, ALPHA = 3 };
    uint8_t *pixels = array_new(width * height, CHANNELS);
    /* Values are mixed as they are stored, since a texture may hold normals and not colours. */
    if (!pixels || !stbir_resize_uint8_generic(
                       picture->pixels, (int)picture->width, (int)picture->height, 0, pixels,
                       (int)width, (int)height, 0, CHANNELS, ALPHA, 0, STBIR_EDGE_CLAMP,
                       STBIR_FILTER_CATMULLROM, STBIR_COLORSPACE_LINEAR, NULL)) {
        free(pixels);
        return false;
    }
    *result = (image){width, height, pixels};
    return true;
}

void *image_encode_png(const image *picture, size_t *size, xm_report *report)
{
    return image_encode(picture, IMAGE_PNG, 1, size, report);
}

bool image_save_png(const image *picture, const char *path, xm_report *report)
{
    size_t size = 0;
    void *bytes = image_encode_png(picture, &size, report);
    const bool ok = bytes && output_file(path, bytes, size, report);
    free(bytes);
    return ok;
}
