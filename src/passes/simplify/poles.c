/* A pole is a point with three or more vertices, which meshoptimizer never moves. Two of them are
 * shown as one where their triangles share a vertex at the other end of a spoke. */
#include "passes/simplify/poles.h"

#include "scene/buckets.h"
#include "scene/equal.h"

/* The work at a point grows with the square of its triangles. */
enum { MOST_SPOKES = 256 };

static size_t corner_after(size_t corner, size_t steps)
{
    return corner - corner % 3 + (corner + steps) % 3;
}

static vector direction_from(size_t corner, const xm_vec3 *points, const uint32_t *indices)
{
    const vector pole = vector_of(points[indices[corner]]);
    const vector a = vector_sub(vector_of(points[indices[corner_after(corner, 1)]]), pole);
    const vector b = vector_sub(vector_of(points[indices[corner_after(corner, 2)]]), pole);
    return vector_unit(vector_add(vector_unit(a), vector_unit(b)));
}

/* Returns whether any vertex now stands for another. */
static bool join_spokes(spoke *spokes, const uint32_t *corners, size_t count,
                        const uint32_t *indices)
{
    bool joined = false;
    for (size_t a = 0; a < count; a++) {
        const uint32_t rim = indices[corner_after(corners[a], 1)];
        for (size_t b = 0; b < count; b++) {
            const uint32_t kept = spokes[a].shown, hidden = spokes[b].shown;
            if (kept == hidden || indices[corner_after(corners[b], 2)] != rim)
                continue;
            for (size_t i = 0; i < count; i++)
                spokes[i].shown = spokes[i].shown == hidden ? kept : spokes[i].shown;
            joined = true;
        }
    }
    return joined;
}

static bool join_pole(poles *found, uint32_t pole, const buckets *fans, const xm_vec3 *points,
                      uint32_t *indices)
{
    const uint32_t *corners = fans->items + fans->starts[pole];
    const size_t count = buckets_size(fans, pole), first = found->spokes.count;
    if (count > MOST_SPOKES)
        return true;
    if (!LIST_RESERVE(found->spokes, count))
        return false;
    spoke *spokes = found->spokes.items + first;
    for (size_t i = 0; i < count; i++)
        spokes[i] =
            (spoke){.pole = pole, .vertex = indices[corners[i]], .shown = indices[corners[i]]};
    if (!join_spokes(spokes, corners, count, indices))
        return true;
    for (size_t i = 0; i < count; i++) {
        spokes[i].direction = vector_rounded(direction_from(corners[i], points, indices));
        indices[corners[i]] = spokes[i].shown;
        found->first_spokes[spokes[i].shown] = (uint32_t)first + 1;
    }
    found->spokes.count += count;
    return true;
}

bool poles_join(poles *found, const xm_vec3 *points, size_t point_count, uint32_t *indices,
                size_t triangle_count)
{
    buckets fans = {0};
    *found = (poles){.first_spokes = array_zeroed(point_count, sizeof(uint32_t))};
    uint32_t *firsts = find_equal_positions(points, point_count);
    uint32_t *copies = array_zeroed(point_count, sizeof *copies);
    bool ok = found->first_spokes && firsts && copies &&
              buckets_fill(&fans, indices, 3 * triangle_count, firsts, point_count);
    for (size_t i = 0; ok && i < point_count; i++)
        if (++copies[firsts[i]] == 3)
            ok = join_pole(found, firsts[i], &fans, points, indices);
    buckets_free(&fans);
    free(firsts);
    free(copies);
    return ok;
}

void poles_restore(const poles *found, const xm_vec3 *points, uint32_t *indices,
                   size_t triangle_count)
{
    const spoke *spokes = found->spokes.items;
    for (size_t corner = 0; corner < 3 * triangle_count; corner++) {
        const uint32_t shown = indices[corner], first = found->first_spokes[shown];
        if (!first)
            continue;
        const vector direction = direction_from(corner, points, indices);
        double greatest = -2;
        for (size_t i = first - 1;
             i < found->spokes.count && spokes[i].pole == spokes[first - 1].pole; i++) {
            const double cosine = vector_dot(direction, vector_of(spokes[i].direction));
            if (spokes[i].shown == shown && cosine > greatest) {
                greatest = cosine;
                indices[corner] = spokes[i].vertex;
            }
        }
    }
}

void poles_free(poles *found)
{
    free(found->spokes.items);
    free(found->first_spokes);
}
