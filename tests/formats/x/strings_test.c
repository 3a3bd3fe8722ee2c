/* A string means the same in every encoding and character set, and in the files of release 1.0. */
#include "base/text.h"
#include "formats/x/read/samples.h"

#define HYO "\x95\\" /* in Shift-JIS, with a backslash for its second byte */
#define MATTO                                                                                      \
    "\x83}\x83"                                                                                    \
    "b\x83g" /* with a '}' */
#define BO "\x83{"

static const char *texture_in(written file)
{
    const xm_scene *scene = try_load(file);
    assert_non_null(scene);
    return scene->materials[0].texture;
}

static xm_scene *load_in(const char *charset, const char *body)
{
    const written file = text_file(body);
    forget_messages();
    return owned_scene(xm_load(put_bytes("in.x", file.bytes, file.size),
                               &(xm_load_options){.charset = charset}, test_report()));
}

TEST(text_has_escapes_only_where_every_backslash_can_be_one)
{
    static const char *const cases[][2] = {
        {MESH(TEXTURED("maps\\\\wood.png")), "maps\\wood.png"},
        {MESH(TEXTURED("maps\\tile\\new.png")), "maps\\tile\\new.png"},
        {MESH(TEXTURED("\\\\server\\a.png")), "\\\\server\\a.png"},
        {MESH(TEXTURED("\\\\\\\\server\\\\a.png")), "\\\\server\\a.png"},
        {MESH(TEXTURED("a\\\"b.png")), "a\"b.png"},
        {MESH(TEXTURED("maps\\")), "maps\\"},
        {MESH(TEXTURED("maps\\")) MESH(TEXTURED("b.png")), "maps\\"},
        {MESH(TEXTURED("maps\\\\")), "maps\\"},
        {MESH(TEXTURED(HYO ".png")), HYO ".png"},
        {MESH(TEXTURED(HYO "\\.png")), HYO ".png"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(texture_in(text_file(cases[i][0])), cases[i][1]);
}

TEST(any_string_comes_back_from_every_encoding)
{
    static const char alphabet[] = "\\\\\"\";,}{ a#/\x95\n";
    xm_scene *scene = scene_of_everything();
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        char text[8] = "";
        for (size_t i = 1 + random_next(&seed) % (sizeof text - 1); i-- > 0;)
            text[i] = alphabet[random_next(&seed) % (sizeof alphabet - 1)];
        for (size_t i = 0; i < scene->material_count; i++)
            scene->materials[i].texture = text;
        for (xm_format format = XM_FORMAT_TEXT; format <= XM_FORMAT_BZIP; format++)
            assert_string_equal(texture_in(write_x(scene, format, 1)), text);
    }
}

TEST(d3dx_gets_one_backslash_from_either_encoding)
{
    const xm_scene *binary = load_file("tests/cases/d3dx/tex_binary_backslash.x");
    assert_contains(x_text_of(binary), "\"maps\\\\tile.png\"");
    const xm_scene *text = load_file("tests/cases/d3dx/tex_two_backslashes.x");
    assert_string_equal(texture_in(write_x(text, XM_FORMAT_BINARY, 1)), "maps\\wood.png");
    assert_string_equal(load_file("tests/cases/d3dx/tex_escaped_quote.x")->materials[0].texture,
                        "a\"b.png");
    assert_contains(x_text_of(load_file("tests/cases/d3dx/tex_final_backslash.x")),
                    "\"maps\\\\\";");
}

TEST(with_a_charset_a_second_byte_is_no_brace)
{
    static const char body[] =
        "Material " MATTO " {" RED "} Frame " BO BO " {" MESH(PAINTED("{" MATTO "}")) "}";
    static const char *const charsets[] = {"Shift-JIS", "GBK"};
    for (size_t i = 0; i < COUNT_OF(charsets); i++) {
        const xm_scene *scene = load_in(charsets[i], body);
        assert_string_equal(test_messages(), "");
        assert_int_equal(scene->material_count, 1);
        assert_string_equal(scene->materials[0].name, MATTO);
        assert_color(scene->materials[0].diffuse, 1, 0, 0, 1);
        assert_string_equal(scene->frames[0].name, BO BO);
    }
    assert_null(try_load(text_file(body)));
    assert_contains(test_messages(), "--charset");
}

TEST(with_a_charset_a_second_byte_is_no_escape)
{
    static const char *const cases[][2] = {
        {MESH(TEXTURED(HYO ".png")), HYO ".png"},
        {MESH(TEXTURED("maps\\\\" HYO ".png")), "maps\\" HYO ".png"},
        {MESH(TEXTURED("maps\\\\" HYO "\\.png")), "maps\\" HYO ".png"},
        {MESH(TEXTURED("a" HYO)), "a" HYO},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(load_in("Shift-JIS", cases[i][0])->materials[0].texture, cases[i][1]);
}

TEST(the_disk_tells_a_folder_s_backslash_from_an_escaped_second_byte)
{
    const char *body = MESH(TEXTURED(HYO "\\a.png"));
    assert_string_equal(load_in("Shift-JIS", body)->materials[0].texture, HYO "a.png");
    put_text("\xE8\xA1\xA8/a.png", "");
    const xm_material *material = load_in("Shift-JIS", body)->materials;
    assert_string_equal(material->texture, HYO "\\a.png");
    assert_non_null(material->texture_path);
}

TEST(a_sphere_map_is_found_beside_its_texture_and_stays_out_of_an_mtl)
{
    put_text("wood.png", "");
    put_text("shine.sph", "");
    const xm_scene *scene = load_in(NULL, MESH(TEXTURED("wood.png*shine.sph")));
    assert_contains(scene->materials[0].texture_path, "wood.png");
    assert_contains(scene->materials[0].sphere_map.texture_path, "shine.sph");
    assert_true(xm_save(scene, scratch("out.obj"), NULL, test_report()));
    assert_contains(get_bytes(scratch("out.mtl"), NULL), "map_Kd wood.png\n");
    assert_contains(test_messages(), "OBJ has no place for 1 sphere map");
}

/* What the file holds must also survive being written again. */
static const xm_material *first_material_of_release(const char *name, size_t triangles)
{
    forget_messages();
    const xm_scene *scene = load_file(joined("testdata/release-1.0/", name));
    assert_string_equal(test_messages(), "");
    xm_measures measures;
    assert_true(xm_measure(scene, &measures, NULL));
    assert_int_equal(measures.triangles, triangles);
    assert_non_null(scene->materials[0].texture_path);
    for (xm_format format = XM_FORMAT_TEXT; format <= XM_FORMAT_BZIP; format++)
        assert_string_equal(x_text_of(try_load(write_x(scene, format, 1))), x_text_of(scene));
    return scene->materials;
}

TEST(the_files_of_release_1_0_keep_their_paths_and_layers)
{
    static const char *const plain[] = {"text.x", "binary.x", "tzip.x", "bzip.x"};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        assert_string_equal(first_material_of_release(plain[i], 10)->texture, "art/quirks.png");
    assert_string_equal(first_material_of_release("rigged.x", 4)->texture, "art/quirks.png");
    assert_string_equal(first_material_of_release("backslash-text.x", 4)->texture,
                        "art\\quirks.png");
    assert_string_equal(first_material_of_release("backslash-binary.x", 4)->texture,
                        "art\\quirks.png");

    const xm_material *ground = first_material_of_release("terrain.x", 24);
    assert_int_equal(ground->layer_count, 2);
    assert_near(ground->layer_repeat, 3, 0);
    assert_string_equal(ground->layers[0].texture, "art/low.png");
    assert_string_equal(ground->layers[1].texture, "art/high.png");
    assert_non_null(ground->layers[1].texture_path);
}

RUN_CASES(CASE(text_has_escapes_only_where_every_backslash_can_be_one),
          CASE(any_string_comes_back_from_every_encoding),
          CASE(d3dx_gets_one_backslash_from_either_encoding),
          CASE(with_a_charset_a_second_byte_is_no_brace),
          CASE(with_a_charset_a_second_byte_is_no_escape),
          CASE(the_disk_tells_a_folder_s_backslash_from_an_escaped_second_byte),
          CASE(a_sphere_map_is_found_beside_its_texture_and_stays_out_of_an_mtl),
          CASE(the_files_of_release_1_0_keep_their_paths_and_layers))
