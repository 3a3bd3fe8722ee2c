#include "cli/build/watches.h"

#include "app/identity.h"
#include "base/finder.h"
#include "base/path.h"
#include "cli/build/materials.h"
#include "formats/textures.h"

#include <errno.h>
#include <string.h>
#include <zlib.h>

/* The output, its levels of detail and its clips may lie in a watched folder, and are no news. */
static bool is_named_after(const char *name, const char *model)
{
    const char *own = path_name(model), *extension = path_extension(own);
    const size_t stem = strlen(own) - strlen(extension);
    return strcmp(name, own) == 0 ||
           (strncmp(name, own, stem) == 0 && name[stem] == '_' && text_ends_with(name, extension));
}

/* A folder's own time will not do, as every output and temporary file changes that. */
static bool sum_model_names(const plan *work, const char *folder, uint64_t *sum)
{
    file_names names = {0};
    bool ok = file_list(folder, &names) || errno != ENOMEM;
    char *own = path_folder(work->public.output);
    ok = ok && own;
    const bool holds_output = ok && identity_same(file_stat(own), file_stat(folder));
    uLong checksum = 0;
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *name = names.items[i];
        const bool may_be_folder = !*path_extension(name) && *name != '.';
        if (holds_output && is_named_after(name, work->public.output))
            continue;
        if (may_be_folder || format_by_extension(name))
            checksum = crc32_z(checksum, (const Bytef *)name, strlen(name) + 1);
    }
    *sum = checksum;
    file_names_free(&names);
    free(own);
    return ok;
}

bool plan_watch(plan *work, const char *path, watch_kind kind)
{
    file_status status = file_stat(path);
    if (kind == WATCH_FOLDER && !sum_model_names(work, path, &status.size))
        return false;
    char *copy = LIST_RESERVE(work->watches, 1) ? text_copy(path) : NULL;
    if (!copy)
        return false;
    if ((kind == WATCH_READ || kind == WATCH_PRESENT) && status.kind != FILE_REGULAR)
        kind = WATCH_ABSENT;
    work->watches.items[work->watches.count++] = (watch){copy, kind, status};
    return true;
}

bool task_depends_on(task *current, const char *path)
{
    if (!plan_watch((plan *)current, path, WATCH_READ))
        return report_no_memory(current->job->report);
    return true;
}

bool watch_is_of(const watch *watched, file_status file)
{
    return identity_same(file, watched->status) && identity_same(file, file_stat(watched->path));
}

void plan_forget_watches(plan *work)
{
    while (work->watches.count)
        free(work->watches.items[--work->watches.count].path);
    name_map_free(&work->watched);
}

typedef struct watcher {
    plan *work;
    const xm_scene *scene;
    name_map found; /* from a path to its first place in the scene's `searched` */
} watcher;

/* The size and time are those from before the file was read, so that one which was saved during the
 * run counts as changed. */
static bool watch_once(watcher *state, const char *path, watch_kind kind)
{
    plan *work = state->work;
    if (name_map_get(&work->watched, path) != XM_NONE)
        return true;
    if (!name_map_set(&work->watched, path, 0) || !plan_watch(work, path, kind))
        return false;
    const uint32_t searched = name_map_get(&state->found, path);
    if (searched != XM_NONE) {
        file_status *status = &work->watches.items[work->watches.count - 1].status;
        status->size = state->scene->searched[searched].size;
        status->modified = state->scene->searched[searched].modified;
    }
    return true;
}

static bool watch_paths_tried(const pipeline *run, watcher *state)
{
    finder search = finder_start(&(xm_load_options){.folder_cache = run->folder_cache});
    bool ok = true;
    for (size_t i = 0; ok && i < state->scene->searched_count; i++) {
        const xm_dependency *tried = &state->scene->searched[i];
        if (tried->found || name_map_get(&state->work->watched, tried->path) != XM_NONE)
            continue;
        char *in_other_case = finder_find(&search, "", tried->path);
        ok = watch_once(state, tried->path, in_other_case ? WATCH_NOT_SO_SPELLED : WATCH_ABSENT);
        free(in_other_case);
    }
    finder_end(&search);
    return ok && !search.failed;
}

static bool watch_found_files(const pipeline *run, watcher *state)
{
    const xm_scene *scene = state->scene;
    for (size_t i = 0; i < scene->library_count; i++) {
        const xm_dependency *library = &scene->libraries[i];
        if (!watch_once(state, library->path, library->found ? WATCH_READ : WATCH_ABSENT))
            return false;
    }
    const format_info *format = pipeline_format(run->settings);
    const watch_kind kind = materials_read_textures(run->settings) ? WATCH_READ : WATCH_PRESENT;
    for (reference file = references_of_scene(scene); reference_next(&file);)
        if (*file.found &&
            !watch_once(state, *file.found, format_holds(format, file.kind) ? kind : WATCH_PRESENT))
            return false;
    return true;
}

bool plan_watch_scene(const pipeline *run, plan *work, const xm_scene *scene)
{
    watcher state = {.work = work, .scene = scene};
    bool ok = true;
    for (size_t i = scene->searched_count; ok && i-- > 0;)
        if (scene->searched[i].found)
            ok = name_map_set(&state.found, scene->searched[i].path, (uint32_t)i);
    /* A picture that the run itself makes, such as a baked texture, is no dependency. */
    for (; ok && work->outputs_unwatched < work->outputs.count; work->outputs_unwatched++) {
        const planned_output *out = &work->outputs.items[work->outputs_unwatched];
        if (out->role == OUTPUT_FURTHER)
            ok = name_map_set(&work->watched, out->path, 0);
    }
    ok = ok && watch_found_files(run, &state);
    if (ok && run->settings->update)
        ok = watch_paths_tried(run, &state);
    name_map_free(&state.found);
    return ok;
}
