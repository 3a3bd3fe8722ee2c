/* The dialect of `cc -MD -MP`, which both tools read. A rule names only the main output, since
 * Ninja refuses targets that its own build statement does not declare. */
#include "cli/build/depfile.h"

#include "app/identity.h"
#include "app/wildcard.h"
#include "base/path.h"
#include "base/report.h"
#include "cli/build/watches.h"
#include "cli/interrupt.h"

#include <string.h>

/* One tool or the other takes these for syntax, and they share no way to escape them. */
#define UNESCAPABLE "%=;*?|&'\"`^<>"

typedef struct rules {
    buffer text, empty_rules;
    name_map listed;
    const char *unwritable, *doubtful;
} rules;

/* Make reads "a[1].mtl" as a pattern for "a1.mtl", and takes it literally only if nothing matches.
 * Ninja always takes it literally, and would keep a backslash. So a bracket is escaped only where
 * another file might match, which costs Ninja a needless rebuild but never costs Make a needed one.
 */
static bool has_live_brackets(rules *all, const char *path)
{
    if (!strchr(path, '['))
        return false;
    buffer pattern = {0};
    for (const char *at = path; *at; at++) {
        const char *closing = *at == '[' && at[1] ? strchr(at + 2, ']') : NULL;
        buffer_add_char(&pattern, (char)(closing ? '?' : *at));
        at = closing ? closing : at;
    }
    char *text = buffer_take(&pattern);
    file_names matches = {0};
    all->text.failed |= !text || (strcmp(text, path) != 0 && !wildcard_expand(text, &matches));
    const bool live = matches.count > 0;
    file_names_free(&matches);
    free(text);
    return live;
}

static void add_escaped(rules *all, buffer *out, const char *path)
{
    if (strpbrk(path, "\r\n"))
        all->unwritable = path;
    const bool escapes_brackets = has_live_brackets(all, path);
    if (!all->doubtful && (escapes_brackets || strpbrk(path, UNESCAPABLE)))
        all->doubtful = path;
    for (const char *at = path; *at; at++) {
        const bool after_drive = at == path + 1 && *path != '/' && path_is_absolute(path);
        const char after_backslashes = at[strspn(at, "\\")];
        if (path_is_separator(*at)) {
            buffer_add_char(out, '/');
            continue;
        }
        if (*at == '$')
            buffer_add_char(out, '$');
        else if (strchr(escapes_brackets ? " \t#[" : " \t#", *at) || (*at == ':' && !after_drive) ||
                 after_backslashes == ' ')
            buffer_add_char(out, '\\');
        buffer_add_char(out, *at);
    }
}

/* A texture's copy is written before the model, so it is older until someone deletes it. */
static bool is_texture_copy(const plan *work, const watch *file)
{
    for (size_t i = 0; i < work->outputs.count; i++)
        if (identity_same(file->status, file_stat(work->outputs.items[i].path)))
            return false;
    return true;
}

/* Writing the output makes its own folder newer than itself, so that rule would never be done. */
static bool holds_output(const plan *work, const watch *folder)
{
    char *own = path_folder(work->public.output);
    const bool same = own && identity_same(file_stat(own), folder->status);
    free(own);
    return same;
}

static bool is_prerequisite(const plan *work, const watch *file)
{
    switch (file->kind) {
    case WATCH_INPUT:
    case WATCH_READ:
        return true;
    case WATCH_WRITTEN:
        return is_texture_copy(work, file);
    case WATCH_FOLDER:
        return !holds_output(work, file);
    default:
        return false;
    }
}

static void add_rule(rules *all, const plan *work)
{
    add_escaped(all, &all->text, work->public.output);
    buffer_add_char(&all->text, ':');
    for (size_t i = 0; i < work->watches.count; i++) {
        const watch *file = &work->watches.items[i];
        if (!is_prerequisite(work, file))
            continue;
        buffer_add_char(&all->text, ' ');
        add_escaped(all, &all->text, file->kind == WATCH_INPUT ? work->public.input : file->path);
        /* Without a rule of its own, a file that has been deleted would stop Make. */
        if (file->kind == WATCH_INPUT || name_map_get(&all->listed, file->path) != XM_NONE)
            continue;
        all->text.failed |= !name_map_set(&all->listed, file->path, 0);
        add_escaped(all, &all->empty_rules, file->path);
        buffer_add_text(&all->empty_rules, ":\n");
    }
    buffer_add_char(&all->text, '\n');
}

static bool is_used(const pipeline *run, file_status file)
{
    for (const plan *work = run->plans; work < run->plans + run->inputs.count; work++)
        for (size_t i = 0; i < work->watches.count; i++)
            if (watch_is_of(&work->watches.items[i], file))
                return true;
    return false;
}

bool depfile_write(const pipeline *run, xm_report *report)
{
    const char *path = run->settings->depfile;
    rules all = {0};
    for (size_t i = 0; i < run->inputs.count; i++)
        if (run->plans[i].up_to_date)
            add_rule(&all, &run->plans[i]);
    if (all.empty_rules.size)
        buffer_add(&all.text, all.empty_rules.bytes, all.empty_rules.size);

    if (all.text.failed || all.empty_rules.failed) {
        report_no_memory(report);
    } else if (all.unwritable) {
        report_error(report, IN_FILE(all.unwritable),
                     "a depfile cannot name a path with a line break");
    } else if (is_used(run, file_stat(path))) {
        report_error(report, IN_FILE(path), "--depfile would replace a file that a model uses");
    } else if (all.text.size) {
        if (all.doubtful)
            report_note(report, IN_FILE(all.doubtful),
                        "Make or Ninja may misread the '%c' in this path, and rebuild too often "
                        "or too seldom; rename the file",
                        *strpbrk(all.doubtful, UNESCAPABLE "["));
        interrupt_write_file(path, all.text.bytes, all.text.size, report);
    }
    buffer_free(&all.text);
    buffer_free(&all.empty_rules);
    name_map_free(&all.listed);
    return !report->errors;
}
