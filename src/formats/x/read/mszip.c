/* The blocks' headers are checked first, so that a bad file is refused before any allocation. */
#include "formats/x/read/mszip.h"

#include "base/array.h"
#include "base/endian.h"
#include "base/source.h"
#include "formats/x/tokens.h"

#define ZLIB_CONST
#include <zlib.h>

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
    if (packed->size < X_MSZIP_FIRST_BLOCK)
        return refuse(packed, packed->size, cut_off);
    const uint32_t stated = load_u32(packed->file + X_HEADER_SIZE);
    uint64_t total = X_HEADER_SIZE;
    size_t at = X_MSZIP_FIRST_BLOCK;
    /* Some writers leave the header out of the stated size, so every block that is there counts. */
    while (total < stated || memcmp(packed->file + at + X_MSZIP_SIZES, "CK", 2) == 0) {
        const size_t length = X_MSZIP_SIZES + (size_t)load_u16(packed->file + at + 2);
        if (packed->size - at < MAX_OF(length, X_MSZIP_BLOCK_HEAD))
            return refuse(packed, at, cut_off);
        if (length < X_MSZIP_BLOCK_HEAD || memcmp(packed->file + at + X_MSZIP_SIZES, "CK", 2) != 0)
            return refuse(packed, at,
                          "expected a block of compressed data here; the file is damaged");
        total += load_u16(packed->file + at);
        at += length;
    }
    if (total > X_MSZIP_FREE_BYTES + (uint64_t)X_MSZIP_MAX_RATIO * packed->size)
        return report_error(packed->report,
                            AT(packed->name, (xm_location){.offset = X_MSZIP_FIRST_BLOCK}),
                            "the file would inflate to %zu MiB; the limit is %d MiB plus %d times "
                            "its own size",
                            (size_t)(total >> 20), X_MSZIP_FREE_BYTES >> 20, X_MSZIP_MAX_RATIO);
    packed->blocks_end = at;
    packed->inflated_size = (size_t)total;
    return true;
}

/* Each block is a stream of its own, whose matches reach back into those before it. */
int x_mszip_inflate_block(z_stream *stream, const char *block, char *out, size_t history)
{
    int status = inflateReset(stream);
    if (status == Z_OK && history > 0)
        status = inflateSetDictionary(stream, (const Bytef *)out - history, (uInt)history);
    stream->next_in = (const Bytef *)block + X_MSZIP_BLOCK_HEAD;
    stream->avail_in = load_u16(block + 2) - 2U;
    stream->next_out = (Bytef *)out;
    stream->avail_out = load_u16(block);
    if (status == Z_OK)
        status = inflate(stream, Z_FINISH);
    /* A writer that only flushes between blocks ends none of them. */
    const bool ended = status == Z_STREAM_END || (status == Z_BUF_ERROR && !stream->avail_in);
    if (ended && stream->avail_out == 0)
        return Z_OK;
    return status == Z_MEM_ERROR ? Z_MEM_ERROR : Z_DATA_ERROR;
}

static bool inflate_blocks(const archive *packed, z_stream *stream, x_inflated *file)
{
    char *body = file->bytes + X_HEADER_SIZE;
    size_t done = 0, last_size = X_MSZIP_BLOCK;
    for (size_t at = X_MSZIP_FIRST_BLOCK; at < packed->blocks_end;) {
        const char *block = packed->file + at;
        const size_t history = MIN_OF(done, X_MSZIP_BLOCK);
        /* After a short block, a try with no history shows whether the next depends on it. */
        const bool alone = last_size < X_MSZIP_BLOCK && !file->chains_short_blocks;
        int status = x_mszip_inflate_block(stream, block, body + done, alone ? 0 : history);
        if (alone && status == Z_DATA_ERROR) {
            file->chains_short_blocks = true;
            status = x_mszip_inflate_block(stream, block, body + done, history);
        }
        if (status == Z_MEM_ERROR)
            return report_no_memory(packed->report);
        if (status != Z_OK)
            return refuse(packed, at, "this block of compressed data is damaged");
        last_size = load_u16(block);
        done += last_size;
        at += X_MSZIP_SIZES + (size_t)load_u16(block + 2);
    }
    return true;
}

x_inflated x_mszip_inflate(const char *file, size_t size, const char *name, xm_report *report)
{
    archive packed = {.file = file, .size = size, .name = name, .report = report};
    if (!survey_blocks(&packed))
        return (x_inflated){0};
    x_inflated whole = {.bytes = array_new(packed.inflated_size + SOURCE_PADDING, 1),
                        .size = packed.inflated_size};
    z_stream stream = {0};
    if (!whole.bytes || inflateInit2(&stream, -MAX_WBITS) != Z_OK) {
        free(whole.bytes);
        report_no_memory(report);
        return (x_inflated){0};
    }
    memcpy(whole.bytes, file, X_HEADER_SIZE);
    memset(whole.bytes + whole.size, 0, SOURCE_PADDING);
    const bool ok = inflate_blocks(&packed, &stream, &whole);
    inflateEnd(&stream);
    if (ok)
        return whole;
    free(whole.bytes);
    return (x_inflated){0};
}
