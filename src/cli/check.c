/* `xmesh check`: why a model is black, invisible or refused. */
#include "app/console.h"
#include "base/text.h"
#include "cli/batch.h"
#include "cli/commands.h"
#include "engines/engines.h"

#include <string.h>

static void add_count(buffer *out, size_t count, const char *noun)
{
    buffer_format(out, "%zu %s%s", count, noun, text_plural(count));
}

static console_style verdict_style(const xm_report *report)
{
    if (report->errors > 0)
        return STYLE_RED;
    return report->warnings > 0 ? STYLE_YELLOW : STYLE_GREEN;
}

static void add_verdict(job *current)
{
    const xm_report *report = current->report;
    buffer *out = &current->text;
    console_add_text(out, strcmp(current->path, "-") == 0 ? "<stdin>" : current->path);
    buffer_add_text(out, ": ");
    console_add_style(out, CONSOLE_OUT, verdict_style(report));
    if (report->errors > 0)
        add_count(out, report->errors, "error");
    if (report->errors > 0 && report->warnings > 0)
        buffer_add_text(out, ", ");
    if (report->warnings > 0)
        add_count(out, report->warnings, "warning");
    if (report->errors + report->warnings == 0)
        buffer_add_text(out, "ok");
    console_add_style(out, CONSOLE_OUT, STYLE_PLAIN);
    buffer_add_char(out, '\n');
}

typedef struct check_settings {
    batch batch;
    xm_check_options options;
} check_settings;

static bool check_one(job *current, void *context)
{
    const check_settings *settings = context;
    xm_check_options options = settings->options;
    options.load.threads = current->threads;
    const bool ok = xm_check_file(current->path, &options, current->report);
    if (!settings->batch.common.quiet)
        add_verdict(current);
    return ok;
}

int command_check(int argc, char **argv)
{
    command_line line = {
        .program = "xmesh check",
        .common = "for strict quiet json charset",
        .operands_usage = "FILE...",
        .about = "Says why a model would be black, invisible or refused, and which 'xmesh convert' "
                 "command fixes it. A FILE may also be a folder, an @list, or - for standard "
                 "input. The status is 1 after an error, and with --strict a warning.",
        .examples = "xmesh check cat.x\n"
                    "xmesh check cat.x --for irrlicht\n"
                    "xmesh check models --strict --quiet\n",
    };
    check_settings settings = {.batch.verb = "passed"};
    unsigned loader = XM_LOADER_NONE;
    OPTIONS_ADD(&line, "Checks",
                {"for", "ENGINE", "also find what this engine refuses or misreads",
                 .choice = &loader, .choices = ENGINE_NAMES, .first_choice = XM_LOADER_D3DX});
    batch_add_options(&line, &settings.batch);
    if (!options_parse(&line, argc, argv))
        return line.status;

    settings.options = (xm_check_options){
        .loader = (xm_loader)loader,
        .load = {.charset = settings.batch.common.charset, .folder_cache = xm_folder_cache_new()}};
    if (!settings.options.load.folder_cache)
        return batch_out_of_memory();
    const int status = batch_run_operands(&settings.batch, &line, check_one, &settings);
    xm_folder_cache_free(settings.options.load.folder_cache);
    return status;
}
