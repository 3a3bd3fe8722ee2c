/* The terrain functions of the library: heights, normals, voids, filters, layers and bakes. */
#include "heightmap/maps.h"
#include "image/image.h"
#include "pending/terrain.h"
#include "terrain/mesher/delaunay.h"
#include "terrain/mesher/scan.h"

#include <math.h>
#include <string.h>

#define OPTIONS(...) (&(xm_terrain_options){__VA_ARGS__})

/* It rises by 100 a step to the east, and by 300 to the north. */
static float slope(size_t column, size_t row)
{
    return (float)(10000 + 100 * column - 300 * row);
}

static float flat(size_t column, size_t row)
{
    (void)column;
    (void)row;
    return 77;
}

static float rough(size_t column, size_t row)
{
    uint64_t seed = column * 7919 + row * 104729;
    return (float)(30000 + 9000 * sin((double)column / 9) * cos((double)row / 13)) +
           (float)(random_next(&seed) % 300);
}

static float pitted(size_t column, size_t row)
{
    return column > 5 && column < 15 && row > 4 && row < 16 ? NAN : slope(column, row);
}

static const xm_mesh *mesh_of(const xm_heightmap *map, const xm_terrain_options *options)
{
    const xm_scene *scene = owned_scene(xm_terrain(map, options, test_report()));
    assert_true(xm_validate(scene, test_report()));
    return scene->meshes;
}

static void assert_vector(xm_vec3 actual, double x, double y, double z)
{
    assert_near(actual.x, x, 1e-4);
    assert_near(actual.y, y, 1e-4);
    assert_near(actual.z, z, 1e-4);
}

TEST(heights_and_spacing_follow_the_options)
{
    /* The first vertex is the north-west one. The samples run from 9400 to 10400. */
    xm_heightmap *map = make_map(5, 3, slope);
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
    const xm_mesh *mesh = mesh_of(make_map(9, 7, flat), OPTIONS(.use_error = true));
    assert_int_equal(mesh->triangle_count, 2);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        assert_true(mesh->positions[i].y == 0);
        assert_vector(mesh->normals[i], 0, 1, 0);
    }
    xm_heightmap *lake = make_map(2, 2, flat);
    lake->elevation = true;
    mesh = mesh_of(lake, OPTIONS(.layers = {"low.png", "high.png"}));
    assert_true(mesh->positions->y == 77);
    assert_memory_equal(mesh->streams->words, ((float[]){1, 0, 0, 0}), 4 * sizeof(float));
}

TEST(normals_are_the_maps_however_coarse_the_mesh)
{
    xm_heightmap *map = make_map(21, 21, pitted);
    map->elevation = true;
    const xm_mesh *grid =
        mesh_of(map, OPTIONS(.spacing_x = 50, .spacing_z = 150, .voids = XM_VOIDS_HOLE));
    assert_int_equal(grid->vertex_count, 21 * 21 - map->voids);
    for (size_t i = 0; i < grid->vertex_count; i++)
        assert_vector(grid->normals[i], -2 / 3.0, 1 / 3.0, -2 / 3.0);

    map = make_map(40, 30, rough);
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
    xm_heightmap *map = make_map(21, 21, pitted);
    map->elevation = true;
    const xm_mesh *mesh = mesh_of(map, NULL);
    assert_contains(test_messages(), "99 void samples filled");
    for (size_t i = 0; i < mesh->vertex_count; i++)
        assert_near(mesh->positions[i].y, slope(i % 21, i / 21), 30);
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
    xm_heightmap *map = make_map(3, 3, slope);
    assert_refused(map, OPTIONS(.skirt = -1), "must be finite, and not negative");
    assert_refused(map, OPTIONS(.use_error = true, .error = NAN), "must be finite");
    assert_refused(map, OPTIONS(.spacing_x = 3e38F), "too large for 32-bit floats");
    assert_refused(map, OPTIONS(.triangles = 7, .tile = 1), "it takes at least 8");
    assert_refused(make_map(1, 3, slope), NULL, "at least 2 x 2");
    assert_refused(&(xm_heightmap){.width = 8193, .height = 8193}, NULL, "--error");
    map->samples[4] = NAN;
    map->voids = 1;
    assert_refused(map, OPTIONS(.voids = XM_VOIDS_HOLE), "holes leave no terrain");
    mesh_of(make_map(30, 30, rough), OPTIONS(.use_error = true, .triangles = 10));
    assert_contains(test_messages(), "warning: 10 triangles are too few");
}

TEST(filters_leave_voids_out)
{
    xm_heightmap *map = make_map(21, 21, pitted);
    assert_true(xm_filter_heightmap(map, &(xm_filter_options){.invert = true}, NULL));
    assert_true(map->samples[0] == 6000 && map->min == 4000 && map->max == 12000);
    assert_true(xm_filter_heightmap(map, &(xm_filter_options){.gamma = 2}, NULL));
    assert_true(map->samples[0] == 4500 && map->min == 4000 && map->max == 12000);
    assert_true(
        xm_filter_heightmap(map, &(xm_filter_options){.invert = true, .absolute = true}, NULL));
    assert_true(map->samples[0] == 65535 - 4500 && map->voids == 99);

    map = make_map(41, 41, flat);
    map->samples[0] = NAN;
    map->samples[20 * 41 + 20] += 1000;
    assert_true(xm_filter_heightmap(map, &(xm_filter_options){.blur = 2, .threads = 3}, NULL));
    const double peak = 1000 / (8 * 3.14159265);
    assert_near(map->max, 77 + peak, 0.01);
    assert_near(map->samples[22 * 41 + 18], 77 + peak * exp(-1), 0.01);
    assert_true(isnan(map->samples[0]) && map->samples[1] == 77 && map->min == 77);
    assert_false(xm_filter_heightmap(map, &(xm_filter_options){.blur = -1}, NULL));
}

/* ---- Layers and bakes ----------------------------------------------------------------------- */

static image decode(void *png, size_t size)
{
    image picture;
    source in = source_from_memory(owned(png), size, NULL);
    assert_true(image_decode(&picture, &in, test_report()));
    source_close(&in);
    owned(picture.pixels);
    return picture;
}

static void assert_pixel(image picture, size_t x, size_t y, int red, int green, int blue)
{
    const uint8_t *pixel = picture.pixels + 4 * (y * picture.width + x);
    assert_near(pixel[0], red, 1);
    assert_near(pixel[1], green, 1);
    assert_near(pixel[2], blue, 1);
}

static xm_terrain_options three_layers(void)
{
    return (xm_terrain_options){.layers = {put_text("low.ppm", "P3 1 1 1  1 0 0\n"),
                                           put_text("middle.ppm", "P3 1 1 1  0 1 0\n"),
                                           put_text("high.ppm", "P3 1 1 1  0 0 1\n")}};
}

TEST(the_bake_blends_layers_as_the_vertices_weigh_them)
{
    enum { SIDE = 17, BAKE = 400 };
    const xm_heightmap *map = make_map(SIDE, SIDE, slope);
    xm_terrain_options options = three_layers();
    options.bake_size = BAKE;
    size_t size = 0;
    void *png = xm_bake_layers(map, &size, &options, test_report());
    const image bake = decode(png, size);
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
    const xm_heightmap *map = make_map(4, 4, flat);
    xm_terrain_options options = {.layer_repeat = 2, .bake_size = 4};
    size_t size = 0;
    assert_null(xm_bake_layers(map, &size, &options, NULL));
    options.layers[0] = put_text("a.pgm", "P2 2 2 255  10 20  30 200\n");
    void *png = xm_bake_layers(map, &size, &options, test_report());
    const image bake = decode(png, size);
    assert_pixel(bake, 3, 0, 20, 20, 20);
    assert_pixel(bake, 2, 3, 30, 30, 30);
    /* With a pixel for each repeat, it is the texture's mean. */
    options.layer_repeat = 4;
    png = xm_bake_layers(map, &size, &options, test_report());
    assert_pixel(decode(png, size), 1, 2, 65, 65, 65);
}

TEST(the_normal_map_has_red_east_and_green_south)
{
    xm_heightmap *map = make_map(5, 3, slope);
    map->elevation = true;
    size_t size = 0;
    void *png = xm_bake_normals(map, &size, OPTIONS(.spacing_x = 50, .spacing_z = 150), NULL);
    const image normals = decode(png, size);
    assert_true(normals.width == 5 && normals.height == 3);
    assert_pixel(normals, 4, 1, 42, 212, 170);
}

/* ---- The machinery -------------------------------------------------------------------------- */

TEST(the_fastest_scan_agrees_with_the_portable_one)
{
    enum { SIDE = 70 };
    const region all = {{0, 0}, {SIDE - 1, SIDE - 1}}, inside = {{1, 1}, {SIDE - 2, SIDE - 2}};
    field land;
    window view = {0};
    assert_true(field_open(&land, make_map(SIDE, SIDE, rough), NULL, NULL));
    assert_true(window_fill(&view, &land, all, 1));
    owned(view.samples.items);
    uint64_t seed = 5;
    for (int i = 0; i < 3000; i++) {
        point at[3];
        for (size_t c = 0; c < 3; c++)
            at[c] = (point){(int32_t)(random_next(&seed) % (i % 3 ? SIDE : 9)),
                            (int32_t)(random_next(&seed) % (i % 3 ? SIDE : 9))};
        if (doubled_area(at[0], at[1], at[2]) == 0)
            continue;
        const sweep shape = sweep_of(&view, at[0], at[1], at[2], i % 2 ? all : inside);
        const worst_row portable = scan_portably(&shape), fastest = scan_fastest()(&shape);
        assert_true(portable.error == fastest.error && portable.row == fastest.row);
    }
}

TEST(threads_do_not_change_the_bytes)
{
    const xm_heightmap *map = make_map(260, 200, rough);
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
    xm_free(scene);
    return scene != NULL;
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
    attempt work = {make_map(21, 21, pitted), three_layers()};
    work.options.threads = 1;
    work.options.tile = 12;
    work.options.skirt = 1;
    work.options.bake_size = 8;
    work.options.texture = "baked.png";
    work.options.voids = XM_VOIDS_HOLE;
    fail_each_allocation(try_painting, &work);
    fail_each_allocation(try_meshing, &work);
    work.options.use_error = true;
    fail_each_allocation(try_meshing, &work);
    work.options.triangles = 500;
    fail_each_allocation(try_meshing, &work);
}

RUN_CASES(CASE(heights_and_spacing_follow_the_options), CASE(a_flat_map_is_a_flat_mesh),
          CASE(normals_are_the_maps_however_coarse_the_mesh),
          CASE(a_filled_void_continues_the_ground), CASE(what_cannot_be_made_is_refused),
          CASE(filters_leave_voids_out), CASE(the_bake_blends_layers_as_the_vertices_weigh_them),
          CASE(a_layer_repeats_upright), CASE(the_normal_map_has_red_east_and_green_south),
          CASE(the_fastest_scan_agrees_with_the_portable_one),
          CASE(threads_do_not_change_the_bytes), CASE(any_allocation_may_fail))
