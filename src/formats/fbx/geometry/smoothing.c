/* Smoothing, for a geometry with no normals. 3ds Max gives each polygon a mask of groups, and Maya
 * marks each edge as soft or hard. Either way the corners at a point fall into sectors, which soft
 * edges join. */
#include "formats/fbx/geometry/builder.h"

/* The side of a polygon that runs between two points, of which `low` has the lower index. */
typedef struct side {
    uint32_t low, high;
    uint32_t low_corner, high_corner;
    uint32_t groups; /* its polygon's, or 1 if it is the side by which a soft edge is listed */
} side;

static int by_points(const void *a, const void *b)
{
    const side *first = a, *second = b;
    if (first->low != second->low)
        return first->low < second->low ? -1 : 1;
    if (first->high != second->high)
        return first->high < second->high ? -1 : 1;
    return (first->low_corner > second->low_corner) - (first->low_corner < second->low_corner);
}

static uint32_t smoothing_at(const fbx_layer *layer, size_t index)
{
    const size_t entry = layer->mapping == FBX_ALL_SAME ? 0 : index;
    return entry < layer->values->count ? (uint32_t)layer->values->integers[entry] : 0;
}

/* Each side is listed at the corner where it starts. */
static void list_sides(const fbx_geometry *geometry, side *sides)
{
    const fbx_layer *layer = &geometry->smoothing;
    const int32_t *corners = geometry->corners->integers;
    for (size_t first = 0, polygon = 0; first < geometry->corners->count; polygon++) {
        const size_t end = fbx_polygon_end(geometry, first);
        const uint32_t groups = layer->mapping == FBX_BY_EDGE ? 0 : smoothing_at(layer, polygon);
        for (uint32_t from = (uint32_t)first; from < end; from++) {
            const uint32_t to = from + 1 < end ? from + 1 : (uint32_t)first;
            const uint32_t a = fbx_point_of(corners[from]), b = fbx_point_of(corners[to]);
            sides[from] = a < b ? (side){a, b, from, to, groups} : (side){b, a, to, from, groups};
        }
        first = end;
    }
    for (size_t i = 0; layer->mapping == FBX_BY_EDGE && i < geometry->edges->count; i++) {
        const uint32_t corner = (uint32_t)geometry->edges->integers[i];
        if (corner < geometry->corners->count)
            sides[corner].groups = smoothing_at(layer, i) != 0;
    }
}

static uint32_t find_sector(uint32_t *sectors, uint32_t corner)
{
    while (sectors[corner] != corner) {
        sectors[corner] = sectors[sectors[corner]];
        corner = sectors[corner];
    }
    return corner;
}

static void join(uint32_t *sectors, uint32_t a, uint32_t b)
{
    const uint32_t first = find_sector(sectors, a), second = find_sector(sectors, b);
    sectors[MAX_OF(first, second)] = MIN_OF(first, second);
}

bool fbx_find_sectors(fbx_builder *builder)
{
    const fbx_geometry *geometry = builder->geometry;
    const size_t count = geometry->corners->count;
    uint32_t *sectors = builder->sectors = array_new(count, sizeof *sectors);
    side *sides = sectors ? array_new(count, sizeof *sides) : NULL;
    if (!sides)
        return false;
    list_sides(geometry, sides);
    qsort(sides, count, sizeof *sides, by_points);
    for (uint32_t i = 0; i < count; i++)
        sectors[i] = i;
    const bool by_edge = geometry->smoothing.mapping == FBX_BY_EDGE;
    for (size_t i = 1; i < count; i++) {
        const side *a = &sides[i - 1], *b = &sides[i];
        const uint32_t soft = by_edge ? a->groups | b->groups : a->groups & b->groups;
        if (soft && a->low == b->low && a->high == b->high) {
            join(sectors, a->low_corner, b->low_corner);
            join(sectors, a->high_corner, b->high_corner);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        sectors[i] = find_sector(sectors, i);
    free(sides);
    return true;
}
