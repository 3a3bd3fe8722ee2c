/* xm_flip: five changes that each undo themselves. */
#include "passes/axes.h"
#include "passes/streams.h"

static void negate_streams(xm_mesh *mesh, xm_usage usage)
{
    for (size_t s = 0; s < mesh->stream_count; s++) {
        const xm_stream *stream = &mesh->streams[s];
        for (size_t i = 0; stream->usage == usage && i < mesh->vertex_count; i++)
            stream_set(stream, i, opposite(stream_get(stream, i)));
    }
    mesh_flip_handedness(mesh);
}

static void flip_normals(xm_mesh *mesh)
{
    for (size_t i = 0; mesh->normals && i < mesh->vertex_count; i++)
        mesh->normals[i] = opposite(mesh->normals[i]);
    negate_streams(mesh, XM_USAGE_NORMAL);
    mesh->normal_recipe.reversed ^= mesh->normals != NULL;
}

/* Flips U (0) or V (1) in every set of UVs. A texture coordinate of another width is not one. */
static void flip_coordinate(xm_mesh *mesh, size_t which)
{
    for (size_t i = 0; mesh->uvs && i < mesh->vertex_count; i++) {
        float *value = which == 0 ? &mesh->uvs[i].u : &mesh->uvs[i].v;
        *value = 1 - *value;
    }
    for (size_t s = 0; s < mesh->stream_count; s++) {
        const xm_stream *stream = &mesh->streams[s];
        if (stream->usage != XM_USAGE_TEXCOORD || stream->type != XM_FLOAT2)
            continue;
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            float value;
            memcpy(&value, &stream->words[2 * i + which], sizeof value);
            value = 1 - value;
            memcpy(&stream->words[2 * i + which], &value, sizeof value);
        }
    }
    negate_streams(mesh, which == 0 ? XM_USAGE_TANGENT : XM_USAGE_BINORMAL);
}

bool xm_flip(xm_scene *scene, const xm_flip_options *options, xm_report *report)
{
    const xm_flip_options flip = options ? *options : (xm_flip_options){0};
    const unsigned usages = (flip.normals ? USAGE_BIT(XM_USAGE_NORMAL) : 0) |
                            (flip.u ? USAGE_BIT(XM_USAGE_TANGENT) : 0) |
                            (flip.v ? USAGE_BIT(XM_USAGE_BINORMAL) : 0);
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (!check_streams_can_move(scene, &scene->meshes[i], usages, report))
            return false;
    if (flip.z && !scene_map_axes(scene, (axis_map){{0, 1, 2}, {1, 1, -1}}, report))
        return false;
    if (flip.z != flip.winding)
        scene_reverse_winding(scene, report);
    for (size_t i = 0; i < scene->mesh_count; i++) {
        xm_mesh *mesh = &scene->meshes[i];
        mesh->normal_recipe.reversed ^= flip.winding && mesh->normals;
        if (flip.normals)
            flip_normals(mesh);
        if (flip.u)
            flip_coordinate(mesh, 0);
        if (flip.v)
            flip_coordinate(mesh, 1);
    }
    return true;
}
