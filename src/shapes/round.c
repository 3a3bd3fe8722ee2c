/* The shapes that are turned about the Y axis: cylinder, sphere and torus. U runs once around, with
 * its seam at the back, +Z. */
#include "shapes/grid.h"

typedef struct angle {
    double sine, cosine;
} angle;

/* So many steps of a whole turn. The quarters are exact, and the end meets the start. */
static angle turned(uint32_t step, uint32_t steps)
{
    const double radians = 2 * PI * (step % steps) / steps, s = sin(radians), c = cos(radians);
    return (angle){fabs(s) < 1e-12 ? 0 : s, fabs(c) < 1e-12 ? 0 : c};
}

/* A point of the profile, `out` from the axis and `up` along it, turned to its column. */
static vector lathed(double out, double up, grid_place at)
{
    const angle around = turned(at.column, at.columns);
    return (vector){-around.sine * out, up, around.cosine * out};
}

static grid_vertex wrapped(vector position, vector normal, grid_place at)
{
    return (grid_vertex){position, normal, (double)at.column / at.columns,
                         (double)at.row / at.rows};
}

enum { CYLINDER_WALL, CYLINDER_TOP, CYLINDER_BOTTOM, CYLINDER_PARTS };

static void measure_cylinder(const xm_shape_options *options, grid_place *grid)
{
    grid->rows = grid->part == CYLINDER_WALL ? options->segments[1] : 1;
}

/* Each end shows the disc in the middle of the texture. */
static grid_vertex cylinder_vertex(const xm_shape_options *options, grid_place at)
{
    const double radius = options->radius, half = options->length / 2.0;
    if (at.part == CYLINDER_WALL)
        return wrapped(lathed(radius, half * (1 - 2.0 * at.row / at.rows), at), lathed(1, 0, at),
                       at);
    const double up = at.part == CYLINDER_TOP ? 1 : -1;
    const double out = at.part == CYLINDER_TOP ? at.row : 1 - at.row;
    const vector disc = lathed(out, 0, at);
    return (grid_vertex){
        lathed(out * radius, up * half, at), {0, up, 0}, (1 + disc.x) / 2, (1 - up * disc.z) / 2};
}

static grid_vertex sphere_vertex(const xm_shape_options *options, grid_place at)
{
    const angle down = turned(at.row, 2 * at.rows);
    const vector normal = lathed(down.sine, down.cosine, at);
    grid_vertex vertex = wrapped(vector_scale(normal, options->radius), normal, at);
    if (down.sine == 0) /* a pole takes the middle of its triangle's share of the texture */
        vertex.u += down.cosine / 2 / at.columns;
    return vertex;
}

/* V starts inside the ring, and goes over the top. */
static grid_vertex torus_vertex(const xm_shape_options *options, grid_place at)
{
    const angle tube = turned(at.row, at.rows);
    const double thickness = options->tube_radius;
    return wrapped(lathed(options->radius - thickness * tube.cosine, thickness * tube.sine, at),
                   lathed(-tube.cosine, tube.sine, at), at);
}

const shape_recipe cylinder_recipe = {.name = "cylinder",
                                      .parts = CYLINDER_PARTS,
                                      .least_segments = {3, 1},
                                      .default_segments = {32, 0},
                                      .measure = measure_cylinder,
                                      .vertex = cylinder_vertex};

const shape_recipe sphere_recipe = {.name = "sphere",
                                    .parts = 1,
                                    .least_segments = {3, 2},
                                    .default_segments = {32, 16},
                                    .vertex = sphere_vertex};

const shape_recipe torus_recipe = {.name = "torus",
                                   .parts = 1,
                                   .least_segments = {3, 3},
                                   .default_segments = {32, 16},
                                   .vertex = torus_vertex};
