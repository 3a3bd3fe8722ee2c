/* The output options, their sanity, and the stages of a run. */
#include "cli/build/pipeline.h"

#include "app/console.h"
#include "app/identity.h"
#include "base/path.h"
#include "cli/build/collisions.h"
#include "cli/build/depfile.h"
#include "cli/build/produce.h"
#include "cli/build/texture_copies.h"
#include "cli/interrupt.h"

#include <string.h>

void pipeline_add_options(command_line *line, pipeline_settings *settings)
{
    format_list_written(settings->format_names);
    OPTIONS_ADD(
        line, "Output",
        {"output", "FILE", "for one input; - is stdout (default: beside the input)",
         .text = &settings->output, .letter = 'o', .incidental = true},
        {"out-dir", "DIR", "for any number of inputs; a folder's tree is mirrored",
         .text = &settings->out_dir, .letter = 'd', .incidental = true},
        {"format", settings->format_names,
         "default: obj when FILE ends in .obj, else a .X input's own encoding, else text",
         .choice = &settings->format, .first_choice = XM_FORMAT_TEXT, .letter = 'f'},
        {"in-place", NULL, "allow replacing the input, unless part of it would be lost",
         .given = &settings->in_place, .incidental = true},
        {"force", NULL, "allow that loss, and replacing an OBJ or MTL that xmesh did not write",
         .given = &settings->force, .incidental = true},
        {"update", NULL, "skip an output whose inputs and options have not changed",
         .given = &settings->update, .letter = 'u', .incidental = true},
        {"depfile", "FILE", "write the dependencies, for Make or Ninja", .text = &settings->depfile,
         .incidental = true},
        {"textures", "relative|name|keep|copy",
         "write a texture's path from the output (default for OBJ), its bare name, or what the "
         "input wrote (default for .X); or copy it beside the output",
         .choice = &settings->textures, .first_choice = XM_TEXTURES_RELATIVE},
        {"texture", "FILE", "the texture for materials that have none",
         .text = &settings->texture});
    pass_options_add_opaque(line, "Output", &settings->opaque);
    pass_options_add(line, &settings->passes);
    batch_add_options(line, &settings->batch);
}

static bool is_dash(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

/* What is wrong with sending the model down a pipe, or NULL. */
static const char *objection_to_pipe(const pipeline_settings *settings, bool is_stdout)
{
    if (settings->passes.lods)
        return "--lod writes several files, so the output must be a file; name one with -o";
    if (settings->textures == TEXTURES_COPY)
        return "--textures copy needs a folder to copy to; name an output file with -o";
    if (is_stdout && settings->depfile)
        return "--depfile needs an output file to name; give one with -o";
    if (is_stdout && settings->batch.json)
        return "--json and the model cannot share stdout; name an output file with -o";
    return NULL;
}

static int check_usage(const pipeline *run)
{
    const pipeline_settings *settings = run->settings;
    const char *target = settings->output;
    const size_t count = run->inputs.count;
    size_t from_stdin = 0;
    for (size_t i = 0; i < count; i++)
        from_stdin += is_dash(run->inputs.items[i].path);

    if (target && settings->out_dir)
        return options_error(run->line, "give either -o for a file or -d for a folder, not both");
    if (is_dash(settings->out_dir))
        return options_error(run->line, "-d names a folder; for stdout, write -o -");
    if (target && count != 1)
        return options_error(run->line, "-o takes one input, and there are %zu; use -d DIR", count);
    const file_kind kind = target && !is_dash(target) ? file_stat(target).kind : FILE_MISSING;
    if (kind == FILE_FOLDER || (target && !*path_name(target)))
        return options_error(run->line, "-o names a file, and '%s' is a folder; use -d", target);
    if (from_stdin && (count > 1 || settings->out_dir))
        return options_error(run->line, "stdin (-) has no name, so it goes alone, to stdout or -o");
    if (is_dash(settings->depfile) && settings->batch.json)
        return options_error(run->line, "--json and --depfile cannot share stdout");
    const bool to_stdout = is_dash(target) || (from_stdin && !target);
    const char *objection =
        to_stdout || kind == FILE_SPECIAL ? objection_to_pipe(settings, to_stdout) : NULL;
    return objection ? options_error(run->line, "%s", objection) : EXIT_DONE;
}

static bool take_operands_as_names(pipeline *run)
{
    for (size_t i = 0; i < run->line->operand_count; i++) {
        char *name = LIST_RESERVE(run->inputs, 1) ? text_copy(run->line->operands[i]) : NULL;
        if (!name)
            return false;
        run->inputs.items[run->inputs.count++] = (input){.path = name, .tail = name};
    }
    return true;
}

/* A folder that held one input may now hold what -o wrote there too. */
static void drop_earlier_output(input_list *inputs, const char *target)
{
    for (size_t i = 0; inputs->count == 2 && i < 2; i++) {
        if (inputs->items[i].searched &&
            identity_same(inputs->items[i].status, file_stat(target))) {
            free(inputs->items[i].path);
            inputs->items[0] = inputs->items[1 - i];
            inputs->count = 1;
        }
    }
}

/* What may have been meant by an operand that gave no file, or NULL. */
static const char *hint_for(const pipeline *run, size_t index)
{
    const input *operand = &run->inputs.items[index];
    const format_set searched = run->maker->search.formats;
    if (operand->empty && searched && !(searched & FORMAT_BIT(XM_FORMAT_TEXT)))
        return "for .X files, add --from x";
    /* Other converters take their output as a second operand. */
    const bool is_second = index == 1 && run->inputs.count == 2 && run->line->operand_count == 2;
    const bool names_output = run->settings->output || run->settings->out_dir;
    if (is_second && !names_output && !operand->empty && format_by_extension(operand->path))
        return "if this is the output, put -o before it";
    return NULL;
}

static bool add_hints(pipeline *run)
{
    for (size_t i = 0; i < run->inputs.count; i++) {
        char **problem = &run->inputs.items[i].problem;
        const char *hint = *problem ? hint_for(run, i) : NULL;
        if (!hint)
            continue;
        char *hinted = text_format("%s; %s", *problem, hint);
        if (!hinted)
            return false;
        free(*problem);
        *problem = hinted;
    }
    return true;
}

static bool gather(pipeline *run)
{
    input_search search = run->maker->search;
    if (!pipeline_reads_files(run))
        return take_operands_as_names(run);
    search.skipped_folder = run->settings->out_dir;
    if (!inputs_gather(&run->inputs, run->line->operands, run->line->operand_count, &search))
        return false;
    if (run->settings->output)
        drop_earlier_output(&run->inputs, run->settings->output);
    return add_hints(run);
}

static int run_stages(pipeline *run)
{
    if (!run->fingerprint || !run->working_folder || !run->folder_cache || !gather(run))
        return batch_out_of_memory();
    int status = check_usage(run);
    if (status == EXIT_DONE)
        status = plans_make(run) ? collisions_refuse(run) : batch_out_of_memory();
    if (status != EXIT_DONE)
        return status;

    interrupt_catch();
    batch settings = run->settings->batch;
    settings.verb = "converted";
    settings.counts_repeats = true;
    status = batch_run(&settings, &run->inputs, produce, run);
    xm_report report = {.on_message = console_print_message};
    return !run->settings->depfile || depfile_write(run, &report) ? status : EXIT_FAILED;
}

int pipeline_run(const pipeline_settings *settings, const command_line *line,
                 const scene_maker *maker)
{
    if (!common_options_apply(&settings->batch.common, line) ||
        !pass_options_check(&settings->passes, line))
        return EXIT_USAGE;
    buffer fingerprint = {0};
    options_fingerprint(line, &fingerprint);
    char *working_folder = file_real_path(""); /* there is none, if it has been deleted */
    texture_copies copies = {0};
    pipeline run = {settings,
                    line,
                    maker,
                    .fingerprint = buffer_take(&fingerprint),
                    .working_folder = working_folder ? working_folder : text_copy(""),
                    .folder_cache = xm_folder_cache_new(),
                    .copies = &copies};
    const int status = run_stages(&run);
    plans_free(&run);
    inputs_free(&run.inputs);
    texture_copies_free(&copies);
    xm_folder_cache_free(run.folder_cache);
    free(run.fingerprint);
    free(run.working_folder);
    return status;
}
