#include "app/engine_options.h"

#include "base/report.h"
#include "engines/fit.h"
#include "engines/limits.h"
#include "formats/format.h"
#include "scene/keys.h"

#include <assert.h>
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

/* ---- Which defaults are worth a word -------------------------------------------------------- */

static bool has_files(const xm_scene *scene)
{
    reference file = references_of_scene(scene);
    return reference_next(&file);
}

static bool has_large_mesh(const xm_scene *scene)
{
    /* Normals and tangents may yet give each corner a vertex of its own. */
    size_t corners = 0;
    for (size_t i = 0; i < scene->mesh_count; i++)
        corners += MAX_OF(3 * scene->meshes[i].triangle_count, scene->meshes[i].vertex_count);
    return corners > MAX_16_BIT_VERTICES;
}

static bool has_animation(const xm_scene *scene)
{
    return scene->animation_count > 0;
}

/* ---- Choosing ------------------------------------------------------------------------------- */

/* The value that an option has been given, or NULL. */
static const char *value_of(const command_line *line, const char *name)
{
    for (size_t i = 0; i < line->option_count; i++)
        if (strcmp(line->options[i].name, name) == 0)
            return line->options[i].argument;
    return NULL;
}

static void choose(engine_options *target, command_line *line, const char *name, const char *value,
                   bool (*matters)(const xm_scene *scene))
{
    assert(target->choice_count < COUNT_OF(target->choices));
    engine_choice *choice = &target->choices[target->choice_count];
    *choice = (engine_choice){.name = name, .matters = matters};
    (void)snprintf(choice->value, sizeof choice->value, "%s", value ? value : "");
    if (options_default(line, name, value ? choice->value : NULL))
        target->choice_count++;
}

static void choose_number(engine_options *target, command_line *line, const char *name,
                          uint32_t number, bool (*matters)(const xm_scene *scene))
{
    char digits[12];
    (void)snprintf(digits, sizeof digits, "%" PRIu32, number);
    choose(target, line, name, digits, matters);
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
        choose(target, line, "format", "text", NULL);
    if (asked && !engine_reads_encoding(needs, asked->binary, asked->compressed))
        target->refused_format = asked->name;
    if (needs->charset)
        choose(target, line, "out-charset", needs->charset, NULL);
}

static void choose_textures(engine_options *target, command_line *line, const engine *needs)
{
    const char *path = value_of(line, "output"), *form = value_of(line, "texture-format");
    const bool has_folder = !path || strcmp(path, "-") != 0;
    choose(target, line, "textures", needs->textures_beside && has_folder ? "copy" : "relative",
           has_files);
    for (image_kind kind = IMAGE_PNG; form && kind <= IMAGE_DDS; kind++)
        if (strcmp(image_kind_extension(kind) + 1, form) == 0 && !engine_reads_picture(needs, kind))
            target->refused_pictures = form;
}

static void choose_limits(engine_options *target, command_line *line, const engine *needs)
{
    if (needs->mesh_vertices)
        choose(target, line, "split", NULL, has_large_mesh);
    if (needs->weights)
        choose_number(target, line, "max-weights", needs->weights, scene_has_skin);
    if (needs->bones)
        choose_number(target, line, "max-bones", needs->bones, scene_has_skin);
    if (needs->clock == CLOCK_D3DX)
        choose_number(target, line, "ticks", D3DX_TICKS_PER_SECOND, has_animation);
    if (engine_has_one_timeline(needs))
        choose(target, line, "layout", "timeline", has_animation);
}

void engine_options_apply(engine_options *target, command_line *line)
{
    if (target->loader == XM_LOADER_NONE)
        return;
    const engine *needs = engine_of(target->loader);
    choose_encoding(target, line, needs);
    choose_textures(target, line, needs);
    choose_limits(target, line, needs);

    const char *paths = value_of(line, "textures"), *charset = value_of(line, "out-charset");
    target->relative_paths = paths && strcmp(paths, "relative") == 0;
    target->adapt = (xm_adapt_options){.loader = target->loader,
                                       .charset = charset ? charset : value_of(line, "charset"),
                                       .keep_ticks = options_given(line, "ticks"),
                                       .keep_forms = options_given(line, "texture-format"),
                                       .keep_sizes = options_given(line, "texture-size"),
                                       .keep_paths = paths && strcmp(paths, "keep") == 0,
                                       .keep_limits = true};
}

/* ---- Each scene ----------------------------------------------------------------------------- */

bool engine_search(xm_scene *scene, const engine_options *target, xm_folder_cache *cache,
                   xm_report *report)
{
    return engine_find_files(engine_of(target->loader), scene, cache) || report_no_memory(report);
}

static bool report_choices(const xm_scene *scene, const engine_options *target, xm_report *report)
{
    const engine *needs = engine_of(target->loader);
    const place at = IN_FILE(scene->path);
    buffer chosen = {0};
    for (size_t i = 0; i < target->choice_count; i++) {
        const engine_choice *choice = &target->choices[i];
        if (!choice->matters || choice->matters(scene))
            buffer_format(&chosen, " --%s%s%s", choice->name, *choice->value ? " " : "",
                          choice->value);
    }
    if (engine_is_static(needs) && (has_animation(scene) || scene_has_skin(scene)))
        buffer_add_text(&chosen, " --pose");
    char *list = buffer_take(&chosen);
    if (!list)
        return report_no_memory(report);
    if (*list)
        report_note(report, at, "--for %s chose%s", needs->name, list);
    free(list);

    if (target->refused_format)
        report_warning(report, "engine-limit", at,
                       "%s cannot read --format %s; without that option it gets text", needs->title,
                       target->refused_format);
    if (target->refused_pictures && has_files(scene))
        report_warning(report, "engine-limit", at, "%s cannot read --texture-format %s",
                       needs->title, target->refused_pictures);
    return true;
}

bool engine_start(xm_scene *scene, const engine_options *target, xm_report *report)
{
    if (target->loader == XM_LOADER_NONE)
        return true;
    return report_choices(scene, target, report) && xm_adapt_motion(scene, &target->adapt, report);
}

bool engine_fit_textures(xm_scene *scene, const engine_options *target, const char *path,
                         unsigned threads, xm_report *report)
{
    xm_adapt_options options = target->adapt;
    options.path = target->relative_paths ? path : NULL;
    options.threads = threads;
    return xm_adapt_textures(scene, &options, report);
}

bool engine_finish(xm_scene *scene, const engine_options *target, unsigned threads,
                   xm_report *report)
{
    xm_adapt_options options = target->adapt;
    options.threads = threads;
    return xm_adapt_structure(scene, &options, report);
}
