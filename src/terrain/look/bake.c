/* Pictures that drape over a terrain: its blended layers, and its normals. */
#include "base/array.h"
#include "base/parallel.h"
#include "image/image.h"
#include "pending/terrain.h"
#include "terrain/field.h"

#include <math.h>

typedef struct baking {
    field land;
    image layers[XM_MAX_LAYERS];
    image result;
    xm_report *report;
} baking;

static void *paint(baking *work, size_t width, size_t height, parallel_job *paint_row, size_t *size)
{
    work->result = (image){width, height, array_new(width * height, 4)};
    if (!work->result.pixels) {
        report_no_memory(work->report);
        return NULL;
    }
    report_progress(work->report, "baking", 0);
    parallel_for(work->land.options.threads, height, paint_row, work);
    report_progress(work->report, "baking", 0.5);
    void *bytes = image_encode_png(&work->result, size, work->report);
    free(work->result.pixels);
    return bytes;
}

static uint8_t nearest_byte(float value)
{
    return (uint8_t)(int)(value + 0.5F); /* NOLINT(bugprone-incorrect-roundings): never negative */
}

/* ---- Normals -------------------------------------------------------------------------------- */

static bool paint_normals(void *context, size_t row, unsigned worker)
{
    (void)worker;
    const baking *work = context;
    uint8_t *pixel = work->result.pixels + 4 * row * work->result.width;
    for (point at = {0, (int32_t)row}; at.x <= work->land.last.x; at.x++, pixel += 4) {
        const xm_vec3 normal = field_normal(&work->land, at);
        pixel[0] = nearest_byte((1 + normal.x) * 127.5F);
        pixel[1] = nearest_byte((1 - normal.z) * 127.5F);
        pixel[2] = nearest_byte((1 + normal.y) * 127.5F);
        pixel[3] = UINT8_MAX;
    }
    return true;
}

void *xm_bake_normals(const xm_heightmap *map, size_t *size, const xm_terrain_options *options,
                      xm_report *report)
{
    baking work = {.report = report};
    if (!field_open(&work.land, map, options, report))
        return NULL;
    void *bytes = paint(&work, map->width, map->height, paint_normals, size);
    field_close(&work.land);
    return bytes;
}

/* ---- Layers --------------------------------------------------------------------------------- */

/* Averages a texture, in place, down to about the pixels that one repeat of it gets in the bake.
 * Otherwise its fine grain would come out as noise. */
static void shrink(image *texture, double room)
{
    const size_t most = (size_t)fmin(ceil(room), XM_MAX_BAKE_SIZE);
    const image small = {MIN_OF(texture->width, most), MIN_OF(texture->height, most),
                         texture->pixels};
    for (size_t i = 0; i < small.width * small.height; i++) {
        const size_t x = i % small.width, y = i / small.width;
        const size_t left = x * texture->width / small.width;
        const size_t right = (x + 1) * texture->width / small.width;
        const size_t top = y * texture->height / small.height;
        const size_t bottom = (y + 1) * texture->height / small.height;
        for (size_t c = 0; c < 3; c++) {
            uint64_t sum = 0;
            for (size_t row = top; row < bottom; row++)
                for (size_t column = left; column < right; column++)
                    sum += texture->pixels[4 * (row * texture->width + column) + c];
            small.pixels[4 * i + c] =
                nearest_byte((float)sum / (float)((right - left) * (bottom - top)));
        }
    }
    *texture = small;
}

/* Two neighbours along one axis, and the second's share. */
typedef struct between {
    size_t first, second;
    float share;
} between;

static between between_texels(double coordinate, size_t count)
{
    const double spot = (coordinate - floor(coordinate) + 1) * (double)count - 0.5;
    const size_t first = (size_t)spot;
    return (between){first % count, (first + 1) % count, (float)(spot - (double)first)};
}

static between between_samples(double coordinate, int32_t last)
{
    const size_t first = (size_t)(coordinate * last);
    return (between){first, first + 1, (float)(coordinate * last - (double)first)};
}

static float mix(float first, float second, float share)
{
    return first + (second - first) * share;
}

static float sample_at(const field *land, between x, between y)
{
    const float *upper = land->samples + y.first * land->map->width;
    const float *lower = land->samples + y.second * land->map->width;
    return mix(mix(upper[x.first], upper[x.second], x.share),
               mix(lower[x.first], lower[x.second], x.share), y.share);
}

static void add_texel(float color[3], const image *texture, between x, between y, float weight)
{
    const uint8_t *upper = texture->pixels + 4 * y.first * texture->width;
    const uint8_t *lower = texture->pixels + 4 * y.second * texture->width;
    for (size_t c = 0; c < 3; c++)
        color[c] +=
            weight * mix(mix(upper[4 * x.first + c], upper[4 * x.second + c], x.share),
                         mix(lower[4 * x.first + c], lower[4 * x.second + c], x.share), y.share);
}

static bool paint_layers(void *context, size_t row, unsigned worker)
{
    (void)worker;
    const baking *work = context;
    const field *land = &work->land;
    const size_t side = work->result.width;
    const double v = ((double)row + 0.5) / (double)side, repeat = land->options.layer_repeat;
    between rows[XM_MAX_LAYERS];
    for (size_t i = 0; i < land->layer_count; i++)
        rows[i] = between_texels(v * repeat, work->layers[i].height);

    uint8_t *pixel = work->result.pixels + 4 * row * side;
    for (size_t column = 0; column < side; column++, pixel += 4) {
        const double u = ((double)column + 0.5) / (double)side;
        float weights[XM_MAX_LAYERS], color[3] = {0};
        field_weights(
            land,
            sample_at(land, between_samples(u, land->last.x), between_samples(v, land->last.y)),
            weights);
        for (size_t i = 0; i < land->layer_count; i++)
            if (weights[i] > 0)
                add_texel(color, &work->layers[i],
                          between_texels(u * repeat, work->layers[i].width), rows[i], weights[i]);
        for (size_t c = 0; c < 3; c++)
            pixel[c] = nearest_byte(color[c]);
        pixel[3] = UINT8_MAX;
    }
    return true;
}

/* A power of two, which every Direct3D 9 card takes. */
static size_t suitable_side(const baking *work)
{
    enum { SMALLEST = 64, ENOUGH_FOR_LAYERS = 2048, LARGEST = 4096 };
    double wanted = MAX_OF(work->land.last.x, work->land.last.y);
    for (const image *layer = work->layers; layer < work->layers + work->land.layer_count; layer++)
        wanted = fmax(wanted, fmin((double)MAX_OF(layer->width, layer->height) *
                                       work->land.options.layer_repeat,
                                   ENOUGH_FOR_LAYERS));
    size_t side = SMALLEST;
    while (side < LARGEST && (double)side < wanted)
        side *= 2;
    return side;
}

static bool load_layers(baking *work)
{
    const field *land = &work->land;
    if (land->layer_count == 0)
        return report_error(work->report, IN_FILE(land->map->path), "there is no layer to bake");
    if (land->options.bake_size > XM_MAX_BAKE_SIZE)
        return report_error(work->report, IN_FILE(land->map->path),
                            "a bake has at most %d pixels a side", XM_MAX_BAKE_SIZE);
    for (size_t i = 0; i < land->layer_count; i++)
        if (!image_load(&work->layers[i], land->options.layers[i], work->report))
            return false;
    return true;
}

void *xm_bake_layers(const xm_heightmap *map, size_t *size, const xm_terrain_options *options,
                     xm_report *report)
{
    baking work = {.report = report};
    void *bytes = NULL;
    if (!field_open(&work.land, map, options, report))
        return NULL;
    if (load_layers(&work)) {
        const size_t side = options->bake_size ? options->bake_size : suitable_side(&work);
        for (size_t i = 0; i < work.land.layer_count; i++)
            shrink(&work.layers[i], (double)side / work.land.options.layer_repeat);
        bytes = paint(&work, side, side, paint_layers, size);
    }
    for (size_t i = 0; i < XM_MAX_LAYERS; i++)
        free(work.layers[i].pixels);
    field_close(&work.land);
    return bytes;
}
