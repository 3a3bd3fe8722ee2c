/* Maps and mosaics at the edges of what their names, headers and options allow. */
#include "base/text.h"
#include "heightmap/maps.h"

#include <math.h>
#include <string.h>

#define HEADER "ncols 2 nrows 2 "

static const char *grid_errors(const char *text, const xm_heightmap_options *options)
{
    return map_errors(put_text("a.asc", text), options);
}

TEST(an_esri_header_is_checked_value_by_value)
{
    assert_contains(grid_errors("ncols -2 nrows 2 1 2 3 4\n", NULL), "each a whole number");
    assert_contains(grid_errors("ncols 2 nrows 2e10 1 2 3 4\n", NULL), "each a whole number");
    assert_contains(grid_errors("ncols 2 nrows 1 1 2\n", NULL), "needs at least 2 x 2");
    assert_contains(grid_errors("ncols 2 nrows 300000 1 2\n", NULL), "beyond the limit");
    assert_contains(grid_errors(HEADER "dx 1 dy 0 1 2 3 4\n", NULL), "must be above 0");
    assert_contains(grid_errors(HEADER "dy 1 1 2 3 4\n", NULL), "must be above 0");
    assert_contains(grid_errors(HEADER "cellsize 1e13 1 2 3 4\n", NULL), "too large or too small");
    const xm_heightmap *map =
        load_map(put_text("a.asc", "\n " HEADER "yllcorner 5 cellsize 2 1 * 3 4\n"), NULL);
    ASSERT_SAMPLES(map, 1, NAN, 3, 4);
    assert_true(map->position.north == 8);
    map = load_map(put_text("a.asc", HEADER "yllcenter 5 cellsize 2 1 2 3 4\n"),
                   READING(.channel = XM_CHANNEL_RED));
    assert_true(map->position.north == 7);
    assert_contains(test_messages(), "--decode and --channel do not apply");
}

TEST(a_grid_may_be_in_big_endian_utf16)
{
    static const char TEXT[] = HEADER "1 2 3 4\n";
    char wide[2 * sizeof TEXT] = "\xFE\xFF";
    for (size_t i = 0; TEXT[i]; i++)
        wide[2 * i + 3] = TEXT[i];
    ASSERT_SAMPLES(read_map(wide, sizeof wide, NULL, NULL), 1, 2, 3, 4);
}

TEST(what_is_no_map_is_named)
{
    assert_map_refused("\x1F\x8B\x08....", 8, "a.asc.gz", NULL, "unpack it first");
    assert_map_refused("RIFF....WAVE", 12, NULL, NULL, "not a PNG, BMP");
    assert_map_refused("12345", 5, "a.raw", NULL, "no square of 8-bit, 16-bit or float samples");
    assert_map_refused("12345", 5, NULL, READING(.raw_type = XM_RAW_U16), "no square of u16");
    assert_contains(map_errors(scratch("gone.png"), NULL), "gone.png: error: ");
}

TEST(the_ending_settles_the_type_of_a_small_raw_file)
{
    static const uint8_t BYTES[16] = {1, 2, 3};
    assert_int_equal(read_map(BYTES, sizeof BYTES, "a.r8", NULL)->width, 4);
    assert_int_equal(test_report()->warnings, 0);
    assert_map_refused(BYTES, sizeof BYTES, "a.r16", NULL, "or 4 x 2 u16 samples");
    read_map(BYTES, sizeof BYTES, NULL, READING(.raw_endian = XM_ENDIAN_LITTLE));
    assert_contains(test_messages(), "warning: 16 bytes could be");
    read_map(BYTES, sizeof BYTES, NULL,
             READING(.raw_width = 8, .raw_height = 2, .raw_type = XM_RAW_U8));
    assert_string_equal(test_messages(), "");
    read_map(BYTES, sizeof BYTES, NULL,
             READING(.raw_width = 4, .raw_height = 2, .raw_type = XM_RAW_U16));
    assert_contains(test_messages(), "read as 4 x 2 u16 samples");
}

TEST(an_srtm_corner_is_found_among_other_letters)
{
    const xm_heightmap *map = read_map("\0\1\0\2\0\3\0\4", 8, "s1_n12x_N27E88.hgt", NULL);
    assert_true(map->position.west == 88 && map->position.north == 28);
}

TEST(a_part_must_lie_on_the_map)
{
    static const char GRID[] =
        "ncols 3 nrows 3 xllcenter 0 yllcenter 0 cellsize 1 1 2 3 4 5 6 7 8 9\n";
    const char *path = put_text("a.asc", GRID);
    ASSERT_SAMPLES(load_map(path, READING(.use_bounds = true, .west = -5, .east = 1, .north = 1)),
                   4, 5, 7, 8);
    assert_contains(test_messages(), "--bounds reaches beyond the map, so the part is only 2 x 2");
    ASSERT_SAMPLES(load_map(path, READING(.use_bounds = true, .east = 1, .south = 1, .north = 9)),
                   1, 2, 4, 5);
    assert_contains(test_messages(), "--bounds reaches beyond the map");
    ASSERT_SAMPLES(load_map(path, READING(.crop_y = 1, .crop_width = 2, .crop_height = 9)), 4, 5, 7,
                   8);
    assert_contains(test_messages(), "--crop reaches beyond the map");
    assert_contains(map_errors(path, READING(.crop_y = 5, .crop_width = 2, .crop_height = 2)),
                    "--crop");
    assert_contains(map_errors(path, READING(.use_bounds = true, .crop_width = 2)),
                    "either --crop or --bounds");
    assert_contains(map_errors(path, READING(.resample = 1)), "--resample takes from 2");
    assert_contains(map_errors(path, READING(.resample = XM_MAX_HEIGHTMAP_SIDE + 1)),
                    "--resample takes from 2");
    assert_contains(map_errors(path, READING(.resample = XM_MAX_HEIGHTMAP_SIDE)),
                    "beyond the limit");
}

static const char *put_tile(const char *name, double west, double south)
{
    return put_text(name, owned(text_format(HEADER "xllcorner %f yllcorner %f cellsize 1 1 2 3 4\n",
                                            west, south)));
}

#define PATHS(...)                                                                                 \
    (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__}))

static const xm_heightmap *join(const char *const *paths, size_t count)
{
    forget_messages();
    return owned_map(xm_load_mosaic(paths, count, NULL, test_report()));
}

static const char *joining_errors(const char *const *paths, size_t count)
{
    forget_messages();
    assert_null(xm_load_mosaic(paths, count, NULL, test_report()));
    return test_messages();
}

TEST(names_place_tiles_only_if_all_claim_one_corner)
{
    const char *first = put_tile("a_x0_y0.asc", 0, 0);
    assert_int_equal(join(PATHS(first, put_tile("a_x1_y0.asc", 0, 0)))->width, 4);
    assert_int_equal(join(PATHS(first, put_tile("a_x1_y0.asc", 5, 0)))->width, 7);
    assert_int_equal(join(PATHS(first, put_tile("a_x1_y0.asc", 0, 5)))->height, 7);
}

TEST(a_mosaic_tells_each_thing_once)
{
    join(PATHS(put_tile("a.asc", 0, 0), put_tile("b.asc", 2.25, 0), put_tile("c.asc", 4.25, 0)));
    assert_contains(test_messages(), "b.asc: warning: it lies 0.25 of a sample off");
    assert_lacks(test_messages(), "c.asc: warning");
}

TEST(a_mosaic_names_the_file_that_does_not_fit)
{
    const char *first = put_tile("a.asc", 0, 0);
    assert_contains(joining_errors(PATHS(first, scratch("gone.asc"))), "gone.asc: error: ");
    assert_contains(joining_errors(PATHS(first, "-")), "cannot take a pipe");
    assert_contains(joining_errors(PATHS(first, put_tile("b.asc", 1e10, 0))),
                    "b.asc: error: it lies too far");
    assert_contains(joining_errors(PATHS(first, put_tile("b.asc", 0, -1e10))),
                    "b.asc: error: it lies too far");
    assert_contains(joining_errors(PATHS(first, put_text("b.asc", HEADER "1 2 3 4\n"))),
                    "b.asc: error: its place in the mosaic is unknown");
    const char *tall = put_text("b.asc", HEADER "xllcorner 2 yllcorner 0 dx 1 dy 2 1 2 3 4\n");
    assert_contains(joining_errors(PATHS(first, tall)), "its samples are 1 x 2 apart");
    assert_contains(joining_errors(PATHS(first, first, first, first, first, first, tall)),
                    "OTHER-FILES joined.tif");
    assert_contains(joining_errors(PATHS(put_text("c_x0_y0.asc", HEADER "1 2 3 4\n"),
                                         put_text("c_x0_y1.asc", "ncols 3 nrows 2 1 2 3 4 5 6\n"))),
                    "in the same column");
    assert_contains(joining_errors(&first, 0), "error: ");
}

RUN_CASES(CASE(an_esri_header_is_checked_value_by_value), CASE(a_grid_may_be_in_big_endian_utf16),
          CASE(what_is_no_map_is_named), CASE(the_ending_settles_the_type_of_a_small_raw_file),
          CASE(an_srtm_corner_is_found_among_other_letters), CASE(a_part_must_lie_on_the_map),
          CASE(names_place_tiles_only_if_all_claim_one_corner),
          CASE(a_mosaic_tells_each_thing_once), CASE(a_mosaic_names_the_file_that_does_not_fit))
