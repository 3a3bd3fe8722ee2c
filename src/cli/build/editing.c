#include "cli/build/editing.h"

#include "base/path.h"
#include "cli/build/outputs.h"
#include "cli/build/replacing.h"
#include "cli/build/watches.h"
#include "cli/interrupt.h"

static bool depends_on(const char *path, void *work)
{
    return plan_watch(work, path, file_stat(path).kind == FILE_FOLDER ? WATCH_FOLDER : WATCH_READ);
}

bool editing_apply(const pipeline *run, plan *work, xm_scene *scene)
{
    const pipeline_settings *settings = run->settings;
    const job *current = work->public.job;
    edit_context context = {.load = run->maker->loading,
                            .output = work->direct ? NULL : work->public.output,
                            .writes_clips = settings->passes.layout == LAYOUT_FILES,
                            .keeps_paths = settings->textures == XM_TEXTURES_KEEP,
                            .depends_on = depends_on,
                            .user = work};
    context.load.as_is = settings->passes.as_is;
    context.load.opaque = settings->opaque;
    context.load.charset = settings->batch.common.charset;
    context.load.threads = current->threads;
    context.load.folder_cache = run->folder_cache;
    return edits_apply(scene, &settings->edits, &context, current->report);
}

static bool write_clip(const xm_scene *clip, const char *ending, void *user)
{
    plan *work = user;
    const job *current = work->public.job;
    char *path = path_with_ending(work->public.output, ending);
    if (!path)
        return report_no_memory(current->report);
    xm_scene *copy = xm_copy(clip, current->report);
    size_t index = 0;
    const bool ok =
        copy && outputs_add_late(work->run, work, path, OUTPUT_MODEL, &index) &&
        engine_finish(copy, &work->run->settings->engine, current->threads, current->report) &&
        outputs_save_scene(work->run, work, copy, index);
    xm_free(copy);
    free(path);
    return ok;
}

/* The list waits for its model, so that it never lies beside one that it does not describe. */
static bool hold_clip_list(const char *text, size_t size, const char *ending, void *user)
{
    plan *work = user;
    xm_report *report = work->public.job->report;
    char *path = path_with_ending(work->public.output, ending);
    if (!path)
        return report_no_memory(report);
    /* Once a model is joined in place, its list alone knows the clips. */
    const bool stays =
        work->clip_count == 1 && replacing_input(work) && file_stat(path).kind == FILE_REGULAR;
    const bool ok =
        stays || outputs_add_late(work->run, work, path, OUTPUT_FURTHER, &work->clip_list);
    free(path);
    if (stays || !ok)
        return ok;
    planned_output *out = &work->outputs.items[work->clip_list];
    out->bytes = text_slice(text, size);
    out->size = size;
    return out->bytes || report_no_memory(report);
}

bool editing_write_clip_list(plan *work)
{
    if (work->clip_list == 0)
        return true;
    const planned_output *out = &work->outputs.items[work->clip_list];
    work->clip_list = 0;
    return interrupt_write_file(out->path, out->bytes, out->size, work->public.job->report);
}

bool editing_lay_out(const pipeline *run, plan *work, xm_scene *scene, size_t index)
{
    if (!pipeline_format(run->settings)->holds_rig)
        return true;
    const layout_writer writer = {.extension = path_extension(work->public.output),
                                  .charset = work->charset,
                                  .write_scene = write_clip,
                                  .write_text = hold_clip_list,
                                  .user = work};
    const bool writes_beside = index == 0 && !work->direct;
    work->clip_count = scene->animation_count;
    /* The clips' files come first, and are not written for a model that will be refused. */
    if (writes_beside && run->settings->passes.layout == LAYOUT_FILES &&
        !replacing_loses_nothing(run, work, work->outputs.items, scene, work->public.job->report))
        return false;
    return layout_apply(scene, run->settings->passes.layout, writes_beside ? &writer : NULL,
                        work->public.job->report);
}
