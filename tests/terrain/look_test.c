/* Layers, splat maps, tints, drapes and normal maps. */
#include "base/array.h"
#include "terrain/fixtures.h"

#include <math.h>
#include <string.h>

TEST(the_bake_blends_layers_as_the_vertices_weigh_them)
{
    enum { SIDE = 17, BAKE = 400 };
    const xm_heightmap *map = make_map(SIDE, SIDE, slope_at);
    xm_terrain_options options = three_layers();
    options.bake_size = BAKE;
    const image bake = bake_of(map, &options);
    assert_pixel(bake, 0, BAKE - 1, 255, 0, 0);
    assert_pixel(bake, BAKE / 2, BAKE / 2, 0, 255, 0);
    assert_pixel(bake, BAKE - 1, 0, 0, 0, 255);

    const xm_mesh *mesh = mesh_of(map, &options);
    const xm_stream *stream = mesh->streams;
    assert_true(stream->type == XM_FLOAT4 && stream->usage == XM_USAGE_TEXCOORD &&
                stream->usage_index == 1);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float weights[4];
        memcpy(weights, stream->words + 4 * i, sizeof weights);
        assert_true(weights[0] + weights[1] + weights[2] == 1 && weights[3] == 0);
        const size_t x = (size_t)(mesh->uvs[i].u * (BAKE - 1));
        const size_t y = (size_t)(mesh->uvs[i].v * (BAKE - 1));
        for (size_t c = 0; c < 3; c++)
            assert_near(bake.pixels[4 * (y * BAKE + x) + c], 255 * weights[c], 8);
    }
}

TEST(a_layer_repeats_upright)
{
    const xm_heightmap *map = make_map(4, 4, flat_at);
    xm_terrain_options options = {.layer_repeat = 2, .bake_size = 4};
    size_t size = 0;
    assert_null(xm_bake_layers(map, &size, &options, NULL));
    options.layers[0] = put_text("a.pgm", "P2 2 2 255  10 20  30 200\n");
    const image bake = bake_of(map, &options);
    assert_pixel(bake, 3, 0, 20, 20, 20);
    assert_pixel(bake, 2, 3, 30, 30, 30);
    /* With a pixel for each repeat, it is the texture's mean. */
    options.layer_repeat = 4;
    assert_pixel(bake_of(map, &options), 1, 2, 65, 65, 65);
}

TEST(the_normal_map_has_red_east_and_green_south)
{
    xm_heightmap *map = make_map(5, 3, slope_at);
    map->elevation = true;
    size_t size = 0;
    void *png = xm_bake_normals(map, &size, OPTIONS(.spacing_x = 50, .spacing_z = 150), NULL);
    const image normals = picture_from(owned(png), size);
    assert_true(normals.width == 5 && normals.height == 3);
    assert_pixel(normals, 4, 1, 42, 212, 170);
}

static void assert_weights(const xm_mesh *mesh, size_t vertex, float a, float b, float c, float d)
{
    float weights[4];
    memcpy(weights, mesh->streams->words + 4 * vertex, sizeof weights);
    const float wanted[4] = {a, b, c, d};
    for (size_t i = 0; i < 4; i++)
        assert_near(weights[i], wanted[i], 0.004);
    assert_true(weights[0] + weights[1] + weights[2] + weights[3] == 1);
}

/* A plain at 0, a ramp of 45 degrees from column 20 to 40, and a plain at 20. */
static float escarpment(size_t column, size_t row)
{
    (void)row;
    return fminf(fmaxf((float)column - 20, 0), 20);
}

static xm_heightmap *make_escarpment(void)
{
    xm_heightmap *map = make_map(61, 3, escarpment);
    map->elevation = true;
    map->spacing_x = map->spacing_z = 1;
    return map;
}

TEST(a_layer_with_a_range_is_painted_over_the_others)
{
    const xm_heightmap *map = make_escarpment();
    xm_terrain_options options = three_layers();
    options.bake_size = 60;
    options.layer_options[1] = (xm_layer_options){.use_slope = true, .slope_min = 35, 90};
    const xm_mesh *mesh = mesh_of(map, &options);
    assert_weights(mesh, 5, 1, 0, 0, 0);
    assert_weights(mesh, 30, 0, 1, 0, 0);
    assert_weights(mesh, 55, 0, 0, 1, 0);
    const image bake = bake_of(map, &options);
    assert_pixel(bake, 5, 9, 255, 0, 0);
    assert_pixel(bake, 22, 9, 0, 255, 0);
    assert_pixel(bake, 55, 9, 0, 0, 255);

    /* With both ranges, both must hold. It is half at their ends, and the last layer wins. */
    options.layer_options[1].use_height = true;
    options.layer_options[1].height_min = 5;
    options.layer_options[1].height_max = 100;
    options.layer_options[2] = (xm_layer_options){.use_height = true, .height_min = 15, 20};
    mesh = mesh_of(map, &options);
    assert_weights(mesh, 23, 1, 0, 0, 0);
    assert_weights(mesh, 25, 0.5F, 0.5F, 0, 0);
    assert_weights(mesh, 35, 0, 0.5F, 0.5F, 0);
    assert_weights(mesh, 37, 0, 0, 1, 0);
    assert_weights(mesh, 55, 0, 0, 1, 0);
    assert_string_equal(test_messages(), "");

    /* The first layer shows where no range holds. */
    options.layer_options[0] = (xm_layer_options){.use_height = true, .height_min = 30, 40};
    assert_weights(mesh_of(map, &options), 5, 1, 0, 0, 0);
    assert_contains(test_messages(), "warning: the ground runs from 0 to 20, outside the --layer");
}

TEST(each_layer_has_its_own_repeat)
{
    const char *stripes = put_text("stripes.pgm", "P2 2 1 255  0 200\n");
    xm_terrain_options options = {
        .layers = {stripes, stripes}, .layer_repeat = 30, .bake_size = 60};
    options.layer_options[1].repeat = 6;
    const xm_heightmap *map = make_escarpment();
    const xm_material *material = scene_of(map, &options)->materials;
    assert_true(material->layer_repeat == 30 && material->layer_repeats[0] == 0);
    assert_true(material->layer_repeats[1] == 6);
    const image bake = bake_of(map, &options);
    assert_pixel(bake, 2, 0, 0, 0, 0);
    assert_pixel(bake, 3, 0, 200, 200, 200);
    assert_pixel(bake, 52, 0, 0, 0, 0);
    assert_pixel(bake, 53, 0, 40, 40, 40);
    assert_pixel(bake, 57, 0, 200, 200, 200);
}

static const char *put_picture(const char *name, size_t width, size_t height, const char *rgba)
{
    const image picture = {width, height, owned(array_copy(rgba, width * height, 4))};
    assert_true(image_save_png(&picture, scratch(name), test_report()));
    return scratch(name);
}

TEST(a_splat_map_weighs_the_layers_by_its_channels)
{
    const xm_heightmap *map = make_map(3, 2, flat_at);
    xm_terrain_options options = three_layers();
    options.layers[3] = options.layers[0];
    options.splat = put_picture("a.png", 2, 2,
                                "\xFF\0\0\0"
                                "\0\xFF\0\0"
                                "\0\0\0\0"
                                "\0\0\x20\x60");
    const xm_mesh *mesh = mesh_of(map, &options);
    assert_weights(mesh, 0, 1, 0, 0, 0);
    assert_weights(mesh, 1, 0.5F, 0.5F, 0, 0);
    assert_weights(mesh, 3, 1, 0, 0, 0);
    assert_weights(mesh, 5, 0, 0, 0.25F, 0.75F);
    const image bake = bake_of(map, &options);
    assert_true(pixel_at(bake, bake.width - 1, 0)[1] > 245);

    /* Without alpha, the fourth layer gets the rest. */
    options.splat = put_text("b.ppm", "P3 2 1 255  0 0 255  51 0 0\n");
    mesh = mesh_of(map, &options);
    assert_weights(mesh, 0, 0, 0, 1, 0);
    assert_weights(mesh, 2, 0.2F, 0, 0, 0.8F);
}

/* A sea bed, a plain, a cliff and a high plateau, each 20 columns wide. */
static float coast(size_t column, size_t row)
{
    (void)row;
    if (column < 40)
        return column < 20 ? -500 : 300;
    return 300 + 200 * fminf((float)column - 40, 20);
}

TEST(the_tint_is_green_low_down_rock_on_cliffs_and_snow_on_top)
{
    xm_heightmap *map = make_map(81, 81, coast);
    map->elevation = true;
    map->spacing_x = map->spacing_z = 100;
    const xm_terrain_options options = {.tint = true, .use_water = true, .bake_size = 80};
    const image bake = bake_of(map, &options);
    const uint8_t *sea = pixel_at(bake, 10, 40), *plain = pixel_at(bake, 30, 40);
    const uint8_t *cliff = pixel_at(bake, 45, 40), *top = pixel_at(bake, 70, 40);
    assert_true(sea[2] > sea[0] + 50);
    assert_true(plain[1] > plain[0] + 20 && plain[1] > plain[2] + 40);
    assert_true(cliff[0] > cliff[1] && cliff[0] < cliff[2] + 30 && cliff[0] < 150);
    assert_true(top[0] > 210 && top[1] > 210 && top[2] > 210);
    assert_true(scene_of(map, &options)->materials->diffuse.r == 1);

    /* Twenty metres are no mountain. */
    top = pixel_at(bake_of(make_escarpment(), OPTIONS(.tint = true, .bake_size = 60)), 55, 30);
    assert_true(top[2] < 120);
}

TEST(a_drape_keeps_its_pixels_and_goes_where_its_coordinates_say)
{
    const char *pixels = "\x10\0\0\xFF"
                         "\x20\0\0\xFF"
                         "\x30\0\0\xFF"
                         "\x40\0\0\xFF"
                         "\x50\0\0\xFF"
                         "\x60\0\0\x80"
                         "\x70\0\0\xFF"
                         "\x80\0\0\xFF";
    const xm_terrain_options options = {.drape = put_picture("photo.png", 4, 2, pixels)};
    xm_heightmap *map = make_map(11, 6, slope_at);
    image bake = bake_of(map, &options);
    assert_true(bake.width == 4 && bake.height == 2);
    assert_memory_equal(bake.pixels, pixels, 4 * 8);

    /* The map lies under the two middle pixels of the lower row. */
    map->position = (xm_map_position){XM_COORDINATES_PLANAR, 1100, 5000, 20, 20, ""};
    put_text("photo.pgw", "100\n0\n0\n-100\n1050\n5050\n");
    bake = bake_of(map, &options);
    assert_true(bake.width == 2 && bake.height == 1);
    assert_memory_equal(bake.pixels, pixels + 4 * 5, 4 * 2);
    assert_lacks(test_messages(), "warning");

    map->position.west = 1300;
    bake_of(map, &options);
    assert_contains(test_messages(), "warning: by its coordinates, this covers 50% of the map");
    map->position.west = 2000;
    assert_null(xm_bake_layers(map, &(size_t){0}, &options, test_report()));
    assert_contains(test_messages(), "error: by its coordinates, this is not over the map");
}

RUN_CASES(CASE(the_bake_blends_layers_as_the_vertices_weigh_them), CASE(a_layer_repeats_upright),
          CASE(the_normal_map_has_red_east_and_green_south),
          CASE(a_layer_with_a_range_is_painted_over_the_others),
          CASE(each_layer_has_its_own_repeat), CASE(a_splat_map_weighs_the_layers_by_its_channels),
          CASE(the_tint_is_green_low_down_rock_on_cliffs_and_snow_on_top),
          CASE(a_drape_keeps_its_pixels_and_goes_where_its_coordinates_say))
