/* What several panels are made of. Measures are in points. */
#ifndef VIEW_UI_WIDGETS_H
#define VIEW_UI_WIDGETS_H

#include "view/ui/toolkit/theme.h"
#include "view/viewer.h"

/* Text that needs no freeing. What is too long is cut short. */
typedef struct phrase {
    char text[NOTE_SIZE];
} phrase;

phrase phrase_of(const char *format, ...) PRINTF_LIKE(1, 2);
/* 1,234,567, and after it any noun, which gets an s unless the count is 1. */
phrase phrase_count(size_t count, const char *noun);
/* Text from a file, decoded and made safe, with its characters added to the font. */
phrase phrase_readable(viewer *app, const char *text);
/* The same for a name, which may be NULL or empty. */
phrase phrase_name(viewer *app, const char *name);
/* Three lengths, with as many decimals as the model's size makes worth reading. */
phrase phrase_lengths(const model *shape, vector lengths, const char *separator);

argb widget_severity_color(xm_severity severity);

void widget_heading(const char *title);
/* A line of a table: a label, and a text that wraps beside it. */
void widget_fact(const char *label, argb color, const char *text);
/* Text from a file or a compiler, which may have several lines. */
void widget_lines(viewer *app, argb color, const char *lines);
/* A label for the widget that follows on its line. */
void widget_label(const char *label);
/* A flat button that is on or off. True when it is clicked. */
bool widget_toggle(const char *label, float width, bool on);
/* A row of a list, of the whole width less `margin`, with its highlight. */
gui_spot widget_row(float height, float margin, bool chosen);
/* The engines by their titles, where `none` is what XM_LOADER_NONE is called. True on a change. */
bool widget_engines(const char *none, xm_loader *chosen);

gui_point widget_middle(gui_rect area);
/* The area without so much of its left. */
gui_rect widget_indent(gui_rect area, float points);

#endif
