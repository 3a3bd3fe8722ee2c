/* What the .X reader makes of good files, in every encoding and spelling. */
#include "formats/x/read/samples.h"

#include "base/buffer.h"
#include "base/text.h"

#define ZLIB_CONST
#include <zlib.h>

static const xm_scene *loaded(written file)
{
    const xm_scene *scene = try_load(file);
    assert_string_equal(test_messages(), "");
    assert_non_null(scene);
    return scene;
}

static void assert_is_the_arm(const xm_scene *scene)
{
    const xm_mesh *mesh = scene->meshes;
    assert_int_equal(scene->frame_count, 2);
    assert_string_equal(scene->frames[1].name, "Elbow");
    assert_int_equal(scene->frames[1].parent, 0);
    assert_true(scene->frames[0].matrix.m[14] == 5 && scene->frames[1].matrix.m[13] == 2);

    assert_true(scene->mesh_count == 1 && mesh->frame == 0 && mesh->vertex_count == 4);
    assert_vec3(mesh->positions[2], 0, 3, 0);
    assert_vec3(mesh->normals[0], -0.6, -0.5, -0.6);
    assert_true(mesh->uvs[0].u == 0 && mesh->uvs[0].v == 1);
    assert_memory_equal(mesh->indices, ((uint32_t[]){0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}), 48);
    assert_memory_equal(mesh->subsets, ((uint32_t[]){0, 0, 0, 1}), 16);

    const xm_material *paint = &scene->materials[mesh->materials[0]];
    assert_color(paint->diffuse, 1, 0.5, 0.25, 1);
    assert_true(paint->power == 8 && paint->specular.g == 0.5F && paint->emissive.b == 0.125F);
    assert_string_equal(paint->texture, "../samples/lighthouse.png");
    assert_string_equal(scene->materials[mesh->materials[1]].name, "Glass");

    const xm_bone *elbow = &mesh->bones[1];
    assert_true(mesh->bone_count == 2 && elbow->frame == 1 && elbow->offset.m[13] == -2);
    assert_true(elbow->weight_count == 1 && elbow->vertices[0] == 2 && elbow->weights[0] == 0.75F);

    const xm_track *track = scene->animations[0].tracks;
    assert_int_equal(scene->animations[0].ticks_per_second, 24);
    assert_true(track->frame == 1 && track->channel_count == 3);
    assert_true(track->channels[0].times[1] == 48 && track->channels[0].values[5] == 0.6F);
    assert_true(track->channels[2].type == XM_KEY_POSITION && track->channels[2].values[1] == 2);
}

TEST(every_encoding_gives_the_same_scene)
{
    const xm_scene *scene = load_file("testdata/x/arm.x");
    assert_is_the_arm(scene);
    assert_contains(scene->materials[0].texture_path, "lighthouse.png");
    assert_int_equal(scene->frames[1].location.line, 39);
    assert_int_equal(scene->frames[1].location.column, 3);
    for (xm_format format = XM_FORMAT_TEXT; format <= XM_FORMAT_BZIP; format++) {
        const xm_scene *again = loaded(write_x(scene, format, 1));
        assert_int_equal(again->format, format);
        assert_is_the_arm(again);
    }
}

TEST(what_has_no_field_is_kept)
{
    const xm_scene *scene = load_file("testdata/x/quirks.x");
    assert_string_equal(test_messages(), "");
    const xm_object *spawn = scene->frames[0].objects.items;
    assert_string_equal(spawn->name, "player one");
    assert_true(spawn->values[0].real == 1.5F && spawn->values[1].integer == (uint32_t)-2);
    assert_string_equal(spawn->values[2].string, "}");
    assert_null(spawn->children.items[0].type);
    assert_string_equal(spawn->children.items[0].name, "Lamp");

    /* Its template makes a FLOAT of "7". */
    const xm_object *light = scene->frames[1].objects.items;
    assert_int_equal(light->value_count, 7);
    assert_true(light->values[4].kind == XM_VALUE_FLOAT && light->values[4].real == 7);
    assert_string_equal(light->values[6].string, "a;b # c");
    assert_string_equal(scene->templates[0].guid, "0A1B2C3D-0000-4000-8000-00000000ABCD");
    assert_string_equal(scene->templates[0].members[2].dimensions[1], "n");
    assert_string_equal(scene->templates[0].restrictions[0].name, "Spawn");
    assert_string_equal(scene->materials[1].objects.items[0].children.items[0].type,
                        "EffectParamFloats");
    assert_string_equal(scene->animations[0].tracks[0].objects.items[0].type, "AnimationOptions");
}

TEST(vertices_keep_their_numbers_and_copies_carry_everything)
{
    const xm_scene *scene = load_file("testdata/x/quirks.x");
    const xm_mesh *mesh = scene->meshes, *instance = &scene->meshes[2];
    assert_memory_equal(mesh->indices, ((uint32_t[]){0, 1, 2, 0, 2, 4, 5, 3, 6}), 36);
    assert_vec3(mesh->normals[2], 0, 1, 0);
    assert_vec3(mesh->normals[5], 0.6, 0.8, 0);
    assert_vec3(mesh->positions[5], 1, 0, 1);
    assert_color(mesh->colors[5], 1, 0, 0, 1);
    assert_color(mesh->colors[0], 1, 1, 1, 1);
    assert_true(mesh->uvs[5].u == 0.5F && mesh->originals[5] == 2);
    assert_true(mesh->streams[0].usage == XM_USAGE_POINT_SIZE && mesh->streams[1].fvf);
    assert_true(mesh->streams[0].words[6] == 0x40000000 && mesh->streams[1].words[6] == 255);
    assert_true(instance->instance && instance->frame == 0 && instance->vertex_count == 7);
}

#define FRAME(matrix) "Frame f {FrameTransformMatrix {" matrix "}}"
#define TWO_PAINTS(indices)                                                                        \
    "Mesh {" SQUARE TWO_FACES "MeshMaterialList {2;" indices "Material {" RED "} Material {" BLUE  \
    "}}}"

/* Each pair is a spelling that exporters use, and the one that the format specifies. */
static const char *const spellings[][2] = {
    {"\xEF\xBB\xBFxof 0302txt 0064" MESH(""), MESH("")},
    {"\r\n xof 0303txt 0032\r// a {\r" MESH("# b }\r\n") "\x1A", MESH("")},
    {"Mesh m{3;0,0,0;0,1,0;1,0,0;1;3;0;1;2;;;}", MESH("")},
    {"Mesh m {3 0 0 0 0 1 0 1 0 0 1 3 0 1 2}", MESH("")},
    {"Mesh m {3.0;0.;.0;0e0;,0;1.00E+00;0;,+1;0;0e-16;;" FACE "}", MESH("")},
    {"MESH m {" CORNERS FACE "meshtexturecoords {3;0;0;0;1;1;0;}}", MESH(UVS)},
    {"Mesh m {" PAINTED("Material {" RED "}") CORNERS FACE "}",
     MESH(PAINTED("Material {" RED "}"))},
    {MESH("") "template Mesh {< 00000000-0000-0000-0000-000000000001 > DWORD naces; [...]}",
     MESH("")},
    {"template TextureFilename {" GUID
     "CSTRING name;}" MESH(PAINTED("Material {" RED "TextureFileName {\"a\"}}")),
     MESH(TEXTURED("a"))},
    {"Material a {" RED "TextureFilename {\"\";}}", "Material a {" RED "}"},
    {TWO_PAINTS("2;0,1;;"), TWO_PAINTS("2;0,1;")},
    {TWO_PAINTS("1;1;;"), TWO_PAINTS("2;1,1;")},
    {MESH("MeshMaterialList {0;1;0;}"), MESH("")},
    {MESH(PAINTED("{a}")) "Material a {" RED "}", "Material a {" RED "}" MESH(PAINTED("{ a }"))},
    {FRAME(IDENTITY), FRAME(IDENTITY ";")},
    {"Frame f {}", FRAME(IDENTITY ";")},
    {"Frame f {}" MESH(BONE("f", "0;;;")), "Frame f {}" MESH(BONE("f", "0;"))},
    {"Mesh {0;;0;;} Mesh {0;} Mesh {}", "Mesh {0;0;} Mesh {0;0;} Mesh {0;0;}"},
    {TRACK(MOVE "{f}") "Frame f {}", "Frame f {}" TRACK("{f}" MOVE)},
    {TRACK("{f} AnimationKey {3;1;0;16;" IDENTITY ";;}"),
     TRACK("{f} AnimationKey {4;1;0;16;" IDENTITY ";;}")},
    {TRACK("{f}" MOVE) "AnimTicksPerSecond {30;}", "AnimTicksPerSecond {30;}" TRACK("{f}" MOVE)},
    {"Animation a {{f}" MOVE "} AnimationSet {{a}}", "AnimationSet {Animation a {{f}" MOVE "}}"},
    {"Animation a {{f}" MOVE "}", "AnimationSet {Animation a {{f}" MOVE "}}"},
    {MESH("DeclData {1;1;0;5;0;;6;0,0,0,1065353216,1065353216,0;}"), MESH(UVS)},
    {MESH("FVFData {258;6;0,0,0,1065353216,1065353216,0;}"), MESH(UVS)},
    {MESH("FVFData {258;15;7,7,7,0,0,7,7,7,0,1065353216,7,7,7,1065353216,0;}"), MESH(UVS)},
    {MESH("FVFData {64;3;4294901760,255,4294967295;}"),
     MESH("MeshVertexColors {2;0;1;0;0;1;;,1;0;0;1;0;;;}")},
    {"Mesh {" SQUARE "1;4;0,1,2,3;;}", "Mesh {" SQUARE TWO_FACES "}"},
};

TEST(odd_spellings_mean_what_the_plain_ones_do)
{
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        assert_string_equal(as_x_text(loaded(text_file(spellings[i][0]))),
                            as_x_text(loaded(text_file(spellings[i][1]))));
}

TEST(utf16_is_read_as_text)
{
    const written narrow = text_file(MESH(""));
    assert_string_equal(as_x_text(loaded(as_utf16(narrow))), as_x_text(loaded(narrow)));
}

TEST(names_and_strings_keep_their_bytes)
{
    static const char *const names[] = {"1st",   "12",           "Cube.001",
                                        "a+b-c", "Bip01 L Hand", "Material #25",
                                        "float", "caf\xE9",      "<root>"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const xm_scene *scene = loaded(text_file(
            owned(text_format("Frame {} Frame %s {}" TRACK("{ %s }" MOVE), names[i], names[i]))));
        assert_string_equal(scene->frames[1].name, names[i]);
        assert_int_equal(scene->animations[0].tracks[0].frame, 1);
    }
#define PATH "C:\\\\a\\t//#; \x95\x5C\x83\x7B\x83\x7D\x83\x5C"
    assert_string_equal(loaded(text_file(MESH(TEXTURED(PATH))))->materials[0].texture, PATH);
}

TEST(a_name_leads_to_the_first_that_has_it_or_to_nothing)
{
    const xm_scene *scene = loaded(
        text_file("Frame a {} Frame a {}" MESH(BONE("a", "0;") BONE("A", "0;")) TRACK("{b}" MOVE)));
    assert_int_equal(scene->meshes[0].bones[0].frame, 0);
    assert_int_equal(scene->meshes[0].bones[1].frame, XM_NONE);
    assert_int_equal(scene->animations[0].tracks[0].frame, XM_NONE);
    assert_string_equal(scene->animations[0].tracks[0].frame_name, "b");

    scene = try_load(text_file("Frame {} Frame a {" GUID "}" TRACK("{" GUID "}" MOVE)));
    assert_int_equal(scene->animations[0].tracks[0].frame, 1);
    assert_string_equal(scene->animations[0].tracks[0].frame_name, "a");
}

TEST(a_mirroring_frame_leaves_the_faces_as_they_are)
{
    const xm_scene *scene = loaded(
        text_file("Frame {FrameTransformMatrix {1,0,0,0,0,0,1,0,0,1,0,0,0,0,0,1;;}" MESH("") "}"));
    assert_true(scene->frames[0].matrix.m[6] == 1);
    assert_memory_equal(scene->meshes[0].indices, ((uint32_t[]){0, 1, 2}), 12);
}

TEST(a_concave_polygon_is_a_fan_unless_its_outline_is_asked_for)
{
    const written file = text_file(ARROW);
    xm_measures measures;
    assert_true(xm_measure(try_load(file), &measures, NULL));
    assert_contains(test_messages(), ":2:65: note: this polygon is concave");
    assert_near(measures.area, 4, 1e-9);

    forget_messages();
    const xm_load_options options = {.fix_concave = true};
    assert_true(xm_measure(
        owned_scene(xm_load_memory(file.bytes, file.size, NULL, &options, test_report())),
        &measures, NULL));
    assert_string_equal(test_messages(), "");
    assert_near(measures.area, 2, 1e-9);
}

TEST(textures_are_found_by_their_bare_name_in_any_case)
{
    put_text("Wall.PNG", "");
    const xm_scene *scene =
        load_file(put_text("a.x", text_file(MESH(TEXTURED("D:\\\\art\\\\wall.png"))).bytes));
    assert_true(exists(scene->materials[0].texture_path));
    assert_string_equal(scene->materials[0].texture, "D:\\art\\wall.png");
}

/* ---- Binary and MSZIP ----------------------------------------------------------------------- */

#define PAINT "MeshMaterialList { i1,1,0 Material { f1,0,0,1,0,0,0,0,0,0,0 TextureFilename { \"a\" "

TEST(binary_lists_may_be_split_anywhere_and_floats_be_wide)
{
    static const char *const forms[] = {
        "Mesh m { i3 f0,0,0,0,1,0,1,0,0 i1,3,0,1,2 " PAINT "; } } } }",
        "Mesh m { n3 ; f0,0 f0,0,1,0,1 #7 #0 #0 f0,0 i1,3 i0 , n1 , i2 " PAINT ", } } } }",
        "Mesh m { i3 f0,0,0,0,1,0,1,0,0 i1,3,0,1,2 " PAINT "; #0 } } } } #0 #0",
        "#31 Mesh { #41 n ; #52 Vector v [ n2 ] ; [ . . . ] } "
        "Mesh m { i3,0,0,0,0,1,0,1,0,0,1,3,0,1,2 " PAINT "; } } } }",
    };
    const char *expected = as_x_text(loaded(text_file(MESH(TEXTURED("a")))));
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_string_equal(as_x_text(loaded(binary_file(sizeof(float), forms[i]))), expected);
        assert_string_equal(as_x_text(loaded(binary_file(sizeof(double), forms[i]))), expected);
    }
}

TEST(wide_floats_that_do_not_fit_are_reported)
{
    const xm_scene *scene = try_load(binary_file(sizeof(double), "Mesh { i1 f0.1,1e300,2 i0 }"));
    assert_true(scene->meshes[0].positions[0].x == 0.1F);
    assert_vec3(scene->meshes[0].positions[0], 0.1, 0, 2);
    assert_contains(test_messages(), "note: rounded a 64-bit float");
    assert_contains(test_messages(), "warning: this value is not a finite number");
}

/* One stream that is flushed after each block, so that its matches reach back across them. */
static written packed(const char *body, size_t block_size, int level, uint32_t stated_extra)
{
    const size_t size = strlen(body);
    buffer out = {0};
    buffer_add_text(&out, "xof 0303tzip0032");
    buffer_add(&out, &(uint32_t){(uint32_t)size + stated_extra}, 4);
    z_stream stream = {0};
    assert_int_equal(deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, 8, 0), Z_OK);
    for (size_t done = 0; done < size; done += block_size) {
        static Bytef data[40000];
        const size_t part = MIN_OF(block_size, size - done);
        stream.next_in = (const Bytef *)body + done;
        stream.avail_in = (uInt)part;
        stream.next_out = data;
        stream.avail_out = sizeof data;
        assert_int_equal(deflate(&stream, Z_SYNC_FLUSH), Z_OK);
        const size_t length = sizeof data - stream.avail_out;
        buffer_add(&out, (uint16_t[]){(uint16_t)part, (uint16_t)(length + 2)}, 4);
        buffer_add_text(&out, "CK");
        buffer_add(&out, data, length);
    }
    deflateEnd(&stream);
    return (written){owned(out.bytes), out.size};
}

TEST(mszip_blocks_may_be_stored_chained_or_short)
{
    const char *body = repeated("\n", "Frame f@ {" MESH("") "}\n", 1000, "");
    const char *expected = as_x_text(loaded(text_file(body)));
    assert_string_equal(as_x_text(loaded(packed(body, 32768, 0, 16))), expected);
    assert_string_equal(as_x_text(loaded(packed(body, 32768, 9, 16))), expected);
    assert_string_equal(as_x_text(loaded(packed(body, 100, 9, 0))), expected);
}

TEST(damaged_mszip_is_refused)
{
    static const struct {
        size_t offset;
        const char *message;
    } wounds[] = {{17, "cut off in the middle of its compressed data"},
                  {20, "this block of compressed data is damaged"},
                  {24, "expected a block of compressed data here"},
                  {27, "this block of compressed data is damaged"}};
    for (size_t i = 0; i < COUNT_OF(wounds); i++) {
        const written file = packed(MESH(""), 32768, 0, 16);
        ((unsigned char *)file.bytes)[wounds[i].offset] += 16;
        assert_null(try_load(file));
        assert_contains(test_messages(), wounds[i].message);
    }
    assert_null(try_load(packed("\nFrame {\n  oops;}", 32768, 9, 16)));
    assert_contains(test_messages(), ":3:3: error: 'oops'");
}

RUN_CASES(CASE(every_encoding_gives_the_same_scene), CASE(what_has_no_field_is_kept),
          CASE(vertices_keep_their_numbers_and_copies_carry_everything),
          CASE(odd_spellings_mean_what_the_plain_ones_do), CASE(utf16_is_read_as_text),
          CASE(names_and_strings_keep_their_bytes),
          CASE(a_name_leads_to_the_first_that_has_it_or_to_nothing),
          CASE(a_mirroring_frame_leaves_the_faces_as_they_are),
          CASE(a_concave_polygon_is_a_fan_unless_its_outline_is_asked_for),
          CASE(textures_are_found_by_their_bare_name_in_any_case),
          CASE(binary_lists_may_be_split_anywhere_and_floats_be_wide),
          CASE(wide_floats_that_do_not_fit_are_reported),
          CASE(mszip_blocks_may_be_stored_chained_or_short), CASE(damaged_mszip_is_refused))
