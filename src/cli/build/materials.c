/* Walking a scene's textures for --texture, --textures copy, --update and --depfile. */
#include "cli/build/materials.h"

#include "base/finder.h"
#include "base/path.h"
#include "base/report.h"
#include "cli/build/texture_copies.h"
#include "formats/relink.h"
#include "scene/references.h"

/* --texture is a path from the working folder or else, as in an MTL, from the input's. */
static char *find_given_texture(const pipeline *run, const plan *work, bool *failed)
{
    char *folder = path_folder(work->public.input);
    finder search = finder_start(&(xm_load_options){.folder_cache = run->folder_cache});
    char *found = finder_find(&search, "", run->settings->texture);
    if (!found && folder)
        found = finder_find(&search, folder, run->settings->texture);
    *failed = !folder || search.failed;
    finder_end(&search);
    free(folder);
    return found;
}

static bool has_uvs(const xm_scene *scene)
{
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (scene->meshes[i].uvs)
            return true;
    return false;
}

static bool give_texture(const pipeline *run, plan *work, xm_scene *scene, xm_report *report)
{
    const char *given = run->settings->texture;
    bool failed = false, used = false;
    char *found = find_given_texture(run, work, &failed);
    /* A .X keeps its own paths as written, so one that is added must be relative already. */
    const bool respelled = found && !work->direct && run->settings->textures == XM_TEXTURES_AUTO;
    char *written = respelled ? relink_relative_path(work->public.output, found) : text_copy(given);
    failed |= !written;
    for (size_t i = 0; !failed && i < scene->material_count; i++) {
        xm_material *material = &scene->materials[i];
        if (material->texture && *material->texture)
            continue;
        failed = !text_assign(&material->texture, written) ||
                 !text_assign(&material->texture_path, found);
        material->placeholder = false;
        used = true;
    }
    if (used && !found) {
        report_warning(report, "missing-texture", NOWHERE,
                       "cannot find the texture '%s' that --texture names", given);
        failed |= !plan_watch(work, given, WATCH_ABSENT);
    }
    if (used && !has_uvs(scene))
        report_warning(report, "no-uvs", NOWHERE,
                       "--texture will not show, as the model has no UVs");
    free(found);
    free(written);
    return !failed || report_no_memory(report);
}

typedef struct watcher {
    plan *work;
    name_map seen;
} watcher;

static bool watch_once(watcher *state, const char *path, watch_kind kind)
{
    return name_map_get(&state->seen, path) != XM_NONE ||
           (name_map_set(&state->seen, path, 0) && plan_watch(state->work, path, kind));
}

static bool watch_absent_beside(watcher *state, const char *file, const char *spelled)
{
    char *folder = path_folder(file);
    char *path = folder ? path_join(folder, spelled) : NULL;
    char *bare = path ? path_join(folder, path_name(spelled)) : NULL;
    const bool ok =
        bare && watch_once(state, path, WATCH_ABSENT) && watch_once(state, bare, WATCH_ABSENT);
    free(folder);
    free(path);
    free(bare);
    return ok;
}

/* A missing texture may turn up beside the input or beside an MTL. */
static bool watch_missing(watcher *state, const file_names *neighbours, const char *written,
                          const char *charset)
{
    finder search = {.charset = charset};
    char *spelled = finder_spell(&search, written);
    bool ok = !search.failed;
    for (size_t i = 0; ok && spelled && i < neighbours->count; i++)
        ok = watch_absent_beside(state, neighbours->items[i], spelled);
    free(spelled);
    return ok;
}

/* Adds the file to the list if it is the first from its folder. */
static bool add_neighbour(file_names *neighbours, name_map *folders, const char *file)
{
    const size_t length = (size_t)(path_name(file) - file);
    if (name_map_get_slice(folders, file, length) != XM_NONE)
        return true;
    char *copy = LIST_RESERVE(*neighbours, 1) ? text_copy(file) : NULL;
    return copy && LIST_PUSH(*neighbours, copy) && name_map_set_slice(folders, file, length, 0);
}

static bool watch_files(const pipeline_settings *settings, plan *work, xm_scene *scene)
{
    watcher state = {.work = work};
    file_names neighbours = {0};
    name_map folders = {0};
    bool ok = add_neighbour(&neighbours, &folders, work->public.input);
    for (size_t i = 0; ok && i < work->outputs.count; i++) /* a baked texture is no dependency */
        ok = work->outputs.items[i].role != OUTPUT_FURTHER ||
             name_map_set(&state.seen, work->outputs.items[i].path, 0);
    for (size_t i = 0; ok && i < scene->library_count; i++) {
        const xm_dependency *library = &scene->libraries[i];
        ok = watch_once(&state, library->path, WATCH_READ) &&
             (!library->found || add_neighbour(&neighbours, &folders, library->path));
    }
    const watch_kind kind = settings->textures == TEXTURES_COPY ? WATCH_READ : WATCH_PRESENT;
    for (reference file = references_of_scene(scene); ok && reference_next(&file);) {
        if (*file.found)
            ok = watch_once(&state, *file.found, kind);
        else if (settings->update)
            ok = watch_missing(&state, &neighbours, *file.written, settings->batch.common.charset);
    }
    name_map_free(&state.seen);
    name_map_free(&folders);
    file_names_free(&neighbours);
    return ok;
}

bool materials_prepare(const pipeline *run, plan *work, xm_scene *scene, xm_report *report)
{
    return (!run->settings->texture || give_texture(run, work, scene, report)) &&
           (watch_files(run->settings, work, scene) || report_no_memory(report));
}

/* A model with nothing to copy need not wait for those before it. */
bool materials_copy_textures(const pipeline *run, plan *work, xm_scene *scene, xm_report *report)
{
    bool ok = true, has_turn = false;
    for (reference file = references_of_scene(scene); ok && reference_next(&file);) {
        if (!*file.found)
            continue;
        if (!has_turn)
            job_await_turn(work->public.job);
        has_turn = true;
        ok = texture_copy(run, work, file.found, report);
    }
    job_end_turn(work->public.job);
    return ok;
}
