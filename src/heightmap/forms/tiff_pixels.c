#include "heightmap/forms/tiff_pixels.h"

#ifdef HAVE_TIFF

#include "base/array.h"
#include "base/endian.h"

#include <assert.h>

static size_t find_alpha_band(TIFF *handle, size_t bands)
{
    uint16_t count = 0;
    const uint16_t *meanings = NULL;
    TIFFGetFieldDefaulted(handle, TIFFTAG_EXTRASAMPLES, &count, &meanings);
    for (size_t i = 0; i < count && count <= bands; i++)
        if (meanings[i] != EXTRASAMPLE_UNSPECIFIED)
            return bands - count + i;
    return 0;
}

tiff_layout tiff_layout_of(const tiff_file *file)
{
    TIFF *handle = file->handle;
    tiff_layout layout = {.photometric = PHOTOMETRIC_MINISBLACK,
                          .orientation = ORIENTATION_TOPLEFT};
    uint16_t planar = PLANARCONFIG_CONTIG;
    TIFFGetField(handle, TIFFTAG_IMAGEWIDTH, &layout.width);
    TIFFGetField(handle, TIFFTAG_IMAGELENGTH, &layout.height);
    TIFFGetField(handle, TIFFTAG_ORIENTATION, &layout.orientation);
    TIFFGetField(handle, TIFFTAG_PHOTOMETRIC, &layout.photometric);
    TIFFGetFieldDefaulted(handle, TIFFTAG_BITSPERSAMPLE, &layout.bits);
    TIFFGetFieldDefaulted(handle, TIFFTAG_SAMPLESPERPIXEL, &layout.bands);
    TIFFGetFieldDefaulted(handle, TIFFTAG_SAMPLEFORMAT, &layout.format);
    TIFFGetFieldDefaulted(handle, TIFFTAG_PLANARCONFIG, &planar);
    layout.tile_width = layout.width;
    if (TIFFIsTiled(handle)) {
        TIFFGetField(handle, TIFFTAG_TILEWIDTH, &layout.tile_width);
        TIFFGetField(handle, TIFFTAG_TILELENGTH, &layout.tile_height);
    } else {
        TIFFGetFieldDefaulted(handle, TIFFTAG_ROWSPERSTRIP, &layout.tile_height);
    }
    layout.planes = planar == PLANARCONFIG_SEPARATE ? layout.bands : 1;
    layout.sample_size = (layout.bits + 7U) / 8;
    layout.alpha_band = find_alpha_band(handle, layout.bands);
    return layout;
}

bool tiff_check_length(const tiff_file *file, const tiff_layout *layout)
{
    /* Zstandard packs a flat map some 30,000 to 1. A tile that a sparse file leaves out costs only
     * its entries in two tables. */
    enum { MOST_BITS_A_BYTE = 400000, LARGEST_SPARSE_TILE = 1024 * 1024, TILE_ENTRY_SIZE = 6 };
    const uint64_t pixels = (uint64_t)layout->width * layout->height;
    const uint64_t tile = (uint64_t)layout->tile_width * layout->tile_height;
    if (pixels * layout->bands / MOST_BITS_A_BYTE * layout->bits <= file->in->size)
        return true;
    if (layout->bands == 1 && layout->bits <= 64 && tile > 0 && tile <= LARGEST_SPARSE_TILE &&
        pixels / tile * TILE_ENTRY_SIZE <= file->in->size)
        return true;
    return report_error(file->report, IN_FILE(file->in->name),
                        "the TIFF is cut off; copy or export it again");
}

static uint32_t tile_number(TIFF *handle, size_t x, size_t y, size_t plane)
{
    if (TIFFIsTiled(handle))
        return TIFFComputeTile(handle, (uint32_t)x, (uint32_t)y, 0, (uint16_t)plane);
    return TIFFComputeStrip(handle, (uint32_t)y, (uint16_t)plane);
}

bool tiff_has_tile(const tiff_file *file, size_t x, size_t y, size_t plane)
{
    const uint32_t number = tile_number(file->handle, x, y, plane);
    return TIFFGetStrileByteCount(file->handle, number) != 0 ||
           TIFFGetStrileOffset(file->handle, number) != 0;
}

/* The bytes of one row of a tile, in one plane. */
static size_t tile_row_size(const tiff_layout *layout)
{
    return (layout->tile_width * (layout->bands / layout->planes) * layout->bits + 7) / 8;
}

/* Samples that do not fill whole bytes are packed with the highest bit first. It reads ahead. */
static void unpack_row(uint8_t *to, const uint8_t *from, size_t columns, const tiff_layout *layout)
{
    assert(layout->bits < 16);
    const size_t count = columns * layout->bands / layout->planes, size = layout->sample_size;
    for (size_t i = 0; i < count; i++) {
        const size_t bit = i * layout->bits;
        const uint32_t value = load_big_u32(from + bit / 8) << bit % 8 >> (32 - layout->bits);
        memcpy(to + i * layout->planes * size, &value, size);
    }
}

static void copy_row(uint8_t *to, const uint8_t *from, size_t columns, const tiff_layout *layout)
{
    const size_t size = layout->sample_size;
    if (layout->bits % 8 != 0)
        unpack_row(to, from, columns, layout);
    else if (layout->planes == 1)
        memcpy(to, from, columns * layout->bands * size);
    else
        for (size_t column = 0; column < columns; column++)
            memcpy(to + column * layout->planes * size, from + column * size, size);
}

static bool read_tile(tiff_file *file, const tiff_layout *layout, size_t left, size_t top,
                      size_t plane, uint8_t *tile, uint8_t *stored)
{
    if (!tiff_has_tile(file, left, top, plane))
        return true;
    TIFF *handle = file->handle;
    const size_t columns = MIN_OF(layout->tile_width, layout->width - left);
    const size_t rows = MIN_OF(layout->tile_height, layout->height - top);
    const uint32_t number = tile_number(handle, left, top, plane);
    const tmsize_t wanted = (tmsize_t)(rows * tile_row_size(layout));
    const tmsize_t got = TIFFIsTiled(handle) ? TIFFReadEncodedTile(handle, number, tile, wanted)
                                             : TIFFReadEncodedStrip(handle, number, tile, wanted);
    if (got != wanted)
        return tiff_report_failure(file);
    for (size_t row = 0; row < rows; row++) {
        const size_t first = ((top + row) * layout->width + left) * layout->bands + plane;
        copy_row(stored + first * layout->sample_size, tile + row * tile_row_size(layout), columns,
                 layout);
    }
    return true;
}

uint8_t *tiff_read_pixels(tiff_file *file, const tiff_layout *layout)
{
    enum { READ_AHEAD = 4 };
    if (layout->bits == 0 || layout->tile_width == 0 || layout->tile_height == 0 ||
        layout->tile_width > MAX_OF(2 * layout->width, 8192)) {
        tiff_report_failure(file);
        return NULL;
    }
    uint8_t *stored =
        array_zeroed((size_t)layout->width * layout->height, layout->bands * layout->sample_size);
    uint8_t *tile = array_zeroed(
        MIN_OF(layout->tile_height, layout->height) * tile_row_size(layout) + READ_AHEAD, 1);
    bool ok = (stored && tile) || report_no_memory(file->report);
    for (size_t plane = 0; plane < layout->planes; plane++)
        for (size_t top = 0; top < layout->height; top += layout->tile_height)
            for (size_t left = 0; ok && left < layout->width; left += layout->tile_width)
                ok = read_tile(file, layout, left, top, plane, tile, stored);
    free(tile);
    if (ok)
        return stored;
    free(stored);
    return NULL;
}

#endif
