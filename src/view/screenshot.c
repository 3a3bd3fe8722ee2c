/* A screenshot is drawn at twice its size and averaged, which smooths edges in the same way on
 * every device, and in tiles, so that no device limits its size. */
#include "view/screenshot.h"

#include <string.h>

enum { OVERSAMPLING = 2, TILE = 1024 };
static const double SHARE_OF_PICTURE = 0.88;

typedef struct area {
    size_t x, y, width, height;
} area;

typedef struct studio {
    const settings *asked;
    renderer painter;
    image picture;
    image tile; /* oversampled */
    xm_report *report;
} studio;

static void average_into(const image *picture, const image *tile, area to)
{
    const size_t pitch = 4 * tile->width;
    for (size_t y = 0; y < to.height; y++) {
        const uint8_t *in = tile->pixels + OVERSAMPLING * y * pitch;
        uint8_t *out = picture->pixels + 4 * ((to.y + y) * picture->width + to.x);
        for (size_t x = 0; x < to.width; x++, in += 4 * OVERSAMPLING, out += 4)
            for (size_t i = 0; i < 3; i++)
                out[i] = (uint8_t)((in[i] + in[4 + i] + in[pitch + i] + in[pitch + 4 + i] + 2) / 4);
    }
}

/* Where a pixel boundary falls in a picture that runs from -1 to 1. */
static double across(size_t pixel, size_t size)
{
    return 2 * (double)pixel / (double)size - 1;
}

static bool draw_cell(studio *set, const model *shape, const camera *view, area cell)
{
    device *gpu = set->painter.gpu;
    const size_t width = set->tile.width / OVERSAMPLING, height = set->tile.height / OVERSAMPLING;
    for (size_t y = 0; y < cell.height; y += height) {
        for (size_t x = 0; x < cell.width; x += width) {
            const lens part = {(double)cell.width / (double)cell.height, across(x, cell.width),
                               across(x + width, cell.width), -across(y + height, cell.height),
                               -across(y, cell.height)};
            const bool begun = device_begin(gpu, (int)set->tile.width, (int)set->tile.height,
                                            set->asked->look.background);
            if (begun)
                renderer_draw(&set->painter, shape, &set->asked->look, view, &part);
            if (!begun || !device_capture(gpu, set->tile.pixels))
                return report_error(set->report, NOWHERE, "the device failed to draw the picture");
            average_into(&set->picture, &set->tile,
                         (area){cell.x + x, cell.y + y, MIN_OF(width, cell.width - x),
                                MIN_OF(height, cell.height - y)});
        }
    }
    return true;
}

static bool is_blank(const image *picture, area cell)
{
    const uint8_t *first = picture->pixels + 4 * (cell.y * picture->width + cell.x);
    for (size_t y = 0; y < cell.height; y++)
        for (size_t x = 0; x < cell.width; x++)
            if (memcmp(first + 4 * (y * picture->width + x), first, 4) != 0)
                return false;
    return cell.width * cell.height > 16; /* fewer pixels may be alike by chance */
}

static bool pose(document *item, const settings *asked, xm_report *report)
{
    if (!asked->animation && !(asked->has_time && item->fixed->animation_count))
        return true;
    const xm_animation *animation = document_animation(item, asked->animation, report);
    return animation && model_pose(&item->model, animation, asked->time, report);
}

static bool draw_file(studio *set, const char *path, area cell)
{
    const settings *asked = set->asked;
    document item;
    bool ok = document_load(&item, path, asked->common.charset, set->report) &&
              document_fix(&item, &set->painter, &asked->fixes, NULL, set->report) &&
              effects_are_as_asked(item.model.effects) && pose(&item, asked, set->report);
    if (ok) {
        camera view = asked->has_camera
                          ? (camera){.yaw = asked->camera[0], .pitch = asked->camera[1]}
                          : document_first_view(&item);
        model_frame(&item.model, &view, (double)cell.width / (double)cell.height, SHARE_OF_PICTURE);
        ok = draw_cell(set, &item.model, &view, cell);
    }
    if (ok && !item.model.triangle_count)
        report_warning(set->report, "no-faces", IN_FILE(path), "there are no triangles to draw");
    else if (ok && is_blank(&set->picture, cell))
        report_warning(set->report, "blank-picture", IN_FILE(path),
                       "nothing shows from this side; try --mode backfaces, or another --camera");
    document_free(&item);
    return ok;
}

static size_t row_height(const image *picture, size_t count, size_t columns)
{
    const size_t rows = (count + columns - 1) / columns;
    return picture->height / MAX_OF(rows, 1);
}

/* The number of columns that leaves room for the largest square in each cell. */
static size_t best_columns(const image *picture, size_t count)
{
    size_t best = 1, best_side = 0;
    for (size_t columns = 1; columns <= count; columns++) {
        const size_t side = MIN_OF(picture->width / columns, row_height(picture, count, columns));
        if (side > best_side) {
            best = columns;
            best_side = side;
        }
    }
    return best;
}

/* The side of equal tiles that just cover a length. */
static size_t tile_side(size_t length)
{
    const size_t tiles = (length + TILE - 1) / TILE;
    return OVERSAMPLING * ((length + tiles - 1) / tiles);
}

static bool draw_files(studio *set, char *const *paths, size_t count)
{
    image *picture = &set->picture;
    const size_t columns = best_columns(picture, count);
    const size_t width = picture->width / columns, height = row_height(picture, count, columns);
    if (!width || !height)
        return report_error(set->report, NOWHERE, "%zu files need a larger --size", count);
    set->tile = (image){tile_side(width), tile_side(height), NULL};
    set->tile.pixels = array_new(set->tile.width * set->tile.height, 4);
    picture->pixels = array_new(picture->width * picture->height, 4);
    if (!set->tile.pixels || !picture->pixels)
        return report_no_memory(set->report);
    const argb background = set->asked->look.background;
    for (size_t i = 0; i < 4 * picture->width * picture->height; i++)
        picture->pixels[i] = i % 4 == 3 ? 255 : (uint8_t)(background >> (16 - i % 4 * 8));

    size_t drawn = 0;
    for (size_t i = 0; i < count; i++)
        drawn += draw_file(set, paths[i],
                           (area){i % columns * width, i / columns * height, width, height});
    return drawn && image_save_png(picture, set->asked->screenshot, set->report) && drawn == count;
}

bool screenshot_take(const settings *asked, char *const *paths, size_t count, xm_report *report)
{
    studio set = {
        .asked = asked, .picture = {asked->size[0], asked->size[1], NULL}, .report = report};
    const window_options unseen = {.width = 64, .height = 64, .hidden = true};
    const bool ok = renderer_open(&set.painter, &unseen, asked->sky, &asked->effects, report) &&
                    draw_files(&set, paths, count);
    free(set.tile.pixels);
    free(set.picture.pixels);
    renderer_close(&set.painter);
    return ok;
}
