/* Shadows from the horizon towards the sun, and ambient occlusion from the horizon all around. */
#include "terrain/look/light.h"

#include "scene/vector.h"
#include "terrain/look/horizon.h"

static relief relief_of(const field *land)
{
    return (relief){.samples = land->samples,
                    .width = land->map->width,
                    .height = land->map->height,
                    .spacing_x = land->options.spacing_x,
                    .spacing_z = land->options.spacing_z,
                    .low = land->map->min,
                    .scale = land->scale};
}

static bool start_map(light_map *map, const relief *ground, size_t step, float full)
{
    *map = (light_map){array_zeroed(ground->width, ground->height), ground->width, ground->height,
                       step, 1 / full};
    return map->values != NULL;
}

static float tangent_of(double degrees)
{
    return (float)tan(fmin(fmax(degrees, 0), 89.9) * PI / 180);
}

static bool cast_shadows(light_map *map, const field *land)
{
    const double RADIUS = 1.5; /* of the sun, in degrees: more than its own, for softer edges */
    const xm_terrain_options *options = &land->options;
    const relief ground = relief_of(land);
    const horizon_scale worth = {UINT8_MAX, tangent_of(options->sun_elevation - RADIUS),
                                 tangent_of(options->sun_elevation + RADIUS)};
    return start_map(map, &ground, 1, worth.most) &&
           horizon_add(map->values, &ground, options->sun_azimuth, worth, options->threads);
}

/* Keeps every `step`th sample. Returns their block, or NULL when memory runs out. */
static float *thin_out(relief *ground, size_t step)
{
    const relief full = *ground;
    ground->width = (full.width - 1) / step + 1;
    ground->height = (full.height - 1) / step + 1;
    ground->spacing_x *= (double)step;
    ground->spacing_z *= (double)step;
    float *samples = array_new(ground->width * ground->height, sizeof *samples);
    for (size_t y = 0; samples && y < ground->height; y++)
        for (size_t x = 0; x < ground->width; x++)
            samples[y * ground->width + x] = full.samples[(y * full.width + x) * step];
    ground->samples = samples;
    return samples;
}

/* Skylight changes slowly across the ground, so a large map has it worked out at fewer samples. */
static bool gather_sky(light_map *map, const field *land, xm_report *report)
{
    enum { DIRECTIONS = 12, EACH = UINT8_MAX / DIRECTIONS, ENOUGH = 1500, LONGEST_STEP = 3 };
    relief ground = relief_of(land);
    const size_t step = MIN_OF(MIN_OF(ground.width, ground.height) / ENOUGH + 1, LONGEST_STEP);
    float *thinned = thin_out(&ground, step);
    bool ok = thinned && start_map(map, &ground, step, EACH * DIRECTIONS);
    for (int i = 0; ok && i < DIRECTIONS; i++) {
        report_progress(report, "lighting", (double)i / DIRECTIONS);
        ok = horizon_add(map->values, &ground, 360 * (i + 0.5) / DIRECTIONS,
                         (horizon_scale){.most = EACH}, land->options.threads);
    }
    free(thinned);
    return ok;
}

bool lighting_open(lighting *light, const field *land, xm_report *report)
{
    const double azimuth = land->options.sun_azimuth * PI / 180;
    const double elevation = land->options.sun_elevation * PI / 180;
    const vector to_sun = {sin(azimuth) * cos(elevation), sin(elevation),
                           cos(azimuth) * cos(elevation)};
    /* A low sun is made stronger, as an eye would adapt, but not so much that slopes burn out. */
    *light = (lighting){.to_sun = vector_rounded(to_sun),
                        .strength = (float)(0.67 / fmax(to_sun.y, 0.6))};
    return cast_shadows(&light->sun, land) && gather_sky(&light->sky, land, report);
}

void lighting_close(lighting *light)
{
    free(light->sun.values);
    free(light->sky.values);
}

light_row light_row_at(const light_map *map, double row)
{
    const double scale = 1 / (double)map->step;
    const between y = between_clamped(row * scale, map->height);
    return (light_row){.upper = map->values + y.first * map->width,
                       .lower = map->values + y.second * map->width,
                       .share = y.share,
                       .unit = map->unit,
                       .scale = scale,
                       .width = map->width};
}
