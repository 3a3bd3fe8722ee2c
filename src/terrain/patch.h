/* Triangles over a heightmap's samples, before they are placed in space. */
#ifndef TERRAIN_PATCH_H
#define TERRAIN_PATCH_H

#include "terrain/field.h"

typedef struct patch {
    point *points;
    size_t point_count;
    uint32_t *indices; /* three a triangle, which faces up */
    size_t triangle_count;
} patch;

/* These three are false when memory runs out. The patch must be cleared either way. */
bool patch_allocate(patch *piece, size_t point_count, size_t triangle_count);

/* Two triangles for each cell that is not a hole. */
bool patch_grid(patch *piece, const field *land, region area);

/* One patch of several that cover neighbouring areas, in which they share the points between. */
bool patch_join(patch *whole, const patch *parts, const region *areas, size_t count);

void patch_clear(patch *piece);

/* Makes a mesh, with a skirt of that depth unless it is 0, and takes the patch's indices. Its
 * points are then the mesh's vertices. False when memory runs out, with a mesh that can be cleared.
 */
bool patch_to_mesh(xm_mesh *mesh, patch *piece, const field *land, region area, float skirt,
                   unsigned threads);

static inline bool region_has_on_edge(region area, point at)
{
    return at.x == area.low.x || at.x == area.high.x || at.y == area.low.y || at.y == area.high.y;
}

/* Whether the line from a to b runs along the region's edge. */
static inline bool region_has_side(region area, point a, point b)
{
    return (a.x == b.x && (a.x == area.low.x || a.x == area.high.x)) ||
           (a.y == b.y && (a.y == area.low.y || a.y == area.high.y));
}

#endif
