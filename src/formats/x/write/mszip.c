#include "formats/x/write/mszip.h"

#include "base/array.h"
#include "base/endian.h"
#include "base/parallel.h"
#include "formats/x/tokens.h"

#define ZLIB_CONST
#include <zlib.h>

enum {
    BLOCKS_PER_JOB = 4,
    BLOCK_HEAD_SIZE = 6,               /* two sizes and "CK" */
    BLOCK_ROOM = X_MSZIP_BLOCK + 1024, /* data that will not shrink is stored, at 5 bytes more */
    WINDOW_BITS = 15,
    MEMORY_LEVEL = 8
};

typedef struct deflater {
    z_stream stream;
    bool ready;
    buffer blocks;
} deflater;

typedef struct packing {
    x_packer *packer;
    size_t end; /* of what to pack in packer->raw */
    deflater *workers;
} packing;

static void *zlib_allocate(void *opaque, unsigned count, unsigned size)
{
    (void)opaque;
    return array_new(count, size);
}

static void zlib_release(void *opaque, void *block)
{
    (void)opaque;
    free(block);
}

static bool deflater_start(deflater *worker, int level)
{
    if (worker->ready)
        return deflateReset(&worker->stream) == Z_OK;
    worker->stream = (z_stream){.zalloc = zlib_allocate, .zfree = zlib_release};
    worker->ready = deflateInit2(&worker->stream, level, Z_DEFLATED, -WINDOW_BITS, MEMORY_LEVEL,
                                 Z_DEFAULT_STRATEGY) == Z_OK;
    return worker->ready;
}

/* A block is a deflate stream of its own, whose matches may reach into the block before. */
static bool pack_block(deflater *worker, const x_packer *packer, size_t offset, size_t size)
{
    z_stream *stream = &worker->stream;
    const Bytef *raw = (const Bytef *)packer->raw.bytes + offset;
    char *head = buffer_reserve(&worker->blocks, BLOCK_HEAD_SIZE + BLOCK_ROOM);
    if (!head || !deflater_start(worker, packer->effort.level))
        return false;
    const uInt reach = packer->effort.reach;
    if (offset > 0 && deflateSetDictionary(stream, raw - reach, reach) != Z_OK)
        return false;

    stream->next_in = raw;
    stream->avail_in = (uInt)size;
    stream->next_out = (Bytef *)head + BLOCK_HEAD_SIZE;
    stream->avail_out = BLOCK_ROOM;
    if (deflate(stream, Z_FINISH) != Z_STREAM_END)
        return false;
    const uint32_t packed = BLOCK_ROOM - stream->avail_out;
    char *mark = store_u16(store_u16(head, (uint32_t)size), packed + 2);
    mark[0] = 'C';
    mark[1] = 'K';
    worker->blocks.size += BLOCK_HEAD_SIZE + packed;
    return true;
}

static bool pack_job(void *context, size_t job, unsigned worker)
{
    const packing *work = context;
    size_t offset = work->packer->history + job * BLOCKS_PER_JOB * X_MSZIP_BLOCK;
    work->workers[worker].blocks.size = 0;
    for (size_t i = 0; i < BLOCKS_PER_JOB && offset < work->end; i++, offset += X_MSZIP_BLOCK) {
        const size_t size = MIN_OF(work->end - offset, X_MSZIP_BLOCK);
        if (!pack_block(&work->workers[worker], work->packer, offset, size))
            return false;
    }
    return true;
}

static bool collect_job(void *context, size_t job, unsigned worker)
{
    (void)job;
    const packing *work = context;
    const buffer *blocks = &work->workers[worker].blocks;
    buffer_add(&work->packer->packed, blocks->bytes, blocks->size);
    return !work->packer->packed.failed;
}

static bool pack_all(x_packer *packer, size_t size)
{
    const size_t job_size = (size_t)BLOCKS_PER_JOB * X_MSZIP_BLOCK;
    const size_t jobs = (size + job_size - 1) / job_size;
    const unsigned workers = parallel_workers(packer->threads, jobs);
    packing work = {packer, packer->history + size, array_zeroed(workers, sizeof(deflater))};
    if (!work.workers)
        return false;
    const bool ok = parallel_ordered(workers, jobs, pack_job, collect_job, &work);
    for (unsigned i = 0; i < workers; i++) {
        if (work.workers[i].ready)
            deflateEnd(&work.workers[i].stream);
        buffer_free(&work.workers[i].blocks);
    }
    free(work.workers);
    return ok;
}

bool x_packer_run(x_packer *packer, bool end)
{
    if (packer->raw.failed)
        return false;
    const size_t waiting = packer->raw.size - packer->history;
    const size_t size = end ? waiting : waiting - waiting % X_MSZIP_BLOCK;
    if (size == 0)
        return true;
    if (!pack_all(packer, size))
        return false;
    packer->size += size;
    if (!end) {
        const size_t spent = packer->history + size - X_MSZIP_BLOCK;
        packer->raw.size -= spent;
        memmove(packer->raw.bytes, packer->raw.bytes + spent, packer->raw.size);
        packer->history = X_MSZIP_BLOCK;
    }
    return true;
}

void x_packer_free(x_packer *packer)
{
    buffer_free(&packer->raw);
    buffer_free(&packer->packed);
}
