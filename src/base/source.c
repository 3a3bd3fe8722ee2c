#include "base/source.h"

#include "base/array.h"
#include "base/buffer.h"
#include "base/charset.h"
#include "base/file.h"
#include "base/parallel.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

static bool report_unreadable(const source *in, xm_report *report)
{
    return report_error(report, IN_FILE(in->name), "cannot read: %s", strerror(errno));
}

/* Takes over the buffer's bytes as the source's contents. */
static bool adopt(source *in, buffer *bytes, xm_report *report)
{
    static const char padding[SOURCE_PADDING];
    const size_t size = bytes->size;
    buffer_add(bytes, padding, sizeof padding);
    char *contents = buffer_take(bytes);
    if (!contents)
        return report_no_memory(report);
    source_close(in);
    in->memory = in->owned = contents;
    in->size = size;
    return true;
}

static bool read_stream(source *in, int descriptor, xm_report *report)
{
    enum { PIECE = 1 << 16 };
    buffer bytes = {0};
    for (char *end; (end = buffer_reserve(&bytes, PIECE));) {
        const ptrdiff_t got = file_read(descriptor, end, PIECE);
        if (got == 0)
            break;
        if (got > 0) {
            bytes.size += (size_t)got;
        } else if (errno != EINTR) {
            report_unreadable(in, report);
            buffer_free(&bytes);
            return false;
        }
    }
    return adopt(in, &bytes, report);
}

bool source_open(source *in, const char *path, xm_report *report)
{
    *in = (source){.name = path, .path = path, .descriptor = -1, .threads = 1};
    if (strcmp(path, "-") == 0) {
        in->name = "<stdin>";
        return read_stream(in, file_standard_stream(0), report);
    }
    const file_status status = file_stat(path);
    if (status.kind == FILE_FOLDER && *path)
        return report_error(report, IN_FILE(path), "this is a folder, not a file");
    const int descriptor = file_open_to_read(path);
    if (descriptor < 0)
        return report_error(report, IN_FILE(path), "cannot open: %s", strerror(errno));
    if (status.kind == FILE_REGULAR) {
        in->descriptor = descriptor;
        in->size = (size_t)status.size;
        return true;
    }
    const bool ok = read_stream(in, descriptor, report);
    file_close(descriptor);
    return ok;
}

source source_from_memory(const void *bytes, size_t size, const char *path)
{
    return (source){path ? path : "<memory>", path, size, -1, size ? bytes : "", NULL, 1};
}

void source_close(source *in)
{
    if (in->descriptor >= 0)
        file_close(in->descriptor);
    free(in->owned);
    in->descriptor = -1;
    in->memory = in->owned = NULL;
}

bool source_read(const source *in, size_t offset, size_t size, void *into)
{
    if (in->memory) {
        memcpy(into, in->memory + offset, size);
        return true;
    }
    for (size_t done = 0; done < size;) {
        const ptrdiff_t got =
            file_read_at(in->descriptor, (char *)into + done, size - done, offset + done);
        if (got == 0)
            errno = EIO; /* the file has shrunk since it was opened */
        if (got > 0)
            done += (size_t)got;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

/* Clearing and filling the pages of a large file takes nearly as long as parsing it. */
enum { FILL_PIECE = 4 << 20 };

typedef struct fill {
    const source *in;
    char *bytes;
    atomic_int error; /* errno belongs to one thread */
} fill;

static bool fill_piece(void *context, size_t piece, unsigned worker)
{
    (void)worker;
    fill *job = context;
    const size_t offset = piece * FILL_PIECE;
    const bool ok = source_read(job->in, offset, MIN_OF(job->in->size - offset, FILL_PIECE),
                                job->bytes + offset);
    if (!ok)
        job->error = errno;
    return ok;
}

const char *source_contents(source *in, xm_report *report)
{
    if (in->owned)
        return in->owned;
    buffer bytes = {0};
    if (buffer_reserve(&bytes, in->size + SOURCE_PADDING)) {
        bytes.size = in->size;
        fill job = {.in = in, .bytes = bytes.bytes};
        if (!parallel_for(in->threads, in->size / FILL_PIECE + 1, fill_piece, &job)) {
            errno = job.error;
            report_unreadable(in, report);
            buffer_free(&bytes);
            return NULL;
        }
    }
    return adopt(in, &bytes, report) ? in->owned : NULL;
}

bool source_decode_utf16(source *in, xm_report *report)
{
    uint16_t mark = 0;
    if (in->size >= sizeof mark && !source_read(in, 0, sizeof mark, &mark))
        return report_unreadable(in, report);
    if (mark != 0xFEFF && mark != 0xFFFE)
        return true;
    const char *contents = source_contents(in, report);
    if (!contents)
        return false;
    buffer text = {0};
    text.bytes = charset_to_utf8(mark == 0xFEFF ? "UTF-16LE" : "UTF-16BE", contents + sizeof mark,
                                 in->size - sizeof mark, &text.size);
    if (!text.bytes && errno == ENOMEM)
        return report_no_memory(report);
    if (!text.bytes)
        return report_error(report, AT(in->name, ((xm_location){.line = 1, .column = 1})),
                            "the file starts as UTF-16 but is not valid UTF-16");
    text.capacity = text.size + 1;
    return adopt(in, &text, report);
}
