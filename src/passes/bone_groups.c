/* Each sweep over the triangles fills one group with all that still fit. The triangles are swept in
 * the order of their first bones, since neighbours in a skeleton are mostly listed together. */
#include "passes/bone_groups.h"

#include "base/array.h"
#include "passes/edit.h"
#include "scene/buckets.h"
#include "scene/influences.h"

/* What is left after so many sweeps is grouped by its first bone, which keeps the work linear. */
enum { MOST_SWEEPS = 32 };

typedef struct grouping {
    const xm_mesh *mesh;
    influences skin;
    uint32_t *marks; /* for each bone, the last group that took it */
    uint32_t *taken; /* the bones that the latest triangle added */
} grouping;

static bool grouping_start(grouping *work, const xm_mesh *mesh)
{
    *work = (grouping){.mesh = mesh,
                       .marks = array_zeroed(mesh->bone_count, sizeof *work->marks),
                       .taken = array_new(mesh->bone_count, sizeof *work->taken)};
    return work->marks && work->taken && influences_fill(&work->skin, mesh);
}

static void grouping_free(grouping *work)
{
    influences_free(&work->skin);
    free(work->marks);
    free(work->taken);
}

/* Marks the triangle's bones with a number above 0, and returns how many were not marked so. */
static size_t take_bones(const grouping *work, size_t triangle, uint32_t mark)
{
    size_t count = 0;
    for (size_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        const size_t *range = &work->skin.starts[work->mesh->indices[corner]];
        for (size_t at = range[0]; at < range[1]; at++) {
            const uint32_t bone = work->skin.items[at].bone;
            if (work->marks[bone] != mark)
                work->taken[count++] = bone;
            work->marks[bone] = mark;
        }
    }
    return count;
}

bool mesh_widest_triangle(const xm_mesh *mesh, size_t *widest)
{
    grouping work;
    const bool ok = grouping_start(&work, mesh);
    *widest = 0;
    for (size_t i = 0; ok && i < mesh->triangle_count; i++) {
        const size_t count = take_bones(&work, i, (uint32_t)i + 1);
        *widest = MAX_OF(*widest, count);
    }
    grouping_free(&work);
    return ok;
}

static uint32_t first_bone(const grouping *work, size_t triangle)
{
    uint32_t first = (uint32_t)work->mesh->bone_count;
    for (size_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        const size_t *range = &work->skin.starts[work->mesh->indices[corner]];
        if (range[0] < range[1])
            first = MIN_OF(first, work->skin.items[range[0]].bone);
    }
    return first;
}

static void sweep(const grouping *work, const uint32_t *order, uint32_t *groups, uint32_t group,
                  size_t room)
{
    for (size_t i = 0; i < work->mesh->triangle_count; i++) {
        if (groups[order[i]] < MOST_SWEEPS)
            continue;
        const size_t count = take_bones(work, order[i], group + 1);
        if (count <= room) {
            groups[order[i]] = group;
            room -= count;
            continue;
        }
        for (size_t b = 0; b < count; b++)
            work->marks[work->taken[b]] = 0;
    }
}

bool mesh_group_by_bones(xm_mesh *mesh, size_t most)
{
    const size_t count = mesh->triangle_count, group_count = MOST_SWEEPS + mesh->bone_count + 1;
    grouping work;
    buckets by_bone = {0}, by_group = {0};
    uint32_t *groups = array_new(count, sizeof *groups);
    bool ok = grouping_start(&work, mesh) && groups;
    for (size_t i = 0; ok && i < count; i++)
        groups[i] = MOST_SWEEPS + first_bone(&work, i);
    ok = ok && buckets_fill(&by_bone, groups, count, NULL, group_count);
    for (uint32_t group = 0; ok && group < MOST_SWEEPS; group++)
        sweep(&work, by_bone.items, groups, group, most);
    ok = ok && buckets_fill(&by_group, groups, count, NULL, group_count);
    ok = ok && mesh_pick_triangles(mesh, by_group.items, count);
    buckets_free(&by_bone);
    buckets_free(&by_group);
    free(groups);
    grouping_free(&work);
    return ok;
}
