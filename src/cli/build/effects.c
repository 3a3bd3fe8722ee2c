#include "cli/build/effects.h"

#include "base/name_tally.h"
#include "base/path.h"
#include "cli/build/materials.h"
#include "cli/build/texture_copies.h"
#include "cli/build/watches.h"
#include "cli/interrupt.h"
#include "effects/builtin.h"
#include "effects/companions.h"
#include "scene/images.h"

/* No reader warns of these, since without an effect they do not reach a .X. */
static bool warn_of_missing_maps(const xm_scene *scene, xm_report *report)
{
    name_tally missing = {0};
    name_map seen = {0};
    bool ok = true;
    for (reference file = references_of_scene(scene); ok && reference_next(&file);) {
        if (!reference_is_map(file.kind) || reference_exists(scene, &file) ||
            name_map_get(&seen, *file.written) != XM_NONE)
            continue;
        name_tally_add(&missing, IN_FILE(scene->path), *file.written);
        ok = name_map_set(&seen, *file.written, 0);
    }
    name_map_free(&seen);
    if (missing.count > 0)
        report_warning(report, "missing-texture", missing.first,
                       "cannot find %s, which the effect is to use", missing.text);
    return ok || report_no_memory(report);
}

/* They may declare parameters, whose names then go into the model. */
static bool watch_includes(const pipeline *run, plan *work, const char *effect)
{
    companion_list files;
    bool ok = companions_find(&files, effect, run->folder_cache);
    for (size_t i = 0; ok && i < files.count; i++)
        if (files.items[i].is_include && files.items[i].found)
            ok = plan_watch(work, files.items[i].found, WATCH_READ);
    companions_free(&files);
    return ok;
}

bool effects_give(const pipeline *run, plan *work, xm_scene *scene, xm_report *report)
{
    const char *given = run->settings->effects.file;
    if (!warn_of_missing_maps(scene, report))
        return false;
    if (!given)
        return xm_add_effects(scene, NULL, report);

    char *written, *found;
    bool ok = materials_find_given(run, work, given, &written, &found) &&
              plan_watch(work, found ? found : given, WATCH_READ) &&
              (!found || watch_includes(run, work, found));
    if (!ok)
        report_no_memory(report);
    else if (!found)
        report_warning(report, "missing-effect", NOWHERE,
                       "cannot find the effect '%s' that --effect names", given);
    ok = ok && xm_add_effects(scene, &(xm_effect_options){written, found}, report);
    free(written);
    free(found);
    return ok;
}

/* A batch looks at each folder's effect once, and so has at most one note about it. */
static bool write_once(const pipeline *run, const xm_image *effect, const char *path,
                       xm_report *report)
{
    name_map *placed = &run->copies->effects;
    if (name_map_get(placed, path) != XM_NONE)
        return true;
    if (!interrupt_hold())
        return false;
    const bool written = builtin_effect_write(effect, path, report);
    interrupt_release();
    return written && (name_map_set(placed, path, 0) || report_no_memory(report));
}

bool effects_place(const pipeline *run, plan *work, const xm_scene *scene, const reference *file,
                   xm_report *report)
{
    *file->found = path_beside(work->public.output, *file->written);
    if (!*file->found)
        return report_no_memory(report);
    const char *path = *file->found;
    if (!write_once(run, scene_find_image(scene, *file->written), path, report))
        return false;
    if (name_map_get(&work->watched, path) != XM_NONE)
        return true;
    /* For --update it only has to be there, so editing it rebuilds nothing. */
    return (name_map_set(&work->watched, path, 0) && plan_watch(work, path, WATCH_PRESENT)) ||
           report_no_memory(report);
}

static bool copy_companion(const pipeline *run, plan *work, const char *effect, companion *file,
                           xm_report *report)
{
    const char *id = file->is_include ? "missing-effect" : "missing-texture";
    char *awaited = path_beside(effect, file->place);
    char *path = path_beside(work->public.output, file->place);
    bool ok = awaited && path && plan_watch(work, file->found ? file->found : awaited, WATCH_READ);
    bool taken = false;
    if (!ok)
        report_no_memory(report);
    else if (!file->found)
        report_warning(report, id, IN_FILE(effect), "cannot find '%s', which this effect includes",
                       file->place);
    else if (companion_is_inside(file))
        ok = texture_copy_as(run, work, &file->found, path, &taken, report);
    else if (file_stat(path).kind != FILE_REGULAR)
        report_warning(report, id, IN_FILE(effect),
                       "the copy of this effect will not find '%s', as nothing is copied to "
                       "outside the output's folder; copy it to '%s'",
                       file->place, path);
    if (taken)
        report_warning(report, id, IN_FILE(effect),
                       "cannot copy '%s', which this effect needs, as a different file is at '%s'",
                       file->place, path);
    free(awaited);
    free(path);
    return ok;
}

/* Many materials share an effect. No path ends in a line break, so that marks it as done. */
static bool copy_companions(const pipeline *run, plan *work, const char *effect, xm_report *report)
{
    char *key = text_format("%s\n", effect);
    const bool is_done = key && name_map_get(&work->watched, key) != XM_NONE;
    companion_list files = {0};
    bool ok = is_done ||
              (key && name_map_set(&work->watched, key, 0) &&
               companions_find(&files, effect, run->folder_cache)) ||
              report_no_memory(report);
    for (size_t i = 0; ok && i < files.count; i++)
        ok = copy_companion(run, work, effect, &files.items[i], report);
    companions_free(&files);
    free(key);
    return ok;
}

bool effects_copy(const pipeline *run, plan *work, const xm_scene *scene, const reference *file,
                  xm_report *report)
{
    if (run->settings->textures == TEXTURES_COPY &&
        !copy_companions(run, work, *file->found, report))
        return false;
    return texture_copy(run, work, scene, file, report);
}
