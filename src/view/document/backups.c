/* Making and removing the copies. */
#include "view/document/backups.h"

#include "base/output.h"
#include "base/path.h"
#include "base/source.h"

static char *free_name(const char *path)
{
    char *name = text_format("%s.bak", path);
    for (unsigned number = 2; name && file_stat(name).kind != FILE_MISSING; number++) {
        free(name);
        name = text_format("%s.bak%u", path, number);
    }
    return name;
}

static bool copy_file(const char *from, const char *to, xm_report *report)
{
    source in;
    if (!source_open(&in, from, report))
        return false;
    const char *bytes = source_contents(&in, report);
    const bool ok = bytes && output_file(to, bytes, in.size, report);
    source_close(&in);
    return ok;
}

/* Takes over the path. */
static bool add(backups *kept, char *path, xm_report *report)
{
    if (!path)
        return report_no_memory(report);
    backup file = {.original = path, .status = file_stat(path)};
    bool ok = file.status.kind != FILE_REGULAR;
    if (!ok) {
        file.copy = LIST_RESERVE(*kept, 1) ? free_name(path) : NULL;
        ok = file.copy ? copy_file(path, file.copy, report) : report_no_memory(report);
    }
    if (ok && file.copy) {
        kept->items[kept->count++] = file;
    } else {
        free(file.original);
        free(file.copy);
    }
    return ok;
}

bool backups_make(backups *kept, const char *path, xm_report *report)
{
    static const char *const companions[] = {".mtl", ".bin", ".clips.txt", "_baked.png"};
    bool ok = add(kept, text_copy(path), report);
    for (size_t i = 0; ok && i < COUNT_OF(companions); i++)
        ok = add(kept, path_with_ending(path, companions[i]), report);
    return ok;
}

void backups_settle(backups *kept, xm_report *report)
{
    for (size_t i = 0; i < kept->count; i++) {
        const backup *file = &kept->items[i];
        const file_status now = file_stat(file->original);
        if (file_is_unchanged(file->status, now) && now.number == file->status.number)
            file_remove(file->copy);
        else
            report_note(report, NOWHERE, "the old %s is kept as %s", path_name(file->original),
                        path_name(file->copy));
        free(file->original);
        free(file->copy);
    }
    free(kept->items);
    *kept = (backups){0};
}
