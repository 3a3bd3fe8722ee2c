#include "base/output.h"

#include "base/file.h"
#include "base/path.h"
#include "base/system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool is_standard_output(const output *out)
{
    return out->path && strcmp(out->path, "-") == 0;
}

static place place_of(const output *out)
{
    return IN_FILE(is_standard_output(out) ? "<stdout>" : out->path);
}

/* Creates a file beside the real destination, so that a link to it stays a link. */
static int create_temporary(output *out)
{
    out->destination = file_real_path(out->path);
    if (!out->destination)
        return -1;
    const int folder_length = (int)(path_name(out->destination) - out->destination);
    /* Threads start from different names: Windows refuses one that is still being deleted. */
    for (unsigned attempt = (unsigned)((uintptr_t)out / sizeof *out);; attempt++) {
        free(out->temporary);
        out->temporary = text_format("%.*s.xmesh-%" PRIu32 "-%u.tmp", folder_length,
                                     out->destination, system_process_id(), attempt);
        if (!out->temporary) {
            errno = ENOMEM;
            return -1;
        }
        const int descriptor = file_create(out->temporary);
        if (descriptor >= 0)
            file_inherit_mode(descriptor, out->destination);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

bool output_open(output *out, const char *path, xm_report *report)
{
    *out = (output){.path = path, .report = report};
    if (is_standard_output(out)) {
        out->descriptor = file_standard_stream(1);
        return true;
    }
    const file_kind kind = file_stat(path).kind;
    if (kind == FILE_FOLDER)
        return report_error(report, IN_FILE(path), "cannot write: this is a folder");
    out->descriptor = kind == FILE_SPECIAL ? file_open_to_write(path) : create_temporary(out);
    if (out->descriptor >= 0)
        return true;
    report_error(report, IN_FILE(path), "cannot write: %s",
                 errno == ENOENT ? "its folder does not exist" : strerror(errno));
    free(out->temporary);
    free(out->destination);
    return false;
}

output output_to_memory(xm_report *report)
{
    return (output){.report = report, .descriptor = -1};
}

/* Why nothing more should be written, or NULL. */
static const char *objection(const output *out)
{
    const xm_report *report = out->report;
    if (!report)
        return NULL;
    if (out->strict && report->warnings)
        return "warnings are errors with --strict";
    if (out->lossless && report->losses)
        return "part of the input would be lost; write to another file, or add --force";
    if (report->should_stop && report->should_stop(report->user))
        return "interrupted";
    return NULL;
}

bool output_may_continue(output *out)
{
    if (!out->failure && objection(out))
        out->failure = ECANCELED;
    return !out->failure;
}

bool output_write(output *out, const void *bytes, size_t size)
{
    if (!out->path && output_may_continue(out)) {
        buffer_add(&out->memory, bytes, size);
        out->failure = out->memory.failed ? ENOMEM : 0;
    }
    for (size_t done = 0; out->path && done < size && output_may_continue(out);) {
        const ptrdiff_t put = file_write(out->descriptor, (const char *)bytes + done, size - done);
        if (put >= 0)
            done += (size_t)put;
        else if (errno != EINTR)
            out->failure = errno;
    }
    out->size += size;
    return !out->failure;
}

bool output_close(output *out, bool keep)
{
    keep = keep && output_may_continue(out);
    if (out->path && !is_standard_output(out) && !file_close(out->descriptor) && keep)
        out->failure = errno;
    if (out->temporary && keep && !out->failure && !file_rename(out->temporary, out->destination))
        out->failure = errno;
    keep = keep && !out->failure;
    if (out->temporary && !keep)
        file_remove(out->temporary);
    free(out->temporary);
    free(out->destination);
    if (!keep)
        buffer_free(&out->memory);

    const char *refusal = out->failure == ECANCELED ? objection(out) : NULL;
    if (refusal)
        report_error(out->report, place_of(out), "not written: %s", refusal);
    else if (out->failure)
        report_error(out->report, place_of(out), "cannot write: %s", strerror(out->failure));
    return keep;
}

bool output_file(const char *path, const void *bytes, size_t size, xm_report *report)
{
    output out;
    return output_open(&out, path, report) && output_close(&out, output_write(&out, bytes, size));
}
