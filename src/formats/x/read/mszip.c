/* The blocks' headers are checked first, so that a bad file is refused before any allocation. */
#include "formats/x/read/mszip.h"

#include "base/array.h"
#include "base/endian.h"
#include "base/source.h"
#include "formats/x/tokens.h"

#define ZLIB_CONST
#include <zlib.h>

/* A block is its inflated size, its packed size counting "CK", "CK", and raw deflate data. */
enum { FIRST_BLOCK = X_HEADER_SIZE + 4, SIZES = 4, BLOCK_HEAD = SIZES + 2 };

typedef struct archive {
    const char *file;
    size_t size;
    size_t blocks_end, inflated_size;
    const char *name;
    xm_report *report;
} archive;

static bool refuse(const archive *packed, size_t offset, const char *problem)
{
    return report_error(packed->report, AT(packed->name, (xm_location){.offset = offset}), "%s",
                        problem);
}

static bool survey_blocks(archive *packed)
{
    static const char cut_off[] = "the file is cut off in the middle of its compressed data";
    if (packed->size < FIRST_BLOCK)
        return refuse(packed, packed->size, cut_off);
    const uint32_t stated = load_u32(packed->file + X_HEADER_SIZE);
    uint64_t total = X_HEADER_SIZE;
    size_t at = FIRST_BLOCK;
    /* Some writers leave the header out of the stated size, so every block that is there counts. */
    while (total < stated || memcmp(packed->file + at + SIZES, "CK", 2) == 0) {
        const size_t length = SIZES + (size_t)load_u16(packed->file + at + 2);
        if (packed->size - at < MAX_OF(length, BLOCK_HEAD))
            return refuse(packed, at, cut_off);
        if (length < BLOCK_HEAD || memcmp(packed->file + at + SIZES, "CK", 2) != 0)
            return refuse(packed, at,
                          "expected a block of compressed data here; the file is damaged");
        total += load_u16(packed->file + at);
        at += length;
    }
    if (total > X_MSZIP_FREE_BYTES + (uint64_t)X_MSZIP_MAX_RATIO * packed->size)
        return report_error(packed->report, AT(packed->name, (xm_location){.offset = FIRST_BLOCK}),
                            "the file would inflate to %zu MiB; the limit is %d MiB plus %d times "
                            "its own size",
                            (size_t)(total >> 20), X_MSZIP_FREE_BYTES >> 20, X_MSZIP_MAX_RATIO);
    packed->blocks_end = at;
    packed->inflated_size = (size_t)total;
    return true;
}

/* Each block is a stream of its own, whose matches reach back into those before it. */
static int inflate_block(z_stream *stream, const char *block, char *out, size_t history)
{
    int status = inflateReset(stream);
    if (status == Z_OK && history > 0)
        status = inflateSetDictionary(stream, (const Bytef *)out - history, (uInt)history);
    stream->next_in = (const Bytef *)block + BLOCK_HEAD;
    stream->avail_in = load_u16(block + 2) - 2U;
    stream->next_out = (Bytef *)out;
    stream->avail_out = load_u16(block);
    return status == Z_OK ? inflate(stream, Z_FINISH) : status;
}

static bool inflate_blocks(const archive *packed, z_stream *stream, char *body)
{
    size_t done = 0;
    for (size_t at = FIRST_BLOCK; at < packed->blocks_end;) {
        const char *block = packed->file + at;
        const int status = inflate_block(stream, block, body + done, MIN_OF(done, X_MSZIP_BLOCK));
        if (status == Z_MEM_ERROR)
            return report_no_memory(packed->report);
        /* A writer that only flushes between blocks ends none of them. */
        const bool ended = status == Z_STREAM_END || (status == Z_BUF_ERROR && !stream->avail_in);
        if (!ended || stream->avail_out > 0)
            return refuse(packed, at, "this block of compressed data is damaged");
        done += load_u16(block);
        at += SIZES + (size_t)load_u16(block + 2);
    }
    return true;
}

char *x_mszip_inflate(const char *file, size_t size, size_t *inflated_size, const char *name,
                      xm_report *report)
{
    archive packed = {.file = file, .size = size, .name = name, .report = report};
    if (!survey_blocks(&packed))
        return NULL;
    char *inflated = array_new(packed.inflated_size + SOURCE_PADDING, 1);
    z_stream stream = {0};
    if (!inflated || inflateInit2(&stream, -MAX_WBITS) != Z_OK) {
        free(inflated);
        report_no_memory(report);
        return NULL;
    }
    const bool ok = inflate_blocks(&packed, &stream, inflated + X_HEADER_SIZE);
    inflateEnd(&stream);
    if (!ok) {
        free(inflated);
        return NULL;
    }
    memcpy(inflated, file, X_HEADER_SIZE);
    memset(inflated + packed.inflated_size, 0, SOURCE_PADDING);
    *inflated_size = packed.inflated_size;
    return inflated;
}
