/* xm_limit_weights: as few bones a vertex as a game's skinning takes. */
#include "base/array.h"
#include "base/report.h"
#include "scene/influences.h"

#include <float.h>
#include <math.h>

static int heaviest_first(const void *a, const void *b)
{
    const influence *first = a, *second = b;
    if (first->weight != second->weight)
        return first->weight > second->weight ? -1 : 1;
    return (first->bone > second->bone) - (first->bone < second->bone);
}

/* Leaves each bone that pulls the vertex once, heaviest first, and returns how many they are. */
static size_t rank(influence *items, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (items[i].weight <= 0)
            continue;
        if (kept > 0 && items[kept - 1].bone == items[i].bone)
            items[kept - 1].weight = fminf(items[kept - 1].weight + items[i].weight, FLT_MAX);
        else
            items[kept++] = items[i];
    }
    qsort(items, kept, sizeof *items, heaviest_first);
    return kept;
}

/* No bone gains a weight, so its lists are refilled where they are. */
static bool limit_mesh(xm_mesh *mesh, size_t most, size_t *trimmed)
{
    influences skin;
    const bool ok = influences_fill(&skin, mesh);
    for (size_t i = 0; ok && i < mesh->bone_count; i++)
        mesh->bones[i].weight_count = 0;
    for (uint32_t vertex = 0; ok && vertex < mesh->vertex_count; vertex++) {
        influence *items = skin.items + skin.starts[vertex];
        const size_t count = rank(items, skin.starts[vertex + 1] - skin.starts[vertex]);
        const size_t kept = MIN_OF(count, most);
        *trimmed += kept < count;
        double sum = 0;
        for (size_t i = 0; i < kept; i++)
            sum += items[i].weight;
        for (size_t i = 0; i < kept; i++) {
            xm_bone *bone = &mesh->bones[items[i].bone];
            bone->vertices[bone->weight_count] = vertex;
            bone->weights[bone->weight_count++] = (float)(items[i].weight / sum);
        }
    }
    influences_free(&skin);
    return ok;
}

bool xm_limit_weights(xm_scene *scene, uint32_t most, xm_report *report)
{
    if (most == 0)
        return report_error(report, NOWHERE, "a vertex must be allowed at least 1 bone weight");
    size_t trimmed = 0;
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (scene->meshes[i].bone_count > 0 && !limit_mesh(&scene->meshes[i], most, &trimmed))
            return report_no_memory(report);
    if (trimmed > 0)
        report_note(report, IN_FILE(scene->path),
                    "dropped the smallest bone weights of %zu %s that had more than %lu", trimmed,
                    trimmed == 1 ? "vertex" : "vertices", (unsigned long)most);
    return true;
}
