/* Telling flat shading and hard edges from a mesh's normals. */
#include "passes/simplify/normals.h"

#include "base/array.h"
#include "scene/equal.h"
#include "scene/vector.h"

/* Less than a third of a degree is an exporter's rounding, as it is in welding. */
static bool same_normal(const xm_mesh *mesh, size_t a, size_t b)
{
    const xm_vec3 m = mesh->normals[a], n = mesh->normals[b];
    return fabsf(m.x - n.x) + fabsf(m.y - n.y) + fabsf(m.z - n.z) < 0.005F;
}

void recognise_flat_normals(xm_mesh *mesh)
{
    /* The halves of a bent quad share a normal that fits neither exactly. */
    const double least_mean_cosine = 0.95;
    if (!mesh->normals || mesh->normal_recipe.generated)
        return;
    double area = 0, agreement = 0;
    bool varies = false;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *at = mesh->indices + 3 * i;
        if (!same_normal(mesh, at[0], at[1]) || !same_normal(mesh, at[0], at[2]))
            return;
        const vector facing =
            vector_facing(vector_of(mesh->positions[at[0]]), vector_of(mesh->positions[at[1]]),
                          vector_of(mesh->positions[at[2]]));
        area += vector_length(facing);
        agreement += vector_dot(facing, vector_unit(vector_of(mesh->normals[at[0]])));
        varies |= !same_normal(mesh, at[0], mesh->indices[0]);
    }
    if (!varies || fabs(agreement) <= least_mean_cosine * area)
        return;
    free(mesh->smoothing_groups);
    mesh->smoothing_groups = NULL;
    mesh->normal_recipe = (xm_normal_recipe){.generated = true, .reversed = agreement < 0};
}

bool has_own_hard_edges(const xm_mesh *mesh)
{
    if (!mesh->normals || mesh->normal_recipe.generated)
        return false;
    const table_column columns[] = {{mesh->positions, 3, true}, {mesh->uvs, 2, true}};
    uint32_t *firsts = find_equal_rows(columns, COUNT_OF(columns), mesh->vertex_count);
    bool found = false;
    for (size_t i = 0; firsts && !found && i < mesh->vertex_count; i++)
        found = !same_normal(mesh, i, firsts[i]);
    free(firsts);
    return found;
}
