/* The line that closes a batch. */
#include "cli/summary.h"

#include "app/console.h"
#include "cli/progress.h"

static void add_tally(buffer *out, size_t count, const char *what, console_style style)
{
    if (!count)
        return;
    buffer_add_text(out, ", ");
    console_add_style(out, CONSOLE_ERR, style);
    console_add_count(out, count);
    buffer_format(out, " %s", what);
    console_add_style(out, CONSOLE_ERR, STYLE_PLAIN);
}

void summary_print(const totals *sum, const char *verb, double seconds)
{
    buffer line = {0};
    console_add_count(&line, sum->succeeded);
    buffer_format(&line, " file%s %s", text_plural(sum->succeeded), verb);
    if (sum->bytes) {
        buffer_add_text(&line, " (");
        console_add_count(&line, sum->triangles);
        buffer_format(&line, " triangle%s, ", text_plural((size_t)sum->triangles));
        console_add_size(&line, sum->bytes);
        buffer_add_char(&line, ')');
    }
    add_tally(&line, sum->skipped, "up to date", STYLE_PLAIN);
    add_tally(&line, sum->failed, "failed", STYLE_RED);
    add_tally(&line, sum->warnings, sum->warnings == 1 ? "warning" : "warnings", STYLE_YELLOW);
    buffer_add_text(&line, ", in ");
    progress_add_duration(&line, seconds);
    buffer_add_char(&line, '\n');
    console_write(CONSOLE_ERR, &line);
}
