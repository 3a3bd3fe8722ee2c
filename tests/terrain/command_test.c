/* `xmesh terrain` from the outside: each option reaches the result. */
#include "base/array.h"
#include "base/text.h"
#include "image/image.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>

enum { MOST_ARGUMENTS = 20 };

/* No mirror or turn maps it onto itself: the peak is in the north-west, a bump is east of it. */
static void put_maps(void)
{
    put_text("map.pgm", "P2 4 3 100\n80 20 0 0\n0 0 0 0\n0 0 0 0\n");
    put_text("map.ppm", "P3 2 2 255\n128 9 0  128 2 0\n128 0 0  128 1 128\n");
    put_text("map.asc", "ncols 3 nrows 2 cellsize 5\n7 8 -9999\n5 6 9\n");
    put_bytes("map.bin", "\xFF\xFE\0\1\0\2\0\3\0\4\0\5", 12);
    put_text("art/low.ppm", "P3 1 1 1  1 0 0\n");
    put_text("art/high.ppm", "P3 1 1 1  0 0 1\n");
}

static run_result run_terrain(const char *words)
{
    const char *arguments[MOST_ARGUMENTS + 2] = {"terrain"};
    char *rest = owned(text_copy(words));
    for (size_t i = 1; (arguments[i] = strtok(rest, " ")) != NULL; i++, rest = NULL)
        assert_true(i <= MOST_ARGUMENTS);
    return run_program("xmesh", NULL, arguments);
}

static const xm_scene *make(const char *words)
{
    const run_result run = run_terrain(words);
    if (run.status != 0)
        fail_msg("%s: %s", words, run.err);
    return owned_scene(xm_load(scratch("map.x"), NULL, test_report()));
}

static size_t vertex_at(const xm_mesh *mesh, float x, float z)
{
    size_t i = 0;
    while (i < mesh->vertex_count && (mesh->positions[i].x != x || mesh->positions[i].z != z))
        i++;
    assert_true(i < mesh->vertex_count);
    return i;
}

TEST(from_above_the_mesh_looks_like_the_image)
{
    put_maps();
    const xm_mesh *mesh = make("map.pgm --height 0:80")->meshes;
    const size_t peak = vertex_at(mesh, 0, 2), bump = vertex_at(mesh, 1, 2);
    assert_true(mesh->positions[peak].y == 80 && mesh->positions[bump].y == 20);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        assert_true(i == peak || i == bump || mesh->positions[i].y == 0);
    assert_true(mesh->uvs[peak].u == 0 && mesh->uvs[peak].v == 0);
    assert_true(mesh->uvs[vertex_at(mesh, 3, 0)].u == 1 && mesh->uvs[vertex_at(mesh, 3, 0)].v == 1);
    assert_true(mesh->normals[peak].x > 0 && mesh->normals[peak].z < 0);
    /* Clockwise from above, which is Direct3D's front. */
    for (const uint32_t *index = mesh->indices; index < mesh->indices + 3 * 12; index += 3) {
        const xm_vec3 a = mesh->positions[index[0]], b = mesh->positions[index[1]];
        const xm_vec3 c = mesh->positions[index[2]];
        assert_true((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z) == 1);
    }
}

TEST(each_option_moves_the_heights)
{
    static const struct {
        const char *words;
        xm_vec3 vertex;
    } RUNS[] = {
        {"map.pgm", {0, 0.3F, 2}},
        {"map.pgm --height -40:40", {1, -20, 2}},
        {"map.pgm --height 0:10 --absolute", {0, 8, 2}},
        {"map.pgm --spacing 10", {0, 3, 20}},
        {"map.pgm --spacing 1,50", {1, 2.5F, 100}},
        {"map.pgm --height 0:80 --flip-rows", {0, 80, 0}},
        {"map.pgm --height 0:80 --invert", {1, 60, 2}},
        {"map.pgm --height 0:100 --invert --absolute", {0, 20, 2}},
        {"map.pgm --height 0:80 --gamma 0.5", {1, 40, 2}},
        {"map.pgm --height 0:100 --absolute --blur 1000", {3, 100 / 12.0F, 0}},
        {"map.ppm --height 0:1 --channel b", {1, 1, 0}},
        {"map.ppm --decode terrarium", {1, 1.5F, 0}},
        {"map.ppm --decode terrain-rgb", {0, 828860.8F, 0}},
        {"map.asc", {10, 9, 0}},
        {"map.asc --invert --absolute", {0, 9, 0}},
        {"map.bin --raw-size 2x3 --raw-type i16 --raw-endian big --height 0:7", {1, 3, 2}},
    };
    put_maps();
    for (size_t i = 0; i < COUNT_OF(RUNS); i++) {
        const xm_mesh *mesh = make(RUNS[i].words)->meshes;
        const xm_vec3 wanted = RUNS[i].vertex;
        assert_near(mesh->positions[vertex_at(mesh, wanted.x, wanted.z)].y, wanted.y, 1e-4);
    }
}

TEST(tiles_are_named_from_the_north_west)
{
    put_maps();
    const xm_scene *scene = make("map.pgm --tile 1");
    const xm_mesh *mesh = &scene->meshes[2];
    assert_int_equal(scene->mesh_count, 6);
    assert_string_equal(scene->frames[mesh->frame].name, "tile_2_0");
    assert_true(mesh->uvs[vertex_at(mesh, 3, 2)].u == 1);
}

TEST(json_describes_the_map_and_stdin_is_one)
{
    put_maps();
    assert_contains(run_terrain("map.asc --json --voids hole --invert").out, "\"triangles\":2,");
    const run_result run = run_program("xmesh", scratch("map.asc"),
                                       (const char *[]){"terrain", "-", "-oa.x", "--json", NULL});
    assert_contains(run.out, "\"width\":3,\"height\":2,\"min\":5.0,\"max\":9.0,\"voids\":1,");
    assert_contains(run.out, "\"error\":0.0");
}

static image load_picture(const char *name)
{
    image picture;
    assert_true(image_load(&picture, scratch(name), test_report()));
    owned(picture.pixels);
    return picture;
}

TEST(the_material_has_the_bake_and_its_layers)
{
    put_maps();
    const xm_scene *scene = make("map.pgm --layer art/low.ppm --layer art/high.ppm");
    const xm_material *material = scene->materials;
    assert_string_equal(material->texture, "map_baked.png");
    assert_true(material->layer_count == 2 && material->layer_repeat == 8);
    assert_contains(material->layers[1].texture_path, "high.ppm");
    assert_true(material->diffuse.g == 1 && scene->meshes->streams->type == XM_FLOAT4);
    const image bake = load_picture("map_baked.png");
    assert_memory_equal(bake.pixels, "\0\0\xFF\xFF", 4);
    assert_memory_equal(bake.pixels + 4 * (bake.width - 1), "\xFF\0\0\xFF", 4);

    material = make("map.pgm --layer art/low.ppm --layer-repeat 2 --bake b.png --bake-size 5 "
                    "--normal-map n.png")
                   ->materials;
    assert_string_equal(material->texture, "b.png");
    assert_true(material->layer_repeat == 2);
    assert_true(load_picture("b.png").width == 5 && load_picture("n.png").width == 4);
    assert_true(make("map.pgm --texture art/low.ppm")->materials->diffuse.g == 1);
}

TEST(layer_ranges_and_water_are_in_the_outputs_units)
{
    put_maps();
    const xm_scene *scene = make("map.pgm --height 0:80 --scale 2 --layer art/low.ppm --layer "
                                 "art/high.ppm --layer-height 30:50 --layer-repeat 3,5 --water 10");
    const xm_mesh *mesh = scene->meshes;
    float weights[4];
    memcpy(weights, mesh->streams->words + 4 * vertex_at(mesh, 2, 4), sizeof weights);
    assert_true(weights[1] == 1);
    memcpy(weights, mesh->streams->words + 4 * vertex_at(mesh, 0, 4), sizeof weights);
    assert_true(weights[0] == 1);
    assert_true(scene->materials->layer_repeat == 3 && scene->materials->layer_repeats[1] == 5);
    assert_true(scene->meshes[1].positions->y == 10);
}

TEST(a_texture_goes_on_the_ground_and_not_on_the_water)
{
    put_maps();
    const xm_scene *scene = make("map.pgm --texture art/low.ppm --water 0.1");
    assert_contains(scene->materials[0].texture_path, "low.ppm");
    assert_null(scene->materials[1].texture);
    assert_contains(run_terrain("map.pgm --texture lost.png --water 0.1").err, "cannot find");
}

TEST(the_sun_is_baked_into_a_copy_of_the_texture)
{
    put_maps();
    const xm_material *material = make("map.pgm --texture art/high.ppm --sun 90,45")->materials;
    assert_string_equal(material->texture, "map_baked.png");
    assert_true(material->emissive.r == 1);
    const image bake = load_picture("map_baked.png");
    assert_true(bake.pixels[0] == 0 && bake.pixels[2] > 200);
    assert_int_equal(run_terrain("map.pgm --tint --sun 90,45 -o map.obj").status, 0);
    assert_true(owned_scene(xm_load(scratch("map.obj"), NULL, NULL))->materials->emissive.r == 0);
}

TEST(tile_files_have_their_own_pictures_and_are_kept_up_to_date)
{
    put_maps();
    const char *words = "map.pgm --tile 2 --tile-files --lod 1 --tint --normal-map n.png -u -d out";
    assert_contains(run_terrain(words).err, "map.tiles.json");
    const xm_scene *scene = owned_scene(xm_load(scratch("out/map_1_0_lod1.x"), NULL, NULL));
    assert_string_equal(scene->materials->texture, "map_1_0_baked.png");
    assert_true(scene->materials->texture_path && exists(scratch("n_1_0.png")));
    assert_contains(run_terrain(words).err, "up to date");
    assert_int_equal(remove(scratch("out/map_0_0.x")), 0);
    assert_lacks(run_terrain(words).err, "up to date");
    assert_true(exists(scratch("out/map_0_0.x")));
}

TEST(json_has_the_origin_of_the_south_west_sample)
{
    put_maps();
    assert_contains(run_terrain("map.pgm --json").out, "\"origin\":null,\"crs\":null");
    put_text("geo.asc",
             "ncols 3 nrows 2 xllcorner 500000 yllcorner 4000000 cellsize 5\n1 2 3 4 5 6");
    assert_contains(run_terrain("geo.asc --json").out, "\"origin\":[500002.5,4000002.5]");
    assert_contains(run_terrain("geo.asc --crop 1,0,2,2").err, "is 500007.5, 4000002.5");
}

TEST(a_batch_skips_bakes_and_sees_a_changed_layer)
{
    put_maps();
    put_text("maps/a.pgm", "P2 2 2 9 1 2 3 4\n");
    put_text("maps/deep/B.PGM", "P2 2 2 9 5 6 7 8\n");
    const char *words = "maps -u --layer art/low.ppm";
    assert_contains(run_terrain(words).err, "add --absolute");
    assert_true(exists(scratch("maps/deep/B.x")) && exists(scratch("maps/a_baked.png")));
    assert_contains(run_terrain(words).err, "0 files converted, 2 up to date");
    put_text("art/low.ppm", "P3 1 1 255  0 255 0\n");
    assert_contains(run_terrain(words).err, "2 files converted");
    assert_lacks(run_terrain("maps --absolute").err, "--absolute");
}

TEST(mistakes_are_named_and_write_nothing)
{
    static const struct {
        const char *words;
        int status;
        const char *message;
    } RUNS[] = {
        {"map.pgm --bake b.png", 2, "need a --layer"},
        {"map.pgm --layer a --texture b", 2, "either --texture or --layer"},
        {"map.pgm --layer a --layer a --layer a --layer a --layer a", 2, "at most 4 times"},
        {"map.pgm --splat a", 2, "need a --layer"},
        {"map.pgm --layer-slope 0:9 --layer a", 2, "follows the --layer that it is for"},
        {"map.pgm --layer a --layer-slope 30:100", 2, "from 0 to 90"},
        {"map.pgm --layer a --layer-height 9:1", 2, "from lower to higher"},
        {"map.pgm --layer a --layer-repeat 1,5", 2, "one for each --layer"},
        {"map.pgm --layer a --layer-repeat 1,2,3,4,5", 2, "--layer-repeat takes"},
        {"map.pgm --layer a --tint", 2, "cannot go with --layer"},
        {"map.pgm --sun 90,0", 2, "an elevation above 0"},
        {"map.pgm --tile-files", 2, "such as --tile 128"},
        {"map.pgm --tile-files --tile 2 --center", 2, "would place each tile on its own"},
        {"map.pgm --tile-files --tile 2 --simplify 0.5", 2, "would part the tiles' edges"},
        {"map.pgm --tile-files --tile 2 -o -", 2, "writes several files"},
        {"map.pgm --layer art/low.ppm --splat missing.png", 1, "missing.png: error: "},
        {"map.pgm --texture missing.tif", 1, "missing.tif: error: "},
        {"map.pgm --strict --sun 0,9 --scale 1,2,1", 1, "--sun does not follow an uneven"},
        {"map.pgm --normal-map n.jpg", 2, "must end in .png"},
        {"map.pgm --decode terrarium --channel r", 2, "either --decode or --channel"},
        {"map.pgm --error -1", 2, "--error takes"},
        {"map.pgm --height 5", 2, "--height takes MIN:MAX"},
        {"map.pgm map.asc -o map.x", 2, "error: "},
        {"missing.png -o map.x", 1, "missing.png: error: "},
        {"map.pgm --layer missing.png", 1, "missing.png: error: "},
        {"map.pgm --layer map.asc", 1, "map.asc: error: not a PNG"},
        {"map.pgm --layer kept.png --bake kept.png", 1, "would replace this file"},
        {"map.pgm --texture kept.png --normal-map kept.png", 1, "would replace this file"},
        {"huge.asc -o map.x", 1, "use --error or --triangles for an adaptive mesh, or --tile"},
        {"map.pgm --strict --raw-type u8", 1, "the --raw options do not apply"},
        {"map.pgm --strict --error 1 --simplify 0.5", 1, "--error no longer holds"},
        {"map.pgm --strict --normal-map n.png --scale 1,2,1", 1, "does not follow an uneven"},
    };
    put_maps();
    put_text("huge.asc", "ncols 8193 nrows 8193\n");
    put_text("kept.png", "P2 1 1 1 1\n");
    for (size_t i = 0; i < COUNT_OF(RUNS); i++) {
        const run_result run = run_terrain(RUNS[i].words);
        assert_contains(run.err, RUNS[i].message);
        assert_int_equal(run.status, RUNS[i].status);
        assert_false(exists(scratch("map.x")) || exists(scratch("n.png")));
    }
    assert_string_equal(get_bytes(scratch("kept.png"), NULL), "P2 1 1 1 1\n");
}

RUN_CASES(CASE(from_above_the_mesh_looks_like_the_image), CASE(each_option_moves_the_heights),
          CASE(tiles_are_named_from_the_north_west), CASE(json_describes_the_map_and_stdin_is_one),
          CASE(the_material_has_the_bake_and_its_layers),
          CASE(layer_ranges_and_water_are_in_the_outputs_units),
          CASE(a_texture_goes_on_the_ground_and_not_on_the_water),
          CASE(the_sun_is_baked_into_a_copy_of_the_texture),
          CASE(tile_files_have_their_own_pictures_and_are_kept_up_to_date),
          CASE(json_has_the_origin_of_the_south_west_sample),
          CASE(a_batch_skips_bakes_and_sees_a_changed_layer),
          CASE(mistakes_are_named_and_write_nothing))
