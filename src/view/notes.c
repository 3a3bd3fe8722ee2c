/* Keeping the gravest messages. */
#include "view/notes.h"

#include <stdio.h>
#include <string.h>

#include "base/path.h"

static void keep(notes *kept, const note *added)
{
    size_t position = 0;
    for (; position < kept->count && kept->items[position].severity >= added->severity; position++)
        if (strcmp(kept->items[position].text, added->text) == 0)
            return;
    if (kept->count == NOTES_KEPT)
        kept->left_out++;
    else
        kept->count++;
    if (position == NOTES_KEPT)
        return;
    memmove(&kept->items[position + 1], &kept->items[position],
            (kept->count - 1 - position) * sizeof *added);
    kept->items[position] = *added;
}

static void on_message(const xm_message *message, void *user)
{
    notes *kept = user;
    if (kept->echo && kept->echo->on_message)
        kept->echo->on_message(message, kept->echo->user);
    const char *name = message->file ? path_name(message->file) : "";
    note added = {.severity = message->severity};
    if (*name && message->location.line)
        snprintf(added.place, sizeof added.place, "%s:%zu", name, message->location.line);
    else
        snprintf(added.place, sizeof added.place, "%s", name);
    snprintf(added.text, sizeof added.text, "%s", message->text);
    keep(kept, &added);
}

xm_report notes_start(notes *kept, xm_report *echo)
{
    *kept = (notes){.echo = echo};
    return (xm_report){.on_message = on_message, .user = kept, .allow = echo ? echo->allow : NULL};
}

xm_report notes_continue(notes *kept)
{
    kept->echo = NULL;
    return (xm_report){.on_message = on_message, .user = kept};
}

void notes_merge(notes *kept, const notes *more)
{
    for (size_t i = 0; i < more->count; i++)
        keep(kept, &more->items[i]);
    kept->left_out += more->left_out;
}
