/* xm_add_back_faces: Direct3D draws one side of a triangle, so the other needs its own. */
#include "base/array.h"
#include "base/report.h"
#include "passes/edit.h"
#include "passes/streams.h"
#include "scene/remap.h"

/* The first items of `triangles` and `vertices` are the mesh's own, and the copies follow. */
typedef struct doubling {
    uint32_t *triangles, *vertices;
    size_t triangle_count, vertex_count;
    uint32_t *copies; /* of each vertex, or 0 */
} doubling;

static bool is_double_sided(const xm_scene *scene, const xm_mesh *mesh, size_t triangle)
{
    return scene->materials[mesh->materials[mesh->subsets[triangle]]].double_sided;
}

static void plan_copies(doubling *plan, const xm_scene *scene, const xm_mesh *mesh)
{
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        plan->vertices[plan->vertex_count++] = i;
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        plan->triangles[plan->triangle_count++] = i;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        if (!is_double_sided(scene, mesh, i))
            continue;
        plan->triangles[plan->triangle_count++] = i;
        for (size_t corner = 0; corner < 3; corner++) {
            const uint32_t vertex = mesh->indices[3 * (size_t)i + corner];
            if (plan->copies[vertex] != 0)
                continue;
            plan->copies[vertex] = (uint32_t)plan->vertex_count;
            plan->vertices[plan->vertex_count++] = vertex;
        }
    }
}

/* The texture runs the same way on the back, so a binormal lies on the other side of its tangent.
 */
static void turn_vertex(xm_mesh *mesh, size_t vertex)
{
    const uint32_t sign = UINT32_C(1) << 31;
    if (mesh->normals)
        mesh->normals[vertex] = opposite(mesh->normals[vertex]);
    for (size_t s = 0; s < mesh->stream_count; s++) {
        const xm_stream *stream = &mesh->streams[s];
        if (stream->usage == XM_USAGE_NORMAL)
            stream_set(stream, vertex, opposite(stream_get(stream, vertex)));
        else if (stream->usage == XM_USAGE_TANGENT && stream->type == XM_FLOAT4)
            stream->words[4 * vertex + 3] ^= sign;
    }
}

static bool add_copies(xm_mesh *mesh, const doubling *plan)
{
    const size_t vertices = mesh->vertex_count, triangles = mesh->triangle_count;
    if (!mesh_remap_vertices(mesh, plan->vertices, plan->vertex_count) ||
        !mesh_pick_triangles(mesh, plan->triangles, plan->triangle_count))
        return false;
    for (size_t i = vertices; i < mesh->vertex_count; i++)
        turn_vertex(mesh, i);
    for (size_t i = triangles; i < mesh->triangle_count; i++) {
        uint32_t *corners = mesh->indices + 3 * i;
        const uint32_t back[3] = {plan->copies[corners[0]], plan->copies[corners[2]],
                                  plan->copies[corners[1]]};
        memcpy(corners, back, sizeof back);
    }
    /* Made again, the normals of a front and its back would cancel out. */
    mesh->normal_recipe = (xm_normal_recipe){0};
    return true;
}

static bool needs_back_faces(const xm_scene *scene, const xm_mesh *mesh)
{
    for (size_t i = 0; i < mesh->triangle_count; i++)
        if (is_double_sided(scene, mesh, i))
            return true;
    return false;
}

static bool add_back_faces(xm_mesh *mesh, void *scene)
{
    if (!needs_back_faces(scene, mesh))
        return true;
    doubling plan = {.triangles = array_new(mesh->triangle_count, 2 * sizeof(uint32_t)),
                     .vertices = array_new(mesh->vertex_count, 2 * sizeof(uint32_t)),
                     .copies = array_zeroed(mesh->vertex_count, sizeof(uint32_t))};
    bool ok = plan.triangles && plan.vertices && plan.copies;
    if (ok) {
        plan_copies(&plan, scene, mesh);
        ok = add_copies(mesh, &plan);
    }
    free(plan.triangles);
    free(plan.vertices);
    free(plan.copies);
    return ok;
}

bool xm_add_back_faces(xm_scene *scene, xm_report *report)
{
    bool needed = false;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const xm_mesh *mesh = &scene->meshes[i];
        if (!needs_back_faces(scene, mesh))
            continue;
        needed = true;
        if (mesh->vertex_count >= XM_NONE / 2 || mesh->triangle_count >= XM_NONE / 6)
            return report_error(report, AT(scene->path, mesh->location),
                                "cannot add back faces: the mesh would be too large");
        if (!check_streams_can_move(scene, mesh, USAGE_BIT(XM_USAGE_NORMAL), report))
            return false;
    }
    if (!needed)
        report_note(report, IN_FILE(scene->path),
                    "added no back faces, as no material is marked double-sided");
    else if (!edit_each_mesh(scene, 1, add_back_faces, scene, report))
        return false;
    for (size_t i = 0; i < scene->material_count; i++)
        scene->materials[i].double_sided = false;
    return true;
}
