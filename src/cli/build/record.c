/* A record is a run of strings, each ending in NUL: the version, the options, the real paths of
 * input and output, the working folder, the counts, the command's JSON, then "KIND SIZE TIME PATH"
 * for each watched file, and a checksum of all those. Anything amiss means "rebuild". */
#include "cli/build/record.h"

#include "base/finder.h"
#include "base/output.h"
#include "base/path.h"
#include "base/source.h"
#include "cli/build/watches.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

static const char VERSION[] = "xmesh record 1";
enum { CHECKSUM_SIZE = sizeof "01234567" };

typedef struct record {
    source file;
    const char *fingerprint, *route, *working_folder, *counts, *members;
    const char *next, *end; /* the watches */
} record;

char *record_path(const char *file, const char *kind)
{
    const char *name = path_name(file);
    return text_format("%.*s.xmesh/%s.%s", (int)(name - file), file, name, kind);
}

static void checksum(char digits[static CHECKSUM_SIZE], const char *bytes, size_t size)
{
    snprintf(digits, CHECKSUM_SIZE, "%08" PRIx32, (uint32_t)crc32_z(0, (const Bytef *)bytes, size));
}

static const char *next_string(record *old)
{
    const char *string = old->next < old->end ? old->next : "";
    old->next += old->next < old->end ? strlen(string) + 1 : 0;
    return string;
}

/* Close `old->file` either way. */
static bool open_record(record *old, const plan *work)
{
    *old = (record){.file = source_from_memory(NULL, 0, NULL)};
    char *path = record_path(work->public.output, "record");
    const bool opened =
        path && file_stat(path).kind == FILE_REGULAR && source_open(&old->file, path, NULL);
    old->next = opened ? source_contents(&old->file, NULL) : NULL;
    free(path);
    if (!old->next || old->file.size < sizeof VERSION + CHECKSUM_SIZE)
        return false;
    old->end = old->next + old->file.size - CHECKSUM_SIZE;
    char expected[CHECKSUM_SIZE];
    checksum(expected, old->next, old->file.size - CHECKSUM_SIZE);
    if (strcmp(old->end, expected) != 0 || strcmp(next_string(old), VERSION) != 0)
        return false;
    old->fingerprint = next_string(old);
    old->route = next_string(old);
    old->working_folder = next_string(old);
    old->counts = next_string(old);
    old->members = next_string(old);
    return true;
}

/* Its path is a new string, or NULL. */
static watch next_watch(const pipeline *run, record *old)
{
    const char *line = next_string(old);
    watch seen = {.kind = (watch_kind)*line};
    char *rest = NULL;
    seen.status.size = strtoull(line + (*line != '\0'), &rest, 10);
    seen.status.modified = strtoll(rest, &rest, 10);
    const bool moved = strcmp(old->working_folder, run->working_folder) != 0;
    if (*rest)
        seen.path = path_join(moved ? old->working_folder : "", rest + 1);
    return seen;
}

static bool has_stamp(file_status now, const watch *seen)
{
    return now.kind == FILE_REGULAR && now.size == seen->status.size &&
           now.modified == seen->status.modified;
}

static bool is_still_absent(const pipeline *run, const char *path)
{
    finder search = finder_start(&(xm_load_options){.folder_cache = run->folder_cache});
    char *found = finder_find(&search, "", path);
    const bool absent = !found && !search.failed;
    free(found);
    finder_end(&search);
    return absent;
}

static bool restore_output(plan *work, const char *path)
{
    return plan_add_output(work->run, work, text_copy(path), OUTPUT_FURTHER, UNNUMBERED);
}

static bool is_written(watch_kind kind)
{
    return kind == WATCH_WRITTEN || kind == WATCH_LATE_OUTPUT || kind == WATCH_REPLACED;
}

static bool restore_watch(const pipeline *run, plan *work, const watch *seen)
{
    if (!seen->path || !plan_watch(work, seen->path, seen->kind))
        return false;
    const file_status now = work->watches.items[work->watches.count - 1].status;
    switch (seen->kind) {
    case WATCH_ABSENT:
        return is_still_absent(run, seen->path);
    case WATCH_NOT_SO_SPELLED:
        return now.kind != FILE_REGULAR;
    case WATCH_LATE_OUTPUT:
        return has_stamp(now, seen) && restore_output(work, seen->path);
    case WATCH_FOLDER:
        return now.kind == FILE_FOLDER && now.size == seen->status.size;
    case WATCH_PRESENT:
        return now.kind == FILE_REGULAR;
    default:
        return has_stamp(now, seen);
    }
}

/* With the output's place, as a record that was copied along with its folder watches the old one.
 */
static char *route_of(const pipeline *run, const plan *work)
{
    const char *operand = work->public.input;
    char *from = pipeline_reads_files(run) ? file_real_path(operand) : text_copy(operand);
    char *to = file_real_path(work->public.output);
    buffer route = {.failed = !from || !to};
    if (!route.failed)
        buffer_format(&route, "%s\n%s", from, to);
    /* A part that joins or leaves a mosaic changes it. */
    for (size_t i = 1; i < work->public.part_count; i++)
        buffer_format(&route, "\n%s", work->public.parts[i].path);
    free(from);
    free(to);
    return buffer_take(&route);
}

bool record_restore(const pipeline *run, plan *work, buffer *members)
{
    record old;
    char *route = open_record(&old, work) ? route_of(run, work) : NULL;
    bool same =
        route && strcmp(old.route, route) == 0 && strcmp(old.fingerprint, run->fingerprint) == 0;
    free(route);
    const size_t announced = work->outputs.count;
    while (same && old.next < old.end) {
        const watch seen = next_watch(run, &old);
        same = restore_watch(run, work, &seen);
        free(seen.path);
    }
    if (same) {
        char *rest = NULL;
        work->vertices = strtoull(old.counts, &rest, 10);
        work->triangles = strtoull(rest, &rest, 10);
        work->bytes = strtoull(rest, &rest, 10);
        buffer_add_text(members, old.members);
    } else {
        plan_forget_watches(work);
        while (work->outputs.count > announced)
            free(work->outputs.items[--work->outputs.count].path);
    }
    source_close(&old.file);
    return same;
}

bool record_shows_written(const pipeline *run, const plan *work, file_status file)
{
    record old;
    char *route = open_record(&old, work) ? route_of(run, work) : NULL;
    const bool same_route = route && strcmp(old.route, route) == 0;
    free(route);
    bool shown = false;
    while (same_route && !shown && old.next < old.end) {
        const watch seen = next_watch(run, &old);
        shown = is_written(seen.kind) && has_stamp(file, &seen);
        free(seen.path);
    }
    source_close(&old.file);
    return shown;
}

static void compose(buffer *out, const pipeline *run, const plan *work, const buffer *members)
{
    char *route = route_of(run, work);
    out->failed = !route || members->failed;
    const char *const head[] = {VERSION, run->fingerprint, route, run->working_folder};
    for (size_t i = 0; route && i < COUNT_OF(head); i++)
        buffer_add(out, head[i], strlen(head[i]) + 1);
    free(route);
    buffer_format(out, "%" PRIu64 " %" PRIu64 " %" PRIu64, work->vertices, work->triangles,
                  work->bytes);
    buffer_add_char(out, '\0');
    buffer_add(out, members->size ? members->bytes : "", members->size);
    buffer_add_char(out, '\0');
    for (size_t i = 0; i < work->watches.count; i++) {
        const watch *file = &work->watches.items[i];
        const file_status status = is_written(file->kind) ? file_stat(file->path) : file->status;
        buffer_format(out, "%c %" PRIu64 " %" PRId64 " %s", (char)file->kind, status.size,
                      status.modified, file->path);
        buffer_add_char(out, '\0');
    }
    char digits[CHECKSUM_SIZE];
    checksum(digits, out->bytes, out->size);
    buffer_add(out, digits, sizeof digits);
}

void record_save(const pipeline *run, const plan *work, const buffer *members, xm_report *report)
{
    buffer contents = {0};
    compose(&contents, run, work, members);
    char *path = record_path(work->public.output, "record");
    char *folder = path ? path_folder(path) : NULL;
    if (!folder || contents.failed || !file_make_folders(folder) ||
        file_stat(path).kind == FILE_SPECIAL ||
        !output_file(path, contents.bytes, contents.size, NULL))
        report_note(report, IN_FILE(path), "cannot keep this record, so --update will rebuild '%s'",
                    work->public.output);
    buffer_free(&contents);
    free(folder);
    free(path);
}
