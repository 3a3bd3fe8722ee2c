/* Every form of heightmap, whole, cut off and short of memory. */
#include "base/array.h"
#include "base/buffer.h"
#include "base/text.h"
#include "heightmap/maps.h"
#include "xmesh.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

#define TEXT(literal) literal, sizeof(literal) - 1

/* One slope of 7 x 5 samples, in many forms. Its 16-bit version needs both bytes. */
static const char *const SLOPES[] = {
    "grey8.png", "palette8.png",  "grey16.png",   "plain16.png",     "rgba16.png",
    "lossy.jpg", "rgb8.bmp",      "os2_8.bmp",    "top_down8.bmp",   "runs8.bmp",
    "grey8.tga", "grey16.tga",    "grey8.pgm",    "grey16.pgm",      "text16.pgm",
    "rgb8.ppm",  "mirrored8.tga", "grid8.asc",    "progressive.jpg",
#ifdef HAVE_TIFF
    "lzw16.tif", "tiles16.tif",   "planes16.tif", "palette8.tif",
#endif
};

typedef struct sample_file {
    const char *name, *bytes;
    size_t size;
} sample_file;

static sample_file get_sample(const char *name)
{
    sample_file file = {.name = name};
    file.bytes = get_bytes(owned(text_format("tests/fuzz/seeds/heightmap/%s", name)), &file.size);
    return file;
}

static void assert_slope(const xm_heightmap *map, const char *name)
{
    assert_int_equal(map->width, 7);
    assert_int_equal(map->height, 5);
    for (size_t i = 0; i < 35; i++) {
        const size_t x = i % 7, y = i / 7, high = 10 + 20 * x + 7 * y;
        if (map->samples[i] != (float)(strstr(name, "16") ? 256 * high + 3 * x + y : high))
            fail_msg("%s has %g in column %zu of row %zu", name, map->samples[i], x, y);
    }
}

TEST(every_form_gives_the_same_slope)
{
    for (size_t i = 0; i < COUNT_OF(SLOPES); i++) {
        const sample_file file = get_sample(SLOPES[i]);
        const xm_heightmap *map = read_map(file.bytes, file.size, file.name, NULL);
        assert_string_equal(test_messages(), "");
        assert_slope(map, file.name);
        assert_true(map->min == map->samples[0] && map->max == map->samples[34]);
        assert_true(map->elevation || map->type_max == (strstr(file.name, "16") ? 65535 : 255));
        assert_true(xm_is_heightmap_path(file.name));
        /* The content decides, whatever the name. */
        assert_slope(read_map(file.bytes, file.size, NULL, NULL), file.name);
        assert_slope(read_map(file.bytes, file.size, "misnamed.jpg", NULL), file.name);
    }
    const sample_file runs = get_sample("runs4.bmp");
    ASSERT_SAMPLES(read_map(runs.bytes, runs.size, NULL, NULL), 5, 200, 100, 50, 5, 5, 5, 5, 50,
                   100, 50, 100);
    assert_true(xm_is_heightmap_path("A.R16") && !xm_is_heightmap_path("a.obj"));
}

TEST(a_cut_file_is_an_error_unless_every_sample_is_there)
{
    for (size_t i = 0; i < COUNT_OF(SLOPES); i++) {
        const sample_file file = get_sample(SLOPES[i]);
        for (size_t size = 0; size < file.size; size++) {
            forget_messages();
            xm_heightmap *map =
                xm_load_heightmap_memory(file.bytes, size, file.name, NULL, test_report());
            if (!map)
                assert_contains(test_messages(), "error: ");
            else if (!strstr(test_messages(), "may be cut short"))
                assert_slope(map, file.name);
            xm_free_heightmap(map);
        }
        assert_map_refused(file.bytes, file.size * 3 / 4, file.name, NULL, "cut off");
    }
}

static bool try_reading(void *context, xm_report *report)
{
    const sample_file *file = context;
    xm_heightmap *map = xm_load_heightmap_memory(file->bytes, file->size, file->name, NULL, report);
    xm_free_heightmap(map);
    return map != NULL;
}

TEST(any_allocation_may_fail)
{
    for (size_t i = 0; i < COUNT_OF(SLOPES); i++) {
#ifdef _WIN32
        /* Linked statically, libtiff has its own allocations failed too, and crashes on one. */
        if (strstr(SLOPES[i], ".tif"))
            continue;
#endif
        sample_file file = get_sample(SLOPES[i]);
        fail_each_allocation(try_reading, &file);
    }
    fail_each_allocation(try_reading, &(sample_file){"a.raw", TEXT("12345678")});
    fail_each_allocation(try_reading, &(sample_file){"a.hgt", TEXT("12345678")});
}

TEST(errors_name_their_cause)
{
    static const struct {
        sample_file file;
        const char *reason;
    } BAD[] = {
        {{"a.png", TEXT("")}, "the file is empty"},
        {{"a.png", TEXT("<html>")}, "not the image that its name says"},
        {{"a.dat", TEXT("anything")}, "give --raw-type or --raw-size"},
        {{"a.exr", TEXT("v/1\1")}, "OpenEXR"},
        {{"a.hgt.zip", TEXT("PK\3\4")}, "unpack it first"},
        {{"a.hgt", TEXT("PK\3\4 and so on")}, "unpack it first"},
        {{"a.hgt", TEXT("123456")}, "the tile is cut off"},
        {{"a.hgt", TEXT("\x80\0\x80\0\x80\0\x80\0")}, "every sample is void"},
        {{"a.raw", TEXT("1234567")}, "needs --raw-size"},
        /* A Huffman table of 510 codes, a scan with no table, and no scan. */
        {{"a.jpg", TEXT("\xFF\xD8\xFF\xC4\0\x13\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xFF\xFF")},
         "is damaged;"},
        {{"a.jpg", TEXT("\xFF\xD8\xFF\xDA\0\x08\1\1\0\0\x3F\0\xFF\xD9")}, "is damaged;"},
        {{"a.jpg", TEXT("\xFF\xD8\xFF\xD9")}, "is damaged;"},
        {{"a.pgm", TEXT("P2 1 3 9 1 2 3\n")}, "at least 2 x 2"},
        {{"a.pgm", TEXT("P2 0 0 9\n")}, "no pixels"},
        {{"a.pgm", TEXT("P2 2 2 0 0 0 0 0\n")}, "from 1 to 65535"},
        {{"a.pgm", TEXT("P2 2 2 9 1 2 3 10\n")}, "above the maximum"},
        {{"a.pgm", TEXT("P2 2 2 9 1 2 -3 4\n")}, "expected a whole number"},
        {{"a.pgm", TEXT("P2 2 2 9 1 2 3 4.5\n")}, "expected a whole number"},
        {{"a.pgm", TEXT("P2 99999999999 2 9\n")}, "too large"},
        {{"a.pgm", TEXT("P5 20000 20000 255\n")}, "cut off"},
        {{"a.asc", TEXT("1 2\n3 4\n")}, "starts with ncols and nrows"},
        {{"a.asc", TEXT("ncols 2.5 nrows 2 1 2 3 4 5\n")}, "starts with ncols and nrows"},
        {{"a.asc", TEXT("ncols 2 nrows 2\n1 2\n3 x\n")}, "a.asc:3:3: error: expected a number"},
        {{"a.asc", TEXT("ncols 2 nrows 2\n<<<<<<< HEAD\n1 2\n")},
         "2:1: error: this is one of Git's"},
        {{"a.asc", TEXT("ncols 2 nrows 2 1 2 3 4 5\n")}, "more here than the 2 x 2"},
        {{"a.asc", TEXT("ncols 2 nrows 2 cellsize 0 1 2 3 4\n")}, "must be above 0"},
        {{"a.asc", TEXT("ncols 300000 nrows 2\n")}, "cut it into parts"},
    };
    for (size_t i = 0; i < COUNT_OF(BAD); i++)
        assert_map_refused(BAD[i].file.bytes, BAD[i].file.size, BAD[i].file.name, NULL,
                           BAD[i].reason);
    assert_map_refused(TEXT("ncols 8193 nrows 8193\n"), NULL, READING(.for_one_grid = true),
                       "use --error or --triangles for an adaptive mesh, or --tile");
}

/* ---- Pictures ------------------------------------------------------------------------------- */

TEST(netpbm_keeps_its_maximum_and_takes_comments_and_crlf)
{
    const xm_heightmap *map =
        read_map(TEXT("P5\r\n# GIMP\r\n2 2 #\r\n1023\r\n\0\1\1\2\3\xFF\0\n"), NULL, NULL);
    ASSERT_SAMPLES(map, 1, 258, 1023, 10);
    assert_true(map->type_max == 1023);
    ASSERT_SAMPLES(read_map(TEXT("P5 2 2 255\r\n#\r "), NULL, NULL), '\n', '#', '\r', ' ');
    ASSERT_SAMPLES(read_map(TEXT("\xEF\xBB\xBFP2 2 2 9\n1 2\n3 4\n# end\n"), NULL, NULL), 1, 2, 3,
                   4);
    assert_string_equal(test_messages(), "");
    read_map(TEXT("P2 2 2 9 1 2 3 4 5 6\n"), NULL, NULL);
    assert_contains(test_messages(), "warning: there is more here than the 2 x 2");
}

static void add_chunk(buffer *png, const char *type, const void *bytes, size_t size)
{
    const uLong sum = crc32(crc32(0, (const Bytef *)type, 4), bytes, (uInt)size);
    buffer_add(png, (uint8_t[]){0, 0, (uint8_t)(size >> 8), (uint8_t)size}, 4);
    buffer_add(png, type, 4);
    buffer_add(png, bytes, size);
    for (int shift = 24; shift >= 0; shift -= 8)
        buffer_add(png, &(uint8_t){(uint8_t)(sum >> shift)}, 1);
}

enum { PNG_SIDE = 40 };

/* Random bytes under every filter. A transparent grey leaves the file to stb_image. */
static buffer random_png(uint8_t depth, size_t rows, uint8_t filters, bool transparent)
{
    uint8_t stored[PNG_SIDE * (2 * PNG_SIDE + 1)], packed[2 * sizeof stored];
    const size_t row_size = PNG_SIDE * depth / 8U + 1;
    uint64_t seed = 1;
    for (size_t row = 0; row < rows; row++) {
        stored[row * row_size] = (uint8_t)((row + 4) % filters);
        for (size_t i = 1; i < row_size; i++)
            stored[row * row_size + i] = (uint8_t)(random_next(&seed) >> (row % 2 ? 30 : 0));
    }
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, stored, (uLong)(rows * row_size)), Z_OK);
    buffer png = {0};
    buffer_add(&png, "\x89PNG\r\n\x1A\n", 8);
    add_chunk(&png, "IHDR", (uint8_t[13]){0, 0, 0, PNG_SIDE, 0, 0, 0, PNG_SIDE, depth}, 13);
    if (transparent)
        add_chunk(&png, "tRNS", "\0\0", 2);
    for (size_t at = 0; at < size; at += 7)
        add_chunk(&png, "IDAT", packed + at, MIN_OF(7, size - at));
    add_chunk(&png, "IEND", "", 0);
    owned(png.bytes);
    return png;
}

TEST(our_grey_png_decoder_agrees_with_stb)
{
    for (uint8_t depth = 8; depth <= 16; depth += 8) {
        const buffer ours = random_png(depth, PNG_SIDE, 5, false);
        const buffer theirs = random_png(depth, PNG_SIDE, 5, true);
        assert_samples(read_map(ours.bytes, ours.size, NULL, NULL),
                       read_map(theirs.bytes, theirs.size, NULL, NULL)->samples,
                       PNG_SIDE * PNG_SIDE);
    }
    buffer png = random_png(16, PNG_SIDE - 1, 5, false);
    assert_map_refused(png.bytes, png.size, NULL, NULL, "pixels are damaged");
    png = random_png(16, PNG_SIDE, 6, false);
    assert_map_refused(png.bytes, png.size, NULL, NULL, "pixels are damaged");
    png.bytes[42] ^= 1;
    assert_map_refused(png.bytes, png.size, NULL, NULL, "a checksum is wrong");
}

/* Each row is the one above plus 1, so a row that is lost between two strips would show. */
TEST(a_grey_png_of_several_strips_is_the_same_on_any_threads)
{
    enum { WIDE = 2000, TALL = 1700, ROW = WIDE + 1, FILTER_ABOVE = 2 };
    uint8_t *stored = owned(malloc((size_t)ROW * TALL)), packed[60000];
    memset(stored, 1, (size_t)ROW * TALL);
    for (size_t row = 0; row < TALL; row++)
        stored[row * ROW] = FILTER_ABOVE;
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, stored, (uLong)ROW * TALL), Z_OK);
    buffer png = {0};
    buffer_add(&png, "\x89PNG\r\n\x1A\n", 8);
    add_chunk(&png, "IHDR",
              (uint8_t[13]){0, 0, WIDE / 256, WIDE % 256, 0, 0, TALL / 256, TALL % 256, 8}, 13);
    add_chunk(&png, "IDAT", packed, size);
    add_chunk(&png, "IEND", "", 0);
    owned(png.bytes);
    for (unsigned threads = 1; threads <= 2; threads++) {
        const xm_heightmap *map =
            read_map(png.bytes, png.size, NULL, &(xm_heightmap_options){.threads = threads});
        size_t wrong = 0;
        for (size_t i = 0; i < (size_t)WIDE * TALL; i++)
            wrong += (size_t)map->samples[i] != (i / WIDE + 1) % 256;
        assert_int_equal(wrong, 0);
    }
}

/* A 2 x 2 TGA, top row first, whose pixels are blue, green, red and alpha. */
#define RGBA(pixels) TEXT("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\2\0\x20\x28" pixels)

TEST(colours_become_heights_as_asked)
{
    const sample_file colour = {NULL, RGBA("\0\0\x80\1\0\x80\0\2\x80\0\0\3\7\7\7\4")};
    ASSERT_SAMPLES(read_map(colour.bytes, colour.size, NULL, NULL), 38.5F, 75, 14.5F, 7);
    assert_contains(test_messages(), "warning: the image is in colour");
    assert_contains(test_messages(), "note: the alpha channel is ignored");
    static const float CHANNELS[4][4] = {
        {128, 0, 0, 7}, {0, 128, 0, 7}, {0, 0, 128, 7}, {1, 2, 3, 4}};
    for (unsigned i = 0; i < 4; i++) {
        const xm_heightmap_options options = {.channel = (xm_height_channel)(XM_CHANNEL_RED + i)};
        assert_samples(read_map(colour.bytes, colour.size, NULL, &options), CHANNELS[i], 4);
        assert_string_equal(test_messages(), "");
    }
    read_map(RGBA("\0\0\0\1\0\0\0\2\0\0\0\3\0\0\0\4"), NULL, NULL);
    assert_contains(test_messages(), "give --channel a");
    assert_map_refused(TEXT("P2 2 2 9 1 2 3 4\n"), NULL, READING(.channel = XM_CHANNEL_ALPHA),
                       "no alpha channel");
}

TEST(map_tiles_unpack_to_metres)
{
    const sample_file mapbox = {NULL, RGBA("\xA0\x86\1\xFF\x26\x19\2\xFF\x9F\x86\1\xFF\0\0\1\0")};
    const xm_heightmap *map =
        read_map(mapbox.bytes, mapbox.size, NULL, READING(.decode = XM_DECODE_TERRAIN_RGB));
    ASSERT_SAMPLES(map, 0, 3751, -0.1F, NAN);
    assert_true(map->elevation && map->voids == 1 && map->min == -0.1F);
    read_map(mapbox.bytes, mapbox.size, NULL, NULL);
    assert_contains(test_messages(), "--decode terrain-rgb\n");

    const char *terrarium = "P3 2 2 255  128 0 0  137 184 128  127 255 0  128 0 1\n";
    const xm_heightmap_options options = {.decode = XM_DECODE_TERRARIUM};
    ASSERT_SAMPLES(read_map(terrarium, strlen(terrarium), NULL, &options), 0, 2488.5F, -1, 0x1p-8F);
    read_map(terrarium, strlen(terrarium), NULL, NULL);
    assert_contains(test_messages(), "--decode terrarium\n");
    assert_map_refused(TEXT("P2 2 2 9 1 2 3 4\n"), NULL, &options, "needs an RGB image");
    read_map(TEXT("ncols 2 nrows 2 1 2 3 4\n"), NULL, &options);
    assert_contains(test_messages(), "warning: --decode and --channel do not apply");
}

/* ---- Bare samples --------------------------------------------------------------------------- */

static float wave(size_t column, size_t row)
{
    return (float)(0.5 + 0.4 * sin((double)column / 9) * cos((double)row / 7));
}

/* Returns the bytes of a wave, and gives the samples that they stand for. */
static const uint8_t *raw_wave(const xm_heightmap *map, size_t size, bool big, float scale)
{
    uint8_t *bytes = owned(malloc(map->width * map->height * size));
    for (size_t i = 0; i < map->width * map->height; i++) {
        uint32_t bits = (uint32_t)(map->samples[i] * scale);
        map->samples[i] = size == 4 ? (float)bits / 40 : (float)bits;
        if (size == 4)
            memcpy(&bits, &map->samples[i], sizeof bits);
        for (size_t b = 0; b < size; b++)
            bytes[i * size + (big ? size - 1 - b : b)] = (uint8_t)(bits >> 8 * b);
    }
    return bytes;
}

TEST(a_raw_square_shows_its_type_and_byte_order)
{
    static const struct {
        size_t side, size;
        bool big;
        float scale;
        const char *name, *told;
    } RAWS[] = {
        {33, 1, false, 255, "a.raw", "33 x 33 u8 samples, north row first"},
        {32, 1, false, 255, "a.raw", "1024 bytes could be 32 x 32 u8, 16 x 16 f32 or 32 x 16 u16"},
        {33, 2, false, 65535, "a.r16", "33 x 33 u16 samples, little-endian"},
        {33, 2, true, 65535, "a.raw", "33 x 33 u16 samples, big-endian"},
        {32, 2, true, 900, "a.r32", "32 x 32 u16 samples, big-endian"},
        {32, 4, false, 1e6F, "a.raw", "32 x 32 f32 samples, little-endian"},
        {33, 4, true, 1e4F, "a.r32", "33 x 33 f32 samples, big-endian"},
        /* Fortieths, whose lower bytes are as alike as those of an 8-bit map. */
        {6, 4, false, 40, "a.r32", "6 x 6 f32 samples, little-endian"},
    };
    for (size_t i = 0; i < COUNT_OF(RAWS); i++) {
        const size_t count = RAWS[i].side * RAWS[i].side;
        const xm_heightmap *map = make_map(RAWS[i].side, RAWS[i].side, wave);
        const uint8_t *bytes = raw_wave(map, RAWS[i].size, RAWS[i].big, RAWS[i].scale);
        const xm_heightmap *found = read_map(bytes, count * RAWS[i].size, RAWS[i].name, NULL);
        assert_contains(test_messages(), RAWS[i].told);
        assert_lacks(test_messages(), "warning");
        assert_samples(found, map->samples, count);
    }
    read_map((uint8_t[64]){0}, 64, "a.raw", NULL);
    assert_contains(test_messages(), "warning: 64 bytes could be");

    const xm_heightmap *oblong = make_map(32, 16, wave);
    const uint8_t *bytes = raw_wave(oblong, 2, false, 65535);
    assert_map_refused(bytes, 1024, "a.raw", NULL, "32 x 16 u16 samples; --raw-type and");
    assert_samples(read_map(bytes, 1024, "a.bin", READING(.raw_width = 32, .raw_height = 16)),
                   oblong->samples, 512);
}

TEST(options_describe_a_raw_file)
{
    const sample_file file = {"a.raw", TEXT("\x00\x3C\x00\xC0\x00\x80\x01\x7C")};
    xm_heightmap_options options = {.raw_width = 2, .raw_height = 2, .raw_type = XM_RAW_I16};
    options.raw_endian = XM_ENDIAN_LITTLE;
    ASSERT_SAMPLES(read_map(file.bytes, 8, file.name, &options), 15360, -16384, NAN, 31745);
    assert_string_equal(test_messages(), "");
    options.raw_type = XM_RAW_F16;
    ASSERT_SAMPLES(read_map(file.bytes, 8, file.name, &options), 1, -2, 0, NAN);
    options.raw_type = XM_RAW_U16;
    options.raw_endian = XM_ENDIAN_BIG;
    options.flip_rows = true;
    ASSERT_SAMPLES(read_map(file.bytes, 8, file.name, &options), 128, 380, 60, 192);
    assert_map_refused(file.bytes, 7, file.name, &options, "2 x 2 u16 samples take 8");
    options.raw_type = XM_RAW_AUTO;
    assert_map_refused(file.bytes, 7, file.name, &options, "take 4, 8 or 16");
    /* Samples that start like a BMP, and bytes that were widened to 16 bits. */
    ASSERT_SAMPLES(read_map(TEXT("BMBM"), "a.raw", NULL), 'B', 'M', 'B', 'M');
    ASSERT_SAMPLES(read_map(TEXT("\0\1\0\2\0\3\0\4"), "a.r16", NULL), 256, 512, 768, 1024);
}

/* ---- Elevation data ------------------------------------------------------------------------- */

TEST(srtm_has_voids_and_the_spacing_of_its_latitude)
{
    const size_t size = 2 * 1201 * 1201;
    uint8_t *tile = owned(calloc(size, 1));
    memcpy(tile, (uint8_t[]){0x22, 0x90, 0x80, 0x00, 0xFF, 0xFE}, 6);
    const xm_heightmap *map = read_map(tile, size, "srtm/s61W010.hgt", READING(.threads = 3));
    assert_string_equal(test_messages(), "");
    assert_true(map->samples[0] == 8848 && map->max == 8848 && map->min == -2);
    assert_true(map->elevation && map->width == 1201 && map->voids == 1);
    assert_near(map->spacing_z, 92.6, 0.01);
    assert_near(map->spacing_x, 92.6 * 0.49242, 0.01);
    read_map(tile, 8, "tile.hgt", NULL);
    assert_contains(test_messages(), "so it may be cut off");
    assert_contains(test_messages(), "that of the equator");
}

TEST(esri_grids_as_people_save_them)
{
    static const sample_file GRIDS[] = {
        {NULL, TEXT("ncols 2\nnrows 2\ncellsize 2.5\nNODATA_value -1\n1.5 -1\n-3 40\n")},
        {NULL, TEXT("\xEF\xBB\xBFNROWS\t2\r\nNCOLS\t2\r\nXLLCENTER 5\r\nYLLCENTER 6\r\nCELLSIZE 2.5"
                    "\r\n\r\n 1.5\r\n-9999 -3 +4e1 \r\n\x1A")},
        {NULL, TEXT("ncols 2\rnrows 2\rcellsize 2,5\r1,5 -9999,0\r-3 40\r")},
        {NULL, TEXT("ncols 2 nrows 2 dx 2.5 dy 2.5 nodata_value nan 1.5 nan -3 40\n")},
        {NULL, TEXT("ncols 2 nrows 2 cellsize 2.5 1.5 -3.4028234663852885981e+38 -3 40\n")},
    };
    for (size_t i = 0; i < COUNT_OF(GRIDS); i++) {
        const xm_heightmap *map = read_map(GRIDS[i].bytes, GRIDS[i].size, NULL, NULL);
        assert_string_equal(test_messages(), "");
        ASSERT_SAMPLES(map, 1.5F, NAN, -3, 40);
        assert_true(map->elevation && map->voids == 1 && map->min == -3 && map->max == 40);
        assert_true(map->spacing_x == 2.5F && map->spacing_z == 2.5F);
    }
    char wide[256] = "\xFF\xFE";
    for (size_t i = 0; i < GRIDS[0].size; i++)
        wide[2 + 2 * i] = GRIDS[0].bytes[i];
    ASSERT_SAMPLES(read_map(wide, 2 + 2 * GRIDS[0].size, NULL, NULL), 1.5F, NAN, -3, 40);

    const xm_heightmap *map = read_map(
        TEXT("ncols 2 nrows 2 xllcorner 8 yllcorner 59.999 cellsize 0.001 1 2 3 4\n"), NULL, NULL);
    assert_contains(test_messages(), "taken to be in degrees");
    assert_near(map->spacing_x, 55.56, 0.01);
    assert_near(map->spacing_z, 111.12, 0.01);
}

RUN_CASES(CASE(every_form_gives_the_same_slope),
          CASE(a_cut_file_is_an_error_unless_every_sample_is_there), CASE(any_allocation_may_fail),
          CASE(errors_name_their_cause), CASE(netpbm_keeps_its_maximum_and_takes_comments_and_crlf),
          CASE(our_grey_png_decoder_agrees_with_stb),
          CASE(a_grey_png_of_several_strips_is_the_same_on_any_threads),
          CASE(colours_become_heights_as_asked), CASE(map_tiles_unpack_to_metres),
          CASE(a_raw_square_shows_its_type_and_byte_order), CASE(options_describe_a_raw_file),
          CASE(srtm_has_voids_and_the_spacing_of_its_latitude),
          CASE(esri_grids_as_people_save_them))
