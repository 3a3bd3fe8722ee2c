/* The checks in their order, and the form of a finding. */
#include "base/source.h"
#include "check/checker.h"
#include "formats/load.h"

#include <stdio.h>
#include <string.h>

void check_report(const checker *run, const findings *found, xm_severity severity, const char *kind,
                  const char *format, ...)
{
    if (found->count == 0)
        return;
    char text[512], more[48] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (found->count > 1)
        (void)snprintf(more, sizeof more, " (and %zu more)", found->count - 1);
    const place at = AT(run->scene->path, found->first);
    if (found->first_name && *found->first_name)
        report_send(run->report, severity, NULL, at, "%s '%.300s'%s: %s", kind, found->first_name,
                    more, text);
    else
        report_send(run->report, severity, NULL, at, "unnamed %s%s: %s", kind, more, text);
}

const char *check_remedy(const checker *run)
{
    advice *given = run->advice;
    given->convert = true;
    (void)snprintf(given->remedy, sizeof given->remedy, "xmesh convert%s%s fixes it",
                   run->loader ? " --for " : "", engine_of(run->loader)->name);
    return given->remedy;
}

static bool check_scene(const checker *run)
{
    if (!check_surfaces(run) || !check_materials(run) || !check_skins(run))
        return report_no_memory(run->report);
    check_animations(run);
    return check_for_loader(run) || report_no_memory(run->report);
}

/* The result rests on the report's count of errors, so there must be one to count them. */
static bool start(checker *run, advice *given, const xm_check_options *options, xm_report *report)
{
    static const xm_check_options defaults;
    options = options ? options : &defaults;
    *run = (checker){
        .loader = options->loader, .load = &options->load, .report = report, .advice = given};
    if ((unsigned)run->loader > XM_LOADER_MMD)
        return report_error(report, NOWHERE, "unknown loader");
    return true;
}

bool xm_check(const xm_scene *scene, const xm_check_options *options, xm_report *report)
{
    xm_report unheard = {0};
    report = report ? report : &unheard;
    const size_t errors = report->errors;
    checker run;
    advice given = {0};
    if (!start(&run, &given, options, report))
        return false;
    run.scene = scene;
    return check_scene(&run) && report->errors == errors;
}

static bool starts_as_utf16(const source *in)
{
    char mark[2];
    return in->size >= sizeof mark && source_read(in, 0, sizeof mark, mark) &&
           (memcmp(mark, "\xFF\xFE", sizeof mark) == 0 ||
            memcmp(mark, "\xFE\xFF", sizeof mark) == 0);
}

bool xm_check_file(const char *path, const xm_check_options *options, xm_report *report)
{
    xm_report unheard = {0};
    report = report ? report : &unheard;
    const size_t errors = report->errors;
    checker run;
    advice given = {0};
    source in;
    if (!start(&run, &given, options, report) || !source_open(&in, path, report))
        return false;
    const bool utf16 = starts_as_utf16(&in);
    xm_scene *scene = load_source(&in, run.load, &(x_inspector){check_sighting, &run}, report);
    source_close(&in);
    if (!scene)
        return false;

    run.scene = scene;
    run.materials_reported = format_of(scene->format)->reader_finds_textures;
    if (utf16 && format_of(scene->format)->native) {
        const place top = AT(scene->path, ((xm_location){.line = 1, .column = 1}));
        check_sighting(&(x_sighting){.quirk = X_QUIRK_UTF16, .count = 1, .first = top}, &run);
    }
    const bool ok = check_scene(&run);
    xm_free(scene);
    return ok && report->errors == errors;
}
