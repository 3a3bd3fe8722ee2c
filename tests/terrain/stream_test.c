/* xm_terrain_tiles: the order of the tiles, their pictures and water, and failures. */
#include "base/array.h"
#include "terrain/fixtures.h"

#include <math.h>

enum { MOST_TILES = 24 };

typedef struct collection {
    xm_tile tiles[MOST_TILES];
    image textures[MOST_TILES], normal_maps[MOST_TILES];
    size_t count;
} collection;

static bool keep(const xm_tile *tile, void *context)
{
    collection *kept = context;
    assert_true(kept->count < MOST_TILES && xm_validate(tile->scene, test_report()));
    kept->tiles[kept->count] = *tile;
    kept->tiles[kept->count].scene = owned_scene(xm_copy(tile->scene, NULL));
    if (tile->texture)
        kept->textures[kept->count] = picture_from(tile->texture, tile->texture_size);
    if (tile->normal_map)
        kept->normal_maps[kept->count] = picture_from(tile->normal_map, tile->normal_map_size);
    kept->count++;
    return true;
}

static const collection *collect(const xm_heightmap *map, const xm_terrain_options *options,
                                 unsigned levels)
{
    collection *kept = owned(calloc(1, sizeof *kept));
    const xm_tile_options wanted = {levels, .normal_maps = true, .take = keep, .context = kept};
    assert_true(xm_terrain_tiles(map, options, &wanted, test_report()));
    return kept;
}

TEST(tiles_come_in_order_whatever_the_threads)
{
    const xm_heightmap *map = make_map(41, 31, rough_at);
    xm_terrain_options options = {.tile = 16, .use_error = true, .error = 0.05F, .threads = 1};
    const collection *alone = collect(map, &options, 1);
    options.threads = 4;
    const collection *together = collect(map, &options, 1);
    assert_true(alone->count == 12 && together->count == 12);
    for (size_t i = 0; i < alone->count; i++) {
        const xm_tile *tile = &together->tiles[i];
        assert_true(tile->level == i % 2 && tile->column == i / 2 % 3 && tile->row == i / 6);
        assert_true(tile->origin.x == 16 * (float)tile->column);
        assert_true(tile->origin.z == (tile->row == 0 ? 14 : 0));
        const xm_mesh *a = alone->tiles[i].scene->meshes, *b = tile->scene->meshes;
        assert_true(a->vertex_count == b->vertex_count && a->triangle_count == b->triangle_count);
        assert_memory_equal(a->positions, b->positions, a->vertex_count * sizeof *a->positions);
        assert_memory_equal(a->indices, b->indices, 3 * a->triangle_count * sizeof *a->indices);
    }
}

TEST(neighbours_have_the_same_pixels_along_their_edge)
{
    const xm_terrain_options options = {
        .tile = 16, .tint = true, .use_sun = true, .sun_azimuth = 80, .sun_elevation = 15};
    const collection *kept = collect(make_map(25, 33, rough_at), &options, 0);
    assert_int_equal(kept->count, 4);
    for (int kind = 0; kind < 2; kind++) {
        const image *pictures = kind ? kept->normal_maps : kept->textures;
        assert_true(pictures[0].width == 64 && pictures[1].width == 32 && pictures[1].height == 64);
        for (size_t i = 0; i < 64; i++) {
            const uint8_t *east = pixel_at(pictures[1], 0, i), *south = pixel_at(pictures[2], i, 0);
            assert_pixel(pictures[0], 63, i, east[0], east[1], east[2]);
            assert_pixel(pictures[0], i, 63, south[0], south[1], south[2]);
        }
    }
    const xm_mesh *mesh = kept->tiles[1].scene->meshes;
    const xm_vec2 first = mesh->uvs[0], last = mesh->uvs[mesh->vertex_count - 1];
    assert_true(first.u == 0.5F / 32 && first.v == 0.5F / 64);
    assert_true(last.u == 31.5F / 32 && last.v == 63.5F / 64);
}

TEST(a_piece_of_a_drape_shows_its_own_part)
{
    const char *photo = put_text("photo.pgm", "P2 4 2 255  10 10 90 90  170 170 250 250\n");
    const collection *kept =
        collect(make_map(17, 17, slope_at), OPTIONS(.tile = 8, .drape = photo), 0);
    for (size_t i = 0; i < 4; i++) {
        const int grey = 10 + 80 * (int)i;
        assert_pixel(kept->textures[i], i % 2 ? 7 : 0, i / 2 ? 7 : 0, grey, grey, grey);
    }
}

TEST(only_wet_tiles_have_water_and_empty_ones_are_left_out)
{
    xm_heightmap *map = make_map(21, 21, slope_at);
    map->elevation = true;
    const collection *kept = collect(map, OPTIONS(.tile = 10, .use_water = true, .water = 4500), 0);
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(kept->tiles[i].scene->mesh_count, i == 2 ? 2 : 1);
    assert_string_equal(kept->tiles[2].scene->meshes[1].name, "water");

    map = make_map(21, 21, pitted_at);
    assert_int_equal(collect(map, OPTIONS(.tile = 5, .voids = XM_VOIDS_HOLE), 0)->count, 16 - 4);
    kept = collect(map, OPTIONS(.tile = 5, .voids = XM_VOIDS_HOLE, .use_water = true), 0);
    assert_int_equal(kept->count, 16);
    assert_string_equal(kept->tiles[5].scene->meshes->name, "water");
}

static bool take_only_one(const xm_tile *tile, void *context)
{
    (void)tile;
    return ++*(int *)context < 2;
}

TEST(the_taker_can_stop_the_work)
{
    const xm_heightmap *map = make_map(21, 21, slope_at);
    int calls = 0;
    xm_tile_options wanted = {.take = take_only_one, .context = &calls};
    assert_false(xm_terrain_tiles(map, OPTIONS(.tile = 2), &wanted, test_report()));
    assert_int_equal(calls, 2);
    assert_string_equal(test_messages(), "");
    wanted.levels = XM_MAX_TILE_LEVELS + 1;
    assert_false(xm_terrain_tiles(map, NULL, &wanted, test_report()));
    assert_contains(test_messages(), "at most 16 further levels");
}

static bool take_any(const xm_tile *tile, void *context)
{
    (void)context;
    return tile->scene->mesh_count > 0 && tile->texture && tile->normal_map;
}

typedef struct attempt {
    const xm_heightmap *map;
    xm_terrain_options options;
} attempt;

static bool try_streaming(void *context, xm_report *report)
{
    const attempt *work = context;
    const xm_tile_options wanted = {.levels = 1, .normal_maps = true, .take = take_any};
    return xm_terrain_tiles(work->map, &work->options, &wanted, report);
}

TEST(any_allocation_may_fail)
{
    attempt work = {make_map(13, 7, rough_at), three_layers()};
    work.options.threads = 1;
    work.options.tile = 6;
    work.options.bake_size = 4;
    work.options.use_water = true;
    work.options.water = 1;
    fail_each_allocation(try_streaming, &work);
    work.options.use_error = true;
    fail_each_allocation(try_streaming, &work);
    work.options.triangles = 300;
    fail_each_allocation(try_streaming, &work);
}

RUN_CASES(CASE(tiles_come_in_order_whatever_the_threads),
          CASE(neighbours_have_the_same_pixels_along_their_edge),
          CASE(a_piece_of_a_drape_shows_its_own_part),
          CASE(only_wet_tiles_have_water_and_empty_ones_are_left_out),
          CASE(the_taker_can_stop_the_work), CASE(any_allocation_may_fail))
