/* TIFF through libtiff: strips or tiles of any number type, and colour pictures. */
#include "heightmap/reader.h"

#ifndef HAVE_TIFF

bool read_tiff_heights(const height_reader *reader)
{
    return reader_error(reader, "this xmesh was built without libtiff; convert the map to a 16-bit "
                                "PNG or an ESRI grid (gdal_translate -of AAIGrid in.tif out.asc)");
}

#else

#include "base/array.h"
#include "heightmap/geotiff.h"
#include "heightmap/samples.h"
#include "pending/heightmap.h"

#include <stdio.h>
#include <string.h>
#include <tiffio.h>

typedef struct tiff_file {
    const height_reader *reader;
    TIFF *handle;
    uint64_t at;
    bool ran_out;
    char failure[256]; /* libtiff's first error */
    uint16_t bits, bands, format, photometric, planar;
} tiff_file;

/* ---- libtiff's view of a source ------------------------------------------------------------- */

static tmsize_t on_read(thandle_t user, void *into, tmsize_t wanted)
{
    tiff_file *file = user;
    const source *in = file->reader->in;
    const size_t size = file->at < in->size ? MIN_OF((size_t)wanted, in->size - file->at) : 0;
    file->ran_out |= size < (size_t)wanted;
    if (size > 0 && !source_read(in, file->at, size, into))
        return -1;
    file->at += size;
    return (tmsize_t)size;
}

static toff_t on_size(thandle_t user)
{
    return ((const tiff_file *)user)->reader->in->size;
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

static bool report_failure(const tiff_file *file)
{
    if (file->ran_out)
        return reader_error(file->reader, "the TIFF is cut off; copy or export it again");
    return reader_error(file->reader, "cannot read the TIFF: %s",
                        file->failure[0] ? file->failure : "it is damaged");
}

static bool open_tiff(tiff_file *file)
{
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return report_no_memory(file->reader->report);
    /* Its warnings are about tags that it does not know, which every GeoTIFF has. */
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_message, NULL);
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_message, file);
    file->handle = TIFFClientOpenExt("TIFF", "rm", file, on_read, on_read, on_seek, on_close,
                                     on_size, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return (file->handle && !file->ran_out) || report_failure(file);
}

/* ---- Samples -------------------------------------------------------------------------------- */

/* A strip is a tile as wide as the image. */
typedef struct tiling {
    uint32_t width, height;
    size_t planes;     /* 1, or one for each band */
    size_t pixel_size; /* within one plane */
} tiling;

static bool read_tile(tiff_file *file, const tiling *tiles, size_t left, size_t top, size_t plane,
                      uint8_t *tile, uint8_t *stored)
{
    TIFF *handle = file->handle;
    const xm_heightmap *map = file->reader->map;
    const size_t columns = MIN_OF(tiles->width, map->width - left);
    const size_t rows = MIN_OF(tiles->height, map->height - top), size = tiles->pixel_size;
    const tmsize_t wanted = (tmsize_t)(rows * tiles->width * size);
    const bool tiled = TIFFIsTiled(handle);
    const uint32_t number =
        tiled ? TIFFComputeTile(handle, (uint32_t)left, (uint32_t)top, 0, (uint16_t)plane)
              : TIFFComputeStrip(handle, (uint32_t)top, (uint16_t)plane);
    if ((tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(handle, number, tile, wanted) !=
        wanted)
        return report_failure(file);

    for (size_t row = 0; row < rows; row++) {
        const uint8_t *from = tile + row * tiles->width * size;
        uint8_t *to = stored + (((top + row) * map->width + left) * tiles->planes + plane) * size;
        if (tiles->planes == 1)
            memcpy(to, from, columns * size);
        else
            for (size_t column = 0; column < columns; column++)
                memcpy(to + column * tiles->planes * size, from + column * size, size);
    }
    return true;
}

/* Fills `stored` with whole pixels, row by row. */
static bool read_tiles(tiff_file *file, uint8_t *stored)
{
    const xm_heightmap *map = file->reader->map;
    const size_t planes = file->planar == PLANARCONFIG_SEPARATE ? file->bands : 1;
    tiling tiles = {(uint32_t)map->width, 0, planes, file->bands / planes * (file->bits / 8U)};
    if (TIFFIsTiled(file->handle)) {
        TIFFGetField(file->handle, TIFFTAG_TILEWIDTH, &tiles.width);
        TIFFGetField(file->handle, TIFFTAG_TILELENGTH, &tiles.height);
    } else {
        TIFFGetFieldDefaulted(file->handle, TIFFTAG_ROWSPERSTRIP, &tiles.height);
    }
    if (tiles.width == 0 || tiles.height == 0 || tiles.width > MAX_OF(2 * map->width, 8192))
        return report_failure(file);
    uint8_t *tile = array_zeroed(tiles.width * MIN_OF(tiles.height, map->height), tiles.pixel_size);
    bool ok = tile || report_no_memory(file->reader->report);
    for (size_t plane = 0; plane < planes; plane++)
        for (size_t top = 0; top < map->height; top += tiles.height)
            for (size_t left = 0; ok && left < map->width; left += tiles.width)
                ok = read_tile(file, &tiles, left, top, plane, tile, stored);
    free(tile);
    return ok;
}

static bool take_band(const tiff_file *file, const uint8_t *stored)
{
    const height_reader *reader = file->reader;
    const xm_height_channel channel = reader->options->channel;
    const size_t band = channel && file->bands > 1 ? (size_t)channel - XM_CHANNEL_RED : 0;
    if (reader->options->decode)
        return reader_error(reader, "--decode needs an RGB image of 8 bits a channel");
    if (band >= file->bands || (channel == XM_CHANNEL_ALPHA && band == 0))
        return reader_error(reader, "the image has no such channel");
    if (!channel && file->bands > 1)
        reader_note(reader, "the first of %u bands is taken as the height; --channel picks another",
                    file->bands);
    sample_type type = {SAMPLE_UNSIGNED, file->bits / 8U, false};
    if (file->format == SAMPLEFORMAT_IEEEFP)
        type.kind = SAMPLE_FLOAT;
    else if (file->format == SAMPLEFORMAT_INT)
        type.kind = SAMPLE_SIGNED;
    if (!reader_allocate(reader))
        return false;
    samples_convert(reader->map, stored + band * type.size, file->bands * type.size, type);
    return true;
}

static bool read_numbers(tiff_file *file)
{
    const height_reader *reader = file->reader;
    xm_heightmap *map = reader->map;
    const bool is_picture = file->format == SAMPLEFORMAT_UINT && file->bits <= 16 &&
                            file->bands <= (file->photometric == PHOTOMETRIC_RGB ? 4 : 2);
    uint8_t *stored = array_new(map->width * map->height, file->bands * (file->bits / 8U));
    bool ok = (stored || report_no_memory(reader->report)) && read_tiles(file, stored);
    if (ok && is_picture)
        ok = reader_take_raster(reader, &(raster){map->width, map->height, file->bands,
                                                  (1U << file->bits) - 1, stored});
    else if (ok)
        ok = take_band(file, stored);
    free(stored);
    if (ok && file->photometric == PHOTOMETRIC_MINISWHITE && file->format == SAMPLEFORMAT_UINT)
        for (size_t i = 0; i < map->width * map->height; i++)
            map->samples[i] = map->type_max - map->samples[i];
    return ok;
}

/* Palettes, JPEG's colour space and samples under 8 bits, all of which libtiff turns into RGBA. */
static bool read_colours(tiff_file *file, uint16_t orientation)
{
    const xm_heightmap *map = file->reader->map;
    uint32_t *pixels = array_zeroed(map->width * map->height, sizeof *pixels);
    const bool ok =
        (pixels || report_no_memory(file->reader->report)) &&
        (TIFFReadRGBAImageOriented(file->handle, (uint32_t)map->width, (uint32_t)map->height,
                                   pixels, orientation, 1) ||
         report_failure(file)) &&
        reader_take_raster(file->reader, &(raster){map->width, map->height, 4, UINT8_MAX, pixels});
    free(pixels);
    return ok;
}

static bool holds_numbers(const tiff_file *file)
{
    const bool whole_bytes = file->bits == 16 || file->bits == 32 || file->bits == 64 ||
                             (file->bits == 8 && file->format != SAMPLEFORMAT_IEEEFP);
    return whole_bytes && file->format <= SAMPLEFORMAT_VOID && file->photometric <= PHOTOMETRIC_RGB;
}

static bool read_image(tiff_file *file)
{
    /* Zstandard packs a flat map some 30,000 to 1. */
    enum { MOST_BITS_A_BYTE = 400000 };
    const height_reader *reader = file->reader;
    TIFF *handle = file->handle;
    uint32_t width = 0, height = 0;
    uint16_t orientation = ORIENTATION_TOPLEFT;
    file->photometric = PHOTOMETRIC_MINISBLACK;
    TIFFGetField(handle, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(handle, TIFFTAG_IMAGELENGTH, &height);
    TIFFGetField(handle, TIFFTAG_ORIENTATION, &orientation);
    TIFFGetField(handle, TIFFTAG_PHOTOMETRIC, &file->photometric);
    TIFFGetFieldDefaulted(handle, TIFFTAG_BITSPERSAMPLE, &file->bits);
    TIFFGetFieldDefaulted(handle, TIFFTAG_SAMPLESPERPIXEL, &file->bands);
    TIFFGetFieldDefaulted(handle, TIFFTAG_SAMPLEFORMAT, &file->format);
    TIFFGetFieldDefaulted(handle, TIFFTAG_PLANARCONFIG, &file->planar);
    if (!reader_set_size(reader, width, height))
        return false;
    if ((uint64_t)width * height * file->bands / MOST_BITS_A_BYTE * file->bits > reader->in->size)
        return reader_error(reader, "the TIFF is cut off; copy or export it again");
    if (!(holds_numbers(file) ? read_numbers(file) : read_colours(file, orientation)))
        return false;

    if (orientation == ORIENTATION_BOTLEFT)
        reader_flip_rows(reader);
    else if (orientation != ORIENTATION_TOPLEFT)
        reader_warning(reader,
                       "the TIFF asks to be shown turned or mirrored, and is read as stored");
    /* With 8 bits it is a picture of the land, which has no room for metres. */
    reader->map->elevation |= geotiff_apply(reader, handle) && file->bits > 8;
    return !file->ran_out || report_failure(file);
}

bool read_tiff_heights(const height_reader *reader)
{
    tiff_file file = {.reader = reader};
    const bool ok = open_tiff(&file) && read_image(&file);
    if (file.handle)
        TIFFClose(file.handle);
    return ok;
}

#endif
