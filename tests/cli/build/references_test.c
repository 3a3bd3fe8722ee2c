/* Effects, converted and embedded textures, and character sets, on their way to the output. */
#include "cli/user.h"

#include "base/file.h"
#include "base/text.h"
#include "image/convert.h"
#include "image/image.h"

#include <stdlib.h>
#include <string.h>

#define WITH_MATERIAL(children)                                                                    \
    "xof 0303txt 0032\nMesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;;\n"                           \
    "MeshTextureCoords { 3; 0;0;, 1;0;, 0;1;; }\n"                                                 \
    "MeshMaterialList { 1; 1; 0;; Material paint { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; " children         \
    " } } }\n"
#define TEXTURE(path) "TextureFilename { \"" path "\"; }"
#define EFFECT                                                                                     \
    "EffectInstance { \"fx/bump.fx\"; EffectParamString { \"Bumps\"; \"maps/wall_n.png\"; }"       \
    "EffectParamString { \"Label\"; \"no file\"; } EffectParamFloats { \"Gloss\"; 2; 0.5, 8.0; } " \
    "}"
#define ROOF_UTF8 "屋根.png"
#define ROOF_SJIS "\x89\xAE\x8D\xAA.png"

static void put_picture(const char *name, size_t width, size_t height, uint8_t shade)
{
    const image picture = {width, height, owned(malloc(4 * width * height))};
    memset(picture.pixels, shade, 4 * width * height);
    size_t size = 0;
    const void *bytes = owned(image_encode_png(&picture, &size, test_report()));
    put_bytes(name, bytes, size);
}

static image_header header_of(const char *name)
{
    size_t size = 0;
    const char *bytes = get_bytes(scratch(name), &size);
    const source file = source_from_memory(bytes, size, name);
    return image_probe(&file);
}

TEST(an_effect_and_its_textures_are_listed_copied_and_watched)
{
    put_text("art/a.x", WITH_MATERIAL(EFFECT));
    put_text("art/fx/bump.fx", "technique T {}");
    put_text("art/maps/wall_n.png", "bumps");
    const char *json = expect(0, "info art/a.x --json", "").out;
    assert_contains(json, "\"textures\":[\"maps/wall_n.png\"]");
    assert_contains(json, "\"files\":[\"fx/bump.fx\",\"maps/wall_n.png\"]");
    assert_contains(json, "\"effects\":[{\"material\":\"paint\",\"file\":\"fx/bump.fx\","
                          "\"parameters\":{\"Bumps\":\"maps/wall_n.png\",\"Label\":\"no file\","
                          "\"Gloss\":[0.5,8");
    assert_contains(expect(0, "info art/a.x", "").out, "    Gloss = 0.5, 8\n");

    expect(0, "convert art/a.x -d out --textures copy --strict --depfile a.d", "");
    assert_string_equal(files_in("out"), ".xmesh a.x bump.fx wall_n.png");
    assert_contains(text_of("out/a.x"), "\"bump.fx\"");
    assert_contains(text_of("out/a.x"), "\"wall_n.png\"");
    assert_contains(text_of("a.d"), "out/a.x: art/a.x art/fx/bump.fx art/maps/wall_n.png out/");
    expect(0, "convert art/a.x -d out --texture other.png", "--texture changes nothing");
}

TEST(an_effects_diffuse_texture_reaches_a_format_without_effects)
{
    put_text("a.x", WITH_MATERIAL("EffectInstance { \"a.fx\"; "
                                  "EffectParamString { \"DiffuseTexture\"; \"wood.png\"; } }"));
    put_text("wood.png", "oak");
    expect(0, "convert a.x -o a.obj", "");
    assert_contains(text_of("a.mtl"), "map_Kd wood.png\n");
    expect(0, "convert a.x -o b.x", "");
    assert_lacks(text_of("b.x"), "TextureFilename");
}

TEST(a_missing_texture_of_a_x_is_a_warning_where_it_is_needed)
{
    put_text("a.x", WITH_MATERIAL(TEXTURE("gone.png")));
    expect(0, "convert a.x -d out --strict", "");
    expect(1, "convert a.x -d out --strict --textures copy", "'gone.png'");
    expect(0, "convert a.x -d out --strict --textures copy --allow missing-texture",
           "note: cannot find 'gone.png' to put beside the output [missing-texture]");
}

TEST(a_x_that_leaves_its_textures_behind_gets_a_note)
{
    put_text("art/a.x", WITH_MATERIAL(TEXTURE("wood.png")));
    put_text("art/wood.png", "oak");
    expect(0, "convert art/a.x -d out", "note: from the output's folder, nothing is found at");
    assert_lacks(expect(0, "convert art/a.x -o art/b.x", "").err, "note");
    put_text("out/wood.png", "oak");
    assert_lacks(expect(0, "convert art/a.x -d out", "").err, "note");
}

TEST(a_sphere_map_is_a_file_of_its_own)
{
    put_text("a.x", WITH_MATERIAL(TEXTURE("wood.png*maps/shine.sph")));
    put_text("wood.png", "oak");
    put_text("maps/shine.sph", "shine");
    expect(0, "convert a.x -d out --textures copy --strict", "");
    assert_contains(text_of("out/a.x"), "\"wood.png*shine.sph\"");
    assert_string_equal(text_of("out/shine.sph"), "shine");
    expect(0, "convert a.x -o b.obj", "");
    assert_contains(text_of("b.mtl"), "map_Kd wood.png\n");
}

TEST(textures_are_converted_beside_the_output)
{
    put_text("a.x", WITH_MATERIAL(TEXTURE("wood.png")));
    put_picture("wood.png", 100, 30, 255);
    expect(0, "convert a.x -d out --texture-format dds --texture-size 64 -u", "");
    assert_string_equal(files_in("out"), ".xmesh a.x wood.dds");
    assert_contains(text_of("out/a.x"), "\"wood.dds\"");
    assert_int_equal(header_of("out/wood.dds").kind, IMAGE_DDS);
    assert_int_equal(header_of("out/wood.dds").width, 64);

    put_picture("wood.png", 16, 16, 255);
    expect(0, "convert a.x -d out --texture-format dds --texture-size 64 -u", "a.x -> ");
    assert_string_equal(files_in("out"), ".xmesh a.x wood.dds");
    assert_int_equal(header_of("out/wood.dds").width, 16);
}

TEST(a_resized_texture_never_replaces_its_original)
{
    put_model("a", "wood.png");
    put_picture("wood.png", 100, 100, 255);
    expect(0, "convert a.obj --texture-size 32", "");
    assert_int_equal(header_of("wood.png").width, 100);
    const xm_scene *scene = owned_scene(xm_load(scratch("a.x"), NULL, test_report()));
    assert_int_equal(header_of(scene->materials->texture).width, 32);
}

TEST(a_texture_that_cannot_be_converted_stays)
{
    put_model("a", "wood.png");
    put_text("wood.png", "version https://git-lfs.github.com/spec/v1\n");
    expect(0, "convert a.obj -d out --texture-format tga", "[bad-texture]");
    assert_contains(text_of("out/a.x"), "\"../wood.png\"");
}

static void put_glb(const char *stem, uint8_t shade)
{
    put_model("src/model", "wood.png");
    put_picture("src/wood.png", 4, 4, shade);
    put_text("art/keep", "");
    expect(0, owned(text_format("convert src/model.obj -o art/%s.glb", stem)), "");
}

static uint8_t shade_used_by(const char *model)
{
    const xm_scene *scene = owned_scene(xm_load(scratch(model), NULL, test_report()));
    image picture;
    assert_true(image_load(&picture, scene->materials->texture_path, test_report()));
    return *(uint8_t *)owned(picture.pixels);
}

TEST(embedded_images_are_shared_while_they_are_equal)
{
    put_glb("a", 10);
    put_glb("b", 10);
    expect(0, "convert art --from gltf -d out", "2 files converted");
    assert_string_equal(files_in("out"), ".xmesh a.x b.x wood.png");

    put_glb("a", 20);
    expect(0, "convert art/a.glb -d out", "");
    assert_int_equal(shade_used_by("out/a.x"), 20);
    assert_int_equal(shade_used_by("out/b.x"), 10);
}

TEST(an_embedded_image_refreshes_its_own_copy_and_no_other_file)
{
    put_glb("a", 10);
    expect(0, "convert art/a.glb -d out", "");
    put_glb("a", 20);
    expect(0, "convert art/a.glb -d out", "");
    assert_string_equal(files_in("out"), ".xmesh a.x wood.png");
    assert_int_equal(shade_used_by("out/a.x"), 20);

    put_text("game/wood.png", "the user's");
    expect(0, "convert art/a.glb -d game", "");
    assert_string_equal(text_of("game/wood.png"), "the user's");
    assert_int_equal(shade_used_by("game/a.x"), 20);
    expect(0, "convert art/a.glb -o -", "which a pipe cannot carry");
}

TEST(an_obj_becomes_a_shift_jis_x_and_back)
{
    put_model("roof", ROOF_UTF8);
    put_text(ROOF_UTF8, "tiles");
    expect(0, "convert roof.obj --out-charset Shift-JIS --strict", "");
    assert_contains(text_of("roof.x"), "\"" ROOF_SJIS "\"");
    expect(0, "convert roof.x -o back.obj --charset Shift-JIS --out-charset UTF-8 --strict", "");
    assert_contains(text_of("back.mtl"), "map_Kd " ROOF_UTF8 "\n");
    expect(0, "convert roof.x -o utf8.x --charset Shift-JIS --out-charset UTF-8 --strict", "");
    assert_contains(text_of("utf8.x"), "\"" ROOF_UTF8 "\"");

    expect(0, "convert roof.obj -o latin.x --out-charset CP1252", "CP1252 cannot hold");
    expect(2, "convert roof.obj --out-charset Klingon", "unknown --out-charset");
}

TEST(half_of_a_character_is_not_taken_for_a_backslash)
{
    put_text("a.x", WITH_MATERIAL(TEXTURE("maps/\x83\x5C.png")));
    expect(0, "convert a.x -o b.x -f binary --textures name --charset Shift-JIS --strict", "");
    const xm_scene *scene = owned_scene(xm_load(scratch("b.x"), NULL, test_report()));
    assert_string_equal(scene->materials->texture, "\x83\x5C.png");
#ifndef _WIN32 /* which goes by its own code page */
    expect(0, "convert a.x -o c.x -f binary --textures name", "--charset");
    assert_same_file("b.x", "c.x");
#endif
}

TEST(update_notices_a_file_that_appears_where_it_is_looked_for_first)
{
    put_model("art/a", "maps/wood.png");
    put_text("art/wood.png", "found by its bare name");
    expect(0, "convert art/a.obj -d out -u", "a.obj -> ");
    expect(0, "convert art/a.obj -d out -u", "up to date");
    put_text("art/maps/WOOD.png", "found in another letter case");
    expect(0, "convert art/a.obj -d out -u", "a.obj -> ");
    assert_contains(text_of("out/a.x"), "../art/maps/WOOD.png");
    expect(0, "convert art/a.obj -d out -u", "up to date");

    put_text("art/b.obj", "mtllib lib/a.mtl\n" TRIANGLE_OBJ);
    expect(0, "convert art/b.obj -d out -u", "b.obj -> ");
    put_text("art/lib/a.mtl", "newmtl paint\nKd 0.25 0 0\n");
    expect(0, "convert art/b.obj -d out -u", "b.obj -> ");
    assert_contains(text_of("out/b.x"), "0.25;");
}

RUN_CASES(CASE(an_effects_diffuse_texture_reaches_a_format_without_effects),
          CASE(an_effect_and_its_textures_are_listed_copied_and_watched),
          CASE(a_missing_texture_of_a_x_is_a_warning_where_it_is_needed),
          CASE(a_x_that_leaves_its_textures_behind_gets_a_note),
          CASE(a_sphere_map_is_a_file_of_its_own), CASE(textures_are_converted_beside_the_output),
          CASE(a_resized_texture_never_replaces_its_original),
          CASE(a_texture_that_cannot_be_converted_stays),
          CASE(embedded_images_are_shared_while_they_are_equal),
          CASE(an_embedded_image_refreshes_its_own_copy_and_no_other_file),
          CASE(an_obj_becomes_a_shift_jis_x_and_back),
          CASE(half_of_a_character_is_not_taken_for_a_backslash),
          CASE(update_notices_a_file_that_appears_where_it_is_looked_for_first))
