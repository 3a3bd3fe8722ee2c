#include "formats/x/random_scene.h"

#include "formats/x/write/scenes.h"

enum { MAX_FRAMES = 12, MAX_MESHES = 3 * MAX_FRAMES };

typedef struct maker {
    uint64_t seed;
    xm_scene *scene;
} maker;

static uint32_t below(maker *make, size_t limit)
{
    return random_next(&make->seed) % (uint32_t)limit;
}

static bool one_in(maker *make, size_t odds)
{
    return below(make, odds) == 0;
}

/* Mostly a model's kind of number, and now and then any finite bits. */
static float any_float(maker *make)
{
    if (one_in(make, 4))
        return one_in(make, 2) ? (float)below(make, 3) : -0.0F;
    float value = random_between(&make->seed, -50, 50);
    if (one_in(make, 8)) {
        const uint32_t sign = below(make, 2) << 31, bits = sign | below(make, 0x7F800000);
        memcpy(&value, &bits, sizeof value);
    }
    return value;
}

static void *floats(maker *make, size_t count)
{
    float *values = OWNED_ARRAY(float, count);
    for (size_t i = 0; i < count; i++)
        values[i] = any_float(make);
    return values;
}

static uint32_t *integers(maker *make, size_t count, size_t limit)
{
    uint32_t *values = OWNED_ARRAY(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        values[i] = below(make, limit);
    return values;
}

static xm_matrix any_matrix(maker *make)
{
    return *(xm_matrix *)floats(make, 16);
}

/* Few enough that they often meet, before or after text has changed them. */
static char *any_text(maker *make)
{
    /* clang-format off */
    static char *const texts[] = {
        "a", "A", "a_b", "a.b", "a b", "a_b_2", "a-b", "-", "1", "1.5e3", "_1", "template", "Float",
        "Mesh", "Frame", "{", "} x {", "\"", "a\";", "#", "// a", "<a>", ";", "a\nb", "C:\\new\\",
        "\x95\x5C", "\x83\x7D\x83\x7B", "caf\xC3\xA9", "a123456789b123456789c123456789d123456789e"};
    /* clang-format on */
    return texts[below(make, COUNT_OF(texts))];
}

static char *any_name(maker *make)
{
    return one_in(make, 5) ? NULL : any_text(make);
}

/* ---- Opaque objects ------------------------------------------------------------------------- */

static void add_templates(xm_scene *scene)
{
    xm_member *cell =
        OWNED_LIST(xm_member, {"SWORD", "level", NULL, 0}, {"STRING", "a b", NULL, 0});
    xm_member *grid = OWNED_LIST(xm_member, {"DWORD", "n.1", NULL, 0},
                                 {"Cell.1", "cells", OWNED_LIST(char *, "n.1"), 1},
                                 {"FLOAT", "grid", OWNED_LIST(char *, "2", "n.1"), 2});
    scene->templates = OWNED_LIST(
        xm_template, {"Cell.1", "00000001-0002-0003-0405-060708090A0B", cell, .member_count = 2},
        {"Grid", "FEDCBA98-7654-3210-FEDC-BA9876543210", grid, 3, .open = true});
    scene->template_count = 2;
}

/* `kinds` has a letter for each value: count, integer, signed, float or text. */
static void add_values(maker *make, xm_object *object, const char *kinds, uint32_t count)
{
    for (; *kinds; kinds++) {
        xm_value value = {XM_VALUE_INTEGER, .integer = count};
        if (*kinds == 'i')
            value.integer = random_next(&make->seed);
        else if (*kinds == 's')
            value.integer = below(make, 200) - 100;
        else if (*kinds == 'f')
            value = (xm_value){XM_VALUE_FLOAT, .real = any_float(make)};
        else if (*kinds == 't')
            value = (xm_value){XM_VALUE_STRING, .string = one_in(make, 9) ? "" : any_text(make)};
        object->values[object->value_count++] = value;
    }
}

static xm_objects any_objects(maker *make, size_t depth);

static xm_object any_object(maker *make, size_t depth)
{
    static const char *const grids[] = {"c", "cstff", "cststffff"};
    static const char *const parameters[] = {"tc", "tcf", "tcff"};
    static const char *const undeclared[] = {"", "ifft", "ttiif"};
    xm_object object = {.name = any_name(make), .values = OWNED_ARRAY(xm_value, 9)};
    const uint32_t count = below(make, 3), kind = below(make, 4);
    object.type = (char *[]){"Grid", "EffectInstance", "Studio", "EffectParamFloats"}[kind];
    add_values(make, &object,
               (const char *[]){grids[count], "t", undeclared[count], parameters[count]}[kind],
               count);
    if (kind < 3 && depth < 3)
        object.children = any_objects(make, depth + 1);
    return object;
}

static xm_objects any_objects(maker *make, size_t depth)
{
    xm_objects objects = {.count = one_in(make, 3) ? 1 + below(make, 2) : 0};
    objects.items = objects.count ? OWNED_ARRAY(xm_object, objects.count) : NULL;
    for (size_t i = 0; i < objects.count; i++)
        objects.items[i] = depth > 0 && one_in(make, 4) ? (xm_object){.name = any_text(make)}
                                                        : any_object(make, depth);
    return objects;
}

/* ---- Meshes --------------------------------------------------------------------------------- */

static xm_material any_material(maker *make)
{
    const xm_color *colors = floats(make, 12);
    xm_material material = {any_name(make), colors[0], .specular = colors[1], colors[2]};
    material.power = any_float(make);
    material.texture = any_name(make);
    material.layer_count = one_in(make, 6) ? 1 + below(make, XM_MAX_LAYERS) : 0;
    material.layer_repeat = material.layer_count ? 8 : 0;
    for (size_t i = 0; i < material.layer_count; i++)
        material.layers[i].texture = any_text(make);
    material.objects = any_objects(make, 0);
    return material;
}

static void add_streams(maker *make, xm_mesh *mesh)
{
    mesh->stream_count = 1 + below(make, 3);
    mesh->streams = OWNED_ARRAY(xm_stream, mesh->stream_count);
    for (uint32_t i = 0; i < mesh->stream_count; i++) {
        xm_stream *stream = &mesh->streams[i];
        *stream = (xm_stream){below(make, XM_FLOAT16_4 + 1), .usage_index = 2 + i};
        stream->usage = below(make, XM_USAGE_SAMPLE + 1);
        if (i == 2)
            *stream = (xm_stream){XM_D3DCOLOR, XM_USAGE_COLOR, 1, .fvf = true};
        const size_t words = mesh->vertex_count * xm_stream_words(stream->type);
        stream->words =
            stream->type <= XM_FLOAT4 ? floats(make, words) : integers(make, words, UINT32_MAX);
    }
}

static void add_bones(maker *make, xm_mesh *mesh)
{
    mesh->bone_count = 1 + below(make, 3);
    mesh->bones = OWNED_ARRAY(xm_bone, mesh->bone_count);
    for (size_t i = 0; i < mesh->bone_count; i++) {
        xm_bone *bone = &mesh->bones[i];
        bone->name = any_text(make);
        bone->offset = any_matrix(make);
        bone->weight_count = below(make, 20);
        bone->vertices = integers(make, bone->weight_count, mesh->vertex_count);
        bone->weights = floats(make, bone->weight_count);
    }
}

static xm_mesh any_mesh(maker *make)
{
    const size_t vertices = 3 + below(make, 30), triangles = 1 + below(make, 30);
    xm_mesh mesh = {any_name(make), .vertex_count = vertices, .triangle_count = triangles};
    mesh.positions = floats(make, 3 * vertices);
    mesh.normals = one_in(make, 4) ? NULL : floats(make, 3 * vertices);
    mesh.uvs = one_in(make, 3) ? NULL : floats(make, 2 * vertices);
    mesh.colors = one_in(make, 3) ? floats(make, 4 * vertices) : NULL;
    mesh.originals = one_in(make, 4) ? OWNED_ARRAY(uint32_t, vertices) : NULL;
    for (uint32_t i = 0; mesh.originals && i < vertices; i++)
        mesh.originals[i] = one_in(make, 3) ? 0 : i;
    mesh.indices = integers(make, 3 * triangles, vertices);
    const size_t materials = make->scene->material_count;
    mesh.material_count = 1 + below(make, MIN_OF(materials, 3));
    mesh.materials = integers(make, mesh.material_count, materials);
    for (size_t i = 1; i < mesh.material_count; i++)
        mesh.materials[i] = (uint32_t)((mesh.materials[0] + i) % materials);
    mesh.subsets = integers(make, triangles, mesh.material_count);
    if (one_in(make, 3))
        add_streams(make, &mesh);
    if (one_in(make, 3))
        add_bones(make, &mesh);
    mesh.objects = any_objects(make, 0);
    return mesh;
}

/* ---- The tree and its animations ------------------------------------------------------------ */

static void add_children(maker *make, uint32_t parent)
{
    xm_scene *scene = make->scene;
    for (size_t left = below(make, 3); left > 0; left--) {
        const bool instance = scene->mesh_count > 0 && one_in(make, 4);
        xm_mesh mesh = instance ? scene->meshes[below(make, scene->mesh_count)] : any_mesh(make);
        mesh.instance = instance;
        mesh.frame = parent;
        scene->meshes[scene->mesh_count++] = mesh;
    }
    for (size_t left = below(make, 4); left > 0 && scene->frame_count < MAX_FRAMES; left--) {
        xm_frame *frame = &scene->frames[scene->frame_count];
        *frame = (xm_frame){any_name(make), .parent = parent};
        frame->matrix = any_matrix(make);
        frame->objects = any_objects(make, 0);
        add_children(make, (uint32_t)scene->frame_count++);
    }
}

static uint32_t frame_named(const xm_scene *scene, const char *name)
{
    for (uint32_t i = 0; i < scene->frame_count; i++)
        if (scene->frames[i].name && strcmp(scene->frames[i].name, name) == 0)
            return i;
    return XM_NONE;
}

static xm_track any_track(maker *make)
{
    static const xm_key_type types[] = {XM_KEY_ROTATION, XM_KEY_SCALE, XM_KEY_POSITION,
                                        XM_KEY_MATRIX};
    xm_track track = {any_name(make), .channels = OWNED_ARRAY(xm_channel, 3)};
    track.frame_name = any_text(make);
    track.frame = frame_named(make->scene, track.frame_name);
    track.channel_count = below(make, 4);
    for (size_t i = 0; i < track.channel_count; i++) {
        xm_channel *channel = &track.channels[i];
        channel->name = any_name(make);
        channel->type = types[below(make, COUNT_OF(types))];
        channel->key_count = 1 + below(make, 5);
        channel->times = integers(make, channel->key_count, 1000);
        for (size_t key = 1; key < channel->key_count; key++)
            channel->times[key] += channel->times[key - 1] + 1;
        channel->values = floats(make, channel->key_count * xm_key_floats(channel->type));
    }
    track.objects = any_objects(make, 0);
    return track;
}

static void add_animations(maker *make)
{
    xm_scene *scene = make->scene;
    scene->ticks_per_second = one_in(make, 2) ? 24 : 0;
    scene->animation_count = below(make, 3);
    scene->animations = OWNED_ARRAY(xm_animation, scene->animation_count);
    for (size_t i = 0; i < scene->animation_count; i++) {
        xm_animation *animation = &scene->animations[i];
        animation->name = any_name(make);
        animation->ticks_per_second = scene->ticks_per_second * (i > 0 ? 1 + below(make, 2) : 1);
        animation->track_count = below(make, 4);
        animation->tracks = OWNED_ARRAY(xm_track, animation->track_count);
        for (size_t j = 0; j < animation->track_count; j++)
            animation->tracks[j] = any_track(make);
    }
}

xm_scene *random_scene(uint64_t seed)
{
    xm_scene *scene = OWNED_ARRAY(xm_scene, 1);
    maker make = {seed, scene};
    scene->format = XM_FORMAT_BINARY;
    add_templates(scene);
    scene->material_count = 1 + below(&make, 5);
    scene->materials = OWNED_ARRAY(xm_material, scene->material_count);
    for (size_t i = 0; i < scene->material_count; i++)
        scene->materials[i] = any_material(&make);
    scene->frames = OWNED_ARRAY(xm_frame, MAX_FRAMES);
    scene->meshes = OWNED_ARRAY(xm_mesh, MAX_MESHES);
    add_children(&make, XM_NONE);
    for (size_t i = 0; i < scene->mesh_count; i++)
        for (size_t j = 0; j < scene->meshes[i].bone_count; j++)
            scene->meshes[i].bones[j].frame = frame_named(scene, scene->meshes[i].bones[j].name);
    add_animations(&make);
    scene->objects = any_objects(&make, 0);
    assert_true(xm_validate(scene, test_report()));
    return scene;
}
