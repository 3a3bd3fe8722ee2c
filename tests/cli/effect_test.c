/* --effect on convert, terrain and shape. */
#include "cli/user.h"

#include "base/file.h"
#include "base/text.h"

static void put_bumpy(const char *stem)
{
    put_model(stem, NULL);
    put_text(owned(text_format("%s.mtl", stem)), "newmtl paint\nmap_Kd wood.png\nnorm bumps.png\n");
}

static size_t stream_count(const char *name)
{
    return owned_scene(xm_load(scratch(name), NULL, NULL))->meshes->stream_count;
}

TEST(maps_reach_the_model_with_tangents_and_copies)
{
    put_bumpy("art/a");
    put_text("art/wood.png", "wood");
    put_text("art/bumps.png", "bumps");
    assert_lacks(expect(0, "convert art/a.obj -d game --effect --textures copy --strict", "").err,
                 "left out");
    assert_string_equal(files_in("game"), ".xmesh a.x bumps.png wood.png xmesh_model.fx");
    assert_contains(text_of("game/a.x"), "\"bumps.png\"");
    assert_int_equal(stream_count("game/a.x"), 2);
    expect(0, "convert art/a.obj -d linked --effect", "");
    assert_contains(text_of("linked/a.x"), "\"../art/bumps.png\"");

    file_remove(scratch("art/bumps.png"));
    expect(0, "convert art/a.obj --effect", "cannot find 'bumps.png', which the effect is to use");
}

TEST(a_map_of_any_name_is_copied)
{
    put_model("art/a", NULL);
    put_text("art/a.mtl", "newmtl paint\nnorm bumps.texture\n");
    put_text("art/bumps.texture", "bumps");
    expect(0, "convert art/a.obj -d game --effect --textures copy", "");
    assert_string_equal(text_of("game/bumps.texture"), "bumps");
}

TEST(a_mesh_without_uvs_needs_no_tangents)
{
    put_text("bare.x", TRIANGLE_X);
    expect(0, "convert bare.x -o out.x --effect --strict", "");
    assert_contains(text_of("out.x"), "\"xmesh_model.fx\"");
    assert_int_equal(stream_count("out.x"), 0);
}

TEST(an_edited_effect_survives_batches_and_updates)
{
    for (const char *stem = "abcdef"; *stem; stem++)
        put_model(owned(text_format("art/%c", *stem)), NULL);
    expect(0, "convert art -d game --effect -j 4 -u", "");
    assert_string_equal(files_in("game"), ".xmesh a.x b.x c.x d.x e.x f.x xmesh_model.fx");

    put_text("game/xmesh_model.fx", "// mine");
    const run_result skipped = expect(0, "convert art -d game --effect -j 4 -u --json", "");
    assert_int_equal(count_in(skipped.out, "\"skipped\":true"), 6);
    const run_result forced = expect(0, "convert art -d game --effect -j 4 --force --strict", "");
    assert_int_equal(count_in(forced.err, "kept this effect"), 1);
    assert_string_equal(text_of("game/xmesh_model.fx"), "// mine");
    assert_contains(text_of("game/f.x"), "\"xmesh_model.fx\"");

    expect(0, "convert art -d game --effect -u", "");
    file_remove(scratch("game/xmesh_model.fx"));
    expect(0, "convert art -d game --effect -u", "");
    assert_string_equal(text_of("game/xmesh_model.fx"), get_bytes("effects/xmesh_model.fx", NULL));
}

TEST(a_terrain_gets_the_effect_that_suits_it)
{
    put_text("hill.pgm", "P2 2 2 9 0 3 6 9");
    put_text("sand.ppm", "P3 1 1 9 9 9 0");
    expect(0, "terrain hill.pgm -d layered --layer sand.ppm --layer sand.ppm --effect --lod 1", "");
    assert_string_equal(text_of("layered/xmesh_terrain.fx"),
                        get_bytes("effects/xmesh_terrain.fx", NULL));
    assert_contains(text_of("layered/hill_lod1.x"), "\"Layer1\"");
    assert_int_equal(stream_count("layered/hill.x"), 1);
    expect(0, "terrain hill.pgm -d plain --effect", "");
    assert_contains(text_of("plain/hill.x"), "\"xmesh_model.fx\"");
}

TEST(the_users_effect_is_named_from_the_output_and_watched)
{
    put_text("fx/game.fx", "float4 Paint : Diffuse;");
    expect(0, "shape box -d game --effect=fx/game.fx -u", "");
    assert_string_equal(files_in("game"), ".xmesh box.x");
    assert_contains(text_of("game/box.x"), "\"../fx/game.fx\"");
    assert_int_equal(stream_count("game/box.x"), 0);
    put_text("fx/game.fx", "float4 Lacquer : Diffuse;");
    expect(0, "shape box -d game --effect=fx/game.fx -u", "");
    assert_contains(text_of("game/box.x"), "\"Lacquer\"");

    assert_contains(expect(0, "shape box --effect=later.fx -o -", "cannot find the effect").out,
                    "\"later.fx\"");
}

TEST(mistakes_are_named)
{
    put_model("a", NULL);
    expect(2, "convert a.obj --effect game.fx", "write --effect=game.fx");
    expect(2, "convert a.obj --effect -o a.glb", "only a .X holds effects");
    expect(2, "convert a.obj --effect -o -", "needs a folder");
    put_text("xmesh_model.fx/inside", "");
    expect(1, "convert a.obj --effect", "something other than a file");
    assert_false(exists(scratch("a.x")));
}

RUN_CASES(CASE(maps_reach_the_model_with_tangents_and_copies), CASE(a_map_of_any_name_is_copied),
          CASE(a_mesh_without_uvs_needs_no_tangents),
          CASE(an_edited_effect_survives_batches_and_updates),
          CASE(a_terrain_gets_the_effect_that_suits_it),
          CASE(the_users_effect_is_named_from_the_output_and_watched), CASE(mistakes_are_named))
