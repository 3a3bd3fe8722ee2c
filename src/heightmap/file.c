/* Telling which form a heightmap is in, and reading it. */
#include "base/array.h"
#include "base/path.h"
#include "heightmap/reader.h"
#include "image/tiff.h"

#include <errno.h>
#include <string.h>

typedef enum form { FORM_UNKNOWN, FORM_PICTURE, FORM_TIFF, FORM_ESRI, FORM_SRTM, FORM_RAW } form;

static form form_by_name(const char *path)
{
    static const struct {
        const char *ending;
        form meaning;
    } ENDINGS[] = {
        {".png", FORM_PICTURE}, {".bmp", FORM_PICTURE},  {".tga", FORM_PICTURE},
        {".jpg", FORM_PICTURE}, {".jpeg", FORM_PICTURE}, {".pgm", FORM_PICTURE},
        {".ppm", FORM_PICTURE}, {".pnm", FORM_PICTURE},  {".tif", FORM_TIFF},
        {".tiff", FORM_TIFF},   {".asc", FORM_ESRI},     {".hgt", FORM_SRTM},
        {".raw", FORM_RAW},     {".r8", FORM_RAW},       {".r16", FORM_RAW},
        {".r32", FORM_RAW},
    };
    for (size_t i = 0; path && i < COUNT_OF(ENDINGS); i++)
        if (text_equal_nocase(path_extension(path), ENDINGS[i].ending))
            return ENDINGS[i].meaning;
    return FORM_UNKNOWN;
}

bool xm_is_heightmap_path(const char *path)
{
    return form_by_name(path) != FORM_UNKNOWN;
}

static bool is_webp(const uint8_t *start)
{
    return memcmp(start, "RIFF", 4) == 0 && memcmp(start + 8, "WEBP", 4) == 0;
}

static bool is_utf16(const uint8_t *start)
{
    return (memcmp(start, "\xFF\xFE", 2) == 0 && start[3] == 0) ||
           (memcmp(start, "\xFE\xFF", 2) == 0 && start[2] == 0);
}

static bool is_archive(const uint8_t *start)
{
    return memcmp(start, "PK\x03\x04", 4) == 0 || memcmp(start, "\x1F\x8B\x08", 3) == 0;
}

static bool describes_raw(const xm_heightmap_options *options)
{
    return options->raw_width || options->raw_type || options->raw_endian;
}

/* Bare samples can start like anything, so their name or options outweigh a short signature. */
static form identify(const height_reader *reader, const uint8_t *start, size_t size)
{
    const bool told_raw = describes_raw(reader->options);
    const form named = form_by_name(reader->in->path);
    const raster_format picture = raster_identify(&(raster_file){.bytes = start, .size = size});
    if (picture == RASTER_PNG)
        return FORM_PICTURE;
    if (named == FORM_RAW || (told_raw && (named == FORM_UNKNOWN || named == FORM_SRTM)))
        return FORM_RAW;
    /* As a height, "PK" is over 20 km. */
    if (named == FORM_SRTM)
        return start[0] == 'P' && is_archive(start) ? FORM_UNKNOWN : FORM_SRTM;
    if (tiff_has_signature(start))
        return FORM_TIFF;
    if (starts_as_esri((const char *)start) || is_utf16(start))
        return FORM_ESRI;
    if (picture != RASTER_UNKNOWN || is_webp(start))
        return FORM_PICTURE;
    return named == FORM_ESRI ? FORM_ESRI : FORM_UNKNOWN;
}

static bool report_unknown(const height_reader *reader, const uint8_t *start)
{
    if (memcmp(start, "v/1\x01", 4) == 0)
        return reader_error(reader, "cannot read OpenEXR; export a 16-bit PNG, a TIFF or an .r32");
    if (is_archive(start))
        return reader_error(reader, "this is a compressed archive; unpack it first");
    if (form_by_name(reader->in->path) != FORM_UNKNOWN)
        return reader_error(reader, "the file is cut off, or is not the image that its name says");
    return reader_error(reader,
                        "not a PNG, BMP, TGA, JPEG, PGM, TIFF, .hgt or .asc heightmap; for samples "
                        "with no header, give --raw-type or --raw-size");
}

static bool read_any(const height_reader *reader)
{
    enum { START_SIZE = 64 };
    uint8_t start[START_SIZE + SOURCE_PADDING] = {0};
    const size_t size = MIN_OF(reader->in->size, START_SIZE);
    if (size == 0)
        return reader_error(reader, "the file is empty");
    if (!source_read(reader->in, 0, size, start))
        return reader_error(reader, "cannot read: %s", strerror(errno));

    const form found = identify(reader, start, size);
    if (found == FORM_UNKNOWN)
        return report_unknown(reader, start);
    if (found != FORM_RAW && describes_raw(reader->options))
        reader_warning(reader, "unused-option",
                       "the --raw options do not apply: this file has a header");
    if (found == FORM_PICTURE)
        return read_picture_heights(reader);
    if (found == FORM_TIFF)
        return read_tiff_heights(reader);
    if (reader->options->decode || reader->options->channel)
        reader_warning(reader, "unused-option",
                       "--decode and --channel do not apply: this is not an image");
    if (found == FORM_ESRI)
        return read_esri_heights(reader);
    return found == FORM_SRTM ? read_srtm_heights(reader) : read_raw_heights(reader);
}

bool heightmap_read(xm_heightmap *map, source *in, bool on_disk, read_extent extent,
                    const xm_heightmap_options *options, xm_report *report)
{
    *map = (xm_heightmap){0};
    geography geo = {0};
    const height_reader reader = {in, options, map, report, &geo, on_disk, extent == READ_HEADER};
    const bool ok = read_any(&reader);
    if (ok && extent == READ_SAMPLES)
        reader_interpret(&reader);
    source_close(in);
    return ok;
}
