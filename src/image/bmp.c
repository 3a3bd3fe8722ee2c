/* BMP with a palette, plain or run-length coded. */
#include "image/formats.h"

#include "base/array.h"

#include <string.h>

enum { FILE_HEADER_SIZE = 14, OS2_HEADER_SIZE = 12, SMALLEST_HEADERS = 26 };
enum { PLAIN, RLE8, RLE4 };
enum { END_OF_ROW, END_OF_PICTURE, MOVE };

typedef struct bmp {
    const raster_file *file;
    size_t width, height;
    bool top_first;
    uint32_t bits, compression;
    size_t palette, entry_size, pixels; /* offsets and a size, in bytes */
    uint8_t *colors;
} bmp;

static bmp read_header(const raster_file *file)
{
    const uint8_t *info = file->bytes + FILE_HEADER_SIZE;
    const bool os2 = load_u32(info) == OS2_HEADER_SIZE;
    const int64_t height = os2 ? (int32_t)load_u16(info + 6) : (int32_t)load_u32(info + 8);
    return (bmp){.file = file,
                 .width = os2 ? load_u16(info + 4) : load_u32(info + 4),
                 .height = (size_t)(height < 0 ? -height : height),
                 .top_first = height < 0,
                 .bits = load_u16(info + (os2 ? 10 : 14)),
                 .compression = os2 ? PLAIN : load_u32(info + 16),
                 .palette = FILE_HEADER_SIZE + (size_t)load_u32(info),
                 .entry_size = os2 ? 3 : 4,
                 .pixels = load_u32(file->bytes + 10)};
}

static size_t row_size(const bmp *in)
{
    return (in->width * in->bits + 31) / 32 * 4;
}

bool bmp_has_palette(const raster_file *file)
{
    return read_header(file).bits <= 8;
}

bool bmp_measure(raster *picture, const raster_file *file)
{
    const bmp in = read_header(file);
    if (file->size < SMALLEST_HEADERS || in.palette > file->size || in.pixels > file->size)
        return raster_cut_off(file);
    const bool packed = in.compression == RLE8 || in.compression == RLE4;
    if (!packed && in.height > 0 && (file->size - in.pixels) / in.height < row_size(&in))
        return raster_cut_off(file);
    picture->width = in.width;
    picture->height = in.height;
    return true;
}

/* Some writers code the padding of a row too, so what falls outside is ignored. An index beyond the
 * palette is black, as in Windows. */
static void put(const bmp *in, size_t column, size_t row, size_t index)
{
    if (column >= in->width || row >= in->height)
        return;
    const size_t entry = in->palette + index * in->entry_size;
    uint8_t *rgb =
        in->colors + ((in->top_first ? row : in->height - 1 - row) * in->width + column) * 3;
    for (size_t c = 0; c < 3; c++)
        rgb[c] = entry + in->entry_size <= in->pixels ? in->file->bytes[entry + 2 - c] : 0;
}

static size_t index_at(const uint8_t *bytes, size_t position, uint32_t bits)
{
    const size_t bit = position * bits;
    return (size_t)(bytes[bit / 8] >> (8 - bits - bit % 8)) & ((1U << bits) - 1);
}

static bool read_plain(const bmp *in)
{
    for (size_t row = 0; row < in->height; row++) {
        const uint8_t *stored = in->file->bytes + in->pixels + row * row_size(in);
        for (size_t column = 0; column < in->width; column++)
            put(in, column, row, index_at(stored, column, in->bits));
    }
    return true;
}

static bool read_runs(const bmp *in)
{
    const uint8_t *bytes = in->file->bytes;
    size_t column = 0, row = 0;
    for (size_t at = in->pixels; at + 2 <= in->file->size;) {
        const size_t count = bytes[at], code = bytes[at + 1];
        at += 2;
        if (count > 0) {
            for (size_t i = 0; i < count; i++)
                put(in, column++, row, index_at(bytes + at - 1, i % (8 / in->bits), in->bits));
        } else if (code == END_OF_PICTURE) {
            return true;
        } else if (code == END_OF_ROW) {
            column = 0;
            row++;
        } else if (code == MOVE) {
            column += bytes[at];
            row += bytes[at + 1];
            at += 2;
        } else {
            const size_t stored = (code * in->bits + 15) / 16 * 2;
            if (at + stored > in->file->size)
                break;
            for (size_t i = 0; i < code; i++)
                put(in, column++, row, index_at(bytes + at, i, in->bits));
            at += stored;
        }
    }
    return row >= in->height || raster_cut_off(in->file);
}

bool bmp_decode_paletted(raster *picture, const raster_file *file)
{
    bmp in = read_header(file);
    const bool plain = in.compression == PLAIN && in.bits > 0 && 8 % in.bits == 0;
    if (!plain && !(in.compression == RLE8 && in.bits == 8) &&
        !(in.compression == RLE4 && in.bits == 4))
        return report_error(file->report, IN_FILE(file->name),
                            "cannot read a BMP of %u bits with compression %u; save it as PNG",
                            in.bits, in.compression);
    picture->channels = 3;
    picture->white = UINT8_MAX;
    picture->samples = in.colors = array_new(in.width * in.height, 3);
    if (!in.colors)
        return report_no_memory(file->report);
    /* What the runs skip has the first colour. */
    for (size_t row = 0; !plain && row < in.height; row++)
        for (size_t column = 0; column < in.width; column++)
            put(&in, column, row, 0);
    return plain ? read_plain(&in) : read_runs(&in);
}
