/* Heightmaps in TIFF: their number types, bands and masks, and GeoTIFF's keys. */
#include "base/text.h"
#include "heightmap/maps.h"
#include "image/tiffs.h"

#include <math.h>

#ifdef HAVE_TIFF

enum { SIGNED = 2, FLOATING = 3 };
enum { MODEL = 1024, RASTER_TYPE, CITATION, GEOGRAPHIC_CITATION = 2049 };
enum { PROJECTED = 3072, PROJECTED_CITATION, LENGTH_UNIT_SIZE = 3077 };
enum { VERTICAL = 4096, HEIGHT_UNIT = 4099 };

#define READ_TIFF(...) load_map(PUT_TIFF("a.tif", __VA_ARGS__), NULL)
#define TIFF_ERRORS(...) map_errors(PUT_TIFF("a.tif", __VA_ARGS__), NULL)
#define LOCATED DOUBLES(SCALE, 10, 10, 0), DOUBLES(TIE, 0, 0, 0, 500, 60, 0)
/* Each key is its number, the tag that holds its values or 0, their count, and a value or place. */
#define GEO_KEYS(count, ...) SHORTS(KEYS, 1, 1, 0, count, __VA_ARGS__)

TEST(geotiff_gives_voids_metres_and_north)
{
    size_t size;
    const char *bytes = get_bytes("tests/fuzz/seeds/heightmap/geo.tif", &size);
    const xm_heightmap *map = read_map(bytes, size, NULL, NULL);
    assert_true(map->elevation && map->min == -40.5F && map->max == 107.5F);
    assert_true(map->voids == 1 && isnan(map->samples[8]));
    assert_near(map->spacing_x, 55.56, 0.01);
    assert_near(map->spacing_z, 111.12, 0.01);

    map = READ_TIFF(SHORTS(FORMAT, SIGNED), DOUBLES(SCALE, 30, 20, 0), WORDS(NO_DATA, "20"));
    ASSERT_SAMPLES(map, 10, NAN, 30, -1);
    assert_true(map->elevation && map->spacing_x == 30 && map->spacing_z == 20);
    map = READ_TIFF(SHORTS(PHOTOMETRIC, 0));
    ASSERT_SAMPLES(map, 65525, 65515, 65505, 0);
    assert_false(map->elevation);
    ASSERT_SAMPLES(READ_TIFF(SHORTS(ORIENTATION, 4)), 30, 65535, 10, 20);
    READ_TIFF(SHORTS(ORIENTATION, 6));
    assert_contains(test_messages(), "warning: the TIFF asks to be shown turned");
    map = READ_TIFF(DOUBLES(MATRIX, 3, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1));
    ASSERT_SAMPLES(map, 30, 65535, 10, 20);
    assert_true(map->spacing_x == 3 && map->spacing_z == 4);

    /* Web Mercator at 60 degrees north, where a metre of the map is half a metre. */
    map = READ_TIFF(DOUBLES(SCALE, 10, 10, 0), DOUBLES(TIE, 0, 0, 0, 0, 8399738, 0),
                    SHORTS(KEYS, 1, 1, 0, 1, 3072, 0, 1, 3857));
    assert_near(map->spacing_x, 5, 0.001);
    map = READ_TIFF(DOUBLES(SCALE, 10, 10, 0),
                    SHORTS(KEYS, 1, 1, 0, 2, 3076, 0, 1, 9002, 4099, 0, 1, 9002));
    assert_true(map->spacing_x == 3.048F && map->min == 3.048F);
    READ_TIFF(DOUBLES(SCALE, 10, 10, 0), SHORTS(KEYS, 1, 1, 0, 1, 3076, 0, 1, 9002));
    assert_contains(test_messages(), "warning: the spacing is in feet");
}

TEST(every_number_type_keeps_its_values)
{
    ASSERT_SAMPLES(
        READ_TIFF(SHORTS(BITS, 64), SHORTS(FORMAT, FLOATING), STRIP(double, -0.5, 1, 2, 3)), -0.5F,
        1, 2, 3);
    ASSERT_SAMPLES(READ_TIFF(SHORTS(BITS, 32), STRIP(uint32_t, 1, 2, 3, 70000)), 1, 2, 3, 70000);
    ASSERT_SAMPLES(READ_TIFF(SHORTS(BITS, 8), SHORTS(FORMAT, SIGNED), STRIP(int8_t, -128, 0, 1, 2)),
                   -128, 0, 1, 2);
    /* Only unsigned samples have a white to count down from. */
    ASSERT_SAMPLES(READ_TIFF(SHORTS(PHOTOMETRIC, 0), SHORTS(FORMAT, SIGNED)), 10, 20, 30, -1);
    for (uint16_t bits = 1; bits <= 4; bits *= 2) {
        const uint8_t white = (uint8_t)((1 << bits) - 1);
        const xm_heightmap *map = READ_TIFF(
            SHORTS(BITS, bits), SHORTS(PHOTOMETRIC, 1),
            STRIP(uint8_t, (uint8_t)(white << (8 - bits)), (uint8_t)(white << (8 - 2 * bits))));
        ASSERT_SAMPLES(map, 255, 0, 0, 255);
    }
    assert_true(READ_TIFF(WORDS(NO_DATA, "65535"))->elevation);
}

TEST(what_libtiff_cannot_decode_is_an_error)
{
    enum { DEFLATE = 8, COMPLEX = 5 };
    assert_contains(TIFF_ERRORS(SHORTS(BITS, 24)), "cannot read the TIFF: ");
    assert_contains(TIFF_ERRORS(SHORTS(BITS, 12), SHORTS(FORMAT, SIGNED)),
                    "cannot read the TIFF: ");
    assert_contains(TIFF_ERRORS(SHORTS(BITS, 32), SHORTS(FORMAT, COMPLEX)),
                    "cannot read the TIFF: ");
    assert_contains(TIFF_ERRORS(SHORTS(COMPRESSION, DEFLATE)), "cannot read the TIFF: ");
    assert_contains(TIFF_ERRORS(SHORTS(HEIGHT, 1)), "needs at least 2 x 2");
}

TEST(a_header_cannot_claim_more_than_the_file_could_hold)
{
    enum { DEFLATE = 8 };
#define HUGE_MAP SHORTS(WIDTH, 20000), SHORTS(HEIGHT, 20000), SHORTS(COMPRESSION, DEFLATE)
    assert_contains(TIFF_ERRORS(HUGE_MAP), "the TIFF is cut off");
    assert_contains(TIFF_ERRORS(HUGE_MAP, SHORTS(BANDS, 2)), "the TIFF is cut off");
    assert_contains(TIFF_ERRORS(HUGE_MAP, SHORTS(BITS, 128)), "the TIFF is cut off");
    assert_contains(TIFF_ERRORS(HUGE_MAP, SHORTS(STRIP_ROWS, 50)), "the TIFF is cut off");
}

#define TWO_BANDS SHORTS(BANDS, 2), STRIP(int16_t, 1, 5, 2, 0, 3, 7, 4, 8)

TEST(a_further_band_is_chosen_or_is_a_mask)
{
    const char *path = PUT_TIFF("a.tif", TWO_BANDS, SHORTS(EXTRA_BANDS, 0), LOCATED);
    ASSERT_SAMPLES(load_map(path, NULL), 1, 2, 3, 4);
    assert_contains(test_messages(), "note: the first of 2 bands is taken");
    ASSERT_SAMPLES(load_map(path, READING(.channel = XM_CHANNEL_GREEN)), 5, 0, 7, 8);
    assert_lacks(test_messages(), "bands");
    assert_contains(map_errors(path, READING(.channel = XM_CHANNEL_BLUE)), "no such channel");

    path = PUT_TIFF("a.tif", TWO_BANDS, SHORTS(EXTRA_BANDS, 2), SHORTS(FORMAT, SIGNED));
    ASSERT_SAMPLES(load_map(path, NULL), 1, NAN, 3, 4);
    assert_string_equal(test_messages(), "");
    ASSERT_SAMPLES(load_map(path, READING(.channel = XM_CHANNEL_GREEN)), 5, 0, 7, 8);

    path = PUT_TIFF("a.tif", SHORTS(FORMAT, SIGNED));
    assert_contains(map_errors(path, READING(.channel = XM_CHANNEL_ALPHA)), "no such channel");
    assert_contains(map_errors(path, READING(.decode = XM_DECODE_TERRARIUM)), "needs an RGB image");
}

TEST(a_strip_that_is_left_out_reads_as_zero)
{
    const char *path = PUT_TIFF("a.tif", SHORTS(STRIP_ROWS, 1), SHORTS(STRIP_OFFSETS, 8, 0),
                                SHORTS(STRIP_SIZES, 4, 0));
    ASSERT_SAMPLES(load_map(path, NULL), 10, 20, 0, 0);
    assert_contains(test_messages(), "1 of its tiles are not stored");
    ASSERT_SAMPLES(load_map(path, READING(.use_nodata = true)), 10, 20, NAN, NAN);
    assert_string_equal(test_messages(), "");
}

TEST(a_mask_beside_the_file_makes_voids)
{
    char *path = owned(text_copy(PUT_TIFF("a.tif", SHORTS(FORMAT, SIGNED))));
    PUT_TIFF("a.tif.msk", SHORTS(BITS, 8), STRIP(uint8_t, 255, 0, 255, 0));
    ASSERT_SAMPLES(load_map(path, NULL), 10, NAN, 30, NAN);
#ifndef _WIN32
    fail_each_allocation(try_loading_map, path);
#endif
    const tag misfits[] = {SHORTS(WIDTH, 1), SHORTS(HEIGHT, 1), SHORTS(BITS, 16)};
    for (size_t i = 0; i < COUNT_OF(misfits); i++) {
        PUT_TIFF("a.tif.msk", misfits[i]);
        assert_contains(map_errors(path, NULL), "a.tif.msk: error: this is not a mask of 2 x 2");
    }
    put_text("a.tif.msk", "This is no picture.");
    assert_contains(map_errors(path, NULL), "a.tif.msk: error: cannot read the TIFF");
}

TEST(a_system_without_a_code_goes_by_its_citation)
{
    enum { USER_DEFINED = 32767 };
    const xm_heightmap *map =
        READ_TIFF(LOCATED, WORDS(KEY_TEXT, "PCS Name = Site grid|"), DOUBLES(KEY_DOUBLES, 0.5),
                  GEO_KEYS(3, PROJECTED, 0, 1, USER_DEFINED, PROJECTED_CITATION, KEY_TEXT, 21, 0,
                           LENGTH_UNIT_SIZE, KEY_DOUBLES, 1, 0));
    assert_string_equal(map->position.crs, "Site grid");
    assert_true(map->spacing_x == 5);
    map = READ_TIFF(LOCATED, WORDS(KEY_TEXT, "GCS Name = WGS 84|"),
                    GEO_KEYS(2, MODEL, 0, 1, 2, GEOGRAPHIC_CITATION, KEY_TEXT, 18, 0));
    assert_string_equal(map->position.crs, "EPSG:4326");
    map = READ_TIFF(LOCATED, WORDS(KEY_TEXT, "WGS 84|"),
                    GEO_KEYS(2, MODEL, 0, 1, 1, CITATION, KEY_TEXT, 7, 0));
    assert_contains(map->position.crs, "unnamed ");
    /* Both keys point beyond their tags. */
    map = READ_TIFF(LOCATED, WORDS(KEY_TEXT, "Site|"),
                    GEO_KEYS(3, MODEL, 0, 1, 1, CITATION, KEY_TEXT, 5, 99, LENGTH_UNIT_SIZE,
                             KEY_DOUBLES, 1, 9));
    assert_contains(map->position.crs, "unnamed ");
    assert_true(map->spacing_x == 10);

    map = READ_TIFF(LOCATED, WORDS(KEY_TEXT, "ESRI PE String = PROJCS[\"p\",UNIT[\"km\",1000]]|"),
                    GEO_KEYS(1, PROJECTED, 0, 1, 32632));
    assert_string_equal(map->position.crs, "EPSG:32632");
    assert_true(map->spacing_x == 10000);
    map = READ_TIFF(LOCATED, WORDS(KEY_TEXT, "ESRI PE String = |"),
                    GEO_KEYS(1, PROJECTED, 0, 1, 32632));
    assert_true(map->spacing_x == 10);
}

TEST(keys_move_the_grid_and_scale_the_heights)
{
    enum { POINT = 2, NAVD_88_FEET = 6360, NAVD_88_METRES = 5703, METRE = 9001, FOOT = 9002 };
    assert_true(READ_TIFF(LOCATED)->position.west == 505);
    assert_true(READ_TIFF(LOCATED, GEO_KEYS(1, RASTER_TYPE, 0, 1, POINT))->position.west == 500);
    assert_true(READ_TIFF(SHORTS(SCALE, 10, 10, 0))->spacing_x == 0);

    const xm_heightmap *map =
        READ_TIFF(LOCATED, GEO_KEYS(2, VERTICAL, 0, 1, NAVD_88_FEET, HEIGHT_UNIT, 0, 1, METRE));
    assert_near(map->min, 12000.0 / 3937, 1e-6);
    map = READ_TIFF(DOUBLES(SCALE, 10, 10, 1),
                    GEO_KEYS(2, VERTICAL, 0, 1, NAVD_88_METRES, HEIGHT_UNIT, 0, 1, FOOT));
    assert_near(map->min, 3.048, 1e-6);
    const tag metres = GEO_KEYS(1, VERTICAL, 0, 1, NAVD_88_METRES);
    assert_true(READ_TIFF(metres, DOUBLES(SCALE, 10, 10, 2), DOUBLES(TIE, 0, 0, 0, 0, 0, 7))->min ==
                27);
    assert_true(READ_TIFF(metres, DOUBLES(SCALE, 10, 10, 1), DOUBLES(TIE, 0, 0, 0, 0, 0, 7))->min ==
                17);
    assert_true(READ_TIFF(metres, DOUBLES(SCALE, 10, 10), DOUBLES(TIE, 0, 0, 0, 0, 0, 7))->min ==
                10);
}

RUN_CASES(CASE(geotiff_gives_voids_metres_and_north), CASE(every_number_type_keeps_its_values),
          CASE(what_libtiff_cannot_decode_is_an_error),
          CASE(a_header_cannot_claim_more_than_the_file_could_hold),
          CASE(a_further_band_is_chosen_or_is_a_mask), CASE(a_strip_that_is_left_out_reads_as_zero),
          CASE(a_mask_beside_the_file_makes_voids),
          CASE(a_system_without_a_code_goes_by_its_citation),
          CASE(keys_move_the_grid_and_scale_the_heights))

#else

TEST(the_message_names_the_missing_library)
{
    assert_map_refused("II*", 4, NULL, NULL, "built without libtiff");
}

RUN_CASES(CASE(the_message_names_the_missing_library))

#endif
