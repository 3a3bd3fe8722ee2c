/* Textures that an engine cannot take: what check says of them, and what adapting makes of them. */
#include "adapt/adapting.h"
#include "image/convert.h"

#define WEARING(path) MESH(NORMALS UVS TEXTURED(path))
#define LFS_POINTER "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"

static const char *check_sample(const char *body, xm_loader loader)
{
    return check_path(put_text("in.x", text_file(body).bytes), loader);
}

static image_header only_image(const xm_scene *scene)
{
    assert_int_equal(scene->image_count, 1);
    assert_string_equal(scene->materials[0].texture, scene->images[0].name);
    const source bytes = source_from_memory(scene->images[0].bytes, scene->images[0].size, NULL);
    return image_probe(&bytes);
}

TEST(a_form_that_the_engine_lacks_becomes_one_png)
{
    put_picture("a.bmp", 3, 2);
    const char *sample = WEARING("a.bmp") WEARING("a.bmp");
    assert_contains(check_sample(sample, XM_LOADER_LUANTI), "Luanti does not read BMP");
    assert_int_equal(adapted(sample, IRRLICHT)->image_count, 0);
    const xm_scene *scene = adapted(sample, LUANTI);
    assert_int_equal(only_image(scene).kind, IMAGE_PNG);
    assert_int_equal(only_image(scene).width, 3);
    assert_string_equal(scene->materials[scene->meshes[1].materials[0]].texture, "a.png");
    assert_string_equal(check_saved(scene, XM_LOADER_LUANTI), "");
}

TEST(a_size_that_the_engine_lacks_is_changed)
{
    put_picture("a.png", 7, 4);
    assert_contains(check_sample(WEARING("a.png"), XM_LOADER_XNA),
                    "it has 7 x 4 pixels, and XNA takes powers of two up to 4096");
    const xm_scene *scene = adapted(WEARING("a.png"), XNA);
    assert_int_equal(only_image(scene).width, 8);
    assert_string_equal(check_saved(scene, XM_LOADER_XNA), "");

    put_picture("wide.png", 16385, 1);
    assert_contains(check_sample(WEARING("wide.png"), XM_LOADER_D3DX), "D3DX takes up to 16384");
}

TEST(what_the_caller_has_settled_stays)
{
    put_picture("é.bmp", 3, 2);
    xm_adapt_options options = {.loader = XM_LOADER_LUANTI, .keep_forms = true, .keep_paths = true};
    assert_int_equal(adapt_with(load_sample(WEARING("é.bmp")), options)->image_count, 0);
    options.loader = XM_LOADER_XNA;
    assert_int_equal(only_image(adapt_with(load_sample(WEARING("é.bmp")), options)).kind,
                     IMAGE_BMP);
    options.keep_sizes = true;
    assert_int_equal(adapt_with(load_sample(WEARING("é.bmp")), options)->image_count, 0);
}

TEST(names_that_ansi_calls_cannot_open_become_ascii_and_stay_apart)
{
    put_picture("café.png", 1, 1);
    put_picture("cafè.png", 2, 2);
    put_picture("屋根.png", 2, 2);
    const char *sample = WEARING("café.png") WEARING("cafè.png") WEARING("屋根.png");
    assert_contains(check_sample(sample, XM_LOADER_D3DX), "(and 2 more): its name is in UTF-8");
    assert_string_equal(check_sample(sample, XM_LOADER_ASSIMP), "");
    const xm_scene *scene = adapted(sample, D3DX);
    assert_int_equal(scene->image_count, 3);
    assert_memory_equal(scene->materials[0].texture, "caf_", 4);
    assert_memory_equal(scene->materials[2].texture, "texture_", 8);
    assert_string_equal(check_saved(scene, XM_LOADER_D3DX), "");

    const xm_adapt_options japanese = {.loader = XM_LOADER_MMD, .charset = "Shift-JIS"};
    assert_string_equal(adapt_with(load_sample(sample), japanese)->materials[2].texture,
                        "屋根.png");
}

TEST(a_folder_on_the_way_counts_as_much_as_the_name)
{
    put_picture("café/a.png", 1, 1);
    const xm_adapt_options options = {.loader = XM_LOADER_D3DX, .path = scratch("out.x")};
    const xm_scene *scene = adapt_with(load_sample(WEARING("café/a.png")), options);
    assert_int_equal(only_image(scene).kind, IMAGE_PNG);
    assert_string_equal(scene->materials[0].texture, "a.png");
}

TEST(only_mmd_keeps_a_sphere_map)
{
    put_picture("a.png", 1, 1);
    put_picture("b.sph", 1, 1);
    const char *sample = WEARING("a.png*b.sph");
    assert_string_equal(check_sample(sample, XM_LOADER_MMD), "");
    assert_contains(check_sample(sample, XM_LOADER_D3DX),
                    "takes it for part of the texture's name");
    assert_contains(x_text_of(adapted(sample, MMD)), "\"a.png*b.sph\"");
    assert_contains(x_text_of(adapted(sample, D3DX)), "\"a.png\"");
}

TEST(what_cannot_be_fitted_is_said)
{
    static const struct {
        const char *sample;
        xm_loader loader;
        const char *checking, *adapting;
    } cases[] = {
        {WEARING("lfs.png"), XM_LOADER_D3DX, "it is a Git LFS pointer", "is a Git LFS pointer"},
        {WEARING("text.png"), XM_LOADER_D3DX, "it is not a picture", "is not a picture"},
        {WEARING("cut.gif"), XM_LOADER_D3DX, "does not read GIF", "xmesh cannot convert it"},
        {WEARING("gone.png"), XM_LOADER_XNA, "which fails the build", "XNA fails the build"},
        {WEARING("é.png"), XM_LOADER_D3DX, "once it is found", "and as it was not found"},
    };
    put_text("lfs.png", LFS_POINTER);
    put_text("text.png", "These words are no picture.");
    put_text("cut.gif", "GIF89a\1\1\1\1 and no more");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(check_sample(cases[i].sample, cases[i].loader), cases[i].checking);
        adapt_with(load_sample(cases[i].sample), (xm_adapt_options){.loader = cases[i].loader});
        assert_contains(test_messages(), cases[i].adapting);
    }
}

TEST(check_finds_missing_effects_and_their_textures)
{
    const char *sample = MESH(NORMALS UVS PAINTED(
        "Material {" RED
        "EffectInstance {\"bump.fx\";EffectParamString {\"NormalMap\";\"n.png\";}}}"));
    const char *messages = check_sample(sample, XM_LOADER_NONE);
    assert_contains(messages, "warning: effect 'bump.fx': cannot find it");
    assert_contains(messages, "warning: effect texture 'n.png': cannot find it");
    put_text("bump.fx", "technique plain {}");
    put_text("n.png", LFS_POINTER);
    assert_contains(check_sample(sample, XM_LOADER_NONE),
                    "effect texture 'n.png': it is a Git LFS");
    put_picture("n.png", 1, 1);
    assert_string_equal(check_sample(sample, XM_LOADER_D3DX), "");
}

TEST(a_japanese_engine_finds_names_in_shift_jis)
{
    put_picture("屋根.png", 1, 1);
    const char *sample = WEARING("\x89\xAE\x8D\xAA.png");
    assert_string_equal(check_sample(sample, XM_LOADER_DXLIB), "");
    xm_scene *scene = load_sample(sample);
    adapt_with(scene, (xm_adapt_options){.loader = XM_LOADER_DXLIB, .charset = "Shift-JIS"});
    assert_contains(scene->materials[0].texture_path, "屋根.png");
}

RUN_CASES(CASE(a_form_that_the_engine_lacks_becomes_one_png),
          CASE(a_size_that_the_engine_lacks_is_changed), CASE(what_the_caller_has_settled_stays),
          CASE(names_that_ansi_calls_cannot_open_become_ascii_and_stay_apart),
          CASE(a_folder_on_the_way_counts_as_much_as_the_name), CASE(only_mmd_keeps_a_sphere_map),
          CASE(what_cannot_be_fitted_is_said), CASE(check_finds_missing_effects_and_their_textures),
          CASE(a_japanese_engine_finds_names_in_shift_jis))
