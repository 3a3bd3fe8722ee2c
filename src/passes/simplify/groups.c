/* Each new triangle takes after the old one at its corners that faces most nearly its way. */
#include "passes/simplify/groups.h"

#include "base/array.h"
#include "scene/buckets.h"
#include "scene/equal.h"
#include "scene/vector.h"

static vector normal_of(const xm_mesh *mesh, const uint32_t corners[static 3])
{
    return vector_unit(vector_facing(vector_of(mesh->positions[corners[0]]),
                                     vector_of(mesh->positions[corners[1]]),
                                     vector_of(mesh->positions[corners[2]])));
}

/* A group is known by its first triangle. It is a flat polygon if it is a plane, or only a quad. */
static void find_curved_groups(const xm_mesh *mesh, const uint32_t *groups, bool *curved)
{
    const double cosine_of_a_degree = 0.99985;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        if (i - groups[i] < 2 || curved[groups[i]])
            continue;
        const double cosine = vector_dot(normal_of(mesh, mesh->indices + 3 * i),
                                         normal_of(mesh, mesh->indices + 3 * (size_t)groups[i]));
        curved[groups[i]] = cosine < cosine_of_a_degree;
    }
}

static size_t nearest_old_triangle(const xm_mesh *mesh, const buckets *fans,
                                   const uint32_t corners[static 3])
{
    enum { SEARCH_LIMIT = 16 };
    const vector normal = normal_of(mesh, corners);
    size_t best = 0;
    double greatest = -2;
    for (size_t corner = 0; corner < 3; corner++) {
        const uint32_t *fan = fans->items + fans->starts[corners[corner]];
        for (size_t i = 0; i < MIN_OF(buckets_size(fans, corners[corner]), SEARCH_LIMIT); i++) {
            const size_t triangle = fan[i] / 3;
            const double cosine = vector_dot(normal, normal_of(mesh, mesh->indices + 3 * triangle));
            if (cosine > greatest) {
                greatest = cosine;
                best = triangle;
            }
        }
    }
    return best;
}

uint32_t *inherit_smoothing_groups(const xm_mesh *mesh, const uint32_t *indices, size_t count)
{
    const size_t old_count = mesh->triangle_count;
    buckets fans;
    const bool sorted = buckets_fill(&fans, mesh->indices, 3 * old_count, NULL, mesh->vertex_count);
    uint32_t *old =
        find_equal_rows(&(table_column){mesh->smoothing_groups, 1, false}, 1, old_count);
    bool *curved = array_zeroed(old_count, sizeof *curved);
    uint32_t *groups = sorted && old && curved ? array_new(count, sizeof *groups) : NULL;
    if (groups)
        find_curved_groups(mesh, old, curved);
    for (size_t i = 0; groups && i < count; i++) {
        const uint32_t group = old[nearest_old_triangle(mesh, &fans, indices + 3 * i)];
        groups[i] = curved[group] ? group : (uint32_t)(old_count + i);
    }
    buckets_free(&fans);
    free(old);
    free(curved);
    return groups;
}
