/* The terrain functions of the library: heights, normals, voids, filters and water. */
#include "terrain/fixtures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void assert_vector(xm_vec3 actual, double x, double y, double z)
{
    assert_near(actual.x, x, 1e-4);
    assert_near(actual.y, y, 1e-4);
    assert_near(actual.z, z, 1e-4);
}

TEST(heights_and_spacing_follow_the_options)
{
    /* The first vertex is the north-west one. The samples run from 9400 to 10400. */
    xm_heightmap *map = make_map(5, 3, slope_at);
    assert_vector(mesh_of(map, NULL)->positions[0], 0, 0.24, 2);
    assert_vector(mesh_of(map, OPTIONS(.spacing_x = 2, .spacing_z = 10))->positions[4], 8, 2, 20);
    xm_terrain_options options = {.use_height = true, .height_min = -10, .height_max = 90};
    assert_vector(mesh_of(map, &options)->positions[14], 4, 30, 0);
    options.absolute = true;
    assert_vector(mesh_of(map, &options)->positions[0], 0, -10 + 100 * 10000 / 65535.0, 2);
    assert_string_equal(test_messages(), "");

    map->elevation = true;
    assert_vector(mesh_of(map, NULL)->positions[4], 4, 10400, 2);
    assert_contains(test_messages(), "--spacing sets that");
    map->spacing_x = 30;
    map->spacing_z = 40;
    assert_vector(mesh_of(map, OPTIONS(.absolute = true))->positions[4], 120, 10400, 80);
    map->type_max = 1;
    mesh_of(map, &options);
    assert_contains(test_messages(), "warning: --absolute takes float samples to run from 0 to 1");
}

TEST(a_flat_map_is_a_flat_mesh)
{
    const xm_mesh *mesh = mesh_of(make_map(9, 7, flat_at), OPTIONS(.use_error = true));
    assert_int_equal(mesh->triangle_count, 2);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        assert_true(mesh->positions[i].y == 0);
        assert_vector(mesh->normals[i], 0, 1, 0);
    }
    xm_heightmap *lake = make_map(2, 2, flat_at);
    lake->elevation = true;
    mesh = mesh_of(lake, OPTIONS(.layers = {"low.png", "high.png"}));
    assert_true(mesh->positions->y == 77);
    assert_memory_equal(mesh->streams->words, ((float[]){1, 0, 0, 0}), 4 * sizeof(float));
}

TEST(normals_are_the_maps_however_coarse_the_mesh)
{
    xm_heightmap *map = make_map(21, 21, pitted_at);
    map->elevation = true;
    const xm_mesh *grid =
        mesh_of(map, OPTIONS(.spacing_x = 50, .spacing_z = 150, .voids = XM_VOIDS_HOLE));
    assert_int_equal(grid->vertex_count, 21 * 21 - map->voids);
    for (size_t i = 0; i < grid->vertex_count; i++)
        assert_vector(grid->normals[i], -2 / 3.0, 1 / 3.0, -2 / 3.0);

    map = make_map(40, 30, rough_at);
    grid = mesh_of(map, NULL);
    const xm_mesh *coarse = mesh_of(map, OPTIONS(.triangles = 30));
    for (size_t i = 0; i < coarse->vertex_count; i++) {
        const xm_vec3 at = coarse->positions[i];
        assert_memory_equal(&coarse->normals[i], &grid->normals[(29 - (int)at.z) * 40 + (int)at.x],
                            sizeof(xm_vec3));
    }
}

TEST(a_filled_void_continues_the_ground)
{
    xm_heightmap *map = make_map(21, 21, pitted_at);
    map->elevation = true;
    const xm_mesh *mesh = mesh_of(map, NULL);
    assert_contains(test_messages(), "99 void samples filled");
    for (size_t i = 0; i < mesh->vertex_count; i++)
        assert_near(mesh->positions[i].y, slope_at(i % 21, i / 21), 30);
}

static void assert_refused(const xm_heightmap *map, const xm_terrain_options *options,
                           const char *reason)
{
    forget_messages();
    assert_null(xm_terrain(map, options, test_report()));
    assert_contains(test_messages(), reason);
}

TEST(what_cannot_be_made_is_refused)
{
    xm_heightmap *map = make_map(3, 3, slope_at);
    assert_refused(map, OPTIONS(.skirt = -1), "must be finite, and not negative");
    assert_refused(map, OPTIONS(.use_error = true, .error = NAN), "must be finite");
    assert_refused(map, OPTIONS(.spacing_x = 3e38F), "too large for 32-bit floats");
    assert_refused(map, OPTIONS(.triangles = 7, .tile = 1), "it takes at least 8");
    assert_refused(map, OPTIONS(.use_sun = true), "an elevation above 0");
    assert_refused(map, OPTIONS(.use_water = true, .water = NAN), "must be finite");
    assert_refused(map, OPTIONS(.tint = true, .layers = {"a.png"}), "not from several");
    assert_refused(map, OPTIONS(.splat = "a.png"), "needs layers");
    assert_refused(map, OPTIONS(.layer_options = {{.use_slope = true}}), "from lower to higher");
    assert_refused(make_map(1, 3, slope_at), NULL, "at least 2 x 2");
    assert_refused(&(xm_heightmap){.width = 8193, .height = 8193}, NULL, "--error");
    map->samples[4] = NAN;
    map->voids = 1;
    assert_refused(map, OPTIONS(.voids = XM_VOIDS_HOLE), "holes leave no terrain");
    mesh_of(make_map(30, 30, rough_at), OPTIONS(.use_error = true, .triangles = 10));
    assert_contains(test_messages(), "warning: 10 triangles are too few");
}

TEST(filters_leave_voids_out)
{
    xm_heightmap *map = make_map(21, 21, pitted_at);
    assert_true(xm_filter_heightmap(map, &(xm_filter_options){.invert = true}, NULL));
    assert_true(map->samples[0] == 6000 && map->min == 4000 && map->max == 12000);
    assert_true(xm_filter_heightmap(map, &(xm_filter_options){.gamma = 2}, NULL));
    assert_true(map->samples[0] == 4500 && map->min == 4000 && map->max == 12000);
    assert_true(
        xm_filter_heightmap(map, &(xm_filter_options){.invert = true, .absolute = true}, NULL));
    assert_true(map->samples[0] == 65535 - 4500 && map->voids == 99);

    map = make_map(41, 41, flat_at);
    map->samples[0] = NAN;
    map->samples[20 * 41 + 20] += 1000;
    assert_true(xm_filter_heightmap(map, &(xm_filter_options){.blur = 2, .threads = 3}, NULL));
    const double peak = 1000 / (8 * 3.14159265);
    assert_near(map->max, 77 + peak, 0.01);
    assert_near(map->samples[22 * 41 + 18], 77 + peak * exp(-1), 0.01);
    assert_true(isnan(map->samples[0]) && map->samples[1] == 77 && map->min == 77);
    assert_false(xm_filter_heightmap(map, &(xm_filter_options){.blur = -1}, NULL));
}

TEST(water_lies_level_over_the_ground_that_is_below_it)
{
    xm_heightmap *map = make_map(9, 7, slope_at);
    map->elevation = true;
    /* Three samples of the bottom row are that low. */
    const xm_scene *scene =
        scene_of(map, OPTIONS(.spacing_x = 1, .use_water = true, .water = 8450));
    const xm_mesh *water = &scene->meshes[1];
    assert_int_equal(scene->mesh_count, 2);
    assert_string_equal(water->name, "water");
    assert_vector(water->positions[0], 0, 8450, 1);
    assert_vector(water->positions[3], 3, 8450, 0);
    const xm_color color = scene->materials[water->materials[0]].diffuse;
    assert_true(color.a < 1 && color.b > color.r);
    xm_measures measures;
    assert_true(xm_measure(scene, &measures, NULL) && measures.normals_agree == 1);
    assert_string_equal(test_messages(), "");

    scene_of(map, OPTIONS(.use_water = true, .water = 8200));
    assert_contains(test_messages(), "warning: the water is not above the lowest ground, at 8200");
    scene = scene_of(make_map(30, 30, rough_at),
                     OPTIONS(.use_water = true, .water = 1, .triangles = 50));
    assert_in_range(scene->meshes[0].triangle_count + scene->meshes[1].triangle_count, 49, 50);
}

/* A river runs from the north-west corner to the south-east one. */
static float river_at(size_t column, size_t row)
{
    return fabsf((float)column - (float)row);
}

static float island_at(size_t column, size_t row)
{
    return 60 - hypotf((float)column - 50, (float)row - 50);
}

TEST(water_follows_a_river_and_is_one_square_around_an_island)
{
    const xm_terrain_options options = {.use_water = true, .water = 20};
    xm_heightmap *map = make_map(101, 101, river_at);
    map->elevation = true;
    const xm_mesh *water = &scene_of(map, &options)->meshes[1];
    assert_in_range(water->triangle_count, 100, 2 * 100 * 100 / 50);
    bool covered[100][100] = {{false}};
    for (size_t i = 0; i < 3 * water->triangle_count; i += 6) {
        const xm_vec3 north_west = water->positions[water->indices[i]];
        const xm_vec3 south_east = water->positions[water->indices[i + 5]];
        for (int row = 100 - (int)north_west.z; row < 100 - (int)south_east.z; row++)
            for (int column = (int)north_west.x; column < (int)south_east.x; column++)
                covered[row][column] = true;
    }
    for (int row = 0; row < 100; row++)
        for (int column = 0; column < 100; column++)
            if (abs(column - row) <= 21 || abs(column - row) > 36)
                assert_int_equal(covered[row][column], abs(column - row) <= 21);

    map = make_map(101, 101, island_at);
    map->elevation = true;
    assert_int_equal(scene_of(map, &options)->meshes[1].triangle_count, 2);
}

TEST(threads_do_not_change_the_bytes)
{
    const xm_heightmap *map = make_map(260, 200, rough_at);
    for (size_t tile = 0; tile <= 64; tile += 64) {
        void *files[2];
        size_t sizes[2];
        for (unsigned i = 0; i < 2; i++) {
            const xm_terrain_options options = {
                .use_error = true, .error = 0.2F, .tile = tile, .threads = 1 + 4 * i};
            files[i] = owned(xm_save_memory(owned_scene(xm_terrain(map, &options, NULL)), &sizes[i],
                                            &(xm_save_options){.format = XM_FORMAT_BINARY}, NULL));
        }
        assert_int_equal(sizes[0], sizes[1]);
        assert_memory_equal(files[0], files[1], sizes[0]);
    }
}

typedef struct attempt {
    xm_heightmap *map;
    xm_terrain_options options;
} attempt;

static bool try_meshing(void *context, xm_report *report)
{
    const attempt *work = context;
    xm_scene *scene = xm_terrain(work->map, &work->options, report);
    xm_scene *level = scene ? xm_terrain_level(work->map, 400, &work->options, report) : NULL;
    const bool ok = level != NULL;
    xm_free(scene);
    xm_free(level);
    return ok;
}

static bool try_painting(void *context, xm_report *report)
{
    const attempt *work = context;
    size_t size;
    if (!xm_filter_heightmap(work->map, &(xm_filter_options){.blur = 1, .threads = 1}, report))
        return false;
    void *layers = xm_bake_layers(work->map, &size, &work->options, report);
    void *normals = xm_bake_normals(work->map, &size, &work->options, report);
    const bool ok = layers && normals;
    free(layers);
    free(normals);
    return ok;
}

TEST(any_allocation_may_fail)
{
    attempt work = {make_map(21, 21, pitted_at), three_layers()};
    work.options.threads = 1;
    work.options.tile = 12;
    work.options.skirt = 1;
    work.options.bake_size = 8;
    work.options.texture = "baked.png";
    work.options.voids = XM_VOIDS_HOLE;
    work.options.use_water = true;
    work.options.water = 1;
    work.options.splat = work.options.layers[1];
    fail_each_allocation(try_painting, &work);
    fail_each_allocation(try_meshing, &work);
    work.options.use_error = true;
    fail_each_allocation(try_meshing, &work);
    work.options.triangles = 500;
    fail_each_allocation(try_meshing, &work);
    work.options = (xm_terrain_options){.drape = work.options.splat,
                                        .use_sun = true,
                                        .sun_elevation = 30,
                                        .bake_size = 8,
                                        .threads = 1};
    fail_each_allocation(try_painting, &work);
}

RUN_CASES(CASE(heights_and_spacing_follow_the_options), CASE(a_flat_map_is_a_flat_mesh),
          CASE(normals_are_the_maps_however_coarse_the_mesh),
          CASE(a_filled_void_continues_the_ground), CASE(what_cannot_be_made_is_refused),
          CASE(filters_leave_voids_out), CASE(water_lies_level_over_the_ground_that_is_below_it),
          CASE(water_follows_a_river_and_is_one_square_around_an_island),
          CASE(threads_do_not_change_the_bytes), CASE(any_allocation_may_fail))
