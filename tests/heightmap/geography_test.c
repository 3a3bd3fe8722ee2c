/* Units, voids and coordinates, from a GeoTIFF's tags and from the files beside a map. tests/gdal
 * compares many more forms with GDAL itself. */
#include "base/buffer.h"
#include "heightmap/maps.h"
#include "heightmap/placement.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SAMPLES "tests/fuzz/seeds/heightmap/"
#define GRID "ncols 2 nrows 2 xllcorner 500 yllcorner 60 cellsize 10 1 2 3 4\n"
#define PICTURE "P2 2 2 65535 100 200 300 400\n"
#define FOOT 0.3048
#define SURVEY_FOOT (1200.0 / 3937)

TEST(the_cases_come_out_as_gdal_reads_them)
{
    static const struct {
        const char *name;
        double width, min, max;
        size_t voids;
        const char *told;
    } CASES[] = {
        {"feet.asc", 91.44, 1000, 1100, 0, "warning: the spacing is in feet"},
        {"nodata_null.asc", 20, 100, 180, 1, "metres are assumed"},
#ifdef HAVE_TIFF
        {"scale_offset.tif", 20, 1010, 1018, 0, NULL},
        {"feet_heights.tif", 20, 30.48, 54.86, 0, "note: the heights are converted"},
        {"feet_both.tif", 6.096, 30.48, 54.86, 0, "note: the heights are converted"},
        {"esri_mercator.tif", 75.56, 800, 820, 0, NULL},
        {"world.tif", 300, 1000, 1100, 0, "metres are assumed"},
        {"internal_mask.tif", 20, 110, 170, 2, NULL},
        {"alpha_band.tif", 20, 110, 170, 2, NULL},
        {"sparse.tif", 630, 800, 910, 256, NULL},
        {"twelve_bit.tif", 20, 100, 180, 0, NULL},
        {"undeclared_void.tif", 20, -9999, 170, 0, "give --nodata -9999"},
#endif
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        const xm_heightmap *map = load_map(owned(text_format(SAMPLES "%s", CASES[i].name)), NULL);
        assert_true(map->elevation);
        assert_near(map->spacing_x * (double)(map->width - 1), CASES[i].width, 0.005);
        assert_near(map->min, CASES[i].min, 0.005);
        assert_near(map->max, CASES[i].max, 0.005);
        assert_int_equal(map->voids, CASES[i].voids);
        if (CASES[i].told)
            assert_contains(test_messages(), CASES[i].told);
        else
            assert_string_equal(test_messages(), "");
    }
}

TEST(an_undeclared_void_is_one_that_stands_apart)
{
    const char *pit = put_text("pit.asc", "ncols 2 nrows 2 1 2 3 -32767\n");
    load_map(pit, NULL);
    assert_contains(test_messages(), "warning: the value -32767 lies far");
    const xm_heightmap *map =
        load_map(pit, &(xm_heightmap_options){.use_nodata = true, .nodata = -32767});
    assert_true(map->voids == 1 && map->min == 1);
    assert_string_equal(test_messages(), "");
    load_map(put_text("sea.asc", "ncols 2 nrows 2 -700 -800 -900 -999\n"), NULL);
    assert_int_equal(test_report()->warnings, 0);
    load_map(put_text("peak.pgm", "P2 2 2 65535 0 0 0 65535\n"), NULL);
    assert_int_equal(test_report()->warnings, 0);
}

TEST(a_prj_gives_units_and_a_name)
{
    static const struct {
        const char *text, *crs;
        double spacing, height;
    } SYSTEMS[] = {
        {"PROJCS[\"WGS_1984_UTM_Zone_7S\",GEOGCS[\"g\",UNIT[\"Degree\",0.0174532925199433]],"
         "UNIT[\"Meter\",1.0]]",
         "EPSG:32707", 10, 1},
        {"\xEF\xBB\xBFPROJCS[\"Odd [one]\",\r\n UNIT[\"Foot\", "
         "0.3048]],VERTCS[\"v\",UNIT[\"f\",0.3048]]",
         "Odd [one]", 10 * FOOT, FOOT},
        {"COMPOUNDCRS[\"c\",PROJCRS[\"p\",CONVERSION[\"x\",PARAMETER[\"y\",1,LENGTHUNIT[\"m\",1]],"
         "ID[\"EPSG\",1]],AXIS[\"e\",east,LENGTHUNIT[\"f\",0.3048]],ID[\"EPSG\",2222]],"
         "VERTCRS[\"v\",AXIS[\"h\",up,LENGTHUNIT[\"m\",1]]]]",
         "EPSG:2222", 10 * FOOT, 1},
        {"GEOGCS[\"GCS_WGS_1984\",UNIT[\"Degree\",0.017453292519943295]]", "EPSG:4326", 1111200, 1},
        {"Projection    STATEPLANE\r\nZunits   FEET\r\nUnits         FEET\r\nParameters\r\n",
         "unnamed ", 10 * SURVEY_FOOT, SURVEY_FOOT},
    };
    for (size_t i = 0; i < sizeof SYSTEMS / sizeof *SYSTEMS; i++) {
        put_text("a.prj", SYSTEMS[i].text);
        const xm_heightmap *map = load_map(put_text("a.asc", GRID), NULL);
        assert_lacks(test_messages(), "warning");
        assert_contains(map->position.crs, SYSTEMS[i].crs);
        assert_near(map->spacing_z, SYSTEMS[i].spacing, 1e-6);
        assert_near(map->min, SYSTEMS[i].height, 1e-6);
        assert_true(map->position.west == 505 && map->position.north == 75);
    }
    put_text("a.prj", "PROJCS[\"cut off\",GEOGCS[\"g\",UNIT[\"Degree\",0.0174]],UNI");
    assert_true(load_map(scratch("a.asc"), NULL)->spacing_x == 10);
    assert_contains(test_messages(), "a.prj: warning: this holds no coordinate system");
}

TEST(a_world_file_places_a_picture)
{
    const char *path = put_text("a.pgm", PICTURE);
    assert_false(load_map(path, NULL)->elevation);
    put_text("a.PMW", "2,5\r\n0\r\n0\r\n+5e0\r\n1000\r\n2000,25\r\n");
    const xm_heightmap *map = load_map(path, NULL);
    assert_contains(test_messages(), "its values are taken as metres");
    assert_true(map->elevation && map->spacing_x == 2.5F && map->spacing_z == 5);
    /* Its rows run northwards. */
    assert_true(map->samples[0] == 300 && map->position.north == 2005.25);
    assert_false(load_map(put_text("a.pgm", "P2 2 2 65535 0 1 2 65535\n"), NULL)->elevation);

    put_text("b.wld", "3\n4\n4\n-3\n0\n0\n");
    map = load_map(put_text("b.pgm", PICTURE), NULL);
    assert_contains(test_messages(), "the grid is rotated");
    assert_true(map->spacing_x == 5 && !map->position.coordinates && map->samples[0] == 100);
    put_text("b.wld", "30\n0\n0\n-30\n500\n");
    assert_null(xm_load_heightmap(scratch("b.pgm"), NULL, test_report()));
    assert_contains(test_messages(), "b.wld: error: a world file has six lines");
}

static const char AUX[] =
    "<PAMDataset>\n<GeoTransform> 1.0e+03, 2, 0, 5.0e+03, 0, -2</GeoTransform>\n"
    "<PAMRasterBand band=\"1\"><NoDataValue>2.0E+02</NoDataValue><UnitType>ft</UnitType>\n"
    "<Offset>-50</Offset><Scale>0.5</Scale></PAMRasterBand></PAMDataset>\n";

TEST(an_aux_file_outweighs_the_rest)
{
    put_text("a.wld", "30\n0\n0\n-30\n0\n0\n");
    put_text("a.pgm.aux.xml", AUX);
    const xm_heightmap *map = load_map(put_text("a.pgm", PICTURE), NULL);
    assert_true(map->spacing_x == 2 && map->position.west == 1001 && map->position.north == 4999);
    assert_true(map->elevation && map->min == 0 && isnan(map->samples[1]));
    assert_near(map->max, 150 * FOOT, 1e-5);
    put_text("a.pgm.aux.xml", "<PAMRasterBand band=\"1\"><UnitType>cubits</UnitType>");
    load_map(scratch("a.pgm"), NULL);
    assert_contains(test_messages(), "warning: the heights' unit \"cubits\" is not known");
}

static bool note_path(const char *path, void *context)
{
    buffer_format(context, "%s\n", path);
    return true;
}

TEST(a_build_hears_of_side_files_that_are_absent_too)
{
    buffer paths = {0};
    load_map(put_text("a.asc", GRID),
             &(xm_heightmap_options){.on_side_file = note_path, .context = &paths});
    const char *heard = owned(buffer_take(&paths));
    assert_contains(heard, "a.prj\n");
    assert_contains(heard, "a.asc.aux.xml\n");
    assert_lacks(heard, ".wld");
}

TEST(an_srtm_tile_of_any_size_lies_on_whole_degrees)
{
    static const size_t SIZES[][2] = {{601, 1201}, {1801, 1801}, {121, 121}};
    for (size_t i = 0; i < sizeof SIZES / sizeof *SIZES; i++) {
        const size_t width = SIZES[i][0], height = SIZES[i][1];
        const xm_heightmap *map =
            read_map(owned(calloc(width * height, 2)), 2 * width * height, "S61W150.hgt", NULL);
        assert_string_equal(test_messages(), "");
        assert_true(map->width == width && map->height == height);
        assert_true(map->position.west == -150 && map->position.north == -60);
        assert_near(map->spacing_x * (double)(width - 1), 111120 * 0.49242, 1);
    }
}

TEST(a_picture_is_placed_by_its_own_coordinates)
{
    put_text("a.prj", "PROJCS[\"WGS_1984_UTM_Zone_32N\",UNIT[\"Meter\",1]]");
    const xm_heightmap *map = load_map(put_text("a.asc", GRID), NULL);
    const char *path = put_text("photo.pgm", PICTURE);
    picture_placement at;
    assert_true(heightmap_place_picture(map, path, NULL, &at, test_report()));
    assert_false(at.placed);
    put_text("photo.wld", "20\n0\n0\n-5\n510\n72.5\n");
    assert_true(heightmap_place_picture(map, path, NULL, &at, test_report()));
    assert_true(at.placed && at.left == -0.5 && at.right == 3.5 && at.top == 0 && at.bottom == 1);
#ifdef HAVE_TIFF
    assert_true(heightmap_place_picture(map, SAMPLES "twelve_bit.tif", NULL, &at, test_report()));
    assert_true(at.placed && at.left == 49949.5 && at.right == 49952.5);
#endif
    put_text("photo.prj", "PROJCS[\"WGS_1984_UTM_Zone_33N\",UNIT[\"Meter\",1]]");
    assert_false(heightmap_place_picture(map, path, NULL, &at, test_report()));
    assert_contains(test_messages(), "gdalwarp -t_srs EPSG:32632");
}

static const xm_heightmap *load_in_system(const char *prj)
{
    put_text("a.prj", prj);
    return load_map(put_text("a.asc", GRID), NULL);
}

TEST(a_common_system_gets_its_code_from_any_spelling)
{
    static const char *const NAMES[][2] = {
        {"WGS_1984_Web_Mercator", "EPSG:3857"},
        {"WGS 84 / Pseudo-Mercator", "EPSG:3857"},
        {"WGS 84", "EPSG:4326"},
        {"GCS_North_American_1983", "EPSG:4269"},
        {"NAD_1983_UTM_Zone_10N", "EPSG:26910"},
        /* These zones do not exist. */
        {"NAD_1983_UTM_Zone_10S", "NAD_1983_UTM_Zone_10S"},
        {"NAD_1983_UTM_Zone_24N", "NAD_1983_UTM_Zone_24N"},
        {"WGS_1984_UTM_Zone_0N", "WGS_1984_UTM_Zone_0N"},
        {"WGS_1984_UTM_Zone_32U", "WGS_1984_UTM_Zone_32U"},
    };
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        const char *prj = owned(text_format("PROJCS(\"%s\",UNIT(\"m\",1))", NAMES[i][0]));
        assert_string_equal(load_in_system(prj)->position.crs, NAMES[i][1]);
    }
    static const unsigned OLD_CODES[] = {3785, 900913, 102100, 102113};
    for (size_t i = 0; i < COUNT_OF(OLD_CODES); i++) {
        const char *prj = owned(
            text_format("PROJCS[\"p\",UNIT[\"m\",1],AUTHORITY[\"EPSG\",\"%u\"]]", OLD_CODES[i]));
        assert_string_equal(load_in_system(prj)->position.crs, "EPSG:3857");
    }
    const xm_heightmap *map = load_in_system(
        "PROJCS[\"Mine\",PROJECTION[\"Pseudo Mercator\"],UNIT[\"m\",1],AUTHORITY[\"ESRI\",\"7\"]]");
    assert_string_equal(map->position.crs, "Mine");
    assert_int_equal(map->position.coordinates, XM_COORDINATES_WEB_MERCATOR);
    assert_contains(load_in_system("PROJCS[\"Unknown\",UNIT[\"m\",1]]")->position.crs, "unnamed ");
    map = load_in_system(owned(text_format("PROJCS[\"%0200d\",UNIT[\"m\",1]]", 0)));
    assert_int_equal(strlen(map->position.crs), XM_CRS_SIZE - 1);
}

TEST(a_prj_may_be_in_any_unit)
{
    const xm_heightmap *map = load_in_system("Projection GEOGRAPHIC\nDatum WGS84\nUnits DS\n");
    assert_string_equal(map->position.crs, "EPSG:4326");
    assert_near(map->position.step_x, 10.0 / 3600, 1e-12);
    map = load_in_system("Projection GEOGRAPHIC\nDatum NAD27\nUnits DD\n");
    assert_true(map->position.coordinates == XM_COORDINATES_DEGREES && map->position.step_x == 10);
    assert_contains(map->position.crs, "unnamed ");
    map = load_in_system("GEOGCS[\"Paris\",UNIT[\"grad\",0.015707963267948967]]");
    assert_near(map->position.step_x, 9, 1e-9);
    assert_true(load_in_system("Projection UTM\nUnits 4\nZunits 0\n")->spacing_x == 2.5F);
    assert_contains(test_messages(), "warning: the spacing is in units of 0.25 m");
    assert_true(load_in_system("PROJCS[\"p\",UNIT[\"m\",-2]]")->spacing_x == 10);
    assert_contains(test_messages(), "no coordinate system with a unit");
    assert_true(load_in_system("PROJCS[\"p\",UNIT[\"m\"]]")->spacing_x == 10);
    assert_contains(test_messages(), "no coordinate system with a unit");
}

TEST(a_world_file_may_mirror_but_must_be_sane)
{
    const char *path = put_text("a.pgm", PICTURE);
    put_text("a.wld", "-10 0 0 -10 110 50");
    const xm_heightmap *map = load_map(path, NULL);
    ASSERT_SAMPLES(map, 200, 100, 400, 300);
    assert_true(map->position.west == 100 && map->position.north == 50);
    put_text("a.wld", "10 0 1 -10 110 50");
    load_map(path, NULL);
    assert_contains(test_messages(), "the grid is rotated");

    static const char *const ABSURD[] = {"0 0 0 -1 0 0",    "1e13 0 0 -1 0 0", "1 0 0 0 0 0",
                                         "1 0 0 -1e13 0 0", "1 0 0 -1 1e16 0", "1 0 0 -1 0 1e16"};
    for (size_t i = 0; i < COUNT_OF(ABSURD); i++) {
        put_text("a.wld", ABSURD[i]);
        assert_contains(map_errors(path, NULL), "a.wld: error: the pixel size");
    }
    static const char *const NO_NUMBERS[] = {"1 0 0m -1 0 0", "1 0 1ex -1 0 0", "1 0 1e999 -1 0 0"};
    for (size_t i = 0; i < COUNT_OF(NO_NUMBERS); i++) {
        put_text("a.wld", NO_NUMBERS[i]);
        assert_contains(map_errors(path, NULL), "number 3 is missing or is not one");
    }
    put_text("a.wld", "7 0 0 -7 0 0");
    assert_true(load_map(put_text("a", PICTURE), NULL)->spacing_x == 7);
    assert_true(load_map(put_text("a.heights", PICTURE), NULL)->spacing_x == 7);
}

TEST(fine_cells_are_degrees_only_on_the_globe)
{
    static const struct {
        const char *corner;
        xm_coordinates coordinates;
    } CORNERS[] = {
        {"0 50", XM_COORDINATES_DEGREES},     {"0 0", XM_COORDINATES_PLANAR},
        {"400 50", XM_COORDINATES_PLANAR},    {"10 95", XM_COORDINATES_PLANAR},
        {"10 -90.95", XM_COORDINATES_PLANAR},
    };
    const char *path = put_text("a.pgm", PICTURE);
    for (size_t i = 0; i < COUNT_OF(CORNERS); i++) {
        put_text("a.wld", owned(text_format("0.05 0 0 -0.05 %s", CORNERS[i].corner)));
        assert_int_equal(load_map(path, NULL)->position.coordinates, CORNERS[i].coordinates);
    }
}

static const xm_heightmap *load_with_aux(const char *xml)
{
    put_text("a.pgm.aux.xml", xml);
    return load_map(put_text("a.pgm", PICTURE), NULL);
}

#define BAND(number, body) "<PAMRasterBand band=\"" #number "\">" body "</PAMRasterBand>"

TEST(an_aux_file_gives_only_what_it_holds_for_the_band)
{
    const xm_heightmap *map = load_with_aux("<SRS>PROJCS[\"Mine\",UNIT[\"m\",1]]</SRS>"
                                            "<GeoTransform>0, 2, 0, 0, 0, -2</GeoTransform>");
    assert_string_equal(map->position.crs, "Mine");
    assert_true(load_with_aux("<GeoTransform>0, 2, 0</GeoTransform>")->spacing_x == 0);
    ASSERT_SAMPLES(load_with_aux(BAND(1, "<Offset>5</Offset>") BAND(2, "<Scale>3</Scale>")), 105,
                   205, 305, 405);
    ASSERT_SAMPLES(load_with_aux(BAND(1, "<Scale>0</Scale><Offset>?</Offset>")), 100, 200, 300,
                   400);
    map = load_with_aux(BAND(1, "<Scale>?</Scale><NoDataValue>?</NoDataValue>"));
    ASSERT_SAMPLES(map, 100, 200, 300, 400);
    assert_false(map->elevation);
    map = load_with_aux(BAND(1, "<Scale>-1</Scale>"));
    assert_true(map->min == -400 && map->type_min == -65535 && map->type_max == 0);
    map = load_with_aux(BAND(1, "<UnitType>km</UnitType>"));
    assert_true(map->elevation && map->min == 100000);
}

static const char *placing_errors(const xm_heightmap *map, const char *path)
{
    picture_placement at;
    forget_messages();
    assert_false(heightmap_place_picture(map, path, NULL, &at, test_report()));
    return test_messages();
}

TEST(a_picture_may_be_mirrored_but_not_rotated)
{
    const xm_heightmap *map = load_in_system("PROJCS[\"Mine\",UNIT[\"m\",1]]");
    const char *path = put_text("photo.pgm", PICTURE);
    picture_placement at;
    put_text("photo.wld", "-10 0 0 10 515 65");
    assert_true(heightmap_place_picture(map, path, READING(0), &at, test_report()));
    assert_true(at.left == 1.5 && at.right == -0.5 && at.top == 1.5 && at.bottom == -0.5);
    assert_true(heightmap_place_picture(map, put_text("photo.txt", "?"), NULL, &at, test_report()));
    assert_false(at.placed);

    put_text("photo.prj", "PROJCS[\"Yours\",UNIT[\"m\",1]]");
    assert_contains(placing_errors(map, path), "gdalwarp -t_srs MAP.prj");
    put_text("photo.wld", "3 4 4 -3 0 0");
    assert_contains(placing_errors(map, path), "the picture is rotated");
    put_text("photo.wld", "3");
    assert_contains(placing_errors(map, path), "a world file has six lines");
    assert_contains(placing_errors(map, scratch("gone.png")), "gone.png: error: ");
#ifdef HAVE_TIFF
    assert_contains(placing_errors(map, put_bytes("cut.tif", "II*\0\x40\0\0", 8)), "is cut off");
#endif
}

TEST(any_allocation_may_fail)
{
    put_text("a.pgm.aux.xml", AUX);
    put_text("a.prj", "LOCAL_CS[\"site\",UNIT[\"Meter\",1]]");
    fail_each_allocation(try_loading_map, owned(text_copy(put_text("a.pgm", PICTURE))));
#if defined(HAVE_TIFF) && !defined(_WIN32)
    fail_each_allocation(try_loading_map, owned(text_copy(SAMPLES "internal_mask.tif")));
#endif
}

RUN_CASES(CASE(the_cases_come_out_as_gdal_reads_them),
          CASE(an_undeclared_void_is_one_that_stands_apart), CASE(a_prj_gives_units_and_a_name),
          CASE(a_world_file_places_a_picture), CASE(an_aux_file_outweighs_the_rest),
          CASE(a_build_hears_of_side_files_that_are_absent_too),
          CASE(an_srtm_tile_of_any_size_lies_on_whole_degrees),
          CASE(a_picture_is_placed_by_its_own_coordinates),
          CASE(a_common_system_gets_its_code_from_any_spelling), CASE(a_prj_may_be_in_any_unit),
          CASE(a_world_file_may_mirror_but_must_be_sane),
          CASE(fine_cells_are_degrees_only_on_the_globe),
          CASE(an_aux_file_gives_only_what_it_holds_for_the_band),
          CASE(a_picture_may_be_mirrored_but_not_rotated), CASE(any_allocation_may_fail))
