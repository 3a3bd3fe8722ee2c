/* Naming every output before any is written. */
#include "cli/build/plan.h"

#include "app/identity.h"
#include "base/path.h"
#include "cli/build/record.h"
#include "cli/build/watches.h"

#include <string.h>

bool pipeline_reads_files(const pipeline *run)
{
    return run->maker->search.formats || run->maker->search.wanted;
}

const format_info *pipeline_format(const pipeline_settings *settings)
{
    return format_to_write(settings->format, settings->output, XM_FORMAT_AUTO);
}

bool pipeline_is_misnamed(const pipeline_settings *settings, const char *path)
{
    static const char *const foreign[] = {
        ".3ds", ".3mf",  ".abc",  ".b3d",  ".blend", ".dae", ".dbo",  ".dxf", ".lwo", ".max",
        ".md2", ".md3",  ".mqo",  ".ms3d", ".off",   ".ply", ".pmd",  ".pmx", ".smd", ".stl",
        ".usd", ".usda", ".usdc", ".usdz", ".wrl",   ".x3d", ".asc",  ".bmp", ".dds", ".exr",
        ".gif", ".hdr",  ".hgt",  ".jpeg", ".jpg",   ".ktx", ".ktx2", ".pgm", ".png", ".ppm",
        ".psd", ".r16",  ".r32",  ".raw",  ".tga",   ".tif", ".tiff", ".webp"};
    const format_info *named = format_by_extension(path), *written = pipeline_format(settings);
    if (named && !text_ends_with_nocase(path, named->extensions[0]))
        return true; /* a dialect that we only read, as VRM is of GLB */
    if (named)
        return named->native ? !written->native : named != written;
    for (size_t i = 0; i < COUNT_OF(foreign); i++)
        if (text_ends_with_nocase(path, foreign[i]))
            return true;
    return false;
}

/* Takes over `path`. */
static bool add_output(plan *work, char *path, output_role role, unsigned number)
{
    if (path &&
        LIST_PUSH(work->outputs, (planned_output){.path = path, .role = role, .number = number}))
        return true;
    free(path);
    return false;
}

static planned_output *further_output(const task *current, unsigned number)
{
    const plan *work = (const plan *)current;
    for (size_t i = 0; i < work->outputs.count; i++)
        if (work->outputs.items[i].role == OUTPUT_FURTHER &&
            work->outputs.items[i].number == number)
            return &work->outputs.items[i];
    return NULL;
}

bool task_plan_file(task *current, unsigned number, const char *path)
{
    return add_output((plan *)current, text_copy(path), OUTPUT_FURTHER, number);
}

const char *task_file(const task *current, unsigned number)
{
    const planned_output *file = further_output(current, number);
    return file ? file->path : NULL;
}

void task_supply_file(task *current, unsigned number, void *bytes, size_t size)
{
    planned_output *file = further_output(current, number);
    free(file->bytes);
    file->bytes = bytes;
    file->size = size;
}

static char *model_path(const pipeline_settings *settings, const input *operand)
{
    const char *extension = pipeline_format(settings)->extensions[0];
    if (settings->output || strcmp(operand->path, "-") == 0)
        return text_copy(settings->output ? settings->output : "-");
    if (!settings->out_dir) /* CAT.X is itself its output, whether or not the disk minds case */
        return text_equal_nocase(path_extension(operand->path), extension)
                   ? text_copy(operand->path)
                   : path_with_ending(operand->path, extension);
    char *mirrored = path_join(settings->out_dir, operand->tail);
    char *path = mirrored ? path_with_ending(mirrored, extension) : NULL;
    free(mirrored);
    return path;
}

bool plan_add_output(const pipeline *run, plan *work, char *path, output_role role, unsigned number)
{
    if (!add_output(work, path, role, number))
        return false;
    const char *side_extension = pipeline_format(run->settings)->side_extension;
    if (role != OUTPUT_MODEL || work->direct || !side_extension)
        return true;
    return add_output(work, path_with_ending(path, side_extension), OUTPUT_LIBRARY, number);
}

/* Takes over `model`. */
static bool plan_levels(const pipeline *run, plan *work, char *model)
{
    if (!plan_add_output(run, work, model, OUTPUT_MODEL, 0))
        return false;
    const char *extension = path_extension(model);
    for (unsigned level = 1; !work->direct && level <= run->settings->passes.lods; level++) {
        char *path = text_format("%.*s_lod%u%s", (int)(extension - model), model, level, extension);
        if (!plan_add_output(run, work, path, OUTPUT_MODEL, level))
            return false;
    }
    return true;
}

/* Takes over `model`. */
static bool plan_index(const pipeline *run, plan *work, char *model)
{
    work->public.model = work->model = model;
    char *index = path_with_ending(model, run->maker->index_ending);
    return add_output(work, index, OUTPUT_FURTHER, TASK_MAX_FILES);
}

static bool plan_outputs(const pipeline *run, plan *work, const input *operand)
{
    char *model = model_path(run->settings, operand);
    if (!model)
        return false;
    work->direct = strcmp(model, "-") == 0 || file_stat(model).kind == FILE_SPECIAL;
    if (!(run->maker->stream ? plan_index(run, work, model) : plan_levels(run, work, model)))
        return false;
    work->public.output = work->outputs.items[0].path;
    return !run->maker->plan || run->maker->plan(&work->public, run->maker->context);
}

static bool is_same_place(const char *a, const char *b)
{
    char *real_a = file_real_path(a), *real_b = file_real_path(b);
    const bool same = real_a && real_b && strcmp(real_a, real_b) == 0;
    free(real_a);
    free(real_b);
    return same;
}

static bool index_inputs(pipeline *run)
{
    name_map_free(&run->by_input);
    for (size_t i = 0; i < run->inputs.count; i++) {
        plan *work = &run->plans[i];
        if (work->source.kind != FILE_REGULAR)
            continue;
        const uint32_t first = identity_get(&run->by_input, work->source);
        if (first != XM_NONE)
            work->redundant = is_same_place(run->plans[first].public.output, work->public.output);
        else if (!identity_set(&run->by_input, work->source, (uint32_t)i))
            return false;
    }
    return true;
}

/* A search also finds what the last run put beside its inputs, such as levels of detail. The
 * record tells those from a user's own files of the same names. */
static void mark_earlier_outputs(pipeline *run, const plan *work)
{
    for (size_t i = 1; i < work->outputs.count; i++) {
        const char *path = work->outputs.items[i].path;
        const file_status status = file_stat(path);
        const uint32_t found =
            status.kind == FILE_REGULAR ? identity_get(&run->by_input, status) : XM_NONE;
        if (found != XM_NONE && run->plans[found].searched &&
            record_shows_written(run, work, status))
            run->plans[found].redundant = true;
    }
}

static void plan_free(plan *work)
{
    for (size_t i = 0; i < work->outputs.count; i++) {
        free(work->outputs.items[i].path);
        free(work->outputs.items[i].bytes);
    }
    plan_forget_watches(work);
    free(work->outputs.items);
    free(work->watches.items);
    free(work->problem);
    free(work->model);
}

static bool drop_redundant(pipeline *run)
{
    size_t kept = 0;
    for (size_t i = 0; i < run->inputs.count; i++) {
        if (run->plans[i].redundant) {
            plan_free(&run->plans[i]);
            free(run->inputs.items[i].path);
        } else {
            run->inputs.items[kept] = run->inputs.items[i];
            run->plans[kept++] = run->plans[i];
        }
    }
    if (kept == run->inputs.count)
        return true;
    run->inputs.count = kept;
    for (size_t i = 0; i < kept; i++) {
        run->plans[i].public.index = i;
        run->plans[i].public.count = kept;
    }
    return index_inputs(run);
}

/* The task takes its name from the operand, but reads the parts. */
static void join_parts(const pipeline *run, plan *work)
{
    work->public.parts = run->parts.items;
    work->public.part_count = run->parts.count;
    work->public.input = run->parts.items[0].path;
}

bool plans_make(pipeline *run)
{
    const size_t count = run->inputs.count;
    run->plans = array_zeroed(count, sizeof *run->plans);
    if (!run->plans)
        return false;
    for (size_t i = 0; i < count; i++) {
        input *operand = &run->inputs.items[i];
        run->plans[i] = (plan){
            .public = {.input = operand->path,
                       .index = i,
                       .count = count,
                       .folder_cache = run->folder_cache},
            .run = run,
            .source = operand->status,
            .problem = operand->problem,
            .searched = operand->searched,
        };
        operand->problem = NULL;
        if (run->maker->joins_inputs && !run->plans[i].problem)
            join_parts(run, &run->plans[i]);
        if (!run->plans[i].problem && !plan_outputs(run, &run->plans[i], operand))
            return false;
    }
    if (!index_inputs(run))
        return false;
    for (size_t i = 0; i < count; i++)
        mark_earlier_outputs(run, &run->plans[i]);
    return drop_redundant(run);
}

void plans_free(pipeline *run)
{
    for (size_t i = 0; run->plans && i < run->inputs.count; i++)
        plan_free(&run->plans[i]);
    free(run->plans);
    name_map_free(&run->by_input);
    name_map_free(&run->by_output);
}
