/* Writing a PNG. A baked terrain is some 50 MB of pixels, so bands of rows are deflated side by
 * side and joined into one stream. The bands do not depend on the number of threads. */
#include "image/png_encode.h"

#include "base/array.h"
#include "base/parallel.h"
#include "image/formats.h"

#define ZLIB_CONST
#include <zlib.h>

enum { BAND_SIZE = 1 << 20, FILTER_PAETH = 4, LANES = 16 };

typedef struct band {
    uint8_t *packed;
    size_t packed_size, size;
    uLong adler;
} band;

typedef struct encoder {
    const image *picture;
    size_t channels, band_rows, band_count;
    int level;
    band *bands;
    uLong adler; /* of the bands that are written */
    buffer *out;
} encoder;

static void add_big_u32(buffer *out, uLong value)
{
    const uint32_t swapped = __builtin_bswap32((uint32_t)value);
    buffer_add(out, &swapped, sizeof swapped);
}

static void add_chunk(buffer *out, const char *type, const void *bytes, size_t size)
{
    add_big_u32(out, (uLong)size);
    buffer_add(out, type, 4);
    buffer_add(out, bytes, size);
    add_big_u32(out, crc32(crc32(0, (const Bytef *)type, 4), bytes, (uInt)size));
}

static void take_row(const encoder *work, size_t y, uint8_t *row)
{
    const size_t width = work->picture->width;
    const uint8_t *pixels = work->picture->pixels + 4 * width * y;
    if (work->channels == 4)
        memcpy(row, pixels, 4 * width);
    else
        for (size_t x = 0; x < width; x++)
            memcpy(row + 3 * x, pixels + 4 * x, 3);
}

/* Both rows have a pixel of zeros before them, and all three have LANES bytes to spare after them,
 * since a loop of fixed length is one that compilers turn into vector code. */
static void filter_row(uint8_t *restrict out, const uint8_t *restrict row,
                       const uint8_t *restrict above, size_t size, size_t step)
{
    const uint8_t *left = row - step, *corner = above - step;
    for (size_t start = 0; start < size; start += LANES)
        for (size_t lane = 0; lane < LANES; lane++) {
            const size_t i = start + lane;
            out[i] = (uint8_t)(row[i] - png_paeth(left[i], above[i], corner[i]));
        }
}

/* Returns the rows as they are to be deflated, or NULL. */
static uint8_t *filter_rows(const encoder *work, size_t first, size_t count)
{
    const size_t step = work->channels, size = work->picture->width * step;
    const size_t room = step + size + LANES;
    uint8_t *rows = array_zeroed(2, room), *filtered = array_new(count * (size + 1) + LANES, 1);
    if (!rows || !filtered) {
        free(rows);
        free(filtered);
        return NULL;
    }
    if (first > 0)
        take_row(work, first - 1, rows + room + step);
    for (size_t i = 0; i < count; i++) {
        uint8_t *row = rows + i % 2 * room + step, *out = filtered + i * (size + 1);
        take_row(work, first + i, row);
        out[0] = FILTER_PAETH;
        filter_row(out + 1, row, rows + (i + 1) % 2 * room + step, size, step);
    }
    free(rows);
    return filtered;
}

static bool deflate_band(band *piece, const uint8_t *filtered, int level, bool last)
{
    enum { MEMORY_LEVEL = 8, FLUSH_ROOM = 16 };
    z_stream stream = {.next_in = filtered, .avail_in = (uInt)piece->size};
    if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) !=
        Z_OK)
        return false;
    stream.avail_out = (uInt)deflateBound(&stream, stream.avail_in) + FLUSH_ROOM;
    stream.next_out = piece->packed = malloc(stream.avail_out);
    const bool ok = piece->packed && deflate(&stream, last ? Z_FINISH : Z_SYNC_FLUSH) >= Z_OK;
    piece->packed_size = stream.total_out;
    deflateEnd(&stream);
    return ok;
}

static bool pack_band(void *context, size_t number, unsigned worker)
{
    (void)worker;
    const encoder *work = context;
    const size_t first = number * work->band_rows;
    const size_t count = MIN_OF(work->band_rows, work->picture->height - first);
    uint8_t *filtered = filter_rows(work, first, count);
    if (!filtered)
        return false;
    band *piece = &work->bands[number];
    piece->size = count * (work->picture->width * work->channels + 1);
    piece->adler = adler32(1, filtered, (uInt)piece->size);
    const bool ok = deflate_band(piece, filtered, work->level, number + 1 == work->band_count);
    free(filtered);
    return ok;
}

static bool join_band(void *context, size_t number, unsigned worker)
{
    (void)worker;
    encoder *work = context;
    band *piece = &work->bands[number];
    buffer_add(work->out, piece->packed, piece->packed_size);
    work->adler = adler32_combine(work->adler, piece->adler, (z_off_t)piece->size);
    free(piece->packed);
    piece->packed = NULL;
    return !work->out->failed;
}

/* One chunk, whose length is filled in at the end. */
static void add_pixels(encoder *work, unsigned threads)
{
    buffer *out = work->out;
    const size_t start = out->size;
    buffer_add(out, "\0\0\0\0IDAT\x78\x5E", 10);
    if (!parallel_ordered(threads, work->band_count, pack_band, join_band, work))
        out->failed = true;
    add_big_u32(out, work->adler);
    if (out->failed)
        return;
    const uint32_t length = (uint32_t)(out->size - start - 8);
    store_u32(out->bytes + start, __builtin_bswap32(length));
    add_big_u32(out, crc32(0, (const Bytef *)out->bytes + start + 4, length + 4));
}

void png_encode(const image *picture, bool with_alpha, unsigned threads, buffer *out)
{
    enum { RGB = 2, RGBA = 6, LARGE = 2048 * 2048, QUICK_LEVEL = 4 };
    encoder work = {.picture = picture, .channels = with_alpha ? 4 : 3, .adler = 1, .out = out};
    work.level = picture->width * picture->height > LARGE ? Z_BEST_SPEED : QUICK_LEVEL;
    work.band_rows = 1 + BAND_SIZE / (picture->width * work.channels);
    work.band_count = (picture->height + work.band_rows - 1) / work.band_rows;
    work.bands = array_zeroed(work.band_count, sizeof *work.bands);
    if (!work.bands) {
        out->failed = true;
        return;
    }
    char header[13] = {[8] = 8, with_alpha ? RGBA : RGB};
    store_u32(header, __builtin_bswap32((uint32_t)picture->width));
    store_u32(header + 4, __builtin_bswap32((uint32_t)picture->height));
    buffer_add(out, "\x89PNG\r\n\x1A\n", 8);
    add_chunk(out, "IHDR", header, sizeof header);
    add_pixels(&work, threads);
    add_chunk(out, "IEND", "", 0);
    for (size_t i = 0; i < work.band_count; i++)
        free(work.bands[i].packed);
    free(work.bands);
}
