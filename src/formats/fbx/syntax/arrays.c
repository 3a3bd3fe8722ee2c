#include "formats/fbx/syntax/arrays.h"

#include "base/conflict.h"
#include "base/endian.h"
#include "base/parallel.h"
#include "formats/fbx/syntax/adler.h"
#include "formats/fbx/syntax/parsers.h"

#include <assert.h>
#include <float.h>
#include <math.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    /* An array that changes its type is inflated in pieces, which stay in the cache. */
    PIECE_SIZE = 1 << 18,
    FIRST_VERSION_WITH_BITS = 7200 /* before it, ASCII spells the keys' attributes as floats */
};

typedef enum outcome {
    DECODED,
    NO_MEMORY,
    DAMAGED,
    NOT_A_NUMBER,
    CONFLICT,
    TOO_FEW,
    TOO_MANY
} outcome;

typedef struct job {
    const fbx_document *document;
    fbx_array *array;
    outcome result;
    const char *fault; /* in ASCII, where it went wrong */
    size_t not_finite;
} job;

bool fbx_want_array(fbx_document *document, const fbx_record *parent, const char *name,
                    fbx_number_type type, const fbx_array **array)
{
    static const fbx_array empty;
    *array = &empty;
    const fbx_record *record = fbx_child(parent, name);
    if (!record || record->value_count == 0)
        return true;
    if (record->values[0].kind != FBX_ARRAY)
        return report_error(document->report, FBX_AT(document, record), "%s is not an array", name);
    fbx_array *found = &document->arrays.items[record->values[0].array];
    assert(found->wanted == FBX_NO_TYPE || found->wanted == type);
    found->wanted = type;
    *array = found;
    return true;
}

/* ---- Storing numbers ------------------------------------------------------------------------ */

static float finite_float(job *work, double real)
{
    if (fabs(real) <= FLT_MAX)
        return (float)real;
    work->not_finite++;
    return 0;
}

static int64_t integer_of(fbx_value value)
{
    if (value.kind == FBX_INTEGER)
        return value.integer;
    return fabs(value.real) < 0x1p63 ? (int64_t)value.real : INT64_MIN;
}

static void store(job *work, size_t index, fbx_value value)
{
    void *items = work->array->items;
    const double real = value.kind == FBX_REAL ? value.real : (double)value.integer;
    switch (work->array->wanted) {
    case FBX_INT32:
        ((int32_t *)items)[index] = fabs(real) <= INT32_MAX ? (int32_t)real : INT32_MIN;
        break;
    case FBX_INT64:
        ((int64_t *)items)[index] = integer_of(value);
        break;
    case FBX_DOUBLE:
        ((double *)items)[index] = real;
        break;
    case FBX_FLOAT:
        ((float *)items)[index] = finite_float(work, real);
        break;
    default:
        if (value.kind == FBX_INTEGER && work->document->version >= FIRST_VERSION_WITH_BITS)
            ((uint32_t *)items)[index] = (uint32_t)value.integer;
        else
            memcpy((uint32_t *)items + index, &(float){finite_float(work, real)}, sizeof(float));
    }
}

static fbx_value load(const char *bytes, fbx_number_type type, bool big_endian)
{
    const size_t size = fbx_number_size(type);
    const uint64_t bits = big_endian ? load_big_uint(bytes, size) : load_uint(bytes, size);
    fbx_value value = {.kind = FBX_REAL};
    if (type == FBX_DOUBLE) {
        memcpy(&value.real, &bits, sizeof value.real);
    } else if (type == FBX_FLOAT) {
        float narrow;
        memcpy(&narrow, &bits, sizeof narrow);
        value.real = narrow;
    } else {
        value.kind = FBX_INTEGER;
        value.integer = type == FBX_INT32 ? (int32_t)bits : (int64_t)bits;
    }
    return value;
}

/* Whether the stored bytes are already what is wanted, and need no check. */
static bool is_verbatim(const job *work)
{
    const fbx_array *array = work->array;
    if (work->document->big_endian)
        return false;
    if (array->stored == FBX_FLOAT)
        return array->wanted == FBX_FLOAT_BITS;
    return array->stored == array->wanted;
}

static void convert(job *work, const char *bytes, size_t first, size_t count)
{
    const fbx_array *array = work->array;
    const size_t size = fbx_number_size(array->stored);
    const bool big_endian = work->document->big_endian;
    if (is_verbatim(work)) {
        memcpy((char *)array->items + first * size, bytes, count * size);
    } else if (array->stored == FBX_DOUBLE && array->wanted == FBX_FLOAT && !big_endian) {
        /* Normals and UVs are most of a large file, so they have a loop of their own. */
        float *floats = (float *)array->items + first;
        for (size_t i = 0; i < count; i++) {
            double real;
            memcpy(&real, bytes + i * sizeof real, sizeof real);
            floats[i] = finite_float(work, real);
        }
    } else {
        for (size_t i = 0; i < count; i++)
            store(work, first + i, load(bytes + i * size, array->stored, big_endian));
    }
}

/* ---- Binary --------------------------------------------------------------------------------- */

/* `piece` is NULL where the numbers inflate straight into their place. */
static outcome inflate_pieces(job *work, z_stream *stream, char *piece)
{
    const fbx_array *array = work->array;
    const size_t size = fbx_number_size(array->stored);
    int status = inflateValidate(stream, false);
    uint32_t checksum = 1;
    for (size_t first = 0; first < array->count; first += PIECE_SIZE / size) {
        const size_t count = MIN_OF(array->count - first, PIECE_SIZE / size);
        stream->next_out = (Bytef *)(piece ? piece : (char *)array->items + first * size);
        stream->avail_out = (uInt)(count * size);
        status = inflate(stream, Z_NO_FLUSH);
        if (status == Z_MEM_ERROR)
            return NO_MEMORY;
        if (stream->avail_out > 0 || status < 0)
            return DAMAGED;
        checksum = fbx_adler32(checksum, stream->next_out - count * size, count * size);
        if (piece)
            convert(work, piece, first, count);
    }
    /* With the output full, zlib still reads on to the checksum if no data comes before it. */
    if (status != Z_STREAM_END)
        return DAMAGED;
    return checksum == load_big_u32(stream->next_in - sizeof checksum) ? DECODED : DAMAGED;
}

static outcome inflate_array(job *work)
{
    const fbx_array *array = work->array;
    z_stream stream = {.next_in = (const Bytef *)array->bytes.start,
                       .avail_in = (uInt)array->bytes.length};
    if (inflateInit(&stream) != Z_OK)
        return NO_MEMORY;
    outcome result = NO_MEMORY;
    if (is_verbatim(work)) {
        result = inflate_pieces(work, &stream, NULL);
    } else {
        const size_t size = fbx_number_size(array->stored);
        char *piece = array_new(MIN_OF(array->count, PIECE_SIZE / size), size);
        if (piece)
            result = inflate_pieces(work, &stream, piece);
        free(piece);
    }
    inflateEnd(&stream);
    return result;
}

/* ---- ASCII ---------------------------------------------------------------------------------- */

/* Says why the text at `unexpected` does not go on with the array. */
static outcome refuse_text(job *work, const char *unexpected)
{
    if (!conflict_is_marker(unexpected))
        return NOT_A_NUMBER;
    work->fault = unexpected;
    return CONFLICT;
}

static outcome parse_array(job *work)
{
    const fbx_array *array = work->array;
    const char *end = array->bytes.start + array->bytes.length;
    work->fault = fbx_skip_space(array->bytes.start);
    for (size_t i = 0; i < array->count; i++) {
        if (work->fault == end)
            return TOO_FEW;
        fbx_value value;
        const char *after = fbx_parse_number(work->fault, &value);
        if (!after)
            return refuse_text(work, work->fault);
        after = fbx_skip_space(after);
        if (*after != ',' && after != end)
            return refuse_text(work, after);
        store(work, i, value);
        work->fault = after == end ? end : fbx_skip_space(after + 1);
    }
    return work->fault == end ? DECODED : TOO_MANY;
}

static place place_of_fault(const job *work)
{
    const fbx_record *record = &work->document->records.items[work->array->record];
    place at = FBX_AT(work->document, record);
    if (!work->fault)
        return at;
    at.line_start = record->name.start - (at.location.column - 1);
    for (const char *c = record->name.start; c < work->fault; c++) {
        if (*c == '\n') {
            at.location.line++;
            at.line_start = c + 1;
        }
    }
    at.location.column = (size_t)(work->fault - at.line_start) + 1;
    return at;
}

/* ---- All arrays ----------------------------------------------------------------------------- */

/* A fault stops no other job, so that threads cannot change which one is reported. */
static bool decode(void *context, size_t number, unsigned worker)
{
    (void)worker;
    job *work = (job *)context + number;
    fbx_array *array = work->array;
    array->items = array_new(array->count, fbx_number_size(array->wanted));
    if (!array->items)
        work->result = NO_MEMORY;
    else if (array->stored == FBX_DECIMAL)
        work->result = parse_array(work);
    else if (array->deflated && array->count > 0)
        work->result = inflate_array(work);
    else
        convert(work, array->bytes.start, 0, array->count);
    return true;
}

static int largest_first(const void *a, const void *b)
{
    const fbx_array *first = ((const job *)a)->array, *second = ((const job *)b)->array;
    if (first->bytes.length != second->bytes.length)
        return first->bytes.length > second->bytes.length ? -1 : 1;
    return (first > second) - (first < second);
}

static bool report_outcome(const job *work)
{
    xm_report *report = work->document->report;
    switch (work->result) {
    case DECODED:
        return true;
    case NO_MEMORY:
        return report_no_memory(report);
    case DAMAGED:
        return report_error(report, place_of_fault(work),
                            "the file is damaged: the array does not inflate to its %zu numbers",
                            work->array->count);
    case NOT_A_NUMBER:
        return report_error(report, place_of_fault(work), "expected a number, and then ',' or '}'");
    case CONFLICT:
        return report_error(report, place_of_fault(work), CONFLICT_MESSAGE);
    default:
        return report_error(report, place_of_fault(work),
                            "the array states %zu numbers, but has %s", work->array->count,
                            work->result == TOO_FEW ? "fewer" : "more");
    }
}

bool fbx_decode_arrays(fbx_document *document, unsigned threads)
{
    job *jobs = array_new(document->arrays.count, sizeof *jobs);
    if (!jobs)
        return report_no_memory(document->report);
    size_t count = 0;
    for (size_t i = 0; i < document->arrays.count; i++)
        if (document->arrays.items[i].wanted != FBX_NO_TYPE)
            jobs[count++] = (job){.document = document, .array = &document->arrays.items[i]};
    qsort(jobs, count, sizeof *jobs, largest_first);
    bool ok = parallel_for(threads, count, decode, jobs);

    tally not_finite = {0};
    for (size_t i = 0; ok && i < count; i++) {
        ok = report_outcome(&jobs[i]);
        if (not_finite.count == 0)
            not_finite.first = document->records.items[jobs[i].array->record].location;
        not_finite.count += jobs[i].not_finite;
    }
    free(jobs);
    if (ok && not_finite.count > 0)
        report_loss(document->report, XM_WARNING, "not-finite",
                    AT(document->name, not_finite.first),
                    "used 0 for %zu number%s that cannot be held: nan, infinite or too large",
                    not_finite.count, text_plural(not_finite.count));
    return ok;
}
