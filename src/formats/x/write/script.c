/* Filling in a script's arrays, a cache-sized job at a time, and sending the result on in order. */
#include "formats/x/write/script.h"

#include "base/endian.h"
#include "base/parallel.h"
#include "formats/format.h"
#include "formats/x/write/mszip.h"

enum {
    JOB_VALUES = 1 << 16,
    ROUND_JOBS = 32, /* filled before MSZIP takes a turn; this bounds the unpacked bytes held */
};

void x_script_add_gap(x_script *script, const x_array *array)
{
    if (!LIST_PUSH(script->gaps, (x_gap){script->bytes.size, *array}))
        script->bytes.failed = true;
}

void x_script_free(x_script *script)
{
    buffer_free(&script->bytes);
    free(script->gaps.items);
    *script = (x_script){.emit = script->emit};
}

/* A place in the output: a row of a gap. Row 0 also stands for the script's bytes before the gap,
 * and the gap after the last has those bytes only. */
typedef struct cursor {
    size_t gap, row;
} cursor;

typedef struct rendering {
    const x_script *script;
    LIST(cursor) starts; /* of each job, and then the end */
    size_t first_job;    /* of this round */
    buffer blocks[PARALLEL_MAX_WORKERS];
    output *out;
    x_packer *packer; /* if set, it receives the blocks */
    bool stopped;     /* by the output, which will say why */
    xm_report *report;
} rendering;

static size_t bytes_start(const x_script *script, size_t gap)
{
    return gap > 0 ? script->gaps.items[gap - 1].offset : 0;
}

static size_t bytes_end(const x_script *script, size_t gap)
{
    return gap < script->gaps.count ? script->gaps.items[gap].offset : script->bytes.size;
}

/* Small arrays share a job and large ones take many, so that every scene spreads alike. */
static bool cut_into_jobs(rendering *work)
{
    const x_script *script = work->script;
    bool ok = LIST_PUSH(work->starts, (cursor){0, 0});
    size_t load = 0;
    for (size_t gap = 0; ok && gap < script->gaps.count; gap++) {
        const x_array *array = &script->gaps.items[gap].array;
        const size_t row_values = x_row_values(array);
        load += (bytes_end(script, gap) - bytes_start(script, gap)) / 8;
        for (size_t row = 0; ok && row < array->count;) {
            if (load >= JOB_VALUES) {
                ok = LIST_PUSH(work->starts, (cursor){gap, row});
                load = 0;
            }
            const size_t rows = MIN_OF(array->count - row, (JOB_VALUES - load) / row_values + 1);
            row += rows;
            load += rows * row_values;
        }
    }
    return ok && LIST_PUSH(work->starts, (cursor){script->gaps.count + 1, 0});
}

static size_t job_count(const rendering *work)
{
    return work->starts.count - 1;
}

static void fill_rows(buffer *block, const x_emitter *emit, const x_array *array, size_t first,
                      size_t end)
{
    char *out = buffer_reserve(block, (end - first) * x_row_values(array) * emit->value_room);
    if (out)
        block->size += (size_t)(emit->fill(out, array, first, end) - out);
}

static bool fill_job(void *context, size_t job, unsigned worker)
{
    rendering *work = context;
    const x_script *script = work->script;
    const cursor *start = &work->starts.items[work->first_job + job], end = start[1];
    buffer block = work->blocks[worker]; /* a copy, as the workers' entries share cache lines */
    block.size = 0;
    for (cursor at = *start; at.gap < end.gap || (at.gap == end.gap && end.row > 0); at.gap++) {
        const size_t offset = bytes_start(script, at.gap);
        if (at.row == 0 && offset < bytes_end(script, at.gap))
            buffer_add(&block, script->bytes.bytes + offset, bytes_end(script, at.gap) - offset);
        if (at.gap < script->gaps.count) {
            const x_array *array = &script->gaps.items[at.gap].array;
            fill_rows(&block, script->emit, array, at.row,
                      at.gap < end.gap ? array->count : end.row);
        }
        at.row = 0;
    }
    work->blocks[worker] = block;
    return !block.failed;
}

static bool send(rendering *work, const void *bytes, size_t size)
{
    work->stopped = !output_write(work->out, bytes, size);
    return !work->stopped;
}

static bool send_job(void *context, size_t job, unsigned worker)
{
    rendering *work = context;
    const buffer *block = &work->blocks[worker];
    if (worker == 0 && job_count(work) > 1)
        report_progress(work->report, "writing",
                        (double)(work->first_job + job) / (double)job_count(work));
    if (!work->packer)
        return send(work, block->bytes, block->size);
    buffer_add(&work->packer->raw, block->bytes, block->size);
    return !work->packer->raw.failed;
}

static bool failure(const rendering *work)
{
    return !work->stopped && report_no_memory(work->report);
}

static bool render_plain(rendering *work, const char *header, const buffer *templates,
                         unsigned threads)
{
    return (send(work, header, X_HEADER_SIZE) && send(work, templates->bytes, templates->size) &&
            parallel_ordered(threads, job_count(work), fill_job, send_job, work)) ||
           failure(work);
}

/* Deflate's best effort costs little on a small model, and many seconds on a large one. There,
 * level 4 still takes a quarter off text, and only a twentieth off binary. At level 1, indexing
 * the whole block before would add almost half to the time, to save a fiftieth of the size. */
static x_effort deflate_effort(const rendering *work)
{
    if (job_count(work) <= 16)
        return (x_effort){job_count(work) <= 2 ? 7 : 5, X_MSZIP_BLOCK};
    return work->script->emit == &x_text_emitter ? (x_effort){4, X_MSZIP_BLOCK}
                                                 : (x_effort){1, X_MSZIP_BLOCK / 8};
}

static bool pack_rounds(rendering *work, unsigned threads)
{
    for (; work->first_job < job_count(work); work->first_job += ROUND_JOBS) {
        const size_t left = job_count(work) - work->first_job;
        /* Writing nothing lets the output notice a request to stop. */
        if (!send(work, "", 0) ||
            !parallel_ordered(threads, MIN_OF(left, ROUND_JOBS), fill_job, send_job, work) ||
            !x_packer_run(work->packer, left <= ROUND_JOBS))
            return failure(work);
        if (work->packer->size > UINT32_MAX - X_HEADER_SIZE)
            return report_error(work->report, IN_FILE(work->out->path),
                                "a compressed .X file holds at most 4 GB; use text or binary");
    }
    return true;
}

/* The unpacked size comes first in the file, so the blocks wait in memory until it is known. */
static bool render_packed(rendering *work, const char *header, const buffer *templates,
                          unsigned threads)
{
    x_packer packer = {.threads = threads, .effort = deflate_effort(work)};
    work->packer = &packer;
    buffer_add(&packer.raw, templates->bytes, templates->size);
    bool ok = pack_rounds(work, threads);
    if (ok) {
        char size[4];
        store_u32(size, (uint32_t)packer.size + X_HEADER_SIZE);
        ok = send(work, header, X_HEADER_SIZE) && send(work, size, sizeof size) &&
             send(work, packer.packed.bytes, packer.packed.size);
    }
    work->packer = NULL;
    x_packer_free(&packer);
    return ok;
}

bool x_script_render(const x_script *templates, const x_script *body, output *out,
                     const xm_save_options *options, xm_report *report)
{
    static const char *const headers[] = {
        [XM_FORMAT_TEXT] = "xof 0303txt 0032",
        [XM_FORMAT_BINARY] = "xof 0303bin 0032",
        [XM_FORMAT_TZIP] = "xof 0303tzip0032",
        [XM_FORMAT_BZIP] = "xof 0303bzip0032",
    };
    const char *header = headers[options->format];
    rendering work = {.script = body, .out = out, .report = report};
    bool ok = cut_into_jobs(&work) || report_no_memory(report);
    if (format_of(options->format)->compressed)
        ok = ok && render_packed(&work, header, &templates->bytes, options->threads);
    else
        ok = ok && render_plain(&work, header, &templates->bytes, options->threads);
    for (size_t i = 0; i < COUNT_OF(work.blocks); i++)
        buffer_free(&work.blocks[i]);
    free(work.starts.items);
    return ok;
}
