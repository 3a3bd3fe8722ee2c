/* Keeps every command's --help, its manual page and the bash completion in step. */
#include "cli/user.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/text.h"
#include "base/warnings.h"

#include <string.h>

/* Cuts the next piece off the text, or returns NULL at its end. */
static const char *take(const char **rest, const char *separators)
{
    const char *start = *rest + strspn(*rest, separators);
    *rest = start + strcspn(start, separators);
    return *start ? owned(text_slice(start, (size_t)(*rest - start))) : NULL;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *help_of(const char *command)
{
    return expect(0, owned(text_format("help %s", command)), "").out;
}

/* The commands of `xmesh --help`, one a line, without the viewer if it was not built. */
static const char *command_names(bool all)
{
    buffer names = {0};
    for (const char *lines = strstr(help_of(""), "Commands:\n") + strlen("Commands:\n"), *line;
         (line = take(&lines, "\n"));) {
        if (*line != ' ')
            break;
        const char *name = take(&line, " ");
        if (all || strcmp(name, "view") != 0 || exists(program_path("xmesh-view")))
            buffer_format(&names, "%s\n", name);
    }
    assert_true(names.size > 0);
    return owned(buffer_take(&names));
}

typedef struct listed_option {
    const char *name;    /* with both dashes */
    const char *choices; /* between any of CHOICE_SEPARATORS, or "" */
    char letter;
} listed_option;

#define CHOICE_SEPARATORS "|, \n"

/* Reads the next option from a --help. */
static bool next_option(const char **help, listed_option *found)
{
    for (const char *line; (line = take(help, "\n"));) {
        if (strlen(line) < 8 || !starts_with(line, "  ") || !starts_with(line + 6, "--"))
            continue;
        const char *usage = line + 6;
        *found = (listed_option){take(&usage, " ["), "", (char)(line[2] == '-' ? line[3] : 0)};
        if (usage[0] == ' ' && usage[1] >= 'a' && usage[1] <= 'z')
            found->choices = take(&usage, " ");
        const char *end = *help;
        while (starts_with(end, "\n        "))
            end += 1 + strcspn(end + 1, "\n");
        const char *listing = strstr(owned(text_slice(*help, (size_t)(end - *help))), "one of:");
        found->choices = listing ? listing + strlen("one of:") : found->choices;
        return true;
    }
    return false;
}

static bool has_word(const char *text, const char *word)
{
    const char *letters = "abcdefghijklmnopqrstuvwxyz0123456789-";
    for (const char *at = text; (at = strstr(at, word)); at++)
        if ((at == text || !strchr(letters, at[-1])) && !strspn(at + strlen(word), letters))
            return true;
    return false;
}

static const char *page_of(const char *command)
{
    return get_bytes(owned(text_format("man/xmesh%s%s.1", *command ? "-" : "", command)), NULL);
}

/* The lines of a page that introduce options. */
static const char *items_of(const char *page)
{
    buffer items = {0};
    for (const char *lines = page, *line; (line = take(&lines, "\n"));)
        if (starts_with(line, ".It Fl "))
            buffer_format(&items, "%s\n", line);
    return owned(buffer_take(&items));
}

TEST(the_manual_has_every_option)
{
    for (const char *commands = command_names(false), *command;
         (command = take(&commands, "\n"));) {
        assert_contains(page_of(""), owned(text_format(".Xr xmesh-%s 1", command)));
        const char *help = help_of(command);
        const char *shared = owned(text_format(
            "%s%s", items_of(page_of("")), has_word(help, "--out-dir") ? page_of("convert") : ""));
        const char *manual = owned(text_format("%s%s", page_of(command), shared));
        for (listed_option option; next_option(&help, &option);) {
            const char *entry =
                option.letter ? owned(text_format("Fl %c , Fl %s", option.letter, option.name + 1))
                              : owned(text_format("Fl %s", option.name + 1));
            if (!has_word(manual, entry))
                fail_msg("xmesh-%s(1) lacks '%s'", command, entry);
            for (const char *rest = option.choices, *choice;
                 (choice = take(&rest, CHOICE_SEPARATORS));)
                if (!has_word(manual, choice))
                    fail_msg("xmesh-%s(1) lacks '%s' of %s", command, choice, option.name);
        }
    }
}

static void check_options_exist(const char *text, const char *help, const char *command)
{
    for (const char *at = text; (at = strstr(at, "Fl -"));) {
        at += strlen("Fl ");
        const char *name = owned(text_format("-%s", take(&at, " \n")));
        if (strcmp(name, "--") != 0 && !has_word(help, name))
            fail_msg("the page of 'xmesh %s' has %s, which --help has not", command, name);
    }
}

TEST(the_manual_has_no_other_option)
{
    const char *every_help = "", *names = command_names(false);
    for (const char *commands = names, *command; (command = take(&commands, "\n"));) {
        const char *help = help_of(command);
        check_options_exist(items_of(page_of(command)), help, command);
        every_help = owned(text_format("%s%s", every_help, help));
    }
    check_options_exist(page_of(""), every_help, "");
    for (const char *commands = names, *command; (command = take(&commands, "\n"));)
        check_options_exist(page_of(command), every_help, command);
}

TEST(the_manual_explains_every_warning)
{
    for (const char *const *id = warning_ids; *id; id++)
        assert_contains(page_of(""), owned(text_format(".It Li %s\n", *id)));
}

/* --version ends the run once all that stands before it has been understood. */
static void check_help(const char *help)
{
    for (const char *lines = help, *line; (line = take(&lines, "\n"));)
        if (strlen(line) > 80)
            fail_msg("too wide: %s", line);
    assert_contains(help, "\nExamples:\n  xmesh ");
    for (const char *lines = strstr(help, "\nExamples:\n"), *line; (line = take(&lines, "\n"));) {
        if (!starts_with(line, "  xmesh ") ||
            (starts_with(line, "  xmesh view") && !exists(program_path("xmesh-view"))))
            continue;
        const char *example = line + strlen("  xmesh "), *remark = strstr(example, "  ");
        const int length = remark ? (int)(remark - example) : (int)strcspn(example, ">");
        expect(0, owned(text_format("%.*s --version", length, example)), "");
    }
}

TEST(every_help_fits_and_has_valid_examples)
{
    check_help(help_of(""));
    for (const char *commands = command_names(false), *command; (command = take(&commands, "\n"));)
        check_help(help_of(command));
}

static void check_one_screen(const char *help)
{
    if (count_in(help, "\n") > 24)
        fail_msg("too long:\n%s", help);
    check_help(help);
}

TEST(the_short_help_is_one_screen)
{
    check_one_screen(expect(0, "-h", "").out);
    for (const char *commands = command_names(false), *command; (command = take(&commands, "\n"));)
        check_one_screen(expect(0, owned(text_format("%s -h", command)), "").out);
    assert_contains(expect(0, "convert -h", "").out, "--out-dir");
    assert_lacks(expect(0, "convert -h", "").out, "--depfile");
}

/* What Tab offers after those words, one a line. The last word is the one being typed. */
static const char *offers(const char *words)
{
    const char *script = owned(
        text_format(". '%s'; COMP_WORDS=(%s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
                    "_xmesh \"${COMP_WORDS[0]}\" \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"\n"
                    "for offer in \"${COMPREPLY[@]}\"; do echo \"$offer\"; done",
                    (const char *)owned(file_real_path("completions/xmesh.bash")), words));
    const run_result run = expect_script(0, script, "");
    assert_string_equal(run.err, "");
    return run.out;
}

static const char *one_a_line(const char *choices)
{
    buffer lines = {0};
    for (const char *rest = choices, *choice; (choice = take(&rest, CHOICE_SEPARATORS));)
        buffer_format(&lines, "%s\n", choice);
    return owned(buffer_take(&lines));
}

TEST(the_completion_offers_every_command_option_and_choice)
{
    assert_string_equal(offers("xmesh ''"),
                        owned(text_format("%s--help\n--version\n", command_names(true))));
    for (const char *commands = command_names(false), *command;
         (command = take(&commands, "\n"));) {
        buffer names = {0};
        const char *help = help_of(command);
        for (listed_option option; next_option(&help, &option);) {
            buffer_format(&names, "%s\n", option.name);
            if (*option.choices)
                assert_string_equal(
                    offers(owned(text_format("xmesh %s %s ''", command, option.name))),
                    one_a_line(option.choices));
        }
        const char *expected = owned(buffer_take(&names));
        assert_contains(expected, "--help\n");
        assert_string_equal(offers(owned(text_format("xmesh %s --", command))), expected);
        if (strcmp(command, "view") == 0)
            assert_string_equal(offers("xmesh-view --"), expected);
    }
    const char *shapes = help_of("shape") + strlen("Usage: xmesh shape ");
    assert_string_equal(offers("xmesh shape ''"), one_a_line(take(&shapes, " ")));
}

TEST(the_completion_offers_the_right_files)
{
    put_model("my cat", NULL);
    put_text("more/B.X", "");
    put_text("map.png", "");
    assert_string_equal(offers("xmesh convert m"), "more\nmy cat.obj\n");
    assert_string_equal(offers("xmesh check --strict more/"), "more/B.X\n");
    assert_string_equal(offers("xmesh terrain ma"), "map.png\n");
    assert_string_equal(offers("xmesh convert -d m"), "more\n");
    assert_string_equal(offers("xmesh convert --texture ma"), "map.png\n");
    assert_string_equal(offers("xmesh convert --format = b"), "binary\nbzip\n");
    assert_string_equal(offers("xmesh convert --scale ''"), "");
}

RUN_CASES(CASE(the_manual_has_every_option), CASE(the_manual_has_no_other_option),
          CASE(the_manual_explains_every_warning), CASE(every_help_fits_and_has_valid_examples),
          CASE(the_short_help_is_one_screen),
          CASE(the_completion_offers_every_command_option_and_choice),
          CASE(the_completion_offers_the_right_files))
