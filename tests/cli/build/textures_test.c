/* --textures and --texture. */
#include "cli/user.h"

#include "base/array.h"
#include "base/path.h"
#include "base/text.h"

#include <string.h>

static const xm_material *material_of(const char *model)
{
    return owned_scene(xm_load(scratch(model), NULL, test_report()))->materials;
}

/* The contents of the texture that a model names, which must lie beside it. */
static const char *copy_used_by(const char *model)
{
    const char *name = material_of(model)->texture;
    assert_null(strpbrk(name, "/\\:"));
    return text_of(owned(path_join(owned(path_folder(model)), name)));
}

TEST(each_mode_spells_the_path_its_way)
{
    static const char *const cases[][3] = {
        {"convert art/a.obj -d 1", "1/a.x", "../art/maps/wood.png"},
        {"convert art/a.obj -d 2 --textures name", "2/a.x", "wood.png"},
        {"convert art/a.obj -d 3 --textures keep", "3/a.x", "./maps/WOOD.png"},
        {"convert art/a.obj -d 4 --textures copy", "4/a.x", "wood.png"},
        {"convert 1/a.x -d 5/deep", "5/deep/a.x", "../art/maps/wood.png"},
        {"convert 1/a.x -d 6/deep --textures relative", "6/deep/a.x", "../../art/maps/wood.png"},
        {"convert 1/a.x -d 7/deep -f obj", "7/deep/a.obj", "../../art/maps/wood.png"},
        {"convert 1/a.x -d 8 -f obj --textures copy", "8/a.obj", "wood.png"},
    };
    put_model("art/a", "./maps/WOOD.png");
    put_text("art/maps/wood.png", "oak");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect(0, cases[i][0], "");
        assert_string_equal(material_of(cases[i][1])->texture, cases[i][2]);
    }
    assert_string_equal(files_in("2"), "a.x");
    assert_string_equal(copy_used_by("4/a.x"), "oak");
    assert_string_equal(copy_used_by("8/a.obj"), "oak");
}

TEST(a_copy_stays_inside_the_output_folder)
{
    put_model("src/art/up", "../../up.png");
    put_model("src/art/back", "..\\back.png");
    put_model("src/art/root", put_text("elsewhere/root.png", "root"));
    put_model("src/art/gone", "../../gone.png");
    put_text("up.png", "up");
    put_text("src/back.png", "back");
    expect(0, "convert src/art -d game/data/models --textures copy", "1 warning");
    assert_string_equal(files_in("game"),
                        "data/models/.xmesh data/models/back.png data/models/back.x "
                        "data/models/gone.x data/models/root.png data/models/root.x "
                        "data/models/up.png data/models/up.x");
    assert_string_equal(copy_used_by("game/data/models/up.x"), "up");
    assert_string_equal(material_of("game/data/models/gone.x")->texture, "gone.png");
}

TEST(textures_of_one_name_stay_apart_from_run_to_run)
{
    put_model("a", "oak/wood.png");
    put_model("b", "ash/Wood.png");
    put_model("c", "oak/wood.png");
    put_text("oak/wood.png", "oak");
    put_text("ash/Wood.png", "ash");
    expect(0, "convert a.obj b.obj c.obj -d out --textures copy", "");
    const char *files = files_in("out");
    assert_int_equal(count_in(files, ".png"), 2);
    assert_contains(files, " Wood_");

    put_text("oak/wood.png", "old oak");
    put_text("ash/Wood.png", "old ash");
    expect(0, "convert b.obj -d out --textures copy", "");
    assert_string_equal(copy_used_by("out/a.x"), "oak");
    expect(0, "convert c.obj -d out --textures copy", "");
    assert_string_equal(files_in("out"), files);
    assert_string_equal(copy_used_by("out/a.x"), "old oak");
    assert_string_equal(copy_used_by("out/b.x"), "old ash");
}

TEST(a_copy_replaces_no_one_elses_file)
{
    put_model("art/a", "wood.png");
    put_text("art/wood.png", "oak");
    put_text("theirs/wood.png", "painted");
    expect(0, "convert art -d theirs --textures copy", "");
    assert_string_equal(copy_used_by("theirs/a.x"), "oak");
    assert_string_equal(text_of("theirs/wood.png"), "painted");

    expect(0, "convert art -d out --textures copy", "");
    put_text("out/wood.png", "retouched");
    expect(0, "convert art -d out --textures copy", "");
    assert_string_equal(copy_used_by("out/a.x"), "oak");
    assert_string_equal(text_of("out/wood.png"), "retouched");

    expect(0, "convert art --textures copy", "");
    assert_string_equal(files_in("art"), "a.mtl a.obj a.x wood.png");

    put_model("odd/a", "b.x"); /* the name of a later output */
    put_model("odd/b", NULL);
    put_text("odd/b.x", "pixels");
    expect(0, "convert odd -d even --textures copy", "");
    assert_string_equal(copy_used_by("even/a.x"), "pixels");
}

TEST(texture_fills_only_the_materials_without_one)
{
    put_model("art/bare", NULL);
    put_model("art/own", "own.png");
    put_text("art/own.png", "own");
    put_text("art/none.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    put_text("maps/skin.png", "skin");
    expect(0, "convert art -d out --texture maps/skin.png --strict", "");
    assert_string_equal(material_of("out/bare.x")->texture, "../maps/skin.png");
    assert_string_equal(material_of("out/none.x")->texture, "../maps/skin.png");
    assert_string_equal(material_of("out/own.x")->texture, "../art/own.png");

    expect(0, "convert art/bare.obj -d out --texture own.png --textures copy --strict", "");
    assert_string_equal(copy_used_by("out/bare.x"), "own");
    expect(0, "convert art/bare.obj --texture gone.png", "warning: cannot find the texture");
    assert_string_equal(material_of("art/bare.x")->texture, "gone.png");

    put_text("plain.x", TRIANGLE_X);
    expect(0, "convert plain.x -d out --texture maps/skin.png", "as the model has no UVs");
    assert_string_equal(material_of("out/plain.x")->texture, "../maps/skin.png");
}

RUN_CASES(CASE(each_mode_spells_the_path_its_way), CASE(a_copy_stays_inside_the_output_folder),
          CASE(textures_of_one_name_stay_apart_from_run_to_run),
          CASE(a_copy_replaces_no_one_elses_file),
          CASE(texture_fills_only_the_materials_without_one))
