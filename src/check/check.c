/* The checks in their order. */
#include "base/source.h"
#include "check/checker.h"
#include "engines/fit.h"
#include "formats/load.h"

#include <string.h>

static bool check_scene(const checker *run)
{
    if (!check_surfaces(run) || !check_materials(run) || !check_skins(run))
        return report_no_memory(run->report);
    check_animations(run);
    if (!check_loader_scene(run) || !check_loader_motion(run))
        return report_no_memory(run->report);
    check_report_advice(run);
    return true;
}

/* The result rests on the report's count of errors, so there must be one to count them. */
static bool start(checker *run, advice *given, const xm_check_options *options, xm_report *report)
{
    static const xm_check_options defaults;
    options = options ? options : &defaults;
    *run = (checker){
        .loader = options->loader, .load = &options->load, .report = report, .advice = given};
    if ((unsigned)run->loader >= ENGINE_COUNT)
        return report_error(report, NOWHERE, "unknown loader");
    run->target = engine_of(run->loader);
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
    run.names_file = strcmp(path, "-") != 0;
    run.materials_reported = format_of(scene->format)->reader_finds_textures;
    if (utf16 && format_of(scene->format)->native) {
        const place top = AT(scene->path, ((xm_location){.line = 1, .column = 1}));
        check_sighting(&(x_sighting){.quirk = X_QUIRK_UTF16, .count = 1, .first = top}, &run);
    }
    const bool ok = engine_find_files(run.target, scene, run.load->folder_cache)
                        ? check_scene(&run)
                        : report_no_memory(report);
    xm_free(scene);
    return ok && report->errors == errors;
}
