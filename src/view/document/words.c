/* Gathering and quoting a command's words. */
#include "view/document/words.h"

#include <string.h>

#include "base/buffer.h"

void words_add(words *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *word = LIST_RESERVE(command->list, 2) ? text_vformat(format, arguments) : NULL;
    va_end(arguments);
    command->failed |= !word;
    if (!word)
        return;
    command->list.items[command->list.count++] = word;
    command->list.items[command->list.count] = NULL;
}

void words_add_flag(words *command, bool wanted, const char *flag)
{
    if (wanted)
        words_add(command, "%s", flag);
}

void words_add_option(words *command, const char *option, const char *value)
{
    if (!value)
        return;
    words_add(command, "%s", option);
    words_add(command, "%s", value);
}

void words_add_path(words *command, const char *path)
{
    const bool misleading = (*path == '-' && path[1]) || *path == '@';
    words_add(command, "%s%s", misleading ? "./" : "", path);
}

static void add_quoted(buffer *out, const char *word)
{
#ifdef _WIN32
    const char *special = " \t&|<>^()%!,;'`$#{}", *quote = "\"", *quote_inside = "\"\"";
#else
    const char *special = " \t\n&|<>()!;'\"`$#{}[]*?~\\", *quote = "'", *quote_inside = "'\\''";
#endif
    const char *around = strpbrk(word, special) ? quote : "";
    buffer_add_text(out, around);
    for (; *word; word++) {
        if (*word == *quote)
            buffer_add_text(out, quote_inside);
        else
            buffer_add_char(out, *word);
    }
    buffer_add_text(out, around);
}

char *words_for_shell(const words *command)
{
    buffer out = {.failed = command->failed};
    for (size_t i = 0; i < command->list.count; i++) {
        buffer_add_text(&out, i ? " " : "");
        add_quoted(&out, command->list.items[i]);
    }
    return buffer_take(&out);
}

void words_free(words *command)
{
    for (size_t i = 0; i < command->list.count; i++)
        free(command->list.items[i]);
    free(command->list.items);
    *command = (words){0};
}
