/* The further streams of a mesh that hold points or directions, and so must move with it. */
#ifndef PASSES_STREAMS_H
#define PASSES_STREAMS_H

#include "xmesh.h"

#include <string.h>

#define USAGE_BIT(usage) (1U << (usage))
enum {
    TANGENT_USAGES = USAGE_BIT(XM_USAGE_TANGENT) | USAGE_BIT(XM_USAGE_BINORMAL),
    SPATIAL_USAGES = TANGENT_USAGES | USAGE_BIT(XM_USAGE_POSITION) | USAGE_BIT(XM_USAGE_NORMAL)
};

static inline bool stream_is_among(const xm_stream *stream, unsigned usages)
{
    return (unsigned)stream->usage <= XM_USAGE_SAMPLE && (usages & USAGE_BIT(stream->usage)) != 0;
}

/* These two are for FLOAT3 and FLOAT4 streams. */
static inline xm_vec3 stream_get(const xm_stream *stream, size_t vertex)
{
    xm_vec3 value;
    memcpy(&value, stream->words + vertex * xm_stream_words(stream->type), sizeof value);
    return value;
}

static inline void stream_set(const xm_stream *stream, size_t vertex, xm_vec3 value)
{
    memcpy(stream->words + vertex * xm_stream_words(stream->type), &value, sizeof value);
}

/* Zero keeps its sign, so that no -0 appears and a second call restores every bit. */
static inline float negated(float value)
{
    return value == 0 ? value : -value;
}

static inline xm_vec3 opposite(xm_vec3 v)
{
    return (xm_vec3){negated(v.x), negated(v.y), negated(v.z)};
}

/* False, with an error, if a stream of these usages is anything but FLOAT3 or FLOAT4. */
bool check_streams_can_move(const xm_scene *scene, const xm_mesh *mesh, unsigned usages,
                            xm_report *report);

/* The fourth float of a tangent says on which side of it the binormal lies. This negates it. */
void mesh_flip_handedness(xm_mesh *mesh);

/* Removes the streams of these usages whose usage index is 0. */
void mesh_drop_streams(xm_mesh *mesh, unsigned usages);

#endif
