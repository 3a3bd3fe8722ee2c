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
        const bool is_letter = text_is_letter(*name);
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

/* The plan whose input is that file, or XM_NONE. The path is asked again, since an input that has
 * been replaced gives up its number to the next new file. */
static uint32_t input_at(const pipeline *run, file_status file)
{
    const uint32_t index = file.kind == FILE_REGULAR ? identity_get(&run->by_input, file) : XM_NONE;
    if (index == XM_NONE || !identity_same(file, file_stat(run->plans[index].public.input)))
        return XM_NONE;
    return index;
}

static void claim(survey *all, uint32_t index, const char *path)
{
    const pipeline *run = all->run;
    const file_status status = file_stat(path);
    if (strcmp(path, "-") == 0 || status.kind == FILE_SPECIAL)
        return;
    const bool own = index < run->inputs.count && identity_same(status, run->plans[index].source);
    if (!own && input_at(run, status) != XM_NONE) {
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

static uint32_t claim_late_output(const pipeline *run, const char *real, uint32_t index, bool *ok)
{
    pipeline_claims *claims = run->claims;
    system_acquire(&claims->lock);
    const uint32_t rival = name_map_get(&claims->late_outputs, real);
    if (rival == XM_NONE)
        *ok = name_map_set(&claims->late_outputs, real, index);
    system_release(&claims->lock);
    return rival;
}

bool collisions_claim_late(const pipeline *run, const plan *work, const char *path,
                           xm_report *report)
{
    if (input_at(run, file_stat(path)) != XM_NONE)
        return report_error(report, IN_FILE(path), "this is an input, which '%s' would replace",
                            work->public.input);
    char *real = file_real_path(path);
    bool ok = real != NULL;
    uint32_t rival = ok ? name_map_get(&run->by_output, real) : XM_NONE;
    if (ok && rival == XM_NONE)
        rival = claim_late_output(run, real, (uint32_t)work->public.index, &ok);
    free(real);
    if (!ok)
        return report_no_memory(report);
    if (rival == XM_NONE)
        return true;
    return report_error(report, IN_FILE(path), "both '%s' and '%s' would write this file",
                        writer_name(run, rival), work->public.input);
}
