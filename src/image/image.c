/* Loading any picture as 8-bit RGBA, and saving one as PNG. */
#include "image/image.h"

#include "base/array.h"
#include "base/file.h"
#include "base/output.h"
#include "image/dds.h"
#include "image/raster.h"
#include "image/stb.h"

#include <string.h>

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

bool image_decode(image *picture, source *in, xm_report *report)
{
    *picture = (image){0};
    const uint8_t *bytes = (const uint8_t *)source_contents(in, report);
    if (!bytes)
        return false;
    if (memcmp(bytes, "DDS ", 4) == 0)
        return dds_decode(picture, bytes, in->size, in->name, report);

    const raster_file file = {bytes, in->size, in->name, report};
    raster stored;
    const bool ok = raster_measure(&stored, &file) && raster_decode(&stored, &file) &&
                    convert(picture, &stored, report);
    free(stored.samples);
    return ok;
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

static bool is_opaque(const image *picture)
{
    for (size_t i = 0; i < picture->width * picture->height; i++)
        if (picture->pixels[4 * i + 3] != UINT8_MAX)
            return false;
    return true;
}

static void add_piece(void *out, void *bytes, int size)
{
    buffer_add(out, bytes, (size_t)size);
}

static void *encode(const image *picture, const uint8_t *pixels, int channels, size_t *size)
{
    buffer out = {0};
    if (!stb_write_png(add_piece, &out, (int)picture->width, (int)picture->height, channels,
                       pixels))
        return NULL;
    *size = out.size;
    return buffer_take(&out);
}

static void *encode_without_alpha(const image *picture, size_t *size)
{
    const size_t count = picture->width * picture->height;
    uint8_t *colors = array_new(count, 3);
    if (!colors)
        return NULL;
    for (size_t i = 0; i < count; i++)
        memcpy(colors + 3 * i, picture->pixels + 4 * i, 3);
    void *bytes = encode(picture, colors, 3, size);
    free(colors);
    return bytes;
}

void *image_encode_png(const image *picture, size_t *size, xm_report *report)
{
    /* stb_image_write counts bytes in an int. */
    enum { MOST_PIXELS = 400000000 };
    if (picture->width * picture->height > MOST_PIXELS) {
        report_error(report, NOWHERE, "%zu x %zu pixels are too many for a PNG", picture->width,
                     picture->height);
        return NULL;
    }
    /* Some engines blend, and so sort, every texture that has an alpha channel. */
    void *bytes = is_opaque(picture) ? encode_without_alpha(picture, size)
                                     : encode(picture, picture->pixels, 4, size);
    if (!bytes)
        report_no_memory(report);
    return bytes;
}

bool image_save_png(const image *picture, const char *path, xm_report *report)
{
    size_t size = 0;
    void *bytes = image_encode_png(picture, &size, report);
    const bool ok = bytes && output_file(path, bytes, size, report);
    free(bytes);
    return ok;
}
