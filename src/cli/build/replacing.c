#include "cli/build/replacing.h"

#include "app/identity.h"
#include "cli/build/record.h"
#include "cli/build/watches.h"

#include <string.h>

bool replacing_input(const plan *work)
{
    const file_status status = file_stat(work->public.output);
    return status.kind == FILE_REGULAR && identity_same(status, file_stat(work->public.input));
}

static bool has_mark(const char *path, const char *mark)
{
    enum { HEAD_SIZE = 256 };
    char head[HEAD_SIZE];
    const int descriptor = file_stat(path).kind == FILE_REGULAR ? file_open_to_read(path) : -1;
    if (descriptor < 0)
        return false;
    const ptrdiff_t size = file_read(descriptor, head, sizeof head);
    file_close(descriptor);
    const ptrdiff_t length = (ptrdiff_t)strlen(mark);
    for (ptrdiff_t at = 0; at + length <= size; at++)
        if (memcmp(head + at, mark, (size_t)length) == 0)
            return true;
    return false;
}

/* A side file that has no mark of its own goes by that of its model, the output before it. */
static bool was_written_by_xmesh(const format_info *format, const planned_output *out)
{
    if (out->role == OUTPUT_MODEL)
        return has_mark(out->path, format->mark);
    return format->side_mark ? has_mark(out->path, format->side_mark)
                             : has_mark(out[-1].path, format->mark);
}

static bool is_named_by_user(const pipeline *run, const plan *work, const planned_output *out)
{
    return out == work->outputs.items && (run->settings->output || replacing_input(work));
}

static bool spares_dependencies(const pipeline_settings *settings, plan *work,
                                const planned_output *out, file_status status, xm_report *report)
{
    const bool is_main = out == work->outputs.items;
    for (size_t i = 0; i < work->watches.count; i++) {
        watch *used = &work->watches.items[i];
        if (used->kind == WATCH_WRITTEN || used->kind == WATCH_REPLACED ||
            !watch_is_of(used, status))
            continue;
        const bool is_input = used->kind == WATCH_INPUT;
        if (settings->in_place && (is_input ? is_main : out->role == OUTPUT_LIBRARY))
            used->kind = WATCH_REPLACED;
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
    return true;
}

bool replacing_allowed(const pipeline *run, plan *work, const planned_output *out,
                       xm_report *report)
{
    const file_status status = file_stat(out->path);
    if (status.kind != FILE_REGULAR)
        return true;
    if (!spares_dependencies(run->settings, work, out, status, report))
        return false;
    const format_info *format = pipeline_format(run->settings);
    if (run->settings->force || out->role == OUTPUT_FURTHER || !format->mark ||
        is_named_by_user(run, work, out) || was_written_by_xmesh(format, out))
        return true;
    return report_error(report, IN_FILE(out->path),
                        "xmesh did not write this %s; move it, name another output, or add --force "
                        "to replace it",
                        out->role == OUTPUT_MODEL ? format->title : format->side_title);
}

/* ---- What the old file holds ---------------------------------------------------------------- */

static bool add_types(name_map *types, const xm_objects *objects)
{
    for (size_t i = 0; i < objects->count; i++) {
        const xm_object *object = &objects->items[i];
        if (object->type && !name_map_set(types, object->type, 0))
            return false;
        if (!add_types(types, &object->children))
            return false;
    }
    return true;
}

static bool add_scene_types(name_map *types, const xm_scene *scene)
{
    bool ok = add_types(types, &scene->objects);
    for (size_t i = 0; ok && i < scene->frame_count; i++)
        ok = add_types(types, &scene->frames[i].objects);
    for (size_t i = 0; ok && i < scene->mesh_count; i++)
        ok = add_types(types, &scene->meshes[i].objects);
    for (size_t i = 0; ok && i < scene->material_count; i++)
        ok = add_types(types, &scene->materials[i].objects);
    for (size_t i = 0; ok && i < scene->animation_count; i++) {
        const xm_animation *animation = &scene->animations[i];
        ok = add_types(types, &animation->objects);
        for (size_t t = 0; ok && t < animation->track_count; t++)
            ok = add_types(types, &animation->tracks[t].objects);
    }
    return ok;
}

static bool has_bones(const xm_scene *scene)
{
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (scene->meshes[i].bone_count > 0)
            return true;
    return false;
}

/* Sets `lost` to a phrase for the first thing that the scene lacks, or leaves it NULL. False when
 * memory runs out. */
static bool find_loss(const format_holdings *old, const xm_scene *scene, size_t clip_count,
                      const char **lost)
{
    if (old->has_bones && !has_bones(scene))
        *lost = "bones";
    else if (old->animation_count > MAX_OF(scene->animation_count, clip_count))
        *lost = "animations";
    if (*lost || old->custom_types.count == 0)
        return true;
    name_map types = {.ignore_case = true};
    const bool ok = add_scene_types(&types, scene);
    size_t position = 0;
    for (const char *type; ok && !*lost && (type = name_map_next(&old->custom_types, &position));)
        if (name_map_get(&types, type) == XM_NONE)
            *lost = type;
    name_map_free(&types);
    return ok;
}

static bool keeps_holdings(const pipeline *run, const plan *work, const char *path,
                           const xm_scene *scene, size_t clip_count, xm_report *report)
{
    const format_info *format = pipeline_format(run->settings);
    const file_status status = file_stat(path);
    if (!format->survey || status.kind != FILE_REGULAR || record_shows_written(run, work, status))
        return true;
    format_holdings old = {.custom_types.ignore_case = true};
    const char *lost = NULL;
    source file;
    bool ok = source_open(&file, path, report);
    if (ok && !(format->survey(&file, work->public.job->threads, &old) &&
                find_loss(&old, scene, clip_count, &lost)))
        ok = report_no_memory(report);
    if (ok && lost)
        ok = report_error(report, IN_FILE(path),
                          "this file has %s that the output for '%s' lacks; move it, name another "
                          "output, or add --force to replace it",
                          lost, work->public.input);
    source_close(&file);
    name_map_free(&old.custom_types);
    return ok;
}

static bool inputs_are_as_read(const plan *work, xm_report *report)
{
    for (size_t i = 0; i < work->watches.count; i++) {
        const watch *used = &work->watches.items[i];
        if (used->kind == WATCH_REPLACED && !file_is_unchanged(used->status, file_stat(used->path)))
            return report_error(report, IN_FILE(used->path),
                                "not written: another program has changed it meanwhile");
    }
    return true;
}

bool replacing_loses_nothing(const pipeline *run, const plan *work, const planned_output *out,
                             const xm_scene *scene, xm_report *report)
{
    if (out == work->outputs.items && !inputs_are_as_read(work, report))
        return false;
    if (run->settings->force || work->direct || is_named_by_user(run, work, out))
        return true;
    const size_t clip_count = out->number == UNNUMBERED ? 0 : work->clip_count;
    return keeps_holdings(run, work, out->path, scene, clip_count, report);
}
