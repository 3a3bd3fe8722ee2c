#include "cli/transcript.h"

#include "app/console.h"

#include <string.h>

/* "left out 3 cameras, such as 'Cam'" and "left out 1 camera, such as 'Top'" are of one kind, so
 * this keeps only the letters outside quotes, without the "s" that ends a word. */
static char *kind_of(const char *text)
{
    buffer kind = {0};
    for (const char *at = text; *at; at++) {
        const bool opens_quote = *at == '\'' && (at == text || at[-1] == ' ');
        const char *closing = opens_quote ? strchr(at + 1, '\'') : NULL;
        const bool is_plural = *at == 's' && !text_is_letter(at[1]);
        if (closing)
            at = closing;
        else if (text_is_letter(*at) && !is_plural)
            buffer_add_char(&kind, *at);
    }
    return buffer_take(&kind);
}

static void held_note_free(held_note *note)
{
    free(note->kind);
    free(note->shown);
    *note = (held_note){0};
}

static bool hold_note(transcript *held, const xm_message *message, const char *file)
{
    xm_message first_line = *message;
    first_line.excerpt = NULL;
    buffer shown = {0};
    console_add_message(&shown, &first_line, file);
    if (shown.size == 0 && !shown.failed)
        return true; /* --quiet hides it */
    held_note note = {kind_of(message->text), buffer_take(&shown), 1};
    if (note.kind && note.shown && LIST_PUSH(held->notes, note))
        return true;
    held_note_free(&note);
    return false;
}

void transcript_add(transcript *held, const xm_message *message, const char *file, bool in_batch)
{
    if (in_batch && message->severity == XM_NOTE)
        held->text.failed |= !hold_note(held, message, file);
    else
        console_add_message(&held->text, message, file);
}

/* Takes over the note if it is the first of its kind. */
static bool count_note(note_counts *counts, held_note *note)
{
    const uint32_t known = name_map_get(&counts->places, note->kind);
    if (known != XM_NONE) {
        counts->notes.items[known].count++;
        return true;
    }
    if (!LIST_RESERVE(counts->notes, 1) ||
        !name_map_set(&counts->places, note->kind, (uint32_t)counts->notes.count))
        return false;
    counts->notes.items[counts->notes.count++] = *note;
    *note = (held_note){0};
    return true;
}

void transcript_print(transcript *held, note_counts *counts)
{
    for (size_t i = 0; i < held->notes.count; i++)
        held->text.failed |= !count_note(counts, &held->notes.items[i]);
    console_write(CONSOLE_ERR, &held->text);
    transcript_free(held);
}

void transcript_free(transcript *held)
{
    for (size_t i = 0; i < held->notes.count; i++)
        held_note_free(&held->notes.items[i]);
    free(held->notes.items);
    buffer_free(&held->text);
    *held = (transcript){0};
}

void note_counts_print(note_counts *counts)
{
    buffer text = {0};
    for (size_t i = 0; i < counts->notes.count; i++) {
        held_note *note = &counts->notes.items[i];
        buffer_add(&text, note->shown, strcspn(note->shown, "\n"));
        if (note->count > 1) {
            buffer_add_text(&text, " (");
            console_add_count(&text, note->count);
            buffer_add_text(&text, " notes like this)");
        }
        buffer_add_char(&text, '\n');
        held_note_free(note);
    }
    console_write(CONSOLE_ERR, &text);
    free(counts->notes.items);
    name_map_free(&counts->places);
}
