/* Drawing the progress bar, with carriage returns alone so that every console can show it. */
#include "cli/progress.h"

#include "app/console.h"
#include "base/array.h"
#include "base/process.h"
#include "base/system.h"

enum { BAR_CELLS = 24 };
static const double SECONDS_BETWEEN_DRAWINGS = 0.1;

progress progress_start(bool wanted, double delay)
{
    const double now = system_seconds();
    return (progress){wanted ? terminal_columns(CONSOLE_ERR) : 0, now, now + delay, 0};
}

bool progress_is_due(const progress *bar)
{
    return bar->columns && system_seconds() >= bar->next_draw;
}

void progress_add_duration(buffer *out, double seconds)
{
    const unsigned whole = (unsigned)MIN_OF(seconds + 0.5, 1e9);
    if (whole < 10)
        buffer_format(out, seconds < 1 ? "%.2f s" : "%.1f s", seconds);
    else if (whole < 60)
        buffer_format(out, "%u s", whole);
    else if (whole < 3600)
        buffer_format(out, "%u min %u s", whole / 60, whole % 60);
    else
        buffer_format(out, "%u h %u min", whole / 3600, whole / 60 % 60);
}

void progress_draw(progress *bar, double share, const char *label, bool estimate)
{
    const double now = system_seconds();
    bar->next_draw = now + SECONDS_BETWEEN_DRAWINGS;
    buffer line = {0};
    buffer_add_text(&line, "\r[");
    for (int cell = 0; cell < BAR_CELLS; cell++)
        buffer_add_char(&line, cell + 0.5 < share * BAR_CELLS ? '#' : '.');
    buffer_format(&line, "] %3d%%  %s", (int)(share * 100), label);
    if (estimate && share > 0) {
        buffer_add_text(&line, ", ");
        progress_add_duration(&line, (now - bar->started) * (1 - share) / share);
        buffer_add_text(&line, " left");
    }
    while (!line.failed && line.size <= bar->drawn_width)
        buffer_add_char(&line, ' ');
    line.size = MIN_OF(line.size, bar->columns); /* a line that wraps cannot be drawn over */
    bar->drawn_width = line.size ? line.size - 1 : 0;
    console_write(CONSOLE_ERR, &line);
}

void progress_erase(progress *bar)
{
    if (!bar->drawn_width)
        return;
    buffer blank = {0};
    buffer_format(&blank, "\r%*s\r", (int)bar->drawn_width, "");
    console_write(CONSOLE_ERR, &blank);
    bar->drawn_width = 0;
    bar->next_draw = 0;
}
