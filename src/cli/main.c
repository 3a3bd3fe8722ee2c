/* `xmesh`: picks the command. */
#include "app/console.h"
#include "app/help.h"
#include "base/file.h"
#include "base/nearest.h"
#include "base/process.h"
#include "cli/commands.h"

#include <string.h>

typedef struct command {
    const char *name, *summary;
    int (*run)(int argc, char **argv);
} command;

static const command commands[] = {
    {"convert", "convert OBJ, .X, glTF and FBX models, one or ten thousand", command_convert},
    {"terrain", "make a mesh from a heightmap", command_terrain},
    {"shape", "make a box, cylinder, sphere, teapot or torus", command_shape},
    {"info", "describe models: size, frames, materials and animations", command_info},
    {"check", "say why a model is black, invisible or refused", command_check},
    {"view", "show models in a window, or take a screenshot", command_view},
};

static int print_overview(console_stream stream)
{
    buffer out = {0};
    buffer_add_text(&out,
                    "Usage: xmesh COMMAND [options]\n"
                    "       xmesh FILE... [options]\n\n"
                    "Converts, generates, checks and shows DirectX .X meshes. With no command,\n"
                    "it converts models to .X and makes terrain of heightmaps.\n\n"
                    "Commands:\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        buffer_format(&out, "  %-9s %s\n", commands[i].name, commands[i].summary);
    buffer_add_text(&out, "\nAfter a command, -h shows its common options and --help all of them.\n"
                          "xmesh --version shows the version.\n"
                          "\nExamples:\n"
                          "  xmesh convert hero.glb --for d3dx\n"
                          "  xmesh convert models -d build/models -f bzip --optimize --update\n"
                          "  xmesh terrain island.png --height 0:120 --error 0.5\n"
                          "  xmesh check cat.x --for irrlicht\n"
                          "  xmesh view cat.x\n");
    return console_write(stream, &out) ? EXIT_DONE : EXIT_FAILED;
}

static int refuse(const char *word)
{
    static const command_line line = {.program = "xmesh"};
    const char *name = word + strspn(word, "-");
    nearest best = {.typed = name, .typed_length = strlen(name)};
    if (*word == '-') {
        nearest_offer(&best, "help", strlen("help"));
        nearest_offer(&best, "version", strlen("version"));
        if (best.word)
            return options_error(&line, "unknown option '%s'; did you mean '--%s'?", word,
                                 best.word);
        return options_error(&line, "expected a command before '%s', such as 'convert'", word);
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        nearest_offer(&best, commands[i].name, strlen(commands[i].name));
    if (best.word)
        return options_error(&line, "unknown command '%s'; did you mean '%s'?", word, best.word);
    return options_error(&line, "unknown command '%s'", word);
}

/* A window that Explorer opened for us would close before anyone could read it. */
static void keep_window_open(void)
{
    if (!terminal_closes_with_us())
        return;
    buffer text = {0};
    buffer_add_text(&text, "\nPress Enter to close this window.");
    char typed = 0;
    if (console_write(CONSOLE_ERR, &text))
        file_read(file_standard_stream(0), &typed, 1);
}

static int run_command(int argc, char **argv)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(argv[0], commands[i].name) == 0)
            return commands[i].run(argc, argv);
    if (!dropped_is_input(argv[0]))
        return refuse(argv[0]);
    const int status = command_dropped(argv);
    if (console_has_shown_trouble())
        keep_window_open();
    return status;
}

int main(int argc, char **argv)
{
    console_start("xmesh", &argc, &argv);
    if (argc < 2) {
        print_overview(CONSOLE_ERR);
        keep_window_open();
        return EXIT_USAGE;
    }
    const char *first = argv[1];
    if (strcmp(first, "--version") == 0)
        return help_print_version();
    if (strcmp(first, "help") != 0 && strcmp(first, "--help") != 0 && strcmp(first, "-h") != 0 &&
        strcmp(first, "/?") != 0)
        return run_command(argc - 1, argv + 1);
    if (argc == 2 || strcmp(argv[2], "help") == 0 || argv[2][0] == '-')
        return print_overview(CONSOLE_OUT);
    char help[] = "--help";
    return run_command(2, (char *[]){argv[2], help, NULL});
}
