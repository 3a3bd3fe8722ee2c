/* Martin Newell's teapot of 1975, in the usual proportions and with a bottom: 32 bicubic Bézier
 * patches. The lid and the body are profiles turned about the axis, and the handle and the spout
 * are tubes that are mirrored in Z. */
#include "base/array.h"
#include "shapes/grid.h"

/* One row of control points. A turned ring is `x` from the axis at height `y`. A tube's runs from
 * (x, y) to (far_x, far_y) and back, bulging by `width` to each side. */
typedef struct ring {
    double x, y, far_x, far_y, width;
} ring;

/* clang-format off */
#define TURNED(x, y) {x, y, 0, 0, 0}

/* Three rows to a patch, and the last. */
static const ring lid[] = {
    TURNED(0, 3.15),   TURNED(0.8, 3.15), TURNED(0, 2.85),
    TURNED(0.2, 2.7),  TURNED(0.4, 2.55), TURNED(1.3, 2.55),
    TURNED(1.3, 2.4),
};
static const ring body[] = {
    TURNED(1.4, 2.4),  TURNED(1.3375, 2.53125), TURNED(1.4375, 2.53125),
    TURNED(1.5, 2.4),  TURNED(1.75, 1.875),     TURNED(2, 1.35),
    TURNED(2, 0.9),    TURNED(2, 0.45),         TURNED(1.5, 0.225),
    TURNED(1.5, 0.15), TURNED(1.5, 0.075),      TURNED(1.425, 0),
    TURNED(0, 0),
};
static const ring handle[] = {
    {-1.6, 2.025, -1.5,  2.25,   0.3},
    {-2.3, 2.025, -2.5,  2.25,   0.3},
    {-2.7, 2.025, -3,    2.25,   0.3},
    {-2.7, 1.8,   -3,    1.8,    0.3},
    {-2.7, 1.575, -3,    1.35,   0.3},
    {-2.5, 1.125, -2.65, 0.9375, 0.3},
    {-2,   0.9,   -1.9,  0.6,    0.3},
};
static const ring spout[] = {
    {1.7, 1.425, 1.7,   0.6,     0.66},
    {2.6, 1.425, 3.1,   0.825,   0.66},
    {2.3, 2.1,   2.4,   2.025,   0.25},
    {2.7, 2.4,   3.3,   2.4,     0.25},
    {2.8, 2.475, 3.525, 2.49375, 0.25},
    {2.9, 2.475, 3.45,  2.5125,  0.15},
    {2.8, 2.4,   3.2,   2.4,     0.15},
};
/* clang-format on */

static const double body_radius = 2, height = 3.15;

static const struct piece {
    const ring *rings;
    uint32_t patches_around, patches_along;
} pieces[] = {
    {body, 4, COUNT_OF(body) / 3},
    {lid, 4, COUNT_OF(lid) / 3},
    {handle, 2, COUNT_OF(handle) / 3},
    {spout, 2, COUNT_OF(spout) / 3},
};

static vector control_point(const ring *row, size_t column)
{
    if (row->width > 0) {
        static const double bulge[] = {0, 1, 1, 0, -1, -1, 0};
        const bool is_far = column >= 2 && column <= 4;
        return (vector){is_far ? row->far_x : row->x, is_far ? row->far_y : row->y,
                        bulge[column] * row->width};
    }
    /* Newell's circle: four arcs, whose handles are 0.56 of the radius. */
    static const double sine[] = {0, 0.56, 1, 1, 1, 0.56, 0, -0.56, -1, -1, -1, -0.56};
    return (vector){-sine[column % 12] * row->x, row->y, sine[(column + 3) % 12] * row->x};
}

/* A place along a chain of patches: its first control point, and the four weights. */
typedef struct basis {
    size_t first;
    double values[4], slopes[4];
} basis;

static basis basis_at(uint32_t step, uint32_t steps, uint32_t patches)
{
    const uint32_t each = steps / patches, patch = MIN_OF(step / each, patches - 1);
    const double t = (double)(step - patch * each) / each, s = 1 - t;
    return (basis){3 * (size_t)patch,
                   {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t},
                   {-s * s, s * s - 2 * s * t, 2 * s * t - t * t, t * t}};
}

static void measure_piece(const xm_shape_options *options, grid_place *grid)
{
    grid->columns = options->segments[0] * pieces[grid->part].patches_around;
    grid->rows = options->segments[1] * pieces[grid->part].patches_along;
}

static grid_vertex teapot_vertex(const xm_shape_options *options, grid_place at)
{
    const struct piece *piece = &pieces[at.part];
    const basis u = basis_at(at.column, at.columns, piece->patches_around);
    const basis v = basis_at(at.row, at.rows, piece->patches_along);
    vector position = {0}, right = {0}, down = {0};
    for (size_t row = 0; row < 4; row++) {
        for (size_t column = 0; column < 4; column++) {
            const vector p = control_point(&piece->rings[v.first + row], u.first + column);
            position = vector_add(position, vector_scale(p, u.values[column] * v.values[row]));
            right = vector_add(right, vector_scale(p, u.slopes[column] * v.values[row]));
            down = vector_add(down, vector_scale(p, u.values[column] * v.slopes[row]));
        }
    }
    position.y -= height / 2;
    const bool on_axis = position.x == 0 && position.z == 0;
    return (grid_vertex){vector_scale(position, options->radius / body_radius),
                         on_axis ? position : vector_cross(right, down),
                         (double)at.column / at.columns, (double)at.row / at.rows};
}

const shape_recipe teapot_recipe = {.name = "teapot",
                                    .parts = COUNT_OF(pieces),
                                    .least_segments = {2, 2},
                                    .default_segments = {8, 8},
                                    .measure = measure_piece,
                                    .vertex = teapot_vertex};
