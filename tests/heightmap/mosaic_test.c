/* Joining files, and taking a part of a map at another resolution. */
#include "base/array.h"
#include "base/buffer.h"
#include "heightmap/maps.h"
#include "xmesh.h"

#include <math.h>
#include <string.h>

#define CROP(x, y, width, height)                                                                  \
    .crop_x = (x), .crop_y = (y), .crop_width = (width), .crop_height = (height)
#define BOUNDS(w, s, e, n) .use_bounds = true, .west = (w), .south = (s), .east = (e), .north = (n)

enum { WIDTH = 21, HEIGHT = 17, CUT_X = 10, CUT_Y = 8 };

typedef double landscape(size_t x, size_t y);

static double hills(size_t x, size_t y)
{
    return round(900 + 300 * sin((double)x / 4) * cos((double)y / 5) + 20 * (double)y);
}

/* Every row is the same, so rows that abut look as if they overlapped. */
static double ramp(size_t x, size_t y)
{
    (void)y;
    return 100 + 10 * (double)x;
}

static double plane(size_t x, size_t y)
{
    return 100 + 7 * (double)x + 3 * (double)y;
}

typedef struct area {
    size_t x, y, width, height;
} area;

static const area ALL = {0, 0, WIDTH, HEIGHT};

/* An .asc has coordinates, in which the middle of the first sample is 8 east and 47 north. */
static const char *put_area(const char *name, landscape *height, area part)
{
    buffer text = {0};
    if (strstr(name, ".asc"))
        buffer_format(&text, "ncols %zu nrows %zu xllcenter %.3f yllcenter %.3f cellsize 0.001\n",
                      part.width, part.height, 8 + (double)part.x / 1000,
                      47 - (double)(part.y + part.height - 1) / 1000);
    else
        buffer_format(&text, "P2 %zu %zu 65535\n", part.width, part.height);
    for (size_t i = 0; i < part.width * part.height; i++)
        buffer_format(&text, "%g\n", height(part.x + i % part.width, part.y + i / part.width));
    return put_text(name, owned(buffer_take(&text)));
}

/* In the order north-west, north-east, south-west, south-east. */
static const char **put_quarters(const char *const names[4], landscape *height, size_t shared)
{
    const char **paths = owned(array_new(4, sizeof *paths));
    for (size_t i = 0; i < 4; i++) {
        const bool east = i % 2, south = i / 2;
        const area part = {east ? CUT_X : 0, south ? CUT_Y : 0,
                           east ? WIDTH - CUT_X : CUT_X + shared,
                           south ? HEIGHT - CUT_Y : CUT_Y + shared};
        paths[i] = put_area(names[i], height, part);
    }
    return paths;
}

static const char *const LOCATED[] = {"d.asc", "c.asc", "b.asc", "a.asc"};
static const char *const NUMBERED[] = {"t_x0_y0.pgm", "t_x1_y0.pgm", "t_x0_y1.pgm", "t_x1_y1.pgm"};

static const xm_heightmap *join(const char *const *paths, size_t count,
                                const xm_heightmap_options *options)
{
    forget_messages();
    return owned_map(xm_load_mosaic(paths, count, options, test_report()));
}

static const xm_heightmap *load(const char *path, const xm_heightmap_options *options)
{
    return join(&path, 1, options);
}

static void assert_refused(const char *const *paths, size_t count,
                           const xm_heightmap_options *options, const char *reason)
{
    forget_messages();
    assert_null(xm_load_mosaic(paths, count, options, test_report()));
    assert_contains(test_messages(), reason);
}

static const char *mesh_text(const xm_heightmap *map)
{
    xm_heightmap nameless = *map;
    nameless.path = NULL;
    const xm_scene *scene = owned_scene(xm_terrain(&nameless, NULL, test_report()));
    size_t size;
    const char *bytes = owned(xm_save_memory(scene, &size, NULL, test_report()));
    return owned(text_slice(bytes, size));
}

static void assert_same(const xm_heightmap *joined, const xm_heightmap *whole)
{
    assert_int_equal(joined->width, whole->width);
    assert_int_equal(joined->height, whole->height);
    assert_memory_equal(joined->samples, whole->samples,
                        whole->width * whole->height * sizeof(float));
    assert_near(joined->position.west, whole->position.west, 1e-12);
    assert_near(joined->position.north, whole->position.north, 1e-12);
    assert_string_equal(mesh_text(joined), mesh_text(whole));
}

TEST(a_map_cut_in_four_gives_the_mesh_of_the_whole)
{
    static const char *const FROM_SOUTH[] = {"T_Y5_X-1.pgm", "T_Y5_X0.pgm", "T_Y4_X-1.pgm",
                                             "T_Y4_X0.pgm"};
    for (size_t shared = 0; shared < 2; shared++) {
        const xm_heightmap *grid = load(put_area("all.asc", hills, ALL), NULL);
        assert_same(join(put_quarters(LOCATED, hills, shared), 4, NULL), grid);
        const xm_heightmap *picture = load(put_area("all.pgm", hills, ALL), NULL);
        assert_same(join(put_quarters(FROM_SOUTH, hills, shared), 4, NULL), picture);
        const xm_heightmap *joined = join(put_quarters(NUMBERED, hills, shared), 4, NULL);
        assert_contains(test_messages(), shared ? "overlap by a sample" : "abut");
        assert_same(joined, picture);
        assert_same(join(put_quarters(NUMBERED, ramp, shared), 4, NULL),
                    load(put_area("all.pgm", ramp, ALL), NULL));
    }
}

TEST(a_missing_file_is_a_void)
{
    for (size_t shared = 0; shared < 2; shared++) {
        for (int located = 0; located < 2; located++) {
            const char **paths = put_quarters(located ? LOCATED : NUMBERED, hills, shared);
            const xm_heightmap *map = join(paths + 1, 3, NULL);
            assert_true(map->width == WIDTH && map->height == HEIGHT && isnan(map->samples[0]));
            assert_int_equal(map->voids, CUT_X * CUT_Y);
            assert_contains(test_messages(), "gaps in the mosaic");
        }
    }
}

TEST(srtm_tiles_meet_across_the_date_line)
{
    enum { SIDE = 61, SIZE = 2 * SIDE * SIDE };
    uint8_t *tile = owned(calloc(SIZE, 1));
    const char *west = put_bytes("S17E179.hgt", tile, SIZE);
    /* A void on the shared edge is filled from the neighbour. */
    memcpy(tile, (uint8_t[]){0x80, 0, 0, 7}, 4);
    const xm_heightmap *map =
        join((const char *[]){west, put_bytes("S17W180.hgt", tile, SIZE)}, 2, NULL);
    assert_string_equal(test_messages(), "");
    assert_true(map->width == 2 * SIDE - 1 && map->voids == 0 && map->samples[SIDE] == 7);
    assert_true(map->position.west == 179 && map->position.north == -16);
    assert_string_equal(map->position.crs, "EPSG:4326");
}

TEST(files_that_do_not_fit_are_refused)
{
    const char **paths = put_quarters(LOCATED, hills, 0);
    put_text("d.prj", "GEOGCS[\"GCS_WGS_1984\",UNIT[\"Degree\",0.0174532925199433]]");
    assert_string_equal(join(paths, 4, NULL)->position.crs, "EPSG:4326");
    put_text("c.prj", "GEOGCS[\"GCS_Tokyo\",UNIT[\"Degree\",0.0174532925199433]]");
    assert_refused(paths, 4, NULL, "c.asc: error: its coordinate system is GCS_Tokyo");
    assert_contains(test_messages(), "gdalwarp -t_srs EPSG:4326 -tr 0.001 0.001 ");

    paths[1] =
        put_text("e.asc", "ncols 2 nrows 2 xllcenter 8 yllcenter 47 cellsize 0.002 1 2 3 4\n");
    assert_refused(paths, 2, NULL, "its samples are 0.002 x 0.002 apart");
    put_text("e.asc", "ncols 2 nrows 2 xllcorner 8.0001 yllcenter 47 cellsize 0.001 1 2 3 4\n");
    join(paths, 2, NULL);
    assert_contains(test_messages(), "warning: it lies 0.40 of a sample off");
    paths[1] = put_area("plain.pgm", hills, ALL);
    assert_refused(paths, 2, NULL, "plain.pgm: error: its place in the mosaic is unknown");
    paths[1] = "-";
    assert_refused(paths, 2, NULL, "cannot take a pipe");

    paths[0] = put_text("a_x0_y0.pgm", "P2 2 2 255 1 2 3 4\n");
    paths[1] = put_text("b_x0_y0.pgm", "P2 2 2 255 1 2 3 4\n");
    assert_refused(paths, 2, NULL, "the same place");
    paths[1] = put_text("a_x1_y0.pgm", "P2 2 3 255 1 2 3 4 5 6\n");
    assert_refused(paths, 2, NULL, "in the same row");
    put_text("a_x1_y0.pgm", "P2 2 2 65535 1 2 3 4\n");
    assert_refused(paths, 2, NULL, "at one depth");
}

TEST(a_part_is_the_same_as_a_file_of_it)
{
    const xm_heightmap *part = load(put_area("part.asc", hills, (area){3, 5, 12, 7}), NULL);
    const char *whole = put_area("all.asc", hills, ALL);
    const char **quarters = put_quarters(LOCATED, hills, 1);
    assert_same(load(whole, READING(CROP(3, 5, 12, 7))), part);
    assert_same(join(quarters, 4, READING(CROP(3, 5, 12, 7))), part);
    assert_same(load(whole, READING(BOUNDS(8.003, 46.989, 8.014, 46.995))), part);
    assert_same(join(quarters, 4, READING(BOUNDS(8.0022, 46.9882, 8.0148, 46.9958))), part);
    assert_int_equal(test_report()->warnings, 0);

    assert_int_equal(load(whole, READING(CROP(18, 0, 9, 2)))->width, 3);
    assert_contains(test_messages(), "warning: --crop reaches beyond the map");
    assert_refused(&whole, 1, READING(CROP(20, 0, 9, 9)), "the map, which is 21 x 17");
    assert_refused(quarters, 4, READING(BOUNDS(46, 8, 47, 9)), "covers 8,46.984,8.02,47");
    whole = put_area("all.pgm", hills, ALL);
    assert_refused(&whole, 1, READING(BOUNDS(0, 0, 9, 9)), "no coordinates");
}

TEST(a_part_of_a_vast_mosaic_decodes_only_its_own_files)
{
    const char *paths[] = {
        put_area("near.asc", hills, ALL),
        put_text("far.asc", "ncols 9 nrows 9 xllcenter 170 yllcenter -60 cellsize 0.001 broken")};
    assert_int_equal(join(paths, 2, READING(CROP(1, 1, 5, 4), .for_one_grid = true))->height, 4);
    assert_refused(paths, 2, NULL, "beyond the limit");
}

TEST(resampling_keeps_the_ground)
{
    static const size_t SIZES[][2] = {{2, 2}, {6, 5}, {8, 7}, {20, 16}, {21, 17}, {50, 40}};
    const char *path = put_area("all.asc", plane, ALL);
    const xm_heightmap *whole = load(path, NULL);
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        const size_t width = SIZES[i][0], height = SIZES[i][1];
        const xm_heightmap *map = load(path, READING(.resample = width, .threads = 3));
        assert_true(map->width == width && map->height == height);
        const double step_x = (WIDTH - 1.0) / (double)(width - 1);
        const double step_y = (HEIGHT - 1.0) / (double)(height - 1);
        assert_near(map->spacing_x, whole->spacing_x * step_x, 1e-3);
        assert_near(map->position.step_y, step_y / 1000, 1e-12);
        for (size_t y = 0; y < height; y++)
            for (size_t x = 0; x < width; x++)
                assert_near(map->samples[y * width + x],
                            100 + 7 * step_x * (double)x + 3 * step_y * (double)y, 1e-4);
    }
    assert_true(load(put_area("all.pgm", plane, ALL), READING(.resample = 11))->spacing_x == 2);
}

static double ripples_with_a_gap(size_t x, size_t y)
{
    return x >= 14 && y >= 10 ? -9999 : 100 * (double)((x + y) % 2);
}

TEST(resampling_averages_and_keeps_voids)
{
    const xm_heightmap *map =
        load(put_area("a.asc", ripples_with_a_gap, ALL), READING(.resample = 6));
    /* A sixth of the ripples is left along each axis. */
    assert_near(map->samples[1 * 6 + 1], 50 - 50.0 / 36, 1e-4);
    assert_true(map->voids == 4 && isnan(map->samples[4 * 6 + 5]) && map->min >= 0);
}

static bool try_joining(void *paths, xm_report *report)
{
    xm_heightmap *map =
        xm_load_mosaic(paths, 4, READING(CROP(1, 1, 15, 15), .resample = 7), report);
    xm_free_heightmap(map);
    return map != NULL;
}

TEST(any_allocation_may_fail)
{
    fail_each_allocation(try_joining, put_quarters(LOCATED, hills, 0));
    fail_each_allocation(try_joining, put_quarters(NUMBERED, hills, 1));
}

RUN_CASES(CASE(a_map_cut_in_four_gives_the_mesh_of_the_whole), CASE(a_missing_file_is_a_void),
          CASE(srtm_tiles_meet_across_the_date_line), CASE(files_that_do_not_fit_are_refused),
          CASE(a_part_is_the_same_as_a_file_of_it),
          CASE(a_part_of_a_vast_mosaic_decodes_only_its_own_files),
          CASE(resampling_keeps_the_ground), CASE(resampling_averages_and_keeps_voids),
          CASE(any_allocation_may_fail))
