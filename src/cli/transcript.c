/* Holding messages, and leaving out repeated notes. */
#include "cli/transcript.h"

#include "app/console.h"
#include "base/report.h"

enum { MOST_SHOWINGS = 3 };

void transcript_add(transcript *held, const xm_message *message, const char *file, bool countable)
{
    const size_t start = held->text.size;
    console_add_message(&held->text, message, file);
    if (!countable || message->severity != XM_NOTE || held->text.size == start)
        return;
    char *words = LIST_RESERVE(held->notes, 1) ? text_copy(message->text) : NULL;
    if (words)
        held->notes.items[held->notes.count++] = (transcript_note){start, held->text.size, words};
}

static bool is_worn_out(repeats *notes, const char *words)
{
    const uint32_t known = name_map_get(&notes->times_seen, words);
    const uint32_t times = known == XM_NONE ? 0 : known;
    if (times < MOST_SHOWINGS)
        name_map_set(&notes->times_seen, words, times + 1);
    return times == MOST_SHOWINGS;
}

void transcript_print(transcript *held, repeats *notes)
{
    buffer shown = {.failed = held->text.failed};
    size_t done = 0;
    for (size_t i = 0; !shown.failed && i < held->notes.count; i++) {
        const transcript_note *note = &held->notes.items[i];
        if (!is_worn_out(notes, note->words))
            continue;
        buffer_add(&shown, held->text.bytes + done, note->start - done);
        done = note->end;
        notes->hidden++;
    }
    if (!shown.failed && done < held->text.size)
        buffer_add(&shown, held->text.bytes + done, held->text.size - done);
    console_write(CONSOLE_ERR, &shown);
    transcript_free(held);
}

void transcript_free(transcript *held)
{
    for (size_t i = 0; i < held->notes.count; i++)
        free(held->notes.items[i].words);
    free(held->notes.items);
    buffer_free(&held->text);
    *held = (transcript){0};
}

void repeats_finish(repeats *notes)
{
    if (notes->hidden)
        report_note(&(xm_report){.on_message = console_print_message}, NOWHERE,
                    "the notes above came up %zu more time%s; --json lists every one",
                    notes->hidden, text_plural(notes->hidden));
    name_map_free(&notes->times_seen);
}
