/* xmesh-view: the command line. */
#include <string.h>

#include "app/console.h"
#include "app/identity.h"
#include "app/pass_options.h"
#include "base/path.h"
#include "base/process.h"
#include "view/backend/desktop.h"
#include "view/screenshot.h"
#include "view/viewer.h"

#ifdef _WIN32
#define CONVERTER "xmesh.exe"
#else
#define CONVERTER "xmesh"
#endif

enum { LARGEST_SIDE = 16384 };

static bool take_background(const command_line *line, const char *value, void *context)
{
    look *style = context;
    const char *digits = value + (*value == '#');
    style->transparent = text_equal_nocase(value, "none");
    if (style->transparent)
        return true;
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6) {
        options_error(line, "--background takes six hex digits, such as ffffff, or none, not '%s'",
                      value);
        return false;
    }
    style->background = (argb)strtoul(digits, NULL, 16);
    return true;
}

static void add_options(command_line *line, settings *asked)
{
    OPTIONS_ADD(
        line, "Picture",
        {"screenshot", "FILE", "write a PNG of the model alone, and show no window",
         .text = &asked->screenshot},
        {"screenshot-dir", "DIR", "the same, with a PNG for each model, in a mirrored tree",
         .text = &asked->screenshot_folder},
        {"size", "WxH", "of the picture or the window (default 1024x768)", .wholes = asked->size,
         .least = 1, .most = LARGEST_SIDE},
        {"together", NULL, "put all the files in one scene", .given = &asked->together},
        {"camera", "YAW,PITCH",
         "in degrees: 0,0 looks along +Z, 90,0 along +X, and 0,90 down with +Z up",
         .given = &asked->has_camera, .reals = asked->camera},
        {"ortho", NULL, "no perspective", .given = &asked->orthographic},
        {"mode", "shaded|wire|edges|normals|backfaces|uv", "how to draw the model",
         .choice = &asked->look.mode},
        {"skeleton", NULL, "draw the bones", .given = &asked->look.skeleton},
        {"background", "RRGGBB", "the colour behind it, or none for a transparent picture",
         .take = take_background, .context = &asked->look},
        {"sky", "DIR", "a skybox, from pictures named right, left, top, bottom, front and back",
         .text = &asked->sky},
        {"tint", NULL, "colour a heightmap by height and slope, as the window does at first",
         .given = &asked->steps.loading.tint},
        {"ui-scale", "FACTOR", "the size of the panels (default: as the desktop has it)",
         .reals = &asked->ui_scale, .least = 0.75, .most = 4});
    animation_options_add(line, &asked->moment);
    effect_settings_add_options(line, &asked->effects);
    pass_options_add_fixes(line, "Fixes, as in xmesh convert", &asked->steps.up, &asked->steps.flip,
                           &asked->steps.opaque);
}

static void add_heightmap_options(command_line *line, settings *asked)
{
    OPTIONS_ADD(line, "Heightmaps, as in xmesh terrain",
                {"height", "MIN:MAX", "the heights of the lowest and highest sample",
                 .given = &asked->has_height, .reals = asked->height},
                {"spacing", "S|X,Z", "the distance between samples", .reals = asked->spacing,
                 .positive = true});
    heightmap_options_add(line, &asked->heightmaps);
}

/* Those options of a range that were given, for the command that would make the same terrain. */
static void spell_given(const command_line *line, size_t first, size_t end, words *spelled)
{
    for (const option *known = line->options + first; known < line->options + end; known++) {
        if (!options_given(line, known->name))
            continue;
        words_add(spelled, "--%s", known->name);
        if (known->value)
            words_add(spelled, "%s", known->argument);
    }
}

/* What is wrong with the options together, or NULL. */
static const char *objection(const command_line *line, const settings *asked)
{
    if (asked->screenshot && asked->screenshot_folder)
        return "give either --screenshot for one picture or --screenshot-dir for many";
    if (asked->screenshot_folder && asked->together)
        return "--together and --mosaic make one picture, so name it with --screenshot";
    if (asked->screenshot && !line->operand_count)
        return "--screenshot needs a FILE to draw";
    if (asked->screenshot_folder && !line->operand_count)
        return "--screenshot-dir needs a FILE or a folder to draw";
    return NULL;
}

static bool finish_settings(const command_line *line, settings *asked)
{
    if (!common_options_apply(&asked->common, line) ||
        !effect_settings_check(&asked->effects, line) ||
        !heightmap_options_finish(&asked->heightmaps, line))
        return false;
    asked->together |= asked->heightmaps.mosaic;
    asked->look.seconds = asked->moment.time;
    asked->steps.loading.charset = asked->common.charset;
    asked->steps.loading.tint |= !asked->screenshot && !asked->screenshot_folder;
    const char *problem = objection(line, asked);
    /* This also catches `--screenshot *.x`, which would write over the first model. */
    const char *ending = asked->screenshot ? path_extension(asked->screenshot) : "";
    if (problem)
        options_error(line, "%s", problem);
    else if (*ending && !text_equal_nocase(ending, ".png"))
        options_error(line, "--screenshot writes a PNG, so '%s' should end in .png",
                      asked->screenshot);
    else
        return true;
    return false;
}

static bool check_input(const input *file, const char *screenshot, xm_report *report)
{
    if (file->problem)
        return report_error(report, IN_FILE(file->path), "%s", file->problem);
    if (screenshot && identity_same(file_stat(screenshot), file->status))
        return report_error(report, IN_FILE(file->path),
                            "the screenshot would replace this input; give it another name");
    return true;
}

static bool show(const settings *asked, const input_list *inputs, xm_report *report)
{
    char **paths = array_new(inputs->count, sizeof *paths);
    if (!paths)
        return report_no_memory(report);
    bool ok = true;
    for (size_t i = 0; i < inputs->count; i++) {
        paths[i] = inputs->items[i].path;
        ok &= check_input(&inputs->items[i], asked->screenshot, report);
    }
    if (ok && asked->screenshot_folder)
        ok = screenshot_take_each(asked, inputs, report);
    else if (ok)
        ok =
            (asked->screenshot ? screenshot_take : viewer_run)(asked, paths, inputs->count, report);
    free(paths);
    return ok;
}

/* Prints a message, and keeps it for a user who has no console. */
static void print_and_keep(const xm_message *message, void *last_error)
{
    console_print_message(message, NULL);
    if (message->severity == XM_ERROR) {
        buffer_free(last_error);
        console_add_message(last_error, message, NULL);
    }
}

static bool run(const command_line *line, settings *asked, bool has_console)
{
    char *self = process_own_path();
    char *beside = self ? path_beside(self, CONVERTER) : NULL;
    asked->program = beside && file_stat(beside).kind == FILE_REGULAR ? beside : CONVERTER;
    const input_search search =
        asked->heightmaps.mosaic
            ? (input_search){.wanted = xm_is_heightmap_path, .description = "heightmap"}
            : VIEWER_SEARCH;
    buffer last_error = {0};
    xm_report report = {
        .on_message = print_and_keep, .user = &last_error, .allow = asked->common.allow};
    input_list inputs = {0};
    bool ok = !asked->heightmap_words.failed &&
              inputs_gather(&inputs, line->operands, line->operand_count, &search);
    ok = ok ? show(asked, &inputs, &report) : report_no_memory(&report);
    char *reason = buffer_take(&last_error);
    if (!ok && reason && !has_console && !asked->screenshot && !asked->screenshot_folder)
        desktop_alert(reason);
    free(reason);
    inputs_free(&inputs);
    free(self);
    free(beside);
    return ok;
}

int main(int argc, char **argv)
{
    const bool has_console = desktop_join_console();
    console_start("xmesh view", &argc, &argv);
    command_line line = {
        .program = "xmesh view",
        .operands_usage = "[FILE...]",
        .operands_optional = true,
        .about =
            "Shows .X, OBJ, glTF and FBX models and heightmaps as a Direct3D 9 game would draw "
            "them, and reloads them when they change. A folder stands for the models in it.",
        .common = "screenshot size together mode skeleton animation time effect",
        .examples = "xmesh view ship.x\n"
                    "xmesh view models/ --mode backfaces\n"
                    "xmesh view hero.x --animation Walk --time 0.4 --screenshot hero.png\n"
                    "xmesh view props/ --screenshot sheet.png --size 1600x1200\n"};
    settings asked = SETTINGS_DEFAULT;
    add_options(&line, &asked);
    const size_t first_for_heightmaps = line.option_count;
    add_heightmap_options(&line, &asked);
    const size_t end_for_heightmaps = line.option_count;
    common_options_add(&line, &asked.common);
    if (!options_parse(&line, argc, argv))
        return line.status;
    if (!finish_settings(&line, &asked))
        return EXIT_USAGE;
    spell_given(&line, first_for_heightmaps, end_for_heightmaps, &asked.heightmap_words);
    const bool ok = run(&line, &asked, has_console);
    words_free(&asked.heightmap_words);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
