/* The layers' weights: bands of height or a splat map, and over these the layers with ranges. */
#include "terrain/look/layers.h"

#include "base/parallel.h"
#include "scene/vector.h"

#include <string.h>

/* An end that the ground never passes is left open, so that the layer is whole up to it. */
static soft_range soften(bool given, float min, float max, double lowest, double highest,
                         double fade)
{
    soft_range range = {-INFINITY, INFINITY, 1};
    if (!given)
        return range;
    range.fade = (float)fmin(fade, ((double)max - min) / 4);
    if (min > lowest)
        range.min = min;
    if (max < highest)
        range.max = max;
    return range;
}

static void plan_ranges(layering *layers)
{
    const double SLOPE_FADE = 4, HEIGHT_FADE = 0.02; /* in degrees, and as a share of the relief */
    const field *land = layers->land;
    const double lowest = field_floor(land), highest = field_ceiling(land);
    for (size_t i = 0; i < land->layer_count; i++) {
        const xm_layer_options *layer = &land->options.layer_options[i];
        const bool is_ranged = layer->use_height || layer->use_slope;
        if (is_ranged)
            layers->ranged[layers->ranged_count++] = i;
        else
            layers->base[layers->base_count++] = i;
        layers->heights[i] = soften(layer->use_height, layer->height_min, layer->height_max, lowest,
                                    highest, HEIGHT_FADE * (highest - lowest));
        layers->slopes[i] =
            soften(layer->use_slope, layer->slope_min, layer->slope_max, 0, 90, SLOPE_FADE);
        layers->needs_slope |= layer->use_slope;
    }
    /* Something has to show where no range holds. */
    if (layers->base_count == 0)
        layers->base[layers->base_count++] = 0;
}

bool layering_open(layering *layers, const field *land, xm_report *report)
{
    *layers = (layering){.land = land};
    plan_ranges(layers);
    if (!land->options.splat)
        return true;
    if (!image_load(&layers->splat, land->options.splat, report))
        return false;
    layers->splat_has_alpha = !image_is_opaque(&layers->splat);
    return true;
}

void layering_close(layering *layers)
{
    free(layers->splat.pixels);
}

/* Each layer has an equal band of the height range, and fades into the next over half a band. */
static void weigh_by_bands(const layering *layers, float sample, float weights[XM_MAX_LAYERS])
{
    const field *land = layers->land;
    const bool is_flat = land->scale == 0 || land->high == land->low;
    const double share = is_flat ? 0 : (sample - land->low) / (land->high - land->low);
    const double position = (land->scale < 0 ? 1 - share : share) * (double)layers->base_count;
    const between band = between_clamped(position - 0.5, layers->base_count);
    const float upper = smoothstep(0.25F, 0.75F, band.share);
    weights[layers->base[band.first]] = 1 - upper;
    weights[layers->base[band.second]] += upper;
}

/* The picture's corner pixels lie on the map's corner samples. If it has no alpha, the fourth layer
 * gets what the other three leave. */
static void weigh_by_splat(const layering *layers, const spot *at, float weights[XM_MAX_LAYERS])
{
    const image *splat = &layers->splat;
    const point last = layers->land->last;
    const between x =
        between_clamped(at->column / last.x * (double)(splat->width - 1), splat->width);
    const between y =
        between_clamped(at->row / last.y * (double)(splat->height - 1), splat->height);
    float sum = 0;
    for (size_t i = 0; i < layers->land->layer_count; i++) {
        const bool is_rest = i == 3 && !layers->splat_has_alpha;
        weights[i] = is_rest ? MAX_OF(UINT8_MAX - sum, 0) : channel_between(splat, x, y, i);
        sum += weights[i];
    }
    if (sum == 0)
        weights[0] = sum = 1;
    for (size_t i = 0; i < XM_MAX_LAYERS; i++)
        weights[i] /= sum;
}

static float share_in(soft_range range, float value)
{
    const float inside = MIN_OF(value - range.min, range.max - value);
    if (fabsf(inside) >= range.fade)
        return inside >= 0 ? 1 : 0;
    return smoothstep(-range.fade, range.fade, inside);
}

/* Multiples of a power of two have an exact sum. */
static void round_weights(float weights[XM_MAX_LAYERS])
{
    enum { STEPS = 1024 };
    int left = STEPS;
    size_t largest = 0;
    for (size_t i = 0; i < XM_MAX_LAYERS; i++) {
        const int steps = (int)(weights[i] * STEPS);
        left -= steps;
        weights[i] = (float)steps / STEPS;
        largest = weights[i] > weights[largest] ? i : largest;
    }
    weights[largest] += (float)left / STEPS;
}

void layering_weigh(const layering *layers, const spot *at, float weights[XM_MAX_LAYERS])
{
    memset(weights, 0, XM_MAX_LAYERS * sizeof *weights);
    if (layers->splat.pixels)
        weigh_by_splat(layers, at, weights);
    else
        weigh_by_bands(layers, at->sample, weights);
    const float height = (float)field_height(layers->land, at->sample);
    const float slope = layers->needs_slope ? acosf(saturate(at->normal.y)) * (float)(180 / PI) : 0;
    for (size_t turn = 0; turn < layers->ranged_count; turn++) {
        const size_t layer = layers->ranged[turn];
        const float cover =
            share_in(layers->heights[layer], height) * share_in(layers->slopes[layer], slope);
        for (size_t i = 0; i < XM_MAX_LAYERS; i++)
            weights[i] *= 1 - cover;
        weights[layer] += cover;
    }
    round_weights(weights);
}

enum { VERTICES_A_JOB = 1 << 15 };

typedef struct weighing {
    const layering *layers;
    xm_mesh *mesh;
    const point *points;
} weighing;

static bool weigh_vertices(void *context, size_t job, unsigned worker)
{
    (void)worker;
    const weighing *work = context;
    const field *land = work->layers->land;
    const size_t end = MIN_OF((job + 1) * VERTICES_A_JOB, work->mesh->vertex_count);
    for (size_t i = job * VERTICES_A_JOB; i < end; i++) {
        const point sample = work->points[i];
        spot at = {.column = sample.x, .row = sample.y, .sample = field_sample(land, sample)};
        if (work->layers->needs_slope) /* the mesh's own normal may be a skirt's */
            at.normal = field_normal(land, sample);
        float weights[XM_MAX_LAYERS];
        layering_weigh(work->layers, &at, weights);
        memcpy(work->mesh->streams->words + XM_MAX_LAYERS * i, weights, sizeof weights);
    }
    return true;
}

bool layering_add_stream(const layering *layers, xm_mesh *mesh, const point *points,
                         unsigned threads)
{
    if (layers->land->layer_count == 0)
        return true;
    mesh->streams = malloc(sizeof *mesh->streams);
    if (!mesh->streams)
        return false;
    mesh->stream_count = 1;
    *mesh->streams = (xm_stream){.type = XM_FLOAT4, .usage = XM_USAGE_TEXCOORD, .usage_index = 1};
    mesh->streams->words = array_new(mesh->vertex_count, XM_MAX_LAYERS * sizeof(uint32_t));
    return mesh->streams->words &&
           parallel_for(threads, (mesh->vertex_count + VERTICES_A_JOB - 1) / VERTICES_A_JOB,
                        weigh_vertices, &(weighing){layers, mesh, points});
}
