#include "image/dds.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

typedef struct dds_file {
    uint8_t bytes[2048];
    size_t size;
} dds_file;

static void set_word(dds_file *file, size_t offset, uint32_t value)
{
    for (size_t i = 0; i < 4; i++)
        file->bytes[offset + i] = (uint8_t)(value >> 8 * i);
}

static void append(dds_file *file, const void *bytes, size_t size)
{
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

#define APPEND(file, ...)                                                                          \
    append(file, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

static dds_file header(uint32_t width, uint32_t height, uint32_t flags)
{
    dds_file file = {"DDS |", 128};
    set_word(&file, 12, height);
    set_word(&file, 16, width);
    set_word(&file, 80, flags);
    return file;
}

static dds_file coded(uint32_t width, uint32_t height, const char *code)
{
    dds_file file = header(width, height, 0x4);
    memcpy(file.bytes + 84, code, 4);
    return file;
}

static dds_file masked(uint32_t flags, uint32_t bits, const uint32_t masks[4])
{
    dds_file file = header(1, 1, flags);
    set_word(&file, 88, bits);
    for (size_t i = 0; i < 4; i++)
        set_word(&file, 92 + 4 * i, masks[i]);
    return file;
}

/* The pixel as 0xRRGGBBAA. */
static uint32_t decoded(const dds_file *file, size_t x, size_t y)
{
    image picture;
    assert_true(dds_decode(&picture, file->bytes, file->size, "t.dds", test_report()));
    const uint8_t *p = (uint8_t *)owned(picture.pixels) + 4 * (y * picture.width + x);
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

static void assert_refused(const dds_file *file, size_t size, const char *cause)
{
    image picture;
    forget_messages();
    assert_false(dds_decode(&picture, file->bytes, size, "t.dds", test_report()));
    assert_null(picture.pixels);
    assert_contains(test_messages(), cause);
}

/* Each row of these blocks chooses colours 0, 1, 2 and 3. */
#define RED_TO_BLUE 0x00, 0xf8, 0x1f, 0x00, 0xe4, 0xe4, 0xe4, 0xe4
#define BLUE_TO_RED 0x1f, 0x00, 0x00, 0xf8, 0xe4, 0xe4, 0xe4, 0xe4

TEST(plain_pixels_follow_their_masks)
{
    static const struct {
        uint32_t flags, bits, masks[4], expected;
    } forms[] = {
        {0x41, 32, {0xff0000, 0xff00, 0xff, 0xff000000}, 0x33f81f44},
        {0x40, 32, {0xff, 0xff00, 0xff0000, 0xff000000}, 0x1ff833ff},
        {0x40, 24, {0xff0000, 0xff00, 0xff, 0}, 0x33f81fff},
        {0x40, 16, {0xf800, 0x7e0, 0x1f, 0}, 0xff00ffff},
        {0x41, 16, {0xf00, 0xf0, 0xf, 0xf000}, 0x8811ffff},
        {0x20001, 16, {0xff, 0, 0, 0xff00}, 0x1f1f1ff8},
        {0x2, 8, {0, 0, 0, 0xff}, 0x0000001f},
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        dds_file file = masked(forms[i].flags, forms[i].bits, forms[i].masks);
        append(&file, "\x1f\xf8\x33\x44", forms[i].bits / 8);
        assert_int_equal(decoded(&file, 0, 0), forms[i].expected);
    }
}

TEST(a_palette_is_looked_up)
{
    dds_file file = masked(0x20, 8, (uint32_t[4]){0});
    set_word(&file, 128 + 4 * 7, 0x00302010);
    file.size += 1024;
    APPEND(&file, 7);
    assert_int_equal(decoded(&file, 0, 0), 0x102030ff);
}

TEST(dxt1_mixes_in_thirds_or_cuts_out)
{
    dds_file file = coded(8, 4, "DXT1");
    APPEND(&file, RED_TO_BLUE, BLUE_TO_RED);
    const uint32_t expected[8] = {0xff0000ff, 0x0000ffff, 0xaa0055ff, 0x5500aaff,
                                  0x0000ffff, 0xff0000ff, 0x7f007fff, 0x00000000};
    for (size_t x = 0; x < 8; x++)
        assert_int_equal(decoded(&file, x, 3), expected[x]);
}

TEST(dxt3_has_four_bits_of_alpha_and_never_cuts_out)
{
    dds_file file = coded(4, 4, "DXT3");
    APPEND(&file, 0x10, 0xf2, 0, 0, 0, 0, 0x08, 0, BLUE_TO_RED);
    assert_int_equal(decoded(&file, 1, 0), 0xff000011);
    assert_int_equal(decoded(&file, 3, 0), 0xaa0055ff);
    assert_int_equal(decoded(&file, 0, 3), 0x0000ff88);
}

TEST(dxt5_mixes_alpha_in_sevenths_or_fifths)
{
    dds_file file = coded(8, 4, "DXT5");
    APPEND(&file, 140, 0, 0x88, 0xc6, 0xfa, 0, 0, 0, RED_TO_BLUE);
    APPEND(&file, 50, 100, 0x88, 0xc6, 0xfa, 0, 0, 0, RED_TO_BLUE);
    const uint8_t sevenths[8] = {140, 0, 120, 100, 80, 60, 40, 20};
    const uint8_t fifths[8] = {50, 100, 60, 70, 80, 90, 0, 255};
    for (size_t i = 0; i < 8; i++) {
        assert_int_equal(decoded(&file, i % 4, i / 4) & 255, sevenths[i]);
        assert_int_equal(decoded(&file, 4 + i % 4, i / 4) & 255, fifths[i]);
    }
}

TEST(premultiplied_colour_is_restored)
{
    dds_file file = coded(4, 4, "DXT2");
    APPEND(&file, 0, 0x0a, 0, 0, 0, 0, 0, 0, RED_TO_BLUE);
    assert_int_equal(decoded(&file, 2, 0), 0xff007faa);
}

TEST(blocks_may_overhang_the_picture)
{
    dds_file file = coded(5, 5, "DXT1");
    APPEND(&file, RED_TO_BLUE, RED_TO_BLUE, RED_TO_BLUE, BLUE_TO_RED);
    assert_int_equal(decoded(&file, 0, 4), 0xff0000ff);
    assert_int_equal(decoded(&file, 4, 4), 0x0000ffff);
}

TEST(a_dx10_header_names_the_same_formats)
{
    dds_file file = coded(1, 1, "DX10");
    file.size += 20;
    APPEND(&file, RED_TO_BLUE);
    set_word(&file, 128, 71);
    assert_int_equal(decoded(&file, 0, 0), 0xff0000ff);
    set_word(&file, 128, 28);
    assert_int_equal(decoded(&file, 0, 0), 0x00f81f00);
    set_word(&file, 128, 88);
    assert_int_equal(decoded(&file, 0, 0), 0x1ff800ff);
    set_word(&file, 128, 98);
    assert_refused(&file, file.size, "not supported");
}

TEST(bad_files_name_their_fault)
{
    dds_file file = coded(4, 4, "DXT1");
    APPEND(&file, RED_TO_BLUE);
    for (size_t size = 0; size < file.size; size++)
        assert_refused(&file, size, size < 4 ? "not a DDS" : "cut off");
    file = coded(32768, 32768, "DXT5");
    assert_refused(&file, 200, "cut off");
    file = coded(0, 4, "DXT1");
    assert_refused(&file, 200, "0 x 4");
    file = coded(4, 4, "ATI2");
    assert_refused(&file, 200, "not supported");
    file = masked(0x40, 64, (uint32_t[4]){0});
    assert_refused(&file, 200, "not supported");
}

static bool decode_once(void *context, xm_report *report)
{
    const dds_file *file = context;
    image picture;
    const bool ok = dds_decode(&picture, file->bytes, file->size, "t.dds", report);
    free(picture.pixels);
    return ok;
}

TEST(running_out_of_memory_is_an_error)
{
    dds_file file = coded(4, 4, "DXT1");
    APPEND(&file, RED_TO_BLUE);
    fail_each_allocation(decode_once, &file);
}

RUN_CASES(CASE(plain_pixels_follow_their_masks), CASE(a_palette_is_looked_up),
          CASE(dxt1_mixes_in_thirds_or_cuts_out),
          CASE(dxt3_has_four_bits_of_alpha_and_never_cuts_out),
          CASE(dxt5_mixes_alpha_in_sevenths_or_fifths), CASE(premultiplied_colour_is_restored),
          CASE(blocks_may_overhang_the_picture), CASE(a_dx10_header_names_the_same_formats),
          CASE(bad_files_name_their_fault), CASE(running_out_of_memory_is_an_error))
