/* Wrapping and drawing a panel's text. */
#include "view/ui/panel.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "view/ui/font.h"

void panel_begin(panel *text, const canvas *page, double width, double height, size_t label_columns)
{
    const double columns = width / page->cell_width - 2, rows = height / page->cell_height - 1;
    text->columns = (size_t)fmin(fmax(columns, (double)label_columns + 8), PANEL_COLUMNS);
    text->most_rows = (size_t)fmin(fmax(rows, 1), PANEL_ROWS);
    text->label_columns = label_columns;
    text->count = 0;
}

/* Makes each character one byte, and so one cell. */
static void narrow(char *text)
{
    char *out = text;
    for (const char *in = text; *in; out++) {
        const size_t length = text_utf8_length(in);
        *out = (char)(length == 1 ? *in : FONT_BOX);
        in += MAX_OF(length, 1);
    }
    *out = '\0';
}

/* How much of the text goes on a row: up to a space, unless that would leave it half empty. */
static size_t row_length(const char *text, size_t room)
{
    const size_t length = strlen(text);
    if (length <= room)
        return length;
    for (size_t end = room; end > room / 2; end--)
        if (text[end] == ' ')
            return end;
    return room;
}

void panel_add(panel *text, const char *label, argb color, const char *format, ...)
{
    char paragraph[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(paragraph, sizeof paragraph, format, arguments);
    va_end(arguments);
    narrow(paragraph);

    const size_t indent = label ? text->label_columns : 0;
    for (const char *rest = paragraph; text->count < text->most_rows; label = NULL) {
        panel_row *row = &text->rows[text->count++];
        const size_t length = row_length(rest, text->columns - indent);
        *row = (panel_row){.length = indent + length, .label_length = indent, .color = color};
        memset(row->text, ' ', indent);
        if (label)
            memcpy(row->text, label, MIN_OF(strlen(label), indent));
        memcpy(row->text + indent, rest, length);
        rest += length + (rest[length] == ' ');
        if (!*rest)
            break;
    }
}

rectangle panel_measure(const panel *text, const canvas *page)
{
    size_t longest = 0;
    for (size_t i = 0; i < text->count; i++)
        longest = MAX_OF(longest, text->rows[i].length);
    return (rectangle){0, 0, (double)(longest + 2) * page->cell_width,
                       (double)text->count * page->cell_height + 2 * page->cell_width};
}

void panel_draw(const panel *text, const canvas *page, rectangle area)
{
    if (text->count)
        canvas_fill(page, area, PANEL_BACKING);
    for (size_t i = 0; i < text->count; i++) {
        const panel_row *row = &text->rows[i];
        const double x = area.x + page->cell_width;
        const double y = area.y + page->cell_width + (double)i * page->cell_height;
        canvas_text(page, x, y, INK_DIM, row->text, row->label_length);
        canvas_text(page, x + (double)row->label_length * page->cell_width, y, row->color,
                    row->text + row->label_length, row->length - row->label_length);
    }
}
