/* The checks that stand between a plan and the files that it would replace. */
#include "cli/build/collisions.h"

#include "app/console.h"
#include "app/identity.h"
#include "base/path.h"
#include "base/process.h"
#include "base/report.h"

#include <errno.h>
#include <string.h>

enum { MOST_LISTED = 20 };

typedef struct survey {
    pipeline *run;
    name_map by_folded_output;
    char *probed_folder; /* the last one, and its answer */
    bool ignores_case;
    size_t clashes;
    xm_report report;
} survey;

static bool swap_case(char *name)
{
    bool changed = false;
    for (; *name; name++) {
        const bool is_letter = text_lower(*name) >= 'a' && text_lower(*name) <= 'z';
        *name = (char)(is_letter ? *name ^ 0x20 : *name);
        changed |= is_letter;
    }
    return changed;
}

/* Asks for one of the folder's entries in the other case, which writes nothing. An empty or missing
 * folder is taken to be like its parent. */
static bool folder_ignores_case(const char *folder)
{
    file_names names;
    bool asked = false, ignores = false;
    for (size_t i = 0, count = file_list(folder, &names) ? names.count : 0; !asked && i < count;
         i++) {
        char *path = path_join(folder, names.items[i]);
        const file_status status = path ? file_stat(path) : (file_status){0};
        asked = path && status.kind != FILE_MISSING && swap_case(path + (path_name(path) - path));
        ignores = asked && identity_same(status, file_stat(path));
        free(path);
    }
    file_names_free(&names);
    char *parent = asked ? NULL : path_folder(folder);
    if (parent && strlen(parent) < strlen(folder))
        ignores = folder_ignores_case(parent);
    free(parent);
    return ignores;
}

static bool ignores_case_at(survey *all, const char *real_path)
{
    char *folder = path_folder(real_path);
    if (folder && !(all->probed_folder && strcmp(folder, all->probed_folder) == 0))
        all->ignores_case = folder_ignores_case(folder);
    free(all->probed_folder);
    all->probed_folder = folder;
    return all->ignores_case;
}

static const char *writer_name(const pipeline *run, uint32_t index)
{
    return index < run->inputs.count ? run->plans[index].public.input : "--depfile";
}

static void claim_among_outputs(survey *all, uint32_t index, const char *path, const char *real,
                                const char *folded)
{
    pipeline *run = all->run;
    uint32_t rival = name_map_get(&run->by_output, real);
    const uint32_t folded_rival = name_map_get(&all->by_folded_output, folded);
    const bool by_case = rival == XM_NONE && folded_rival != XM_NONE && ignores_case_at(all, real);
    rival = by_case ? folded_rival : rival;
    if (rival == XM_NONE) {
        if (!name_map_set(&run->by_output, real, index) ||
            !name_map_set(&all->by_folded_output, folded, index))
            report_no_memory(&all->report);
    } else if (all->clashes++ >= MOST_LISTED) {
        return;
    } else if (rival == index) {
        report_error(&all->report, IN_FILE(path), "'%s' would write this file twice",
                     writer_name(run, index));
    } else {
        report_error(&all->report, IN_FILE(path), "both '%s' and '%s' would write this file%s",
                     writer_name(run, rival), writer_name(run, index),
                     by_case ? ", as its disk ignores letter case" : "");
    }
}

static void claim(survey *all, uint32_t index, const char *path)
{
    const pipeline *run = all->run;
    const file_status status = file_stat(path);
    if (strcmp(path, "-") == 0 || status.kind == FILE_SPECIAL)
        return;
    const bool own = index < run->inputs.count && identity_same(status, run->plans[index].source);
    if (status.kind == FILE_REGULAR && !own && identity_get(&run->by_input, status) != XM_NONE) {
        if (all->clashes++ < MOST_LISTED)
            report_error(&all->report, IN_FILE(path), "this is an input, which '%s' would replace",
                         writer_name(run, index));
        return;
    }
    char *real = file_real_path(path), *folded = real ? process_fold_case(real) : NULL;
    if (folded)
        claim_among_outputs(all, index, path, real, folded);
    else if (errno == ENOMEM)
        report_no_memory(&all->report);
    free(real);
    free(folded);
}

int collisions_refuse(pipeline *run)
{
    survey all = {run, .report = {.on_message = console_print_message}};
    for (size_t i = 0; i < run->inputs.count; i++) {
        const plan *work = &run->plans[i];
        const size_t before = all.clashes;
        for (size_t k = 0; all.clashes == before && k < work->outputs.count; k++)
            claim(&all, (uint32_t)i, work->outputs.items[k].path);
    }
    if (run->settings->depfile)
        claim(&all, (uint32_t)run->inputs.count, run->settings->depfile);
    name_map_free(&all.by_folded_output);
    free(all.probed_folder);
    if (!all.clashes)
        return all.report.errors ? EXIT_FAILED : EXIT_DONE;
    report_error(&all.report, NOWHERE, "nothing was written, as %zu output%s; %s", all.clashes,
                 all.clashes == 1 ? " collides" : "s collide",
                 run->settings->out_dir && run->inputs.count > 1
                     ? "rename the inputs, or name the folder above them so that its tree is kept"
                     : "rename a file, or write to another folder with -d");
    return EXIT_USAGE;
}

bool collisions_replaces_input(const plan *work)
{
    return identity_same(work->source, file_stat(work->public.output));
}

static bool starts_with_mark(const char *path, const char *mark)
{
    char start[FORMAT_HEAD_SIZE] = {0};
    const int descriptor = file_open_to_read(path);
    if (descriptor < 0)
        return false;
    const bool read = file_read(descriptor, start, strlen(mark)) > 0;
    file_close(descriptor);
    return read && strcmp(start, mark) == 0;
}

static bool may_replace(const pipeline_settings *settings, plan *work, const planned_output *out,
                        xm_report *report)
{
    const file_status status = file_stat(out->path);
    if (status.kind != FILE_REGULAR)
        return true;
    const bool is_main = out == work->outputs.items;
    for (size_t i = 0; i < work->watches.count; i++) {
        watch *used = &work->watches.items[i];
        if (used->kind == WATCH_WRITTEN || !identity_same(status, used->status))
            continue;
        const bool is_input = used->kind == WATCH_INPUT;
        if (settings->in_place && (is_input ? is_main : out->role == OUTPUT_LIBRARY))
            used->kind = WATCH_WRITTEN;
        else if (is_input)
            return report_error(report, IN_FILE(out->path),
                                is_main ? "the output would replace the input; name another with "
                                          "-o or -d, or add --in-place"
                                        : "an output would replace the input; name another");
        else
            return report_error(report, IN_FILE(out->path),
                                "an output would replace this file, which '%s' uses; name another",
                                work->public.input);
    }
    const bool named = is_main && (settings->output || identity_same(status, work->source));
    const format_info *format = pipeline_format(settings);
    if (settings->force || named || out->role == OUTPUT_FURTHER || !format->mark ||
        starts_with_mark(out->path, format->mark))
        return true;
    return report_error(report, IN_FILE(out->path),
                        "xmesh did not write this %s; move it, name another output, or add --force "
                        "to replace it",
                        out->role == OUTPUT_MODEL ? format->title : format->side_title);
}

bool collisions_allow(const pipeline *run, plan *work, xm_report *report)
{
    for (size_t i = work->direct; i < work->outputs.count; i++)
        if (!may_replace(run->settings, work, &work->outputs.items[i], report))
            return false;
    return true;
}
