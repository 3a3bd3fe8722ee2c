/* Phrases, and the widgets that are drawn here. */
#include "view/ui/widgets.h"

#include <stdio.h>
#include <string.h>

#include "app/console.h"
#include "engines/engines.h"

enum { LABEL_WIDTH = 76 };

phrase phrase_of(const char *format, ...)
{
    phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

static phrase phrase_from(buffer *built)
{
    const phrase result =
        phrase_of("%.*s", (int)MIN_OF(built->size, NOTE_SIZE), built->size ? built->bytes : "");
    buffer_free(built);
    return result;
}

phrase phrase_count(size_t count, const char *noun)
{
    buffer built = {0};
    console_add_count(&built, count);
    if (noun)
        buffer_format(&built, " %s%s", noun, text_plural(count));
    return phrase_from(&built);
}

phrase phrase_readable(viewer *app, const char *text)
{
    buffer built = {0};
    console_add_text(&built, text);
    const phrase result = phrase_from(&built);
    canvas_need(&app->ui.page, result.text);
    return result;
}

phrase phrase_name(viewer *app, const char *name)
{
    return phrase_readable(app, name && *name ? name : "(unnamed)");
}

static phrase phrase_length(double length, double unit)
{
    if (unit < 1e-3 || unit > 1e9 || fabs(length) > 1e12)
        return phrase_of("%.4g", fabs(length) < 1e-6 * unit ? 0 : length);
    const int decimals = unit >= 100 ? 0 : 3 - (int)floor(log10(unit));
    const double step = pow(10, -decimals);
    /* Adding 0 takes the sign off a length that rounds to nothing. */
    return phrase_of("%.12g", round(length / step) * step + 0.0);
}

phrase phrase_lengths(const model *shape, vector lengths, const char *separator)
{
    return phrase_of("%s%s%s%s%s", phrase_length(lengths.x, shape->unit).text, separator,
                     phrase_length(lengths.y, shape->unit).text, separator,
                     phrase_length(lengths.z, shape->unit).text);
}

argb widget_severity_color(xm_severity severity)
{
    static const argb colors[] = {
        [XM_NOTE] = INK_ACCENT, [XM_WARNING] = INK_WARNING, [XM_ERROR] = INK_ERROR};
    return colors[severity];
}

void widget_heading(const char *title)
{
    const gui_rect area = gui_reserve(title, 0, gui_points(ROW_HEIGHT)).area;
    const float start = gui_measure(title).x + gui_points(PADDING);
    gui_draw_text(area, INK_BRIGHT, title);
    gui_draw_rect((gui_rect){area.x + start, roundf(widget_middle(area).y),
                             fmaxf(area.width - start, 0), gui_points(1)},
                  FILL_WIDGET, 0);
}

void widget_fact(const char *label, argb color, const char *text)
{
    const float left = gui_room().x;
    gui_paragraph(INK_DIM, label);
    gui_same_line(left + gui_points(LABEL_WIDTH));
    gui_paragraph(color, text);
}

void widget_lines(viewer *app, argb color, const char *lines)
{
    for (const char *line = lines; *line; line += strspn(line, "\r\n")) {
        const int length = (int)strcspn(line, "\r\n");
        gui_paragraph(color, phrase_readable(app, phrase_of("%.*s", length, line).text).text);
        line += length;
    }
}

void widget_label(const char *label)
{
    const float left = gui_room().x;
    gui_caption(INK_DIM, label);
    gui_same_line(left +
                  fmaxf(gui_points(LABEL_WIDTH), gui_measure(label).x + gui_points(SPACING)));
}

bool widget_toggle(const char *label, float width, bool on)
{
    const gui_spot spot = gui_reserve(label, gui_points(width), gui_points(ROW_HEIGHT));
    gui_rect area = spot.area;
    if (on || spot.hovered)
        gui_draw_rect(area, on ? FILL_CHOSEN : FILL_WIDGET, gui_points(ROUNDING));
    area.x += fmaxf((area.width - gui_measure(label).x) / 2, 0);
    gui_draw_text(area, on ? INK_BRIGHT : INK_PLAIN, label);
    return spot.clicked;
}

gui_spot widget_row(float height, float margin, bool chosen)
{
    const gui_spot spot = gui_reserve("row", -gui_points(margin), gui_points(height));
    if (chosen || spot.hovered)
        gui_draw_rect(spot.area, chosen ? FILL_CHOSEN : FILL_WIDGET, gui_points(ROUNDING));
    return spot;
}

bool widget_engines(const char *none, xm_loader *chosen)
{
    const xm_loader before = *chosen;
    if (!gui_begin_combo("engine", before ? engine_of(before)->title : none, 0))
        return false;
    for (xm_loader loader = XM_LOADER_NONE; (int)loader < ENGINE_COUNT; loader++)
        if (gui_combo_item(loader, loader ? engine_of(loader)->title : none, loader == before))
            *chosen = loader;
    gui_end_combo();
    return *chosen != before;
}

gui_point widget_middle(gui_rect area)
{
    return (gui_point){area.x + area.width / 2, area.y + area.height / 2};
}

gui_rect widget_indent(gui_rect area, float points)
{
    const float pixels = gui_points(points);
    return (gui_rect){area.x + pixels, area.y, area.width - pixels, area.height};
}
