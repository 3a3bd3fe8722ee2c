/* Notes on the samples, and warnings of options that will not do what was meant. */
#include "terrain/advice.h"

#include "base/array.h"
#include "heightmap/heightmap.h"

static void tell_of_samples(const field *land, bool spacing_given, xm_report *report)
{
    const xm_heightmap *map = land->map;
    if (map->voids > 0)
        report_note(report, IN_FILE(map->path), "%zu void sample%s %s", map->voids,
                    text_plural(map->voids),
                    land->holes ? "left open"
                                : "filled from the ground around; --voids hole leaves them open");
    if (map->elevation && map->spacing_x == 0 && !spacing_given && !land->options.use_height)
        report_note(report, IN_FILE(map->path),
                    "the heights are metres, but the file does not say how far apart the samples "
                    "are; --spacing sets that");
    if (map->min < land->low || map->max > land->high)
        report_warning(report, "height-range", IN_FILE(map->path),
                       "--absolute takes float samples to run from 0 to 1, and these go beyond, so "
                       "the terrain passes the heights asked for");
}

static void tell_of_looks(const field *land, xm_report *report)
{
    const xm_terrain_options *options = &land->options;
    const double lowest = field_floor(land), highest = field_ceiling(land);
    if (options->use_water && options->water <= lowest && !land->holes)
        report_warning(report, "height-range", IN_FILE(land->map->path),
                       "the water is not above the lowest ground, at %g, so it will be hidden or "
                       "flicker; raise --water",
                       lowest);
    if (options->use_water && options->water > highest)
        report_note(report, IN_FILE(land->map->path),
                    "the water covers all of the ground, which reaches %g", highest);
    for (size_t i = 0; i < land->layer_count; i++) {
        const xm_layer_options *layer = &options->layer_options[i];
        if (layer->use_height && (layer->height_min > highest || layer->height_max < lowest))
            report_warning(report, "height-range", IN_FILE(land->map->path),
                           "the ground runs from %g to %g, outside the --layer-height of '%s'",
                           lowest, highest, options->layers[i]);
    }
}

static bool check_grid(const xm_heightmap *map, const xm_terrain_options *options,
                       xm_report *report)
{
    const size_t cells = options->tile ? options->tile : SIZE_MAX;
    return options->use_error || options->triangles > 0 ||
           heightmap_check_grid(MIN_OF(map->width - 1, cells) + 1,
                                MIN_OF(map->height - 1, cells) + 1, map->path, report);
}

bool advice_open_field(field *land, const xm_heightmap *map, const xm_terrain_options *options,
                       xm_report *report)
{
    if (!check_grid(map, options, report) || !field_open(land, map, options, report))
        return false;
    tell_of_samples(land, options->spacing_x > 0, report);
    tell_of_looks(land, report);
    return true;
}

bool advice_no_ground(const field *land, xm_report *report)
{
    return report_error(report, IN_FILE(land->map->path),
                        "every cell touches a void, so holes leave no terrain; use --voids fill");
}
