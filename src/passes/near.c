/* A hashed grid that holds only the leaders. They are further apart than the distance, so a cell
 * holds few, however crowded the points are. */
#include "passes/near.h"

#include "base/array.h"
#include "scene/equal.h"
#include "scene/vector.h"

#include <string.h>

typedef struct grid {
    const xm_vec3 *points;
    double distance, cells_per_unit;
    size_t mask;
    uint32_t *heads, *next; /* chains of leaders, each stored plus 1 */
} grid;

/* Cells are numbered by doubles, which no coordinate overflows. The shift keeps round coordinates
 * away from the borders. */
static double cell_of(const grid *cells, double coordinate)
{
    return floor(coordinate * cells->cells_per_unit + 0.382);
}

static uint32_t *chain_of(const grid *cells, double x, double y, double z)
{
    const double cell[3] = {x, y, z};
    uint64_t bits[3], hash = 0;
    memcpy(bits, cell, sizeof bits);
    for (size_t i = 0; i < 3; i++)
        hash = (hash ^ hash >> 29 ^ bits[i] ^ bits[i] >> 32) * 0x9E3779B97F4A7C15U;
    return &cells->heads[(hash ^ hash >> 32) & cells->mask];
}

static uint32_t nearest_leader(const grid *cells, vector p)
{
    const double reach = cells->distance;
    const double x[2] = {cell_of(cells, p.x - reach), cell_of(cells, p.x + reach)};
    const double y[2] = {cell_of(cells, p.y - reach), cell_of(cells, p.y + reach)};
    const double z[2] = {cell_of(cells, p.z - reach), cell_of(cells, p.z + reach)};
    const unsigned alike =
        (x[0] == x[1] ? 1U : 0) | (y[0] == y[1] ? 2U : 0) | (z[0] == z[1] ? 4U : 0);
    uint32_t best = XM_NONE;
    double least = reach * reach;
    for (unsigned corner = 0; corner < 8; corner++) {
        if (corner & alike)
            continue;
        uint32_t link = *chain_of(cells, x[corner & 1], y[corner >> 1 & 1], z[corner >> 2]);
        for (; link; link = cells->next[link - 1]) {
            const vector gap = vector_sub(vector_of(cells->points[link - 1]), p);
            if (vector_dot(gap, gap) <= least) {
                least = vector_dot(gap, gap);
                best = link - 1;
            }
        }
    }
    return best;
}

uint32_t *find_near_points(const xm_vec3 *points, size_t count, double distance)
{
    /* Wider cells make fewer to look in, and more leaders in each. */
    enum { CELL_WIDTH = 3 };
    grid cells = {points, distance, 1 / (CELL_WIDTH * distance), .mask = 15};
    while (cells.mask < count)
        cells.mask = 2 * cells.mask + 1;
    cells.heads = array_zeroed(cells.mask + 1, sizeof *cells.heads);
    cells.next = array_new(count, sizeof *cells.next);
    uint32_t *leaders = cells.heads && cells.next ? find_equal_positions(points, count) : NULL;
    for (size_t i = 0; leaders && i < count; i++) {
        const vector p = vector_of(points[i]);
        leaders[i] = leaders[i] < i ? leaders[leaders[i]] : nearest_leader(&cells, p);
        if (leaders[i] != XM_NONE)
            continue;
        uint32_t *head =
            chain_of(&cells, cell_of(&cells, p.x), cell_of(&cells, p.y), cell_of(&cells, p.z));
        cells.next[i] = *head;
        *head = (uint32_t)i + 1;
        leaders[i] = (uint32_t)i;
    }
    free(cells.heads);
    free(cells.next);
    return leaders;
}
