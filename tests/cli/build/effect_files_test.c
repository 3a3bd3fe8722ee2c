/* The files that an effect needs, and its maps in formats that have no effects. */
#include "cli/user.h"

#include "base/file.h"

#define COPY "convert art/a.obj -d game --effect=fx/skin.fx --textures copy "

static void put_effect(void)
{
    put_model("art/a", NULL);
    put_text("fx/skin.fx", "// #include \"commented.fxh\"\n"
                           "#include \"lib\\Light.fxh\"\n"
                           "  # include <./lib/../lib/light.fxh>\n"
                           "texture Noise < string ResourceName = \"noise.png\"; >;\n"
                           "texture Example < string ResourceName = \"default.dds\"; >;\n");
    put_text("fx/lib/Light.fxh", "#include \"math.fxh\"\n#include \"../skin.fx\"\n");
    put_text("fx/lib/math.fxh", "#include \"top.fxh\"");
    put_text("fx/top.fxh", "// one");
    put_text("fx/noise.png", "noise");
}

TEST(includes_and_annotated_textures_go_with_the_effect)
{
    put_effect();
    expect(0, COPY "--strict -u --depfile a.d", "");
    assert_same_file("game/lib/Light.fxh", "fx/lib/Light.fxh");
    assert_same_file("game/lib/math.fxh", "fx/lib/math.fxh");
    assert_same_file("game/noise.png", "fx/noise.png");
    assert_contains(text_of("a.d"), "fx/top.fxh");
    expect(0, COPY "--strict -u", "up to date");

    put_text("fx/top.fxh", "// the second");
    expect(0, COPY "--strict -u", "a.obj -> ");
    assert_string_equal(text_of("game/top.fxh"), "// the second");
}

TEST(an_edited_copy_of_an_include_is_kept)
{
    put_effect();
    expect(0, COPY, "");
    put_text("game/top.fxh", "// mine");
    expect(0, COPY, "cannot copy 'top.fxh', which this effect needs");
    assert_string_equal(text_of("game/top.fxh"), "// mine");
}

TEST(an_include_that_is_missing_or_outside_is_named)
{
    put_effect();
    file_remove(scratch("fx/top.fxh"));
    expect(0, COPY "-u", "cannot find 'top.fxh', which this effect includes");
    expect(1, "check game/a.x --strict", "cannot find 'top.fxh', which this effect includes");

    put_text("fx/top.fxh", "#include \"../shared.fxh\"");
    put_text("shared.fxh", "");
    expect(0, COPY "-u --strict", "a.obj -> ");
    expect(0, "convert game/a.x -d deep/game --textures copy", "will not find '../shared.fxh'");
    assert_false(exists(scratch("deep/shared.fxh")));
}

TEST(maps_come_back_out_of_an_instance)
{
    put_model("a", NULL);
    put_text("a.mtl", "newmtl paint\nmap_Kd d.png\nnorm n.png\nmap_Ks s.png\nmap_Ke e.png\n");
    expect(0, "convert a.obj --effect", "");
    expect(0, "convert a.x -o back.obj", "");
    assert_contains(text_of("back.mtl"),
                    "map_Kd d.png\nmap_Bump n.png\nmap_Ks s.png\nmap_Ke e.png\n");

    put_text("odd.fx", "texture First : NORMAL;");
    expect(0, "convert a.obj --effect=odd.fx", "");
    expect(0, "convert a.x -o back.obj", "");
    assert_contains(text_of("back.mtl"), "map_Bump n.png\n");
}

TEST(a_cutoff_and_a_normal_map_reach_gltf)
{
    size_t size;
    const char *picture = get_bytes("testdata/terrain/sand.png", &size);
    put_bytes("n.png", picture, size);
    put_text("a.x", "xof 0303txt 0032\nMesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;;\n"
                    "MeshTextureCoords { 3; 0;0;, 1;0;, 0;1;; }\n"
                    "MeshMaterialList { 1; 1; 0; Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;;\n"
                    "EffectInstance { \"e.fx\"; EffectParamString { \"NormalMap\"; \"n.png\"; }\n"
                    "EffectParamFloats { \"AlphaCutoff\"; 1; 0.25; } } } } }\n");
    expect(0, "convert a.x -o a.gltf", "");
    const xm_material *material = owned_scene(xm_load(scratch("a.gltf"), NULL, NULL))->materials;
    assert_string_equal(material->normal_map.texture, "n.png");
    assert_int_equal(material->alpha_mode, XM_ALPHA_MASK);
    assert_true(material->alpha_cutoff == 0.25F);
}

TEST(a_parameter_of_an_include_is_bound_and_watched)
{
    put_model("a", "wood.png");
    put_text("é.fx", "#include \"maps.fxh\"");
    put_text("maps.fxh", "texture Skin : DIFFUSE;");
    expect(0, "convert a.obj --effect=é.fx -u", "");
    assert_contains(text_of("a.x"), "\"Skin\"");
    put_text("maps.fxh", "texture Surface : DIFFUSE;");
    expect(0, "convert a.obj --effect=é.fx -u", "");
    assert_contains(text_of("a.x"), "\"Surface\"");

    expect(0, "convert a.obj --effect=é.fx --for d3dx -d game", "it needs other files");
    assert_string_equal(files_in("game"), "a.x");
}

RUN_CASES(CASE(a_parameter_of_an_include_is_bound_and_watched),
          CASE(includes_and_annotated_textures_go_with_the_effect),
          CASE(an_edited_copy_of_an_include_is_kept),
          CASE(an_include_that_is_missing_or_outside_is_named),
          CASE(maps_come_back_out_of_an_instance), CASE(a_cutoff_and_a_normal_map_reach_gltf))
