/* Painting the UV grid and the missing texture's marker. */
#include "view/render/patterns.h"

#include "base/array.h"
#include "view/ui/font.h"

enum { SQUARES = 8 };

static image checkerboard(size_t square_size, argb (*color_of)(size_t column, size_t row))
{
    const size_t side = SQUARES * square_size;
    const image picture = {side, side, array_new(side * side, 4)};
    for (size_t i = 0; picture.pixels && i < side * side; i++) {
        const argb color = color_of(i % side / square_size, i / side / square_size);
        for (size_t channel = 0; channel < 3; channel++)
            picture.pixels[4 * i + channel] = (uint8_t)(color >> (16 - 8 * channel));
        picture.pixels[4 * i + 3] = 255;
    }
    return picture;
}

static argb grid_color(size_t column, size_t row)
{
    static const argb rows[SQUARES] = {0xf2706b, 0xf5a352, 0xf0d654, 0x8fd468,
                                       0x52cfba, 0x5fb0f2, 0x9190f5, 0xd987e0};
    const argb halfway_to_white = (rows[row] >> 1 & 0x7f7f7f) + 0x808080;
    return (column + row) % 2 ? halfway_to_white : rows[row];
}

image pattern_uv_grid(void)
{
    enum { SQUARE_SIZE = 128, SCALE = 5, WIDTH = SCALE * FONT_WIDTH };
    const font_pen pen = {.scale = SCALE, .weight = 8, .color = 0xff1c2028};
    const image picture = checkerboard(SQUARE_SIZE, grid_color);
    for (size_t i = 0; picture.pixels && i < SQUARES * SQUARES; i++) {
        const size_t column = i % SQUARES, row = i / SQUARES;
        const size_t middle = column * SQUARE_SIZE + SQUARE_SIZE / 2 + SCALE / 2;
        const size_t top = row * SQUARE_SIZE + SQUARE_SIZE / 2 - 8 * SCALE;
        font_paint(&picture, &pen, middle - WIDTH, top, 'A' + (int)row);
        font_paint(&picture, &pen, middle, top, '1' + (int)column);
    }
    return picture;
}

static argb missing_color(size_t column, size_t row)
{
    return (column + row) % 2 ? 0xf4eef4 : 0xee8fd8;
}

image pattern_missing(void)
{
    return checkerboard(32, missing_color);
}
