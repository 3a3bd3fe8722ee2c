/* Laying out a table of options for 80 columns. The bash completion reads this layout. */
#include "app/help.h"

#include "app/console.h"
#include "base/text.h"

#include <string.h>

enum { PAGE_WIDTH = 79, HELP_COLUMN = 29 };

/* Continues a line that has reached `margin`, and ends the last one. */
static void add_wrapped(buffer *out, const char *text, size_t margin)
{
    size_t column = margin;
    while (*text) {
        const size_t length = strcspn(text, " \n");
        if (column > margin) {
            const bool breaks = text[-1] == '\n' || column + 1 + length > PAGE_WIDTH;
            buffer_format(out, "%c%*s", breaks ? '\n' : ' ', breaks ? (int)margin : 0, "");
            column = breaks ? margin : column + 1;
        }
        buffer_add(out, text, length);
        column += length;
        text += length + strspn(text + length, " \n");
    }
    buffer_add_char(out, '\n');
}

static void add_option(buffer *out, const option *known)
{
    const size_t start = out->size;
    if (known->letter)
        buffer_format(out, "  -%c, --%s", known->letter, known->name);
    else
        buffer_format(out, "      --%s", known->name);
    if (known->value)
        buffer_format(out, known->optional ? "[=%s]" : " %s", known->value);
    const size_t width = out->size - start;
    if (width + 2 > HELP_COLUMN)
        buffer_format(out, "\n%*s", HELP_COLUMN, "");
    else
        buffer_format(out, "%*s", (int)(HELP_COLUMN - width), "");
    add_wrapped(out, known->help, HELP_COLUMN);
    if (!known->choices)
        return;

    buffer listing = {0};
    buffer_add_text(&listing, "one of: ");
    for (const char *at = known->choices; *at; at++)
        buffer_add(&listing, *at == '|' ? ", " : at, *at == '|' ? 2 : 1);
    char *text = buffer_take(&listing);
    out->failed |= !text;
    buffer_format(out, "%*s", HELP_COLUMN, "");
    add_wrapped(out, text ? text : "", HELP_COLUMN);
    free(text);
}

static void add_heading(buffer *out, const char *title)
{
    buffer_add_char(out, '\n');
    console_add_style(out, CONSOLE_OUT, STYLE_BOLD);
    buffer_format(out, "%s:", title);
    console_add_style(out, CONSOLE_OUT, STYLE_PLAIN);
    buffer_add_char(out, '\n');
}

static bool opens_group(const command_line *line, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (strcmp(line->options[i].heading, line->options[index].heading) == 0)
            return false;
    return true;
}

static void add_usage(buffer *out, const command_line *line)
{
    buffer_format(out, "Usage: %s %s [options]\n\n", line->program, line->operands_usage);
    add_wrapped(out, line->about, 0);
}

static void add_examples(buffer *out, const char *examples, size_t most)
{
    if (examples)
        add_heading(out, "Examples");
    for (const char *at = examples; at && *at && most > 0; most--) {
        const size_t length = strcspn(at, "\n");
        buffer_format(out, "%s%.*s\n", length ? "  " : "", (int)length, at);
        at += length + (at[length] == '\n');
    }
}

int help_print(const command_line *line)
{
    buffer out = {0};
    add_usage(&out, line);
    for (size_t first = 0; first < line->option_count; first++) {
        if (!opens_group(line, first))
            continue;
        add_heading(&out, line->options[first].heading);
        for (size_t i = first; i < line->option_count; i++)
            if (strcmp(line->options[i].heading, line->options[first].heading) == 0)
                add_option(&out, &line->options[i]);
    }
    add_examples(&out, line->examples, SIZE_MAX);
    return console_write(CONSOLE_OUT, &out) ? EXIT_DONE : EXIT_FAILED;
}

int help_print_common(const command_line *line)
{
    if (!line->common)
        return help_print(line);
    buffer out = {0};
    add_usage(&out, line);
    add_heading(&out, "Common options (--help shows all)");
    for (const char *name = line->common; *name; name += strspn(name, " ")) {
        const size_t length = strcspn(name, " ");
        for (size_t i = 0; i < line->option_count; i++)
            if (text_slice_is_nocase(name, length, line->options[i].name))
                add_option(&out, &line->options[i]);
        name += length;
    }
    add_examples(&out, line->examples, 1);
    return console_write(CONSOLE_OUT, &out) ? EXIT_DONE : EXIT_FAILED;
}

int help_print_version(void)
{
    buffer out = {0};
    buffer_add_text(&out, "xmesh " XM_VERSION "\n");
    return console_write(CONSOLE_OUT, &out) ? EXIT_DONE : EXIT_FAILED;
}
