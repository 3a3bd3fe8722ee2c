/* Probing, converting and resizing pictures, and the limits of a texture. */
#include "base/array.h"
#include "base/endian.h"
#include "image/convert.h"
#include "support/support.h"

#define TEXT(literal) literal, sizeof(literal) - 1

static image_header probe(const void *bytes, size_t size)
{
    const source in = source_from_memory(bytes, size, NULL);
    return image_probe(&in);
}

static bool try_decode(image *picture, const void *bytes, size_t size)
{
    source in = source_from_memory(bytes, size, NULL);
    forget_messages();
    const bool ok = image_decode(picture, &in, test_report());
    source_close(&in);
    return ok;
}

static image decode(const void *bytes, size_t size)
{
    image picture;
    assert_true(try_decode(&picture, bytes, size));
    owned(picture.pixels);
    return picture;
}

/* Red rises to the right and green downwards. With alpha, that rises to the right too. */
static image gradient(size_t width, size_t height, bool with_alpha)
{
    const image picture = {width, height, owned(array_new(width * height, 4))};
    for (size_t i = 0; i < width * height; i++) {
        const uint8_t across = (uint8_t)((2 * (i % width) + 1) * 128 / width);
        const uint8_t down = (uint8_t)((2 * (i / width) + 1) * 128 / height);
        memcpy(picture.pixels + 4 * i, (uint8_t[]){across, down, 90, with_alpha ? across : 255}, 4);
    }
    return picture;
}

static void assert_alike(const image *actual, const image *expected, int tolerance)
{
    assert_int_equal(actual->width, expected->width);
    assert_int_equal(actual->height, expected->height);
    for (size_t i = 0; i < 4 * actual->width * actual->height; i++)
        assert_near(actual->pixels[i], expected->pixels[i], tolerance);
}

typedef struct file {
    const char *bytes;
    size_t size;
    image_kind kind;
} file;

static file encode(image picture, image_kind kind, unsigned threads)
{
    file result = {.kind = kind};
    result.bytes = owned(image_encode(&picture, kind, threads, &result.size, test_report()));
    return result;
}

static file convert(file original, xm_texture_options options)
{
    source in = source_from_memory(original.bytes, original.size, NULL);
    file result;
    result.bytes = owned(image_convert(&in, &options, &result.size, &result.kind, test_report()));
    source_close(&in);
    const image_header header = probe(result.bytes, result.size);
    assert_int_equal(header.kind, result.kind);
    assert_false(image_needs_converting(&header, &options));
    return result;
}

TEST(a_header_gives_the_kind_and_size)
{
    static const struct {
        const char *name;
        image_kind kind;
        bool alpha;
    } SAMPLES[] = {
        {"grey8.png", IMAGE_PNG, false},     {"rgba16.png", IMAGE_PNG, true},
        {"lossy.jpg", IMAGE_JPEG, false},    {"progressive.jpg", IMAGE_JPEG, false},
        {"os2_8.bmp", IMAGE_BMP, false},     {"top_down8.bmp", IMAGE_BMP, false},
        {"grey8.tga", IMAGE_TGA, false},     {"text16.pgm", IMAGE_PNM, false},
#ifdef HAVE_TIFF
        {"palette8.tif", IMAGE_TIFF, false},
#endif
    };
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++) {
        size_t size;
        const char *bytes =
            get_bytes(owned(text_format("tests/fuzz/seeds/heightmap/%s", SAMPLES[i].name)), &size);
        const image_header header = probe(bytes, size);
        assert_int_equal(header.kind, SAMPLES[i].kind);
        assert_true(header.width == 7 && header.height == 5);
        assert_int_equal(header.may_have_alpha, SAMPLES[i].alpha);
        assert_int_equal(header.oddity != NULL, strstr(SAMPLES[i].name, "progressive") != NULL);
        assert_int_equal(decode(bytes, size).pixels[4], 30);
    }
}

TEST(what_cannot_be_read_is_named)
{
    static const struct {
        file sample;
        size_t width;
        const char *reason;
    } OTHERS[] = {
        {{TEXT("version https://git-lfs.github.com/spec/v1\n"), IMAGE_LFS_POINTER}, 0, "git lfs"},
        {{TEXT("GIF89a\3\0\2\0"), IMAGE_GIF}, 3, "cannot read a GIF"},
        {{TEXT("\xABKTX 20\xBB\r\n\x1A\n........\3\0\0\0\2\0\0\0"), IMAGE_KTX2}, 3, "a KTX2"},
        {{TEXT("8BPS\0\1\0\0\0\0\0\0\0\3\0\0\0\2\0\0\0\3"), IMAGE_PSD}, 3, "a PSD"},
        {{TEXT("#?RADIANCE\n\n-Y 2 +X 3\n"), IMAGE_HDR}, 3, "a Radiance HDR"},
        {{TEXT("<html>"), IMAGE_UNKNOWN}, 0, "not a PNG"},
    };
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        const file *sample = &OTHERS[i].sample;
        const image_header header = probe(sample->bytes, sample->size);
        assert_int_equal(header.kind, sample->kind);
        assert_int_equal(header.width, OTHERS[i].width);
        assert_false(try_decode(&(image){0}, sample->bytes, sample->size));
        assert_contains(test_messages(), OTHERS[i].reason);
    }
}

TEST(a_huge_texture_is_refused_by_its_header)
{
    static const file HUGE_FILES[] = {
        {TEXT("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x9C\x40\0\0\0\1\1\0"), IMAGE_PNG},
        {TEXT("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x40\1\0\0\x40\0\1\0"), IMAGE_PNG},
        {TEXT("\xFF\xD8\xFF\xC0\0\x0B\x08\x70\0\x70\0\1"), IMAGE_JPEG},
        {TEXT("P5 20000 20000 255\n"), IMAGE_PNM},
        {TEXT("RIFF....WEBPVP8X....\0\0\0\0\0\0\1\0\0\1"), IMAGE_WEBP},
    };
    for (size_t i = 0; i < COUNT_OF(HUGE_FILES); i++) {
        assert_false(try_decode(&(image){0}, HUGE_FILES[i].bytes, HUGE_FILES[i].size));
        assert_contains(test_messages(), "beyond the limit for a texture");
    }
    assert_true(image_check_size(16384, 16384, NULL, NULL));
}

TEST(every_format_keeps_the_picture_and_its_alpha)
{
    static const image_kind KINDS[] = {[XM_IMAGE_PNG] = IMAGE_PNG,
                                       [XM_IMAGE_BMP] = IMAGE_BMP,
                                       [XM_IMAGE_TGA] = IMAGE_TGA,
                                       [XM_IMAGE_DDS] = IMAGE_DDS};
    for (xm_image_format format = XM_IMAGE_PNG; format <= XM_IMAGE_DDS; format++) {
        for (int with_alpha = 0; with_alpha < 2; with_alpha++) {
            const image picture = gradient(64, 60, with_alpha);
            const file result =
                convert(encode(picture, IMAGE_TGA, 1), (xm_texture_options){.format = format});
            assert_int_equal(result.kind, KINDS[format]);
            const image decoded = decode(result.bytes, result.size);
            assert_alike(&decoded, &picture, format == XM_IMAGE_DDS ? 14 : 0);
            if (format != XM_IMAGE_DDS)
                assert_int_equal(probe(result.bytes, result.size).may_have_alpha, with_alpha);
        }
    }
}

TEST(a_dds_has_whole_blocks_and_every_level)
{
    enum { HEADER = 128, LEVELS = 28, CODE = 84, BLOCKS = 4 * 2 + 2 * 1 + 1 + 1 + 1 };
    const xm_texture_options options = {.format = XM_IMAGE_DDS};
    const file opaque = convert(encode(gradient(15, 6, false), IMAGE_PNG, 1), options);
    const image_header header = probe(opaque.bytes, opaque.size);
    assert_true(header.width == 16 && header.height == 8);
    assert_int_equal(load_u32(opaque.bytes + LEVELS), 5);
    assert_memory_equal(opaque.bytes + CODE, "DXT1", 4);
    assert_int_equal(opaque.size, HEADER + 8 * BLOCKS);
    /* The last level is the mean colour, whose red fills 5 bits halfway. */
    assert_near(load_u16(opaque.bytes + opaque.size - 8) >> 11, 15.5, 1.5);

    const file clear = convert(encode(gradient(16, 8, true), IMAGE_PNG, 1), options);
    assert_memory_equal(clear.bytes + CODE, "DXT5", 4);
    assert_int_equal(clear.size, HEADER + 16 * BLOCKS);
}

TEST(sides_become_powers_of_two_within_the_limit)
{
    static const struct {
        size_t width, height;
        uint32_t limit;
        size_t new_width, new_height;
    } SIZES[] = {{100, 70, 1024, 128, 64},
                 {256, 64, 128, 128, 32},
                 {300, 300, 100, 64, 64},
                 {3000, 2, 16, 16, 1},
                 {1, 1, 1, 1, 1}};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        const file result =
            convert(encode(gradient(SIZES[i].width, SIZES[i].height, false), IMAGE_BMP, 1),
                    (xm_texture_options){.size = SIZES[i].limit});
        assert_int_equal(result.kind, IMAGE_BMP);
        const image decoded = decode(result.bytes, result.size);
        const image expected = gradient(SIZES[i].new_width, SIZES[i].new_height, false);
        assert_alike(&decoded, &expected, 2);
    }
    const image_header jpeg = {IMAGE_JPEG, 100, 64, false, NULL};
    assert_false(image_needs_converting(&jpeg, &(xm_texture_options){0}));
    assert_true(image_needs_converting(&jpeg, &(xm_texture_options){.size = 128}));
    assert_int_equal(image_converted_kind(&jpeg, &(xm_texture_options){.size = 128}), IMAGE_PNG);
}

TEST(threads_change_no_byte)
{
    const image picture = gradient(1001, 900, true);
    static const image_kind KINDS[] = {IMAGE_PNG, IMAGE_DDS};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        const file alone = encode(picture, KINDS[i], 1), shared = encode(picture, KINDS[i], 3);
        assert_int_equal(alone.size, shared.size);
        assert_memory_equal(alone.bytes, shared.bytes, alone.size);
        if (KINDS[i] == IMAGE_PNG)
            assert_memory_equal(decode(alone.bytes, alone.size).pixels, picture.pixels,
                                4 * picture.width * picture.height);
    }
}

/* Each has the pixels 200,100,50,128 and 1,2,3,255, but for a fourth band that is not alpha. */
TEST(webp_and_tiff_give_straight_colours)
{
    static const struct {
        const char *path, *pixels;
    } SAMPLES[] = {
#ifdef HAVE_WEBP
        {"tests/fuzz/seeds/image/alpha.webp", "\xC8\x64\x32\x80\1\2\3\xFF"},
#endif
#ifdef HAVE_TIFF
        {"tests/fuzz/seeds/image/alpha.tif", "\xC8\x64\x32\x80\1\2\3\xFF"},
        {"tests/fuzz/seeds/image/infrared.tif", "\xC8\x64\x32\xFF\1\2\3\xFF"},
#endif
        {"tests/fuzz/seeds/image/alpha.png", "\xC8\x64\x32\x80\1\2\3\xFF"}};
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++) {
        size_t size;
        const char *bytes = get_bytes(SAMPLES[i].path, &size);
        assert_memory_equal(decode(bytes, size).pixels, SAMPLES[i].pixels, 8);
        assert_int_equal(probe(bytes, size).may_have_alpha, SAMPLES[i].pixels[3] != '\xFF');
        assert_false(try_decode(&(image){0}, bytes, size - 4));
        assert_contains(test_messages(), "cut off");
    }
}

static bool try_converting(void *context, xm_report *report)
{
    const file *original = context;
    source in = source_from_memory(original->bytes, original->size, NULL);
    file result;
    const xm_image_format format = original->kind == IMAGE_TGA ? XM_IMAGE_PNG : XM_IMAGE_DDS;
    void *bytes =
        image_convert(&in, &(xm_texture_options){format, 8, 1}, &result.size, &result.kind, report);
    source_close(&in);
    free(bytes);
    return bytes != NULL;
}

TEST(any_allocation_may_fail)
{
    file original = encode(gradient(9, 7, false), IMAGE_TGA, 1);
    fail_each_allocation(try_converting, &original);
    original = encode(gradient(9, 7, true), IMAGE_BMP, 1);
    fail_each_allocation(try_converting, &original);
}

RUN_CASES(CASE(a_header_gives_the_kind_and_size), CASE(what_cannot_be_read_is_named),
          CASE(a_huge_texture_is_refused_by_its_header),
          CASE(every_format_keeps_the_picture_and_its_alpha),
          CASE(a_dds_has_whole_blocks_and_every_level),
          CASE(sides_become_powers_of_two_within_the_limit), CASE(threads_change_no_byte),
          CASE(webp_and_tiff_give_straight_colours), CASE(any_allocation_may_fail))
