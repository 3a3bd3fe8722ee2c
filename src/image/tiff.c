#include "image/tiff.h"

#include "base/array.h"

#include <stdio.h>
#include <string.h>

bool tiff_has_signature(const uint8_t *start)
{
    return memcmp(start, "II*\0", 4) == 0 || memcmp(start, "MM\0*", 4) == 0 ||
           memcmp(start, "II+\0", 4) == 0 || memcmp(start, "MM\0+", 4) == 0;
}

#ifndef HAVE_TIFF

image_header tiff_probe(const source *in)
{
    (void)in;
    return (image_header){.kind = IMAGE_TIFF};
}

bool tiff_decode(image *picture, const source *in, xm_report *report)
{
    (void)picture;
    return report_error(report, IN_FILE(in->name),
                        "this xmesh was built without libtiff; save the image as PNG");
}

#else

/* ---- libtiff's view of a source ------------------------------------------------------------- */

static tmsize_t on_read(thandle_t user, void *into, tmsize_t wanted)
{
    tiff_file *file = user;
    const source *in = file->in;
    const size_t size = file->at < in->size ? MIN_OF((size_t)wanted, in->size - file->at) : 0;
    file->ran_out |= size < (size_t)wanted;
    if (size > 0 && !source_read(in, file->at, size, into))
        return -1;
    file->at += size;
    return (tmsize_t)size;
}

static toff_t on_size(thandle_t user)
{
    return ((const tiff_file *)user)->in->size;
}

static toff_t on_seek(thandle_t user, toff_t offset, int whence)
{
    tiff_file *file = user;
    if (whence == SEEK_CUR)
        offset += file->at;
    else if (whence == SEEK_END)
        offset += on_size(user);
    file->at = offset;
    return file->at;
}

static int on_close(thandle_t user)
{
    (void)user;
    return 0;
}

PRINTF_LIKE(4, 0)
static int on_message(TIFF *handle, void *user, const char *module, const char *format,
                      va_list arguments)
{
    (void)handle;
    (void)module;
    tiff_file *file = user;
    if (file && !file->failure[0])
        vsnprintf(file->failure, sizeof file->failure, format, arguments);
    return 1;
}

bool tiff_report_failure(const tiff_file *file)
{
    const place at = IN_FILE(file->in->name);
    if (file->ran_out)
        return report_error(file->report, at, "the TIFF is cut off; copy or export it again");
    return report_error(file->report, at, "cannot read the TIFF: %s",
                        file->failure[0] ? file->failure : "it is damaged");
}

bool tiff_open(tiff_file *file, const source *in, xm_report *report)
{
    *file = (tiff_file){.in = in, .report = report};
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return report_no_memory(report);
    /* Its warnings are about tags that it does not know, which every GeoTIFF has. */
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_message, NULL);
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_message, file);
    file->handle = TIFFClientOpenExt("TIFF", "rm", file, on_read, on_read, on_seek, on_close,
                                     on_size, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return (file->handle && !file->ran_out) || tiff_report_failure(file);
}

void tiff_close(tiff_file *file)
{
    if (file->handle)
        TIFFClose(file->handle);
    file->handle = NULL;
}

/* ---- Colour pictures ------------------------------------------------------------------------ */

/* What the first band beyond the colours holds. In an aerial photograph it is often infrared. */
static uint16_t extra_band(TIFF *handle)
{
    uint16_t count = 0;
    const uint16_t *meanings = NULL;
    TIFFGetFieldDefaulted(handle, TIFFTAG_EXTRASAMPLES, &count, &meanings);
    return count > 0 ? meanings[0] : EXTRASAMPLE_UNSPECIFIED;
}

static image_header header_of(TIFF *handle)
{
    uint32_t width = 0, height = 0;
    TIFFGetField(handle, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(handle, TIFFTAG_IMAGELENGTH, &height);
    return (image_header){IMAGE_TIFF, width, height, extra_band(handle) != EXTRASAMPLE_UNSPECIFIED,
                          NULL};
}

image_header tiff_probe(const source *in)
{
    tiff_file file;
    image_header header = {.kind = IMAGE_TIFF};
    if (tiff_open(&file, in, NULL))
        header = header_of(file.handle);
    tiff_close(&file);
    return header;
}

static bool read_pixels(tiff_file *file, image *picture)
{
    const image_header header = header_of(file->handle);
    if (!image_check_size(header.width, header.height, file->in->name, file->report))
        return false;
    const size_t count = header.width * header.height;
    uint32_t *pixels = array_zeroed(count, sizeof *pixels);
    if (!pixels)
        return report_no_memory(file->report);
    *picture = (image){header.width, header.height, (uint8_t *)pixels};

    /* libtiff multiplies the colours by a straight alpha, unless it believes that they are. */
    const uint16_t extra = extra_band(file->handle);
    if (extra == EXTRASAMPLE_UNASSALPHA)
        TIFFSetField(file->handle, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){EXTRASAMPLE_ASSOCALPHA});
    if (!TIFFReadRGBAImageOriented(file->handle, (uint32_t)header.width, (uint32_t)header.height,
                                   pixels, ORIENTATION_TOPLEFT, 1))
        return tiff_report_failure(file);
    if (extra == EXTRASAMPLE_ASSOCALPHA)
        image_undo_premultiplying(picture->pixels, count);
    for (size_t i = 0; extra == EXTRASAMPLE_UNSPECIFIED && i < count; i++)
        picture->pixels[4 * i + 3] = UINT8_MAX;
    return true;
}

bool tiff_decode(image *picture, const source *in, xm_report *report)
{
    tiff_file file;
    const bool ok = tiff_open(&file, in, report) && read_pixels(&file, picture);
    tiff_close(&file);
    return ok;
}

#endif
