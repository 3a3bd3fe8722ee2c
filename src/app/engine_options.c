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

/* The value that an option has been given, or NULL. */
static const char *value_of(const command_line *line, const char *name)
{
    for (size_t i = 0; i < line->option_count; i++)
        if (strcmp(line->options[i].name, name) == 0)
            return line->options[i].argument;
    return NULL;
}

static void choose(engine_options *target, command_line *line, const char *name, const char *value)
{
    if (!options_default(line, name, value))
        return;
    const size_t length = strlen(target->chosen);
    (void)snprintf(target->chosen + length, sizeof target->chosen - length, " --%s%s%s", name,
                   value ? " " : "", value ? value : "");
}

/* The format that --format or the output's name asks for, or NULL. */
static const format_info *asked_format(const command_line *line)
{
    const char *name = value_of(line, "format"), *path = value_of(line, "output");
    for (const format_info *row = format_next(NULL); name && row; row = format_next(row))
        if (strcmp(row->name, name) == 0)
            return row;
    return path ? format_by_extension(path) : NULL;
}

static void choose_encoding(engine_options *target, command_line *line, const engine *needs)
{
    const format_info *asked = asked_format(line);
    if (asked && !asked->native)
        return;
    /* Assimp and Irrlicht lose their place in some binary files, and never in text. */
    if (needs->text_only || needs->uncompressed_only || needs->parser == XM_LOADER_ASSIMP)
        choose(target, line, "format", "text");
    if (asked && !engine_reads_encoding(needs, asked->binary, asked->compressed))
        target->refused_format = asked->name;
    if (needs->charset)
        choose(target, line, "out-charset", needs->charset);
}

static void choose_limits(engine_options *target, command_line *line, const engine *needs)
{
    (void)snprintf(target->weights, sizeof target->weights, "%" PRIu32, needs->weights);
    (void)snprintf(target->bones, sizeof target->bones, "%" PRIu32, needs->bones);
    if (needs->mesh_vertices)
        choose(target, line, "split", NULL);
    if (needs->weights)
        choose(target, line, "max-weights", target->weights);
    if (needs->bones)
        choose(target, line, "max-bones", target->bones);
    if (needs->clock == CLOCK_D3DX)
        choose(target, line, "ticks", "4800");
    if (needs->sets == SETS_MERGED || needs->sets == SETS_LAST)
        choose(target, line, "layout", "timeline");
}

void engine_options_apply(engine_options *target, command_line *line)
{
    if (target->loader == XM_LOADER_NONE)
        return;
    const engine *needs = engine_of(target->loader);
    const char *path = value_of(line, "output");
    const bool has_folder = !path || strcmp(path, "-") != 0;
    const bool converts_pictures =
        options_given(line, "texture-format") || options_given(line, "texture-size");
    choose_encoding(target, line, needs);
    /* Converted textures are written beside the output, whatever their paths were. */
    if (!converts_pictures)
        choose(target, line, "textures",
               needs->textures_beside && has_folder ? "copy" : "relative");
    choose_limits(target, line, needs);

    const char *paths = value_of(line, "textures"), *charset = value_of(line, "out-charset");
    target->relative_paths = paths && strcmp(paths, "relative") == 0;
    target->adapt = (xm_adapt_options){.loader = target->loader,
                                       .charset = charset ? charset : value_of(line, "charset"),
                                       .keep_ticks = options_given(line, "ticks"),
                                       .keep_pictures = converts_pictures,
                                       .keep_paths = paths && strcmp(paths, "keep") == 0,
                                       .keep_limits = true};
}

bool engine_prepare(xm_scene *scene, const engine_options *target, const char *path,
                    unsigned threads, xm_report *report)
{
    if (target->loader == XM_LOADER_NONE)
        return true;
    const engine *needs = engine_of(target->loader);
    if (*target->chosen)
        report_note(report, IN_FILE(scene->path), "--for %s chose%s", needs->name, target->chosen);
    if (target->refused_format)
        report_warning(report, "engine-limit", IN_FILE(scene->path),
                       "%s cannot read --format %s; without that option it gets text", needs->title,
                       target->refused_format);
    xm_adapt_options options = target->adapt;
    options.path = target->relative_paths ? path : NULL;
    options.threads = threads;
    return xm_adapt_textures(scene, &options, report) && xm_adapt_motion(scene, &options, report);
}

bool engine_finish(xm_scene *scene, const engine_options *target, unsigned threads,
                   xm_report *report)
{
    xm_adapt_options options = target->adapt;
    options.threads = threads;
    return xm_adapt_structure(scene, &options, report);
}
