#include "formats/x/write/scenes.h"

#include "formats/x/tokens.h"
#include "formats/x/write/write.h"
#include "scene/matrix.h"
#include "scene/scene.h"

xm_scene *scene_of_parts(size_t count)
{
    xm_scene *scene = OWNED_ARRAY(xm_scene, 1);
    *scene = (xm_scene){.format = XM_FORMAT_OBJ,
                        .frames = OWNED_ARRAY(xm_frame, count),
                        .frame_count = count,
                        .meshes = OWNED_ARRAY(xm_mesh, count),
                        .mesh_count = count,
                        .materials = OWNED_ARRAY(xm_material, count),
                        .material_count = count};
    const xm_mesh triangle = {.name = "part",
                              .vertex_count = 3,
                              .positions = OWNED_LIST(xm_vec3, {0, 0, 2}, {0, 1, 2}, {1.5F, 0, 2}),
                              .normals = OWNED_LIST(xm_vec3, {0, 0, -1}, {0, 0, -1}, {0, 0, -1}),
                              .uvs = OWNED_LIST(xm_vec2, {0, 1}, {0, 0.25F}, {1, 1}),
                              .triangle_count = 1,
                              .indices = OWNED_LIST(uint32_t, 0, 1, 2),
                              .subsets = OWNED_LIST(uint32_t, 0),
                              .material_count = 1};
    uint32_t *numbers = OWNED_ARRAY(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = i;
        scene->frames[i] = (xm_frame){.name = "part", .parent = XM_NONE, .matrix = MATRIX_IDENTITY};
        scene->meshes[i] = triangle;
        scene->meshes[i].frame = i;
        scene->meshes[i].materials = &numbers[i];
        scene->materials[i] = material_default();
        scene->materials[i].name = "paint";
    }
    return scene;
}

static void add_vertex_data(xm_mesh *mesh)
{
    mesh->colors = OWNED_LIST(xm_color, {1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 0.5F});
    mesh->originals = OWNED_LIST(uint32_t, 0, 1, 1);
    mesh->stream_count = 3;
    mesh->streams = OWNED_LIST(
        xm_stream, {XM_SHORT4, XM_USAGE_TANGENT, .words = OWNED_LIST(uint32_t, 1, 2, 3, 4, 5, 6)},
        {XM_UBYTE4, XM_USAGE_FOG, 1, .words = OWNED_LIST(uint32_t, 7, 8, UINT32_MAX)},
        {XM_D3DCOLOR, XM_USAGE_COLOR, 1, .fvf = true, .words = OWNED_LIST(uint32_t, 10, 11, 12)});
    mesh->bone_count = 2;
    mesh->bones = OWNED_LIST(xm_bone,
                             {"arm", 1, MATRIX_IDENTITY, OWNED_LIST(uint32_t, 0, 2),
                              OWNED_LIST(float, 1, 0.5F), .weight_count = 2},
                             {"part", 0, MATRIX_IDENTITY, .weight_count = 0});
}

static void add_animation(xm_scene *scene)
{
    xm_channel *keys = OWNED_LIST(xm_channel, {NULL, XM_KEY_POSITION, OWNED_LIST(uint32_t, 0, 10),
                                               OWNED_LIST(float, 1, 2, 3, 4, 5, 6), 2});
    xm_track *track = OWNED_LIST(xm_track, {NULL, "arm", 1, keys, .channel_count = 1});
    scene->animations = OWNED_LIST(xm_animation, {"wave", 30, track, .track_count = 1});
    scene->animation_count = 1;
    scene->ticks_per_second = 30;
}

static void add_objects(xm_scene *scene)
{
    xm_member *members =
        OWNED_LIST(xm_member, {"SDWORD", "level", NULL, 0}, {"DWORD", "n", NULL, 0},
                   {"STRING", "words", OWNED_LIST(char *, "n"), 1}, {"Coords2d", "at", NULL, 0});
    scene->templates = OWNED_LIST(
        xm_template, {"Tag", "01234567-89AB-CDEF-0123-456789ABCDEF", members, 4, .open = true});
    scene->template_count = 1;

    xm_value *values = OWNED_LIST(
        xm_value, {XM_VALUE_INTEGER, .integer = (uint32_t)-3}, {XM_VALUE_INTEGER, .integer = 2},
        {XM_VALUE_STRING, .string = "a;b"}, {XM_VALUE_STRING, .string = ""},
        {XM_VALUE_FLOAT, .real = 0.5F}, {XM_VALUE_FLOAT, .real = -1});
    const xm_objects reference = {OWNED_LIST(xm_object, {.name = "arm"}), 1};
    scene->objects =
        (xm_objects){OWNED_LIST(xm_object, {"Tag", "tag", values, 6, .children = reference}), 1};

    xm_value *file = OWNED_LIST(xm_value, {XM_VALUE_STRING, .string = "skin.fx"});
    scene->materials[0].objects =
        (xm_objects){OWNED_LIST(xm_object, {"EffectInstance", NULL, file, .value_count = 1}), 1};
}

xm_scene *scene_of_everything(void)
{
    xm_scene *scene = scene_of_parts(2);
    scene->format = XM_FORMAT_BINARY;
    scene->mesh_count = scene->material_count = 1;
    scene->frames[1].name = "arm";
    scene->frames[1].parent = 0;
    scene->frames[1].matrix.m[12] = 5;
    scene->materials[0].texture = "maps\\skin.png";
    add_vertex_data(scene->meshes);
    add_animation(scene);
    add_objects(scene);
    return scene;
}

static void *noise(uint64_t *seed, size_t count)
{
    float *values = OWNED_ARRAY(float, count);
    for (size_t i = 0; i < count; i++)
        values[i] = random_between(seed, -100, 100);
    return values;
}

xm_scene *scene_of_noise(size_t vertex_count)
{
    uint64_t seed = vertex_count;
    xm_scene *scene = scene_of_parts(1);
    xm_mesh *mesh = scene->meshes;
    mesh->vertex_count = vertex_count;
    mesh->positions = noise(&seed, 3 * vertex_count);
    mesh->normals = noise(&seed, 3 * vertex_count);
    mesh->uvs = noise(&seed, 2 * vertex_count);
    mesh->triangle_count = 2 * vertex_count;
    mesh->subsets = OWNED_ARRAY(uint32_t, mesh->triangle_count);
    mesh->indices = OWNED_ARRAY(uint32_t, 3 * mesh->triangle_count);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        mesh->indices[i] = (uint32_t)((i / 6 + i % 3) % vertex_count);
    return scene;
}

written write_x(const xm_scene *scene, xm_format format, unsigned threads)
{
    output out = output_to_memory(test_report());
    const xm_save_options options = {.format = format, .threads = threads};
    assert_true(output_close(&out, x_write(scene, &out, &options, test_report())));
    const size_t size = out.memory.size;
    return (written){owned(buffer_take(&out.memory)), size};
}

/* Returns the size of the token's payload. */
static size_t add_token(buffer *words, x_token token, const char *payload, size_t room)
{
    uint32_t number = 0;
    memcpy(&number, payload, MIN_OF(room, sizeof number));
    switch (token) {
    case X_TOKEN_NAME:
    case X_TOKEN_STRING:
        assert_true(number <= room);
        buffer_format(words, token == X_TOKEN_NAME ? "%.*s " : "\"%.*s\" ", (int)number,
                      payload + 4);
        return 4 + (size_t)number;
    case X_TOKEN_INTEGER:
        buffer_format(words, "%lu ", (unsigned long)number);
        return 4;
    case X_TOKEN_GUID:
        buffer_format(words, "<%08lX> ", (unsigned long)number);
        return 16;
    case X_TOKEN_INTEGER_LIST:
    case X_TOKEN_FLOAT_LIST:
        buffer_format(words, "%c%lu ", token == X_TOKEN_FLOAT_LIST ? 'F' : 'I',
                      (unsigned long)number);
        return 4 + 4 * (size_t)number;
    default:
        assert_non_null(x_token_spelling(token));
        buffer_format(words, "%s ", x_token_spelling(token));
        return 0;
    }
}

const char *x_tokens_of(const xm_scene *scene)
{
    const written file = write_x(scene, XM_FORMAT_BINARY, 1);
    buffer words = {0};
    size_t at = X_HEADER_SIZE;
    while (at + 2 <= file.size) {
        uint16_t token;
        memcpy(&token, file.bytes + at, sizeof token);
        at += 2;
        at += add_token(&words, token, file.bytes + at, file.size - at);
    }
    assert_int_equal(at, file.size);
    return owned(buffer_take(&words));
}

void assert_same_bytes(written a, written b)
{
    size_t at = 0;
    while (at < MIN_OF(a.size, b.size) && a.bytes[at] == b.bytes[at])
        at++;
    const size_t from = at - MIN_OF(at, 120);
    if (at < MAX_OF(a.size, b.size))
        fail_msg("they differ at byte %lu:\n%.240s\n--- and ---\n%.240s", (unsigned long)at,
                 a.bytes + from, b.bytes + from);
}

/* Not by strstr, whose sanitized form measures the whole text at each call. */
size_t occurrences(const char *text, const char *part)
{
    const size_t length = strlen(part);
    size_t count = 0;
    for (; *text; text++)
        count += *text == *part && strncmp(text, part, length) == 0;
    return count;
}
