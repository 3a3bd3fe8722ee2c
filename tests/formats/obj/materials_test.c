/* Finding MTLs and textures, and what a .X material makes of an MTL's. */
#include "formats/obj/reading.h"

#include "base/array.h"
#include "base/text.h"

#define FACE "f 1/1 2/1 3/1\n"

static xm_scene *load_with(const char *statements)
{
    forget_messages();
    return load_file(
        put_text("model.obj", owned(text_format(THREE_VERTICES "vt 0.25 0.5\n%s", statements))));
}

static xm_scene *scene_of(const char *definition)
{
    put_text("a.mtl", owned(text_format("newmtl m\n%s", definition)));
    return load_with("mtllib a.mtl\nusemtl m\n" FACE);
}

static xm_material material_of(const char *definition)
{
    return scene_of(definition)->materials[0];
}

static void assert_found(const char *path, const char *name)
{
    assert_non_null(path);
    assert_true(text_ends_with_nocase(path, name) && exists(path));
}

TEST(each_field_goes_to_its_place)
{
    const xm_material material = material_of("\tKa 1 1 1\r\n\tkd 0.1 0.2 0.3 # blue\r\n\tKs 0.5\r\n"
                                             "Ke 0 0.25 0\rNs 96\nd 0.5\nillum 2.0\nbump b.png");
    assert_color(material.diffuse, 0.1, 0.2, 0.3, 0.5);
    assert_color(material.specular, 0.5, 0.5, 0.5, 1);
    assert_color(material.emissive, 0, 0.25, 0, 1);
    assert_near(material.power, 96, 0);
    assert_null(material.texture);
    assert_string_equal(test_messages(), "model.obj: note: a .X material has no place for Ka\n");
}

TEST(a_missing_or_black_colour_does_not_darken_a_texture)
{
    put_text("t.png", "");
    assert_color(material_of("").diffuse, 0.8, 0.8, 0.8, 1);
    assert_color(material_of("Kd 0 0 0\n").diffuse, 0, 0, 0, 1);
    assert_color(material_of("map_Kd t.png\n").diffuse, 1, 1, 1, 1);
    assert_string_equal(test_messages(), "");
    assert_color(material_of("Kd 0 0 0\nmap_Kd t.png\n").diffuse, 1, 1, 1, 1);
    assert_contains(test_messages(), "a.mtl:2:1: warning: 'Kd 0 0 0' would blacken");
}

TEST(a_highlight_never_has_a_power_of_zero)
{
    assert_near(material_of("Ks 1 1 1\n").power, 16, 0);
    assert_color(material_of("Ks 1 1 1\nNs 0\n").specular, 0, 0, 0, 1);
    assert_contains(test_messages(), "note: 'Ks' with 'Ns 0'");
    assert_color(material_of("Ks 1 1 1\nNs 9\nillum 1\n").specular, 0, 0, 0, 1);
    assert_color(material_of("Ks 1 1 1\nNs 9\nillum 0.0\n").specular, 0, 0, 0, 1);
}

TEST(alpha_comes_from_d_before_tr)
{
    static const struct {
        const char *definition, *message;
        float alpha;
    } cases[] = {{"Tr 0.25\n", "", 0.75F},
                 {"d 0.5\nTr 0.9\n", "", 0.5F},
                 {"Tr 0.9\nd -halo 0.5\n", "", 0.5F},
                 {"d 100\n", "", 1},
                 {"Tr 1\n", "warning: 'Tr 1' with no 'd'", 1},
                 {"d 0\nillum 9\n", "note: 'd 0' with 'illum 9'", 1},
                 {"d 0\n", "warning: an alpha of 0 hides the material 'm'; --opaque", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_near(material_of(cases[i].definition).diffuse.a, cases[i].alpha, 0);
        assert_contains(test_messages(), cases[i].message);
        assert_int_equal(*test_messages() != 0, *cases[i].message != 0);
    }
    forget_messages();
    const xm_scene *opaque = owned_scene(
        xm_load(scratch("model.obj"), &(xm_load_options){.opaque = true}, test_report()));
    assert_near(opaque->materials->diffuse.a, 1, 0);
    assert_string_equal(test_messages(), "");
}

TEST(odd_values_are_warnings_with_their_line)
{
    assert_color(material_of("Kd 0,5 0,25 1\n").diffuse, 0.5, 0.25, 1, 1);
    assert_contains(test_messages(), "a.mtl:2:5: warning: read commas as decimal points");
    const char *unreadable[] = {"Kd spectral a.rfl\n", "Kd nan 0 0\n", "Kd 1 0\n", "Kd\n"};
    for (size_t i = 0; i < COUNT_OF(unreadable); i++) {
        assert_color(material_of(unreadable[i]).diffuse, 0.8, 0.8, 0.8, 1);
        assert_contains(test_messages(), "warning: cannot read a value of the material 'm'");
    }
}

TEST(a_texture_name_is_what_the_options_leave)
{
    static const char *const cases[][2] = {
        {"map_Kd my wood.png ", "my wood.png"},
        {"map_Kd \"my wood.png\"", "my wood.png"},
        {"map_Kd -clamp on -mm 0 1 -t 1 a.png -bm -0.25", "a.png"},
        {"map_Kd -o 0 0 0 1", "1"},
        {"map_Kd -o 0 0 0 2 b.png", "2 b.png"},
        {"map_Kd a -s 2 b - copy.png", "a -s 2 b - copy.png"},
        {"map_Kd tile #2.png # floor", "tile #2.png"},
        {"map_Kd C:\\art\\\nKd 1 1 1", "C:\\art\\"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const xm_scene *scene = scene_of(cases[i][0]);
        assert_string_equal(scene->materials->texture, cases[i][1]);
        assert_near(scene->meshes->uvs->u, 0.25, 0);
        assert_contains(test_messages(), "a.mtl:2:1: warning: cannot find the texture");
    }
    assert_null(material_of("map_Kd \n").texture);
}

TEST(scale_and_offset_move_only_their_own_materials_uvs)
{
    put_text("a.mtl", "newmtl tiled\nmap_Kd -s 2 4 1 -o 0.5 0.25 t.png\nnewmtl plain\n");
    const xm_mesh *mesh =
        load_with("mtllib a.mtl\nusemtl tiled\n" FACE "usemtl plain\n" FACE "usemtl tiled\n" FACE)
            ->meshes;
    assert_int_equal(mesh->vertex_count, 6);
    assert_near(mesh->uvs[mesh->indices[0]].u, 1, 0);
    assert_near(mesh->uvs[mesh->indices[0]].v, 1 - 2.25, 0);
    assert_near(mesh->uvs[mesh->indices[3]].u, 0.25, 0);
}

TEST(materials_last_across_groups_and_keep_their_subsets_without_an_mtl)
{
    const xm_scene *scene =
        load_with(FACE "usemtl red paint\n" FACE "usemtl unused\nusemtl b\n" FACE
                       "usemtl red paint\n" FACE "g next\n" FACE "mtllib no.mtl\n");
    assert_int_equal(scene->material_count, 3);
    assert_memory_equal(scene->meshes[0].subsets, ((uint32_t[]){0, 1, 2, 1}), 4 * sizeof(uint32_t));
    assert_string_equal(scene->materials[scene->meshes[1].materials[0]].name, "red paint");
    assert_contains(test_messages(), ":15:1: warning: cannot find the material file 'no.mtl'");
    assert_contains(test_messages(),
                    ":6:1: warning: no MTL defines the materials 'red paint', 'b'");
    assert_false(scene->libraries[0].found);
}

TEST(names_may_hold_a_hash_or_be_followed_by_a_comment)
{
    put_text("a.mtl", "newmtl M #1\nKd 0.1\nnewmtl M #2\nKd 0.2\nnewmtl Red # warm\nKd 0.3\n");
    const xm_scene *scene = load_with("mtllib a.mtl # one\nusemtl M #2\n" FACE
                                      "usemtl Red #x\n" FACE "usemtl red\n" FACE);
    assert_int_equal(scene->material_count, 2);
    assert_near(scene->materials[0].diffuse.r, 0.2, 1e-6);
    assert_string_equal(scene->materials[1].name, "Red");
    assert_contains(test_messages(),
                    "note: the MTL has another letter case for the material 'red'");
    assert_int_equal(test_report()->warnings, 0);
}

TEST(every_way_to_list_libraries_and_the_first_definition_wins)
{
    put_text("my lib.mtl", "newmtl a\nKd 0.1\nnewmtl a\nKd 0.9\n");
    put_text("one", "newmtl a\nKd 0.1\n");
    put_text("sub/two.mtl", "\xEF\xBB\xBFnewmtl b\nKd 0.2\nnewmtl a\nKd 0.9\n");
    const char *lines[] = {"my lib.mtl\nmtllib sub/two.mtl\nmtllib my lib.mtl",
                           "my lib.mtl .\\sub\\\\two.mtl", "\"my lib.mtl\" \"sub/two.mtl\"",
                           "one sub/two.mtl", "C:\\art\\My Lib.MTL SUB/Two.mtl"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const xm_scene *scene = load_with(
            owned(text_format("usemtl a\n" FACE "usemtl b\n" FACE "mtllib %s\n", lines[i])));
        assert_near(scene->materials[0].diffuse.r, 0.1, 1e-6);
        assert_near(scene->materials[1].diffuse.r, 0.2, 1e-6);
        assert_int_equal(scene->library_count, 2);
        assert_int_equal(test_report()->warnings, 0);
    }
    assert_contains(test_messages(), "note: 'mtllib' does not match the disk; using");
}

TEST(the_mtl_of_the_same_stem_stands_in)
{
    put_text("model.mtl", "newmtl a\nKd 0.1\n");
    assert_near(load_with("mtllib old.mat\nusemtl a\n" FACE)->materials->diffuse.r, 0.1, 1e-6);
    assert_contains(test_messages(), "note: cannot find 'old.mat'; using '");
    assert_near(load_with("usemtl a\n" FACE)->materials->diffuse.r, 0.1, 1e-6);
    assert_contains(test_messages(), "note: there is no 'mtllib' line; using '");
}

TEST(textures_are_found_from_the_mtl_then_by_name)
{
    put_text("lib/maps/A.png", "");
    put_text("lib/b.png", "");
    put_text("c.png", "");
    put_text("lib/folder.png/x", "");
    put_text("lib/m.mtl", "newmtl a\nmap_Kd .\\MAPS\\a.PNG\nnewmtl b\nmap_Kd D:\\art\\b.png\n"
                          "newmtl c\nmap_Kd /home/artist/C.png\nnewmtl d\nmap_Kd folder.png\n");
    const xm_material *materials = load_with("mtllib lib/m.mtl\nusemtl a\n" FACE "usemtl b\n" FACE
                                             "usemtl c\n" FACE "usemtl d\n" FACE)
                                       ->materials;
    assert_found(materials[0].texture_path, "/lib/maps/A.png");
    assert_found(materials[1].texture_path, "/lib/b.png");
    assert_found(materials[2].texture_path, "/c.png");
    assert_null(materials[3].texture_path);
    assert_int_equal(test_report()->warnings, 1);
}

TEST(a_cut_off_mtl_still_gives_a_valid_scene)
{
    size_t size;
    const char *text = get_bytes("testdata/obj/quirks.mtl", &size);
    for (size_t length = 0; length <= size; length++) {
        put_bytes("a.mtl", text, length);
        const xm_scene *scene =
            load_with("mtllib a.mtl\nusemtl Material #1\n" FACE "usemtl glass\n" FACE);
        assert_int_equal(scene->material_count, 2);
    }
}

RUN_CASES(CASE(each_field_goes_to_its_place),
          CASE(a_missing_or_black_colour_does_not_darken_a_texture),
          CASE(a_highlight_never_has_a_power_of_zero), CASE(alpha_comes_from_d_before_tr),
          CASE(odd_values_are_warnings_with_their_line),
          CASE(a_texture_name_is_what_the_options_leave),
          CASE(scale_and_offset_move_only_their_own_materials_uvs),
          CASE(materials_last_across_groups_and_keep_their_subsets_without_an_mtl),
          CASE(names_may_hold_a_hash_or_be_followed_by_a_comment),
          CASE(every_way_to_list_libraries_and_the_first_definition_wins),
          CASE(the_mtl_of_the_same_stem_stands_in),
          CASE(textures_are_found_from_the_mtl_then_by_name),
          CASE(a_cut_off_mtl_still_gives_a_valid_scene))
