/* Horizons, shadows and ambient occlusion. */
#include "scene/vector.h"
#include "terrain/fixtures.h"
#include "terrain/look/horizon.h"

#include <stdlib.h>
#include <string.h>

static double dunes(double column, double row)
{
    return 9 * sin(column / 9) * cos(row / 13) + 4 * sin((column + row) / 7);
}

static float dunes_at(size_t column, size_t row)
{
    return (float)dunes((double)column, (double)row);
}

/* By walking to the map's edge over the true surface. */
static double walk_to_horizon(const relief *ground, double azimuth, double column, double row)
{
    const double east = sin(azimuth * PI / 180), north = cos(azimuth * PI / 180);
    double steepest = 0;
    for (int distance = 2;; distance++) {
        const double x = column + distance * east / ground->spacing_x;
        const double y = row - distance * north / ground->spacing_z;
        if (x < 0 || y < 0 || x > (double)ground->width - 1 || y > (double)ground->height - 1)
            return steepest;
        steepest = fmax(steepest, ground->scale * (dunes(x, y) - dunes(column, row)) / distance);
    }
}

TEST(the_sweep_finds_the_horizon_that_a_walk_does)
{
    enum { WIDTH = 90, HEIGHT = 50 };
    static const double AZIMUTHS[] = {0, 20, 45, 90, 135, 180, 200, 270, 305, -10};
    const xm_heightmap *map = make_map(WIDTH, HEIGHT, dunes_at);
    for (size_t i = 0; i < sizeof AZIMUTHS / sizeof *AZIMUTHS; i++) {
        const relief ground = {map->samples, WIDTH, HEIGHT, 2, 3, map->min, i % 2 ? 1 : -1};
        uint8_t totals[WIDTH * HEIGHT] = {0};
        assert_true(horizon_add(totals, &ground, AZIMUTHS[i], (horizon_scale){200, 0, 2}, 3));
        for (int row = 0; row < HEIGHT; row++) {
            for (int column = 0; column < WIDTH; column++) {
                const double tangent = (200 - totals[row * WIDTH + column]) / 100.0;
                const bool is_inside =
                    column > 1 && row > 1 && column < WIDTH - 2 && row < HEIGHT - 2;
                assert_true(tangent >= 0 && tangent < 1);
                if (is_inside)
                    assert_near(tangent, walk_to_horizon(&ground, AZIMUTHS[i], column, row), 0.1);
            }
        }
    }
}

TEST(every_sample_of_a_long_map_is_swept_once)
{
    enum { LONG = 3000 };
    for (int azimuth = 0; azimuth < 720; azimuth += 25) {
        const size_t width = azimuth < 360 ? 2 : LONG, height = azimuth < 360 ? LONG : 2;
        const relief ground = {
            make_map(width, height, flat_at)->samples, width, height, 1, 1, 0, 1};
        uint8_t totals[2 * LONG] = {0};
        assert_true(horizon_add(totals, &ground, azimuth, (horizon_scale){.most = 20}, 2));
        for (size_t i = 0; i < sizeof totals; i++)
            assert_int_equal(totals[i], 20);
    }
}

/* It is 20 high, from column and row 45 to 55 of a plain. */
static float tower(size_t column, size_t row)
{
    return column >= 45 && column <= 55 && row >= 45 && row <= 55 ? 20 : 0;
}

static image light_tower(float azimuth, float elevation, unsigned threads)
{
    xm_heightmap *map = make_map(101, 101, tower);
    map->elevation = true;
    return bake_of(map, OPTIONS(.use_sun = true, .sun_azimuth = azimuth, .sun_elevation = elevation,
                                .bake_size = 100, .threads = threads));
}

static int green_at(image picture, size_t x, size_t y)
{
    return pixel_at(picture, x, y)[1];
}

TEST(a_shadow_falls_away_from_the_sun_and_has_its_length)
{
    /* At 45 degrees it is as long as the tower is high, and open ground keeps its grey of 204. */
    const image from_north = light_tower(0, 45, 1);
    assert_near(green_at(from_north, 5, 5), 204, 3);
    assert_true(green_at(from_north, 50, 72) < 120 && green_at(from_north, 50, 77) > 190);
    assert_true(green_at(from_north, 50, 27) > 190 && green_at(from_north, 27, 50) > 190);
    assert_true(pixel_at(from_north, 50, 72)[2] > pixel_at(from_north, 50, 72)[0]);

    const image from_east = light_tower(90, 30, 1);
    assert_true(green_at(from_east, 14, 50) < 120 && green_at(from_east, 6, 50) > 180);
    assert_true(green_at(from_east, 85, 50) > 180 && green_at(from_east, 50, 72) > 180);

    const image from_south_west = light_tower(225, 45, 1);
    assert_true(green_at(from_south_west, 64, 35) < 120 && green_at(from_south_west, 35, 64) > 190);
    assert_memory_equal(light_tower(225, 45, 5).pixels, from_south_west.pixels, 4 * 100 * 100);
}

TEST(the_foot_of_a_wall_sees_less_sky)
{
    const image lit = light_tower(0, 10, 1);
    assert_true(green_at(lit, 50, 57) + 15 < green_at(lit, 50, 98));
}

TEST(a_lit_material_shows_its_bake_and_not_its_layers)
{
    xm_terrain_options options = three_layers();
    options.use_sun = true;
    options.sun_elevation = 40;
    options.texture = "baked.png";
    const xm_scene *scene = scene_of(make_map(5, 5, slope_at), &options);
    const xm_material *material = scene->materials;
    assert_true(material->emissive.r == 1 && material->diffuse.r == 1);
    assert_true(material->layer_count == 0 && scene->meshes->stream_count == 1);
    assert_string_equal(material->texture, "baked.png");
}

RUN_CASES(CASE(the_sweep_finds_the_horizon_that_a_walk_does),
          CASE(every_sample_of_a_long_map_is_swept_once),
          CASE(a_shadow_falls_away_from_the_sun_and_has_its_length),
          CASE(the_foot_of_a_wall_sees_less_sky),
          CASE(a_lit_material_shows_its_bake_and_not_its_layers))
