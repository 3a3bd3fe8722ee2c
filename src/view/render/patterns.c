/* Painting the UV grid and the missing texture's marker. */
#include "view/render/patterns.h"

#include "base/array.h"
#include "scene/vector.h"
#include "view/backend/device.h"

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

/* Strokes through a grid of 5 by 7 points, each a digit for x and one for y, from the top left. */
static const char *const LETTERS[SQUARES] = {"062046 1434",
                                             "06003041423303 3344453606",
                                             "4130100105163645",
                                             "00204244260600",
                                             "40000646 0333",
                                             "400006 0333",
                                             "413010010516364643 2343",
                                             "0006 4046 0343"};
static const char *const DIGITS[SQUARES] = {"112026 1636",
                                            "01103041420646",
                                            "0110304142334445361605 2333",
                                            "36300444",
                                            "4000023243453606",
                                            "30100105163645443303",
                                            "004016",
                                            "13020110304142331304051636454433"};

static double distance_to_strokes(const char *strokes, vector point)
{
    double least = INFINITY;
    for (const char *at = strokes; at[2]; at += at[2] == ' ' ? 3 : 2) {
        if (at[2] == ' ')
            continue;
        const vector start = {at[0] - '0', at[1] - '0', 0};
        const vector way = {at[2] - at[0], at[3] - at[1], 0}, offset = vector_sub(point, start);
        const double along = fmax(0, fmin(vector_dot(offset, way) / vector_dot(way, way), 1));
        least = fmin(least, vector_length(vector_sub(offset, vector_scale(way, along))));
    }
    return least;
}

static void paint_strokes(const image *picture, const char *strokes, size_t left, size_t top)
{
    enum { STEP = 8, RADIUS = 4, WIDTH = 4 * STEP + 2 * RADIUS, HEIGHT = 6 * STEP + 2 * RADIUS };
    static const uint8_t ink[3] = {0x1c, 0x20, 0x28};
    for (size_t y = 0; y <= HEIGHT; y++) {
        for (size_t x = 0; x <= WIDTH; x++) {
            const vector point = {((double)x - RADIUS) / STEP, ((double)y - RADIUS) / STEP, 0};
            const double cover =
                fmax(0, fmin(RADIUS + 0.5 - STEP * distance_to_strokes(strokes, point), 1));
            uint8_t *pixel = picture->pixels + 4 * ((top + y) * picture->width + left + x);
            for (size_t i = 0; i < 3; i++)
                pixel[i] = (uint8_t)lround(pixel[i] + cover * (ink[i] - pixel[i]));
        }
    }
}

image pattern_uv_grid(void)
{
    enum { SQUARE_SIZE = 128 };
    const image picture = checkerboard(SQUARE_SIZE, grid_color);
    for (size_t i = 0; picture.pixels && i < SQUARES * SQUARES; i++) {
        const size_t column = i % SQUARES, row = i / SQUARES;
        const size_t left = column * SQUARE_SIZE, top = row * SQUARE_SIZE + 36;
        paint_strokes(&picture, LETTERS[row], left + 20, top);
        paint_strokes(&picture, DIGITS[column], left + 68, top);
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
