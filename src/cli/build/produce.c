/* From an input to its outputs: skip it, or make the scene, apply the passes and write. */
#include "cli/build/produce.h"

#include "app/console.h"
#include "app/identity.h"
#include "base/path.h"
#include "base/process.h"
#include "base/report.h"
#include "cli/build/collisions.h"
#include "cli/build/materials.h"
#include "cli/build/record.h"
#include "cli/interrupt.h"
#include "cli/json.h"

#include <errno.h>
#include <string.h>

static const char *shown(const char *path, const char *stream)
{
    return strcmp(path, "-") == 0 ? stream : path;
}

static void add_outcome(const plan *work, const char *path, uint64_t vertices, uint64_t triangles,
                        uint64_t bytes)
{
    buffer *line = &work->public.job->outcome;
    if (line->size)
        buffer_add_char(line, '\n');
    console_add_text(line, shown(work->public.input, "<stdin>"));
    buffer_add_text(line, " -> ");
    console_add_style(line, CONSOLE_ERR, STYLE_BOLD);
    console_add_text(line, shown(path, "<stdout>"));
    console_add_style(line, CONSOLE_ERR, STYLE_PLAIN);
    buffer_add_text(line, " (");
    console_add_count(line, vertices);
    buffer_add_text(line, vertices == 1 ? " vertex, " : " vertices, ");
    console_add_count(line, triangles);
    buffer_format(line, " triangle%s, ", text_plural((size_t)triangles));
    console_add_size(line, bytes);
    buffer_add_char(line, ')');
}

static bool make_folder_for(const pipeline *run, const char *path, xm_report *report)
{
    if (!run->settings->out_dir)
        return true;
    char *folder = path_folder(path);
    const bool ok = folder ? file_make_folders(folder) ||
                                 report_error(report, IN_FILE(folder),
                                              "cannot create this folder: %s", strerror(errno))
                           : report_no_memory(report);
    free(folder);
    return ok;
}

static bool save_level(const pipeline *run, plan *work, const xm_scene *scene,
                       const planned_output *out)
{
    const pipeline_settings *settings = run->settings;
    job *current = work->public.job;
    uint64_t vertices = 0, triangles = 0, bytes = 0;
    const xm_save_options options = {
        .format = settings->format,
        .textures = settings->textures == TEXTURES_COPY ? XM_TEXTURES_NAME : settings->textures,
        .as_is = settings->passes.as_is,
        .charset = settings->batch.common.charset,
        .strict = settings->batch.strict,
        .lossless = settings->in_place && !settings->force && !out->number &&
                    collisions_replaces_input(work),
        .threads = current->threads,
        .bytes_written = &bytes,
    };
    const format_info *format = format_to_write(settings->format, out->path, scene->format);
    if ((format->binary || format->compressed) && strcmp(out->path, "-") == 0 &&
        terminal_columns(CONSOLE_OUT))
        return report_error(current->report, IN_FILE("<stdout>"),
                            "binary data would garble the terminal; redirect it, or add -f text");
    const bool held = interrupt_must_wait_for(out->path);
    if (held && !interrupt_hold())
        return false;
    const bool ok = xm_save(scene, out->path, &options, current->report);
    if (held)
        interrupt_release();
    for (size_t i = 0; i < scene->mesh_count; i++) {
        vertices += scene->meshes[i].vertex_count;
        triangles += scene->meshes[i].triangle_count;
    }
    if (ok && !out->number) {
        work->vertices = vertices;
        work->triangles = triangles;
        work->bytes = bytes;
    }
    current->triangles += triangles;
    current->bytes += bytes;
    if (current->count == 1)
        add_outcome(work, out->path, vertices, triangles, bytes);
    return ok;
}

/* Every level is finished from a copy but the last, so that the next is simplified from a mesh
 * that --tangents and --split have not cut up. */
static bool write_level(const pipeline *run, plan *work, xm_scene *scene, const planned_output *out)
{
    const pass_options *passes = &run->settings->passes;
    const job *current = work->public.job;
    const xm_simplify_options half = {.ratio = 0.5F, .threads = current->threads};
    if (out->number && !xm_simplify(scene, &half, current->report))
        return false;
    xm_scene *finished = out->number < passes->lods ? xm_copy(scene, current->report) : scene;
    const bool ok = finished &&
                    passes_finish(finished, passes, current->threads, current->report) &&
                    save_level(run, work, finished, out);
    if (finished != scene)
        xm_free(finished);
    return ok;
}

/* They go first, because a build tool takes a new model to mean that all is done. */
static bool write_companions(const pipeline *run, plan *work, xm_scene *scene, xm_report *report)
{
    for (size_t i = 0; i < work->outputs.count; i++) {
        const planned_output *out = &work->outputs.items[i];
        if (out->bytes && !interrupt_write_file(out->path, out->bytes, out->size, report))
            return false;
    }
    return run->settings->textures != TEXTURES_COPY ||
           materials_copy_textures(run, work, scene, report);
}

static bool write_outputs(const pipeline *run, plan *work, xm_scene *scene, xm_report *report)
{
    if (run->settings->batch.strict && report->warnings)
        return report_error(report, IN_FILE(shown(work->public.output, "<stdout>")),
                            "not written: warnings are errors with --strict");
    if (!make_folder_for(run, work->public.output, report) ||
        !write_companions(run, work, scene, report))
        return false;
    for (size_t i = 0; i < work->outputs.count; i++) {
        const planned_output *out = &work->outputs.items[i];
        if (out->role == OUTPUT_MODEL && !write_level(run, work, scene, out))
            return false;
    }
    return true;
}

static bool share_folder(const char *a, const char *b)
{
    char *folder_a = path_folder(a), *folder_b = path_folder(b);
    const bool same =
        !folder_a || !folder_b || identity_same(file_stat(folder_a), file_stat(folder_b));
    free(folder_a);
    free(folder_b);
    return same;
}

/* Besides for --update, a record is kept where the next search would find our outputs. */
static bool wants_record(const pipeline *run, const plan *work)
{
    if (work->direct || work->source.kind == FILE_SPECIAL)
        return false;
    for (size_t i = 1; work->searched && i < work->outputs.count; i++) {
        const char *path = work->outputs.items[i].path;
        if (inputs_search_wants(&run->maker->search, path_name(path)) &&
            (!run->settings->out_dir || share_folder(path, work->public.input)))
            return true;
    }
    return run->settings->update;
}

static bool keep_record(const pipeline *run, plan *work, xm_report *report)
{
    for (size_t i = 0; i < work->outputs.count; i++) {
        const planned_output *out = &work->outputs.items[i];
        const bool written = out->role != OUTPUT_FURTHER || out->bytes;
        if (written && !plan_watch(work, out->path, WATCH_WRITTEN))
            return report_no_memory(report);
    }
    if (!interrupt_hold())
        return false;
    record_save(run, work, &work->public.job->members, report);
    interrupt_release();
    return true;
}

/* Points out a command line that is valid but unlikely to do what was meant. */
static void question_output(const pipeline_settings *settings, const plan *work,
                            const xm_scene *scene, xm_report *report)
{
    static const char *const foreign[] = {".3ds", ".b3d",  ".blend", ".dae", ".fbx",
                                          ".glb", ".gltf", ".ply",   ".stl", ".usdz"};
    const char *target = work->public.output;
    const format_info *written = pipeline_format(settings), *named = format_by_extension(target);
    bool misnamed = named && strcmp(named->family, written->family) != 0;
    for (size_t i = 0; i < COUNT_OF(foreign); i++)
        misnamed |= text_ends_with_nocase(target, foreign[i]);
    if (misnamed)
        report_warning(report, "misnamed-output", IN_FILE(target),
                       "this will hold %s, not what its name says; xmesh writes .X and OBJ, as -f "
                       "chooses",
                       written->title);
    if (!settings->in_place || work->public.index > 0 || collisions_replaces_input(work))
        return;
    const format_info *read = format_of(scene->format);
    if (read->write && !read->native && read != written)
        report_note(report, NOWHERE,
                    "--in-place replaces nothing here, as the output is '%s'; add -f %s to rewrite "
                    "the %s",
                    target, read->name, read->title);
    else
        report_note(report, NOWHERE, "--in-place replaces nothing here, as the output is '%s'",
                    target);
}

static bool build(const pipeline *run, plan *work, xm_report *report)
{
    const pipeline_settings *settings = run->settings;
    if (work->source.kind == FILE_REGULAR && !plan_watch(work, work->public.input, WATCH_INPUT))
        return report_no_memory(report);
    xm_scene *scene = run->maker->make(&work->public, run->maker->context);
    if (scene)
        question_output(settings, work, scene, report);
    const bool ok = scene && materials_prepare(run, work, scene, report) &&
                    collisions_allow(run, work, report) &&
                    passes_shape(scene, &settings->passes, work->public.job->threads, report) &&
                    write_outputs(run, work, scene, report);
    xm_free(scene);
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
    return work->up_to_date;
}
