/* From samples and options to positions, normals and UVs. */
#include "terrain/field.h"

#include "base/array.h"
#include "heightmap/heightmap.h"
#include "scene/vector.h"
#include "terrain/fill.h"

#include <float.h>

static bool is_amount(float value)
{
    return value >= 0 && value <= FLT_MAX;
}

static bool is_range(bool given, float min, float max)
{
    return !given || min < max;
}

/* What is wrong with the options, or NULL. */
static const char *objection(const xm_terrain_options *options)
{
    bool amounts = is_amount(options->spacing_x) && is_amount(options->spacing_z) &&
                   is_amount(options->error) && is_amount(options->skirt) &&
                   is_amount(options->layer_repeat);
    for (size_t i = 0; i < XM_MAX_LAYERS; i++) {
        const xm_layer_options *layer = &options->layer_options[i];
        amounts &= is_amount(layer->repeat);
        if (!is_range(layer->use_height, layer->height_min, layer->height_max) ||
            !is_range(layer->use_slope, layer->slope_min, layer->slope_max))
            return "a layer's heights and slopes must run from lower to higher";
    }
    if (!amounts)
        return "the spacing, error, skirt and layer repeat must be finite, and not negative";
    if ((options->layers[0] != NULL) + options->tint + (options->drape != NULL) > 1)
        return "the colours come from one of the layers, the tint and the drape, not from several";
    if (options->splat && !options->layers[0])
        return "a splat map needs layers to weigh";
    if (options->use_water && !isfinite(options->water))
        return "the water's height must be finite";
    const bool is_risen = options->sun_elevation > 0 && options->sun_elevation <= 90;
    if (options->use_sun && (!is_risen || !isfinite(options->sun_azimuth)))
        return "the sun needs a finite azimuth, and an elevation above 0 and at most 90 degrees";
    return NULL;
}

static void fill_in_defaults(field *land)
{
    enum { DEFAULT_REPEAT = 8 };
    xm_terrain_options *options = &land->options;
    const xm_heightmap *map = land->map;
    if (options->spacing_x == 0)
        options->spacing_x = map->spacing_x > 0 ? map->spacing_x : 1;
    if (options->spacing_z == 0)
        options->spacing_z = map->spacing_z > 0 ? map->spacing_z : 1;
    if (options->layer_repeat == 0)
        options->layer_repeat = DEFAULT_REPEAT;
    for (size_t i = 0; i < XM_MAX_LAYERS; i++)
        if (options->layer_options[i].repeat == 0)
            options->layer_options[i].repeat = options->layer_repeat;
    if (options->tile == 0 || options->tile > XM_MAX_HEIGHTMAP_SIDE)
        options->tile = XM_MAX_HEIGHTMAP_SIDE;
    while (land->layer_count < XM_MAX_LAYERS && options->layers[land->layer_count])
        land->layer_count++;
}

static void choose_heights(field *land)
{
    const xm_terrain_options *options = &land->options;
    const xm_heightmap *map = land->map;
    const bool keeps_metres = map->elevation && !options->use_height;
    const bool absolute = options->absolute && !keeps_metres;
    land->low = absolute ? map->type_min : map->min;
    land->high = absolute ? map->type_max : map->max;
    if (keeps_metres) {
        land->base = land->low;
        land->scale = 1;
        return;
    }
    const double longer_side =
        fmax(land->last.x * (double)options->spacing_x, land->last.y * (double)options->spacing_z);
    const double top = options->use_height ? options->height_max : longer_side / 10;
    land->base = options->use_height ? options->height_min : 0;
    land->scale = land->high > land->low ? (top - land->base) / (land->high - land->low) : 0;
}

static bool fits_floats(const field *land)
{
    const xm_terrain_options *options = &land->options;
    return land->last.x * (double)options->spacing_x < FLT_MAX &&
           land->last.y * (double)options->spacing_z < FLT_MAX &&
           fabs(field_height(land, land->map->min)) + options->skirt < FLT_MAX &&
           fabs(field_height(land, land->map->max)) + options->skirt < FLT_MAX;
}

bool field_open(field *land, const xm_heightmap *map, const xm_terrain_options *options,
                xm_report *report)
{
    if (!heightmap_check_size(map->width, map->height, map->path, report))
        return false;
    *land = (field){.map = map,
                    .options = options ? *options : (xm_terrain_options){0},
                    .last = {(int32_t)map->width - 1, (int32_t)map->height - 1},
                    .samples = map->samples};
    options = &land->options;
    const char *problem = objection(options);
    if (problem)
        return report_error(report, IN_FILE(map->path), "%s", problem);
    land->skirts = options->skirt > 0;
    fill_in_defaults(land);
    choose_heights(land);
    if (!fits_floats(land))
        return report_error(report, IN_FILE(map->path),
                            "the terrain is too large for 32-bit floats; lower --height or "
                            "--spacing");
    if (map->voids == 0)
        return true;
    land->holes = options->voids == XM_VOIDS_HOLE;
    land->samples = land->filled = fill_voids(map);
    return land->filled || report_no_memory(report);
}

void field_close(field *land)
{
    free(land->filled);
}

xm_vec3 field_position(const field *land, point at)
{
    return vector_rounded((vector){at.x * (double)land->options.spacing_x,
                                   field_height(land, field_sample(land, at)),
                                   (land->last.y - at.y) * (double)land->options.spacing_z});
}

/* The rise for each step along one axis, from whichever of the two neighbours there are. */
static double rise(const float *sample, ptrdiff_t step, bool has_before, bool has_after)
{
    has_before = has_before && !isnan(sample[-step]);
    has_after = has_after && !isnan(sample[step]);
    const double change = (double)sample[has_after ? step : 0] - sample[has_before ? -step : 0];
    return has_before && has_after ? change / 2 : change;
}

xm_vec3 field_normal(const field *land, point at)
{
    const size_t index = field_index(land, at);
    const bool is_void = land->filled && isnan(land->map->samples[index]);
    const float *sample = (is_void ? land->samples : land->map->samples) + index;
    const double east = rise(sample, 1, at.x > 0, at.x < land->last.x);
    const double south = rise(sample, (ptrdiff_t)land->map->width, at.y > 0, at.y < land->last.y);
    /* The zeros keep -0 out of the file. */
    return vector_rounded(vector_unit((vector){0 - east * land->scale / land->options.spacing_x, 1,
                                               0 + south * land->scale / land->options.spacing_z}));
}

xm_vec2 field_uv(const field *land, point at)
{
    return (xm_vec2){(float)at.x / (float)land->last.x, (float)at.y / (float)land->last.y};
}

double field_floor(const field *land)
{
    return fmin(field_height(land, land->map->min), field_height(land, land->map->max));
}

double field_ceiling(const field *land)
{
    return fmax(field_height(land, land->map->min), field_height(land, land->map->max));
}

bool field_is_painted(const field *land)
{
    const xm_terrain_options *options = &land->options;
    return land->layer_count > 0 || options->tint || options->drape || options->use_sun;
}

bool field_is_hole(const field *land, point cell)
{
    const float *top = land->map->samples + field_index(land, cell);
    const float *bottom = top + land->map->width;
    return land->holes && (isnan(top[0]) || isnan(top[1]) || isnan(bottom[0]) || isnan(bottom[1]));
}

footing field_footing(const field *land, point at)
{
    if (!land->holes)
        return ON_GROUND;
    unsigned found = 0;
    for (int32_t y = MAX_OF(at.y - 1, 0); y <= MIN_OF(at.y, land->last.y - 1); y++)
        for (int32_t x = MAX_OF(at.x - 1, 0); x <= MIN_OF(at.x, land->last.x - 1); x++)
            found |= field_is_hole(land, (point){x, y}) ? IN_HOLE : ON_GROUND;
    return (footing)found;
}

point field_tile_counts(const field *land)
{
    const int32_t side = (int32_t)land->options.tile;
    return (point){(land->last.x + side - 1) / side, (land->last.y + side - 1) / side};
}

size_t field_tile_count(const field *land)
{
    const point counts = field_tile_counts(land);
    return (size_t)counts.x * (size_t)counts.y;
}

region field_tile(const field *land, size_t number)
{
    const int32_t side = (int32_t)land->options.tile;
    const size_t across = (size_t)field_tile_counts(land).x;
    const point low = {(int32_t)(number % across) * side, (int32_t)(number / across) * side};
    return (region){low, {MIN_OF(low.x + side, land->last.x), MIN_OF(low.y + side, land->last.y)}};
}
