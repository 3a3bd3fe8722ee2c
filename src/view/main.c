/* xmesh-view: the command line. */
#include <string.h>

#include "app/console.h"
#include "app/identity.h"
#include "app/inputs.h"
#include "app/pass_options.h"
#include "base/path.h"
#include "view/screenshot.h"
#include "view/viewer.h"

enum { LARGEST_SIDE = 16384 };

static void add_options(command_line *line, settings *asked, const char **background)
{
    OPTIONS_ADD(line, "Picture",
                {"screenshot", "FILE", "write a PNG of the model alone, and show no window",
                 .text = &asked->screenshot},
                {"size", "WxH", "of the picture or the window (default 1024x768)",
                 .wholes = asked->size, .least = 1, .most = LARGEST_SIDE},
                {"camera", "YAW,PITCH",
                 "in degrees: 0,0 looks along +Z, 90,0 along +X, and 0,90 down with +Z up",
                 .given = &asked->has_camera, .reals = asked->camera},
                {"mode", "shaded|wire|edges|normals|backfaces|uv", "how to draw the model",
                 .choice = &asked->look.mode},
                {"background", "RRGGBB", "the colour behind it", .text = background},
                {"sky", "DIR",
                 "a skybox, from pictures named right, left, top, bottom, front and back",
                 .text = &asked->sky});
    OPTIONS_ADD(line, "Animation",
                {"animation", "NAME", "the set to play, by name or by number from 1",
                 .text = &asked->animation},
                {"time", "SECONDS", "stop at this moment of it, or of the first set",
                 .given = &asked->has_time, .reals = &asked->time, .not_negative = true});
    effect_settings_add_options(line, &asked->effects);
    pass_options_add_fixes(line, "Fixes, as in xmesh convert", &asked->fixes.up, &asked->fixes.flip,
                           &asked->fixes.opaque);
    common_options_add(line, &asked->common);
}

static bool read_color(argb *color, const char *text)
{
    text += *text == '#';
    if (strlen(text) != 6 || strspn(text, "0123456789abcdefABCDEF") != 6)
        return false;
    *color = (argb)strtoul(text, NULL, 16);
    return true;
}

static int check_usage(const command_line *line, settings *asked, const char *background)
{
    if (background && !read_color(&asked->look.background, background))
        return options_error(line, "--background takes six hex digits, such as ffffff, not '%s'",
                             background);
    if (!common_options_apply(&asked->common, line) ||
        !effect_settings_check(&asked->effects, line))
        return EXIT_USAGE;
    asked->look.seconds = asked->time;
    if (!asked->screenshot)
        return EXIT_DONE;
    if (!line->operand_count)
        return options_error(line, "--screenshot needs a FILE to draw");
    /* This also catches `--screenshot *.x`, which would write over the first model. */
    const char *ending = path_extension(asked->screenshot);
    if (*ending && !text_equal_nocase(ending, ".png"))
        return options_error(line, "--screenshot writes a PNG, so '%s' should end in .png",
                             asked->screenshot);
    return EXIT_DONE;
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
    ok = ok &&
         (asked->screenshot ? screenshot_take : viewer_run)(asked, paths, inputs->count, report);
    free(paths);
    return ok;
}

int main(int argc, char **argv)
{
    console_start("xmesh view", &argc, &argv);
    command_line line = {
        .program = "xmesh view",
        .operands_usage = "[FILE...]",
        .operands_optional = true,
        .about = "Shows .X files, OBJs and heightmaps as a Direct3D 9 game would draw them, and "
                 "reloads them when they change. F1 lists the keys. A folder stands for the models "
                 "in it.",
        .examples = "xmesh view ship.x\n"
                    "xmesh view models/ --mode backfaces\n"
                    "xmesh view hero.x --animation Walk --time 0.4 --screenshot hero.png\n"
                    "xmesh view props/ --screenshot sheet.png --size 1600x1200\n"};
    settings asked = SETTINGS_DEFAULT;
    const char *background = NULL;
    add_options(&line, &asked, &background);
    if (!options_parse(&line, argc, argv))
        return line.status;
    if (check_usage(&line, &asked, background) != EXIT_DONE)
        return EXIT_USAGE;

    xm_report report = {.on_message = console_print_message};
    input_list inputs = {0};
    bool ok = inputs_gather(&inputs, line.operands, line.operand_count, &VIEWER_SEARCH);
    if (ok)
        ok = show(&asked, &inputs, &report);
    else
        report_no_memory(&report);
    inputs_free(&inputs);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
