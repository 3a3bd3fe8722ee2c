/* Colour pictures in and out. tests/heightmap covers each format's decoder. */
#include "image/image.h"
#include "support/support.h"

#include <stdlib.h>

static image load(const char *path)
{
    image picture;
    assert_true(image_load(&picture, path, test_report()));
    owned(picture.pixels);
    return picture;
}

TEST(any_depth_becomes_eight_bit_rgba)
{
    assert_memory_equal(load(put_text("a.pgm", "P2 2 1 1000 1000 200\n")).pixels,
                        "\xFF\xFF\xFF\xFF\x33\x33\x33\xFF", 8);
    assert_memory_equal(load(put_text("a.ppm", "P3 1 1 255 1 2 3\n")).pixels, "\1\2\3\xFF", 4);
}

TEST(a_png_has_alpha_only_when_it_needs_it)
{
    enum { COLOUR_TYPE = 25, RGB = 2, RGBA = 6 };
    for (int alpha = 254; alpha <= 255; alpha++) {
        uint8_t pixels[8] = {1, 2, 3, 255, 4, 5, 6, (uint8_t)alpha};
        assert_true(image_save_png(&(image){1, 2, pixels}, scratch("a.png"), test_report()));
        assert_int_equal(get_bytes(scratch("a.png"), NULL)[COLOUR_TYPE], alpha < 255 ? RGBA : RGB);
        const image picture = load(scratch("a.png"));
        assert_true(picture.width == 1 && picture.height == 2);
        assert_memory_equal(picture.pixels, pixels, sizeof pixels);
    }
}

TEST(only_image_files_are_read)
{
    image picture;
    assert_false(image_load(&picture, "-", test_report()));
    assert_contains(test_messages(), "a pipe or device");
    assert_false(image_load(&picture, put_text("a.png", ""), test_report()));
    assert_contains(test_messages(), "not a PNG");
    assert_null(picture.pixels);
}

RUN_CASES(CASE(any_depth_becomes_eight_bit_rgba), CASE(a_png_has_alpha_only_when_it_needs_it),
          CASE(only_image_files_are_read))
