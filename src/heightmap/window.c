#include "heightmap/window.h"

#include "base/array.h"
#include "heightmap/geo/geography.h"
#include "heightmap/heightmap.h"

#include <math.h>

/* The first and last sample along one axis. Either may lie outside the map. */
typedef struct span {
    double first, last;
} span;

bool window_is_wanted(const xm_heightmap_options *options)
{
    return options->crop_width || options->use_bounds || options->resample;
}

/* Coordinates are typed to a few decimals, so a sample just outside a line is on it. */
static span span_between(double from, double to)
{
    const double tolerance = 0.01;
    return (span){ceil(from - tolerance), floor(to + tolerance)};
}

static span span_of(size_t first, size_t count)
{
    return (span){(double)first, (double)first + (double)count - 1};
}

static span clamp_span(span wanted, size_t side)
{
    return (span){fmax(wanted.first, 0), fmin(wanted.last, (double)side - 1)};
}

static bool report_outside(const xm_heightmap *whole, bool by_bounds, const char *name,
                           xm_report *report)
{
    const xm_map_position *at = &whole->position;
    if (!by_bounds)
        return report_error(report, IN_FILE(name),
                            "--crop leaves fewer than 2 x 2 samples of the map, which is %zu x %zu",
                            whole->width, whole->height);
    return report_error(report, IN_FILE(name),
                        "--bounds leaves fewer than 2 x 2 samples of the map, which covers "
                        "%.12g,%.12g,%.12g,%.12g in %s",
                        at->west, at->north - at->step_y * (double)(whole->height - 1),
                        at->west + at->step_x * (double)(whole->width - 1), at->north,
                        system_label(at));
}

static bool choose_part(window *part, const xm_heightmap *whole,
                        const xm_heightmap_options *options, const char *name, xm_report *report)
{
    const xm_map_position *at = &whole->position;
    span x = span_of(options->crop_x, options->crop_width);
    span y = span_of(options->crop_y, options->crop_height);
    if (options->use_bounds) {
        if (options->crop_width)
            return report_error(report, IN_FILE(name), "give either --crop or --bounds");
        if (!at->coordinates)
            return report_error(report, IN_FILE(name),
                                "the map has no coordinates with north up, so --bounds cannot "
                                "apply; --crop takes a part by samples");
        x = span_between((options->west - at->west) / at->step_x,
                         (options->east - at->west) / at->step_x);
        y = span_between((at->north - options->north) / at->step_y,
                         (at->north - options->south) / at->step_y);
    }
    const span columns = clamp_span(x, whole->width), rows = clamp_span(y, whole->height);
    if (columns.last <= columns.first || rows.last <= rows.first)
        return report_outside(whole, options->use_bounds, name, report);
    *part =
        (window){(size_t)columns.first, (size_t)rows.first,
                 (size_t)(columns.last - columns.first) + 1, (size_t)(rows.last - rows.first) + 1};
    if (columns.first != x.first || columns.last != x.last || rows.first != y.first ||
        rows.last != y.last)
        report_warning(report, "outside-map", IN_FILE(name),
                       "%s reaches beyond the map, so the part is only %zu x %zu samples",
                       options->use_bounds ? "--bounds" : "--crop", part->width, part->height);
    return true;
}

bool window_choose(window *part, const xm_heightmap *whole, const xm_heightmap_options *options,
                   const char *name, xm_report *report)
{
    *part = (window){0, 0, whole->width, whole->height};
    if ((options->crop_width || options->use_bounds) &&
        !choose_part(part, whole, options, name, report))
        return false;
    size_t width = part->width, height = part->height;
    if (!heightmap_check_size(width, height, name, report))
        return false;
    if (options->resample) {
        if (options->resample < 2 || options->resample > XM_MAX_HEIGHTMAP_SIDE)
            return report_error(report, IN_FILE(name), "--resample takes from 2 to %d samples",
                                XM_MAX_HEIGHTMAP_SIDE);
        const size_t longer = MAX_OF(width, height);
        width = resampled_side(width, longer, options->resample);
        height = resampled_side(height, longer, options->resample);
    }
    return heightmap_check_size(width, height, name, report) &&
           (!options->for_one_grid || heightmap_check_grid(width, height, name, report));
}

void window_narrow(xm_heightmap *map, const window *part)
{
    map->width = part->width;
    map->height = part->height;
    map->position.west += map->position.step_x * (double)part->x;
    map->position.north -= map->position.step_y * (double)part->y;
    geography_respace(map);
}
