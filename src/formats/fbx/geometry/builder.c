#include "formats/fbx/geometry/builder.h"

#include "formats/fbx/frames.h"
#include "scene/normals.h"

/* Where a file says nothing about shading, this keeps a box sharp and a sculpture smooth. */
enum { UNSTATED_CREASE = 60 };

/* Generating adds vertices only where a sector still has a crease in it. */
static bool complete_normals(fbx_builder *builder)
{
    xm_mesh *mesh = &builder->mesh;
    if (!mesh->normals && !builder->sectors) {
        mesh->normal_recipe = (xm_normal_recipe){.generated = true, .crease = UNSTATED_CREASE};
        return mesh_generate_normals_in_parallel(mesh, NULL, builder->threads);
    }
    bool complete = mesh->normals != NULL;
    for (size_t i = 0; complete && i < mesh->vertex_count; i++)
        complete = mesh->normals[i].x != 0 || mesh->normals[i].y != 0 || mesh->normals[i].z != 0;
    if (complete)
        return true;
    /* Hard edges cannot be told to a later pass, so these normals count as the input's own. */
    mesh->normal_recipe = (xm_normal_recipe){.crease = 180};
    return mesh_generate_normals_in_parallel(mesh, builder->vertex_sectors, builder->threads);
}

static bool build(fbx_builder *builder)
{
    const affine into_space = affine_multiply(
        builder->geometric, fbx_into_space(builder->reader, builder->node->content_frame));
    if (!fbx_make_points(builder, into_space))
        return false;
    if (builder->geometry->smoothing.mapping != FBX_UNMAPPED && !fbx_find_sectors(builder))
        return false;
    if (!fbx_make_triangles(builder, into_space))
        return false;
    if (builder->mesh.triangle_count == 0)
        return true;
    return fbx_make_bones(builder) && complete_normals(builder);
}

void fbx_build_mesh(fbx_builder *builder)
{
    builder->failed = !build(builder);
    free(builder->points);
    free(builder->normal_offsets);
    free(builder->sectors);
    free(builder->vertex_points);
    free(builder->vertex_sectors);
}
