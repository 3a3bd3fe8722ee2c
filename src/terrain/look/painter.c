/* From a spot on the ground to its colour: the layers, tint or drape, then water, then light. */
#include "terrain/look/painter.h"

#include "base/parallel.h"
#include "image/convert.h"

bool painter_open(painter *brush, const field *land, xm_report *report)
{
    const xm_terrain_options *options = &land->options;
    *brush = (painter){.land = land, .tint = tinting_of(land)};
    if (options->bake_size > XM_MAX_BAKE_SIZE)
        return report_error(report, IN_FILE(land->map->path), "a bake has at most %d pixels a side",
                            XM_MAX_BAKE_SIZE);
    if (!layering_open(&brush->layers, land, report))
        return false;
    for (size_t i = 0; i < land->layer_count; i++)
        if (!image_load(&brush->textures[i], options->layers[i], report))
            return false;
    if (options->drape && !drape_open(&brush->cloth, land, report))
        return false;
    if (options->use_sun && !lighting_open(&brush->light, land, report))
        return report_no_memory(report);
    return true;
}

void painter_close(painter *brush)
{
    layering_close(&brush->layers);
    for (size_t i = 0; i < XM_MAX_LAYERS; i++)
        free(brush->textures[i].pixels);
    free(brush->cloth.picture.pixels);
    lighting_close(&brush->light);
}

/* ---- Sizes ---------------------------------------------------------------------------------- */

double painter_wanted_side(const painter *brush)
{
    enum { ENOUGH_FOR_DETAIL = 2048, TINT_PIXELS_A_CELL = 4 };
    const field *land = brush->land;
    const double cells = MAX_OF(land->last.x, land->last.y);
    double detail = land->options.tint ? TINT_PIXELS_A_CELL * cells : 0;
    for (size_t i = 0; i < land->layer_count; i++)
        detail = fmax(detail, (double)MAX_OF(brush->textures[i].width, brush->textures[i].height) *
                                  land->options.layer_options[i].repeat);
    const double wanted = fmax(cells, fmin(detail, ENOUGH_FOR_DETAIL));
    if (!land->options.drape)
        return wanted;
    return fmax(wanted,
                cells * fmax(drape_density_x(&brush->cloth), drape_density_y(&brush->cloth)));
}

size_t painter_round_side(double wanted)
{
    enum { LARGEST = 4096 };
    size_t side = 2;
    while (side < LARGEST && (double)side < wanted)
        side *= 2;
    return side;
}

/* Averages a picture, in place, down to at most that size. */
static void shrink(image *picture, double width, double height)
{
    const image small = {(size_t)fmin(ceil(width), (double)picture->width),
                         (size_t)fmin(ceil(height), (double)picture->height), picture->pixels};
    if (small.width == picture->width && small.height == picture->height)
        return;
    for (size_t i = 0; i < small.width * small.height; i++) {
        const size_t x = i % small.width, y = i / small.width;
        const size_t left = x * picture->width / small.width;
        const size_t right = (x + 1) * picture->width / small.width;
        const size_t top = y * picture->height / small.height;
        const size_t bottom = (y + 1) * picture->height / small.height;
        for (size_t c = 0; c < 4; c++) {
            uint64_t sum = 0;
            for (size_t row = top; row < bottom; row++)
                for (size_t column = left; column < right; column++)
                    sum += picture->pixels[4 * (row * picture->width + column) + c];
            small.pixels[4 * i + c] =
                nearest_byte((float)((double)sum / (double)((right - left) * (bottom - top))));
        }
    }
    *picture = small;
}

void painter_fit(painter *brush, double width, double height)
{
    const field *land = brush->land;
    for (size_t i = 0; i < land->layer_count; i++) {
        const double repeat = land->options.layer_options[i].repeat;
        shrink(&brush->textures[i], width / repeat, height / repeat);
    }
    if (!land->options.drape)
        return;
    /* Reading between pixels copes with up to twice as many as are painted. */
    drape *cloth = &brush->cloth;
    const double excess = fmin(drape_density_x(cloth) * land->last.x / width,
                               drape_density_y(cloth) * land->last.y / height);
    if (excess >= 2)
        shrink(&cloth->picture, (double)cloth->picture.width / floor(excess),
               (double)cloth->picture.height / floor(excess));
}

/* ---- The ground between samples ------------------------------------------------------------- */

/* A sample's value, and its rise for each sample to the east and to the south. */
typedef struct incline {
    float sample, east, south;
} incline;

static inline incline incline_mix(incline first, incline second, float share)
{
    return (incline){mix(first.sample, second.sample, share), mix(first.east, second.east, share),
                     mix(first.south, second.south, share)};
}

static inline incline incline_at(const field *land, size_t column, size_t row)
{
    const size_t width = land->map->width;
    const float *sample = land->samples + row * width + column;
    const bool west = column > 0, east = column + 1 < width;
    const bool north = row > 0, south = row + 1 < land->map->height;
    const float across = *(sample + east) - *(sample - west);
    const float down = *(sample + south * width) - *(sample - north * width);
    return (incline){*sample, west && east ? across / 2 : across, north && south ? down / 2 : down};
}

/* Walks east along a row, and keeps the two columns that it is between. */
typedef struct walker {
    const field *land;
    double row;
    between rows;
    size_t left_column, right_column;
    incline left, right;
    double tilt_x, tilt_z; /* from a rise to a part of the normal */
} walker;

static walker walker_start(const field *land, double row)
{
    return (walker){.land = land,
                    .row = row,
                    .rows = between_clamped(row, land->map->height),
                    .left_column = SIZE_MAX,
                    .right_column = SIZE_MAX,
                    .tilt_x = -land->scale / land->options.spacing_x,
                    .tilt_z = land->scale / land->options.spacing_z};
}

static inline incline walker_read(const walker *walk, size_t column)
{
    if (column == walk->right_column)
        return walk->right;
    return incline_mix(incline_at(walk->land, column, walk->rows.first),
                       incline_at(walk->land, column, walk->rows.second), walk->rows.share);
}

static inline spot walker_reach(walker *walk, double column)
{
    const between columns = between_clamped(column, walk->land->map->width);
    if (columns.first != walk->left_column) {
        walk->left = walker_read(walk, columns.first);
        walk->right = walker_read(walk, columns.second);
        walk->left_column = columns.first;
        walk->right_column = columns.second;
    }
    const incline here = incline_mix(walk->left, walk->right, columns.share);
    const double x = here.east * walk->tilt_x, z = here.south * walk->tilt_z;
    const double up = 1 / sqrt(x * x + 1 + z * z);
    return (spot){column, walk->row, here.sample, {(float)(x * up), (float)up, (float)(z * up)}};
}

/* ---- Colours -------------------------------------------------------------------------------- */

static between between_repeating(double coordinate, size_t count)
{
    const between texels =
        between_clamped((coordinate - floor(coordinate)) * (double)count + 0.5, count + 2);
    return (between){texels.first == 0 ? count - 1 : texels.first - 1,
                     texels.first == count ? 0 : texels.first, texels.share};
}

static rgb layered_color(const painter *brush, const spot *at)
{
    const field *land = brush->land;
    const double u = at->column / land->last.x, v = at->row / land->last.y;
    float weights[XM_MAX_LAYERS];
    layering_weigh(&brush->layers, at, weights);
    rgb sum = {0};
    for (size_t i = 0; i < land->layer_count; i++) {
        if (weights[i] == 0)
            continue;
        const image *texture = &brush->textures[i];
        const double repeat = land->options.layer_options[i].repeat;
        const rgb color = rgb_between(texture, between_repeating(u * repeat, texture->width),
                                      between_repeating(v * repeat, texture->height));
        sum = (rgb){sum.r + weights[i] * color.r, sum.g + weights[i] * color.g,
                    sum.b + weights[i] * color.b};
    }
    return sum;
}

/* A drape shows its own water. */
static rgb unlit_color(const painter *brush, const spot *at, float *alpha)
{
    const field *land = brush->land;
    if (land->options.drape)
        return drape_color(&brush->cloth, at, alpha);
    rgb color = {204, 204, 204};
    if (land->layer_count > 0)
        color = layered_color(brush, at);
    else if (land->options.tint)
        color = tint_land(&brush->tint, at);
    return land->options.use_water ? tint_submerge(&brush->tint, at, color) : color;
}

typedef struct painting {
    const painter *brush;
    canvas sheet;
    uint8_t *pixels;
} painting;

static void put_pixel(uint8_t *pixel, rgb color, float alpha)
{
    pixel[0] = nearest_byte(MIN_OF(color.r, 255.0F));
    pixel[1] = nearest_byte(MIN_OF(color.g, 255.0F));
    pixel[2] = nearest_byte(MIN_OF(color.b, 255.0F));
    pixel[3] = nearest_byte(alpha);
}

static bool paint_colors(void *context, size_t y, unsigned worker)
{
    (void)worker;
    const painting *work = context;
    const painter *brush = work->brush;
    const canvas sheet = work->sheet;
    const bool is_lit = brush->land->options.use_sun;
    walker walk = walker_start(brush->land, sheet.top + (double)y * sheet.step_y);
    const light_row sun = is_lit ? light_row_at(&brush->light.sun, walk.row) : (light_row){0};
    const light_row sky = is_lit ? light_row_at(&brush->light.sky, walk.row) : (light_row){0};
    uint8_t *row = work->pixels + 4 * y * sheet.width;
    for (ptrdiff_t x = 0; x < (ptrdiff_t)sheet.width; x++) {
        const spot at = walker_reach(&walk, sheet.left + (double)x * sheet.step_x);
        float alpha = UINT8_MAX;
        rgb color = unlit_color(brush, &at, &alpha);
        if (is_lit)
            color = lighting_shade(&brush->light, color, at.normal, light_at(&sun, at.column),
                                   light_at(&sky, at.column));
        put_pixel(row + 4 * x, color, alpha);
    }
    return true;
}

static bool paint_normals(void *context, size_t y, unsigned worker)
{
    (void)worker;
    const painting *work = context;
    const field *land = work->brush->land;
    const canvas sheet = work->sheet;
    /* A pixel that is a sample gets the very normal of a vertex there. */
    const bool by_sample = sheet.step_x == 1 && sheet.step_y == 1;
    walker walk = walker_start(land, sheet.top + (double)y * sheet.step_y);
    for (size_t x = 0; x < sheet.width; x++) {
        const double column = sheet.left + (double)x * sheet.step_x;
        const xm_vec3 normal = by_sample
                                   ? field_normal(land, (point){(int32_t)column, (int32_t)walk.row})
                                   : walker_reach(&walk, column).normal;
        const rgb color = {(1 + normal.x) * 127.5F, (1 - normal.z) * 127.5F,
                           (1 + normal.y) * 127.5F};
        put_pixel(work->pixels + 4 * (y * sheet.width + x), color, UINT8_MAX);
    }
    return true;
}

void *painter_paint(const painter *brush, subject what, canvas sheet, size_t *size,
                    unsigned threads, xm_report *report)
{
    painting work = {brush, sheet, array_new(sheet.width * sheet.height, 4)};
    if (!work.pixels) {
        report_no_memory(report);
        return NULL;
    }
    report_progress(report, "baking", 0);
    parallel_for(threads, sheet.height, what == PAINT_COLORS ? paint_colors : paint_normals, &work);
    report_progress(report, "baking", 0.5);
    const image picture = {sheet.width, sheet.height, work.pixels};
    void *bytes = image_encode(&picture, IMAGE_PNG, threads, size, report);
    free(work.pixels);
    return bytes;
}
