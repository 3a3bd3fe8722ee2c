/* Checking, flipping and dropping a mesh's further streams. */
#include "passes/streams.h"

#include "base/report.h"

#include <assert.h>
#include <stdlib.h>

static const char *contents_of(const xm_stream *stream)
{
    assert(stream_is_among(stream, SPATIAL_USAGES));
    if (stream->usage == XM_USAGE_POSITION)
        return "positions";
    return stream->usage == XM_USAGE_NORMAL ? "normals" : "tangents";
}

bool check_streams_can_move(const xm_scene *scene, const xm_mesh *mesh, unsigned usages,
                            xm_report *report)
{
    for (size_t i = 0; i < mesh->stream_count; i++) {
        const xm_stream *stream = &mesh->streams[i];
        if (stream_is_among(stream, usages) && stream->type != XM_FLOAT3 &&
            stream->type != XM_FLOAT4)
            return report_error(report, AT(scene->path, mesh->location),
                                "cannot change mesh '%s': its DeclData packs %s as type %d, and "
                                "only FLOAT3 and FLOAT4 can follow",
                                mesh->name ? mesh->name : "", contents_of(stream),
                                (int)stream->type);
    }
    return true;
}

void mesh_flip_handedness(xm_mesh *mesh)
{
    for (size_t s = 0; s < mesh->stream_count; s++) {
        const xm_stream *stream = &mesh->streams[s];
        if (stream->usage != XM_USAGE_TANGENT || stream->type != XM_FLOAT4)
            continue;
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            uint32_t *side = &stream->words[4 * i + 3];
            *side ^= *side << 1 ? 0x80000000U : 0;
        }
    }
}

void mesh_drop_streams(xm_mesh *mesh, unsigned usages)
{
    size_t kept = 0;
    for (size_t i = 0; i < mesh->stream_count; i++) {
        if (stream_is_among(&mesh->streams[i], usages) && mesh->streams[i].usage_index == 0)
            free(mesh->streams[i].words);
        else
            mesh->streams[kept++] = mesh->streams[i];
    }
    mesh->stream_count = kept;
}
