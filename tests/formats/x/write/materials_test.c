/* Where materials go in a .X file, and what becomes of their maps and layers. */
#include "base/text.h"
#include "formats/x/read/samples.h"

/* Materials a, b and c, in meshes with the lists "b c", "b c", "a" and "a". */
static xm_scene *scene_of_shared_materials(void)
{
    xm_scene *scene = scene_of_parts(4);
    scene->material_count = 3;
    scene->materials[0].name = "a";
    scene->materials[1].name = "b";
    scene->materials[2].name = "c";
    scene->meshes[2].materials = scene->meshes[3].materials = scene->meshes[0].materials;
    scene->meshes[0] = scene->meshes[1];
    scene->meshes[0].material_count = scene->meshes[1].material_count = 2;
    return scene;
}

TEST(a_reference_stands_only_where_assimp_will_get_it_right)
{
    const char *tokens = x_tokens_of(scene_of_shared_materials());
    assert_ptr_equal(strstr(tokens, "Material b { F11 } Material c { F11 } Frame "), tokens);
    assert_int_equal(occurrences(tokens, "{ I3 { b } { c } }"), 2);
    assert_contains(tokens, "{ I3 Material a { F11 } }");
    assert_contains(tokens, "{ I3 Material a_use2 { F11 } }");
}

TEST(what_an_x_file_shared_stays_shared)
{
    xm_scene *scene = scene_of_shared_materials();
    scene->format = XM_FORMAT_TEXT;
    assert_int_equal(occurrences(x_tokens_of(scene), "{ I3 { b } { c } }"), 2);
    assert_int_equal(occurrences(x_tokens_of(scene), "{ I3 { a } }"), 2);
    scene->meshes[3].instance = true;
    assert_int_equal(occurrences(x_tokens_of(scene), "{ I3 Material a { F11 } }"), 2);
}

TEST(a_material_that_a_reference_could_miss_is_written_inline)
{
    char *const names[] = {NULL, "part"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        xm_scene *scene = scene_of_shared_materials();
        scene->format = XM_FORMAT_TEXT;
        scene->materials[0].name = names[i];
        assert_int_equal(occurrences(x_text_of(scene), "0;\n   Material "), 2);
    }
}

#define TWO_OBJECTS(red, green)                                                                    \
    "v 0 0 0\nv 1 0 0\nv 0 1 0\no a\nusemtl " red "\nf 1 2 3\n"                                    \
    "o b\nusemtl " red "\nf 1 2 3\nusemtl " green "\nf 3 2 1\n"

TEST(a_list_never_mixes_references_and_materials)
{
    const char *tokens = x_tokens_of(load_text(TWO_OBJECTS("red", "green")));
    assert_ptr_equal(strstr(tokens, "Material red { F11 } Material green { F11 } Frame"), tokens);
    assert_contains(tokens, "{ I4 { red } { green } }");
}

TEST(no_material_is_inline_below_a_top_level_one_called_material)
{
    assert_contains(x_tokens_of(load_text(TWO_OBJECTS("Material", "Material.001"))),
                    "{ I4 { Material } { Material_001 } }");
    const char *text =
        x_text_of(load_text(TWO_OBJECTS("Material", "Material.001") "o c\nusemtl blue\nf 1 2 3\n"));
    assert_lacks(text, "\nMaterial ");
    assert_int_equal(occurrences(text, "   Material "), 4);
}

TEST(a_list_names_each_material_once)
{
    const xm_scene *scene = try_load(
        text_file("Material r {" RED "} Material b {" BLUE "} Mesh {" CORNERS
                  "3;3;0,1,2;,3;0,1,2;,3;0,1,2;; MeshMaterialList {4;3;3,1,2;{r}{r}{b}{r}}}"));
    const xm_scene *back = load_text(x_text_of(scene));
    assert_contains(test_messages(), "note: joined the subsets that have the same material");
    assert_true(back->material_count == 2 && back->meshes->material_count == 2);
    const char *const expected[] = {"r", "r", "b"};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(back->materials[back->meshes->materials[back->meshes->subsets[i]]].name,
                            expected[i]);
}

TEST(maps_that_no_effect_binds_are_one_loss)
{
    xm_scene *scene = scene_of_parts(2);
    scene->materials[0].normal_map.texture = "n.png";
    scene->materials[1].emissive_map.texture = "e.png";
    assert_lacks(x_text_of(scene), ".png");
    assert_contains(test_messages(), "note: left out 2 normal, specular or emissive maps, such as");
    assert_contains(test_messages(), "--effect");
    assert_int_equal(test_report()->losses, 1);

    scene = try_load(text_file(MESH(PAINTED(
        "Material {" RED "EffectInstance {\"a.fx\"; EffectParamString {\"N\"; \"n.png\";}}}"))));
    assert_true(text_assign(&scene->materials->normal_map.texture, "n.png"));
    x_text_of(scene);
    assert_string_equal(test_messages(), "");
}

TEST(a_sphere_map_is_a_file_of_its_own_and_is_written_back)
{
    static const struct {
        const char *spelled, *texture, *sphere;
    } samples[] = {{"wood.png*shine.sph", "wood.png", "shine.sph"},
                   {"wood.png*shine.bmp", "wood.png", "shine.bmp"},
                   {"glow.SPA", "", "glow.SPA"},
                   {"*shine.png", "", "shine.png"},
                   {"*0", "*0", ""}};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const xm_scene *scene =
            try_load(text_file(owned(text_format(MESH(TEXTURED("%s")), samples[i].spelled))));
        const char *texture = scene->materials->texture;
        const char *sphere = scene->materials->sphere_map.texture;
        assert_string_equal(texture ? texture : "", samples[i].texture);
        assert_string_equal(sphere ? sphere : "", samples[i].sphere);
        assert_contains(x_text_of(scene), owned(text_format("\"%s\";", samples[i].spelled)));
    }
    assert_string_equal(try_load(text_file(MESH(TEXTURED("b.sph*a.png"))))->materials->texture,
                        "a.png");
}

TEST(layers_get_their_own_repeats_only_when_they_have_them)
{
    xm_scene *scene = scene_of_parts(1);
    xm_material *material = scene->materials;
    material->layers[0].texture = "grass.png";
    material->layers[1].texture = "rock.png";
    material->layer_count = 2;
    material->layer_repeat = 8;
    assert_lacks(x_text_of(scene), "XmeshLayerRepeats");

    material->layer_repeats[1] = 2.5F;
    const char *text = x_text_of(scene);
    assert_contains(text, "template XmeshLayerRepeats {");
    const xm_material *back = load_text(text)->materials;
    assert_true(back->layer_count == 2 && back->layer_repeat == 8 && back->objects.count == 0);
    assert_true(back->layer_repeats[0] == 0 && back->layer_repeats[1] == 2.5F);
}

RUN_CASES(CASE(a_reference_stands_only_where_assimp_will_get_it_right),
          CASE(what_an_x_file_shared_stays_shared),
          CASE(a_material_that_a_reference_could_miss_is_written_inline),
          CASE(a_list_never_mixes_references_and_materials),
          CASE(no_material_is_inline_below_a_top_level_one_called_material),
          CASE(a_list_names_each_material_once), CASE(maps_that_no_effect_binds_are_one_loss),
          CASE(a_sphere_map_is_a_file_of_its_own_and_is_written_back),
          CASE(layers_get_their_own_repeats_only_when_they_have_them))
