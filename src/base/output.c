#include "base/output.h"

#include "base/file.h"
#include "base/path.h"
#include "base/system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define TEMPORARY_START ".xmesh-"
#define TEMPORARY_END ".tmp"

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
        out->temporary = text_format("%.*s" TEMPORARY_START "%" PRIu32 "-%u" TEMPORARY_END,
                                     folder_length, out->destination, system_process_id(), attempt);
        if (!out->temporary) {
            errno = ENOMEM;
            return -1;
        }
        const int descriptor = file_create(out->temporary);
        if (descriptor >= 0) {
            file_mark_in_use(descriptor);
            file_inherit_mode(descriptor, out->destination);
        }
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
    out->replaced = file_stat(path);
    const file_kind kind = out->replaced.kind;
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

static bool has_changed_meanwhile(const output *out)
{
    return out->lossless && out->temporary && out->replaced.kind == FILE_REGULAR &&
           !file_is_unchanged(out->replaced, file_stat(out->destination));
}

/* Ends the writing, and returns whether the file is fit to be put in place. */
static bool finish_writing(output *out, bool keep)
{
    keep = keep && output_may_continue(out);
    if (out->path && !is_standard_output(out) && !file_close(out->descriptor) && keep)
        out->failure = errno;
    if (keep && !out->failure && has_changed_meanwhile(out))
        out->failure = ECANCELED;
    return keep && !out->failure;
}

static bool put_in_place(output *out)
{
    if (out->temporary && !file_rename(out->temporary, out->destination))
        out->failure = errno;
    return !out->failure;
}

static void report_failure(const output *out)
{
    if (out->failure == ECANCELED) {
        const char *refusal = objection(out);
        report_error(out->report, place_of(out), "not written: %s",
                     refusal ? refusal : "another program has changed it meanwhile");
        return;
    }
    /* Windows denies access to a file that a game or an editor holds open. */
    const bool may_be_locked = out->failure == EBUSY || out->failure == EACCES ||
                               out->failure == ETXTBSY || out->failure == EPERM;
    report_error(out->report, place_of(out), "cannot write: %s%s", strerror(out->failure),
                 may_be_locked ? "; the file may be in use by another program, or read-only" : "");
}

static void clean_up(output *out, bool kept)
{
    if (out->temporary && !kept)
        file_remove(out->temporary);
    free(out->temporary);
    free(out->destination);
    if (!kept)
        buffer_free(&out->memory);
    if (out->failure)
        report_failure(out);
    out->closed = true;
    out->kept = kept;
}

bool output_close(output *out, bool keep)
{
    if (!out->closed)
        clean_up(out, finish_writing(out, keep) && put_in_place(out));
    return out->kept;
}

/* The old side file waits under another name until the model is in place too. */
static bool put_both_in_place(output *side, output *model)
{
    const bool has_old = side->temporary && side->replaced.kind == FILE_REGULAR;
    char *old = has_old ? text_format("%s.old", side->temporary) : NULL;
    if (has_old && !(old && file_rename(side->destination, old))) {
        side->failure = old ? errno : ENOMEM;
        free(old);
        return false;
    }
    const bool side_placed = put_in_place(side);
    const bool ok = side_placed && put_in_place(model);
    if (ok && old)
        file_remove(old);
    else if (old)
        file_rename(old, side->destination);
    else if (!ok && side_placed && side->temporary)
        file_remove(side->destination);
    free(old);
    return ok;
}

bool output_close_both(output *side, output *model, bool keep)
{
    side->lossless = model->lossless;
    const bool model_ready = finish_writing(model, keep);
    const bool ready = finish_writing(side, model_ready);
    const bool kept = ready && put_both_in_place(side, model);
    clean_up(side, kept);
    clean_up(model, kept);
    return kept;
}

/* The mark protects the temporary of a run on another machine, whose process is unknown here. */
static void remove_if_leftover(const char *folder, const char *name)
{
    const size_t start = strlen(TEMPORARY_START);
    if (strncmp(name, TEMPORARY_START, start) != 0 || !text_is_digit(name[start]))
        return;
    char *rest = NULL;
    const uint32_t process = (uint32_t)strtoul(name + start, &rest, 10);
    if (strcmp(rest + strspn(rest, "-0123456789"), TEMPORARY_END) != 0 ||
        system_process_exists(process))
        return;
    char *path = path_join(folder, name);
    if (path && file_stat(path).kind == FILE_REGULAR && !file_is_in_use(path))
        file_remove(path);
    free(path);
}

void output_remove_leftovers(const char *folder)
{
    file_names names;
    if (!file_list(folder, &names))
        return;
    for (size_t i = 0; i < names.count; i++)
        remove_if_leftover(folder, names.items[i]);
    file_names_free(&names);
}

bool output_file(const char *path, const void *bytes, size_t size, xm_report *report)
{
    output out;
    return output_open(&out, path, report) && output_close(&out, output_write(&out, bytes, size));
}
