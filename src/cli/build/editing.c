#include "cli/build/editing.h"

#include "base/path.h"
#include "cli/build/outputs.h"
#include "cli/build/watches.h"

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

static bool write_clip_list(const char *text, size_t size, const char *ending, void *user)
{
    task *current = user;
    char *path = path_with_ending(current->output, ending);
    if (!path)
        return report_no_memory(current->job->report);
    const bool ok = task_write_file(current, path, text, size);
    free(path);
    return ok;
}

bool editing_lay_out(const pipeline *run, plan *work, xm_scene *scene, size_t index)
{
    if (!pipeline_format(run->settings)->holds_rig)
        return true;
    const layout_writer writer = {.extension = path_extension(work->public.output),
                                  .charset = work->charset,
                                  .write_scene = write_clip,
                                  .write_text = write_clip_list,
                                  .user = work};
    const bool writes_beside = index == 0 && !work->direct;
    return layout_apply(scene, run->settings->passes.layout, writes_beside ? &writer : NULL,
                        work->public.job->report);
}
