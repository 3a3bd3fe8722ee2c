#include "cli/build/outputs.h"

#include "app/console.h"
#include "base/path.h"
#include "base/process.h"
#include "cli/build/collisions.h"
#include "cli/build/replacing.h"
#include "cli/interrupt.h"
#include "cli/json.h"

#include <errno.h>
#include <string.h>

static const char *shown(const char *path, const char *stream)
{
    return strcmp(path, "-") == 0 ? stream : path;
}

/* Each folder is listed once in a run, however many models go there. */
static void remove_leftovers(const pipeline *run, const char *folder)
{
    pipeline_claims *claims = run->claims;
    system_acquire(&claims->lock);
    const bool is_new = name_map_get(&claims->swept_folders, folder) == XM_NONE &&
                        name_map_set(&claims->swept_folders, folder, 0);
    system_release(&claims->lock);
    if (is_new)
        output_remove_leftovers(folder);
}

static bool prepare_folder(const pipeline *run, const char *path, xm_report *report)
{
    char *folder = path_folder(path);
    if (!folder)
        return report_no_memory(report);
    const bool ok = !run->settings->out_dir || file_make_folders(folder);
    if (ok)
        remove_leftovers(run, folder);
    else
        report_error(report, IN_FILE(folder), "cannot create this folder: %s", strerror(errno));
    free(folder);
    return ok;
}

static bool may_write(const pipeline *run, const plan *work)
{
    xm_report *report = work->public.job->report;
    if (run->settings->batch.strict && report->warnings)
        return report_error(report, IN_FILE(shown(work->public.output, "<stdout>")),
                            "not written: warnings are errors with --strict");
    return true;
}

bool outputs_begin(const pipeline *run, plan *work)
{
    xm_report *report = work->public.job->report;
    if (work->begun)
        return true;
    work->begun = true;
    for (size_t i = work->direct; i < work->outputs.count; i++)
        if (!replacing_allowed(run, work, &work->outputs.items[i], report))
            return false;
    if (!may_write(run, work))
        return false;
    if (!work->direct && !prepare_folder(run, work->public.output, report))
        return false;
    for (size_t i = 0; i < work->outputs.count; i++) {
        const planned_output *out = &work->outputs.items[i];
        if (out->bytes && !interrupt_write_file(out->path, out->bytes, out->size, report))
            return false;
    }
    return true;
}

bool outputs_add_late(const pipeline *run, plan *work, const char *path, output_role role,
                      size_t *index)
{
    xm_report *report = work->public.job->report;
    *index = work->outputs.count;
    if (!plan_add_output(run, work, text_copy(path), role, UNNUMBERED))
        return report_no_memory(report);
    for (size_t i = *index; i < work->outputs.count; i++) {
        const planned_output *out = &work->outputs.items[i];
        if (!collisions_claim_late(run, work, out->path, report) ||
            !replacing_allowed(run, work, out, report))
            return false;
    }
    return true;
}

bool task_write_file(task *current, const char *path, const void *bytes, size_t size)
{
    plan *work = (plan *)current;
    const pipeline *run = work->run;
    const bool is_main = strcmp(path, current->output) == 0;
    size_t index = 0;
    if (!outputs_begin(run, work) || !may_write(run, work))
        return false;
    if (!is_main && !outputs_add_late(run, work, path, OUTPUT_FURTHER, &index))
        return false;
    work->outputs.items[index].written = true;
    return interrupt_write_file(path, bytes, size, current->job->report);
}

typedef struct model_counts {
    uint64_t vertices, triangles, bytes;
} model_counts;

static void add_outcome(buffer *line, const char *operand, const char *path, model_counts counts)
{
    if (line->size)
        buffer_add_char(line, '\n');
    console_add_text(line, shown(operand, "<stdin>"));
    buffer_add_text(line, " -> ");
    console_add_style(line, CONSOLE_ERR, STYLE_BOLD);
    console_add_text(line, shown(path, "<stdout>"));
    console_add_style(line, CONSOLE_ERR, STYLE_PLAIN);
    buffer_add_text(line, " (");
    console_add_count(line, counts.vertices);
    buffer_add_text(line, counts.vertices == 1 ? " vertex, " : " vertices, ");
    console_add_count(line, counts.triangles);
    buffer_format(line, " triangle%s, ", text_plural((size_t)counts.triangles));
    console_add_size(line, counts.bytes);
    buffer_add_char(line, ')');
}

static void add_level(buffer *levels, const char *path, model_counts counts)
{
    json_open(levels, NULL, '{');
    json_text(levels, "output", path);
    json_count(levels, "bytes", counts.bytes);
    json_count(levels, "vertices", counts.vertices);
    json_count(levels, "triangles", counts.triangles);
    json_close(levels, '}');
}

/* A stream of models, such as a terrain's tiles, counts as one under the name of its index. */
static void count_model(const pipeline *run, plan *work, const xm_scene *scene, size_t index,
                        uint64_t bytes)
{
    const planned_output *out = &work->outputs.items[index];
    job *current = work->public.job;
    model_counts counts = {.bytes = bytes};
    for (size_t i = 0; i < scene->mesh_count; i++) {
        counts.vertices += scene->meshes[i].vertex_count;
        counts.triangles += scene->meshes[i].triangle_count;
    }
    current->triangles += counts.triangles;
    current->bytes += counts.bytes;
    if (index == 0 || run->maker->stream) {
        work->vertices += counts.vertices;
        work->triangles += counts.triangles;
        work->bytes += counts.bytes;
    }
    if (out->number != UNNUMBERED)
        add_level(&work->levels, out->path, counts);
    if (current->count > 1)
        return;
    if (run->maker->stream) {
        current->outcome.size = 0;
        out = work->outputs.items;
        counts = (model_counts){work->vertices, work->triangles, work->bytes};
    }
    add_outcome(&current->outcome, work->public.input, out->path, counts);
}

static bool is_same_charset(const char *a, const char *b)
{
    return text_equal_nocase(a ? a : "UTF-8", b ? b : "UTF-8");
}

static bool would_garble_terminal(const format_info *format, const char *path)
{
    return (format->binary || format->compressed) && strcmp(path, "-") == 0 &&
           terminal_columns(CONSOLE_OUT);
}

bool outputs_save_scene(const pipeline *run, plan *work, xm_scene *scene, size_t index)
{
    const pipeline_settings *settings = run->settings;
    const planned_output *out = &work->outputs.items[index];
    const job *current = work->public.job;
    const format_info *format = format_to_write(settings->format, out->path, scene->format);
    if (would_garble_terminal(format, out->path))
        return report_error(current->report, IN_FILE("<stdout>"),
                            "binary data would garble the terminal; redirect it, or add -f text");
    if (!replacing_loses_nothing(run, work, out, scene, current->report))
        return false;
    /* Where no character set is known, recoding still tells whether the text is UTF-8. */
    const bool recodes = !is_same_charset(work->charset, work->out_charset) ||
                         (settings->out_charset && !format->utf8);
    if (recodes && !xm_recode(scene, work->charset, work->out_charset, current->report))
        return false;

    uint64_t bytes = 0;
    const xm_save_options options = {
        .format = format->id,
        .textures = settings->textures == TEXTURES_COPY ? XM_TEXTURES_NAME : settings->textures,
        .as_is = settings->passes.as_is,
        .charset = work->out_charset,
        .strict = settings->batch.strict,
        .lossless = index == 0 && work->public.lossless,
        .threads = current->threads,
        .bytes_written = &bytes,
    };
    const bool held = interrupt_must_wait_for(out->path);
    if (held && !interrupt_hold())
        return false;
    const bool ok = xm_save(scene, out->path, &options, current->report);
    if (held)
        interrupt_release();
    if (ok)
        count_model(run, work, scene, index, bytes);
    return ok;
}
