#include "app/heightmap_options.h"

#include "base/report.h"

void heightmap_options_add(command_line *line, heightmap_options *options)
{
    xm_heightmap_options *reading = &options->reading;
    OPTIONS_ADD(line, "Input",
                {"mosaic", NULL,
                 "all inputs are one map, joined by their coordinates or by _x0_y0 in their names",
                 .given = &options->mosaic},
                {"nodata", "VALUE", "a further value that means void",
                 .given = &reading->use_nodata, .reals = &reading->nodata},
                {"decode", "terrain-rgb|terrarium", "unpack metres from a map tile's colours",
                 .choice = &reading->decode, .first_choice = XM_DECODE_TERRAIN_RGB},
                {"channel", "r|g|b|a", "take one channel as the height (default: the brightness)",
                 .choice = &reading->channel, .first_choice = XM_CHANNEL_RED},
                {"raw-size", "WxH", "the size of a file with no header (default: a square)",
                 .wholes = options->raw_size, .least = 1},
                {"raw-type", "u8|u16|i16|f16|f32", "its samples (default: by length and content)",
                 .choice = &reading->raw_type, .first_choice = XM_RAW_U8},
                {"raw-endian", "little|big", "its byte order (default: by content)",
                 .choice = &reading->raw_endian, .first_choice = XM_ENDIAN_LITTLE},
                {"flip-rows", NULL, "the first row is the south one, as Unity exports it",
                 .given = &reading->flip_rows});
    OPTIONS_ADD(
        line, "Part of the map",
        {"crop", "X,Y,W,H", "a part, in samples from the top left", .wholes = options->crop},
        {"bounds", "W,S,E,N", "a part, in the map's own coordinates", .given = &reading->use_bounds,
         .doubles = options->bounds},
        {"resample", "N", "N samples along the longer side, over the same ground",
         .wholes = &options->resample, .least = 2, .most = XM_MAX_HEIGHTMAP_SIDE});
    OPTIONS_ADD(line, "Filters, always applied in this order",
                {"invert", NULL, "swap high and low", .given = &options->filters.invert},
                {"blur", "SIGMA", "smooth by a Gaussian; 1 or 2 hides the terraces of 8 bits",
                 .reals = &options->filters.blur, .not_negative = true},
                {"gamma", "G", "raise heights from 0 to 1 to this power; over 1 widens the valleys",
                 .reals = &options->filters.gamma, .positive = true});
}

/* What is wrong with the options together, or NULL. */
static const char *objection(const xm_heightmap_options *reading, bool cropped)
{
    if (reading->decode && reading->channel)
        return "give either --decode or --channel: a packed height takes three channels";
    if (cropped && reading->use_bounds)
        return "give either --crop or --bounds";
    if (cropped && (reading->crop_width < 2 || reading->crop_height < 2))
        return "--crop X,Y,W,H needs a width and a height of at least 2 samples";
    if (reading->use_bounds && (reading->west >= reading->east || reading->south >= reading->north))
        return "--bounds takes west, south, east and north, with W below E and S below N";
    return NULL;
}

bool heightmap_options_finish(heightmap_options *options, const command_line *line)
{
    xm_heightmap_options *reading = &options->reading;
    reading->raw_width = options->raw_size[0];
    reading->raw_height = options->raw_size[1];
    reading->crop_x = options->crop[0];
    reading->crop_y = options->crop[1];
    reading->crop_width = options->crop[2];
    reading->crop_height = options->crop[3];
    reading->west = options->bounds[0];
    reading->south = options->bounds[1];
    reading->east = options->bounds[2];
    reading->north = options->bounds[3];
    reading->resample = options->resample;
    const char *problem = objection(reading, options_given(line, "crop"));
    if (problem)
        options_error(line, "%s", problem);
    return !problem;
}

xm_heightmap *heightmap_options_load(const xm_heightmap_options *reading, const char *path,
                                     const input *parts, size_t part_count, xm_report *report)
{
    if (part_count == 0)
        return xm_load_heightmap(path, reading, report);
    const char **paths = array_new(part_count, sizeof *paths);
    if (!paths) {
        report_no_memory(report);
        return NULL;
    }
    for (size_t i = 0; i < part_count; i++)
        paths[i] = parts[i].path;
    xm_heightmap *map = xm_load_mosaic(paths, part_count, reading, report);
    free(paths);
    return map;
}
