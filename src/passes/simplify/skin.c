#include "passes/simplify/skin.h"

#include "base/array.h"
#include "scene/influences.h"
#include "scene/vector.h"

/* Roberts's low-discrepancy sequence, in which neighbours lie far apart. */
static vector mark_of(uint32_t frame)
{
    const double n = frame + 1.0;
    return (vector){2 * fmod(0.8191725134 * n, 1) - 1, 2 * fmod(0.6710436067 * n, 1) - 1,
                    2 * fmod(0.5497004779 * n, 1) - 1};
}

xm_vec3 *mesh_skin_marks(const xm_mesh *mesh)
{
    influences skin;
    xm_vec3 *marks =
        influences_fill(&skin, mesh) ? array_new(mesh->vertex_count, sizeof *marks) : NULL;
    for (size_t vertex = 0; marks && vertex < mesh->vertex_count; vertex++) {
        vector sum = {0};
        double total = 0;
        for (size_t at = skin.starts[vertex]; at < skin.starts[vertex + 1]; at++) {
            const influence pull = skin.items[at];
            const double weight = fmax(pull.weight, 0);
            sum = vector_add(sum, vector_scale(mark_of(mesh->bones[pull.bone].frame), weight));
            total += weight;
        }
        marks[vertex] =
            vector_rounded(total > 0 ? vector_scale(sum, 1 / total) : mark_of(mesh->frame));
    }
    influences_free(&skin);
    return marks;
}
