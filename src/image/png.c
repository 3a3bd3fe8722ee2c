/* PNG's chunks, and the plain grey pictures that large heightmaps are. Decoding one is the part of
 * making a terrain that only two threads can share, and stb_image takes twice as long over it. */
#include "image/formats.h"

#include "base/array.h"
#include "base/parallel.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { SIGNATURE_SIZE = 8, CHUNK_FRAME = 12, HEADER_SIZE = 13, ANCILLARY = 0x20 };
enum { HEADER = SIGNATURE_SIZE + 8, DEPTH = HEADER + 8, AFTER_HEADER = HEADER + HEADER_SIZE + 4 };
enum { FILTER_NONE, FILTER_LEFT, FILTER_ABOVE, FILTER_MEAN, FILTER_PAETH };

static bool is_chunk(const raster_file *file, size_t at, const char *type)
{
    return memcmp(file->bytes + at + 4, type, 4) == 0;
}

static size_t next_chunk(const raster_file *file, size_t at)
{
    return at + CHUNK_FRAME + load_big_u32(file->bytes + at);
}

static bool check_chunks(const raster_file *file)
{
    for (size_t at = SIGNATURE_SIZE; at + CHUNK_FRAME <= file->size; at = next_chunk(file, at)) {
        const uint8_t *type = file->bytes + at + 4;
        const uint32_t length = load_big_u32(file->bytes + at);
        if (length > file->size - at - CHUNK_FRAME)
            break;
        if (!(type[0] & ANCILLARY) && crc32(0, type, length + 4) != load_big_u32(type + 4 + length))
            return report_error(file->report, AT(file->name, (xm_location){.offset = at}),
                                "the image is damaged: a checksum is wrong");
        if (is_chunk(file, at, "IEND"))
            return true;
    }
    return raster_cut_off(file);
}

bool png_measure(raster *picture, const raster_file *file)
{
    if (!check_chunks(file))
        return false;
    if (!is_chunk(file, SIGNATURE_SIZE, "IHDR") || next_chunk(file, SIGNATURE_SIZE) != AFTER_HEADER)
        return report_error(file->report, IN_FILE(file->name), "the image's header is damaged");
    picture->width = load_big_u32(file->bytes + HEADER);
    picture->height = load_big_u32(file->bytes + HEADER + 4);
    return true;
}

bool png_is_plain_grey(const raster_file *file)
{
    for (size_t at = SIGNATURE_SIZE; !is_chunk(file, at, "IEND"); at = next_chunk(file, at))
        if (is_chunk(file, at, "tRNS"))
            return false;
    /* After the depth come the colour type, compression, filtering and interlacing. */
    return load_big_u32(file->bytes + DEPTH + 1) == 0 &&
           (file->bytes[DEPTH] == 8 || file->bytes[DEPTH] == 16);
}

static inline int predict(int filter, int left, int above, int corner)
{
    switch (filter) {
    case FILTER_PAETH:
        return png_paeth(left, above, corner);
    case FILTER_MEAN:
        return (left + above) >> 1;
    case FILTER_ABOVE:
        return above;
    case FILTER_LEFT:
        return left;
    default:
        return 0;
    }
}

/* A byte is predicted from those `step` before it. `above` has zeros before its start. */
static inline void unfilter_with(int filter, size_t step, uint8_t *row, const uint8_t *above,
                                 size_t size)
{
    const uint8_t *corner = above - step;
    uint8_t first = 0, second = 0;
    for (size_t i = 0; i < size; i += step) {
        row[i] = first = (uint8_t)(row[i] + predict(filter, first, above[i], corner[i]));
        if (step == 2)
            row[i + 1] = second =
                (uint8_t)(row[i + 1] + predict(filter, second, above[i + 1], corner[i + 1]));
    }
}

/* Nearly all the rows of a 16-bit map use one filter, which gets a loop of its own. */
static void unfilter(int filter, size_t step, uint8_t *row, const uint8_t *above, size_t size)
{
    if (filter == FILTER_PAETH && step == 2)
        unfilter_with(FILTER_PAETH, 2, row, above, size);
    else
        unfilter_with(filter, step, row, above, size);
}

typedef struct unpacker {
    const raster_file *file;
    size_t chunk; /* the next to look at */
    z_stream stream;
    bool is_damaged;
} unpacker;

/* False when memory runs out. It may run on any thread, so it reports nothing. */
static bool unpack(unpacker *in, uint8_t *into, size_t size)
{
    const raster_file *file = in->file;
    in->stream.next_out = into;
    in->stream.avail_out = (uInt)size;
    while (!in->is_damaged) {
        const int status = inflate(&in->stream, Z_NO_FLUSH);
        if (status == Z_MEM_ERROR)
            return false;
        if (in->stream.avail_out == 0)
            return true;
        in->is_damaged =
            (status != Z_OK && status != Z_BUF_ERROR) || is_chunk(file, in->chunk, "IEND");
        in->stream.next_in = file->bytes + in->chunk + 8;
        in->stream.avail_in =
            is_chunk(file, in->chunk, "IDAT") ? load_big_u32(file->bytes + in->chunk) : 0;
        in->chunk = next_chunk(file, in->chunk);
    }
    return true;
}

/* Each row has this much before it, for its filter's number and then for zeros. */
enum { MARGIN = 2 };

/* Inflating and unfiltering each have to go from top to bottom, but one can run a strip ahead of
 * the other. The rows pass through a ring with room for two strips and the row above them. */
typedef struct decoding {
    raster *picture;
    unpacker in;
    size_t step, row_size; /* the bytes of a sample, and of a row */
    size_t strip_rows, ring_rows;
    uint8_t *ring;
    size_t turn; /* the strip to inflate */
    bool has_bad_filter;
} decoding;

/* Rows are counted from 1 here, so that row 0 is the zeros above the picture. */
static uint8_t *ring_row(const decoding *work, size_t row)
{
    return work->ring + row % work->ring_rows * (MARGIN + work->row_size) + MARGIN;
}

static size_t strip_end(const decoding *work, size_t strip)
{
    return MIN_OF((strip + 1) * work->strip_rows, work->picture->height);
}

static bool inflate_strip(decoding *work, size_t strip)
{
    for (size_t y = strip * work->strip_rows; y < strip_end(work, strip); y++)
        if (!unpack(&work->in, ring_row(work, y + 1) - 1, work->row_size + 1))
            return false;
    return true;
}

static void unfilter_strip(decoding *work, size_t strip)
{
    const size_t width = work->picture->width;
    void *samples = work->picture->samples;
    for (size_t y = strip * work->strip_rows; y < strip_end(work, strip); y++) {
        uint8_t *row = ring_row(work, y + 1);
        const int filter = row[-1];
        row[-1] = 0;
        if (filter > FILTER_PAETH)
            work->has_bad_filter = true;
        unfilter(filter, work->step, row, ring_row(work, y), work->row_size);
        if (work->step == 1)
            memcpy((uint8_t *)samples + y * width, row, width);
        else
            for (size_t x = 0; x < width; x++)
                ((uint16_t *)samples)[y * width + x] = load_big_u16(row + 2 * x);
    }
}

static bool run_stage(void *context, size_t stage, unsigned worker)
{
    (void)worker;
    decoding *work = context;
    if (stage == 0)
        return inflate_strip(work, work->turn);
    if (work->turn > 0)
        unfilter_strip(work, work->turn - 1);
    return true;
}

static bool read_strips(decoding *work)
{
    const raster_file *file = work->in.file;
    const size_t strips = (work->picture->height + work->strip_rows - 1) / work->strip_rows;
    for (; work->turn <= strips && !work->in.is_damaged && !work->has_bad_filter; work->turn++)
        if (!parallel_for(strips > 1 ? file->threads : 1, 2, run_stage, work))
            return report_no_memory(file->report);
    if (work->in.is_damaged || work->has_bad_filter)
        return report_error(file->report, IN_FILE(file->name),
                            "the image's pixels are damaged; copy or export it again");
    return true;
}

bool png_decode_grey(raster *picture, const raster_file *file)
{
    enum { STRIP_SIZE = 1 << 20 };
    const size_t step = file->bytes[DEPTH] / 8U, row_size = picture->width * step;
    const size_t strip_rows = MIN_OF(STRIP_SIZE / row_size + 1, picture->height);
    decoding work = {.picture = picture,
                     .in = {.file = file, .chunk = AFTER_HEADER},
                     .step = step,
                     .row_size = row_size,
                     .strip_rows = strip_rows,
                     .ring_rows = 2 * strip_rows + 1};
    picture->channels = 1;
    picture->white = step == 2 ? UINT16_MAX : UINT8_MAX;
    picture->samples = array_new(picture->width * picture->height, step);
    work.ring = array_zeroed(work.ring_rows, MARGIN + row_size);
    z_stream *stream = &work.in.stream;
    const bool ready = picture->samples && work.ring && inflateInit(stream) == Z_OK;
    /* The chunks' own checksums have been compared, so zlib need not add up another. */
    const bool ok = ready && inflateValidate(stream, false) == Z_OK
                        ? read_strips(&work)
                        : report_no_memory(file->report);
    if (ready)
        inflateEnd(stream);
    free(work.ring);
    return ok;
}
