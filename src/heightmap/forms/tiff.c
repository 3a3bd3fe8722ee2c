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
#include "heightmap/forms/tiff_pixels.h"
#include "heightmap/geo/geotiff.h"
#include "heightmap/samples.h"

typedef struct height_file {
    const height_reader *reader;
    tiff_file tiff;
    tiff_layout layout;
} height_file;

/* ---- Samples -------------------------------------------------------------------------------- */

static sample_type type_of(const tiff_layout *layout)
{
    sample_type type = {SAMPLE_UNSIGNED, layout->sample_size, false};
    if (layout->format == SAMPLEFORMAT_IEEEFP)
        type.kind = SAMPLE_FLOAT;
    else if (layout->format == SAMPLEFORMAT_INT)
        type.kind = SAMPLE_SIGNED;
    return type;
}

/* Makes a void of each pixel whose value in that band is 0. */
static void mask_by_band(xm_heightmap *map, const uint8_t *stored, const tiff_layout *layout,
                         size_t band)
{
    const sample_type type = type_of(layout);
    for (size_t i = 0; i < map->width * map->height; i++)
        if (sample_value(stored + (i * layout->bands + band) * type.size, type) == 0)
            map->samples[i] = NAN;
}

static bool take_band(const height_file *file, const uint8_t *stored)
{
    const height_reader *reader = file->reader;
    const tiff_layout *layout = &file->layout;
    const xm_height_channel channel = reader->options->channel;
    const size_t band = reader->geo->band, bands = layout->bands;
    const bool masked = layout->alpha_band > 0 && layout->alpha_band != band;
    if (reader->options->decode)
        return reader_error(reader, "--decode needs an RGB image of 8 bits a channel");
    if (band >= bands || (channel == XM_CHANNEL_ALPHA && band == 0))
        return reader_error(reader, "the image has no such channel");
    if (!channel && bands - masked > 1)
        reader_note(reader,
                    "the first of %zu bands is taken as the height; --channel picks another",
                    bands);
    if (!reader_allocate(reader))
        return false;
    const sample_type type = type_of(layout);
    samples_convert(reader->map, stored + band * type.size, bands * type.size, type);
    if (masked)
        mask_by_band(reader->map, stored, layout, layout->alpha_band);
    return true;
}

/* A second band of grey data, or a fourth of colour, is alpha only if the file says so. */
static bool is_picture(const height_file *file)
{
    const tiff_layout *layout = &file->layout;
    const unsigned colours = layout->photometric == PHOTOMETRIC_RGB ? 3 : 1;
    const bool extra_is_alpha =
        layout->alpha_band > 0 || !file->reader->geo->has_steps || file->reader->options->decode;
    return layout->format == SAMPLEFORMAT_UINT && layout->bits <= 16 &&
           layout->bands <= colours + extra_is_alpha;
}

static bool read_numbers(height_file *file)
{
    const height_reader *reader = file->reader;
    const tiff_layout *layout = &file->layout;
    xm_heightmap *map = reader->map;
    uint8_t *stored = tiff_read_pixels(&file->tiff, layout);
    if (!stored)
        return false;
    bool ok;
    if (is_picture(file))
        ok = reader_take_raster(reader, &(raster){map->width, map->height, layout->bands,
                                                  (1U << layout->bits) - 1, stored});
    else
        ok = take_band(file, stored);
    free(stored);
    if (ok && layout->photometric == PHOTOMETRIC_MINISWHITE && layout->format == SAMPLEFORMAT_UINT)
        for (size_t i = 0; i < map->width * map->height; i++)
            map->samples[i] = map->type_max - map->samples[i];
    return ok;
}

/* Palettes, JPEG's colour space and samples under 8 bits, all of which libtiff turns into RGBA. */
static bool read_colours(const height_file *file)
{
    const tiff_layout *layout = &file->layout;
    uint32_t *pixels = array_zeroed((size_t)layout->width * layout->height, sizeof *pixels);
    if (!pixels)
        return report_no_memory(file->reader->report);
    bool ok;
    if (TIFFReadRGBAImageOriented(file->tiff.handle, layout->width, layout->height, pixels,
                                  layout->orientation, 1))
        ok = reader_take_raster(file->reader,
                                &(raster){layout->width, layout->height, 4, UINT8_MAX, pixels});
    else
        ok = tiff_report_failure(&file->tiff);
    free(pixels);
    return ok;
}

static bool holds_numbers(const tiff_layout *layout)
{
    const unsigned bits = layout->bits;
    if (layout->photometric > PHOTOMETRIC_RGB || layout->format > SAMPLEFORMAT_VOID)
        return false;
    if (bits == 16 || bits == 32 || bits == 64)
        return true;
    if (bits == 8)
        return layout->format != SAMPLEFORMAT_IEEEFP;
    return layout->format == SAMPLEFORMAT_UINT && bits < 16 && bits != 1 && bits != 2 && bits != 4;
}

/* ---- Voids ---------------------------------------------------------------------------------- */

/* GDAL leaves out a tile that is all no-data, or all 0 where there is no such value. */
static void mark_absent_tiles(const height_file *file)
{
    const tiff_layout *layout = &file->layout;
    xm_heightmap *map = file->reader->map;
    const size_t plane = layout->planes > 1 ? file->reader->geo->band : 0;
    size_t absent = 0;
    for (size_t top = 0; top < map->height; top += layout->tile_height) {
        for (size_t left = 0; left < map->width; left += layout->tile_width) {
            if (tiff_has_tile(&file->tiff, left, top, plane))
                continue;
            absent++;
            const size_t bottom = MIN_OF(top + layout->tile_height, map->height);
            const size_t right = MIN_OF(left + layout->tile_width, map->width);
            for (size_t row = top; file->reader->geo->has_nodata && row < bottom; row++)
                for (size_t column = left; column < right; column++)
                    map->samples[row * map->width + column] = NAN;
        }
    }
    if (absent > 0 && !file->reader->geo->has_nodata && !file->reader->options->use_nodata)
        reader_note(file->reader,
                    "%zu of its tiles are not stored, and are read as 0 since it has no no-data "
                    "value; --nodata 0 makes voids of them",
                    absent);
}

static bool fits_as_mask(const tiff_layout *layout, const xm_heightmap *map)
{
    return layout->width == map->width && layout->height == map->height && layout->bits <= 8 &&
           layout->bands <= 4;
}

static bool apply_mask(tiff_file *tiff, const tiff_layout *layout, xm_heightmap *map)
{
    uint8_t *stored = tiff_read_pixels(tiff, layout);
    if (!stored)
        return false;
    mask_by_band(map, stored, layout, 0);
    free(stored);
    return true;
}

/* The mask is a further image in the file, among the overviews and their masks. */
static bool read_inner_mask(height_file *file)
{
    enum { MOST_IMAGES = 64 };
    TIFF *handle = file->tiff.handle;
    for (size_t i = 0; i < MOST_IMAGES && TIFFReadDirectory(handle); i++) {
        uint32_t kind = 0;
        TIFFGetField(handle, TIFFTAG_SUBFILETYPE, &kind);
        const tiff_layout layout = tiff_layout_of(&file->tiff);
        if (kind == FILETYPE_MASK && fits_as_mask(&layout, file->reader->map))
            return apply_mask(&file->tiff, &layout, file->reader->map);
    }
    if (file->tiff.ran_out)
        reader_warning(file->reader, "cut-off",
                       "the TIFF is cut off after its first image, so a mask may be missing");
    return true;
}

static bool read_mask_file(const height_reader *reader, const char *path)
{
    source in;
    if (!source_open(&in, path, reader->report))
        return false;
    tiff_file tiff;
    bool ok = tiff_open(&tiff, &in, reader->report);
    if (ok) {
        const tiff_layout layout = tiff_layout_of(&tiff);
        if (fits_as_mask(&layout, reader->map))
            ok = apply_mask(&tiff, &layout, reader->map);
        else
            ok = report_error(reader->report, IN_FILE(path),
                              "this is not a mask of %zu x %zu pixels, as its map is",
                              reader->map->width, reader->map->height);
    }
    tiff_close(&tiff);
    source_close(&in);
    return ok;
}

/* GDAL writes NAME.tif.msk unless it is asked for a mask inside the file. */
static bool read_outer_mask(const height_reader *reader)
{
    char *path = text_format("%s.msk", reader->in->path);
    bool exists = false;
    bool ok = side_file_look(path, reader->options, &exists, reader->report);
    if (ok && exists)
        ok = read_mask_file(reader, path);
    free(path);
    return ok;
}

/* ---- The file ------------------------------------------------------------------------------- */

static bool read_header(height_file *file)
{
    const height_reader *reader = file->reader;
    const xm_height_channel channel = reader->options->channel;
    file->layout = tiff_layout_of(&file->tiff);
    if (!reader_set_size(reader, file->layout.width, file->layout.height))
        return false;
    if (channel && file->layout.bands > 1)
        reader->geo->band = (size_t)channel - XM_CHANNEL_RED;
    if (!geotiff_read(reader->geo, file->tiff.handle))
        return report_no_memory(reader->report);
    return reader_locate(reader);
}

static bool read_samples(height_file *file)
{
    const height_reader *reader = file->reader;
    const tiff_layout *layout = &file->layout;
    const bool numbers = holds_numbers(layout);
    if (!tiff_check_length(&file->tiff, layout) ||
        !(numbers ? read_numbers(file) : read_colours(file)))
        return false;
    if (file->tiff.ran_out)
        return tiff_report_failure(&file->tiff);
    if (numbers)
        mark_absent_tiles(file);
    if (!read_inner_mask(file) || (reader->on_disk && !read_outer_mask(reader)))
        return false;

    if (layout->orientation == ORIENTATION_BOTLEFT)
        reader_flip_rows(reader);
    else if (layout->orientation != ORIENTATION_TOPLEFT)
        reader_warning(reader, "turned-image",
                       "the TIFF asks to be shown turned or mirrored, and is read as stored");
    /* With 8 bits it is a picture of the land, which has no room for metres. */
    if (layout->bits > 8 && (reader->geo->has_steps || reader->geo->has_nodata))
        reader->map->elevation = true;
    return true;
}

bool read_tiff_heights(const height_reader *reader)
{
    height_file file = {.reader = reader};
    const bool ok = tiff_open(&file.tiff, reader->in, reader->report) && read_header(&file) &&
                    (reader->header_only || read_samples(&file));
    tiff_close(&file.tiff);
    return ok;
}

#endif
