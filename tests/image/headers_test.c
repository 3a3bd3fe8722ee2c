/* What the header of a picture tells, and headers that cannot be true. */
#include "base/array.h"
#include "image/convert.h"
#include "image/tiffs.h"

#include <string.h>

#define BYTES(literal) literal, sizeof(literal) - 1
/* The start of a JPEG frame of 3 x 2 pixels. */
#define FRAME(marker, bits, components) "\xFF" marker "\0\x11" bits "\0\2\0\3" components
#define JPEG(segments) BYTES("\xFF\xD8" segments)

static image_header probe(const void *bytes, size_t size)
{
    source in = source_from_memory(bytes, size, "a");
    const image_header header = image_probe(&in);
    source_close(&in);
    return header;
}

static void assert_header(image_header header, image_kind kind, size_t width, size_t height)
{
    assert_int_equal(header.kind, kind);
    assert_int_equal(header.width, width);
    assert_int_equal(header.height, height);
}

TEST(a_jpeg_frame_is_found_behind_tables_and_padding)
{
    const image_header header =
        probe(JPEG("\xFF\xC4\0\2\xFF\xCC\0\2\xFF\1\0\2\xFF" FRAME("\xC0", "\x08", "\3")));
    assert_header(header, IMAGE_JPEG, 3, 2);
    assert_null(header.oddity);
    assert_header(probe(JPEG("\xFF\xE0\0\2 and no marker")), IMAGE_JPEG, 0, 0);
    assert_string_equal(probe(JPEG(FRAME("\xC9", "\x08", "\3"))).oddity,
                        "lossless or arithmetic-coded");
    assert_string_equal(probe(JPEG(FRAME("\xC1", "\x0C", "\3"))).oddity, "12 bits a channel");
    assert_string_equal(probe(JPEG(FRAME("\xC0", "\x08", "\4"))).oddity, "CMYK");
}

static image_header probe_dds(const char code[static 4], uint8_t dxgi_format)
{
    uint8_t file[148] = {'D', 'D', 'S', ' ', [12] = 2, [16] = 3, [80] = 4, [128] = dxgi_format};
    memcpy(file + 84, code, 4);
    return probe(file, sizeof file);
}

TEST(a_dds_that_direct3d_9_cannot_load_says_why)
{
    assert_header(probe_dds("DXT1", 0), IMAGE_DDS, 3, 2);
    assert_null(probe_dds("DXT1", 0).oddity);
    assert_string_equal(probe_dds("ATI2", 0).oddity, "BC4 or BC5");
    assert_string_equal(probe_dds("BC5U", 0).oddity, "BC4 or BC5");
    assert_string_equal(probe_dds("DX10", 71).oddity, "a DX10 header");
    assert_string_equal(probe_dds("DX10", 83).oddity, "BC4 or BC5 in a DX10 header");
    assert_string_equal(probe_dds("DX10", 95).oddity, "BC6H in a DX10 header");
    assert_string_equal(probe_dds("DX10", 98).oddity, "BC7 in a DX10 header");
    assert_string_equal(probe_dds("DX10", 115).oddity, "a DX10 header");
    const uint8_t plain_rgb[128] = {'D', 'D', 'S', ' ', [80] = 0x40};
    assert_false(probe(plain_rgb, sizeof plain_rgb).may_have_alpha);
}

TEST(other_headers_give_their_size_or_none)
{
    assert_header(probe(BYTES("RIFF....WEBPVP8 ..........\3\0\2\0")), IMAGE_WEBP, 3, 2);
    assert_header(probe(BYTES("RIFF....WAVEfmt ")), IMAGE_UNKNOWN, 0, 0);
    assert_header(probe(BYTES("#?RGBE\n\n-Y 2 +X 3\n")), IMAGE_HDR, 3, 2);
    assert_header(probe(BYTES("#?RGBE\n")), IMAGE_HDR, 0, 0);
    assert_header(probe(BYTES("P5 3 2 70000 ")), IMAGE_PNM, 0, 0);
    assert_header(probe(BYTES("II+\0")), IMAGE_TIFF, 0, 0);
    assert_header(probe(BYTES("MM\0+")), IMAGE_TIFF, 0, 0);
    /* The palette's entries have alpha, though the pixels have 8 bits. */
    const uint8_t mapped_tga[18] = {0, 1, 1, [5] = 1, [7] = 32, [12] = 3, [14] = 2, [16] = 8};
    assert_header(probe(mapped_tga, sizeof mapped_tga), IMAGE_TGA, 3, 2);
    assert_true(probe(mapped_tga, sizeof mapped_tga).may_have_alpha);
}

static const char *decoding_errors(const char *path)
{
    image picture;
    forget_messages();
    assert_false(image_load(&picture, path, test_report()));
    return test_messages();
}

/* The first pixel as 0xRRGGBBAA. */
static uint32_t first_pixel(const char *path)
{
    image picture;
    assert_true(image_load(&picture, path, test_report()));
    const uint8_t *p = owned(picture.pixels);
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

static const char *put_dx10(uint8_t format, size_t size)
{
    const uint8_t file[152] = {'D',       'D',        'S', ' ', [12] = 1, [16] = 1,
                               [80] = 4,  [84] = 'D', 'X', '1', '0',      [128] = format,
                               [148] = 1, 2,          3,   4};
    return put_bytes("a.dds", file, size);
}

TEST(every_dx10_name_for_a_pixel_of_four_bytes_is_read)
{
    assert_int_equal(first_pixel(put_dx10(87, 152)), 0x03020104);
    assert_int_equal(first_pixel(put_dx10(90, 152)), 0x03020104);
    assert_int_equal(first_pixel(put_dx10(91, 152)), 0x03020104);
    assert_int_equal(first_pixel(put_dx10(92, 152)), 0x030201FF);
    assert_int_equal(first_pixel(put_dx10(93, 152)), 0x030201FF);
    assert_contains(decoding_errors(put_dx10(2, 152)), "pixel format is not supported");
}

TEST(a_dds_with_an_impossible_header_is_refused)
{
    static const struct {
        size_t at;
        uint8_t value;
        const char *reason;
    } CHANGES[] = {
        {12, 0, "claims 1 x 0 pixels"}, {14, 1, "1 x 65537, beyond the limit"},
        {80, 0, "is not supported"},    {88, 0, "is not supported"},
        {88, 12, "is not supported"},
    };
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
        uint8_t file[132] = {'D', 'D', 'S', ' ', [12] = 1, [16] = 1, [80] = 0x40, [88] = 32};
        file[CHANGES[i].at] = CHANGES[i].value;
        assert_contains(decoding_errors(put_bytes("a.dds", file, sizeof file)), CHANGES[i].reason);
    }
}

TEST(a_picture_beyond_the_limits_is_refused_by_its_header)
{
    assert_false(image_check_size(1, IMAGE_MAX_SIDE + 1, "a", test_report()));
    assert_contains(test_messages(), "1 x 32769");
#ifdef HAVE_TIFF
    assert_contains(decoding_errors(PUT_TIFF("a.tif", SHORTS(WIDTH, 40000))), "40000 x 2");
#endif
}

TEST(a_tiff_with_premultiplied_alpha_gets_its_colours_back)
{
    const char *path =
        PUT_TIFF("a.tif", SHORTS(WIDTH, 1), SHORTS(HEIGHT, 1), SHORTS(BITS, 8), SHORTS(BANDS, 4),
                 SHORTS(PHOTOMETRIC, 2), SHORTS(EXTRA_BANDS, 1), STRIP(uint8_t, 51, 17, 60, 51));
#ifdef HAVE_TIFF
    assert_int_equal(first_pixel(path), 0xFF55FF33);
#else
    assert_contains(decoding_errors(path), "built without libtiff");
#endif
}

TEST(a_picture_is_converted_only_as_far_as_asked)
{
    const xm_texture_options small = {.size = 64}, as_png = {.format = XM_IMAGE_PNG};
    assert_false(image_needs_converting(&(image_header){.kind = IMAGE_PNG, .width = 8, .height = 8},
                                        &small));
    assert_true(image_needs_converting(&(image_header){.kind = IMAGE_PNG, .width = 8, .height = 6},
                                       &small));
    assert_true(image_needs_converting(&(image_header){.kind = IMAGE_PNG}, &small));
    assert_true(image_needs_converting(&(image_header){.kind = IMAGE_DDS, .oddity = "BC4 or BC5"},
                                       &(xm_texture_options){.format = XM_IMAGE_DDS}));
    assert_int_equal(image_converted_kind(&(image_header){.kind = IMAGE_TGA}, &small), IMAGE_TGA);
    assert_int_equal(image_converted_kind(&(image_header){.kind = IMAGE_DDS}, &small), IMAGE_DDS);
    assert_int_equal(image_converted_kind(&(image_header){.kind = IMAGE_DDS}, &as_png), IMAGE_PNG);
}

RUN_CASES(CASE(a_jpeg_frame_is_found_behind_tables_and_padding),
          CASE(a_dds_that_direct3d_9_cannot_load_says_why),
          CASE(other_headers_give_their_size_or_none),
          CASE(every_dx10_name_for_a_pixel_of_four_bytes_is_read),
          CASE(a_dds_with_an_impossible_header_is_refused),
          CASE(a_picture_beyond_the_limits_is_refused_by_its_header),
          CASE(a_tiff_with_premultiplied_alpha_gets_its_colours_back),
          CASE(a_picture_is_converted_only_as_far_as_asked))
