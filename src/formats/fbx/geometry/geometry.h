/* A Geometry object as the file has it: points, polygons, and the layers and deformers on them. */
#ifndef FORMATS_FBX_GEOMETRY_GEOMETRY_H
#define FORMATS_FBX_GEOMETRY_GEOMETRY_H

#include "formats/fbx/reader.h"

enum { FBX_MAX_UV_SETS = 8 }; /* as many as Direct3D 9 has */

/* MappingInformationType: what a layer has one value for. */
typedef enum fbx_mapping {
    FBX_UNMAPPED, /* there is no such layer */
    FBX_BY_CORNER,
    FBX_BY_POINT,
    FBX_BY_POLYGON,
    FBX_BY_EDGE,
    FBX_ALL_SAME
} fbx_mapping;

typedef struct fbx_layer {
    fbx_mapping mapping;
    fbx_text name;
    const fbx_array *values;
    const fbx_array *indices; /* empty if the values are direct */
} fbx_layer;

typedef struct fbx_cluster {
    const fbx_object *object;
    uint32_t node; /* the bone, or XM_NONE */
    const fbx_array *points, *weights;
    const fbx_array *transform; /* from the mesh's model to the bone, as they were bound */
    const fbx_array *link;      /* from the bone to the world, likewise */
} fbx_cluster;

/* One target of a blend shape. */
typedef struct fbx_shape {
    const fbx_record *channel;
    double percent; /* the channel's default weight */
    /* The percentage at which the channel meets each of its targets. Blender has one target, and
     * gives a percentage for each of its points instead. */
    const fbx_array *full_weights;
    const fbx_array *points, *offsets, *normal_offsets;
} fbx_shape;

/* Its object's `made` is its place among the geometries. */
typedef struct fbx_geometry {
    const fbx_object *object;
    const fbx_array *points;  /* three doubles each */
    const fbx_array *corners; /* each is a point's index, complemented where it ends a polygon */
    const fbx_array *edges;   /* each is the corner at which it starts */
    fbx_layer normals, colors, materials, smoothing, uvs[FBX_MAX_UV_SETS];
    size_t uv_count;
    LIST(fbx_cluster) clusters;
    LIST(fbx_shape) shapes; /* of the channels that are not at zero, channel by channel */
} fbx_geometry;

/* What reading the geometries found that will not be in the scene. */
typedef struct fbx_geometry_losses {
    tally layers, further_skins, dual_quaternions, morphs;
} fbx_geometry_losses;

/* Marks the arrays that the geometry needs, and leaves decoding them to the caller. Clear it either
 * way. */
bool fbx_read_geometry(fbx_reader *reader, fbx_geometry *geometry, fbx_geometry_losses *losses);
void fbx_geometry_clear(fbx_geometry *geometry);

static inline uint32_t fbx_point_of(int32_t corner)
{
    return (uint32_t)(corner < 0 ? ~corner : corner);
}

/* The corner after the last of the polygon that starts at `first`. */
static inline size_t fbx_polygon_end(const fbx_geometry *geometry, size_t first)
{
    size_t last = first;
    while (geometry->corners->integers[last] >= 0 && last + 1 < geometry->corners->count)
        last++;
    return last + 1;
}

static inline vector fbx_point(const fbx_geometry *geometry, size_t index)
{
    const double *point = geometry->points->doubles + 3 * index;
    return (vector){point[0], point[1], point[2]};
}

#endif
