/* From an input to its outputs: skip it, or make the scene, apply the passes and write. */
#include "cli/build/produce.h"

#include "app/console.h"
#include "base/path.h"
#include "cli/build/editing.h"
#include "cli/build/materials.h"
#include "cli/build/outputs.h"
#include "cli/build/record.h"
#include "cli/build/replacing.h"
#include "cli/build/watches.h"
#include "cli/interrupt.h"
#include "cli/json.h"

#include <string.h>

/* ---- From a scene to its files -------------------------------------------------------------- */

static void settle_charsets(const pipeline_settings *settings, plan *work, const xm_scene *scene)
{
    work->charset = format_of(scene->format)->utf8 ? NULL : settings->batch.common.charset;
    work->out_charset = settings->out_charset ? settings->out_charset : work->charset;
    if (pipeline_format(settings)->utf8)
        work->out_charset = NULL;
}

/* All that comes before the levels of detail part ways. */
static bool prepare_scene(const pipeline *run, plan *work, xm_scene *scene)
{
    const pipeline_settings *settings = run->settings;
    const job *current = work->public.job;
    settle_charsets(settings, work, scene);
    if (!editing_apply(run, work, scene))
        return false;
    if (!engine_search(scene, &settings->engine, run->folder_cache, current->report))
        return false;
    if (!materials_prepare(run, work, scene, current->report))
        return false;
    if (!plan_watch_scene(run, work, scene))
        return report_no_memory(current->report);
    if (!engine_start(scene, &settings->engine, current->report))
        return false;
    if (!passes_shape_level(scene, &settings->passes, &work->public.fitting, current->threads,
                            current->report))
        return false;
    return outputs_begin(run, work) &&
           engine_fit_textures(scene, &settings->engine, work->public.output, current->threads,
                               current->report) &&
           materials_place_textures(run, work, scene, current->report);
}

static bool finish_scene(const pipeline *run, plan *work, xm_scene *scene, size_t index)
{
    const job *current = work->public.job;
    if (!effect_options_add_tangents(scene, &run->settings->effects, current->report))
        return false;
    if (!passes_finish(scene, &run->settings->passes, current->threads, current->report))
        return false;
    if (!editing_lay_out(run, work, scene, index))
        return false;
    if (!engine_finish(scene, &run->settings->engine, current->threads, current->report))
        return false;
    return outputs_save_scene(run, work, scene, index) && editing_write_clip_list(work);
}

bool task_write_scene(task *current, xm_scene *scene, const char *path)
{
    plan *work = (plan *)current;
    size_t index = 0;
    return prepare_scene(work->run, work, scene) &&
           outputs_add_late(work->run, work, path, OUTPUT_MODEL, &index) &&
           finish_scene(work->run, work, scene, index);
}

static bool write_made_level(const pipeline *run, plan *work, size_t index)
{
    const unsigned level = work->outputs.items[index].number;
    xm_scene *scene = run->maker->make_level(&work->public, level, run->maker->context);
    const bool ok =
        scene && prepare_scene(run, work, scene) && finish_scene(run, work, scene, index);
    xm_free(scene);
    return ok;
}

/* Every level is finished from a copy but the last, so that the next is simplified from a mesh
 * that --tangents and --split have not cut up. */
static bool write_simplified_level(const pipeline *run, plan *work, xm_scene *scene, size_t index)
{
    const pass_options *passes = &run->settings->passes;
    const job *current = work->public.job;
    const unsigned level = work->outputs.items[index].number;
    const xm_simplify_options half = {
        .ratio = 0.5F, .cross_seams = passes->cross_seams, .threads = current->threads};
    if (level > 0 && !xm_simplify(scene, &half, current->report))
        return false;
    const bool needed_again = level < passes->lods && !run->maker->make_level;
    xm_scene *finished = needed_again ? xm_copy(scene, current->report) : scene;
    const bool ok = finished && finish_scene(run, work, finished, index);
    if (finished != scene)
        xm_free(finished);
    return ok;
}

static bool write_levels(const pipeline *run, plan *work, xm_scene *scene)
{
    const size_t announced = work->outputs.count;
    bool ok = true;
    for (size_t i = 0; ok && i < announced; i++) {
        const planned_output *out = &work->outputs.items[i];
        if (out->role != OUTPUT_MODEL || out->number == UNNUMBERED)
            continue;
        if (out->number > 0 && run->maker->make_level)
            ok = write_made_level(run, work, i);
        else
            ok = write_simplified_level(run, work, scene, i);
    }
    return ok;
}

/* Points out a command line that is valid but unlikely to do what was meant. */
static void question_output(const pipeline_settings *settings, const plan *work,
                            const xm_scene *scene, xm_report *report)
{
    const char *path = work->public.output;
    const format_info *written = pipeline_format(settings), *read = format_of(scene->format);
    if (pipeline_is_misnamed(settings, path))
        report_warning(report, "misnamed-output", IN_FILE(path),
                       "this will hold %s, as -f chooses, not what its name says", written->title);
    if (!settings->in_place || work->public.index > 0 || replacing_input(work))
        return;
    if (read->write && !read->native && read != written)
        report_note(report, NOWHERE,
                    "--in-place replaces nothing here, as the output is '%s'; add -f %s to rewrite "
                    "the %s",
                    path, read->name, read->title);
    else
        report_note(report, NOWHERE, "--in-place replaces nothing here, as the output is '%s'",
                    path);
}

static void add_results(plan *work, const xm_scene *scene, const pass_options *passes)
{
    buffer *members = &work->public.job->members;
    if (passes->lods > 0) {
        json_open(members, "levels", '[');
        json_splice(members, &work->levels);
        json_close(members, ']');
    }
    if (!passes->center && !passes->ground)
        return;
    json_open(members, "offset", '[');
    for (size_t axis = 0; axis < COUNT_OF(scene->origin); axis++)
        json_double(members, NULL, scene->origin[axis]);
    json_close(members, ']');
}

/* Such a file can hold cameras, extras and much else that its reader passes over unseen. */
static bool can_vouch_for(const plan *work, const xm_scene *scene)
{
    const format_info *read = format_of(scene->format);
    if (!work->public.lossless || read->native || read->id == XM_FORMAT_OBJ)
        return true;
    return report_error(work->public.job->report, IN_FILE(work->public.input),
                        "not written: xmesh reads only part of what %s can hold, so the rest would "
                        "be lost; write to another file, or add --force",
                        read->title);
}

static bool make_and_write(const pipeline *run, plan *work)
{
    xm_scene *scene = run->maker->make(&work->public, run->maker->context);
    if (!scene)
        return false;
    question_output(run->settings, work, scene, work->public.job->report);
    const bool ok = can_vouch_for(work, scene) && prepare_scene(run, work, scene) &&
                    write_levels(run, work, scene);
    if (ok)
        add_results(work, scene, &run->settings->passes);
    xm_free(scene);
    return ok;
}

/* ---- Records -------------------------------------------------------------------------------- */

/* Besides for --update, a record is kept where the next search would find our outputs. */
static bool wants_record(const pipeline *run, const plan *work)
{
    if (work->direct || work->source.kind == FILE_SPECIAL)
        return false;
    for (size_t i = 1; work->searched && i < work->outputs.count; i++) {
        const char *path = work->outputs.items[i].path;
        if (inputs_search_wants(&run->maker->search, path_name(path)) &&
            (!run->settings->out_dir || file_share_folder(path, work->public.input)))
            return true;
    }
    return run->settings->update;
}

static bool keep_record(const pipeline *run, plan *work, xm_report *report)
{
    for (size_t i = 0; i < work->outputs.count; i++) {
        const planned_output *out = &work->outputs.items[i];
        const bool written = out->role != OUTPUT_FURTHER || out->bytes || out->written;
        const watch_kind kind = out->number == UNNUMBERED ? WATCH_LATE_OUTPUT : WATCH_WRITTEN;
        if (written && !plan_watch(work, out->path, kind))
            return report_no_memory(report);
    }
    if (!interrupt_hold())
        return false;
    record_save(run, work, &work->public.job->members, report);
    interrupt_release();
    return true;
}

/* ---- One job -------------------------------------------------------------------------------- */

static bool watch_inputs(plan *work)
{
    const task *current = &work->public;
    if (work->source.kind == FILE_REGULAR && !plan_watch(work, current->input, WATCH_INPUT))
        return false;
    for (size_t i = 1; i < current->part_count; i++)
        if (!plan_watch(work, current->parts[i].path, WATCH_READ))
            return false;
    return true;
}

static bool build(const pipeline *run, plan *work, xm_report *report)
{
    const scene_maker *maker = run->maker;
    if (!watch_inputs(work))
        return report_no_memory(report);
    work->public.lossless =
        run->settings->in_place && !run->settings->force && replacing_input(work);
    const bool ok =
        maker->stream ? maker->stream(&work->public, maker->context) : make_and_write(run, work);
    if (maker->finish)
        maker->finish(&work->public, maker->context);
    return ok && (!wants_record(run, work) || keep_record(run, work, report));
}

static void add_members(const plan *work, job *current)
{
    const bool ok = work->up_to_date;
    buffer members = {0};
    json_text(&members, "output", ok ? work->public.output : NULL);
    json_count(&members, "bytes", ok ? work->bytes : 0);
    json_count(&members, "vertices", ok ? work->vertices : 0);
    json_count(&members, "triangles", ok ? work->triangles : 0);
    json_bool(&members, "skipped", current->skipped);
    json_open(&members, "outputs", '[');
    for (size_t i = 0; ok && i < work->outputs.count; i++)
        json_text(&members, NULL, work->outputs.items[i].path);
    json_close(&members, ']');
    json_splice(&members, &current->members);
    buffer_free(&current->members);
    current->members = members;
}

bool produce(job *current, void *context)
{
    const pipeline *run = context;
    plan *work = &run->plans[current->index];
    work->public.job = current;
    if (work->problem) {
        report_error(current->report, NOWHERE, "%s", work->problem);
    } else if (run->settings->update && wants_record(run, work) &&
               record_restore(run, work, &current->members)) {
        work->up_to_date = current->skipped = true;
        console_add_text(&current->outcome, work->public.output);
        buffer_add_text(&current->outcome, " is up to date");
    } else {
        work->up_to_date = build(run, work, current->report);
    }
    if (run->settings->batch.json)
        add_members(work, current);
    for (size_t i = 0; i < work->outputs.count; i++) {
        free(work->outputs.items[i].bytes);
        work->outputs.items[i].bytes = NULL;
    }
    buffer_free(&work->levels);
    name_map_free(&work->watched);
    return work->up_to_date;
}
