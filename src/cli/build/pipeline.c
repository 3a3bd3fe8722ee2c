/* The output options, their sanity, and the stages of a run. */
#include "cli/build/pipeline.h"

#include "app/console.h"
#include "app/identity.h"
#include "base/charset.h"
#include "base/path.h"
#include "cli/build/collisions.h"
#include "cli/build/depfile.h"
#include "cli/build/produce.h"
#include "cli/build/texture_copies.h"
#include "cli/interrupt.h"

#include <string.h>

static void add_texture_options(command_line *line, pipeline_settings *settings)
{
    OPTIONS_ADD(
        line, "Materials",
        {"textures", "relative|name|keep|copy",
         "write a texture's path from the output (the default), its bare name, or what the input "
         "wrote (the default from .X to .X); or copy it beside the output",
         .choice = &settings->textures, .first_choice = XM_TEXTURES_RELATIVE},
        {"texture", "FILE", "the texture for materials that have none", .text = &settings->texture},
        {"texture-format", "png|bmp|tga|dds", "convert each texture, beside the output",
         .choice = &settings->texture_conversion.format, .first_choice = XM_IMAGE_PNG},
        {"texture-size", "N", "the same, resized to powers of two of at most N a side",
         .wholes = &settings->texture_conversion.size, .least = 1});
    effect_options_add(line, "Materials", &settings->effects);
    pass_options_add_opaque(line, "Materials", &settings->opaque);
}

static void add_options(command_line *line, pipeline_settings *settings)
{
    format_list_written(settings->format_names);
    OPTIONS_ADD(line, "Output",
                {"output", "FILE", "for one input; - is stdout (default: beside the input)",
                 .text = &settings->output, .letter = 'o', .incidental = true},
                {"out-dir", "DIR", "for any number of inputs; a folder's tree is mirrored",
                 .text = &settings->out_dir, .letter = 'd', .incidental = true},
                {"format", settings->format_names,
                 "default: as FILE ends, else a .X input's own encoding, else text",
                 .choice = &settings->format, .first_choice = XM_FORMAT_TEXT, .letter = 'f'},
                {"in-place", NULL, "allow replacing the input, unless part of it would be lost",
                 .given = &settings->in_place, .incidental = true},
                {"force", NULL,
                 "allow that loss, and replacing a file that -o did not name although it has a rig "
                 "that the output lacks, or is an OBJ, MTL or glTF that xmesh did not write",
                 .given = &settings->force, .incidental = true},
                {"update", NULL, "skip an output whose inputs and options have not changed",
                 .given = &settings->update, .letter = 'u', .incidental = true},
                {"depfile", "FILE", "write the dependencies, for Make or Ninja",
                 .text = &settings->depfile, .incidental = true},
                {"out-charset", "NAME",
                 "encoding of names and paths in the output (default: the input's)",
                 .text = &settings->out_charset});
    engine_options_add(line, &settings->engine);
    add_texture_options(line, settings);
    edit_options_add(line, &settings->edits);
    pass_options_add(line, &settings->passes);
    batch_add_options(line, &settings->batch);
}

bool pipeline_parse(command_line *line, pipeline_settings *settings, int argc, char **argv)
{
    add_options(line, settings);
    if (!options_parse(line, argc, argv))
        return false;
    if (!effect_options_check(&settings->effects, line)) {
        line->status = EXIT_USAGE;
        return false;
    }
    engine_options_apply(&settings->engine, line);
    return true;
}

void pipeline_free(pipeline_settings *settings)
{
    edit_options_free(&settings->edits);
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
    if (settings->passes.layout == LAYOUT_FILES)
        return "--layout files writes several files, so the output must be a file; name one with "
               "-o";
    if (settings->textures == TEXTURES_COPY)
        return "--textures copy needs a folder to copy to; name an output file with -o";
    if (!pipeline_format(settings)->web_images &&
        (settings->texture_conversion.format || settings->texture_conversion.size))
        return "converted textures need a folder to go to; name an output file with -o";
    if (settings->effects.given && !settings->effects.file)
        return "--effect needs a folder to write the effect to; name an output file with -o";
    if (is_stdout && settings->depfile)
        return "--depfile needs an output file to name; give one with -o";
    if (is_stdout && settings->batch.json)
        return "--json and the model cannot share stdout; name an output file with -o";
    return NULL;
}

static bool is_input(const pipeline *run, const char *path)
{
    const file_status status = file_stat(path);
    for (size_t i = 0; i < run->inputs.count; i++)
        if (identity_same(run->inputs.items[i].status, status))
            return true;
    return false;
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
    if (target && !settings->format && pipeline_is_misnamed(settings, target))
        return options_error(run->line,
                             "xmesh does not write %s files, so '%s' would be misnamed; end it in "
                             ".x, .obj, .glb or .gltf, or choose what it holds with -f",
                             path_extension(target), target);
    /* This is what `--depfile *.obj` comes to, when the depfile's own name is forgotten. */
    if (settings->depfile && format_by_extension(settings->depfile) &&
        !is_input(run, settings->depfile))
        return options_error(run->line,
                             "--depfile would write its rules over the model '%s'; give it a name "
                             "such as models.d",
                             settings->depfile);
    if (settings->effects.given && !pipeline_format(settings)->native)
        return options_error(run->line, "only a .X holds effects, so --effect cannot go with %s",
                             pipeline_format(settings)->title);
    if (from_stdin && (count > 1 || settings->out_dir))
        return options_error(run->line, "stdin (-) has no name, so it goes alone, to stdout or -o");
    if (is_dash(settings->depfile) && settings->batch.json)
        return options_error(run->line, "--json and --depfile cannot share stdout");
    const bool to_stdout = is_dash(target) || (from_stdin && !target);
    if (run->maker->stream && (to_stdout || kind == FILE_SPECIAL))
        return options_error(run->line, "this writes several files; name one with -o");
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

/* Other converters take their output as a second operand. */
static bool add_hint(pipeline *run)
{
    if (run->inputs.count != 2 || run->line->operand_count != 2 || run->settings->output ||
        run->settings->out_dir)
        return true;
    input *second = &run->inputs.items[1];
    if (!second->problem || !format_by_extension(second->path) ||
        file_stat(second->path).kind != FILE_MISSING)
        return true;
    char *hinted = text_format("%s; if this is the output, put -o before it", second->problem);
    if (!hinted)
        return false;
    free(second->problem);
    second->problem = hinted;
    return true;
}

/* The name that the outputs of joined inputs take: that of a single folder, or of the first file.
 */
static char *joined_name(const pipeline *run)
{
    const input *first = &run->parts.items[0];
    if (run->line->operand_count > 1 || file_stat(run->line->operands[0]).kind != FILE_FOLDER)
        return text_copy(first->path);
    char *real = file_real_path(run->line->operands[0]);
    char *name = real ? text_format("%s%s", path_name(real), path_extension(first->path)) : NULL;
    char *path = name ? path_join(run->line->operands[0], name) : NULL;
    free(real);
    free(name);
    return path;
}

/* Leaves one input that stands for all, or else only the operands that gave no file. */
static bool join_inputs(pipeline *run)
{
    run->parts = run->inputs;
    run->inputs = (input_list){0};
    if (!LIST_RESERVE(run->inputs, run->parts.count))
        return false;
    for (size_t i = 0; i < run->parts.count; i++) {
        if (run->parts.items[i].problem) {
            run->inputs.items[run->inputs.count++] = run->parts.items[i];
            run->parts.items[i] = (input){0};
        }
    }
    if (run->inputs.count > 0 || run->parts.count == 0)
        return true;
    input joined = run->parts.items[0];
    joined.path = joined_name(run);
    if (!joined.path)
        return false;
    joined.tail = path_name(joined.path);
    run->inputs.items[run->inputs.count++] = joined;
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
    return add_hint(run) && (!run->maker->joins_inputs || join_inputs(run));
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
    if (settings->out_charset && !charset_is_known(settings->out_charset))
        return options_error(line,
                             "unknown --out-charset '%s'; try UTF-8, Shift-JIS, GBK or CP1252",
                             settings->out_charset);
    pipeline_claims claims = {.lock = SYSTEM_LOCK_INIT};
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
                    .copies = &copies,
                    .claims = &claims};
    const int status = run_stages(&run);
    plans_free(&run);
    inputs_free(&run.inputs);
    inputs_free(&run.parts);
    name_map_free(&claims.late_outputs);
    name_map_free(&claims.swept_folders);
    texture_copies_free(&copies);
    xm_folder_cache_free(run.folder_cache);
    free(run.fingerprint);
    free(run.working_folder);
    return status;
}
