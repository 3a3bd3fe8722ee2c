#include "passes/rig.h"

#include "scene/remap.h"

enum { FRAMES = 7, MESHES = 4, MATERIALS = 3, KEYS = 3, TICKS_PER_KEY = 10 };

xm_scene *rig_shape(xm_shape_kind kind, uint32_t segments)
{
    const xm_shape_options options = {.kind = kind, .segments = {segments}};
    return owned_scene(xm_shape(&options, test_report()));
}

static bool one_in(uint64_t *seed, uint32_t odds)
{
    return random_next(seed) % odds == 0;
}

static float *floats_between(uint64_t *seed, size_t count, float low, float high)
{
    float *values = OWNED_ARRAY(float, count);
    for (size_t i = 0; i < count; i++)
        values[i] = random_between(seed, low, high);
    return values;
}

/* A stretch, a turn about each axis and a move. */
static xm_matrix any_placement(uint64_t *seed)
{
    xm_matrix matrix = MATRIX_IDENTITY;
    for (size_t axis = 0; axis < 3; axis++)
        matrix.m[5 * axis] = random_between(seed, 0.7F, 1.4F);
    for (size_t a = 0; a < 3; a++) {
        const size_t b = (a + 1) % 3;
        const float angle = random_between(seed, -3, 3);
        xm_matrix turn = MATRIX_IDENTITY;
        turn.m[5 * a] = turn.m[5 * b] = cosf(angle);
        turn.m[4 * a + b] = sinf(angle);
        turn.m[4 * b + a] = -sinf(angle);
        matrix = matrix_multiply(&matrix, &turn);
    }
    memcpy(matrix.m + 12, floats_between(seed, 3, -2, 2), 3 * sizeof(float));
    return matrix;
}

/* Frames 1 to 3 may be bones or be animated, and so need names. */
static void add_frames(xm_scene *scene, uint64_t *seed)
{
    static char *const names[FRAMES] = {"root", "hip", "knee", "foot", "merged", NULL, "hat"};
    scene->frames = OWNED_ARRAY(xm_frame, FRAMES);
    scene->frame_count = FRAMES;
    for (uint32_t i = 0; i < FRAMES; i++) {
        xm_frame *frame = &scene->frames[i];
        frame->name = names[i];
        frame->parent = i == 0 || one_in(seed, 4) ? XM_NONE : random_next(seed) % i;
        frame->matrix = one_in(seed, 3) ? MATRIX_IDENTITY : any_placement(seed);
        for (size_t j = one_in(seed, 5) ? 0 : 3; j < 3; j++)
            frame->matrix.m[j] *= -1;
    }
}

/* Weights follow the height, so that the two sides of a seam move alike. */
static void add_skin(xm_mesh *mesh, const xm_scene *scene, uint64_t *seed)
{
    mesh->bone_count = 3;
    mesh->bones = OWNED_ARRAY(xm_bone, 3);
    for (uint32_t b = 0; b < 3; b++) {
        xm_bone *bone = &mesh->bones[b];
        *bone = (xm_bone){scene->frames[b + 1].name, b + 1, .offset = any_placement(seed)};
        bone->vertices = OWNED_ARRAY(uint32_t, mesh->vertex_count);
        bone->weights = OWNED_ARRAY(float, mesh->vertex_count);
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            const float weight = 1 - fabsf(mesh->positions[i].y * 1.5F + 1 - (float)b * 0.5F);
            bone->vertices[bone->weight_count] = i;
            bone->weights[bone->weight_count] = weight;
            bone->weight_count += weight > 0.01F;
        }
    }
}

static void add_tangent_stream(xm_mesh *mesh)
{
    mesh->streams = OWNED_LIST(xm_stream, {XM_FLOAT4, XM_USAGE_TANGENT, .usage_index = 1});
    mesh->streams->words = OWNED_ARRAY(uint32_t, 4 * mesh->vertex_count);
    mesh->stream_count = 1;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float tangent[4] = {mesh->normals[i].y, mesh->normals[i].z, mesh->normals[i].x, 1};
        memcpy(mesh->streams->words + 4 * i, tangent, sizeof tangent);
    }
}

static xm_mesh any_mesh(const xm_scene *scene, uint64_t *seed)
{
    static const xm_shape_kind kinds[] = {XM_SHAPE_BOX, XM_SHAPE_CYLINDER, XM_SHAPE_SPHERE,
                                          XM_SHAPE_TORUS};
    const xm_shape_kind kind = kinds[random_next(seed) % COUNT_OF(kinds)];
    xm_mesh mesh = *rig_shape(kind, kind == XM_SHAPE_BOX ? 2 : 8)->meshes;
    mesh.material_count = 2;
    mesh.materials = OWNED_LIST(uint32_t, 2, random_next(seed) % 2);
    for (size_t i = 0; i < mesh.triangle_count; i++)
        mesh.subsets[i] = mesh.positions[mesh.indices[3 * i]].x > 0;
    mesh.uvs = one_in(seed, 5) ? NULL : mesh.uvs;
    mesh.colors = one_in(seed, 2) ? OWNED_ARRAY(xm_color, mesh.vertex_count) : NULL;
    for (size_t i = 0; mesh.colors && i < mesh.vertex_count; i++)
        mesh.colors[i] = (xm_color){fabsf(mesh.positions[i].y), 0, 0.5F, 1};
    mesh.originals = one_in(seed, 3) ? OWNED_ARRAY(uint32_t, mesh.vertex_count) : NULL;
    for (uint32_t i = 0; mesh.originals && i < mesh.vertex_count; i++)
        mesh.originals[i] = i;
    if (one_in(seed, 2))
        add_skin(&mesh, scene, seed);
    else if (one_in(seed, 2))
        add_tangent_stream(&mesh);
    return mesh;
}

static xm_channel any_channel(xm_key_type type, uint64_t *seed)
{
    xm_channel channel = {.type = type, .key_count = KEYS};
    channel.times = OWNED_LIST(uint32_t, 0, TICKS_PER_KEY, 2 * TICKS_PER_KEY);
    channel.values =
        floats_between(seed, KEYS * xm_key_floats(type), type == XM_KEY_SCALE ? 0.7F : -1.4F, 1.4F);
    for (size_t i = 0; type == XM_KEY_MATRIX && i < KEYS; i++) {
        const xm_matrix key = any_placement(seed);
        memcpy(channel.values + 16 * i, key.m, sizeof key.m);
    }
    return channel;
}

static void add_animation(xm_scene *scene, uint64_t *seed)
{
    scene->ticks_per_second = TICKS_PER_KEY;
    scene->animations = OWNED_LIST(xm_animation, {"walk", .ticks_per_second = TICKS_PER_KEY});
    scene->animation_count = 1;
    scene->animations->tracks = OWNED_ARRAY(xm_track, 3);
    for (uint32_t frame = 1; frame <= 3; frame += 1 + one_in(seed, 3)) {
        xm_track *track = &scene->animations->tracks[scene->animations->track_count++];
        *track = (xm_track){.frame_name = scene->frames[frame].name, .frame = frame};
        track->channels = OWNED_ARRAY(xm_channel, 3);
        track->channel_count = one_in(seed, 2) ? 3 : 1;
        for (size_t i = 0; i < track->channel_count; i++)
            track->channels[i] =
                any_channel(track->channel_count == 1 ? XM_KEY_MATRIX : (xm_key_type)i, seed);
    }
}

xm_scene *rig_scene(uint64_t seed, bool animated)
{
    xm_scene scene = {.format = XM_FORMAT_BINARY, .material_count = MATERIALS};
    scene.materials =
        OWNED_LIST(xm_material, {"a", .power = 1}, {"b", .power = 2}, {"c", .power = 3});
    add_frames(&scene, &seed);
    scene.meshes = OWNED_ARRAY(xm_mesh, MESHES);
    scene.mesh_count = 1 + random_next(&seed) % MESHES;
    for (size_t i = 0; i < scene.mesh_count; i++) {
        const bool instance = i > 0 && one_in(&seed, 4);
        scene.meshes[i] = instance ? scene.meshes[0] : any_mesh(&scene, &seed);
        scene.meshes[i].instance = instance;
        scene.meshes[i].frame = one_in(&seed, 6) ? XM_NONE : random_next(&seed) % FRAMES;
    }
    if (animated)
        add_animation(&scene, &seed);
    assert_true(xm_validate(&scene, test_report()));
    return owned_scene(xm_copy(&scene, test_report()));
}

void rig_unweld(xm_scene *scene)
{
    for (xm_mesh *mesh = scene->meshes; mesh < scene->meshes + scene->mesh_count; mesh++) {
        assert_true(mesh_remap_vertices(mesh, mesh->indices, 3 * mesh->triangle_count));
        for (uint32_t i = 0; i < mesh->vertex_count; i++)
            mesh->indices[i] = i;
    }
}

/* ---- Looks ---------------------------------------------------------------------------------- */

static double blend_of(vector v)
{
    return vector_dot(v, (vector){0.9, 1.3, 0.6});
}

/* The stream's direction in the world, and on which side the binormal then lies. */
static double tangent_trait(const xm_mesh *mesh, size_t vertex, const xm_matrix *to_world)
{
    if (mesh->stream_count == 0 || mesh->streams->usage_index != 1)
        return 0;
    float t[4];
    memcpy(t, mesh->streams->words + 4 * vertex, sizeof t);
    return blend_of(vector_unit(matrix_direction(to_world, (vector){t[0], t[1], t[2]}))) +
           t[3] * copysign(1, matrix_determinant(to_world));
}

static void add_looks(double *sums, const xm_scene *scene, const xm_mesh *mesh,
                      const xm_matrix *world, const xm_matrix *view)
{
    xm_vec3 *positions = OWNED_ARRAY(xm_vec3, mesh->vertex_count);
    xm_vec3 *normals = OWNED_ARRAY(xm_vec3, mesh->vertex_count);
    assert_true(xm_pose_mesh(mesh, world, positions, normals, test_report()));
    const xm_matrix to_world = matrix_multiply(matrix_of_frame(world, mesh->frame), view);
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        const uint32_t *at = mesh->indices + 3 * t;
        vector p[3];
        for (size_t i = 0; i < 3; i++)
            p[i] = matrix_point(view, vector_of(positions[at[i]]));
        const vector facing = vector_facing(p[0], p[1], p[2]);
        const double area = vector_length(facing) / 2;
        sums[TRAIT_AREA] += area;
        sums[TRAIT_VOLUME] += vector_dot(p[0], facing) / copysign(6, matrix_determinant(view));
        for (size_t i = 0; i < 3; i++) {
            const double traits[TRAIT_COUNT] = {
                [TRAIT_MATERIAL] = scene->materials[mesh->materials[mesh->subsets[t]]].power,
                [TRAIT_COLOR] = mesh->colors ? mesh->colors[at[i]].r : 1,
                [TRAIT_UV] = mesh->uvs ? mesh->uvs[at[i]].u + 2 * mesh->uvs[at[i]].v : 0,
                [TRAIT_NORMAL] = blend_of(matrix_normal(view, vector_of(normals[at[i]]))),
                [TRAIT_TANGENT] = tangent_trait(mesh, at[i], &to_world)};
            for (size_t which = TRAIT_PLACE; which < TRAIT_COUNT; which++)
                sums[which] += area * sin(blend_of(p[i]) + traits[which]);
        }
    }
}

looks looks_of(const xm_scene *scene, const xm_matrix *view)
{
    looks found = {0};
    xm_matrix *world = OWNED_ARRAY(xm_matrix, scene->frame_count);
    for (size_t pose = 0; pose < (scene->animation_count ? 3 : 1); pose++) {
        xm_pose(scene, pose ? scene->animations : NULL, 0.7 * (double)pose, world);
        for (size_t i = 0; i < scene->mesh_count; i++)
            add_looks(found.sums[pose], scene, &scene->meshes[i], world,
                      view ? view : &MATRIX_IDENTITY);
        if (pose > 0)
            found.sums[pose][TRAIT_TANGENT] = 0;
    }
    return found;
}

void assert_looks(const xm_scene *scene, looks expected, trait last)
{
    assert_true(xm_validate(scene, test_report()));
    const looks actual = looks_of(scene, NULL);
    for (size_t pose = 0; pose < 3; pose++) {
        const double *got = actual.sums[pose], *wanted = expected.sums[pose];
        for (size_t which = 0; which <= last; which++)
            if (!(fabs(got[which] - wanted[which]) <= 2e-5 * wanted[TRAIT_AREA]))
                fail_msg("trait %zu of pose %zu is %.9g, not %.9g", which, pose, got[which],
                         wanted[which]);
    }
}

static uint64_t edge_hash(xm_vec3 from, xm_vec3 to)
{
    const float ends[6] = {from.x + 0, from.y + 0, from.z + 0, to.x + 0, to.y + 0, to.z + 0};
    uint32_t words[6];
    memcpy(words, ends, sizeof words);
    uint64_t hash = 0;
    for (size_t i = 0; i < 6; i++)
        hash = (hash ^ hash >> 29 ^ words[i]) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

bool is_watertight(const xm_scene *scene)
{
    uint64_t balance = 0;
    for (const xm_mesh *mesh = scene->meshes; mesh < scene->meshes + scene->mesh_count; mesh++) {
        for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
            const xm_vec3 a = mesh->positions[mesh->indices[i]];
            const xm_vec3 b = mesh->positions[mesh->indices[i % 3 == 2 ? i - 2 : i + 1]];
            balance += edge_hash(a, b) - edge_hash(b, a);
        }
    }
    return balance == 0;
}

xm_measures measures_of(const xm_scene *scene)
{
    xm_measures measures;
    assert_true(xm_measure(scene, &measures, test_report()));
    return measures;
}
