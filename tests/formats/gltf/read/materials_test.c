/* Materials, their pictures, and the UVs that those take. */
#include "formats/gltf/models.h"

#include <string.h>

#define BASE "materials/0/pbrMetallicRoughness/"

static const char *painted(const char *material)
{
    return with(with(triangle_model(), PRIMITIVE "material", "0"), "materials/0", material);
}

static const char *textured(const char *uri)
{
    const char *model = painted("{'pbrMetallicRoughness':{'metallicFactor':0,"
                                "'baseColorTexture':{'index':0}}}");
    model = with_accessor(model, ATTRIBUTE "TEXCOORD_0", 2, FLOATS(0, 0, 1, 0, 0, 1));
    return with(with(model, "textures/0/source", "0"), "images/0/uri", uri);
}

static const char *embedded_png(void)
{
    size_t size = 0;
    const char *png = png_of(DATA(uint8_t, 1, 2, 3, 255), &size);
    return quoted_data_uri(png, size);
}

static xm_scene *load_beside(const char *model)
{
    forget_messages();
    return load_file(put_text("art/hero.gltf", model));
}

TEST(colours_become_srgb_and_roughness_a_highlight)
{
    const char *model =
        painted("{'name':'paint','doubleSided':true,'emissiveFactor':[0.5,0,0],"
                "'pbrMetallicRoughness':{'baseColorFactor':[0.5,0.002,1,0.5],'metallicFactor':0,"
                "'roughnessFactor':0.5}}");
    const xm_material *material = load_model(model)->materials;
    assert_string_equal(material->name, "paint");
    assert_color(material->diffuse, 0.735357, 0.02584, 1, 1);
    assert_color(material->emissive, 0.735357, 0, 0, 1);
    assert_near(material->power, 30, 1e-5);
    assert_near(material->specular.r, srgb_from_linear(0.04 * 38 / 8), 1e-6);
    assert_true(material->double_sided);
    assert_string_equal(test_messages(), "");

    material = load_model(with(model, "materials/0/alphaMode", "'MASK'"))->materials;
    assert_int_equal(material->alpha_mode, XM_ALPHA_MASK);
    assert_near(material->alpha_cutoff, 0.5, 0);
    assert_near(material->diffuse.a, 0.5, 0);
    load_model(with(model, BASE "metallicFactor", "1"));
    assert_contains(test_messages(), "cannot hold: 1 material's PBR values");
}

TEST(specular_and_glossiness_are_read_too)
{
    const xm_material *material =
        load_model(painted("{'extensions':{'KHR_materials_pbrSpecularGlossiness':{"
                           "'diffuseFactor':[0,1,0,1],'specularFactor':[1,0,0],"
                           "'glossinessFactor':0.5}}}"))
            ->materials;
    assert_color(material->diffuse, 0, 1, 0, 1);
    assert_color(material->specular, 1, 0, 0, 1);
    assert_near(material->power, 30, 1e-5);
}

TEST(an_embedded_picture_gets_a_name_that_stays_in_the_folder)
{
    const char *const names[][2] = {{"''", "hero_0.png"},
                                    {"'../../outside.exe'", "outside.png"},
                                    {"'C:\\\\art\\\\skin.jpg'", "skin.png"},
                                    {"'..'", "_.png"},
                                    {"'nul'", "nul_.png"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const xm_scene *scene =
            load_beside(with(textured(embedded_png()), "images/0/name", names[i][0]));
        assert_string_equal(scene->images->name, names[i][1]);
        assert_string_equal(scene->materials->texture, names[i][1]);
        assert_true(xm_save(scene, scratch("art/hero.x"), NULL, test_report()));
        assert_true(exists(scratch(owned(text_format("art/%s", names[i][1])))));
    }
}

TEST(a_uri_is_a_local_file_however_it_is_spelled)
{
    put_text("art/maps/b\xC3\xA4r 1.png", "");
    put_text("art/100%25.png", "");
    put_text("art/near.png", "");
    const char *const uris[][2] = {{"'maps/b%C3%A4r%201.png'", "r 1.png"},
                                   {"'maps/b\xC3\xA4r%201.png'", "r 1.png"},
                                   {"'MAPS\\\\b\xC3\xA4r 1.png'", "r 1.png"},
                                   {"'100%25.png'", "100%25.png"},
                                   {"'https://example.invalid/a/near.png'", "art/near.png"},
                                   {"'//server.invalid/share/near.png'", "art/near.png"},
                                   {"'file:///Q:/nowhere/near.png'", "art/near.png"}};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        const xm_scene *scene = load_beside(textured(uris[i][0]));
        assert_string_equal(test_messages(), "");
        assert_true(text_ends_with(scene->materials->texture_path, uris[i][1]));
        for (size_t s = 0; s < scene->searched_count; s++)
            assert_lacks(scene->searched[s].path, ".invalid");
    }
    assert_string_equal(load_beside(textured("'gone.png'"))->materials->texture, "gone.png");
    assert_contains(test_messages(), "warning: cannot find the texture 'gone.png'");
}

TEST(a_picture_that_no_game_reads_costs_a_warning_and_not_the_mesh)
{
    static const char ktx2[64] = "\xABKTX 20\xBB\r\n\x1A\n";
    const char *const uris[][2] = {{quoted_data_uri(ktx2, sizeof ktx2), "'images[0] (KTX2)'"},
                                   {"'skin.ktx2'", "'skin.ktx2 (KTX2)'"},
                                   {"'skin.avif'", "'skin.avif (AVIF)'"},
                                   {"'data:,nothing'", "(of an unknown kind)"},
                                   {"'data:,RIFF%00%00%00%00WEBPVP8X'", "cannot be decoded"}};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        const char *model = with(textured(uris[i][0]), "textures/0",
                                 "{'extensions':{'KHR_texture_basisu':{'source':0}}}");
        const xm_scene *scene =
            load_model(with(model, "extensionsRequired", "['KHR_texture_basisu']"));
        assert_int_equal(scene->mesh_count, 1);
        assert_null(scene->materials->texture);
        assert_contains(test_messages(), "warning: left out the texture '");
        assert_contains(test_messages(), uris[i][1]);
    }
}

TEST(webp_becomes_png)
{
    size_t size = 0;
    const char *webp = get_bytes("tests/fuzz/seeds/image/alpha.webp", &size);
    put_bytes("art/skin.webp", webp, size);
    const char *const uris[] = {quoted_data_uri(webp, size), "'skin.webp'"};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        const xm_scene *scene = load_beside(textured(uris[i]));
#ifdef HAVE_WEBP
        assert_true(text_ends_with(scene->materials->texture, ".png"));
        assert_memory_equal(scene->images->bytes, "\x89PNG", 4);
#else
        assert_null(scene->materials->texture);
#endif
    }
}

TEST(a_texture_transform_is_baked_into_the_uvs_that_the_texture_takes)
{
    const char *model =
        with_accessor(textured("'a.png'"), ATTRIBUTE "TEXCOORD_1", 2, FLOATS(1, 0, 0, 1, 0, 0));
    model = with(model, BASE "baseColorTexture/extensions/KHR_texture_transform",
                 "{'texCoord':1,'offset':[10,20],'scale':[2,3],'rotation':1.57079632679}");
    const xm_mesh *mesh = load_model(model)->meshes;
    assert_near(mesh->uvs[0].u, 10, 1e-6);
    assert_near(mesh->uvs[0].v, 18, 1e-6);
    assert_near(mesh->uvs[1].u, 13, 1e-6);
    assert_int_equal(mesh->streams->usage_index, 1);
    assert_memory_equal(mesh->streams->words, ((const float[]){0, 0, 1, 0, 0, 1}), 24);

    load_model(with(model, "materials/0/normalTexture/index", "0"));
    assert_contains(test_messages(), "warning: 1 map had another UV set or transform");
}

TEST(normal_and_emissive_maps_are_kept_with_the_tangents)
{
    const char *model = with(textured("'a.png'"), "images/1/uri", "'b.png'");
    model =
        with(with(model, "textures/1", "{'source':1,'sampler':0}"), "samplers/0/wrapS", "33071");
    model = with_accessor(model, ATTRIBUTE "NORMAL", 3, FLOATS(0, 0, 1, 0, 0, 1, 0, 0, 1));
    model =
        with_accessor(model, ATTRIBUTE "TANGENT", 4, FLOATS(1, 0, 0, 1, 1, 0, 0, -1, 1, 0, 0, 1));
    assert_int_equal(load_model(model)->meshes->stream_count, 0);

    model = with(model, "materials/0/normalTexture/index", "1");
    model = with(model, "materials/0/emissiveTexture/index", "1");
    const xm_scene *scene = load_model(with(model, "materials/0/emissiveFactor", "[1,1,1]"));
    assert_string_equal(scene->materials->normal_map.texture, "b.png");
    assert_string_equal(scene->materials->emissive_map.texture, "b.png");
    assert_color(scene->materials->emissive, 0, 0, 0, 1);
    assert_contains(test_messages(), "1 texture's wrap mode");
    xm_vec3 binormals[2];
    memcpy(binormals, scene->meshes->streams[1].words, sizeof binormals);
    assert_vec3(binormals[0], 0, -1, 0);
    assert_vec3(binormals[1], 0, 1, 0);
}

RUN_CASES(CASE(colours_become_srgb_and_roughness_a_highlight),
          CASE(specular_and_glossiness_are_read_too),
          CASE(an_embedded_picture_gets_a_name_that_stays_in_the_folder),
          CASE(a_uri_is_a_local_file_however_it_is_spelled),
          CASE(a_picture_that_no_game_reads_costs_a_warning_and_not_the_mesh),
          CASE(webp_becomes_png),
          CASE(a_texture_transform_is_baked_into_the_uvs_that_the_texture_takes),
          CASE(normal_and_emissive_maps_are_kept_with_the_tangents))
