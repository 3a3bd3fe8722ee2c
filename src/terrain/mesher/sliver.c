/* The scan of a long, thin triangle. Its samples lie on a few lines that are parallel to one of its
 * edges, and these are walked in place of the rows. */
#include "terrain/mesher/delaunay.h"
#include "terrain/mesher/scan.h"

#include <assert.h>

/* Two steps, from which every sample can be reached in exactly one way. */
typedef struct basis {
    point along, across;
    int32_t steps; /* of `along`, that make the edge */
} basis;

/* By the extended Euclidean algorithm, which keeps remainder = s * edge.x + t * edge.y. */
static basis basis_along(point edge)
{
    struct {
        int32_t remainder, s, t;
    } last = {edge.x, 1, 0}, next = {edge.y, 0, 1}, swapped;
    while (next.remainder != 0) {
        const int32_t quotient = last.remainder / next.remainder;
        swapped = next;
        next.remainder = last.remainder - quotient * next.remainder;
        next.s = last.s - quotient * next.s;
        next.t = last.t - quotient * next.t;
        last = swapped;
    }
    const int32_t steps = abs(last.remainder);
    assert(steps > 0);
    return (basis){{edge.x / steps, edge.y / steps}, {-last.t, last.s}, steps};
}

static int64_t divide_down(int64_t dividend, int64_t divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

worst_row scan_sliver(const sweep *triangle)
{
    const point top = triangle->top, zero = {0, 0};
    const point apex = {triangle->middle.x - top.x, triangle->middle.y - top.y};
    basis grid = basis_along((point){triangle->bottom.x - top.x, triangle->bottom.y - top.y});
    const int64_t height = doubled_area(zero, grid.along, apex);
    if (height * doubled_area(zero, grid.along, grid.across) < 0)
        grid.across = (point){-grid.across.x, -grid.across.y};
    /* In that basis the corners are (0, 0), (steps, 0) and (shift, lines). */
    const int64_t lines = llabs(height);
    const int64_t shift =
        doubled_area(zero, apex, grid.across) * doubled_area(zero, grid.along, grid.across);
    assert(lines > 0);

    worst_row worst = {0, triangle->within.low.y};
    for (int64_t line = 0; line < lines; line++) {
        const int64_t last = grid.steps + divide_down((shift - grid.steps) * line, lines);
        for (int64_t i = -divide_down(-shift * line, lines); i <= last; i++) {
            const point at = {(int32_t)(top.x + i * grid.along.x + line * grid.across.x),
                              (int32_t)(top.y + i * grid.along.y + line * grid.across.y)};
            const float error =
                region_holds(triangle->within, at) ? (float)scan_error_at(triangle, at) : 0;
            if (error > worst.error)
                worst = (worst_row){error, at.y};
        }
    }
    return worst;
}
