/* A picture is drawn at twice its size and averaged, which smooths edges in the same way on every
 * device, and in tiles, so that no device limits its size. */
#include "view/snapshot.h"

enum { OVERSAMPLING = 2 };

bool snapshot_start(snapshot *shot, size_t width, size_t height, xm_report *report)
{
    shot->picture = (image){width, height, array_zeroed(width * height, 4)};
    if (!shot->picture.pixels)
        return report_no_memory(report);
    const argb background = shot->style->background;
    for (size_t i = 0; !shot->style->transparent && i < 4 * width * height; i++)
        shot->picture.pixels[i] = i % 4 == 3 ? 255 : (uint8_t)(background >> (16 - i % 4 * 8));
    return true;
}

/* The mean of one channel over the four samples of a pixel. */
static int mean(const uint8_t *samples, size_t pitch)
{
    return (samples[0] + samples[4] + samples[pitch] + samples[pitch + 4] + 2) / 4;
}

/* How much a pixel differs over black and over white is how much of the background shows. */
static void separate_alpha(uint8_t *pixel, const uint8_t *over_white, size_t pitch)
{
    const int shown = mean(over_white + 1, pitch) - pixel[1];
    const int alpha = 255 - MAX_OF(shown, 0);
    for (size_t i = 0; i < 3; i++)
        pixel[i] = (uint8_t)(alpha ? MIN_OF(255, (255 * pixel[i] + alpha / 2) / alpha) : 0);
    pixel[3] = (uint8_t)alpha;
}

/* `over_white` is NULL for a picture with a background. */
static void average_into(const image *picture, device_area to, const image *tile,
                         const uint8_t *over_white)
{
    const size_t pitch = 4 * tile->width;
    for (size_t y = 0; y < (size_t)to.height; y++) {
        uint8_t *out = picture->pixels + 4 * (((size_t)to.y + y) * picture->width + (size_t)to.x);
        for (size_t x = 0; x < (size_t)to.width; x++, out += 4) {
            const size_t start = OVERSAMPLING * (y * pitch + 4 * x);
            for (size_t i = 0; i < 3; i++)
                out[i] = (uint8_t)mean(tile->pixels + start + i, pitch);
            if (over_white)
                separate_alpha(out, over_white + start, pitch);
        }
    }
}

/* Where a pixel boundary falls in a picture that runs from -1 to 1. */
static double across(int pixel, int size)
{
    return 2.0 * pixel / size - 1;
}

/* The side of equal tiles that just cover a length, in the picture's pixels. */
static int tile_side(int length, int largest_frame)
{
    const int largest = MAX_OF(largest_frame / OVERSAMPLING, 1);
    const int tiles = (length + largest - 1) / largest;
    return (length + tiles - 1) / tiles;
}

static bool capture(const snapshot *shot, const document *item, const camera *view,
                    const lens *part, argb background, const image *tile)
{
    device *gpu = shot->painter->gpu;
    if (!device_begin(gpu, (int)tile->width, (int)tile->height, background))
        return false;
    document_draw(item, shot->painter, shot->style, view, part, XM_NONE);
    return device_capture(gpu, tile->pixels);
}

static bool draw_tiles(const snapshot *shot, device_area cell, const document *item,
                       const camera *view, const image tiles[2])
{
    const int width = (int)tiles->width / OVERSAMPLING, height = (int)tiles->height / OVERSAMPLING;
    const bool transparent = shot->style->transparent;
    for (int y = 0; y < cell.height; y += height) {
        for (int x = 0; x < cell.width; x += width) {
            const lens part = {(double)cell.width / cell.height, across(x, cell.width),
                               across(x + width, cell.width), -across(y + height, cell.height),
                               -across(y, cell.height)};
            if (!capture(shot, item, view, &part, transparent ? 0 : shot->style->background, tiles))
                return false;
            if (transparent && !capture(shot, item, view, &part, 0xffffff, &tiles[1]))
                return false;
            const device_area to = {cell.x + x, cell.y + y, MIN_OF(width, cell.width - x),
                                    MIN_OF(height, cell.height - y)};
            average_into(&shot->picture, to, tiles, transparent ? tiles[1].pixels : NULL);
        }
    }
    return true;
}

bool snapshot_draw(const snapshot *shot, device_area cell, document *item, const camera *view,
                   xm_report *report)
{
    const size_t width = OVERSAMPLING * (size_t)tile_side(cell.width, shot->largest_width);
    const size_t height = OVERSAMPLING * (size_t)tile_side(cell.height, shot->largest_height);
    uint8_t *pixels = array_new(width * height, 2 * 4);
    if (!pixels)
        return report_no_memory(report);
    const image tiles[2] = {{width, height, pixels}, {width, height, pixels + 4 * width * height}};
    document_choose_meshes(item, view, cell.height);
    const bool ok = draw_tiles(shot, cell, item, view, tiles);
    free(pixels);
    return ok || report_error(report, NOWHERE, "the device failed to draw the picture");
}
