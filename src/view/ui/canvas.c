/* Rectangles, pictures and text. */
#include "view/ui/canvas.h"

#include "view/render/textures.h"
#include "view/ui/font.h"

enum { FONT_COLUMNS = 12, FONT_ROWS = 8 };

static size_t power_of_two_from(size_t least)
{
    size_t power = 1;
    while (power < least)
        power *= 2;
    return power;
}

/* Painted for the screen's own scale, so that a texel is a pixel. */
static bool paint_font(canvas *page, double scale)
{
    const size_t width = (size_t)ceil(FONT_WIDTH * scale),
                 height = (size_t)ceil(FONT_HEIGHT * scale);
    image sheet = {power_of_two_from(FONT_COLUMNS * width), power_of_two_from(FONT_ROWS * height),
                   NULL};
    sheet.pixels = array_new(sheet.width * sheet.height, 4);
    if (!sheet.pixels)
        return false;
    for (size_t i = 0; i < 4 * sheet.width * sheet.height; i++)
        sheet.pixels[i] = i % 4 == 3 ? 0 : 255;
    const font_pen pen = {.scale = scale, .weight = 1.25 * scale, .color = 0xffffffff};
    for (size_t i = 0; i <= FONT_BOX - FONT_FIRST; i++)
        font_paint(&sheet, &pen, i % FONT_COLUMNS * width, i / FONT_COLUMNS * height,
                   FONT_FIRST + (int)i);
    device_texture_free(page->font);
    page->font = device_texture_new(page->gpu, &sheet, 1);
    free(sheet.pixels);
    page->scale = scale;
    page->cell_width = (double)width;
    page->cell_height = (double)height;
    page->cell_uv =
        (xm_vec2){(float)width / (float)sheet.width, (float)height / (float)sheet.height};
    return page->font != NULL;
}

bool canvas_begin(canvas *page, device *gpu, window_shape shape)
{
    page->gpu = gpu;
    page->width = shape.width;
    page->height = shape.height;
    if ((!page->font || page->scale != shape.scale) && !paint_font(page, shape.scale))
        return false;
    const xm_matrix identity = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    const xm_matrix pixels = {{[0] = 2 / (float)shape.width,
                               [5] = -2 / (float)shape.height,
                               [12] = -1,
                               [13] = 1,
                               [14] = 0.5f,
                               [15] = 1}};
    device_set_view(
        gpu, &(device_view){identity, pixels, 0, {{.towards = {0, 0, 1}}, {.towards = {0, 0, 1}}}});
    return true;
}

void canvas_close(canvas *page)
{
    device_texture_free(page->font);
    *page = (canvas){0};
}

void canvas_sketch(const canvas *page, sketch *pad, primitive kind)
{
    sketch_begin(pad, page->gpu, kind, (device_style){.depth = DEPTH_IGNORE, .blend = BLEND_OVER});
}

static void add_rectangle(sketch *pad, rectangle area, argb color, xm_vec2 first, xm_vec2 last)
{
    sketch_quad(pad, (vector){round(area.x), round(area.y), 0}, (vector){area.width, 0, 0},
                (vector){0, area.height, 0}, color, first, last);
}

void canvas_fill(const canvas *page, rectangle area, argb color)
{
    sketch pad;
    canvas_sketch(page, &pad, PRIMITIVE_TRIANGLES);
    add_rectangle(&pad, area, color, (xm_vec2){0}, (xm_vec2){0});
    sketch_flush(&pad);
}

void canvas_picture(const canvas *page, rectangle area, const device_texture *picture,
                    xm_vec2 first, xm_vec2 last)
{
    sketch pad;
    canvas_sketch(page, &pad, PRIMITIVE_TRIANGLES);
    pad.style.texture = picture;
    add_rectangle(&pad, area, 0xffffffff, first, last);
    sketch_flush(&pad);
}

void canvas_text(const canvas *page, double x, double y, argb color, const char *text,
                 size_t length)
{
    sketch pad;
    canvas_sketch(page, &pad, PRIMITIVE_TRIANGLES);
    pad.style.texture = page->font;
    const xm_vec2 size = page->cell_uv;
    for (size_t i = 0; i < length; i++) {
        const int byte = (unsigned char)text[i];
        const div_t cell =
            div((byte < FONT_FIRST ? FONT_BOX : MIN_OF(byte, FONT_BOX)) - FONT_FIRST, FONT_COLUMNS);
        const xm_vec2 first = {(float)cell.rem * size.u, (float)cell.quot * size.v};
        if (byte != ' ')
            add_rectangle(&pad,
                          (rectangle){x + (double)i * page->cell_width, y, page->cell_width,
                                      page->cell_height},
                          color, first, (xm_vec2){first.u + size.u, first.v + size.v});
    }
    sketch_flush(&pad);
}
