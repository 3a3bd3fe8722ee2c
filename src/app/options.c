/* Sorting the arguments into options and operands, by GNU's conventions. */
#include "app/options.h"

#include "app/console.h"
#include "app/help.h"
#include "app/option_values.h"
#include "base/file.h"
#include "base/nearest.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>
#include <zlib.h>

void options_add(command_line *line, const char *heading, const option *options, size_t count)
{
    assert(line->option_count + count <= OPTIONS_MAX);
    for (size_t i = 0; i < count; i++) {
        line->options[line->option_count] = options[i];
        line->options[line->option_count++].heading = heading;
    }
}

int options_error(const command_line *line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    buffer out = {0};
    const xm_message message = {XM_ERROR, line->program, .text = text ? text : "out of memory"};
    console_add_message(&out, &message, NULL);
    buffer_format(&out, "Try '%s --help'.\n", line->program);
    console_write(CONSOLE_ERR, &out);
    free(text);
    return EXIT_USAGE;
}

/* These return an index, which is the option count when there is no such option. */
static size_t find_name(const command_line *line, const char *name, size_t length)
{
    size_t i = 0;
    while (i < line->option_count &&
           (strncmp(line->options[i].name, name, length) != 0 || line->options[i].name[length]))
        i++;
    return i;
}

static size_t find_letter(const command_line *line, char letter)
{
    size_t i = 0;
    while (i < line->option_count && line->options[i].letter != letter)
        i++;
    return i;
}

bool options_given(const command_line *line, const char *name)
{
    const size_t index = find_name(line, name, strlen(name));
    return index < line->option_count && line->options[index].argument;
}

static bool refuse_unknown(const command_line *line, const char *argument)
{
    const char *name = argument + strspn(argument, "-");
    nearest best = {.typed = name, .typed_length = strcspn(name, "=")};
    const int length = (int)strcspn(argument, "=");
    for (size_t i = 0; i < line->option_count; i++)
        nearest_offer(&best, line->options[i].name, strlen(line->options[i].name));
    if (best.word)
        options_error(line, "unknown option '%.*s'; did you mean '--%s'?", length, argument,
                      best.word);
    else if (file_stat(argument).kind != FILE_MISSING)
        options_error(line, "unknown option '%s'; for the file, write './%s'", argument, argument);
    else
        options_error(line, "unknown option '%.*s'", length, argument);
    return false;
}

/* In range or not, and with either decimal mark. */
static bool is_stray_number(const char *argument)
{
    return !argument[strspn(argument, "0123456789+-.,eE")] && strpbrk(argument, "0123456789") &&
           file_stat(argument).kind == FILE_MISSING;
}

static bool set_option(command_line *line, option *known, const char *value)
{
    if (known->given)
        *known->given = true;
    if (value || !known->argument)
        known->argument = value ? value : "";
    if (value && (known->take || known->text_count) && !known->incidental) {
        const uLong named =
            crc32_z(line->sequence, (const Bytef *)known->name, strlen(known->name));
        line->sequence = (uint32_t)crc32_z(named, (const Bytef *)value, strlen(value) + 1);
    }
    return !value || option_store(line, known, value);
}

bool options_default(command_line *line, const char *name, const char *value)
{
    const size_t index = find_name(line, name, strlen(name));
    if (index == line->option_count || line->options[index].argument)
        return false;
    return set_option(line, &line->options[index], value);
}

typedef struct parser {
    command_line *line;
    char **next, **end;
} parser;

/* `value` is what came attached to the option, or NULL. */
static bool take_option(parser *state, option *known, const char *value)
{
    const command_line *line = state->line;
    const char *following = state->next < state->end ? *state->next : NULL;
    if (!known->value && value) {
        options_error(line, "--%s takes no value", known->name);
        return false;
    }
    if (known->optional && !value && following && is_stray_number(following)) {
        options_error(line, "the value of --%s is optional, so it needs an '=': write --%s=%s",
                      known->name, known->name, following);
        return false;
    }
    const bool needs_value = known->value && !known->optional;
    if (needs_value && !value && following && strncmp(following, "--", 2) != 0)
        value = *state->next++;
    if (value ? !*value : needs_value) {
        options_error(line, "--%s needs a value: %s", known->name, known->value);
        return false;
    }
    return set_option(state->line, known, value);
}

static bool take_long(parser *state, const char *argument)
{
    const size_t length = strcspn(argument + 2, "=");
    const size_t index = find_name(state->line, argument + 2, length);
    if (index == state->line->option_count)
        return refuse_unknown(state->line, argument);
    const char *rest = argument + 2 + length;
    return take_option(state, &state->line->options[index], *rest ? rest + 1 : NULL);
}

static bool take_letters(parser *state, const char *argument)
{
    command_line *line = state->line;
    /* -optimize is a slip, not a wish for an output called "ptimize". */
    const size_t length = strcspn(argument + 1, "=");
    if (length > 1 && find_name(line, argument + 1, length) < line->option_count)
        return refuse_unknown(line, argument);
    for (const char *at = argument + 1; *at; at++) {
        const size_t index = find_letter(line, *at);
        if (index == line->option_count)
            return refuse_unknown(line, argument);
        option *known = &line->options[index];
        if (known->value)
            return take_option(state, known, at[1] ? at + 1 + (at[1] == '=') : NULL);
        if (!take_option(state, known, NULL))
            return false;
    }
    return true;
}

bool options_parse(command_line *line, int argc, char **argv)
{
    OPTIONS_ADD(line, "General",
                {"help", NULL, "show every option; -h shows the common ones", .letter = 'h'},
                {"version", NULL, "show the version", .incidental = true});
    parser state = {line, argv + 1, argv + argc};
    line->operands = argv + 1;
    line->status = EXIT_USAGE;
    for (bool options_ended = false; state.next < state.end;) {
        char *argument = *state.next++;
        if (options_ended || argument[0] != '-' || !argument[1])
            line->operands[line->operand_count++] = argument;
        else if (strcmp(argument, "--") == 0)
            options_ended = true;
        else if (!(argument[1] == '-' ? take_long : take_letters)(&state, argument))
            return false;

        if (options_given(line, "help")) {
            line->status = argument[1] == '-' ? help_print(line) : help_print_common(line);
            return false;
        }
        if (options_given(line, "version")) {
            line->status = help_print_version();
            return false;
        }
    }
    if (!line->operand_count && !line->operands_optional) {
        options_error(line, "expected %s", line->operands_usage);
        return false;
    }
    line->status = EXIT_DONE;
    return true;
}

void options_fingerprint(const command_line *line, buffer *out)
{
    buffer_format(out, "%s %s", line->program, XM_VERSION);
    for (const option *known = line->options; known < line->options + line->option_count; known++)
        if (known->argument && !known->incidental)
            buffer_format(out, " --%s=%zu:%s", known->name, strlen(known->argument),
                          known->argument);
    if (line->sequence)
        buffer_format(out, " %08" PRIx32, line->sequence);
}
