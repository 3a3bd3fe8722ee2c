/* A box, with the whole texture upright on each side. */
#include "shapes/grid.h"

/* The four walls, then the top and the bottom. */
static const struct side {
    vector right, down;
} sides[] = {
    {{1, 0, 0}, {0, -1, 0}},  {{0, 0, 1}, {0, -1, 0}}, {{-1, 0, 0}, {0, -1, 0}},
    {{0, 0, -1}, {0, -1, 0}}, {{1, 0, 0}, {0, 0, -1}}, {{1, 0, 0}, {0, 0, 1}},
};

static void measure_side(const xm_shape_options *options, grid_place *grid)
{
    if (sides[grid->part].down.y == 0)
        grid->rows = options->segments[0];
}

/* From -1 to 1, and exactly the same from either end, so that the sides meet. */
static double from_middle(uint32_t step, uint32_t steps)
{
    return (2.0 * step - steps) / steps;
}

static grid_vertex box_vertex(const xm_shape_options *options, grid_place at)
{
    const struct side *side = &sides[at.part];
    const vector normal = vector_cross(side->right, side->down);
    const vector across = vector_add(vector_scale(side->right, from_middle(at.column, at.columns)),
                                     vector_scale(side->down, from_middle(at.row, at.rows)));
    const vector p = vector_add(normal, across), half = vector_scale(vector_of(options->size), 0.5);
    return (grid_vertex){{p.x * half.x, p.y * half.y, p.z * half.z},
                         normal,
                         (double)at.column / at.columns,
                         (double)at.row / at.rows};
}

const shape_recipe box_recipe = {.name = "box",
                                 .parts = 6,
                                 .least_segments = {1, 1},
                                 .default_segments = {1, 1},
                                 .measure = measure_side,
                                 .vertex = box_vertex};
