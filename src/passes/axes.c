/* With G for the map, a vertex v becomes v G and a matrix M becomes G^-1 M G. So an identity frame
 * stays one, and loaders that ignore frames see the change too. */
#include "passes/axes.h"

#include "base/report.h"
#include "passes/opaque.h"
#include "passes/streams.h"
#include "scene/matrix.h"
#include "scene/vector.h"

#include <float.h>

typedef struct mapper {
    size_t from[4]; /* with the homogeneous coordinate, which stays */
    double factors[4], signs[3];
    bool mirrors, stretches;
    unsigned usages;           /* of the streams that change */
    bool rehearsal, overflows; /* a rehearsal stores nothing */
} mapper;

bool axis_map_mirrors(axis_map map)
{
    const bool odd_order = (map.from[0] + 1) % 3 != map.from[1];
    return odd_order ^ (map.factors[0] < 0) ^ (map.factors[1] < 0) ^ (map.factors[2] < 0);
}

/* Zero keeps its sign, as in negated(). */
static void store(mapper *map, float *slot, float old, double factor)
{
    const double value = old == 0 ? old : old * factor;
    map->overflows |= fabs(value) > FLT_MAX;
    if (!map->rehearsal)
        *slot = (float)value;
}

static void map_triple(mapper *map, float values[static 3], const double factors[static 3])
{
    const float old[3] = {values[0], values[1], values[2]};
    for (size_t i = 0; i < 3; i++)
        store(map, &values[i], old[map->from[i]], factors[i]);
}

static xm_vec3 map_vector(mapper *map, xm_vec3 v, xm_usage usage)
{
    float values[3] = {v.x, v.y, v.z};
    map_triple(map, values, usage == XM_USAGE_POSITION ? map->factors : map->signs);
    v = (xm_vec3){values[0], values[1], values[2]};
    if (usage == XM_USAGE_POSITION || !map->stretches || map->rehearsal)
        return v;
    const vector by = {fabs(map->factors[0]), fabs(map->factors[1]), fabs(map->factors[2])};
    return vector_rounded(vector_unit(usage == XM_USAGE_NORMAL
                                          ? (vector){v.x / by.x, v.y / by.y, v.z / by.z}
                                          : (vector){v.x * by.x, v.y * by.y, v.z * by.z}));
}

static void map_matrix(mapper *map, float m[static 16])
{
    float old[16];
    memcpy(old, m, sizeof old);
    for (size_t row = 0; row < 4; row++)
        for (size_t column = 0; column < 4; column++)
            store(map, &m[4 * row + column], old[4 * map->from[row] + map->from[column]],
                  map->factors[column] / map->factors[row]);
}

static void map_mesh(mapper *map, xm_mesh *mesh)
{
    for (size_t i = 0; i < mesh->vertex_count; i++)
        mesh->positions[i] = map_vector(map, mesh->positions[i], XM_USAGE_POSITION);
    for (size_t i = 0; mesh->normals && !map->rehearsal && i < mesh->vertex_count; i++)
        mesh->normals[i] = map_vector(map, mesh->normals[i], XM_USAGE_NORMAL);
    for (size_t s = 0; s < mesh->stream_count; s++) {
        const xm_stream *stream = &mesh->streams[s];
        for (size_t i = 0; stream_is_among(stream, map->usages) && i < mesh->vertex_count; i++)
            stream_set(stream, i, map_vector(map, stream_get(stream, i), stream->usage));
    }
    if (map->mirrors && !map->rehearsal)
        mesh_flip_handedness(mesh);
    for (size_t i = 0; i < mesh->bone_count; i++)
        map_matrix(map, mesh->bones[i].offset.m);
}

static void map_channel(mapper *map, const xm_channel *channel)
{
    /* In a mirror, a turn about the mirrored axis goes the other way. */
    const double turn = map->mirrors ? -1 : 1, unchanged[3] = {1, 1, 1};
    const double axis[3] = {map->signs[0] * turn, map->signs[1] * turn, map->signs[2] * turn};
    for (size_t i = 0; i < channel->key_count; i++) {
        float *key = channel->values + i * xm_key_floats(channel->type);
        if (channel->type == XM_KEY_MATRIX)
            map_matrix(map, key);
        else if (channel->type == XM_KEY_ROTATION)
            map_triple(map, key + 1, axis);
        else
            map_triple(map, key, channel->type == XM_KEY_SCALE ? unchanged : map->factors);
    }
}

static void map_scene(mapper *map, xm_scene *scene)
{
    for (size_t i = 0; i < scene->mesh_count; i++)
        map_mesh(map, &scene->meshes[i]);
    for (size_t i = 0; i < scene->frame_count; i++)
        map_matrix(map, scene->frames[i].matrix.m);
    for (size_t a = 0; a < scene->animation_count; a++)
        for (size_t t = 0; t < scene->animations[a].track_count; t++)
            for (size_t c = 0; c < scene->animations[a].tracks[t].channel_count; c++)
                map_channel(map, &scene->animations[a].tracks[t].channels[c]);
}

/* A stretched turn is a shear, which loaders lose as they take it apart to blend the keys. */
static bool check_keys_can_stretch(const xm_scene *scene, xm_report *report)
{
    for (size_t a = 0; a < scene->animation_count; a++) {
        for (size_t t = 0; t < scene->animations[a].track_count; t++) {
            const xm_track *track = &scene->animations[a].tracks[t];
            for (size_t c = 0; c < track->channel_count; c++)
                if (track->channels[c].type != XM_KEY_POSITION && track->channels[c].key_count)
                    return report_error(report, AT(scene->path, track->location),
                                        "cannot scale the axes unequally: that would shear the "
                                        "animated frame '%s', and keys cannot hold a shear; use "
                                        "one scale for all three",
                                        track->frame_name ? track->frame_name : "");
        }
    }
    return true;
}

bool scene_map_axes(xm_scene *scene, axis_map axes, xm_report *report)
{
    mapper map = {.from[3] = 3, .factors[3] = 1, .mirrors = axis_map_mirrors(axes)};
    for (size_t i = 0; i < 3; i++) {
        map.from[i] = axes.from[i];
        map.factors[i] = axes.factors[i];
        map.signs[i] = copysign(1, axes.factors[i]);
        map.stretches |= fabsf(axes.factors[i]) != fabsf(axes.factors[0]);
        map.rehearsal |= fabsf(axes.factors[i]) != 1;
        const bool turns = map.stretches || axes.from[i] != i || axes.factors[i] < 0;
        map.usages |= turns ? SPATIAL_USAGES : USAGE_BIT(XM_USAGE_POSITION);
    }
    if (!check_objects_can_move(scene, report) ||
        (map.stretches && !check_keys_can_stretch(scene, report)))
        return false;
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (!check_streams_can_move(scene, &scene->meshes[i], map.usages, report))
            return false;
    if (map.rehearsal)
        map_scene(&map, scene);
    if (map.overflows)
        return report_error(report, IN_FILE(scene->path),
                            "cannot scale by that much: a coordinate would not fit in a float");
    map.rehearsal = false;
    map_scene(&map, scene);
    const double origin[3] = {scene->origin[0], scene->origin[1], scene->origin[2]};
    for (size_t i = 0; i < 3; i++)
        scene->origin[i] = origin[map.from[i]] * map.factors[i];
    return true;
}

void scene_reverse_winding(xm_scene *scene, xm_report *report)
{
    const numbered_objects before = count_numbered_objects(scene);
    for (size_t m = 0; m < scene->mesh_count; m++) {
        xm_mesh *mesh = &scene->meshes[m];
        for (size_t i = 0; i < mesh->triangle_count; i++) {
            uint32_t *corners = mesh->indices + 3 * i;
            const uint32_t second = corners[1];
            corners[1] = corners[2];
            corners[2] = second;
        }
        reverse_numbered_objects(mesh);
    }
    report_dropped_objects(scene, before, report);
}

bool mesh_is_mirrored(const xm_mesh *mesh, const xm_matrix *world)
{
    for (size_t i = 0; i < mesh->bone_count; i++) {
        const xm_bone *bone = &mesh->bones[i];
        if (bone->frame != XM_NONE && bone->weight_count > 0)
            return matrix_determinant(&bone->offset) * matrix_determinant(&world[bone->frame]) < 0;
    }
    return matrix_determinant(matrix_of_frame(world, mesh->frame)) < 0;
}
