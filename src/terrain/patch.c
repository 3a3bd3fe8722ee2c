/* Making the regular grid, and joining patches. */
#include "terrain/patch.h"

#include "base/array.h"

#include <string.h>

bool patch_allocate(patch *piece, size_t point_count, size_t triangle_count)
{
    *piece = (patch){.points = array_new(point_count, sizeof *piece->points),
                     .indices = array_new(triangle_count, 3 * sizeof *piece->indices)};
    return piece->points && piece->indices;
}

void patch_clear(patch *piece)
{
    free(piece->points);
    free(piece->indices);
    *piece = (patch){0};
}

static bool is_grid_corner(const field *land, region area, point at)
{
    if (!land->holes)
        return true;
    for (int32_t y = MAX_OF(at.y - 1, area.low.y); y <= MIN_OF(at.y, area.high.y - 1); y++)
        for (int32_t x = MAX_OF(at.x - 1, area.low.x); x <= MIN_OF(at.x, area.high.x - 1); x++)
            if (!field_is_hole(land, (point){x, y}))
                return true;
    return false;
}

bool patch_grid(patch *piece, const field *land, region area)
{
    const size_t width = (size_t)(area.high.x - area.low.x) + 1;
    const size_t height = (size_t)(area.high.y - area.low.y) + 1;
    uint32_t *numbers = array_zeroed(2 * width, sizeof *numbers); /* of two rows' points */
    const bool ok =
        numbers && patch_allocate(piece, width * height, 2 * (width - 1) * (height - 1));
    for (size_t row = 0; ok && row < height; row++) {
        uint32_t *lower = numbers + row % 2 * width;
        const uint32_t *upper = numbers + (row + 1) % 2 * width;
        for (size_t i = 0; i < width; i++) {
            const point at = {area.low.x + (int32_t)i, area.low.y + (int32_t)row};
            if (!is_grid_corner(land, area, at))
                continue;
            lower[i] = (uint32_t)piece->point_count;
            piece->points[piece->point_count++] = at;
            if (i == 0 || row == 0 ||
                (land->holes && field_is_hole(land, (point){at.x - 1, at.y - 1})))
                continue;
            const uint32_t pair[6] = {upper[i - 1], upper[i], lower[i - 1],
                                      lower[i - 1], upper[i], lower[i]};
            memcpy(piece->indices + 3 * piece->triangle_count, pair, sizeof pair);
            piece->triangle_count += 2;
        }
    }
    free(numbers);
    return ok;
}

/* A hash table of the points on the parts' edges, as their numbers in the whole plus one. */
typedef struct seam_table {
    uint32_t *slots;
    size_t mask;
} seam_table;

static uint32_t add_point(patch *whole, point at)
{
    whole->points[whole->point_count] = at;
    return (uint32_t)whole->point_count++;
}

static uint32_t share_point(patch *whole, seam_table table, point at)
{
    const uint64_t key = (uint64_t)at.y << 32 | (uint32_t)at.x;
    for (size_t slot = (size_t)(key * 0x9E3779B97F4A7C15U >> 32);; slot++) {
        uint32_t *entry = &table.slots[slot & table.mask];
        if (*entry == 0)
            *entry = add_point(whole, at) + 1;
        if (memcmp(&whole->points[*entry - 1], &at, sizeof at) == 0)
            return *entry - 1;
    }
}

bool patch_join(patch *whole, const patch *parts, const region *areas, size_t count)
{
    size_t points = 0, triangles = 0, on_edges = 0, largest = 0, slots = 2;
    for (const patch *part = parts; part < parts + count; part++) {
        points += part->point_count;
        triangles += part->triangle_count;
        largest = MAX_OF(largest, part->point_count);
        for (size_t i = 0; i < part->point_count; i++)
            on_edges += region_has_on_edge(areas[part - parts], part->points[i]);
    }
    while (slots < 2 * on_edges)
        slots *= 2;
    const seam_table table = {array_zeroed(slots, sizeof *table.slots), slots - 1};
    uint32_t *numbers = array_new(largest, sizeof *numbers);
    const bool ok = table.slots && numbers && patch_allocate(whole, points, triangles);
    for (const patch *part = parts; ok && part < parts + count; part++) {
        for (size_t i = 0; i < part->point_count; i++)
            numbers[i] = region_has_on_edge(areas[part - parts], part->points[i])
                             ? share_point(whole, table, part->points[i])
                             : add_point(whole, part->points[i]);
        uint32_t *indices = whole->indices + 3 * whole->triangle_count;
        for (size_t i = 0; i < 3 * part->triangle_count; i++)
            indices[i] = numbers[part->indices[i]];
        whole->triangle_count += part->triangle_count;
    }
    free(table.slots);
    free(numbers);
    return ok;
}
