#include "app/engine_options.h"

#include "base/report.h"
#include "engines/engines.h"
#include "formats/format.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void engine_options_add(command_line *line, engine_options *target)
{
    OPTIONS_ADD(line, "Output",
                {"for", "ENGINE",
                 "choose the encoding, passes, names, textures and animation that this engine "
                 "needs; other options win",
                 .choice = &target->loader, .choices = ENGINE_NAMES,
                 .first_choice = XM_LOADER_D3DX});
}

void engine_options_apply(engine_options *target, command_line *line)
{
    (void)target, (void)line;
}

bool engine_prepare(xm_scene *scene, const engine_options *target, const char *path,
                    unsigned threads, xm_report *report)
{
    (void)scene, (void)path, (void)threads;
    return !target->loader || report_error(report, NOWHERE, "--for is not available");
}

bool engine_finish(xm_scene *scene, const engine_options *target, unsigned threads,
                   xm_report *report)
{
    return engine_prepare(scene, target, "-", threads, report);
}
